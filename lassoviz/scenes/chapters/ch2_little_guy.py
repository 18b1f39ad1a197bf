"""The little optimizer guy, who is trapped between the two parabolas."""

import math
from functools import partial

import numpy as np

from lassoviz.maths.univariate import Univariate
from lassoviz.maths.walk import Footstep, straddling, walk
from lassoviz.scenes.axis import Axis
from lassoviz.scenes.controls import Slider, State, even_stops, step_slider
from lassoviz.scenes.panel import Panel
from lassoviz.scenes.parts.guy import BOOTS, Mood, draw_guy, say
from lassoviz.scenes.parts.one_feature import OneFeature, draw_parabolas, drawable, verdict
from lassoviz.scenes.prediction import Pick, Prediction
from lassoviz.scenes.style import LHS, RHS, number, rounded


class LittleGuy(OneFeature):
    """He heads for the vertex of whichever side he is on. Choose λ and his start, and play."""

    title = "Past the threshold, each side sends him to the other"
    size = (580, 390)
    layout = ((1,),)

    def __init__(self, dots: Univariate | None = None, start: float | None = None) -> None:
        super().__init__(dots)
        one = rounded(self.unit, 1)
        start = -one if start is None else start
        if not math.isfinite(start):
            raise ValueError(f"start must be a finite number, not {start}")
        low, high = sorted((-1.2 * self.side * one, 2 * self.side * one))
        self.start = start
        self.starts = low, high = min(low, start), max(high, start)
        self.stride = (high - low) / 16
        landmarks = {number(w): w for w in (-one, 0.0, 2 * self.side * one)}
        furthest = max(high - self.dots.weight(0), self.dots.weight(0) - low, -low, high)
        last = math.ceil(1.5 * furthest / self.stride) + 5
        self.controls = [
            self.slider(self.strong),
            step_slider(last, landmarks={"start": 0, "end": last}, seconds_per_step=0.8),
            Slider("start", "he starts at", start, even_stops(low, high), landmarks, self.starts),
        ]

    def footsteps(self, lam: float, start: float) -> list[Footstep]:
        return list(walk(self.dots, lam, start, straddling(start, self.stride)))

    def last_step(self, state: State) -> int:
        return len(self.footsteps(state["lam"], state["start"])) - 1

    def backdrop(self, panel: Panel) -> None:
        (low, high), view = self.starts, self.w_axis(1.55, 2.75)
        margin = (high - low) / 10
        across = Axis(view.label, min(view.start, low - margin), max(view.end, high + margin))
        climb = max(self.dots.objective(w, self.top) - self.dots.Sy for w in self.starts)
        heights = Axis("objective", self.dots.Sy - 0.45 * climb, self.dots.Sy + 1.55 * climb)
        panel.axes("", across, heights)
        for edge, color in ((across.start, LHS), (across.end, RHS)):
            panel.box(0, edge, heights.start, heights.end, color=color, alpha=0.05)

    def draw(self, panel: Panel, lam: float, step: int, start: float) -> str:
        steps = self.footsteps(lam, start)
        now, ground = steps[step], partial(self.dots.objective, lam=drawable(lam, panel))
        draw_parabolas(panel, self.dots, lam, vertices=False)
        self.plant_flags(panel, lam)
        trail = np.array([earlier.w for earlier in steps[:step]])
        for w, (x, y) in zip(trail, panel.place(trail, ground(trail)), strict=True):
            if panel.shows(w, ground(w)):
                panel.stroke([(x - 2, y + 5), (x + 2, y + 5)], BOOTS, 3)
        head = draw_guy(
            panel, ground, now.w, now.heading, MOODS.get(now.event, "walking"), step, 1.2
        )
        words = self.thought(now, lam)
        say(panel, head, words)
        place = f"he is at w = {number(now.w)}"
        if step < len(steps) - 1:
            return f"Step {step}: {place}, and λ = {number(lam, 5)}. “{words}”"
        ending = verdict(self.dots.threshold, lam, now.w)
        return f"Step {step}, his last: {place}. “{words}” {ending}"

    def prediction(self) -> Prediction | None:
        lam, steps = self.strong, self.footsteps(self.strong, self.start)
        turns = [k for k, now in enumerate(steps) if now.event == "is sent back"]
        if not turns:
            return None

        def draw(panel: Panel) -> None:
            self.backdrop(panel)
            self.draw(panel, lam, 0, self.start)

        replies = {
            "He stops at a flag": "Each flag is on the other's side. Before he gets to one, "
            "he has crossed the border and has new orders.",
            "He stops on zero": "That is the lowest point, but his strides carry him over it, "
            "and no vertex is there to stop him.",
            "He never stops": "The LHS sends him right, and the RHS sends him left.",
        }
        return Prediction(
            f"λ is {number(lam)}. With even strides and only his one rule, what becomes of him?",
            draw,
            Pick(replies, "He never stops"),
            "With that rule alone he would hop over the border for ever. Here he has been sent "
            "back twice, and has had enough.",
            {"lam": lam, "start": self.start, "step": turns[-1]},
        )

    def plant_flags(self, panel: Panel, lam: float) -> None:
        """A flag on the floor at each vertex, since the vertex itself may be far underground."""
        flags = zip(("LHS", "RHS"), (LHS, RHS), self.dots.vertices(lam), (1, -1), strict=True)
        for name, color, w, flies in flags:
            if panel.shows(w, panel.y.start):
                x, y = panel.point(w, panel.y.start)
                panel.dots(w, panel.y.start, color=color, width=5, name=f"{name} vertex")
                panel.stroke([(x, y), (x, y + 24)], color, 1.5)
                panel.patch([(x, y + 25), (x + 14 * flies, y + 19), (x, y + 13)], color)
                panel.text(w, panel.y.start, f"{name} vertex", dy=35, color=color, align="center")

    def thought(self, now: Footstep, lam: float) -> str:
        """What he says follows from where he stands, so it is true for any data."""
        left, right = self.dots.slopes_at_zero(lam)
        on_right = now.w > 0 or (now.w == 0 and now.heading > 0)
        side, way = "RHS" if on_right else "LHS", "right" if now.heading > 0 else "left"
        vertex = self.dots.vertices(lam)[on_right]
        goal = f"its vertex is at {number(vertex)}"
        if not self.dots.Sx:
            return "No vertex in sight: x is all zeros. Nowhere is better than zero."
        match now.event:
            case "starts":
                return f"I'm on the {side}, and {goal}. Off I go, to the {way}!"
            case "walks":
                return f"Downhill to the {way}. I'm heading for {number(vertex)}."
            case "crosses":
                return f"Over the border, and new orders! This is the {side}: {goal}."
            case "is sent back" if now.times_sent_back == 1:
                return f"Wait. This is the {side}, and {goal}. That's behind me!"
            case "is sent back":
                return "Sent back again! Enough. I'll stop on the border and look."
            case "looks":
                return (
                    f"The slope is {number(left)} on my left and {number(right)} on my right. Hmm."
                )
            case "leaves":
                return f"It's downhill to the {way}. That's the {side}, and {goal}."
            case "stays":
                return "Neither way is downhill. I'm staying at exactly zero!"
        if now.w == 0:
            return "A vertex, right on the border! Level ground, at exactly zero."
        return f"The {side} vertex, and on its own side. I'm home, at {number(now.w)}!"


MOODS: dict[str, Mood] = {
    "is sent back": "startled",
    "looks": "peering",
    "arrives": "pleased",
    "stays": "pleased",
}
