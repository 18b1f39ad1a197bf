"""The lines and markers on a panel as straight strokes, to find which of them a label touches."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from lassoviz.maths.checks import Array
from lassoviz.scenes.marks import Box, Mark, Shape
from lassoviz.scenes.style import FAINT, MUTED

THICKEST_GUIDE, PALEST_INK = 1.2, 0.4
SMALLEST_MARKER = 1.0
EVERYWHERE = Box(-np.inf, -np.inf, np.inf, np.inf)
CURVE_POINTS = 33


def is_guide(shape: Shape) -> bool:
    """Whether a shape says so little that it may pass behind a label: a cursor, or faint ink."""
    is_rule = shape.form == "line" and shape.stroke == MUTED and shape.width <= THICKEST_GUIDE
    return is_rule or shape.stroke == FAINT or shape.alpha <= PALEST_INK


@dataclass(frozen=True)
class Strokes:
    """A column for each stroke. A marker is a stroke of no length."""

    ends: Array  # rows x₀, y₀, x₁, y₁
    bounds: Array  # rows left, bottom, right, top: of the part that shows
    radius: Array
    guide: NDArray[np.bool_]

    @classmethod
    def of(cls, marks: Iterable[Mark]) -> Self:
        """The strokes of every line and marker. Filled areas have none."""
        tails, tips, styles = [np.empty((0, 2))], [np.empty((0, 2))], [(0.0,) * 6]
        for mark in marks:
            if isinstance(mark, Shape) and mark.form != "polygon":
                points = mark.traced(CURVE_POINTS)
                if mark.form != "dots":
                    tails.append(points[:-1])
                    tips.append(points[1:])
                elif mark.width >= SMALLEST_MARKER:
                    tails.append(points)
                    tips.append(points)
                else:
                    continue
                styles.append((*(mark.clip or EVERYWHERE), mark.width / 2, is_guide(mark)))
        style = np.array(styles).T.repeat([len(points) for points in tails], axis=1)
        tail, tip, radius = np.concatenate(tails).T, np.concatenate(tips).T, style[4]
        low = np.maximum(np.minimum(tail, tip) - radius, style[:2])
        high = np.minimum(np.maximum(tail, tip) + radius, style[2:4])
        strokes = cls(np.vstack([tail, tip]), np.vstack([low, high]), radius, style[5] > 0)
        return strokes.only((low <= high).all(axis=0))  # false too at the gaps in a line

    def __add__(self, other: Self) -> Self:
        both = zip(vars(self).values(), vars(other).values(), strict=True)
        return type(self)(*(np.concatenate(pair, axis=-1) for pair in both))

    def only(self, chosen: NDArray[np.bool_]) -> Self:
        return type(self)(*(rows.compress(chosen, axis=-1) for rows in vars(self).values()))

    def markers(self) -> Self:
        return self.only((self.ends[0] == self.ends[2]) & (self.ends[1] == self.ends[3]))

    def near(self, box: Box) -> Self:
        """Those that may touch `box`."""
        left, bottom, right, top = self.bounds
        across = (left < box.right) & (box.left < right)
        return self.only(across & (bottom < box.top) & (box.bottom < top))

    def touching(self, boxes: Array) -> NDArray[np.bool_]:
        """For each box, given as a row of left, bottom, right and top: which strokes touch it."""
        left, bottom, right, top = boxes.T[..., None]
        x0, y0, x1, y1 = self.ends
        run, rise = x1 - x0, y1 - y0
        overlap = (self.bounds[0] < right) & (left < self.bounds[2])
        overlap &= (self.bounds[1] < top) & (bottom < self.bounds[3])
        # Measured square to the stroke, the box's centre must be no further off than its corners.
        centre = run * ((bottom + top) / 2 - y0) - rise * ((left + right) / 2 - x0)
        corner = abs(run) * ((top - bottom) / 2) + abs(rise) * ((right - left) / 2)
        return np.asarray(overlap & (abs(centre) <= corner + self.radius * np.hypot(run, rise)))


NO_STROKES = Strokes.of([])
