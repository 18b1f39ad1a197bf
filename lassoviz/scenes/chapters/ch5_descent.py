"""Gradient descent on ridge's contours, with steps that may be too small or too large."""

import math

import numpy as np

from lassoviz.data.pairs import correlated_pair
from lassoviz.maths.checks import Array
from lassoviz.maths.descent import gradient_descent
from lassoviz.maths.least_squares import ridge
from lassoviz.scenes.axis import Axis
from lassoviz.scenes.controls import Slider, State, even_stops, step_slider
from lassoviz.scenes.panel import Panel
from lassoviz.scenes.parts.contours import draw_contours, draw_cross, pair, plane_axes
from lassoviz.scenes.parts.histories import step_axis
from lassoviz.scenes.parts.unknown import draw_unknown
from lassoviz.scenes.prediction import Pick, Prediction
from lassoviz.scenes.scene import Landmarks, Scene
from lassoviz.scenes.style import BLUE, FAINT, MUTED, RIDGE, SMALL, number

STEPS = 20
START = np.array([-1.5, 2.0])
STEP_SIZES = {"0.05": 0.05, "0.3": 0.3, "0.55": 0.55}
OUT_OF_SIGHT = 100


class DescentOnContours(Scene):
    """Choose the step size and ridge's λ, and follow the descent a step at a time."""

    title = "Gradient descent settles only if its steps are small enough"
    size = (760, 360)
    layout = ((4, 3),)
    controls = (
        Slider("step_size", "step size", 0.55, even_stops(0.02, 0.8), STEP_SIZES),
        step_slider(STEPS, STEPS, {"start": 0, "end": STEPS}),
        Slider("lam", "ridge's λ", 0, even_stops(0, 1.5), {"0": 0, "0.4": 0.4}),
    )

    def __init__(self) -> None:
        self.X, self.y = correlated_pair(0.6)
        self.steepest = float(np.linalg.norm(self.X, 2)) ** 2

    def limit(self, lam: float) -> float:
        return 1 / (self.steepest + lam)

    def landmarks(self, state: State) -> Landmarks:
        return {"step_size": {"limit": self.limit(state["lam"])}}

    def backdrop(self, plane: Panel, progress: Panel) -> None:
        plane_axes(plane, "The objective from above", (-2, 4.4), (-1.4, 3.8))
        draw_cross(plane)
        plane.text(START[0], START[1], "start", dy=13, color=MUTED, size=SMALL, align="center")
        steps = step_axis(STEPS)
        progress.axes("Distance from the answer", steps, Axis("", 1e-4, 100, log=True), left=50)

    def draw(self, plane: Panel, progress: Panel, step_size: float, step: int, lam: float) -> str:
        X, y = self.X, self.y
        run = gradient_descent(X, y, lam, step_size, STEPS, START)
        trail, best = np.array([s.weights for s in run]), ridge(X, y, lam)
        self.draw_valley(plane, lam, best)
        so_far = trail[: step + 1]
        so_far = so_far[abs(so_far).max(axis=1) < OUT_OF_SIGHT]
        plane.line(*so_far.T, width=1.3, name="trail")
        plane.visible_dots(so_far, width=4.5)
        if step < STEPS and plane.shows(*trail[step]):
            self.draw_next_step(plane, trail[step], trail[step + 1], 1 - 2 * step_size * lam)
        plane.marker(*trail[step], width=8, name="here")
        distances = np.linalg.norm(trail - best, axis=1)
        progress.line(range(STEPS + 1), distances, color=FAINT)
        progress.line(range(step + 1), distances[: step + 1], name="distances")
        progress.marker(step, distances[step], width=8)
        where = f"Step {step}: {number(distances[step])} from the answer, {pair(best)}."
        return f"{where} {self.outlook(step_size, lam)}"

    def prediction(self) -> Prediction:
        step_size = 0.63

        def draw(plane: Panel, progress: Panel) -> None:
            self.backdrop(plane, progress)
            self.draw_valley(plane, 0, ridge(self.X, self.y, 0))
            plane.dots(*START, width=8)
            draw_unknown(progress)

        replies = {
            "Along the valley": "That is where there is furthest to go. But the ground is "
            "gentle that way, so the steps along it are short.",
            "Across the valley": "Yes. The steepest slopes make the longest steps.",
        }
        return Prediction(
            "Make the step size a little too large, and the descent overshoots by more every "
            "time. In which direction?",
            draw,
            Pick(replies, "Across the valley"),
            f"With a step size of {step_size} it gets along the valley well enough, while each "
            "hop across it is longer than the last.",
            {"step_size": step_size, "step": STEPS, "lam": 0},
        )

    def draw_valley(self, panel: Panel, lam: float, best: Array) -> None:
        """The objective's contours, round a ring at its lowest point."""
        lowest = ((self.y - self.X @ best) ** 2).sum() + lam * best @ best
        draw_contours(panel, self.X, self.y, lowest + (0.8 * np.arange(1, 5)) ** 2, lam)
        panel.dots(
            best[0], best[1], color=RIDGE if lam else BLUE, hollow=True, width=13, name="answer"
        )

    def draw_next_step(self, panel: Panel, w: Array, after: Array, decay: float) -> None:
        """The step in its two parts: towards the origin, and then along the pulls."""
        parts = (("decay", w, decay * w, RIDGE, -38), ("pulls", decay * w, after, BLUE, 8))
        for name, tail, tip, color, dx in parts:
            panel.arrow(*tail, *tip, color=color, width=2.4, name=name)
            if math.dist(tail, tip) > 0.3 and panel.shows(*(middle := (tail + tip) / 2)):
                panel.text(middle[0], middle[1], name, dx, -10, color=color, size=SMALL, bold=True)

    def outlook(self, step_size: float, lam: float) -> str:
        """What each step does to the error across the valley, and so how the descent will end."""
        limit = self.limit(lam)
        size, edge = f"The step size {number(step_size)}", f"the limit {number(limit)}"
        if math.isclose(step_size, limit):
            return f"{size} is exactly at the limit: it hops across the valley for ever."
        if step_size > limit:
            return f"{size} is above {edge}: each hop across the valley is longer than the last."
        if step_size > limit / 2 and not math.isclose(step_size, limit / 2):
            return f"{size} is below {edge}: each step overshoots the valley floor, but by less."
        return f"{size} is at most half {edge}: each step goes downhill without overshooting."
