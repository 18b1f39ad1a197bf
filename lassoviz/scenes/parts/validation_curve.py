"""The cross-validation curve as a panel, for any figure that has a λ to choose."""

import numpy as np

from lassoviz.maths.checks import Array
from lassoviz.maths.selection.folds import FOLDS
from lassoviz.maths.selection.validation import CrossValidation
from lassoviz.progress import cross_validate
from lassoviz.scenes.axis import Axis
from lassoviz.scenes.panel import Panel
from lassoviz.scenes.parts.many_features import ManyFeatures
from lassoviz.scenes.parts.path_view import PathView
from lassoviz.scenes.style import BLUE, DATA, GOLD, MUTED, PURPLE, SMALL, number, rounded


class CurveView:
    """Held-out error against λ, with its band of one standard error and the two usual choices."""

    def __init__(self, cv: CrossValidation) -> None:
        self.cv, self.lam_max = cv, float(cv.lambdas[0])
        self.landmarks = {"best": cv.lam_best, "one SE": cv.lam_1se}
        exact = cv.problem.objective.is_piecewise_linear
        runs_to_zero = exact and not cv.stopped_early and not cv.path.lam_min
        self.end = 0.0 if runs_to_zero else float(cv.lambdas[-1])  # below this, nothing is known
        best = cv.error.argmin()
        self.lowest = float(cv.error[best])
        self.allowed = self.lowest + float(cv.standard_error[best])

    def error(self, lam: float) -> float:
        """The curve's height, read between its points, and level beyond its ends."""
        return float(np.interp(lam, self.cv.lambdas[::-1], self.cv.error[::-1]))

    def backdrop(
        self, panel: Panel, low: float, high: float, title: str = "Cross-validation"
    ) -> None:
        """Axes from λ = `low` to `high`, and all that does not move. A PathView has both ends."""
        self.axes(panel, low, high, title)
        lams, error, spread = self.points()
        band = np.r_[error + spread, (error - spread)[::-1]]
        panel.area(np.r_[lams, lams[::-1]], band, color=DATA, alpha=0.35, name="band")
        panel.hline(self.allowed, color=PURPLE, dash="dashed", name="allowed")
        panel.line(lams, error, width=2.2, name="curve")
        self.mark_choices(panel)

    def points(self) -> tuple[Array, Array, Array]:
        """Each λ, error and standard error. A curve that has levelled off runs on to zero."""
        cv = self.cv
        error, spread = (np.append(each, each[-1]) for each in (cv.error, cv.standard_error))
        return np.append(cv.lambdas, self.end), error, spread

    def axes(self, panel: Panel, low: float, high: float, title: str = "Cross-validation") -> None:
        lams, error, spread = self.points()
        # An overfitted model can be wrong by any amount; do not let it flatten the valley.
        top = min((error + spread)[lams >= min(low, lams[0])].max(), 2 * (error + spread)[0]) or 1.0
        bottom = min(self.lowest, (error - spread).clip(0).min())
        room = (top - bottom) or top
        upward = Axis("held-out error", max(0, bottom - 0.16 * room), top + 0.05 * room)
        panel.axes(title, Axis("λ (log scale)", low, high, log=True), upward)
        panel.box(self.lam_max, high, upward.start, upward.end, color=GOLD, alpha=0.18)

    def mark_choices(self, panel: Panel) -> None:
        """Ring the two choices, and name each where there is room beside its ring."""
        rings = []
        for (words, lam), color in zip(self.landmarks.items(), (BLUE, PURPLE), strict=True):
            if lam >= panel.x.start:
                _, y = panel.point(lam, self.error(lam))
                panel.ring(lam, self.error(lam), color=color, width=14, name=words)
                rings.append((words, lam, color, words == "best" and y - panel.plot.bottom > 28))
        for words, lam, color, below in rings:
            panel.text(
                lam, self.error(lam), words, dx=0 if below else -5, dy=-20 if below else 24,
                color=color, size=SMALL, bold=True, align="center" if below else "right",
                backing=False,
            )  # fmt: skip

    def draw(self, panel: Panel, lam: float) -> None:
        """The present λ on the curve, if that reaches so far."""
        panel.vline(lam, color=MUTED, width=1.2, name="curve cursor")
        if self.end <= lam <= self.lam_max:
            panel.marker(lam, self.error(lam), width=8, name="on curve")

    def standing(self, lam: float) -> str:
        """How well this λ predicts, in words."""
        if lam > self.lam_max:
            return "There is nothing left to try beyond λmax."
        if lam < self.end:
            why = ": the error had clearly turned, so this is too small"
            stop = f"Cross-validation stopped at λ = {number(self.end)}"
            return f"{stop}{why}." if self.cv.stopped_early else f"{stop}."
        error = self.error(lam)
        said = f"The held-out error is about {number(error)}"
        if lam == self.cv.lam_best:
            return f"{said}, the lowest of any λ tried."
        if lam == self.cv.lam_1se:
            return f"{said}. No larger λ tried is within one standard error of the lowest."
        if error <= self.allowed:
            return f"{said}: within one standard error of the lowest, {number(self.lowest)}."
        fault = "too large" if lam > self.cv.lam_best else "too small"
        gap = f"more than one standard error above the lowest, {number(self.lowest)}"
        return f"{said}: {gap}. This λ is {fault}."


class Validated(ManyFeatures):
    """A scene about data that has been cross-validated."""

    def prepare(self) -> None:
        if len(self.y) < FOLDS:
            raise ValueError(f"{FOLDS} folds need {FOLDS} rows, but there are {len(self.y)}")
        self.cv = cv = cross_validate(self.X, self.y, FOLDS)
        self.curve, self.view = CurveView(cv), PathView(cv.path, self.names)
        if 0 < cv.lam_best < self.view.low:
            self.view = PathView(cv.path, self.names, low=rounded(cv.lam_best / 2))
        self.n_rows = len(self.y)
        self.controls = [self.view.slider(self.cv.lam_1se, self.curve.landmarks)]
