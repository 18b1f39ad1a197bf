"""Two parabolas, and the little optimizer guy who is trapped between them."""

import math
from functools import partial

import numpy as np

from lassoviz.maths.univariate import Univariate
from lassoviz.maths.walk import Footstep, straddling, walk
from lassoviz.scenes.axis import Axis
from lassoviz.scenes.canvas import Lettering
from lassoviz.scenes.controls import Slider, State, even_stops, step_slider
from lassoviz.scenes.panel import Panel
from lassoviz.scenes.parts.guy import BOOTS, Mood, draw_guy, say
from lassoviz.scenes.parts.one_feature import OneFeature, draw_minimum, draw_parabolas, verdict
from lassoviz.scenes.style import LHS, MUTED, PENALTY, RHS, SMALL, number, rounded

ARROW_LEVEL = 0.2  # how far up its panel the shrinkage is measured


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
        total.text(0, heights.end, "LHS rules", dx=-5, dy=-5, color=LHS, align="right", bold=True)
        total.text(0, heights.end, "RHS rules", dx=5, dy=-5, color=RHS, bold=True)

    def draw(self, parts: Panel, total: Panel, lam: float) -> str:
        dots, w = self.dots, self.dots.weight(lam)
        ws = np.array([parts.x.start, 0, parts.x.end])
        parts.line(ws, dots.penalty(ws, lam), color=PENALTY, width=2.4, name="penalty")
        parts.text(0, 0, "penalty λ|w|", dy=-15, color=PENALTY, bold=True, align="center")
        if dots.Sx and lam:
            self.measure_shrinkage(total, lam)
        draw_parabolas(total, dots, lam)
        draw_minimum(total, dots, lam)
        return f"{self.whereabouts(lam)} {verdict(dots.threshold, lam, w)}"

    def measure_shrinkage(self, panel: Panel, lam: float) -> None:
        """An arrow from the least squares weight to the vertex that is closing in on zero."""
        dots, which = self.dots, int(self.side > 0)
        before, after = dots.weight(0), dots.vertices(lam)[which]
        level, top = float(panel.y.value(ARROW_LEVEL)), dots.parabolas(after, lam)[which]
        panel.line(after, [level, top], color=MUTED, width=1, dash="dotted")
        panel.arrow(before, level, after, level, color=PENALTY, name="shrinkage")
        words = f"λ/(2Sx) = {number(abs(after - before))}"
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
        step = min(step, len(steps) - 1)
        now, ground = steps[step], partial(self.dots.objective, lam=lam)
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
        ending = verdict(self.dots.threshold, lam, now.w) if step == len(steps) - 1 else ""
        place = f"Step {step}{', his last' * bool(ending)}: he is at w = {number(now.w)}"
        return (
            f"{place}{'' if ending else f', and λ = {number(lam, 5)}'}. “{words}” {ending}".strip()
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
                return f"The slope is {number(left)} on my left and {number(right)} on my right…"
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
