"""The objective is two parabolas, one on each side of zero."""

import math

import numpy as np

from lassoviz.scenes.axis import Axis
from lassoviz.scenes.canvas import Lettering
from lassoviz.scenes.panel import Panel
from lassoviz.scenes.parts.one_feature import (
    OneFeature,
    draw_minimum,
    draw_parabolas,
    drawable,
    verdict,
)
from lassoviz.scenes.style import LHS, MUTED, PENALTY, RHS, SMALL, number

ARROW_LEVEL = 0.24  # how far up its panel the shrinkage is measured


class TwoParabolas(OneFeature):
    """Loss plus penalty is two parabolas, each ruling one side of zero."""

    title = "A parabola plus a V is two parabolas, and λ drives them apart"
    size = (760, 360)
    layout = ((2, 3),)

    def backdrop(self, parts: Panel, total: Panel) -> None:
        heights = Axis("", -4.9 * self.depth, self.dots.Sy + 4.6 * self.depth)
        parts.axes("The loss and the penalty", self.w_axis(), heights, left=50)
        total.axes("Their sum, the objective", self.w_axis(), heights, left=50)
        for panel in (parts, total):
            panel.hline(0)
        parts.vline(0, color=MUTED, width=0.8)
        ends = parts.x.start, parts.x.end
        parts.parabola(self.dots.loss, *ends, color=MUTED, width=2.4, name="loss")
        squares = self.dots.weight(0)
        total.dots(squares, self.dots.loss(squares), color=MUTED, width=5)
        level = float(total.y.value(ARROW_LEVEL))
        total.line(squares, [level, self.dots.loss(squares)], color=MUTED, width=1, dash="dotted")
        beside: Lettering = {"color": MUTED, "size": SMALL}
        beside["align"] = "left" if self.side > 0 else "right"
        total.text(squares, level, "least squares", 6 * self.side, 2, **beside)
        parts.text(
            squares,
            0,
            "loss",
            dx=20 * self.side,
            dy=-15,
            color=MUTED,
            bold=True,
            align=beside["align"],
        )
        total.text(0, heights.start, "LHS rules", dx=-5, dy=9, color=LHS, align="right", bold=True)
        total.text(0, heights.start, "RHS rules", dx=5, dy=9, color=RHS, bold=True)

    def draw(self, parts: Panel, total: Panel, lam: float) -> str:
        dots, w = self.dots, self.dots.weight(lam)
        ws = np.array([parts.x.start, 0, parts.x.end])
        parts.line(
            ws, dots.penalty(ws, drawable(lam, parts)), color=PENALTY, width=2.4, name="penalty"
        )
        parts.text(0, 0, "penalty λ|w|", dy=-15, color=PENALTY, bold=True, align="center")
        if dots.Sx and lam:
            self.measure_shrinkage(total, lam)
        draw_parabolas(total, dots, lam)
        draw_minimum(total, dots, lam)
        return f"{self.whereabouts(lam)} {verdict(dots.threshold, lam, w)}"

    def measure_shrinkage(self, panel: Panel, lam: float) -> None:
        """An arrow from the least squares weight to the vertex that is closing in on zero."""
        dots, which = self.dots, int(self.side > 0)
        shown = drawable(lam, panel)
        before, after = dots.weight(0), dots.vertices(shown)[which]
        level, top = float(panel.y.value(ARROW_LEVEL)), dots.parabolas(after, shown)[which]
        panel.line(after, [level, top], color=MUTED, width=1, dash="dotted")
        panel.arrow(before, level, after, level, color=PENALTY, name="shrinkage")
        words = f"λ/(2Sx) = {number(lam / (2 * dots.Sx))}"
        panel.text((before + after) / 2, level, words, dy=-14, color=PENALTY, align="center")

    def whereabouts(self, lam: float) -> str:
        """Where the vertices are, and which of them is on its own side."""
        left, right = self.dots.vertices(lam)
        if math.isnan(left):
            return "With x all zeros the loss is flat, and there are no vertices."
        if lam == 0:
            return f"With no penalty the two parabolas are one, with its vertex at {number(left)}."
        places = f"The LHS vertex is at {number(left)} and the RHS vertex at {number(right)}"
        if right > 0 or left < 0:
            return f"{places}: only the {'RHS' if right > 0 else 'LHS'} vertex is on its own side."
        if 0 in (left, right):
            return f"{places}: the {'RHS' if right == 0 else 'LHS'} vertex is on the border."
        return f"{places}: each is on the other's side, out of reach."
