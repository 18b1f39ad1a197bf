"""The piecewise-linear path of the squared loss, traced from knot to knot."""
