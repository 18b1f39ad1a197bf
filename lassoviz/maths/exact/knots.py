"""Weights that are piecewise linear in λ, stored for the features that ever have any."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lassoviz.maths.checks import Array, Indices, checked_lambdas


class Event(NamedTuple):
    """The features that have a weight just below this knot but not at it, and the reverse."""

    lam: float
    entered: tuple[int, ...]
    left: tuple[int, ...]


class Knots:
    """Falling `lambdas`, and at each a row of `support_weights` for the features in `support`."""

    def __init__(self, lambdas: Array, support: Indices, support_weights: Array, p: int) -> None:
        self.lambdas, self.support, self.support_weights = lambdas, support, support_weights
        self.n_features = p

    def __repr__(self) -> str:
        span = f"λ from {self.lambdas[0]:.6g} to {self.lambdas[-1]:.6g}"
        size = f"{self.n_features} features, {len(self.lambdas)} knots"
        return f"{type(self).__name__}({size}, {span})"

    @cached_property
    def weights(self) -> Array:
        """A row for each knot and a column for each feature."""
        return self._spread(self.support_weights)

    def at(self, lam: ArrayLike) -> Array:
        """The weights at λ; for an array of λ, a row for each."""
        return self._spread(self.support_at(lam))

    def support_at(self, lam: ArrayLike) -> Array:
        """Like `at`, but only for the features in `support`."""
        lams = checked_lambdas(lam)
        if lams.size and lams.min() < self.lambdas[-1]:
            raise ValueError(
                f"λ = {lams.min():g} is below the end of this path, lam_min = {self.lambdas[-1]:g}"
            )
        above, below, share = locate(self.lambdas, lams)
        share, weights = share[..., None], self.support_weights
        return share * weights[above] + (1 - share) * weights[below]

    @cached_property
    def events(self) -> list[Event]:
        """What happens at each knot."""
        at = self.support_weights != 0
        above, below = np.r_[at[:1], at[:-1]], np.r_[at[1:], at[-1:]]
        return [
            Event(lam, tuple(self.support[entered].tolist()), tuple(self.support[left].tolist()))
            for lam, entered, left in zip(
                self.lambdas.tolist(), below & ~at, above & ~at, strict=True
            )
        ]

    @cached_property
    def enters_at(self) -> Array:
        """The λ below which each feature first has a weight; NaN if it never does."""
        lams = np.full(self.n_features, np.nan)
        lams[self.support] = self.lambdas[(self.support_weights != 0).argmax(axis=0) - 1]
        return lams

    def _spread(self, support_weights: Array) -> Array:
        weights = np.zeros((*support_weights.shape[:-1], self.n_features))
        weights[..., self.support] = support_weights
        return weights


def locate(knots: Array, lams: Array) -> tuple[Indices, Indices, Array]:
    """The knots above and below each λ, and the share of the one above in the blend."""
    below = np.minimum((-knots).searchsorted(-lams), len(knots) - 1)
    above = np.maximum(below - 1, 0)
    gaps = np.where(below, knots[above] - knots[below], np.inf)
    return above, below, np.asarray((lams - knots[below]) / gaps)
