"""The path of any other objective, which bends between its knots."""
