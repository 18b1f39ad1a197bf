"""A question that a figure asks before it shows its answer, described as plain data."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from lassoviz.scenes.controls import State


@dataclass(frozen=True)
class Pick:
    """Guess with one press. Each answer's reply says why it is right, or why it tempts."""

    replies: Mapping[str, str]
    right: str


@dataclass(frozen=True)
class Estimate:
    """Guess with a slider. A guess within `tolerance` of `right` is right."""

    label: str
    stops: Sequence[float]
    right: float
    tolerance: float
    too_low: str
    too_high: str


@dataclass(frozen=True)
class Sketch:
    """Guess by drawing a curve, which stays on the answer: give that panel the same axes there."""

    panel: int
    reply: str


@dataclass(frozen=True)
class Prediction:
    """Until the reader commits, the figure shows only `question` and whatever `draw` draws."""

    question: str
    draw: Callable[..., None]  # takes a blank panel for each place in the scene's layout
    guess: Pick | Estimate | Sketch
    truth: str  # told after any guess, or none
    reveal: State = field(default_factory=dict)  # where the controls stand for the answer
