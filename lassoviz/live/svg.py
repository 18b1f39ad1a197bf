"""Marks as compact SVG: whole numbers in tenths of a point, with the rest left to player.css."""

import math
from collections.abc import Iterable
from html import escape
from itertools import groupby

import numpy as np

from lassoviz.scenes.marks import Box, Label, Mark, Shape
from lassoviz.scenes.style import DASHES

TENTHS = np.array([10.0, -10.0])
FEW_POINTS = 100  # which are quick to check
HAIR = 0.05  # of a point
ANCHORS = {"left": "", "center": ' text-anchor="middle"', "right": ' text-anchor="end"'}


def view_box(width: float, height: float) -> str:
    """The window on a panel. SVG's y runs downward, so heights are written as negative numbers."""
    return f"0 {-10 * height:.0f} {10 * width:.0f} {10 * height:.0f}"


def markup(marks: Iterable[Mark]) -> str:
    """The elements that draw `marks`, in order."""
    parts = []
    for clip, group in groupby(marks, key=_needed_clip):
        elements = "".join(_text(m) if isinstance(m, Label) else _path(m) for m in group)
        if clip:  # an inner <svg> clips without needing an id, which would clash between figures
            x, y, w, h = (round(10 * v) for v in (clip.left, -clip.top, clip.width, clip.height))
            window = f'x="{x}" y="{y}" width="{w}" height="{h}" viewBox="{x} {y} {w} {h}"'
            elements = f"<svg {window}>{elements}</svg>"
        parts.append(elements)
    return "".join(parts)


def _needed_clip(mark: Mark) -> Box | None:
    """Each clip costs the browser time on every frame, and most shapes lie inside theirs."""
    if isinstance(mark, Label) or not mark.clip or len(mark.points) > FEW_POINTS:
        return getattr(mark, "clip", None)
    left, bottom, right, top = mark.clip.grown(-mark.width / 2 if mark.stroke else HAIR)
    is_out = (x < left or x > right or y < bottom or y > top for x, y in mark.points.tolist())
    return mark.clip if any(is_out) else None


def _text(label: Label) -> str:
    x, y = round(10 * label.x), round(-10 * label.y)
    style = f'font-size="{10 * label.size:.0f}" fill="{label.color}"{ANCHORS[label.align]}'
    if label.bold:
        style += ' font-weight="bold"'
    if label.upright:
        style += f' transform="rotate(-90 {x} {y})"'
    return f'<text x="{x}" y="{y}" {style}>{escape(label.text, quote=False)}</text>'


def _path(shape: Shape) -> str:
    if not (outline := _outline(shape)):
        return ""
    style = f' fill="{shape.fill}"' if shape.fill else ""
    if shape.stroke:
        style += f' stroke="{shape.stroke}" stroke-width="{10 * shape.width:.0f}"'
    if dashes := DASHES[shape.dash]:
        style += f' stroke-dasharray="{10 * dashes[0]:.0f} {10 * dashes[1]:.0f}"'
    if shape.alpha < 1:
        style += f' opacity="{shape.alpha:.2f}"'
    return f'<path d="{outline}"{style}/>'


def _outline(shape: Shape) -> str:
    """Path data. Steps are relative, so that a shape which only moves compresses to little."""
    numbers = np.rint(shape.points * TENTHS).ravel().tolist()
    if shape.form == "dots":
        return "M%d %dh0" * len(shape.points) % tuple(numbers)
    if shape.form == "bezier":
        return "M%d %dQ%d %d %d %d" % tuple(numbers)  # noqa: UP031
    template, was_x, was_y = "", math.nan, math.nan
    steps: list[float] = []
    for x, y in zip(numbers[::2], numbers[1::2], strict=True):
        if not math.isnan(x - was_x + y - was_y):
            template += "l%d %d"
            steps += x - was_x, y - was_y
        elif not math.isnan(x + y):
            template += "M%d %d"
            steps += x, y
        was_x, was_y = x, y
    return template % tuple(steps) + ("z" if steps and shape.form == "polygon" else "")
