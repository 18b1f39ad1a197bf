"""Coordinate descent in the plane of two weights: its staircase, and the crease that stalls it."""

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from lassoviz.data.pairs import correlated_pair
from lassoviz.maths.checks import Array
from lassoviz.maths.descent import coordinate_descent
from lassoviz.maths.paths import Path, lasso_path
from lassoviz.maths.steps import SolverStep
from lassoviz.maths.two_weights import FUSED, LASSO, contour, fused_descent, height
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
from lassoviz.scenes.style import BLUE, GOLD, INK, MUTED, PENALTY, RED, SMALL, number

WEIGHTS = ("w₁", "w₂")
STAIRS = 14
VIEW = (-1.4, 3.2), (-0.9, 3.4)
RSS_LEVELS = np.array([0.5, 1.3, 2.1]) ** 2


def draw_descent(
    panel: Panel, X: Array, y: Array, lam: float, facets: Array, lowest: Array, route: Array
) -> None:
    """The staircase so far, and the region where the objective is lower than at its end."""
    rim = contour(X, y, lam, facets, lowest, route[-1])
    panel.line(*rim.T, color=BLUE, width=1.3, name="rim")
    panel.area(*rim[::12].T, color=BLUE, alpha=0.13)
    panel.dots(lowest[0], lowest[1], hollow=True, width=13, name="lowest")
    panel.line(*route.T, width=2, name="staircase")
    panel.dots(route[0, 0], route[0, 1], color=MUTED, width=9)
    panel.text(route[0, 0], route[0, 1], "start", dy=12, color=MUTED, size=SMALL, align="center")
    panel.dots(route[-1, 0], route[-1, 1], width=7, name="now")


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
    X, y, path = valley(correlation)
    steps = coordinate_descent(X, y, lam, tolerance=0, start=np.array(start[0]))
    route = padded((step.weights for step in steps), STAIRS)
    return Descent(X, y, route, path.at(lam))


class Staircase(Scene):
    """Coordinate descent from above, beside the little guy on the line that he is searching."""

    title = "Hold one weight still, and the other sees two parabolas"
    size = (760, 370)
    controls = (
        step_slider(STAIRS, 4, {"start": 0}, 1.1),
        lambda_slider(2, even_stops(0, 6), {"0": 0, "2": 2, "4": 4}),
        Slider(
            "correlation",
            "correlation",
            0.7,
            even_stops(0, 0.95),
            {"0": 0, "0.7": 0.7, "0.95": 0.95},
        ),
        Points("start", "he starts at", 0, {"top left": ((-1.0, 3.0),), "zero": ((0.0, 0.0),)}),
    )

    def last_step(self, state: State) -> int:
        route = descent(state["lam"], state["correlation"], state["start"]).route
        moving = np.flatnonzero(abs(np.diff(route, axis=0)).max(axis=1) > 1e-9)
        return min(STAIRS, int(moving.max(initial=-1)) + 1)

    def backdrop(self, plane: Panel, side: Panel) -> None:
        plane_axes(plane, "From above", *VIEW)
        draw_cross(plane, PENALTY, 1.2)
        heights = Axis("objective, relative to the kink", -8, 14)
        across = Axis("the weight that moves", -2, 3.6)
        side.axes("From the side, along the dashed line", across, heights, left=54)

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
            plane.dots(w[0], w[1], color=GOLD, width=4.5, name="exactly zero")
        alone = OwnProblem.of(X, y, w, j)
        side.note(0.38, 0.95, f"{moved} moves; {held} is held", bold=True)
        self.draw_slice(side, alone, lam, before[j], w[j] if step else None)
        goal = f"The answer (ring) is {pair(lowest)}."
        if step == 0:
            return f"Step 0: he starts at {pair(w)}, and will move w₁ first. {goal}"
        pull, vertex = 2 * alone.Dxy, f"{'RHS' if w[j] > 0 else 'LHS'} vertex, {number(w[j])}"
        beats, fate = (
            ("beats", f"goes to the {vertex}") if w[j] else ("does not beat", "is exactly zero")
        )
        return (
            f"Step {step}: with {held} held at {number(w[1 - j])}, the pull on {moved} at zero is "
            f"{number(pull)}. That {beats} λ = {number(lam)}, so {moved} {fate}. "
            f"{'He is at the answer.' if abs(w - lowest).max() < 1e-9 else goal}"
        )

    def draw_slice(
        self, panel: Panel, own: OwnProblem, lam: float, before: float, after: float | None
    ) -> None:
        """One weight's two parabolas, and the guy: at the bottom, or else yet to move."""
        ground = partial(own.objective, lam=lam)
        if after is None:
            draw_parabolas(panel, own, lam, vertices=False)
            draw_guy(panel, ground, before, 1, "peering", scale=0.9)
            return
        panel.dots(before, ground(before), color=MUTED, width=7, name="before")
        draw_own_parabolas(panel, own, lam, after, headroom=HEIGHT)
        if after != before:
            floor = float(panel.y.value(0.03))
            panel.arrow(before, floor, after, floor, color=INK, name="move")
        draw_guy(panel, ground, after, facing=0, scale=0.9)


class Stall(Scene):
    """The same descent under two penalties, whose creases run in different directions."""

    title = "Coordinate descent works because the creases run along the axes"
    size = (760, 370)
    last, start = 10, np.array([-1.0, 2.6])
    X, y = correlated_pair(0.3, (1.7, 1.7))
    controls = (
        step_slider(last, 3, {"start": 0, "end": last}, 1.1),
        lambda_slider(4, even_stops(0, 6), {"0": 0, "2": 2, "4": 4, "6": 6}),
    )

    def __init__(self) -> None:
        self.path = lasso_path(self.X, self.y)

    def backdrop(self, lasso: Panel, fused: Panel) -> None:
        for panel, penalty in ((lasso, "λ|w₁| + λ|w₂|"), (fused, "λ|w₁ − w₂|")):
            plane_axes(panel, f"Penalty {penalty}", *VIEW)
            draw_contours(panel, self.X, self.y, RSS_LEVELS, alpha=0.7)
        draw_cross(lasso, PENALTY, 1.2)
        fused.line([-4, 5], [-4, 5], color=PENALTY, width=1.2)
        lasso.text(0, 3.1, "crease", dx=5, color=PENALTY)
        fused.text(-0.6, -0.6, "crease", dx=12, color=PENALTY)

    def draw(self, lasso: Panel, fused: Panel, step: int, lam: float) -> str:
        X, y, start = self.X, self.y, self.start
        steps, lowest = coordinate_descent(X, y, lam, start=start), self.path.at(lam)
        left = self.follow(lasso, steps, step, lam, LASSO, lowest)
        steps, lowest = fused_descent(X, y, lam, start=start), np.full(2, 1.7)
        right = self.follow(fused, steps, step, lam, FUSED, lowest)
        did = f"moves {WEIGHTS[(step - 1) % 2]} to its best value" if step else "is the start"
        return f"Step {step} {did}. With the Lasso's penalty {left}. With the diagonal one {right}."

    def follow(
        self,
        panel: Panel,
        steps: Iterator[SolverStep],
        step: int,
        lam: float,
        facets: Array,
        lowest: Array,
    ) -> str:
        """Draw one descent up to this step, and say how it stands."""
        X, y, route = self.X, self.y, padded((each.weights for each in steps), step + 2)
        draw_descent(panel, X, y, lam, facets, lowest, route[: step + 1])
        above = height(X, y, route[step], lam, facets) - height(X, y, lowest, lam, facets)
        if above < 1e-9:
            return "he is at the bottom"
        if (route[step:] != route[step]).any():
            return f"he is {number(above)} above the bottom, and can still descend"
        self.draw_dead_ends(panel, route[step])
        return f"he is stuck, {number(above)} above the bottom: all four ways are up"

    def draw_dead_ends(self, panel: Panel, w: Array) -> None:
        """The four moves on offer, none of which enters the lower ground."""
        for dx, dy in ((0.6, 0), (0, 0.6), (-0.6, 0), (0, -0.6)):
            panel.arrow(w[0], w[1], w[0] + dx, w[1] + dy, color=RED, name="dead end")
        panel.text(w[0], w[1], "stuck", 9, -13, color=RED, bold=True)
