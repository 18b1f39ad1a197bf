"""What a path offers, whichever engine traces it."""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from lassoviz.maths.checks import Array, Indices, checked_lambda
from lassoviz.maths.chunks import Progress
from lassoviz.maths.knots import Knots, SupportChange, checked_within
from lassoviz.maths.objective import Solution
from lassoviz.maths.problem import ROUNDING, Problem

FURTHER = 3  # on a large problem, `past` goes this many times lower than it must


class Path(Knots, ABC):
    """The weights and pulls at every λ from `lam_min` up, worked out when they are first needed.

    As `Knots` it is the whole path down to `end`. No answer depends on what was asked before.
    """

    end: float

    def __init__(
        self, problem: Problem, lam_max: float, lam_min: float, progress: Progress | None
    ) -> None:
        self.problem, self.n_features, self.progress = problem, problem.p, progress
        self.lam_max, self.lam_min = lam_max, lam_min
        self._recent: Knots | None = None

    def __repr__(self) -> str:
        return f"Path({self.summary()})"

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"progress": None}

    @abstractmethod
    def _covering(self, lams: Array) -> Knots:
        """Knots that are right at each of these λs."""

    @abstractmethod
    def _down_to(self, lam: float) -> Knots: ...

    @abstractmethod
    def pulls(self, lam: ArrayLike) -> Array:
        """Each feature's pull at λ; for an array of λ, a row for each."""

    def _checked(self, lam: ArrayLike) -> Array:
        """λmax is λmax, however it was rounded by whoever worked it out."""
        lams = checked_within(lam, min(self.lam_min, self.lam_max))
        return np.where(lams > self.lam_max * (1 - ROUNDING), self.lam_max, lams)

    def at(self, lam: ArrayLike) -> Array:
        lams = self._checked(lam)
        return self._covering(lams).at(lams)

    def support_at(self, lam: ArrayLike) -> Array:
        return self.at(lam)[..., self.support]

    def intercept_at(self, lam: ArrayLike) -> Array:
        lams = self._checked(lam)
        return self._covering(lams).intercept_at(lams)

    def solution(self, lam: float) -> Solution:
        return super().solution(checked_lambda(lam))

    def down_to(self, lam: float) -> Knots:
        """The path from λmax to `lam`."""
        lam = float(self._checked(lam))
        if not self._recent or self._recent.lambdas[-1] != lam:
            self._recent = self._down_to(lam)
        return self._recent

    def past(self, lam: float) -> Knots:
        """The path from λmax to `lam`, and as much further as is cheap."""
        lam = float(self._checked(lam))
        further = self.end if self.problem.is_small else max(lam / FURTHER, self.end)
        return self.down_to(min(lam, further))

    def traced_to(self, lam: float | None) -> Self:
        """Do the work down to `lam`, or to the end, now. Later work reports no progress."""
        self.down_to(self.end if lam is None else lam)
        if self.progress:
            self.progress(1.0)
        self.progress = None
        return self

    def correlations(self, features: ArrayLike) -> Array:
        """The cosine of a feature with every feature; for an array of features, a row for each.

        For centred columns that is their correlation. A column of zeros has 0 throughout.
        """
        return self.problem.correlations(features)

    @cached_property
    def whole(self) -> Knots:
        return self.down_to(self.end)

    @cached_property
    def lambdas(self) -> Array:  # type: ignore[override]
        return self.whole.lambdas

    @cached_property
    def support(self) -> Indices:  # type: ignore[override]
        return self.whole.support

    @cached_property
    def support_weights(self) -> Array:  # type: ignore[override]
        return self.whole.support_weights

    @cached_property
    def intercepts(self) -> Array:  # type: ignore[override]
        return self.whole.intercepts

    @cached_property
    def events(self) -> list[SupportChange]:
        return self.whole.events

    @cached_property
    def changes(self) -> dict[int, list[float]]:
        return self.whole.changes
