"""One axis of a panel: its name, its range, and where its ticks go."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from lassoviz.maths.checks import Array
from lassoviz.scenes.style import number

UNITS = ((1e9, "bn"), (1e6, "M"), (1e3, "k"))
FAR_BELOW = 1e-9  # where a log axis puts zero, as a share of its low end


@dataclass(frozen=True)
class Axis:
    """From `start` to `end`, which may run downward. `ticks` maps places to words; {} is none."""

    label: str
    start: float
    end: float
    log: bool = False
    ticks: Mapping[float, str] | None = None

    def __post_init__(self) -> None:
        ends = np.array([self.start, self.end])
        if not np.isfinite(ends).all() or self.start == self.end or (self.log and ends.min() <= 0):
            raise ValueError(f"the axis {self.label!r} cannot run from {self.start} to {self.end}")

    @classmethod
    def between(cls, label: str, one: float, other: float) -> "Axis":
        """An axis that runs upward, whichever end is given first."""
        return cls(label, min(one, other), max(one, other))

    def share(self, values: ArrayLike) -> Array:
        """How far along the axis each value lies: 0 at its start and 1 at its end."""
        places: Array = np.asarray(values, dtype=float)
        if not self.log:
            return (places - self.start) / (self.end - self.start)
        floor = min(self.start, self.end) * FAR_BELOW
        decades: Array = np.log(np.maximum(places, floor) / self.start)
        return decades / float(np.log(self.end / self.start))

    def share_of(self, value: float) -> float:
        """`share` for one value: a frame asks for many, and arrays are slow to make."""
        if not self.log:
            return (value - self.start) / (self.end - self.start)
        floor = min(self.start, self.end) * FAR_BELOW
        return math.log(max(value, floor) / self.start) / math.log(self.end / self.start)

    def value(self, shares: ArrayLike) -> Array:
        """The inverse of `share`."""
        along: Array = np.asarray(shares, dtype=float)
        if self.log:
            return self.start * (self.end / self.start) ** along
        return self.start + along * (self.end - self.start)

    def tick_marks(self, most: int) -> Mapping[float, str]:
        """About `most` round values in range, and how each is written."""
        if self.ticks is not None:
            return self.ticks
        ends = np.sort([self.start, self.end])
        if self.log and ends[1] / ends[0] >= 100:
            low, high = np.log10(ends)
            places = 10.0 ** _round_places(low, high, max(1, (high - low) / most))
        elif self.log and ends[1] / ends[0] >= 10:  # there may be only one power of ten
            decades = 10.0 ** (np.floor(np.log10(ends[0])) + np.arange(3))
            places = np.outer(decades, (1, 2, 5) if most > 4 else (1, 3)).ravel()
        else:
            places = _round_places(ends[0], ends[1], (ends[1] - ends[0]) / most)
        inside = places[abs(self.share(places) - 0.5) <= 0.5 + 1e-9]
        return dict(zip(inside.tolist(), _tick_words(inside.tolist(), self.log), strict=True))


def _round_places(low: float, high: float, least_gap: float) -> Array:
    """Evenly spaced round numbers in a range: at least two, though they be closer than asked."""
    decade = 10.0 ** math.floor(math.log10(least_gap))
    gaps = [k * decade for k in (10, 5, 2, 1, 0.5, 0.2)]
    widest = min(gap for gap in gaps if gap >= least_gap * (1 - 1e-9))
    for gap in gaps[gaps.index(widest) :]:
        places = gap * np.arange(np.ceil(low / gap - 1e-9), np.floor(high / gap + 1e-9) + 1)
        if len(places) >= 2:
            break
    return places


def _tick_words(places: list[float], log: bool) -> list[str]:
    """Ticks written briefly, as 200k or 1.5M at the scale of house prices, and all different."""
    largest = max(map(abs, places), default=0)
    size, letter = 1.0, ""
    if not log and 1e5 <= largest < 1e12:
        size, letter = next(unit for unit in UNITS if largest >= unit[0])
    for digits in range(6, 18):
        words = [number(place / size, digits) + letter if place else "0" for place in places]
        if len(set(words)) == len(words):
            break
    return words
