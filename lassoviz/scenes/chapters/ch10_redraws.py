"""Bias and variance: one faint feature, with its noise drawn again and again."""

import math

import numpy as np

from lassoviz.maths.bias_variance import lasso_error
from lassoviz.maths.checks import Array
from lassoviz.maths.univariate import soft_threshold
from lassoviz.scenes.axis import Axis
from lassoviz.scenes.controls import Slider, State, even_stops, lambda_slider
from lassoviz.scenes.panel import LineEnd, Panel
from lassoviz.scenes.parts.path_view import draw_named_walls
from lassoviz.scenes.parts.unknown import draw_unknown
from lassoviz.scenes.prediction import Pick, Prediction
from lassoviz.scenes.scene import Landmarks, Scene
from lassoviz.scenes.style import BLUE, DATA, GOLD, MUTED, PURPLE, RED, SMALL, number

ROWS, NOISE, REDRAWS, LINES_SHOWN = 25, 5.0, 1000, 30
SX = float(ROWS)  # the feature has variance 1
SPREAD = NOISE / math.sqrt(SX)  # of the least squares weight
TOP = 200.0  # of the λ slider
LAMBDAS = np.arange(TOP + 1)
PULL_BIN, WEIGHT_BIN = 10.0, 0.3
ROOM_FOR_NAMES = 62  # points, beside the error curves


class BiasAndVariance(Scene):
    """A thousand redraws of one feature's dots: their pulls, their weights, and the error."""

    title = "λ buys steadiness with bias, and the first units are a bargain"
    size, layout = (760, 480), ((1, 1), (1, 1))
    n_rows = ROWS

    def __init__(self) -> None:
        even = np.linspace(-1, 1, ROWS)
        self.x = even / even.std()
        self.noises = NOISE * np.random.default_rng(0).standard_normal((REDRAWS, ROWS))
        self.luck = 2 * self.noises @ self.x  # the noise's part of each redraw's pull
        marks = {number(w): w for w in (0.0, 1.0, 1.5)}
        self.controls = [
            lambda_slider(best_lambda(1.0), even_stops(0, TOP), {"0": 0.0}),
            Slider("truth", "true weight", 1.0, even_stops(0, 1.5), marks),
        ]

    def landmarks(self, state: State) -> Landmarks:
        return {"lam": {"least error": best_lambda(state["truth"])}} if state["truth"] else {}

    def backdrop(self, fits: Panel, pulls: Panel, weights: Panel, errors: Panel) -> None:
        fits.axes(f"{LINES_SHOWN} of the trendlines", Axis("x", -1.8, 1.8), Axis("y", -15, 15))
        pulls.axes("The pulls", Axis("pull", -230, 260), Axis("redraws", 0, 115))
        weights.axes("The weights", Axis("weight", -3.4, 5), Axis("redraws", 0, 380))
        errors.axes("The error", Axis("λ", 0, TOP), Axis("", 0, 2.3), right=ROOM_FOR_NAMES)

    def draw(
        self, fits: Panel, pulls: Panel, weights: Panel, errors: Panel, lam: float, truth: float
    ) -> str:
        pull = 2 * SX * truth + self.luck
        w = soft_threshold(pull, lam) / (2 * SX)
        self.draw_fits(fits, w[:LINES_SHOWN], truth)
        draw_pulls(pulls, pull, lam)
        draw_weights(weights, w, truth)
        draw_errors(errors, lam, truth)
        error = lasso_error(truth, lam / (2 * SX), SPREAD)
        bias, variance, total = (f"{v:.2f}" for v in (error.bias**2, error.variance, error.total))
        return (
            f"At λ = {number(lam, 4)}, {np.count_nonzero(w == 0)} of {REDRAWS} redraws give "
            f"exactly zero. Bias² is {bias} and the variance {variance}: the error is {total}."
        )

    def draw_fits(self, panel: Panel, w: Array, truth: float) -> None:
        """The first redraw's dots, under the lines of the first few."""
        ends = np.array([panel.x.start, panel.x.end])
        panel.dots(self.x, truth * self.x + self.noises[0], color=DATA, width=5.5, name="data")
        panel.line(ends, np.outer(w[w != 0], ends), width=1, alpha=0.35, name="fits")
        if (w == 0).any():
            panel.line(ends, 0, color=GOLD, width=2.6)
        panel.line(ends, truth * ends, color=BLUE, width=2.6, dash="dashed")

    def prediction(self) -> Prediction:
        best = best_lambda(1.0)
        least = float(lasso_error(1.0, best / (2 * SX), SPREAD).total)
        return Prediction(
            "The true weight is 1, and least squares is right on average. Which λ brings the "
            "weight closest to 1, in mean squared error?",
            self.draw_question,
            Pick(
                {
                    "λ = 0": "Right on average is not the same as close each time.",
                    "one that seldom gives zero": "That helps, and more would help more.",
                    "one that often gives zero": "Yes, though zero is never the true weight.",
                },
                right="one that often gives zero",
            ),
            f"The error is least at λ = {number(best)}: {least:.2f}, against {number(SPREAD**2)} "
            f"for least squares.",
            {"lam": best, "truth": 1.0},
        )

    def draw_question(self, fits: Panel, pulls: Panel, weights: Panel, errors: Panel) -> None:
        self.backdrop(fits, pulls, weights, errors)
        pull = 2 * SX + self.luck
        self.draw_fits(fits, pull[:LINES_SHOWN] / (2 * SX), 1.0)
        pulls.area(*histogram(pull, PULL_BIN), color=MUTED)
        draw_weights(weights, pull / (2 * SX), 1.0)
        draw_unknown(errors)


def best_lambda(truth: float) -> float:
    """The whole number λ, up to the slider's top, at which the error is least."""
    return float(LAMBDAS[lasso_error(truth, LAMBDAS / (2 * SX), SPREAD).total.argmin()])


def histogram(values: Array, width: float) -> tuple[Array, Array]:
    """The outline of a histogram, one of whose bins starts at zero."""
    bins = np.floor(values / width).astype(int)
    edges = width * np.arange(bins.min(), bins.max() + 2)
    return edges.repeat(2), np.r_[0, np.bincount(bins - bins.min()).repeat(2), 0]


def draw_pulls(panel: Panel, pull: Array, lam: float) -> None:
    """The pulls as a histogram, gold between the walls."""
    edges, heights = histogram(pull, PULL_BIN)
    panel.area(edges, heights, color=MUTED, name="pulls")
    panel.area(edges.clip(-lam, lam), heights, color=GOLD, name="trapped")
    draw_named_walls(panel, lam, 0.94 * panel.y.end)


def draw_weights(panel: Panel, w: Array, truth: float) -> None:
    """The weights as a histogram, with the exact zeros in a pile of their own."""
    if w.any():
        panel.area(*histogram(w[w != 0], WEIGHT_BIN), color=MUTED, name="weights")
    top, zeros = panel.y.end, int(np.count_nonzero(w == 0))
    panel.line(truth, [0, 0.8 * top], color=BLUE, dash="dashed", name="truth")
    panel.text(truth, 0.7 * top, "true weight", dx=8, color=BLUE, size=SMALL, backing=False)
    if zeros:
        panel.box(-WEIGHT_BIN / 4, WEIGHT_BIN / 4, 0, zeros, color=GOLD, name="zeros")
        words = f"{zeros} at\nzero" + (" ↑" if zeros > top else "")
        level = min(max(zeros, 0.45 * top), 0.85 * top)  # by the pile's top, over the other bars
        panel.text(0, level, words, dx=-8, align="right", size=SMALL, bold=True, backing=False)


def draw_errors(panel: Panel, lam: float, truth: float) -> None:
    """Bias², variance and their sum against λ."""
    lams = LAMBDAS[::5]
    error = lasso_error(truth, lams / (2 * SX), SPREAD)
    panel.line(lams, error.bias**2, color=RED, dash="dashed", name="bias")
    panel.line(lams, error.variance, color=PURPLE, dash="dotted", width=2.4, name="variance")
    panel.line(lams, error.total, width=2.4, name="error")
    ends: list[LineEnd] = [
        (error.variance[-1], "variance", {"color": PURPLE}),
        (error.bias[-1] ** 2, "bias²", {"color": RED}),
        (error.total[-1], "sum", {"bold": True}),
    ]
    panel.label_ends(TOP, ends)
    panel.marker(lam, float(lasso_error(truth, lam / (2 * SX), SPREAD).total), width=10, name="now")
