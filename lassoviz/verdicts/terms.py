"""The user's own terms for a fit: what they call λ, and what a weight is per."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from lassoviz.maths.checks import Array, Indices
from lassoviz.maths.conventions import from_convention
from lassoviz.maths.digits import brief


@dataclass(frozen=True)
class Setting:
    """Another name for λ. It is λ / factor, or factor / λ if it runs backwards, as C does."""

    name: str
    factor: float
    runs_backwards: bool = False

    @classmethod
    def alpha(cls, n_rows: int) -> "Setting":
        return cls("alpha", from_convention(1, "sklearn", n_rows))

    def value(self, lam: float) -> float:
        if self.runs_backwards:
            return self.factor / lam if lam else math.inf
        return lam / self.factor

    def words(self, lam: float, digits: int = 3) -> str:
        """'alpha = 0.95'."""
        value = self.value(lam)
        return f"{self.name} = {'infinity' if math.isinf(value) else brief(value, digits)}"

    def beside_lambda(self, lam: float, digits: int = 3) -> str:
        """'λ = 840 (alpha = 0.95)'."""
        return f"λ = {brief(lam, digits)} ({self.words(lam, digits)})"


@dataclass(frozen=True, eq=False)
class Units:
    """The Lasso saw slope × column + offset, for each column that is shown to the user.

    A step is what a column rises by when it rises by one: 'unit of log(income)'. It is empty
    where the feature's name says that already.
    """

    slopes: Array
    offsets: Array
    steps: Sequence[str]

    @classmethod
    def unchanged(cls, p: int) -> "Units":
        return cls(np.ones(p), np.zeros(p), [""] * p)

    @property
    def are_unchanged(self) -> bool:
        return bool((self.slopes == 1).all() and not self.offsets.any())

    def on_columns(self, columns: Indices) -> "Units":
        return Units(self.slopes[columns], self.offsets[columns], [self.steps[j] for j in columns])


@dataclass(frozen=True, eq=False)
class Terms:
    """How to speak of a fit. The last three are for a model that was fitted elsewhere."""

    setting: Setting
    units: Units
    is_of_model: bool = False
    to_target: Callable[[Array], Array] | None = None  # undoes a transformation of the target
    unexplained: str = ""  # why no reason can be given, if none can

    def on_columns(self, columns: Indices) -> "Terms":
        return replace(self, units=self.units.on_columns(columns))
