"""Chapter 2 for one feature: the objective as its weight moves and all else holds still."""

from typing import NamedTuple

import numpy as np

from lassoviz.maths import influences
from lassoviz.maths.checks import Array
from lassoviz.scenes.axis import Axis
from lassoviz.scenes.marks import Align
from lassoviz.scenes.panel import Panel
from lassoviz.scenes.parts.one_feature import draw_best
from lassoviz.scenes.style import LHS, MUTED, RHS, SMALL, number
from lassoviz.verdicts.judgement import Judgement

HALF_WIDTH = 1.75  # in units of the distance to the farther vertex
PLACES = np.linspace(-HALF_WIDTH, HALF_WIDTH, 41)
ZERO = len(PLACES) // 2
NUDGE = 0.1  # of the target's spread: a small move in the predictions
FLATTEST = 1e-6  # of a curvature, lest it round to zero where every row is all but certain
FAR_PAST = 1e6  # past this many times λmax, the scaled picture no longer changes


class Branches(NamedTuple):
    """The heights at PLACES of the curves that are the objective below and above zero."""

    lhs: Array
    rhs: Array
    best: tuple[float, float]


def drawn_lambda(judgement: Judgement) -> float:
    """λ, or one that looks just the same and cannot overflow."""
    return min(judgement.lam, FAR_PAST * (judgement.problem.lam_max or 1.0))


def curvature(judgement: Judgement, j: int) -> float:
    """The deviance's second derivative in feature j's weight, where that weight is now."""
    problem, spread = judgement.problem, judgement.problem.spreads[j]
    step = NUDGE * judgement.fitting.target_spread / spread
    around = judgement.weights[j] + step * np.array([-1, 0, 1])
    heights = influences.curve(problem, judgement.solution, j, around)
    return float(max(np.diff(heights, 2)[0] / step**2, FLATTEST * problem.n * spread**2))


def branches(judgement: Judgement, j: int) -> Branches:
    """The true curves, scaled so that their vertices stay in view at any λ."""
    problem, objective = judgement.problem, judgement.fitting.objective
    lam = drawn_lambda(judgement) if problem.penalized[j] else 0.0
    wall, ridge, scale = objective.wall(lam), lam - objective.wall(lam), problem.scales[j]
    size, spread = judgement.weights[j] * scale, problem.spreads[j] / scale
    bend = curvature(judgement, j) / scale**2 + ridge
    pull = abs(judgement.pulls[j] - ridge * size)
    unit = abs(size) + (pull + wall) / bend or 1 / spread
    sizes = np.append(unit * PLACES, size)
    smooth = influences.curve(problem, judgement.solution, j, sizes / scale) + ridge * sizes**2 / 2
    smooth -= smooth[ZERO]
    lhs, rhs = smooth - wall * sizes, smooth + wall * sizes
    near = abs(sizes) <= unit
    depth = -min(lhs[near].min(), rhs[near].min()) or float(smooth.max()) or 1.0
    best = size / unit, (smooth[-1] + wall * abs(size)) / depth
    return Branches(lhs[:-1] / depth, rhs[:-1] / depth, best)


def vertex(heights: Array) -> tuple[float, float] | None:
    """The lowest point of a curve, from the parabola through its three lowest; None if beyond."""
    k = int(heights.argmin())
    if k in (0, len(heights) - 1):
        return None
    before, at, after = heights[k - 1 : k + 2]
    shift = (before - after) / (2 * (before - 2 * at + after))
    return PLACES[k] + shift * (PLACES[1] - PLACES[0]), at - shift * (before - after) / 4


def objective_axes(panel: Panel, are_parabolas: bool) -> None:
    """Axes without numbers, since the picture is scaled."""
    across = Axis("its weight", -HALF_WIDTH, HALF_WIDTH, ticks={0: "0"})
    title = "Its two parabolas" if are_parabolas else "Its two curves"
    panel.axes(title, across, Axis("objective", -2, 1.6, ticks={}), left=26)


def draw_objective(panel: Panel, judgement: Judgement, j: int) -> None:
    """Each curve solid on its own side of zero, and faint beyond."""
    if not judgement.problem.spreads[j]:
        panel.note(0.5, 0.5, "A constant has none.", color=MUTED, align="center")
        return
    lhs, rhs, best = branches(judgement, j)
    below, above = slice(ZERO + 1), slice(ZERO, None)
    panel.vline(0, color=MUTED, width=0.8)
    curves = ("LHS", LHS, lhs, below, above), ("RHS", RHS, rhs, above, below)
    for name, color, heights, own, beyond in curves:
        faint = PLACES[beyond], heights[beyond]
        panel.line(*faint, color=color, width=1.4, dash="dashed", alpha=0.55)
        panel.line(PLACES[own], heights[own], color=color, width=3, name=name)
    for name, color, heights, _, _ in curves:
        if (lowest := vertex(heights)) and panel.shows(*lowest):
            panel.ring(*lowest, color=color, width=9, name=f"{name} vertex")
            panel.text(*lowest, f"{name} vertex", dy=-14, color=color, size=SMALL, align="center")
    weight = float(judgement.own_weights[j])
    draw_best(panel, *best, weight)
    is_negative = (weight or judgement.pulls[j]) < 0
    align: Align = "right" if is_negative else "left"  # the corner away from both vertices
    panel.note(float(is_negative), 0.06, f"w* = {number(weight)}", bold=True, align=align)
