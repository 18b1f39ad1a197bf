"""What a reader can change in a scene, described as plain data."""

import math
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from lassoviz.maths.checks import checked_lambda
from lassoviz.scenes.style import number, rounded

State = dict[str, Any]
Coordinates = tuple[tuple[float, float], ...]
FEWEST_STOPS = 150  # with fewer, a drag cannot show a new picture on every frame of the display


@dataclass(frozen=True)
class Slider:
    """A number. The handle lands on `stops` and `landmarks`; any value in `limits` can be typed."""

    name: str
    label: str
    value: float
    stops: Sequence[float]
    landmarks: Mapping[str, float] = field(default_factory=dict)
    limits: tuple[float, float] | None = None  # the first and last stops, unless given
    seconds_per_step: float | None = None  # makes it a count of steps, with a play button

    @property
    def bounds(self) -> tuple[float, float]:
        return self.limits or (min(self.stops), max(self.stops))

    def checked(self, value: Any) -> float:
        low, high = self.bounds
        if (low, high) == (0, math.inf):
            return checked_lambda(value, self.label)
        if not isinstance(value, int | float | np.number) or not low <= float(value) <= high:
            span = f"from {number(low, 6)} to {number(high, 6)}"
            raise ValueError(f"{self.name} must be a number {span}, not {value!r}")
        if self.seconds_per_step and float(value) % 1:
            raise ValueError(f"{self.name} must be a whole number, not {value!r}")
        return int(value) if self.seconds_per_step else float(value)


@dataclass(frozen=True)
class Choice:
    """One of several words: buttons if they are few, a menu if they are many."""

    name: str
    label: str
    value: str
    options: Sequence[str]

    def checked(self, value: Any) -> str:
        if str(value) not in self.options:
            known = textwrap.shorten(", ".join(map(repr, self.options)), 200, placeholder=" …")
            raise ValueError(f"{self.name} must be one of {known}; not {value!r}")
        return str(value)


@dataclass(frozen=True)
class Points:
    """Points to drag in a panel or several, whose axes are linear and set in the backdrop.

    The first preset is the opening value. With no kernel, the presets are all there is.
    """

    name: str
    label: str
    panel: int | tuple[int, ...]
    presets: Mapping[str, Coordinates]

    @property
    def value(self) -> Coordinates:
        return next(iter(self.presets.values()))

    def checked(self, value: Any) -> Coordinates:
        if isinstance(value, str):
            value = self.presets[Choice(self.name, "", "", list(self.presets)).checked(value)]
        points = np.asarray(value, dtype=float)
        if points.ndim != 2 or points.shape[1] != 2 or not np.isfinite(points).all():
            raise ValueError(f"{self.name} must be a list of finite (x, y) pairs")
        return tuple((x, y) for x, y in points.tolist())


Control = Slider | Choice | Points


def even_stops(low: float, high: float, fewest: int = FEWEST_STOPS) -> list[float]:
    """At least `fewest` round, evenly spaced numbers from `low` to `high`."""
    widest = (high - low) / fewest
    decade = 10.0 ** math.floor(math.log10(widest))
    step = max(k * decade for k in (1, 2, 2.5, 4, 5) if k * decade <= widest * (1 + 1e-9))
    counts = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    return [rounded(k * step, 12) for k in counts]


def log_stops(low: float, high: float, count: int = FEWEST_STOPS + 10) -> list[float]:
    """About `count` round numbers from `low` to `high`, evenly spaced on a log axis."""
    digits = 3 if high / low > 20 else 5
    return sorted({low, high, *(rounded(x, digits) for x in np.geomspace(low, high, count)[1:-1])})


def lambda_slider(
    value: float, stops: Iterable[float], landmarks: Mapping[str, float], lowest: float = 0
) -> Slider:
    """The λ slider, whose box takes any λ from `lowest` up. Put every threshold among `stops`."""
    places = sorted({float(stop) for stop in stops})
    return Slider("lam", "λ", value, places, landmarks, (lowest, math.inf))


def step_slider(
    last: int,
    value: int = 0,
    landmarks: Mapping[str, float] | None = None,
    seconds_per_step: float = 0.5,
) -> Slider:
    """Steps 0 to `last` of an algorithm: play, pause, step and scrub."""
    steps = range(max(last, 1) + 1)
    return Slider("step", "step", value, steps, landmarks or {}, None, seconds_per_step)
