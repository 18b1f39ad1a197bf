"""Each of many features faces the one-feature problem, on what the others leave unexplained."""

import math
from functools import cache, partial

import numpy as np

from lassoviz.maths.checks import Array, Indices
from lassoviz.maths.digits import digits_to_differ
from lassoviz.scenes.axis import Axis
from lassoviz.scenes.controls import Choice, State, even_stops, lambda_slider
from lassoviz.scenes.panel import LineEnd, Panel
from lassoviz.scenes.parts.guy import HEIGHT, draw_guy, remark_on, say
from lassoviz.scenes.parts.one_feature import draw_fit
from lassoviz.scenes.parts.own_parabolas import OwnProblem, draw_own_parabolas
from lassoviz.scenes.parts.path_view import OnThePath
from lassoviz.scenes.scene import Landmarks
from lassoviz.scenes.style import BLUE, DATA, INK, MUTED, TEXT, Dash, number, rounded

GROUPS = 20  # of rows, each drawn as one dot: single rows scatter too far for a weak trend to show


class OneAmongMany(OnThePath):
    """Choose a feature, and see its own two parabolas on what the others leave unexplained."""

    title = "Every feature has its own two parabolas"
    size = (760, 350)

    def prepare(self) -> None:
        super().prepare()
        X, view = self.X, self.view
        Sx = (X**2).sum(axis=0)
        # Between knots everything is linear in λ, so the extremes are at the knots.
        at_zero = self.path.pulls(self.path.lambdas) + 2 * Sx * self.path.weights
        hardest = np.maximum(abs(at_zero).max(axis=0), view.lam_max / 8) + (view.lam_max == 0)
        self.units = hardest / (2 * np.where(Sx, Sx, 1))
        self.view_of = cache(self.groups_and_axes)
        stops = [*even_stops(0, rounded(1.1 * view.lam_max) or 1), *view.knots[:20]]
        marks = {number(self.half): self.half, "λmax": view.lam_max}
        self.controls = [
            lambda_slider(self.half, stops, marks),
            Choice("feature", "feature", self.names[self.latest], self.names),
        ]

    def landmarks(self, state: State) -> Landmarks:
        return {"lam": self.entries(self.names.index(state["feature"]))}

    def draw(self, fit: Panel, objective: Panel, lam: float, feature: str) -> str:
        j, weights = self.names.index(feature), self.path.at(lam)
        own, w = OwnProblem.of(self.X, self.y, weights, j), float(weights[j])
        self.draw_partial_residuals(fit, own, w, j)
        unit, label = float(self.units[j]), f"weight of {self.features.tag(j)}"
        depth = (own.Sx or 1.0) * unit**2
        heights = Axis("objective", -2.4 * depth, 3.2 * depth, ticks={})
        objective.axes("Its two parabolas", Axis(label, -1.7 * unit, 1.7 * unit), heights, left=28)
        draw_own_parabolas(objective, own, lam, w, headroom=HEIGHT)
        head = draw_guy(objective, partial(own.objective, lam=lam), w, facing=0, scale=0.9)
        say(objective, head, remark_on(w), TEXT)
        return self.account(j, 2 * own.Dxy, lam, w)

    def account(self, j: int, pull: float, lam: float, w: float) -> str:
        """How the feature's pull at zero stands against λ."""
        tied = not w and math.isclose(abs(pull), lam)  # as at a knot, but for rounding
        digits = 4 if tied else digits_to_differ(abs(pull), lam, least=4)
        alone, price = number(self.pulls_alone[j], 4), f"λ = {number(lam, digits)}"
        facts = f"The pull at zero of {self.names[j]} is {number(pull, digits)} (alone, {alone})."
        if w:
            return f"{facts} That beats {price}, so its weight is {number(w)}."
        outcome = "only ties with" if tied else "does not beat"
        return f"{facts} That {outcome} {price}, so its weight is exactly zero."

    def draw_partial_residuals(self, panel: Panel, own: OwnProblem, w: float, j: int) -> None:
        """The blue dots again, with the trend that the feature had alone and the one it has now."""
        groups, across, heights = self.view_of(j)
        panel.axes("What the others leave", across, heights, right=72)
        panel.hline(0)
        sizes = np.bincount(groups)
        widths = 3 + 9 * np.sqrt(sizes / sizes.max())
        for x, y, width in np.c_[means(own.x, groups), means(own.y, groups), widths].tolist():
            panel.dots(x, y, color=DATA, width=width, name="data")
        alone = self.pulls_alone[j] / (2 * own.Sx) if own.Sx else 0.0
        trends: list[tuple[str, float, str, Dash]] = [
            ("Lasso", w, INK, "solid"),
            ("in company", own.weight(0), BLUE, "dashed"),
            ("alone", alone, MUTED, "dotted"),
        ]
        ends: list[LineEnd] = []
        for words, slope, color, dash in trends:
            draw_fit(panel, slope, color, dash, name=words)
            ends.append((slope * across.end, words, {"color": color}))
        panel.label_ends(across.end, ends)

    def groups_and_axes(self, j: int) -> tuple[Indices, Axis, Axis]:
        """Each row's group, by its value of feature j; and axes that hold their means at any λ."""
        x = self.X[:, j]
        edges = np.quantile(x, np.linspace(0, 1, GROUPS + 1)[1:-1])
        groups = np.unique(np.searchsorted(edges, x), return_inverse=True)[1]
        others = np.flatnonzero(self.path.weights.any(axis=0))
        others = others[others != j]
        columns = np.reshape([means(self.X[:, k], groups) for k in others], (-1, groups.max() + 1))
        at_knots = means(self.y, groups) - self.path.weights[:, others] @ columns
        wide = 1.15 * float(abs(means(x, groups)).max()) or 1.0
        tall = 1.1 * max(float(abs(at_knots).max()), wide * float(self.units[j]))
        return (
            groups,
            Axis(self.features.tag(j), -wide, wide),
            Axis("partial residual", -tall, tall),
        )


def means(values: Array, groups: Indices) -> Array:
    return np.asarray(np.bincount(groups, values) / np.bincount(groups))
