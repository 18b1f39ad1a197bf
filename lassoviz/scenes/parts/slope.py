"""The objective's slope as a panel, and the gap that λ opens in it at zero."""

import numpy as np

from lassoviz.maths.univariate import Univariate
from lassoviz.scenes.axis import Axis
from lassoviz.scenes.panel import Panel
from lassoviz.scenes.parts.one_feature import VERTICAL, draw_best
from lassoviz.scenes.style import GOLD, LHS, MUTED, PENALTY, RHS, number


def slope_axes(panel: Panel, title: str, x: Axis, one_end: float, other_end: float) -> None:
    panel.axes(title, x, Axis.between("slope", one_end, other_end), left=66)
    panel.hline(0, color=MUTED)
    panel.vline(0)


def draw_slope(panel: Panel, dots: Univariate, lam: float) -> None:
    """The objective's slope, and the gap at zero, which lights up once it spans zero."""
    w, lam = dots.weight(lam), min(lam, VERTICAL * (panel.y.end - panel.y.start))
    jump, half = dots.slopes_at_zero(lam), (panel.x.end - panel.x.start) / 45
    if w == 0:
        panel.box(-half, half, *jump, color=GOLD, alpha=0.75, name="lit")
    else:
        panel.box(-half, half, *jump, color=PENALTY, alpha=0.16)
    sides = ("LHS", LHS, panel.x.start), ("RHS", RHS, panel.x.end)
    for k, (name, color, edge) in enumerate(sides):
        ws = np.array([edge, 0])
        panel.line(ws, dots.slopes(ws, lam)[k], color=color, width=3, name=f"{name} slope")
        if panel.shows(0, jump[k]):
            panel.dots(0, jump[k], hollow=lam > 0, color=color, width=9, name="jump")
    draw_best(panel, w, 0, w, name="level")


def gap(dots: Univariate, lam: float) -> str:
    """Whether the jump in the slope spans zero."""
    left, right = dots.slopes_at_zero(lam)
    if lam == 0:
        return f"With no penalty the slope has no jump: at w = 0 it is {number(left, 4)}."
    holds = "holds" if left <= 0 <= right else "does not hold"
    return f"The slope jumps across [{number(left, 4)}, {number(right, 4)}], which {holds} zero."
