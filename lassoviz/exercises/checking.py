"""Try the reader's function on cases, and say which one fails first, with a hint as to why."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lassoviz.exercises.attempts import (
    Arguments,
    Failure,
    Function,
    attempt,
    call_text,
    name_of,
    result_of,
    written,
)
from lassoviz.maths.checks import Array

TOLERANCE = 1e-6  # relative: far more than rounding, and far less than any mistake
DIGITS = 7  # enough to show a miss of that size
Inspector = Callable[[Any], str | None]  # says what is wrong with a result, if anything is


@dataclass(frozen=True)
class Case:
    """One call to try. `mistakes` pairs typical wrong results with hints of their own."""

    about: str
    arguments: Arguments
    expected: ArrayLike | Inspector
    hint: str = ""
    mistakes: Sequence[tuple[ArrayLike, str]] = ()
    zero_tolerance: float = 0.0  # an expected zero must be exact, unless this allows otherwise

    def run(self, function: Function) -> None:
        """Raise a Failure unless `function` gets this case right."""
        if callable(self.expected):
            if fault := self.expected(result_of(function, self.arguments)):
                raise Failure(f"{fault}\n{self.hint}".strip())
            return
        expected = np.asarray(self.expected, dtype=float)
        result = attempt(function, self.arguments, expected.shape)
        if not (agrees := self._agrees(result, expected)).all():
            hints = (hint for wrong, hint in self.mistakes if self._agrees(result, wrong).all())
            call, miss = call_text(function, self.arguments), _miss(result, expected, agrees)
            raise Failure(f"{call} returns {miss}.\n{next(hints, self.hint)}".strip())

    def _agrees(self, result: Array, expected: ArrayLike) -> Any:
        target = np.asarray(expected, dtype=float)
        return np.isclose(result, target, rtol=TOLERANCE, atol=self.zero_tolerance)


class Feedback(NamedTuple):
    outcome: Literal["right", "wrong", "unfinished"]
    message: str


@dataclass(frozen=True)
class Exercise:
    """A function for the reader to write: its cases, easiest first, and a word for success."""

    cases: Callable[[], Iterable[Case]]
    praise: str

    def check(self, function: Function) -> None:
        """Print how `function` does. This never raises, so the rest of a notebook still runs."""
        print(self.feedback(function).message)

    def feedback(self, function: Function) -> Feedback:
        """How `function` does, as data."""
        cases = list(self.cases())
        failures = [_failure_of(case, function) for case in cases]
        if all(failure and failure.unfinished for failure in failures):
            return Feedback(
                "unfinished",
                f"Your turn: {name_of(function)} returns nothing yet.\n"
                "Replace the ... with your code, `return` the result, and run it again.",
            )
        for case, failure in zip(cases, failures, strict=True):
            if failure:
                lines = [f"✗ Not yet, for {case.about}:", str(failure)]
                if failure.unfinished:
                    lines.append("Does every way through your function end in a `return`?")
                if passed := failures.count(None):
                    lines.append(f"It is right in {passed} of the {len(cases)} cases.")
                return Feedback("wrong", "\n".join(lines))
        return Feedback("right", f"✓ {name_of(function)} is right in every case. {self.praise}")


def _failure_of(case: Case, function: Function) -> Failure | None:
    try:
        case.run(function)
    except Failure as failure:
        return failure
    return None


def _miss(result: Array, expected: Array, agrees: Any) -> str:
    """What was returned and what should have been, for the first entry that is wrong."""
    first = tuple(np.argwhere(~agrees)[0].tolist())
    got, wanted = written(result[first], DIGITS), written(expected[first], DIGITS)
    if not first:
        return f"{got}, but it should be {wanted}"
    return f"{written(result)}, but entry {list(first)} should be {wanted}, not {got}"
