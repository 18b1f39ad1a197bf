"""The Bayesian view: the objective turned upside down is a belief about the weight."""

import numpy as np

from lassoviz.maths.posterior import posterior_height, posterior_mean, posterior_peak
from lassoviz.scenes.axis import Axis
from lassoviz.scenes.controls import even_stops, lambda_slider
from lassoviz.scenes.panel import Panel
from lassoviz.scenes.parts.guy import draw_guy
from lassoviz.scenes.parts.one_feature import draw_best, draw_zero_region
from lassoviz.scenes.prediction import Prediction, Sketch
from lassoviz.scenes.scene import Scene
from lassoviz.scenes.style import LHS, PURPLE, RHS, number

PULL, TOP = 4.0, 10.0
LAMBDAS = np.linspace(0, TOP, 41)
STEEPEST = 1e4  # the hill of any larger λ is the same sliver on the page
CROWDED = np.linspace(0, 1, 49) ** 2  # the hill is steepest beside zero


class PeakAndMean(Scene):
    """The posterior of one weight under a Laplace prior, with its peak and its mean."""

    title = "The posterior's peak is trapped at zero, but its mean never is"
    size = (760, 320)
    controls = (lambda_slider(6.0, even_stops(0, TOP), {"0": 0.0, "threshold": PULL, "6": 6.0}),)

    def backdrop(self, hill: Panel, path: Panel) -> None:
        self.draw_without_mean(hill, path)
        means = [posterior_mean(PULL, lam) for lam in LAMBDAS]
        path.line(LAMBDAS, means, color=PURPLE, width=1.8, name="means")
        path.text(TOP, means[-1], "mean", -44, 24, color=PURPLE, bold=True, backing=False)

    def draw_without_mean(self, hill: Panel, path: Panel) -> None:
        heights = Axis("", -0.2, 1.55, ticks={})
        hill.axes("The posterior", Axis("weight w", -2, 5), heights, left=14)
        path.axes("The paths", Axis("λ", -0.3, TOP), Axis("weight", -0.25, 2.3))
        draw_zero_region(path, PULL)
        path.line([0, PULL, TOP], [PULL / 2, 0, 0], width=2.4, name="peaks")
        path.text(2.3, 0.45, "peak", bold=True, align="right", backing=False)

    def draw(self, hill: Panel, path: Panel, lam: float) -> str:
        peak, mean = posterior_peak(PULL, lam), posterior_mean(PULL, lam)
        draw_hill(hill, min(lam, STEEPEST))
        x, y = hill.point(mean, 0)
        hill.patch([(x, y), (x - 7, y - 12), (x + 7, y - 12)], PURPLE)
        hill.text(mean, 0, "mean", dx=11, dy=-11, color=PURPLE, bold=True, backing=False)
        path.marker(lam, mean, color=PURPLE, width=10, name="mean")
        draw_best(path, lam, peak, peak, name="peak")
        where = number(peak) if peak else "exactly zero"
        balance = f"at {number(mean)}" if mean else "above zero, by too little to write"
        return f"At λ = {number(lam, 4)} the peak is at {where}, and the mean is {balance}."

    def prediction(self) -> Prediction:
        return Prediction(
            "The peak follows the Lasso's path. Draw the path of the mean.",
            self.draw_question,
            Sketch(1, "The hill always leans the way of the pull, so it never balances on zero."),
            f"At the threshold the mean is still {number(posterior_mean(PULL, PULL), 2)}.",
        )

    def draw_question(self, hill: Panel, path: Panel) -> None:
        self.draw_without_mean(hill, path)
        draw_hill(hill, 0.0)


def draw_hill(panel: Panel, lam: float) -> None:
    """The posterior, a colour for each side of zero, with the guy on its peak."""
    for color, edge in ((LHS, panel.x.start), (RHS, panel.x.end)):
        ws = edge * CROWDED
        heights = posterior_height(ws, PULL, lam)
        panel.area([0, *ws, edge], [0, *heights, 0], color=color, alpha=0.2)
        panel.line(ws, heights, color=color, width=2.6, name="posterior")
    peak = posterior_peak(PULL, lam)
    draw_best(panel, peak, 1.0, peak)
    draw_guy(panel, lambda ws: posterior_height(ws, PULL, lam), peak, facing=0, scale=0.8)
