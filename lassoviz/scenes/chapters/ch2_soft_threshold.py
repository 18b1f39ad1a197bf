"""Hold λ still and change the pull: the soft threshold's graph, and the reader's own version."""

import math
from functools import partial

import numpy as np

from lassoviz.exercises.attempts import Failure, Function, attempt
from lassoviz.maths.checks import Array
from lassoviz.maths.digits import digits_to_differ
from lassoviz.maths.univariate import Univariate, soft_threshold
from lassoviz.scenes.axis import Axis
from lassoviz.scenes.controls import Slider, State, even_stops, lambda_slider
from lassoviz.scenes.panel import Panel
from lassoviz.scenes.parts.guy import Mood, draw_guy, remark_on, say
from lassoviz.scenes.parts.one_feature import OneFeature, draw_best, draw_objective
from lassoviz.scenes.parts.own_parabolas import OwnProblem
from lassoviz.scenes.parts.path_view import draw_named_walls
from lassoviz.scenes.prediction import Prediction, Sketch
from lassoviz.scenes.scene import Landmarks
from lassoviz.scenes.style import GOLD, MUTED, RED, TEXT, number, rounded

SAMPLES = 61  # pulls at which the reader's function is called for each picture


class WeightAgainstPull(OneFeature):
    """The guy on his objective, beside the weight that each pull would earn."""

    title = "Weak pulls earn exactly zero; strong ones lose λ"
    size = (760, 330)

    def __init__(self, dots: Univariate | None = None) -> None:
        super().__init__(dots)
        self.Sx, self.pull = self.dots.Sx or 1.0, 2 * self.dots.Dxy
        self.strongest = rounded(1.6 * self.scale, 1)
        stops = even_stops(-self.strongest, self.strongest)
        marks = {number(lam): lam for lam in (0.0, self.mild, self.strong)}
        self.controls = [
            Slider("pull", "pull", self.pull, stops, {"0": 0.0, "the dots": self.pull}),
            lambda_slider(self.mild, even_stops(0, self.strong), marks),
        ]

    def landmarks(self, state: State) -> Landmarks:
        lam = state["lam"]
        return {"pull": {"−λ": -lam, "+λ": lam} if lam <= self.strongest else {}}

    def backdrop(self, objective: Panel, graph: Panel) -> None:
        largest = self.strongest / (2 * self.Sx)
        depth, weights = self.Sx * largest**2, Axis("weight w", -1.3 * largest, 1.3 * largest)
        heights = Axis("objective", -1.2 * depth, 2.2 * depth, ticks={})
        objective.axes("The objective", weights, heights, left=28)
        pulls = Axis("pull at zero, 2Dxy", -1.06 * self.strongest, 1.06 * self.strongest)
        upward = Axis("weight", weights.start, weights.end)
        graph.axes("Weight against pull", pulls, upward, left=48, right=38)
        graph.hline(0)
        ends = np.array([pulls.start, pulls.end])
        graph.line(ends, ends / (2 * self.Sx), color=MUTED, dash="dotted")
        graph.label_ends(pulls.end, [(pulls.end / (2 * self.Sx), "λ = 0", {"color": MUTED})])

    def draw(self, objective: Panel, graph: Panel, pull: float, lam: float) -> str:
        self.draw_trap(objective, graph, pull, lam)
        corners = np.clip([-math.inf, -lam, lam, math.inf], graph.x.start, graph.x.end)
        graph.line(corners, self.weight(corners, lam), width=2.4, name="graph")
        w = float(self.weight(pull, lam))
        draw_best(graph, pull, w, w, name="on graph")
        self.draw_him(objective, pull, lam, w, "pleased", remark_on(w))
        return self.account(pull, lam)

    def weight(self, pull: float | Array, lam: float) -> Array:
        return np.asarray(soft_threshold(pull, lam) / (2 * self.Sx))

    def problem(self, pull: float) -> OwnProblem:
        """One dot that has this Sx and this pull."""
        length = math.sqrt(self.Sx)
        return OwnProblem([length], [pull / (2 * length)])

    def draw_trap(self, objective: Panel, graph: Panel, pull: float, lam: float) -> None:
        draw_objective(objective, self.problem(pull), lam)
        graph.box(-lam, lam, graph.y.start, graph.y.end, color=GOLD, alpha=0.18)
        self.draw_walls(graph, lam)

    def draw_walls(self, graph: Panel, lam: float) -> None:
        draw_named_walls(graph, lam, 0.92 * graph.y.start)

    def draw_him(
        self, panel: Panel, pull: float, lam: float, w: float, mood: Mood, words: str
    ) -> None:
        ground = partial(self.problem(pull).objective, lam=lam)
        w = min(max(w, 2 * panel.x.start), 2 * panel.x.end)  # any further off could overflow
        if panel.shows(w, ground(w)):
            say(panel, draw_guy(panel, ground, w, 0, mood, scale=0.8), words, TEXT)
        else:
            panel.marker(w, ground(w), color=RED, width=11)
            panel.note(0.5, 0.5, "He is off the picture.", color=RED, align="center")

    def account(self, pull: float, lam: float) -> str:
        digits, left = digits_to_differ(abs(pull), lam, least=4), soft_threshold(pull, lam)
        lead, price = f"A pull of {number(pull, digits)}", f"λ = {number(lam, digits)}"
        if not left:
            return f"{lead} does not beat {price}, so the weight is exactly zero."
        w = number(left / (2 * self.Sx))
        return f"{lead} beats {price}. That leaves {number(left, 4)}, and a weight of {w}."

    def prediction(self) -> Prediction:
        lam = self.mild

        def draw(objective: Panel, graph: Panel) -> None:
            self.backdrop(objective, graph)
            w = float(self.weight(self.pull, lam))
            draw_objective(objective, self.problem(self.pull), lam)
            self.draw_him(objective, self.pull, lam, w, "pleased", remark_on(w))
            self.draw_walls(graph, lam)
            draw_best(graph, self.pull, w, w)

        return Prediction(
            f"Hold λ at {number(lam)}. The dot is the weight for a pull of "
            f"{number(self.pull, 4)}. Draw the weight for every other pull.",
            draw,
            Sketch(1, "Did it jump, or rejoin least squares? The penalty never lets go."),
            "The true graph is zero from −λ to +λ, and then runs parallel to the dotted line.",
            {"lam": lam, "pull": self.pull},
        )


class YourSoftThreshold(WeightAgainstPull):
    """The guy stands wherever `function(pull, lam) / (2·Sx)` puts him."""

    title = "Your soft threshold tells him where to stand"

    def __init__(self, function: Function = soft_threshold) -> None:
        super().__init__()
        self.function = function

    def draw(self, objective: Panel, graph: Panel, pull: float, lam: float) -> str:
        self.draw_trap(objective, graph, pull, lam)
        evenly = np.linspace(-self.strongest, self.strongest, SAMPLES)
        pulls = np.union1d(evenly, np.clip([-lam, lam, pull], -self.strongest, self.strongest))
        try:
            w = self.their_weight(pull, lam)
            ws = np.array([self.their_weight(each, lam) for each in pulls.tolist()])
        except Failure as failure:
            words = "I'm waiting for your function." if failure.unfinished else "I'm lost!"
            self.draw_him(objective, pull, lam, 0.0, "peering", words)
            return str(failure)
        wrong = ~np.isclose(ws, self.weight(pulls, lam), atol=0)
        graph.line(pulls, ws, width=2.4, name="graph")
        seen = wrong & (abs(ws) <= graph.y.end)
        graph.dots(pulls[seen], ws[seen], color=RED, width=5, name="wrong")
        draw_best(graph, pull, w, w, name="on graph")
        lead = f"For a pull of {number(pull, 4)} at λ = {number(lam, 4)}, your function puts him"
        if wrong[pulls == pull].any():
            self.draw_him(objective, pull, lam, w, "startled", "This isn't the bottom!")
            return f"{lead} at {number(w)}, which is not the lowest point."
        self.draw_him(objective, pull, lam, w, "pleased", remark_on(w))
        others = "Try a pull where the graph is red." if wrong.any() else "No pull is red."
        return f"{lead} at the lowest point, {number(w)}. {others}"

    def their_weight(self, pull: float, lam: float) -> float:
        return float(attempt(self.function, {"pull": pull, "lam": lam})) / (2 * self.Sx)
