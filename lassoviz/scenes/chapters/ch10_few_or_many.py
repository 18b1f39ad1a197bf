"""When ridge wins: the same signal, in a few large weights or in many small ones."""

import numpy as np

from lassoviz.maths.checks import Array
from lassoviz.maths.sparsity import (
    FEATURES,
    LEAST_SQUARES_ERROR,
    RIDGE_ERROR,
    RIDGE_SHARE,
    SPREAD,
    best_lasso,
    true_weights,
)
from lassoviz.maths.univariate import soft_threshold
from lassoviz.scenes.axis import Axis
from lassoviz.scenes.controls import Slider
from lassoviz.scenes.panel import Panel
from lassoviz.scenes.prediction import Prediction, Sketch
from lassoviz.scenes.scene import Scene
from lassoviz.scenes.style import BLUE, GOLD, INK, RED, RIDGE, SMALL

FEWEST = 4
COUNTS = range(FEWEST, FEATURES + 1)
PLACES = np.arange(FEATURES) + 1


class FewOrMany(Scene):
    """Share one signal among more and more features, and score the Lasso and ridge."""

    title = "The Lasso wins when a few features matter, and ridge when many do"
    size, layout = (880, 300), ((1, 1, 1.15),)

    def __init__(self) -> None:
        self.luck = SPREAD * np.random.default_rng(0).standard_normal(FEATURES)
        self.best = {real: best_lasso(real) for real in COUNTS}
        self.tie = min(COUNTS, key=lambda real: abs(self.best[real][1] - RIDGE_ERROR))
        marks = {str(FEWEST): FEWEST, "tie": self.tie, "all": FEATURES}
        self.controls = [Slider("real", "true features", FEWEST, COUNTS, marks)]

    def backdrop(self, lasso: Panel, ridge: Panel, errors: Panel) -> None:
        self.draw_without_ridge(lasso, ridge, errors)
        errors.hline(RIDGE_ERROR, color=RIDGE, width=2.4, name="ridge error")
        errors.text(FEATURES, RIDGE_ERROR, "ridge", -6, -13, color=RIDGE, bold=True, align="right")

    def draw_without_ridge(self, lasso: Panel, ridge: Panel, errors: Panel) -> None:
        """The axes, and every error but ridge's."""
        for panel, title in ((lasso, "The Lasso's weights"), (ridge, "Ridge's weights")):
            panel.axes(title, Axis("feature", -3, FEATURES + 3), Axis("weight", -0.35, 1.3))
            panel.hline(0)
        counts = Axis("true features", 0, FEATURES)
        errors.axes("Error on new rows", counts, Axis("avoidable error", 0, 2.4))
        errors.hline(LEAST_SQUARES_ERROR, color=BLUE, width=1.4)
        errors.text(0, LEAST_SQUARES_ERROR, "least squares", 6, 10, color=BLUE, size=SMALL)
        errors.line(COUNTS, [error for _, error in self.best.values()], width=2.4, name="error")
        errors.text(20, self.best[20][1], "Lasso", dx=12, dy=-6, bold=True)

    def draw(self, lasso: Panel, ridge: Panel, errors: Panel, real: float) -> str:
        count = round(real)
        zeros, error = self.draw_lasso(lasso, count), self.best[count][1]
        truth = true_weights(count)
        ridge.dots(PLACES, RIDGE_SHARE * (truth + self.luck), color=RIDGE, width=4, name="ridge")
        draw_truth(ridge, truth)
        errors.dots(count, RIDGE_ERROR, color=RIDGE, width=9)
        errors.dots(count, error, width=9, name="now")
        return (
            f"{count} of the {FEATURES} true weights are {truth[0]:.2f}. Each at its best λ, the "
            f"Lasso has an avoidable error of {error:.2f} and ridge of {RIDGE_ERROR:.2f}. In the "
            f"draw shown, the Lasso sets {zeros} weights to zero."
        )

    def draw_lasso(self, panel: Panel, real: int) -> int:
        """The Lasso's weights in one draw. Returns how many are zero."""
        truth, (shrinkage, _) = true_weights(real), self.best[real]
        w = soft_threshold(truth + self.luck, shrinkage)
        panel.dots(PLACES[w == 0], 0, color=GOLD, width=4, name="zero")
        panel.dots(PLACES[w != 0], w[w != 0], color=INK, width=4, name="kept")
        draw_truth(panel, truth)
        return int(np.count_nonzero(w == 0))

    def prediction(self) -> Prediction:
        return Prediction(
            "The Lasso's error grows as the signal is spread over more features. "
            "Draw ridge's error beside it.",
            self.draw_question,
            Sketch(2, "Ridge's penalty sees only Σw², and that is the same all the way across."),
            f"Ridge's error is {RIDGE_ERROR:.2f} throughout. The two tie at {self.tie} features.",
            {"real": FEWEST},
        )

    def draw_question(self, lasso: Panel, ridge: Panel, errors: Panel) -> None:
        self.draw_without_ridge(lasso, ridge, errors)
        self.draw_lasso(lasso, FEWEST)
        draw_truth(ridge, true_weights(FEWEST))


def draw_truth(panel: Panel, truth: Array) -> None:
    """The true weights that are not zero, as one level line."""
    real = int(np.count_nonzero(truth))
    panel.line([-1, real + 2], truth[0], color=RED, width=2, name="truth")
    panel.note(1, 0.95, "— true weights", color=RED, size=SMALL, align="right", backing=False)
