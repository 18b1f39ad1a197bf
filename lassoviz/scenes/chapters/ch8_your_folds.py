"""The reader's own cross-validation, as dots on the package's curve."""

from functools import cache

import numpy as np

from lassoviz.data.examples import diabetes
from lassoviz.exercises.attempts import Failure, Function, attempt
from lassoviz.maths.checks import Array, Indices
from lassoviz.maths.selection.folds import FOLDS
from lassoviz.progress import cross_validate
from lassoviz.scenes.controls import Choice
from lassoviz.scenes.panel import Panel
from lassoviz.scenes.parts.validation_curve import CurveView
from lassoviz.scenes.scene import Scene
from lassoviz.scenes.style import INK, RED, number

TRIES = 12
SPAN = 500  # the largest λ tried is this many times the smallest


class YourFolds(Scene):
    """Your `cv_error(X, y, folds, lam)` on the first rows of the diabetes data, at a dozen λ."""

    title = "With few rows the valley has two sides; with many, its floor is flat"
    size, layout = (590, 320), ((1,),)
    controls = (Choice("rows", "rows", "30", ("30", "100", "440")),)

    def __init__(self, function: Function | None = None) -> None:
        self.cv_error, self.results = function, cache(self.try_out)

    def try_out(self, rows: int) -> tuple[CurveView, Indices, Array | Failure]:
        """Our curve, the places on its grid that are tried, and the reader's errors there."""
        X, y = (values[:rows] for values in diabetes())
        folds = np.arange(rows) % FOLDS
        cv = cross_validate(X, y, folds)
        last = np.count_nonzero(cv.lambdas >= cv.lambdas[0] / SPAN) - 1
        tried = np.linspace(0, last, TRIES).round().astype(int)
        if not self.cv_error:
            return CurveView(cv), tried, cv.error[tried]
        calls = ({"X": X, "y": y, "folds": folds, "lam": lam} for lam in cv.lambdas[tried].tolist())
        try:
            return CurveView(cv), tried, np.array([attempt(self.cv_error, each) for each in calls])
        except Failure as failure:
            return CurveView(cv), tried, failure

    def draw(self, panel: Panel, rows: str) -> str:
        curve, tried, theirs = self.results(int(rows))
        lams, ours = curve.cv.lambdas[tried], curve.cv.error[tried]
        curve.backdrop(panel, lams[-1] / 1.4, 1.4 * lams[0], "Your errors (dots), and ours")
        if isinstance(theirs, Failure):
            return str(theirs)
        wrong = ~np.isclose(theirs, ours, rtol=1e-4)
        for lam, error, is_wrong in zip(lams, theirs, wrong, strict=True):
            panel.marker(lam, error, color=RED if is_wrong else INK, name="yours")
        if wrong.any():
            k = abs(theirs - ours).argmax()
            return (
                f"Of your {TRIES} errors, {wrong.sum()} missed the curve. At λ = {number(lams[k])} "
                f"you have {number(theirs[k], 5)}, and it should be {number(ours[k], 5)}."
            )
        lowest = f"It is lowest at λ = {number(curve.cv.lam_best)}."
        return f"On {rows} rows, all {TRIES} of your errors lie on the curve. {lowest}"
