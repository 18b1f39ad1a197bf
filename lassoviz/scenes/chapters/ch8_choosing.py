"""Choosing λ: where to look for it, and how held-out rows pick it."""

import math

import numpy as np

from lassoviz.maths.checks import Array
from lassoviz.maths.models import fit_path
from lassoviz.maths.selection.folds import FOLDS
from lassoviz.scenes.axis import Axis
from lassoviz.scenes.canvas import Lettering
from lassoviz.scenes.controls import Choice, Slider, log_stops, step_slider
from lassoviz.scenes.lettering import shortened, wrapped
from lassoviz.scenes.panel import Panel
from lassoviz.scenes.parts.many_features import ManyFeatures
from lassoviz.scenes.parts.named_features import NAME_WIDTH
from lassoviz.scenes.parts.one_feature import MOST_DOTS
from lassoviz.scenes.parts.validation_curve import Validated
from lassoviz.scenes.prediction import Estimate, Prediction
from lassoviz.scenes.style import (
    BLUE,
    DATA,
    FAINT,
    GOLD,
    INK,
    MUTED,
    PURPLE,
    SMALL,
    TEXT,
    number,
    rounded,
)

FITS, SPAN = 20, 1000  # a grid has this many λ, and its top is this many times its bottom
SPACINGS = {
    "equal ratios": np.geomspace(1, 1 / SPAN, FITS),
    "equal steps": np.linspace(1, 1 / SPAN, FITS),
}


class WastedGrid(ManyFeatures):
    """A grid of twenty λ, laid over the number of features that the path keeps."""

    title = "Every fit past λmax is the same empty model"
    size, layout = (590, 310), ((1,),)

    def prepare(self) -> None:
        self.path = fit_path(self.X, self.y).path
        self.lam_max = float(self.path.lambdas[0])
        scale = self.lam_max or 1.0
        decade = 10.0 ** math.floor(math.log10(scale))
        self.low, self.high = decade / 10, decade * 1000
        marks = {"λmax": scale} if self.lam_max else {}
        stops = log_stops(self.low, self.high)
        self.controls = [
            Slider("top", "grid's top", rounded(decade * 100), stops, marks),
            Choice("spacing", "spacing", "equal ratios", list(SPACINGS)),
        ]

    def backdrop(self, panel: Panel) -> None:
        across = Axis("λ (log scale)", self.low / SPAN / 1.5, 1.5 * self.high, log=True)
        edges = np.r_[across.end, self.path.lambdas].clip(across.start)
        sizes = np.count_nonzero(self.path.at((edges[:-1] + edges[1:]) / 2), axis=1)
        most = max(1, int(sizes.max()))
        ticks = {k: words for k, words in Axis("", 0, most).tick_marks(6).items() if k % 1 == 0}
        panel.axes("", across, Axis("features kept", -0.08 * most, 1.12 * most, ticks=ticks))
        panel.box(self.lam_max, across.end, panel.y.start, panel.y.end, color=GOLD, alpha=0.18)
        panel.vline(self.lam_max, color=GOLD, width=1.5, name="λmax")
        words = self.fitted_to_gold(panel, f"λmax = {number(self.lam_max, 4)}")
        panel.text(edges[1], 1.1 * most, words, dx=6, valign="top", backing=False)
        panel.line(edges.repeat(2)[1:-1], sizes.repeat(2), color=MUTED, width=1.4, name="sizes")
        panel.note(0.02, 0.14, "line: the path\ndots: the fits", color=MUTED, size=SMALL)

    def fitted_to_gold(self, panel: Panel, words: str) -> str:
        """`words`, on as many lines as it takes to fit between λmax and the panel's edge."""
        room = panel.width - panel.point(self.lam_max, 0)[0] - 8
        return "\n".join(wrapped(words, room, TEXT))

    def draw(self, panel: Panel, top: float, spacing: str) -> str:
        lams = top * SPACINGS[spacing]
        kept = self.path.at(lams) != 0
        sizes = kept.sum(axis=1)
        panel.line(lams[:, None], np.c_[np.full(FITS, panel.y.start), sizes], color=FAINT, width=1)
        panel.dots(lams, sizes, width=8.5, name="fits")
        empty = lams[sizes == 0]
        panel.dots(empty, 0, color=GOLD, width=5.5, name="empty")
        if len(empty) > 1:
            style: Lettering = {"size": SMALL, "bold": True, "valign": "bottom", "backing": False}
            words = self.fitted_to_gold(panel, f"the same model, {len(empty)} times")
            panel.text(self.lam_max or empty[-1], 0, words, dx=6, dy=9, **style)
        said = f"Of {FITS} fits from λ = {number(top, 4)} down to {number(top / SPAN, 4)},"
        if not sizes.any():
            return f"{said} every one is the empty model."
        if not len(empty):
            return f"{said} none is empty. This grid starts too low to see the first feature enter."
        verb = "is" if len(empty) == 1 else "are"
        sets = len(np.unique(kept[sizes > 0], axis=0))
        found = "one set" if sets == 1 else f"{sets} different sets"
        return f"{said} {len(empty)} {verb} the empty model. The rest find {found} of features."


class FoldByFold(Validated):
    """Cross-validation, one round at a time."""

    title = "Each fold takes a turn at playing new data"
    layout = ((0.8, 1.2),)

    def prepare(self) -> None:
        super().prepare()
        self.held = [len(split.test) for split in self.cv.splits]
        self.controls = [
            step_slider(FOLDS + 1, 4, {"start": 0, "average": FOLDS + 1}, seconds_per_step=1.2)
        ]

    def backdrop(self, rounds: Panel, curves: Panel) -> None:
        ticks = {k + 1.0: str(k + 1) for k in range(FOLDS)}
        across = Axis("fold", 0.4, FOLDS + 0.6, ticks=ticks)
        rounds.axes("The rows, in ten folds", across, Axis("round", FOLDS + 0.6, -0.6, ticks=ticks))
        rounds.text(0.5, -0.1, "■ fitted", color=BLUE, size=SMALL)
        rounds.text(FOLDS + 0.5, -0.1, "■ held out", size=SMALL, align="right")
        errors = self.cv.fold_errors
        top = 1.08 * min(errors.max(), 2 * errors[:, 0].max()) or 1.0
        low = max(self.view.low, self.cv.lambdas[-1])
        across = Axis("λ (log scale)", low, self.view.high, log=True)
        curves.axes("Error on the held-out fold", across, Axis("held-out error", 0, top))
        curves.box(self.view.lam_max, across.end, 0, top, color=GOLD, alpha=0.18)

    def draw(self, rounds: Panel, curves: Panel, step: int) -> str:
        folds = np.arange(1, FOLDS + 1)
        for k in folds[:step]:
            alpha = 1.0 if step in (k, FOLDS + 1) else 0.35
            rounds.box(0.55, FOLDS + 0.45, k - 0.38, k + 0.38, color=DATA, alpha=alpha)
            rounds.box(k - 0.45, k + 0.45, k - 0.38, k + 0.38, alpha=alpha, name="held out")
        cv, n = self.cv, len(self.y)
        if step == 0:
            return f"Shuffle the {n} rows, and deal them into {FOLDS} folds."
        if step > 1:
            curves.line(cv.lambdas, cv.fold_errors[: step - 1], color=FAINT, width=1.2)
        if step > FOLDS:
            choice = self.draw_curve(curves, cv.error, "average")
            return (
                "Every row has now been held out once. No one fold is to be trusted, so average "
                f"their curves. The average is lowest at λ = {number(choice)}."
            )
        choice = self.draw_curve(curves, cv.fold_errors[step - 1], f"fold {step}")
        held, scaled = self.held[step - 1], cv.fold_lambda_max[step - 1]
        return (
            f"Round {step}: fit the path on {n - held} rows, and score it on the {held} held out. "
            f"This path's own λmax is {number(scaled * (n - held) / n, 4)}, or {number(scaled, 4)} "
            f"scaled up to {n} rows. This fold's favourite λ is {number(choice)}."
        )

    def draw_curve(self, panel: Panel, errors: Array, words: str) -> float:
        """Draw one curve and ring its lowest point, whose λ is returned."""
        lams, best = self.cv.lambdas, errors.argmin()
        panel.line(lams, errors, color=INK, width=2.4, name="curve")
        panel.marker(lams[best], errors[best], color=BLUE, width=10, name="lowest")
        panel.text(max(lams[best], panel.x.start), errors[best], words, dy=-18, bold=True)
        return float(lams[best])


class CurveAndPath(Validated):
    """The cross-validation curve, beside the path and the held-out predictions."""

    title = "Take the largest λ that predicts about as well as the best"
    size, layout = (880, 310), ((1.05, 1.1, 0.85),)

    def backdrop(self, curve: Panel, path: Panel, predictions: Panel) -> None:
        self.curve.backdrop(curve, self.view.low, self.view.high)
        self.view.backdrop(path, "The path, on all the rows")
        self.held_out_axes(predictions)

    def held_out_axes(self, predictions: Panel) -> None:
        room = 0.06 * (float(np.ptp(self.y)) or abs(self.y[0]) or 1.0)
        ends = self.y.min() - room, self.y.max() + room
        target = shortened(self.target, NAME_WIDTH, TEXT)
        actual, predicted = (Axis(f"{kind} {target}", *ends) for kind in ("actual", "predicted"))
        predictions.axes("Held-out predictions", actual, predicted)
        predictions.line(ends, ends, color=MUTED, width=1, dash="dashed")
        predictions.note(0.84, 0.95, "perfect", color=MUTED, size=SMALL, align="right")
        if self.rows_per_dot > 1:
            words = f"1 row in {self.rows_per_dot} shown"
            predictions.note(1, 0.04, words, color=MUTED, size=SMALL, align="right")

    @property
    def rows_per_dot(self) -> int:
        return math.ceil(len(self.y) / MOST_DOTS)

    def draw(self, curve: Panel, path: Panel, predictions: Panel, lam: float) -> str:
        self.curve.draw(curve, lam)
        self.view.draw(path, lam)
        self.draw_held_out(predictions, lam)
        return f"{self.view.census(lam)} {self.curve.standing(lam)}"

    def draw_held_out(self, panel: Panel, lam: float) -> None:
        """Each row against its prediction. An overfitted model's may be off the scale."""
        points = np.c_[self.y, self.cv.held_out(lam)][:: self.rows_per_dot]
        panel.visible_dots(points, color=DATA, width=4.5, name="predictions")

    def prediction(self) -> Prediction | None:
        cv = self.cv
        most, fewest = np.count_nonzero(cv.path.at([cv.lam_best, cv.lam_1se]), axis=1).tolist()
        if not most:
            return None

        def draw(curve: Panel, path: Panel, predictions: Panel) -> None:
            self.curve.axes(curve, self.view.low, self.view.high)
            curve.hline(self.curve.allowed, color=PURPLE, dash="dashed")
            curve.marker(cv.lam_best, self.curve.lowest, color=BLUE, width=10)
            curve.text(cv.lam_best, self.curve.lowest, "best", dx=9, dy=-6, color=BLUE, bold=True)
            self.view.backdrop(path, "The path, on all the rows")
            self.view.draw(path, cv.lam_best)
            self.held_out_axes(predictions)
            self.draw_held_out(predictions, cv.lam_best)

        return Prediction(
            f"The best λ keeps {most} features. Raise λ until the error reaches the dashed line, "
            "one standard error higher. How many features are left?",
            draw,
            Estimate(
                "features left",
                range(max(most, fewest) + 1),
                fewest,
                tolerance=most // 10,
                too_low="The error climbs too soon for that: λ also shrinks the weights that stay.",
                too_high="The last features to enter hardly help, so they are cheap to lose.",
            ),
            f"That leaves {fewest}, at λ = {number(cv.lam_1se, 4)}.",
            {"lam": cv.lam_1se},
        )
