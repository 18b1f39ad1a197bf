"""Weights that are piecewise linear in λ, stored for the features that ever have any."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lassoviz.maths.checks import Array, Indices, checked_lambdas
from lassoviz.maths.objective import Solution


class SupportChange(NamedTuple):
    """The features that have a weight just below this knot but not at it, and the reverse."""

    lam: float
    entered: tuple[int, ...]
    left: tuple[int, ...]


class Knots:
    """Falling `lambdas`, and at each an intercept and a row of weights for those in `support`."""

    def __init__(
        self,
        lambdas: Array,
        support: Indices,
        support_weights: Array,
        p: int,
        intercepts: Array | None = None,
    ) -> None:
        self.lambdas, self.support, self.support_weights = lambdas, support, support_weights
        self.intercepts = np.zeros(len(lambdas)) if intercepts is None else intercepts
        self.n_features = p

    def __repr__(self) -> str:
        return f"Knots({self.summary()})"

    def summary(self) -> str:
        span = f"λ from {self.lambdas[0]:.6g} to {self.lambdas[-1]:.6g}"
        return f"{self.n_features} features, {len(self.lambdas)} knots, {span}"

    @cached_property
    def weights(self) -> Array:
        """A row for each knot and a column for each feature."""
        return self._spread(self.support_weights)

    def at(self, lam: ArrayLike) -> Array:
        """The weights at λ; for an array of λ, a row for each."""
        return self._spread(self.support_at(lam))

    def support_at(self, lam: ArrayLike) -> Array:
        """Like `at`, but only for the features in `support`."""
        return self._blended(self.support_weights, lam)

    def intercept_at(self, lam: ArrayLike) -> Array:
        return self._blended(self.intercepts[:, None], lam)[..., 0]

    def solution(self, lam: float) -> Solution:
        return Solution(lam, self.at(lam), float(self.intercept_at(lam)))

    def only_at(self, lambdas: Array) -> "Knots":
        """The rows at these λs, and just the features that have a weight in one."""
        weights = self.support_at(lambdas)
        used, intercepts = weights.any(axis=0), self.intercept_at(lambdas)
        return Knots(lambdas, self.support[used], weights[:, used], self.n_features, intercepts)

    def sorted(self) -> "Knots":
        """With the rows in order of falling λ, and no λ twice."""
        order = np.unique(self.lambdas, return_index=True)[1][::-1]
        rows = self.lambdas[order], self.support, self.support_weights[order]
        return Knots(*rows, self.n_features, self.intercepts[order])

    def levels(self, means: Array) -> Array:
        """At each knot, the score where every feature is at its mean."""
        return self.intercepts + self.support_weights @ means[self.support]

    def down_to(self, lam: float) -> "Knots":
        """The knots above λ, and then λ itself."""
        last = min(lam, self.lambdas[0])
        return self.only_at(np.append(self.lambdas[self.lambdas > last], last))

    @cached_property
    def events(self) -> list[SupportChange]:
        """What happens at each knot."""
        at = self.support_weights != 0
        above, below = np.r_[at[:1], at[:-1]], np.r_[at[1:], at[-1:]]
        entered = (tuple(self.support[row].tolist()) for row in below & ~at)
        left = (tuple(self.support[row].tolist()) for row in above & ~at)
        return list(map(SupportChange, self.lambdas.tolist(), entered, left))

    @cached_property
    def changes(self) -> dict[int, list[float]]:
        """For each feature that ever enters, the falling λ at which it enters, exits, enters..."""
        at = self.support_weights != 0
        between_knots = np.r_[at[:1], at[:-1] | at[1:]]
        places, knots = np.diff(between_knots, axis=0).T.nonzero()
        found: dict[int, list[float]] = {}
        for j, lam in zip(self.support[places].tolist(), self.lambdas[knots].tolist(), strict=True):
            found.setdefault(j, []).append(lam)
        return found

    @cached_property
    def enters_at(self) -> Array:
        """The λ below which each feature first has a weight: NaN if never, infinite if always."""
        lams = np.full(self.n_features, np.nan)
        lams[list(self.changes)] = [changes[0] for changes in self.changes.values()]
        lams[self.support[self.support_weights[0] != 0]] = np.inf
        return lams

    def _blended(self, rows: Array, lam: ArrayLike) -> Array:
        above, below, share = locate(self.lambdas, checked_within(lam, self.lambdas[-1]))
        share = share[..., None]
        return share * rows[above] + (1 - share) * rows[below]

    def _spread(self, support_weights: Array) -> Array:
        weights = np.zeros((*support_weights.shape[:-1], self.n_features))
        weights[..., self.support] = support_weights
        return weights


def checked_within(lam: ArrayLike, lam_min: float) -> Array:
    lams = checked_lambdas(lam)
    if lams.size and lams.min() < lam_min:
        raise ValueError(f"λ = {lams.min():g} is below the end of this path, lam_min = {lam_min:g}")
    return lams


def locate(knots: Array, lams: Array) -> tuple[Indices, Indices, Array]:
    """The knots above and below each λ, and the share of the one above in the blend."""
    below = np.minimum((-knots).searchsorted(-lams), len(knots) - 1)
    above = np.maximum(below - 1, 0)
    gaps = np.where(below, knots[above] - knots[below], np.inf)
    return above, below, np.asarray((lams - knots[below]) / gaps)


def stacked(pieces: list[tuple[Indices, Array]]) -> tuple[Indices, Array]:
    """Blocks of rows, each on columns of its own, as one block on the columns that are used."""
    used = [(columns, block, block.any(axis=0)) for columns, block in pieces]
    support = np.unique(np.concatenate([columns[moved] for columns, _, moved in used]))
    weights, row = np.zeros((sum(len(block) for _, block in pieces), len(support))), 0
    for columns, block, moved in used:
        weights[row : row + len(block), support.searchsorted(columns[moved])] = block[:, moved]
        row += len(block)
    return support, weights


def joined(parts: list[Knots]) -> Knots:
    """The rows of all the parts, in the order given."""
    support, weights = stacked([(part.support, part.support_weights) for part in parts])
    lambdas = np.concatenate([part.lambdas for part in parts])
    intercepts = np.concatenate([part.intercepts for part in parts])
    return Knots(lambdas, support, weights, parts[0].n_features, intercepts)
