"""Chapter 1: plot a path with plain matplotlib. The checker reads the Axes that come back."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from lassoviz.data.dots import blue_dots
from lassoviz.exercises.attempts import written
from lassoviz.exercises.checking import Case, Exercise
from lassoviz.maths.univariate import Univariate

VISIBLE_MISS = 0.02  # as a share of the least squares weight
FLAT_STRETCH = 1.05  # the plot must run this far, in thresholds, for the flat part to show


def _cases() -> Iterator[Case]:
    dots = blue_dots()
    yield Case("the blue dots", {"dots": dots}, partial(_fault, dots))


def _fault(dots: Univariate, axes: Any) -> str | None:
    if not hasattr(axes, "get_lines"):
        return f"It returns a {type(axes).__name__}. Return the Axes that you drew on."
    curves = [np.asarray(line.get_xydata()) for line in axes.get_lines()]
    if not curves:
        return "The Axes have no line on them. Did you call their method `plot`?"
    faults = [_fault_of_curve(dots, *curve.T) for curve in sorted(curves, key=len, reverse=True)]
    if all(faults):
        return faults[0]
    if not (axes.get_xlabel() and axes.get_ylabel()):
        return "The path is right. Now label both axes, so that a stranger could read it."
    return None


def _fault_of_curve(dots: Univariate, lams: Any, weights: Any) -> str | None:
    if len(lams) < 2:
        return "A line needs more than one point. Give `plot` all the λs in one call."
    if not lams.min() >= 0:
        return "Your λ goes below zero, where there is no Lasso."
    if weights.max() > lams.max():
        return "The axes look swapped: λ runs across, and the weight runs up."
    if lams.max() < FLAT_STRETCH * dots.threshold:
        return f"Your λ stops at {written(lams.max())}. Go well past the threshold, to show zero."
    allowed = VISIBLE_MISS * dots.weight(0)
    misses = abs(weights - dots.weight(lams))
    if not misses.max() <= allowed:
        worst = misses.argmax()
        drawn, true = written(weights[worst], 3), written(dots.weight(lams[worst]), 3)
        return (
            f"At λ = {written(lams[worst])} your line is at {drawn}, but the Lasso's weight is "
            f"{true}. Is it the Lasso's weight that you plot, at those same λs?"
        )
    if lams.min() > VISIBLE_MISS * dots.threshold:
        return f"Your λ starts at {written(lams.min())}. Start from least squares, at 0."
    order = lams.argsort()
    if np.interp(dots.threshold, lams[order], weights[order]) > allowed:
        return "Your points are right, but the line between them cuts the corner. Use more λs."
    return None


plot_path = Exercise(_cases, praise="One straight line, a corner, and zero.")
