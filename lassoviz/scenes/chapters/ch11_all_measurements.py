"""Yes or no from thirty measurements: the pulls at their wall, and the patients behind them."""

import numpy as np

from lassoviz.data.examples import breast_cancer
from lassoviz.maths.checks import Array
from lassoviz.maths.deviances import LOGISTIC
from lassoviz.maths.models import fit_path
from lassoviz.scenes.axis import Axis
from lassoviz.scenes.controls import even_stops, lambda_slider, log_stops
from lassoviz.scenes.panel import Panel
from lassoviz.scenes.parts.named_features import NamedFeatures
from lassoviz.scenes.parts.unknown import draw_unknown
from lassoviz.scenes.prediction import Estimate, Prediction
from lassoviz.scenes.scene import Scene
from lassoviz.scenes.style import BLUE, DATA, GOLD, MUTED, RED, RHS, SMALL, number

TOP = 500.0  # of the λ sliders
# Where three of the paths are named, as (λ, weight). The last is named under its hump.
LABELS = {
    "worst radius": (50, 1.8),
    "worst concave points": (130, 1.08),
    "worst perimeter": (200, -0.16),
}
ROUNDING = 1e-6  # in the empty model, the malignant patients hold exactly half of the residuals


class AllMeasurements(Scene):
    """A scene about the logistic path of the breast cancer data."""

    def __init__(self) -> None:
        self.cancer = breast_cancer()
        self.fitted = fit_path(*self.cancer, loss="logistic")
        self.lam_max = self.fitted.path.lam_max


class FullyNamed(NamedFeatures):
    """These names differ only at their ends, so none may be cut."""

    def tag(self, j: int) -> str:
        return self.names[j]


class BentPath(AllMeasurements):
    """The pulls against their wall, beside the weights, on a plain scale of λ."""

    title = "The wall works as before, but the path bends between its knots"
    size, layout = (760, 340), ((1.1, 1),)
    lowest = 20.0

    def __init__(self) -> None:
        super().__init__()
        self.knots = self.fitted.path.down_to(self.lowest)
        entries = np.nan_to_num(self.knots.enters_at)
        order = np.argsort(-entries)[: np.count_nonzero(entries)]
        self.features = FullyNamed(self.cancer.names, order)
        marks = {number(lam): lam for lam in (self.lowest, 100.0, 300.0)} | {"λmax": self.lam_max}
        self.controls = [lambda_slider(100.0, even_stops(self.lowest, TOP), marks, self.lowest)]

    def backdrop(self, pulls: Panel, path: Panel) -> None:
        shares = Axis("pull", 0, 1.15, ticks={0: "0", 1: "+λ"})
        self.features.bar_axes(pulls, "The pulls", shares)
        path.axes("The weights", Axis("λ", 0, TOP), Axis("weight", -0.35, 2.4), left=50)
        path.box(self.lam_max, TOP, path.y.start, path.y.end, color=GOLD, alpha=0.18)
        lams = np.r_[TOP, self.knots.lambdas]
        self.features.draw_lines(path, lams, self.knots.at(lams))
        for name, (lam, w) in LABELS.items():
            color = self.features.color(self.cancer.names.index(name))
            path.text(lam, w, name, color=color, size=SMALL, bold=True)

    def draw(self, pulls: Panel, path: Panel, lam: float) -> str:
        solution, features = self.fitted.solution(lam), self.features
        w, shares = solution.weights, self.fitted.problem.pulls(solution) / lam
        path.vline(min(lam, TOP), color=MUTED, width=1.2, name="cursor")
        for row, j in enumerate(features.named):
            features.draw_bar(pulls, row, j, 0, shares[j], bool(w[j]), "pull")
            if w[j]:
                path.dots(lam, w[j], color=features.color(j), width=7, name=f"weight {j}")
        pulls.vline(1, color=RHS, width=2, name="wall")
        kept = [j for j in features.named if w[j]]
        if not kept:
            return f"At λ = {number(lam, 4)} the model is empty."
        count = f"{len(kept)} of {len(w)} features"
        return f"At λ = {number(lam, 4)} the model keeps {count}: {features.listed(kept)}."


class WhoPulls(AllMeasurements):
    """Each patient's residual, which is their say in every pull."""

    title = "The pulls come from the patients that the model is unsure or wrong about"
    size = (760, 320)
    opening, lowest = 5.0, 1.0

    def __init__(self) -> None:
        super().__init__()
        marks = {number(lam): lam for lam in (self.opening, 100.0)} | {"λmax": self.lam_max}
        stops = log_stops(self.lowest, TOP)
        self.controls = [lambda_slider(self.opening, stops, marks, self.lowest)]

    def backdrop(self, fit: Panel, ranking: Panel) -> None:
        chances = Axis("chance of malignant", -0.2, 1.2, ticks={0: "0", 0.5: "½", 1: "1"})
        fit.axes("The residuals", Axis("score", -12, 12), chances, left=46)
        fit.curve(LOGISTIC.mean, width=2.4, name="fit")
        fit.note(0.03, 0.95, "malignant", color=MUTED, size=SMALL)
        fit.note(1, 0.05, "benign", color=MUTED, size=SMALL, align="right")
        places = Axis("patients", 0, len(self.cancer.y))
        ranking.axes("Largest first", places, Axis("size of residual", 0, 1.05), left=50)

    def residuals(self, lam: float) -> tuple[Array, Array]:
        """Each patient's score, and y − p."""
        scores = self.fitted.solution(lam).linear(self.cancer.X)
        return scores, self.cancer.y - LOGISTIC.mean(scores)

    def draw(self, fit: Panel, ranking: Panel, lam: float) -> str:
        scores, r = self.residuals(lam)
        self.draw_stems(fit, scores, r)
        sizes = np.sort(abs(r))[::-1]
        half, wrong = holding_half(r), np.count_nonzero(abs(r) > 0.5)
        places = np.arange(len(sizes)) + 0.5
        outline = [0, 0, *places[:half], half, half], [0, sizes[0], *sizes[: half + 1], 0]
        ranking.area(*outline, color=BLUE, alpha=0.3)
        ranking.line(places, sizes, color=BLUE, name="sizes")
        words = f"{half} patients hold\nhalf of the total"
        ranking.note(1, 0.88, words, color=BLUE, bold=True, align="right")
        easy = np.count_nonzero(sizes < 0.01) or "none"
        return (
            f"At λ = {number(lam, 4)} the model is on the wrong side of ½ for {wrong} of the "
            f"{len(r)} patients. The residual is under 0.01 for {easy}."
        )

    def draw_stems(self, panel: Panel, scores: Array, r: Array) -> None:
        """A dot for each patient in view, and a stem to the curve: red if the model is wrong."""
        y, wrong = self.cancer.y, abs(r) > 0.5
        unsure = ~wrong & (abs(r) > 0.02)  # a shorter stem would be hidden by its dot
        for name, rows, color in (("unsure", unsure, BLUE), ("wrong", wrong, RED)):
            ends = np.column_stack([y[rows], (y - r)[rows]])
            panel.line(scores[rows, None], ends, color=color, width=1, alpha=0.6, name=name)
        for rows, color in ((~wrong, DATA), (wrong, RED)):
            panel.visible_dots(np.column_stack([scores[rows], y[rows]]), color=color, width=5)

    def prediction(self) -> Prediction:
        n, half = len(self.cancer.y), holding_half(self.residuals(self.opening)[1])
        return Prediction(
            f"Add up the sizes of all {n} residuals at λ = {number(self.opening)}. How few "
            "patients does it take to make half of that total?",
            self.draw_question,
            Estimate(
                "patients",
                range(1, n // 2 + 1),
                right=half,
                tolerance=15,
                too_low="Even the worst miss has a residual under 1, so it takes more than a few.",
                too_high="Most patients are easy, and an easy patient has almost no residual.",
            ),
            f"It takes {half}.",
            {"lam": self.opening},
        )

    def draw_question(self, fit: Panel, ranking: Panel) -> None:
        self.backdrop(fit, ranking)
        draw_unknown(ranking)


def holding_half(residuals: Array) -> int:
    """The fewest rows whose residuals' sizes add up to half of the total."""
    totals = np.sort(abs(residuals))[::-1].cumsum()
    return int(totals.searchsorted(totals[-1] / 2 - ROUNDING)) + 1
