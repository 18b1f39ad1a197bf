"""The little optimizer guy: how he looks, and how he speaks."""

import math
from collections.abc import Callable
from typing import Literal

import numpy as np

from lassoviz.maths.checks import Array
from lassoviz.scenes.lettering import text_width, wrapped
from lassoviz.scenes.marks import Box
from lassoviz.scenes.panel import Panel
from lassoviz.scenes.style import BLUE, GOLD, HEADING, INK, PAPER, number

Mood = Literal["walking", "startled", "peering", "pleased"]
SKIN, CHEEK, BOOTS, BUBBLE = "#ffe0c2", "#f59d8f", "#5a3820", "#f4f6fa"
HEIGHT = 56.0  # in points, at scale 1
RING = [(math.cos(k * math.pi / 8), math.sin(k * math.pi / 8)) for k in range(16)]


def draw_guy(
    panel: Panel,
    ground: Callable[[Array], Array],
    w: float,
    facing: int = 1,
    mood: Mood = "pleased",
    step: int = 0,
    scale: float = 1.0,
) -> tuple[float, float]:
    """Stand him at w on the graph of `ground`, facing left (−1), right (1) or us (0).

    Returns the canvas position of the top of his hat.
    """

    def height(where: float) -> float:
        with np.errstate(over="ignore"):  # under a vast λ, the ground beside him is out of sight
            return float(ground(np.array([where]))[0])

    level = height(w)
    panel.dots(w, level, width=0.1, name="guy")
    x0, y0 = panel.point(w, level)
    if not panel.shows(w, level):
        return x0, y0
    ahead = facing or 1

    def at(*points: tuple[float, float]) -> Array:
        return np.array([(x0 + scale * ahead * x, y0 + scale * y) for x, y in points])

    def foot(offset: float) -> tuple[float, float]:
        there = float(panel.data(at((offset, 0)))[0, 0])
        rise = (panel.point(there, height(there))[1] - y0) / scale
        return offset, max(-9, min(rise, 9)) + 2.5

    spread = 7.5 if mood == "walking" and step % 2 == 0 else 4.5
    for hip, offset in ((-2.5, -spread), (2.5, spread)):
        x, y = foot(offset)
        toe = 3 if facing or offset > 0 else -3
        panel.stroke(at((hip, 17), (x, y + 1)), INK, 2.6 * scale)
        panel.stroke(at((x, y), (x + toe, y)), BOOTS, 4 * scale)
    swing = 1 if step % 2 == 0 else 0.6
    arms: dict[Mood, tuple[list[tuple[float, float]], ...]] = {
        "walking": ([(-9 * swing, 22), (-10 * swing, 17)], [(9 * swing, 22), (14 * swing, 25)]),
        "startled": ([(-12, 26), (-17, 31)], [(12, 26), (17, 31)]),
        "peering": ([(-12, 22), (-6, 18)], [(15, 32), (11, 42)]),
        "pleased": ([(-12, 31), (-16, 39)], [(12, 31), (16, 39)]),
    }
    for shoulder, arm in zip((-4, 4), arms[mood], strict=True):
        panel.stroke(at((shoulder, 27), *arm), INK, 2.2 * scale)
    hands = at(*(arm[-1] for arm in arms[mood]))
    panel.spots(hands, INK, 5.6 * scale)
    panel.spots(hands, SKIN, 3.8 * scale)
    panel.stroke(at((0, 20), (0, 25)), INK, 15 * scale)
    panel.stroke(at((0, 20), (0, 25)), BLUE, 12.8 * scale)
    _head(panel, at, 3.0 * abs(facing), mood, scale)
    ((x, y),) = at((0, HEIGHT))
    panel.taken.append(Box(x - 17 * scale, y0, x + 17 * scale, y))
    return x, y


def _head(panel: Panel, at: Callable[..., Array], turn: float, mood: Mood, scale: float) -> None:
    panel.spots(at((0, 39)), INK, 23 * scale)
    panel.spots(at((0, 39)), SKIN, 20.8 * scale)
    panel.spots(at((turn * 0.5 - 6.3, 35.3), (turn * 0.4 + 6.3, 35.3)), CHEEK, 3.8 * scale, 0.7)
    eyes = [(turn - 3.6, 39), (turn + 3.6, 39)]
    if mood == "pleased":
        for x, y in eyes:
            panel.stroke(at((x - 1.8, y - 0.8), (x, y + 1), (x + 1.8, y - 0.8)), INK, 1.2 * scale)
    else:
        if mood != "walking":
            panel.spots(at(*eyes), PAPER, 6 * scale)
        panel.spots(at(*eyes), INK, 2.8 * scale)
    if mood == "startled":
        panel.spots(at((turn, 32.8)), INK, 3.8 * scale)
    else:
        sag = {"walking": 1.2, "peering": 0.0, "pleased": 2.4}[mood]
        smile = [(turn + 2.8 * t, 34.3 - sag * (1 - t * t)) for t in (-1, -0.5, 0, 0.5, 1)]
        panel.stroke(at(*smile), INK, 1.2 * scale)
    hop = 3.5 * (mood == "startled")  # his hard hat jumps when he does
    dome = [(11 * cos, 44 + hop + 9 * sin) for cos, sin in RING[:9]]
    panel.patch(at(*dome), GOLD, INK)
    brim = at((-11.5, 44 + hop), (11.5 + 1.3 * turn, 44 + hop))
    panel.stroke(brim, INK, 3.8 * scale)
    panel.stroke(brim, GOLD, 1.8 * scale)


def remark_on(w: float) -> str:
    """What he says when he stands at the lowest point."""
    return f"Home, at {number(w)}!" if w else "Exactly zero!"


def say(panel: Panel, head: tuple[float, float], words: str, size: float = HEADING) -> None:
    """A speech bubble above `head`, as high as the panel allows."""
    plot, pad = panel.plot, 8.0
    widest = min(300, plot.width - 3 * pad)
    count = len(wrapped(words, widest, size))
    even = np.linspace(min(widest, text_width(words, size) / count + 1), widest, 6)
    lines = next(lines for w in even if len(lines := wrapped(words, w, size)) <= count)
    half = max(text_width(line, size) for line in lines) / 2
    tall = 1.25 * size * len(lines) + 2 * pad
    x = float(np.clip(head[0], plot.left + half + pad + 4, plot.right - half - pad))
    room = Box(plot.left, plot.bottom, panel.width, plot.top + 6)
    box = panel.claim(x - half - pad, head[1] + 14, 2 * (half + pad), tall, room)
    panel.taken.pop()  # the words claim it themselves
    root = float(np.clip(head[0], box.left + 20, box.right - 20))
    tail = [(root - 6, box.bottom), (head[0], head[1] + 2), (root + 6, box.bottom)]
    centres = [(box.right - pad, box.bottom + pad), (box.right - pad, box.top - pad)]
    centres += [(box.left + pad, box.top - pad), (box.left + pad, box.bottom + pad)]
    rim = [
        (cx + pad * cos, cy + pad * sin)
        for k, (cx, cy) in enumerate(centres)
        for cos, sin in (RING[4 * (k - 1) + turn] for turn in range(5))
    ]
    panel.patch(rim + tail if box.bottom > head[1] else rim, BUBBLE, INK)
    middle = (box.bottom + box.top) / 2
    panel.write(x, middle, "\n".join(lines), size=size, align="center", backing=False)
    panel.taken[-1] = box
