"""A question that a figure asks before it shows its answer, described as plain data."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from lassoviz.scenes.controls import State
from lassoviz.scenes.style import number


class Answer(NamedTuple):
    """Something that the reader may guess, and what they are then told."""

    words: str
    reply: str
    right: bool = False


@dataclass(frozen=True)
class Pick:
    """Guess with one press. Each answer's reply says why it is right, or why it tempts."""

    replies: Mapping[str, str]
    right: str

    @property
    def prompt(self) -> str:
        return f"Predict: {' · '.join(self.replies)}"

    def answers(self) -> list[Answer]:
        return [
            Answer(words, f"You said “{words}”. {reply}", words == self.right)
            for words, reply in self.replies.items()
        ]


@dataclass(frozen=True)
class Estimate:
    """Guess with a slider. A guess within `tolerance` of `right` is right."""

    label: str
    stops: Sequence[float]
    right: float
    tolerance: float
    too_low: str
    too_high: str

    @property
    def prompt(self) -> str:
        return f"Predict: {self.label}, from {number(self.stops[0])} to {number(self.stops[-1])}."

    def answers(self) -> list[Answer]:
        return [self._answer(stop) for stop in self.stops]

    def _answer(self, guess: float) -> Answer:
        words, right = number(guess, 4), bool(abs(guess - self.right) <= self.tolerance)
        miss = self.too_low if guess < self.right else self.too_high
        return Answer(words, f"You said {words}. {'Well judged.' if right else miss}", right)


@dataclass(frozen=True)
class Sketch:
    """Guess by drawing a curve, which stays on the answer: give that panel the same axes there."""

    panel: int
    reply: str

    @property
    def prompt(self) -> str:
        return "Predict: sketch the curve that you expect."

    def answers(self) -> list[Answer]:
        return [Answer("a sketch", f"The dashed line is yours. {self.reply}")]


@dataclass(frozen=True)
class Prediction:
    """Until the reader commits, the figure shows only `question` and whatever `draw` draws."""

    question: str
    draw: Callable[..., None]  # takes a blank panel for each place in the scene's layout
    guess: Pick | Estimate | Sketch
    truth: str  # told after any guess, or none
    reveal: State = field(default_factory=dict)  # where the controls stand for the answer
