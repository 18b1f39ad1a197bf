"""Everything in a picture is a Shape or a Label, measured in points up from its panel's corner."""

from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple

import numpy as np

from lassoviz.maths.checks import Array
from lassoviz.scenes.style import Dash

Align = Literal["left", "center", "right"]
SHARE_LEFT_OF_ANCHOR: dict[Align, float] = {"left": 0.0, "center": 0.5, "right": 1.0}


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.bottom - by, self.right + by, self.top + by)

    def overlaps(self, other: "Box") -> bool:
        slack = 0.01  # boxes that only touch do not overlap
        across = self.left + slack < other.right and other.left + slack < self.right
        return across and self.bottom + slack < other.top and other.bottom + slack < self.top


@dataclass(slots=True)
class Shape:
    """Points joined up, with a gap at each row of NaN; or dots; or one quadratic Bézier curve."""

    points: Array
    form: Literal["line", "polygon", "dots", "bezier"]
    stroke: str | None
    width: float = 1.0
    fill: str | None = None
    dash: Dash = "solid"
    alpha: float = 1.0
    clip: Box | None = None
    name: str = ""
    left_out: int = 0  # how many dots fell outside the axes

    def traced(self, count: int) -> Array:
        """Points that the shape passes through: its own, or `count` along its curve."""
        return _bezier_weights(count) @ self.points if self.form == "bezier" else self.points


@dataclass(slots=True)
class Label:
    """One line of plain text, anchored on its baseline. Upright text reads from the bottom up."""

    text: str
    x: float
    y: float
    size: float
    color: str
    align: Align = "left"
    bold: bool = False
    upright: bool = False


Mark = Shape | Label


@cache
def _bezier_weights(count: int) -> Array:
    t = np.linspace(0, 1, count)
    return np.column_stack([(1 - t) ** 2, 2 * t * (1 - t), t**2])
