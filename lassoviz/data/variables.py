"""How the features and the target stand to the user's own columns."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Protocol

from lassoviz.maths.checks import Array


class Outcomes(NamedTuple):
    """The values of the target that 1 and 0 stand for."""

    yes: str
    no: str


@dataclass(frozen=True)
class Variable:
    """One of the user's own columns, and the features that came from it."""

    name: str
    features: Sequence[int]  # columns of X
    levels: Sequence[str] = ()  # the level of each feature; none for a number
    baseline: str | None = None  # of two levels, the one that has no feature


class Encoder(Protocol):
    """Whatever makes features of raw rows: an Encoding, or a fitted model's own first steps."""

    @property
    def variables(self) -> Sequence[Variable]: ...

    @property
    def left_out(self) -> Mapping[str, str]:
        """Why each of the other columns is no feature."""

    def apply(self, rows: Any) -> Array: ...

    def without(self, removed: Iterable[int]) -> "Encoder": ...


def variables_among(variables: Iterable[Variable], rest: list[int]) -> list[Variable]:
    """The variables as they are once X has only the columns in `rest`."""
    moved, found = {old: new for new, old in enumerate(rest)}, []
    for variable in variables:
        if features := [moved[j] for j in variable.features if j in moved]:
            pairs = zip(variable.features, variable.levels, strict=False)
            levels = tuple(level for j, level in pairs if j in moved)
            found.append(replace(variable, features=features, levels=levels))
    return found
