"""The panels that one-feature figures are made of, scaled to suit any data."""

import math
from functools import partial

import numpy as np

from lassoviz.data.dots import blue_dots
from lassoviz.maths.checks import Array
from lassoviz.maths.digits import digits_to_differ
from lassoviz.maths.univariate import Univariate
from lassoviz.scenes.axis import Axis
from lassoviz.scenes.canvas import Lettering
from lassoviz.scenes.controls import Slider, even_stops, lambda_slider
from lassoviz.scenes.lettering import text_width
from lassoviz.scenes.marks import Align
from lassoviz.scenes.panel import Panel
from lassoviz.scenes.scene import Scene
from lassoviz.scenes.strokes import PALEST_INK
from lassoviz.scenes.style import (
    BLUE,
    DATA,
    GOLD,
    INK,
    LHS,
    MUTED,
    PURPLE,
    RED,
    RHS,
    SMALL,
    TEXT,
    Dash,
    number,
    rounded,
)

MOST_DOTS = 400  # more would only be a blot
VERTICAL = 1e9  # a line that climbs this many panels' heights looks no different from a wall


class OneFeature(Scene):
    """A scene about one Univariate. Its ranges come from the data, and then hold still."""

    def __init__(self, dots: Univariate | None = None) -> None:
        if not isinstance(dots, Univariate | None):
            raise ValueError(f"expected lv.Univariate(x, y), not a {type(dots).__name__}")
        self.dots = dots = dots or blue_dots()
        self.n_rows = len(dots.x)
        self.side = -1 if dots.Dxy < 0 else 1
        # With no threshold to set the scale, borrow one from the data's size.
        self.scale = scale = dots.threshold or math.sqrt(dots.Sx) * math.sqrt(dots.Sy) or 1.0
        self.unit = scale / (2 * dots.Sx) if dots.Sx else 1.0  # of w: |least squares weight|
        self.depth = scale * self.unit / 2  # of the objective: how far the loss falls from w = 0
        # For the blue dots these are 350, 800 and 900.
        self.mild, self.strong, self.top = (rounded(k * scale) for k in (0.556, 1.271, 1.43))
        self.controls = [self.slider(self.mild)]

    def slider(self, value: float, top: float | None = None) -> Slider:
        """The λ slider, with its four landmarks."""
        marks = {number(lam): lam for lam in (0.0, self.mild, self.strong)}
        marks["threshold"] = self.dots.threshold
        in_order = dict(sorted(marks.items(), key=lambda mark: mark[1]))
        return lambda_slider(value, even_stops(0, top or self.top), in_order)

    def w_axis(self, behind: float = 1.5, ahead: float = 2.75, label: str = "weight w") -> Axis:
        """An axis of weights, with more room on the side where the answer lies."""
        return Axis.between(label, -self.side * behind * self.unit, self.side * ahead * self.unit)

    def height_axis(self, below: float, above: float, label: str = "objective") -> Axis:
        """An axis for the objective, around its height at w = 0."""
        return Axis(label, self.dots.Sy - below * self.depth, self.dots.Sy + above * self.depth)

    def models(self) -> list[tuple[float, str]]:
        """The three landmark models: each one's λ and colour."""
        return [(0.0, BLUE), (self.mild, PURPLE), (self.strong, RED)]

    def fit_axes(self, panel: Panel, title: str, right: float = 14, y: Array | None = None) -> None:
        """Axes that hold the dots, or these `y`, and the origin: every line y = wx meets it."""
        dots = self.dots
        heights = _from_origin(dots.y_name, dots.y if y is None else y, margin=0.06)
        panel.axes(title, _from_origin(dots.x_name, dots.x, margin=0.06), heights, right=right)
        panel.hline(0)
        panel.vline(0)

    def fit_backdrop(self, panel: Panel, title: str = "The fit", right: float = 14) -> None:
        self.fit_axes(panel, title, right)
        every = math.ceil(len(self.dots.x) / MOST_DOTS)
        panel.dots(self.dots.x[::every], self.dots.y[::every], color=DATA, width=5.5, name="data")

    def path_axes(self, panel: Panel, title: str = "The path", top: float | None = None) -> None:
        panel.axes(title, lambda_axis(top or self.top), self.w_axis(0.25, 1.2, "best weight w*"))
        panel.hline(0)

    def path_backdrop(
        self, panel: Panel, title: str = "The path", top: float | None = None
    ) -> None:
        self.path_axes(panel, title, top)
        draw_path(panel, self.dots)


def lambda_axis(top: float) -> Axis:
    """λ from 0 to `top`, with room for a marker at either end."""
    return Axis("λ", -0.04 * top, 1.02 * top)


def draw_fit(
    panel: Panel, w: float, color: str = INK, dash: Dash = "solid", name: str = ""
) -> None:
    """The line y = wx."""
    ends = np.array([panel.x.start, panel.x.end])
    panel.line(ends, w * ends, color=color, dash=dash, width=2.4, name=name or "fit")


def draw_zero_region(panel: Panel, threshold: float) -> None:
    """Shade the λ at which the weight is zero."""
    panel.hline(0)
    if threshold <= panel.x.end:
        panel.box(threshold, panel.x.end, panel.y.start, panel.y.end, color=GOLD, alpha=0.18)
        panel.vline(threshold, color=GOLD, width=2.5, alpha=0.4, name="threshold")
        words = f"threshold\n{number(threshold, 4)}"
        far = panel.y.end if panel.y.end >= -panel.y.start else panel.y.start
        fits = panel.point(threshold, far)[0] + text_width("threshold", SMALL) + 8 < panel.width
        style: Lettering = {"size": SMALL, "align": "left" if fits else "right", "backing": False}
        panel.text(threshold, 0.88 * far, words, 6 if fits else -6, **style)


def draw_path(panel: Panel, dots: Univariate) -> None:
    """The Lasso's weight against λ: one straight line, then zero."""
    draw_zero_region(panel, dots.threshold)
    lams = [0, dots.threshold, max(dots.threshold, panel.x.end)]
    panel.line(lams, dots.path(lams), width=2.4, name="path")


def draw_best(panel: Panel, x: float, y: float, w: float, name: str = "best") -> None:
    """Mark an answer: in ink, with a gold heart if the weight is exactly zero."""
    panel.marker(x, y, width=11, name=name)
    if w == 0 and panel.shows(x, y):
        panel.dots(x, y, width=7, color=GOLD, name="exactly zero")


def draw_on_path(panel: Panel, lam: float, w: float) -> None:
    """Mark and label the present λ on a path."""
    draw_best(panel, lam, w, w, name="on path")
    away = 14 if panel.y.end > -panel.y.start else -14
    panel.text(lam, w, f"w* = {number(w)}", dx=7, dy=away if w * away >= 0 else -away, bold=True)


def draw_parabolas(panel: Panel, dots: Univariate, lam: float, vertices: bool = True) -> None:
    """The objective: each parabola solid on its own side of zero, and faint beyond.

    The faint halves may pass behind a label, which can then stay beside its own vertex.
    """
    lam = drawable(lam, panel)
    for k, (color, beyond) in enumerate(((LHS, panel.x.end), (RHS, panel.x.start))):
        height = partial(_parabola, dots, lam, k)
        panel.parabola(height, 0, beyond, color=color, width=1.7, dash="dashed", alpha=PALEST_INK)
    draw_objective(panel, dots, lam)
    if vertices:
        draw_vertices(panel, dots, lam)


def draw_objective(panel: Panel, dots: Univariate, lam: float) -> None:
    """Each parabola on its own side of zero alone."""
    panel.vline(0, color=MUTED, width=0.8)
    sides = ("LHS", LHS, panel.x.start), ("RHS", RHS, panel.x.end)
    for k, (name, color, edge) in enumerate(sides):
        height = partial(_parabola, dots, drawable(lam, panel), k)
        panel.parabola(height, edge, 0, color=color, width=3, name=name)


def draw_vertices(panel: Panel, dots: Univariate, lam: float) -> None:
    """Ring each vertex that is in view, and then name it clear of both rings."""
    rings, vertices = [], dots.vertices(lam)
    apart = panel.point(vertices[0], 0)[0] - panel.point(vertices[1], 0)[0]
    crowded = apart < text_width("RHS vertex", SMALL) + 4  # then the names lean apart
    sides: tuple[tuple[str, str, Align], ...] = (
        ("LHS vertex", LHS, "left"),
        ("RHS vertex", RHS, "right"),
    )
    for k, (name, color, away) in enumerate(sides):
        w = vertices[k]
        height = dots.parabolas(w, lam)[k]
        if panel.shows(w, height):
            panel.ring(w, height, color=color, width=9, name=name)
            rings.append((w, height, name, color, away if crowded else "center"))
    for w, height, name, color, align in sorted(rings, key=lambda ring: ring[1]):
        panel.text(w, height, name, dy=-14, color=color, size=SMALL, align=align)


def draw_minimum(panel: Panel, dots: Univariate, lam: float, label: bool = True) -> None:
    """Mark the lowest point of the objective, and label it on the side where there is room."""
    w = dots.weight(lam)
    height = dots.objective(w, lam)
    draw_best(panel, w, height, w)
    if label:
        ((x, _), (border, _)) = panel.place([w, 0], height)
        words, side = f"w* = {number(w)}", -1 if dots.Dxy < 0 else 1
        clear = side * max(0, text_width(words, TEXT, bold=True) / 2 + 3 - abs(x - border))
        panel.text(w, height, words, dx=clear, dy=24, bold=True, align="center", backing=False)


def verdict(threshold: float, lam: float, w: float, weight: str = "w*") -> str:
    """Where λ stands against the threshold, and what that does to the weight."""
    digits = digits_to_differ(lam, threshold, least=4)
    lead, limit = f"λ = {number(lam, digits)}", f"the threshold {number(threshold, digits)}"
    if lam < threshold:
        gap = number(threshold - lam, 4)
        return f"{lead} is {gap} short of {limit}, so {weight} = {number(w)}."
    place = "exactly at" if lam == threshold else "past"
    return f"{lead} is {place} {limit}, so {weight} is exactly zero."


def drawable(lam: float, panel: Panel) -> float:
    """λ, but no larger than it takes to make λ|w| look vertical: any more could overflow."""
    diagonal = (panel.y.end - panel.y.start) / (panel.x.end - panel.x.start)
    return min(lam, VERTICAL * abs(diagonal))


def _from_origin(name: str, values: Array, margin: float) -> Axis:
    low, high = min(0.0, float(values.min())), max(0.0, float(values.max()))
    room = margin * (high - low) or 1.0
    return Axis(name, low - room, high + room)


def _parabola(dots: Univariate, lam: float, which: int, w: Array) -> Array:
    return dots.parabolas(w, lam)[which]
