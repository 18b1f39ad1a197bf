"""Everything in a picture is a Shape or a Label, measured in points up from its panel's corner."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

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
