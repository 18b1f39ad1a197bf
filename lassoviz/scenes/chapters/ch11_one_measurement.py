"""Yes or no from one measurement: the S-curve, and the guy on a loss that is no parabola."""

from collections.abc import Callable

import numpy as np

from lassoviz.data.examples import breast_cancer
from lassoviz.maths.chances import least_deviances
from lassoviz.maths.checks import Array
from lassoviz.maths.deviances import LOGISTIC
from lassoviz.maths.models import fit_path
from lassoviz.maths.univariate import Univariate
from lassoviz.scenes.axis import Axis
from lassoviz.scenes.controls import even_stops, lambda_slider, log_stops
from lassoviz.scenes.panel import Panel
from lassoviz.scenes.parts.guy import draw_guy, remark_on, say
from lassoviz.scenes.parts.one_feature import draw_best, verdict
from lassoviz.scenes.prediction import Pick, Prediction
from lassoviz.scenes.scene import Scene
from lassoviz.scenes.style import BLUE, DATA, LHS, MUTED, RHS, SMALL, TEXT, number

FEATURE = "worst concave points"
EVERY = 39  # these few patients can be split perfectly by that feature
SHEER = 1e9  # any larger λ makes the same cliffs on the page
GUY_SCALE = 0.85


class OneMeasurement(Scene):
    """The fit beside the objective, for one feature of some of the patients."""

    size = (760, 340)
    weights: Axis
    heights: Axis

    def __init__(self, every: int, dot_size: float, dot_alpha: float) -> None:
        cancer = breast_cancer()
        self.x, self.y = cancer.X[::every, cancer.names.index(FEATURE)], cancer.y[::every]
        self.dot_size, self.dot_alpha = dot_size, dot_alpha
        self.fitted = fit_path(self.x[:, None], self.y, loss="logistic")
        self.threshold = self.fitted.path.lam_max
        shares = np.linspace(0, 1, 61) ** 2  # the loss bends most beside zero
        self.grid = np.r_[self.weights.start * shares[:0:-4], self.weights.end * shares]
        self.deviances = least_deviances(self.x, self.y, self.grid)

    def backdrop(self, fit: Panel, objective: Panel) -> None:
        self.draw_axes_and_dots(fit, objective)
        objective.line(
            self.grid, self.deviances, color=MUTED, width=1.2, dash="dashed", name="loss"
        )

    def draw_axes_and_dots(self, fit: Panel, objective: Panel) -> None:
        chances = Axis("chance of malignant", -0.35, 1.45, ticks={0: "0", 0.5: "½", 1: "1"})
        fit.axes("The fit", Axis(FEATURE, -2, 2.9), chances, left=46)
        fit.hline(0)
        fit.hline(1)
        fit.dots(self.x, self.y, color=DATA, width=self.dot_size, alpha=self.dot_alpha, name="data")
        objective.axes("The objective", self.weights, self.heights, left=46)
        objective.vline(0, color=MUTED, width=0.8)

    def draw_fit(self, panel: Panel, lam: float) -> float:
        """The S-curve at λ. Returns its weight."""
        solution = self.fitted.solution(lam)
        w = float(solution.weights[0])
        panel.curve(lambda x: LOGISTIC.mean(w * x + solution.intercept), width=2.6, name="fit")
        return w

    def draw_ground(self, panel: Panel, lam: float) -> Callable[[Array], Array]:
        """The objective. Returns its height as a function of w."""
        heights = self.deviances + min(lam, SHEER) * abs(self.grid)
        for side, color in ((self.grid <= 0, LHS), (self.grid >= 0, RHS)):
            panel.line(self.grid[side], heights[side], color=color, width=3, name="objective")
        return lambda ws: np.interp(ws, self.grid, heights)

    def draw_at_rest(self, fit: Panel, objective: Panel, lam: float) -> float:
        """Both panels, with the guy at the bottom. Returns the weight."""
        w, ground = self.draw_fit(fit, lam), self.draw_ground(objective, lam)
        draw_best(objective, w, float(ground(np.array(w))), w)
        head = draw_guy(objective, ground, w, facing=0, scale=GUY_SCALE)
        say(objective, head, remark_on(w), TEXT)
        return w


class ChanceCurve(OneMeasurement):
    """The logistic Lasso on one measurement, beside the straight line of least squares."""

    title = "The loss is no longer a parabola, but the trap is the same"
    weights, heights = Axis("weight w", -1, 5.2), Axis("", 80, 1350)

    def __init__(self) -> None:
        super().__init__(every=1, dot_size=6, dot_alpha=0.45)
        self.straight = Univariate(self.x, self.y - self.y.mean())
        marks = {"0": 0.0, "100": 100.0, "threshold": self.threshold}
        self.controls = [lambda_slider(100.0, even_stops(0, 600), marks)]

    def backdrop(self, fit: Panel, objective: Panel) -> None:
        super().backdrop(fit, objective)
        ends = np.array([fit.x.start, fit.x.end])
        line = self.y.mean() + self.straight.weight(0) * ends
        fit.line(ends, line, color=BLUE, width=1.6, dash="dashed", name="least squares")
        fit.text(2.1, 1.33, "least squares", color=BLUE, size=SMALL, align="right")
        objective.text(5, 170, "deviance", color=MUTED, size=SMALL, align="right")

    def draw(self, fit: Panel, objective: Panel, lam: float) -> str:
        w = self.draw_at_rest(fit, objective, lam)
        said = verdict(self.threshold, lam, w)
        return said if w else f"{said} Every patient is given the same chance, {self.y.mean():.0%}."

    def prediction(self) -> Prediction:
        threshold = number(self.straight.threshold, 4)
        return Prediction(
            f"With the straight line and RSS, the threshold is {threshold}. With the S-curve and "
            "the deviance, how does it compare?",
            self.draw_question,
            Pick(
                {
                    "lower": "The S-curve does bend the path. But the threshold is set at w = 0, "
                    "where the two models are one.",
                    "the same": "Yes: at w = 0, the two models are one.",
                    "higher": "The deviance is harsher on a confident miss, but at w = 0 "
                    "the model is confident of nothing.",
                },
                right="the same",
            ),
            f"The threshold is {number(self.threshold, 4)} again.",
            {"lam": self.threshold},
        )

    def draw_question(self, fit: Panel, objective: Panel) -> None:
        self.backdrop(fit, objective)
        self.draw_at_rest(fit, objective, 0.0)


class Runaway(OneMeasurement):
    """A few patients who can be split perfectly, so that only λ holds the weight back."""

    title = "When the classes can be split, only λ can stop the weight from running away"
    weights, heights = Axis("weight w", -2, 23), Axis("", -3, 42)
    lowest = 0.001  # below this λ, the lowest point is about to leave the picture

    def __init__(self) -> None:
        super().__init__(every=EVERY, dot_size=9, dot_alpha=1)
        marks = {number(lam): lam for lam in (0.0, 0.01, 0.1, 1.0)}
        self.controls = [lambda_slider(1.0, [0, *log_stops(self.lowest, 20)], marks)]

    def draw(self, fit: Panel, objective: Panel, lam: float) -> str:
        if lam >= self.lowest:
            w = self.draw_at_rest(fit, objective, lam)
            where, deviance = number(w) if w else "exactly zero", self.fitted.deviance(lam)
            return f"At λ = {number(lam)} he stops at {where}. The deviance is {number(deviance)}."
        w, ground = self.draw_fit(fit, self.lowest), self.draw_ground(objective, lam)
        head = draw_guy(objective, ground, w, mood="walking", scale=GUY_SCALE)
        say(objective, head, "Still downhill!", TEXT)
        if lam:
            return f"At λ = {number(lam)} he has passed w = {number(w)}, and has further to go."
        return f"At λ = 0 he has passed w = {number(w)}, and will never stop: no point is lowest."

    def prediction(self) -> Prediction:
        return Prediction(
            f"Here are {len(self.y)} patients, and the fit at λ = 1. What weight does λ = 0 give?",
            self.draw_question,
            Pick(
                {
                    "a little larger": "That is what a parabola would do.",
                    "much larger": "Name any weight, and a larger one fits better.",
                    "there is no answer": "Yes. Name any weight, and a larger one fits better.",
                },
                right="there is no answer",
            ),
            "No weight is the best: the S-curve steepens towards a step, and never gets there.",
            {"lam": 0.0},
        )

    def draw_question(self, fit: Panel, objective: Panel) -> None:
        self.draw_axes_and_dots(fit, objective)  # the deviance's curve would give the answer away
        self.draw_at_rest(fit, objective, 1.0)
