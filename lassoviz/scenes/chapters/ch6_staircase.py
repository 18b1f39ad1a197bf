"""Coordinate descent in the plane of two weights: its staircase, from above and aside."""

import math
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from lassoviz.data.pairs import correlated_pair
from lassoviz.maths.checks import Array
from lassoviz.maths.descent import coordinate_descent
from lassoviz.maths.digits import digits_to_differ
from lassoviz.maths.paths import Path, lasso_path
from lassoviz.maths.two_weights import LASSO, contour
from lassoviz.scenes.axis import Axis
from lassoviz.scenes.controls import (
    Coordinates,
    Points,
    Slider,
    State,
    even_stops,
    lambda_slider,
    step_slider,
)
from lassoviz.scenes.panel import Panel
from lassoviz.scenes.parts.contours import draw_contours, draw_cross, pair, plane_axes
from lassoviz.scenes.parts.guy import HEIGHT, draw_guy
from lassoviz.scenes.parts.histories import padded
from lassoviz.scenes.parts.one_feature import draw_parabolas
from lassoviz.scenes.parts.own_parabolas import OwnProblem, draw_own_parabolas
from lassoviz.scenes.scene import Scene
from lassoviz.scenes.style import BLUE, GOLD, INK, MUTED, PENALTY, SMALL, number

WEIGHTS = ("w₁", "w₂")
STAIRS = 14
CORRELATIONS = [k / 160 for k in range(153)]  # to 0.95; each needs a path of its own
FURTHEST_START = 1000
VIEW = (-1.4, 3.6), (-0.9, 3.6)
SHEER = 1e6  # a λ whose walls are as good as upright: any larger is drawn as this
RSS_LEVELS = np.array([0.5, 1.3, 2.1]) ** 2


def draw_start(panel: Panel, start: Array, lowest: Array) -> None:
    """Where he starts, and a ring where he should end."""
    panel.dots(lowest[0], lowest[1], hollow=True, width=13, name="lowest")
    panel.marker(start[0], start[1], color=MUTED, width=9)
    panel.text(start[0], start[1], "start", dy=12, color=MUTED, size=SMALL, align="center")


def draw_descent(
    panel: Panel, X: Array, y: Array, lam: float, facets: Array, lowest: Array, route: Array
) -> None:
    """The staircase so far, and the region where the objective is lower than at its end."""
    rim = contour(X, y, min(lam, SHEER), facets, lowest, route[-1])
    panel.line(*rim.T, color=BLUE, width=1.3, name="rim")
    panel.area(*rim[::3].T, color=BLUE, alpha=0.13)
    draw_start(panel, route[0], lowest)
    panel.line(*route.T, width=2, name="staircase")
    panel.marker(route[-1, 0], route[-1, 1], width=7, name="now")


def last_move(route: Array, least: float) -> int:
    """The last step of `route` that moves a weight by more than `least`; or 0."""
    moving = np.flatnonzero(abs(np.diff(route, axis=0)).max(axis=1) > least)
    return int(moving.max(initial=-1)) + 1


class Descent(NamedTuple):
    X: Array
    y: Array
    route: Array
    lowest: Array


@lru_cache(maxsize=1)
def valley(correlation: float) -> tuple[Array, Array, Path]:
    """The staircase's two features, and their path."""
    X, y = correlated_pair(correlation, (2, 0.5))
    return X, y, lasso_path(X, y)


@lru_cache(maxsize=256)
def descent(lam: float, correlation: float, start: Coordinates) -> Descent:
    """The first stairs of coordinate descent on two features, and the answer that they lead to."""
    if len(start) != 1:
        raise ValueError("start must be a single point, such as [(-1, 3)]")
    if abs(np.array(start)).max() > FURTHEST_START:
        raise ValueError(f"start must be within {FURTHEST_START} of zero, not {start[0]}")
    X, y, path = valley(correlation)
    steps = coordinate_descent(X, y, lam, tolerance=0, start=np.array(start[0]))
    route = padded((step.weights for step in steps), STAIRS)
    return Descent(X, y, route, path.at(lam))


class Staircase(Scene):
    """Coordinate descent from above, beside the little guy on the line that he is searching."""

    title = "Hold one weight still, and the other sees two parabolas"
    size = (760, 370)
    controls = (
        step_slider(STAIRS, 4, {"start": 0, "end": STAIRS}, 1.1),
        lambda_slider(2, even_stops(0, 6), {"0": 0, "2": 2, "4": 4}),
        Slider(
            "correlation",
            "correlation",
            0.7,
            CORRELATIONS,
            {"0": 0, "0.7": 0.7, "0.95": 0.95},
        ),
        Points("start", "he starts at", 0, {"top left": ((-1.0, 3.0),), "zero": ((0.0, 0.0),)}),
    )

    def last_step(self, state: State) -> int:
        return last_move(descent(state["lam"], state["correlation"], state["start"]).route, 1e-9)

    def backdrop(self, plane: Panel, side: Panel) -> None:
        plane_axes(plane, "From above", *VIEW)
        draw_cross(plane, PENALTY, 1.2)

    def draw(
        self,
        plane: Panel,
        side: Panel,
        step: int,
        lam: float,
        correlation: float,
        start: Coordinates,
    ) -> str:
        X, y, route, lowest = descent(lam, correlation, start)
        j, w, before = (max(step, 1) - 1) % 2, route[step], route[max(step - 1, 0)]
        moved, held = WEIGHTS[j], WEIGHTS[1 - j]
        draw_contours(plane, X, y, RSS_LEVELS, alpha=0.7)
        (plane.vline if j else plane.hline)(w[1 - j], color=MUTED, dash="dashed", name="slice")
        draw_descent(plane, X, y, lam, LASSO, lowest, route[: step + 1])
        if step and w[j] == 0:
            plane.marker(w[0], w[1], color=GOLD, width=4.5, name="exactly zero")
        alone = OwnProblem.of(X, y, w, j)
        sheer = min(lam, SHEER)
        self.slice_axes(
            side, f"{moved}, with {held} held still", w[j], alone.objective(w[j], sheer)
        )
        self.draw_slice(side, alone, sheer, before[j], w[j] if step else None)
        goal = f"The answer (ring) is {pair(lowest)}."
        if step == 0:
            return f"Step 0: he starts at {pair(w)}, and will move w₁ first. {goal}"
        pull, vertex = 2 * alone.Dxy, f"{'RHS' if w[j] > 0 else 'LHS'} vertex, {number(w[j])}"
        digits = digits_to_differ(abs(pull), lam) if w[j] else 3
        beats, fate = (
            ("beats", f"goes to the {vertex}") if w[j] else ("does not beat", "is exactly zero")
        )
        return (
            f"Step {step}: with {held} held at {number(w[1 - j])}, the pull on {moved} at zero is "
            f"{number(pull, digits)}. That {beats} λ = {number(lam, digits)}, so {moved} {fate}. "
            f"{'He is at the answer.' if abs(w - lowest).max() < 1e-9 else goal}"
        )

    def slice_axes(self, panel: Panel, label: str, w: float, level: float) -> None:
        """Axes that hold still, but for sliding as far as it takes to keep the guy in view."""
        middle = float(np.clip(0.8, w - 2.1, w + 2.1))
        floor = float(np.clip(-8, level - 12, level - 4))
        start, end = middle - 2.8, middle + 2.8
        ticks = {float(k): number(k, 6) for k in range(math.ceil(start), math.floor(end) + 1)}
        across = Axis(label, start, end, ticks=ticks)
        upward = Axis("objective", floor, floor + 22, ticks={})
        panel.axes("From the side, along the dashed line", across, upward, left=30)

    def draw_slice(
        self, panel: Panel, own: OwnProblem, lam: float, before: float, after: float | None
    ) -> None:
        """One weight's two parabolas, and the guy: at the bottom, or else yet to move."""
        ground = partial(own.objective, lam=lam)
        if after is None:
            draw_parabolas(panel, own, lam, vertices=False)
            draw_guy(panel, ground, before, 1, "peering", scale=0.9)
            return
        panel.marker(before, ground(before), color=MUTED, width=7, name="before")
        draw_own_parabolas(panel, own, lam, after, headroom=HEIGHT)
        if after != before:
            floor = float(panel.y.value(0.03))
            panel.arrow(before, floor, after, floor, color=INK, name="move")
        draw_guy(panel, ground, after, facing=0, scale=0.9)
