"""The reader's own `pulls`, held against the walls: a test of any weights that claim to be best."""

import numpy as np

from lassoviz.exercises.attempts import Failure, Function, attempt
from lassoviz.maths.checks import Array, Mask
from lassoviz.maths.digits import digits_to_differ
from lassoviz.maths.optimality import excess, pulls
from lassoviz.scenes.axis import Axis
from lassoviz.scenes.controls import Choice, even_stops, lambda_slider
from lassoviz.scenes.panel import Panel
from lassoviz.scenes.parts.path_view import OnThePath, draw_named_walls
from lassoviz.scenes.style import BLUE, DATA, MUTED, RED, number, rounded

ROUNDING = 1e-9  # as a share of λmax


class YourPulls(OnThePath):
    """Bars from `function(X, y, w)`, for the diabetes data. Red ones are beyond a wall."""

    title = "Your pulls put any weights on trial"
    size = (560, 330)
    layout = ((1,),)

    def __init__(self, function: Function = pulls) -> None:
        self.function = function
        super().__init__()

    def prepare(self) -> None:
        super().prepare()
        self.top, self.slack = rounded(1.15 * self.view.lam_max), ROUNDING * self.view.lam_max
        self.fixed = {"all zero": np.zeros(len(self.names)), "least squares": self.path.at(0)}
        marks = {number(self.half): self.half, "λmax": self.view.lam_max}
        self.controls = [
            lambda_slider(self.half, even_stops(0, self.top), marks),
            Choice("weights", "weights", "all zero", [*self.fixed, "the Lasso's"]),
        ]

    def backdrop(self, panel: Panel) -> None:
        across = Axis("your pull", -1.25 * self.top, 1.25 * self.top)
        self.features.bar_axes(panel, "", across, headroom=1.3)
        panel.vline(0)

    def draw(self, panel: Panel, lam: float, weights: str) -> str:
        w = self.fixed[weights] if weights in self.fixed else self.path.at(lam)
        try:
            theirs = attempt(self.function, {"X": self.X, "y": self.y, "w": w}, w.shape)
        except Failure as failure:
            draw_named_walls(panel, lam)
            panel.note(0.5, 0.5, "no pulls\nyet", color=MUTED, align="center")
            return str(failure)
        beyond = abs(theirs) > lam + self.slack
        off_wall = (excess(theirs, w, lam) > self.slack) & ~beyond
        for row, j in enumerate(self.features.named):
            color = RED if beyond[j] else BLUE if w[j] else DATA
            name = "beyond" if beyond[j] else "within"
            panel.box(0, theirs[j], row - 0.3, row + 0.3, color=color, name=name)
        draw_named_walls(panel, lam)
        for row, j in enumerate(self.features.named):
            if off_wall[j] and panel.shows(wall := float(np.sign(w[j])) * lam, row):
                panel.ring(wall, row, color=RED, width=10, name="adrift")
        ruling = self.ruling(theirs, w, beyond | off_wall)
        digits = max(
            digits_to_differ(lam, size, 5) for size in [lam, *abs(theirs[beyond]).tolist()]
        )
        return f"At λ = {number(lam, digits)}, {self.findings(beyond, off_wall)} {ruling}"

    def findings(self, beyond: Mask, off_wall: Mask) -> str:
        if beyond.any():
            return f"these pulls are beyond a wall: {self.listed(beyond)}."
        if off_wall.any():
            return f"these weights have no pull on their wall (ringed): {self.listed(off_wall)}."
        return "no pull is beyond a wall, and every weight has its pull on one."

    def listed(self, chosen: Mask) -> str:
        return self.features.listed(j for j in self.features.named if chosen[j])

    def ruling(self, theirs: Array, w: Array, broken: Mask) -> str:
        if not np.allclose(theirs, pulls(self.X, self.y, w), atol=self.slack):
            return "But these are not the true pulls yet."
        return f"So these weights are {'not ' if broken.any() else ''}the Lasso's answer."
