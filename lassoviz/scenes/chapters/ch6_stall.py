"""Coordinate descent under two penalties: one crease lets it pass, and the other stalls it."""

from functools import lru_cache

import numpy as np

from lassoviz.data.pairs import correlated_pair
from lassoviz.maths.checks import Array
from lassoviz.maths.descent import coordinate_descent
from lassoviz.maths.paths import lasso_path
from lassoviz.maths.two_weights import FUSED, LASSO, fused_descent, height
from lassoviz.scenes.chapters.ch6_staircase import (
    RSS_LEVELS,
    SHEER,
    VIEW,
    WEIGHTS,
    draw_descent,
    draw_start,
    last_move,
)
from lassoviz.scenes.controls import State, even_stops, lambda_slider, step_slider
from lassoviz.scenes.panel import Panel
from lassoviz.scenes.parts.contours import draw_contours, draw_cross, plane_axes
from lassoviz.scenes.parts.histories import padded
from lassoviz.scenes.prediction import Pick, Prediction
from lassoviz.scenes.scene import Scene
from lassoviz.scenes.style import PENALTY, RED, number

# The weights are equal, so that at every λ the diagonal penalty's lowest point is on its crease.
LEAST_SQUARES = np.array([1.7, 1.7])
X, Y = correlated_pair(0.1, LEAST_SQUARES)
START, LAST, OPENING = np.array([-1.0, 2.6]), 10, 3.0
UNSEEN = 1e-3  # a distance too small to see


@lru_cache(maxsize=256)
def routes(lam: float) -> tuple[Array, Array]:
    """The weights at each step: with the Lasso's penalty, and with the diagonal one."""
    runs = coordinate_descent(X, Y, lam, start=START), fused_descent(X, Y, lam, start=START)
    lasso, fused = (padded((step.weights for step in run), LAST) for run in runs)
    return lasso, fused


class Stall(Scene):
    """The same descent under two penalties, whose creases run in different directions."""

    title = "Coordinate descent works because the creases run along the axes"
    size = (760, 370)

    def __init__(self) -> None:
        self.path = lasso_path(X, Y)
        self.controls = (
            step_slider(LAST, self.last_step({"lam": OPENING}), {"start": 0, "end": LAST}, 1.1),
            lambda_slider(OPENING, even_stops(0, 6), {"0": 0, "0.5": 0.5, "3": 3, "6": 6}),
        )

    def last_step(self, state: State) -> int:
        return max(last_move(route, UNSEEN) for route in routes(state["lam"]))

    def backdrop(self, lasso: Panel, fused: Panel) -> None:
        for panel, penalty in ((lasso, "λ|w₁| + λ|w₂|"), (fused, "λ|w₁ − w₂|")):
            plane_axes(panel, f"Penalty {penalty}", *VIEW)
            draw_contours(panel, X, Y, RSS_LEVELS, alpha=0.7)
        draw_cross(lasso, PENALTY, 1.2)
        fused.line([-4, 8], [-4, 8], color=PENALTY, width=1.2)
        lasso.text(3.5, 0, "crease", dy=-10, color=PENALTY, align="right")
        fused.text(-0.6, -0.6, "crease", dx=12, color=PENALTY)

    def draw(self, lasso: Panel, fused: Panel, step: int, lam: float) -> str:
        separable, diagonal = routes(lam)
        one = self.follow(lasso, separable, step, lam, LASSO, self.path.at(lam))
        other = self.follow(fused, diagonal, step, lam, FUSED, LEAST_SQUARES)
        did = f"moves {WEIGHTS[(step - 1) % 2]} to its best value" if step else "is the start"
        return f"Step {step} {did}. With the Lasso's penalty {one}. With the diagonal one {other}."

    def follow(
        self, panel: Panel, route: Array, step: int, lam: float, facets: Array, lowest: Array
    ) -> str:
        """Draw one descent up to this step, and say how it stands and how it will end."""
        draw_descent(panel, X, Y, lam, facets, lowest, route[: step + 1])
        gaps = abs(route - lowest).max(axis=1)
        if gaps[step] < UNSEEN:
            return "he has reached the bottom"
        if gaps[-1] < UNSEEN:
            return "he is on his way to the bottom"
        if (route[step:] != route[step]).any():
            return "he is about to be caught in the crease"
        self.draw_dead_ends(panel, route[step])
        here, bottom = (height(X, Y, w, min(lam, SHEER), facets) for w in (route[step], lowest))
        return f"he is stuck, {number(here - bottom)} above the bottom: all four ways are up"

    def draw_dead_ends(self, panel: Panel, w: Array) -> None:
        """The four moves on offer, none of which enters the lower ground."""
        for dx, dy in ((0.6, 0), (0, 0.6), (-0.6, 0), (0, -0.6)):
            panel.arrow(w[0], w[1], w[0] + dx, w[1] + dy, color=RED, name="dead end")
        panel.text(w[0], w[1], "stuck", -9, 13, color=RED, bold=True, align="right")

    def prediction(self) -> Prediction:
        def draw(lasso: Panel, fused: Panel) -> None:
            self.backdrop(lasso, fused)
            for panel, lowest in ((lasso, self.path.at(OPENING)), (fused, LEAST_SQUARES)):
                draw_start(panel, START, lowest)

        replies = {
            "Both": "Convex ground always has a way down. But it may not lie along an axis.",
            "Only the Lasso's": "Yes. Its creases run the same ways as his moves.",
            "Only the diagonal": "One crease looks easier than two. What matters is its direction.",
            "Neither": "A crease can stop him, but not if he can walk along it.",
        }
        return Prediction(
            "Both objectives are convex, and each has one lowest point (the ring). "
            "Which will coordinate descent reach?",
            draw,
            Pick(replies, "Only the Lasso's"),
            "One step takes him onto the diagonal crease, and no move of one weight leads down.",
            {"lam": OPENING, "step": self.last_step({"lam": OPENING})},
        )
