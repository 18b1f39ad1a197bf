"""A rectangle that collects marks, measured in points, and finds room for its labels."""

import copy
from functools import cached_property
from typing import Literal, NamedTuple, Self, TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike

from lassoviz.maths.checks import Array
from lassoviz.scenes.lettering import shortened, text_width
from lassoviz.scenes.marks import SHARE_LEFT_OF_ANCHOR, Align, Box, Label, Mark, Shape
from lassoviz.scenes.strokes import NO_STROKES, Strokes
from lassoviz.scenes.style import INK, PAPER, TEXT

LEADING = 1.25
GAP = 3.0  # between labels that are side by side
BACKING = 0.85  # how much of whatever is behind a label fades


def _sidesteps(stride: float, count: int) -> Array:
    """Moves on a grid, shortest first, and each as the change in a box's four edges."""
    moves = stride * (np.indices((2 * count + 1,) * 2).reshape(2, -1).T - count)
    return np.tile(moves[np.argsort(np.hypot(*moves.T), kind="stable")], 2)


NEAR_MOVES, FAR_MOVES = _sidesteps(2.0, 4), _sidesteps(6.0, 7)


class Lettering(TypedDict, total=False):
    color: str
    size: float
    bold: bool
    align: Align
    valign: Literal["bottom", "center", "top"]
    backing: bool  # fade whatever lies behind the text (the default)


class LooseLabel(NamedTuple):
    """Lines of text that would like to be in `box`, and may move inside `within`."""

    lines: list[str]
    box: Box
    within: Box
    style: Lettering


class Canvas:
    """The place for things whose size is not the data's business: text, arrowheads, the guy."""

    def __init__(self, width: float, height: float) -> None:
        self.width, self.height = width, height
        self.marks: list[Mark] = []
        self.taken: list[Box] = []
        self.loose: list[LooseLabel] = []
        self._beneath = NO_STROKES

    def overlay(self) -> Self:
        """An empty sheet to lay over this one. It takes on the labels that are still loose."""
        sheet = copy.copy(self)
        sheet.marks, sheet.taken, sheet.loose = [], self.taken.copy(), self.loose.copy()
        sheet._beneath = self._strokes
        return sheet

    @cached_property
    def _strokes(self) -> Strokes:
        """The lines and markers of a canvas that has been overlaid, and so is finished."""
        return Strokes.of(self.marks)

    def stroke(self, points: ArrayLike, color: str = INK, width: float = 1.0) -> None:
        """A line through `points`."""
        self.marks.append(Shape(np.asarray(points, dtype=float), "line", color, width))

    def patch(
        self, points: ArrayLike, fill: str, edge: str | None = None, alpha: float = 1.0
    ) -> None:
        """A filled polygon."""
        corners = np.asarray(points, dtype=float)
        self.marks.append(Shape(corners, "polygon", edge, 1.1, fill, alpha=alpha))

    def spots(self, points: ArrayLike, color: str, size: float, alpha: float = 1.0) -> None:
        """Round spots, `size` across."""
        centres = np.asarray(points, dtype=float).reshape(-1, 2)
        self.marks.append(Shape(centres, "dots", color, size, alpha=alpha))

    def write(
        self, x: float, y: float, text: str, within: Box | None = None, **style: Unpack[Lettering]
    ) -> Box:
        """Put lines of text at (x, y), or at the nearest free height inside `within`."""
        label = self._laid_out(x, y, text, within, style)
        self._letter(label, style.get("backing", True))
        return label.box

    def write_loosely(
        self, x: float, y: float, text: str, within: Box, **style: Unpack[Lettering]
    ) -> Box:
        """Like `write`, but the text waits for `place_labels`, and may then step aside."""
        self.loose.append(self._laid_out(x, y, text, within, style))
        return self.loose[-1].box

    def place_labels(self) -> None:
        """Once all else is drawn: write each loose label as near its place as is clear of ink."""
        if not self.loose:
            return
        strokes = self._beneath + Strokes.of(self.marks)
        touched = strokes.touching(np.array([label.box for label in self.loose]))
        for label, touching in zip(self.loose, touched, strict=True):
            if (touching & ~strokes.guide).any():
                label = label._replace(box=self._step_aside(label, strokes))
                (touching,) = strokes.touching(np.array([label.box]))
            self._letter(label, label.style.get("backing", True) or bool(touching.any()))
        self.loose = []

    def _step_aside(self, label: LooseLabel, strokes: Strokes) -> Box:
        """Give up the label's box for the nearest that is clear: of markers, if not of lines."""
        others = [other for other in self.taken if other != label.box]
        near = strokes.near(label.box.grown(FAR_MOVES.max()))
        ink = near.only(~near.guide)
        for moves, lines_too in ((NEAR_MOVES, True), (FAR_MOVES, True), (FAR_MOVES, False)):
            boxes = _free(label.box + moves, label.within, others)
            avoided = ink.near(label.box.grown(moves.max())) if lines_too else ink.markers()
            clear = boxes[~avoided.touching(boxes).any(axis=1)]
            if len(clear):
                self.taken = [*others, Box(*clear[0].tolist())]
                return self.taken[-1]
        return label.box

    def _laid_out(
        self, x: float, y: float, text: str, within: Box | None, style: Lettering
    ) -> LooseLabel:
        size, bold = style.get("size", TEXT), style.get("bold", False)
        within = within or Box(1, 1, self.width - 1, self.height)
        lines = [shortened(line, within.width, size, bold) for line in text.split("\n")]
        width = max(text_width(line, size, bold) for line in lines)
        height = LEADING * size * len(lines)
        left = x - SHARE_LEFT_OF_ANCHOR[style.get("align", "left")] * width
        bottom = y - {"bottom": 0, "center": 0.5, "top": 1}[style.get("valign", "center")] * height
        return LooseLabel(lines, self.claim(left, bottom, width, height, within), within, style)

    def _letter(self, label: LooseLabel, backing: bool) -> None:
        lines, box, _, style = label
        size, bold = style.get("size", TEXT), style.get("bold", False)
        align, color = style.get("align", "left"), style.get("color", INK)
        if backing:
            sheet = np.array(corners(box, 1.5, -1))
            self.marks.append(
                Shape(sheet, "polygon", None, fill=PAPER, alpha=BACKING, name="backing")
            )
        x = box.left + SHARE_LEFT_OF_ANCHOR[align] * box.width
        for k, line in enumerate(lines):
            baseline = box.top - size * (LEADING * k + 0.97)
            self.marks.append(Label(line, x, baseline, size, color, align, bold))

    def claim(self, left: float, bottom: float, width: float, height: float, within: Box) -> Box:
        """Reserve a box as near as possible to the one asked for, clear of those taken."""
        left = max(within.left, min(left, within.right - width))
        lowest, highest = within.bottom, within.top - height
        bottom = max(lowest, min(bottom, highest))
        start, end = left - GAP, left + width + GAP
        column = [box for box in self.taken if box.left < end and start < box.right]
        choices = [bottom, *(box.top for box in column), *(box.bottom - height for box in column)]
        for choice in sorted(choices, key=lambda y: abs(y - bottom)):
            padded = Box(start, choice, end, choice + height)
            if lowest <= choice <= highest and not any(map(padded.overlaps, column)):
                bottom = choice
                break
        self.taken.append(Box(left, bottom, left + width, bottom + height))
        return self.taken[-1]


def _free(boxes: Array, within: Box, taken: list[Box]) -> Array:
    """Those of `boxes`, a row each, that lie inside `within` and overlap none of `taken`."""
    limits = np.array(within.grown(1e-6))
    inside = (boxes[:, :2] >= limits[:2]) & (boxes[:, 2:] <= limits[2:])
    boxes = boxes[inside[:, 0] & inside[:, 1]]
    left, bottom, right, top = boxes.T[..., None]
    padded = np.reshape(taken, (-1, 4)) + np.array([-GAP, 0.01, GAP, -0.01])
    across = (left < padded[:, 2]) & (padded[:, 0] < right)
    overlap = across & (bottom < padded[:, 3]) & (padded[:, 1] < top)
    return boxes.compress(~overlap.any(axis=1), axis=0)


def corners(box: Box, wider: float = 0, taller: float = 0) -> list[tuple[float, float]]:
    """The corners of a box, grown on every side."""
    left, right = box.left - wider, box.right + wider
    bottom, top = box.bottom - taller, box.top + taller
    return [(left, bottom), (right, bottom), (right, top), (left, top)]
