"""A colour means one thing from the first chapter to the last; so does a way to write a number."""

import math
from typing import Literal

from lassoviz.maths.digits import brief

INK = "#1f2430"  # the Lasso itself: its objective, its path, its weight
MUTED = "#5f6673"  # axes, notes, and the loss alone
FAINT = "#c3c8d1"  # guides, and whatever is out of play
PAPER = "#ffffff"
DATA = "#7fb2e5"  # the blue dots
BLUE, PURPLE, RED = "#1b62c4", "#8a3fb8", "#d1282e"  # λ = 0, 350 and 800
LHS, RHS = "#b36200", "#00807a"  # the parabola, or the wall, on each side of zero
PENALTY = "#b0457e"
RIDGE = "#527d14"
GOLD = "#f2b705"  # exactly zero

# One for each feature that is named, dark enough for bold text. They differ in lightness as well
# as hue, so that with any kind of colour blindness they stay apart, and apart from LHS and RHS.
FEATURES = (
    "#908868", "#d03a82", "#1b62c4", "#802848", "#705840",
    "#8888b8", "#b070e8", "#682090", "#185010", "#484068",
)  # fmt: skip
PAIR = FEATURES[2], FEATURES[1]  # x₁ and x₂, when they are the only features

TEXT, SMALL, HEADING = 12.0, 10.5, 13.0  # in points; a point is about a pixel on screen

Dash = Literal["solid", "dashed", "dotted"]
DASHES: dict[Dash, tuple[float, ...]] = {"solid": (), "dashed": (5, 5), "dotted": (0.1, 4)}

SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def number(value: float, digits: int = 3) -> str:
    """`value` to a few significant digits, typeset. Only zero is ever written "0"."""
    if not math.isfinite(value):
        return {math.inf: "∞", -math.inf: "−∞"}.get(value, "undefined")
    text, _, exponent = brief(value, digits).partition("e")
    if exponent:
        power = "10" + str(int(exponent)).translate(SUPERSCRIPTS)
        text = text.replace("1", power) if text in ("1", "-1") else f"{text}×{power}"
    return text.replace("-", "−")


def rounded(value: float, digits: int = 2) -> float:
    """The round number nearest to `value`."""
    return float(f"{value:.{digits}g}")
