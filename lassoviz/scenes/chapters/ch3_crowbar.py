"""λ pries the slope apart at zero, and a ruler can rock on the kink through every slope between."""

import math

import numpy as np

from lassoviz.maths.checks import Array
from lassoviz.maths.univariate import Univariate
from lassoviz.scenes.controls import Choice, Slider, State, even_stops
from lassoviz.scenes.marks import Box
from lassoviz.scenes.panel import Panel
from lassoviz.scenes.parts.one_feature import (
    VERTICAL,
    OneFeature,
    draw_minimum,
    draw_objective,
    verdict,
)
from lassoviz.scenes.parts.slope import draw_slope, gap, slope_axes
from lassoviz.scenes.scene import Landmarks
from lassoviz.scenes.style import GOLD, INK, LHS, MUTED, PENALTY, RHS, SMALL, number

STEEL, WOOD, GRAIN = "#9aa3b2", "#f0dcb4", "#7a5a22"
# In points, drawn level: a chisel at the origin, and a gooseneck with a split claw at the far end.
CROWBAR = np.array([
    (3, 5), (13, 2), (58, 2), (63, 3), (66, 7), (65, 11), (62, 13), (53, 14), (58, 15.5), (54, 19),
    (64, 17), (69, 12.5), (70, 6), (66, 0), (59, -2), (12, -2),
])  # fmt: skip
LEAN = math.radians(-32)  # of the crowbar, once the gap is as wide as the slider makes it
RULER_WIDTH, RULER_MARKS = 9.0, 21
LEVEL = 1e-12  # a slope within this share of λ is zero but for rounding


class Crowbar(OneFeature):
    """The objective with a ruler under its kink, beside its slope, which λ pries apart at zero."""

    title = "λ is a crowbar: it pries the slope apart until the gap holds zero"
    size = (760, 370)

    def __init__(self, dots: Univariate | None = None) -> None:
        super().__init__(dots)
        self.trends = {"as given": self.dots, "mirrored": Univariate(self.dots.x, -self.dots.y)}
        self.controls = [
            *self.controls,
            Slider("tilt", "ruler", 0, even_stops(-1, 1), {"LHS": -1, "middle": 0, "RHS": 1}),
            Choice("trend", "trend", "as given", [*self.trends]),
        ]

    def landmarks(self, state: State) -> Landmarks:
        dots, lam = self.trends[state["trend"]], state["lam"]
        return {"tilt": {"level": 2 * dots.Dxy / lam} if lam and lam >= dots.threshold else {}}

    def backdrop(self, objective: Panel, slope: Panel) -> None:
        objective.axes("The objective", self.w_axis(1.3, 1.3), self.height_axis(3.5, 6))

    def draw(self, objective: Panel, slope: Panel, lam: float, tilt: float, trend: str) -> str:
        dots = self.trends[trend]
        side = -1 if dots.Dxy < 0 else 1
        ends = -3.1 * side * self.scale, (1.5 if dots.Dxy else 3.1) * side * self.scale
        slope_axes(slope, "Its slope", objective.x, *ends)
        ruler = tilt * lam - 2 * dots.Dxy
        ruler = ruler if abs(ruler) > LEVEL * lam else 0.0
        self.draw_rocking(objective, dots, min(lam, VERTICAL * self.scale), ruler)
        draw_objective(objective, dots, lam)
        draw_minimum(objective, dots, lam)
        self.draw_prying(slope, dots, lam)
        if slope.shows(0, ruler):
            slope.dots(0, ruler, color=GRAIN, width=6, name="ruler's slope")
        lie = f"has slope {number(ruler, 4)}" if ruler else "is level"
        return f"{gap(dots, lam)} The ruler {lie}. {verdict(dots.threshold, lam, dots.weight(lam))}"

    def draw_rocking(self, panel: Panel, dots: Univariate, lam: float, ruler: float) -> None:
        """Shade every line that fits under the kink, and lay the ruler along one of them."""
        ws = np.array([panel.x.start, panel.x.end])
        left, right = (dots.Sy + slope * ws for slope in dots.slopes_at_zero(lam))
        color, alpha = (GOLD, 0.25) if lam >= dots.threshold else (PENALTY, 0.12)
        panel.area([*ws, *ws[::-1]], [*left, *right[::-1]], color=color, alpha=alpha, name="fan")
        ruler = min(max(ruler, -VERTICAL * self.scale), VERTICAL * self.scale)
        kink, further = panel.place([0, self.unit], [dots.Sy, dots.Sy + ruler * self.unit])
        half = min(0.42 * panel.plot.width, kink[1] - panel.plot.bottom - 4)
        frame = _frame(math.atan2(*(further - kink)[::-1]))
        outline = np.array([(-half, 0), (half, 0), (half, -RULER_WIDTH), (-half, -RULER_WIDTH)])
        panel.patch(kink + outline @ frame, WOOD if ruler else GOLD, GRAIN)
        notches = [
            corner
            for k, along in enumerate(np.linspace(-half, half, RULER_MARKS))
            for corner in ((along, 0), (along, -3 if k % 5 else -6), (math.nan, math.nan))
        ]
        panel.stroke(kink + np.array(notches) @ frame, GRAIN, 0.8)
        edge = panel.data(kink + outline[:2] @ frame)
        panel.line(*edge.T, color=GRAIN, width=1, name="ruler")

    def draw_prying(self, panel: Panel, dots: Univariate, lam: float) -> None:
        """The slope, with the crowbar at the middle of its gap, and each end of the gap named."""
        middle, ws = -2 * dots.Dxy, np.array([panel.x.start, panel.x.end])
        panel.line(ws, dots.slopes(ws, 0)[0], color=MUTED, width=1.2, dash="dotted")
        draw_slope(panel, dots, lam)
        lean = LEAN * min(1, lam / self.top)
        crowbar = panel.point(0, middle) + CROWBAR @ _frame(lean)
        panel.patch(crowbar, STEEL, INK)
        panel.taken.append(Box(*crowbar.min(axis=0), *crowbar.max(axis=0)))
        if lam:
            push = min(lam, VERTICAL * self.scale)
            for w in (0.72 * ws).tolist():
                of_loss = dots.slopes(w, 0)[0]
                panel.arrow(w, of_loss, w, of_loss + math.copysign(push, w), color=PENALTY)
            bottom, top = dots.slopes_at_zero(lam)
            words = f"−2Dxy + λ\n= {number(top, 4)}", f"−2Dxy − λ\n= {number(bottom, 4)}"
            panel.text(0, top, words[0], -10, 12, color=RHS, size=SMALL, align="right")
            panel.text(0, bottom, words[1], 10, -14, color=LHS, size=SMALL)


def _frame(angle: float) -> Array:
    """Multiply a row of points by this, to turn them anticlockwise."""
    cos, sin = math.cos(angle), math.sin(angle)
    return np.array([(cos, sin), (-sin, cos)])
