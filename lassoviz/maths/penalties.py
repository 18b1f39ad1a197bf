"""The Lasso's relatives, for one feature of length one: each is a change to the V.

With Sx = 1 the objective is w² − P·w + charge(w), give or take a constant. P is the pull at zero.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from lassoviz.maths.checks import Array
from lassoviz.maths.univariate import soft_threshold


class Penalty(ABC):
    """A charge for a weight, and the valleys that it leaves in the objective."""

    @abstractmethod
    def charge(self, w: Array) -> Array:
        """The penalty at each w."""

    @abstractmethod
    def valleys(self, pull: float) -> list[float]:
        """Every weight from which no small step goes downhill, nearest to zero first."""

    def objective(self, w: Array, pull: float) -> Array:
        return w**2 - pull * w + self.charge(w)

    def weight(self, pull: float) -> float:
        """The bottom of the lowest valley. Zero wins a tie."""
        valleys = self.valleys(pull)
        return valleys[self.objective(np.array(valleys), pull).argmin()]


@dataclass(frozen=True)
class ElasticNet(Penalty):
    """λ|w| + μw². With μ = 0 it is the Lasso."""

    lam: float
    mu: float

    def charge(self, w: Array) -> Array:
        return self.lam * abs(w) + self.mu * w**2

    def valleys(self, pull: float) -> list[float]:
        return [soft_threshold(pull, self.lam) / (2 + 2 * self.mu)]


@dataclass(frozen=True)
class BestSubset(Penalty):
    """One toll for any weight but zero."""

    toll: float

    def charge(self, w: Array) -> Array:
        return np.where(w == 0, 0.0, self.toll)

    def valleys(self, pull: float) -> list[float]:
        return [0.0, pull / 2] if pull else [0.0]


@dataclass(frozen=True)
class MinimaxConcave(Penalty):
    """MCP: λ|w| − w²/(2γ) as far as |w| = γλ, and level from there on."""

    lam: float
    gamma: float

    def charge(self, w: Array) -> Array:
        size: Array = np.minimum(abs(w), self.gamma * self.lam)
        return self.lam * size - size**2 / (2 * self.gamma)

    def valleys(self, pull: float) -> list[float]:
        on_the_level = abs(pull) / 2 > self.gamma * self.lam
        bend = 2 - 1 / self.gamma  # the objective's second derivative, short of the level part
        if bend > 0:
            return [pull / 2 if on_the_level else soft_threshold(pull, self.lam) / bend]
        if not on_the_level:
            return [0.0]
        return [0.0, pull / 2] if abs(pull) < self.lam else [pull / 2]
