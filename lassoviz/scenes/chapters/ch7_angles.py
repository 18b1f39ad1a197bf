"""Least angle regression where it can be seen: two features and a target, in one plane."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from lassoviz.maths.checks import Array
from lassoviz.maths.forward import forward_selection, forward_stagewise
from lassoviz.maths.least_angle import least_angle
from lassoviz.scenes.axis import Axis
from lassoviz.scenes.controls import Slider, State, even_stops, step_slider
from lassoviz.scenes.panel import Panel
from lassoviz.scenes.scene import Scene
from lassoviz.scenes.style import FAINT, MUTED, PAIR


def heading(degrees: ArrayLike) -> Array:
    """Unit vectors, as columns, at these angles from the horizontal."""
    radians = np.radians(degrees)
    return np.array([np.cos(radians), np.sin(radians)])


COLUMNS = heading([0, 60])
LENGTH, STRIDE = 1.4, 0.1  # of the target, and of a stagewise step


@lru_cache(maxsize=1)
def routes_to(target: float) -> list[Array]:
    """The weights at each step, for each method. A tie's step of no length is left out."""
    X, y = COLUMNS, LENGTH * heading(target)
    runs = forward_selection(X, y), forward_stagewise(X, y, STRIDE), least_angle(X, y)
    histories = [np.array([step.weights for step in run]) for run in runs]
    return [W[np.r_[True, abs(np.diff(W, axis=0)).max(axis=1) > 1e-9]] for W in histories]


class ThreeRoutes(Scene):
    """Two features and a target as arrows, and each method's route from nothing to the target."""

    title = "LARS turns where the angles are equal, and then keeps them equal"
    size = (760, 270)
    layout = ((1, 1, 1),)
    names = ("x₁", "x₂")
    controls = (
        step_slider(17, 1, {"start": 0, "end": 17}, 0.7),
        Slider("target", "y's angle", 20, even_stops(0, 60), {"20°": 20, "30°": 30, "45°": 45}),
    )

    def last_step(self, state: State) -> int:
        return max(map(len, routes_to(state["target"]))) - 1

    def backdrop(self, *panels: Panel) -> None:
        for panel, title in zip(
            panels, ("Forward selection", "Forward stagewise", "LARS"), strict=True
        ):
            across, upward = Axis("", -0.06, 1.62, ticks={}), Axis("", -0.16, 1.4, ticks={})
            panel.axes(title, across, upward, left=10, right=4, equal=True)
            for x, name, color, dx, dy in zip(
                COLUMNS.T, self.names, PAIR, (0, -15), (-13, 4), strict=True
            ):
                panel.line([0, 1.6 * x[0]], [0, 1.6 * x[1]], color=FAINT, width=1)
                panel.arrow(0, 0, x[0], x[1], color=color, width=2)
                panel.text(x[0], x[1], name, dx, dy, color=color, bold=True, align="center")

    def draw(self, *panels: Panel, step: int, target: float) -> str:
        y, routes = LENGTH * heading(target), routes_to(target)
        for panel, route, name in zip(
            panels, routes, ("selection", "stagewise", "LARS"), strict=True
        ):
            fits = route @ COLUMNS.T
            fit = fits[min(step, len(fits) - 1)]
            self.draw_angles(panel, fit, y - fit, name)
            panel.line(*fits.T, color=FAINT, width=1.6, name=f"{name} route")
            panel.line(*fits[: step + 1].T, width=2.6)
            panel.line([fit[0], y[0]], [fit[1], y[1]], color=MUTED, width=1.4, dash="dashed")
            panel.dots(y[0], y[1], hollow=True, width=12, name="target")
            panel.dots(fit[0], fit[1], width=7, name=name)
            panel.text(y[0], y[1], "y", 9, 9, bold=True, backing=False)
        if step == 0:
            return "Step 0: every fit is at the origin, so the residual (dashed) is y itself."
        selection, stagewise, lars = routes
        reasons = (
            self.selection_move(selection, step),
            self.stagewise_move(stagewise, step),
            self.lars_move(lars, step),
        )
        return f"Step {step}. {' '.join(reasons)}"

    def draw_angles(self, panel: Panel, fit: Array, residual: Array, method: str) -> None:
        """A wedge from the residual to each feature's line, and its size in the corner."""
        if np.hypot(*residual) < 1e-9:
            panel.note(0, 0.94, "arrived", color=MUTED)
            return
        aim = math.degrees(math.atan2(residual[1], residual[0]))
        for k, (direction, radius) in enumerate(((0, 0.3), (60, 0.24))):
            turn = (direction - aim + 90) % 180 - 90  # to the nearer end of the feature's line
            arc = fit[:, None] + radius * heading(aim + np.linspace(0, turn, 9))
            panel.area(*np.c_[fit, arc], color=PAIR[k], alpha=0.35, name=f"{method} angle {k}")
            panel.note(
                0,
                0.94 - 0.08 * k,
                f"{abs(turn):.0f}° to {self.names[k]}",
                color=PAIR[k],
                bold=True,
            )

    def selection_move(self, route: Array, step: int) -> str:
        if step >= len(route):
            return "Selection has arrived."
        if step == 2:
            return "Selection refits both weights, undoing part of its leap."
        name = self.names[abs(route[1]).argmax()]
        return f"Selection leaps along {name} until that pull is all gone."

    def stagewise_move(self, route: Array, step: int) -> str:
        if step >= len(route):
            return "Stagewise is as near as its steps can get."
        name = self.names[abs(route[step] - route[step - 1]).argmax()]
        return f"Stagewise takes a small step along {name}, which had the least angle."

    def lars_move(self, route: Array, step: int) -> str:
        if step >= len(route):
            return "LARS has arrived."
        (moving,) = np.nonzero(abs(route[step]) > 1e-9)
        if len(moving) == 2:
            return "LARS goes midway between the two, so that the angles stay equal."
        until = "it arrives" if len(route) == 2 else "the angles are equal"
        return f"LARS follows {self.names[moving[0]]} until {until}."
