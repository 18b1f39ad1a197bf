"""The verdict on every feature at one λ, and the numbers that decide it."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from lassoviz.maths.checks import Array, Indices, Mask
from lassoviz.maths.optimality import pulls
from lassoviz.verdicts.fit import Fit

CLOSE = 0.1  # a call is close when a pull is within this share of λ of going the other way
QUIETER = 1.5  # a column's scale is blamed only if a kept column's is this many times larger
MOST_RIVALS = 3


class Rival(NamedTuple):
    """A kept feature as another sees it: how alike they are, and how far it moves the pull."""

    feature: int
    correlation: float
    amount: float


class Judgement:
    """Of the exact Lasso at λ, or of `weights` that some other solver found there."""

    def __init__(self, fit: Fit, lam: float, weights: Array | None = None) -> None:
        self.fit, self.lam = fit, lam
        fitted, X, y = fit.fitted, fit.design.X, fit.design.y
        self.exact_weights = fitted.path.at(lam)
        if weights is None:
            self.weights, self.pulls = self.exact_weights, fitted.path.pulls(lam)
        else:
            self.weights = weights
            self.pulls = pulls(X - fitted.means, y - fitted.problem.y_mean, weights) / fitted.scales
        self.is_kept = self.weights != 0
        self.kept = np.flatnonzero(self.is_kept)

    @cached_property
    def correlations(self) -> Array:
        """A row for each kept feature: its correlation with every feature."""
        return self.fit.fitted.path.correlations(self.kept)

    @cached_property
    def reach(self) -> Array:
        """What each feature's weight takes from the pull of a copy of it that has unit variance."""
        return np.asarray(2 * self.fit.n * self.fit.spreads * self.weights)

    def amounts(self, j: int) -> Array:
        """2(xⱼ·xₖ)wₖ for each kept k. Together they are j's pull alone minus its pull now."""
        return np.asarray(self.fit.loudness[j] * self.correlations[:, j] * self.reach[self.kept])

    @cached_property
    def partial_pulls(self) -> Array:
        """Each feature's pull on what the others leave unexplained: past ±λ, it is kept."""
        return self.pulls + self.fit.loudness * self.reach

    @cached_property
    def close(self) -> Mask:
        return abs(abs(self.partial_pulls) - self.lam) < CLOSE * self.lam

    @cached_property
    def unshrunk(self) -> Array:
        """The weights of least squares on the kept features alone."""
        kept, fit, weights = self.kept, self.fit, self.weights.copy()
        gram = self.correlations[:, kept] + 1e-13 * np.eye(len(kept))  # twins may both be kept
        step = np.linalg.solve(gram, self.pulls[kept] / fit.loudness[kept])
        weights[kept] += step / (2 * fit.n * fit.spreads[kept])
        return weights

    @cached_property
    def standardized(self) -> "Judgement":
        """The Lasso on standardized columns that fits the rows as closely as this one."""
        fit = self.fit
        if fit.has_one_scale:
            return self
        return Judgement(fit.rescaled, fit.matching_lambda(self.lam, fit.rescaled))

    @cached_property
    def kept_up_to_copies(self) -> Mask:
        return self.fit.with_copies(self.is_kept)

    @cached_property
    def is_strong(self) -> Mask:
        """Which features the Lasso would keep if each were the only one."""
        return abs(self.fit.alone) > self.lam

    @cached_property
    def verdicts(self) -> list[str]:
        """The first of these that is true of each feature."""
        fit, lam = self.fit, self.lam
        is_quiet = QUIETER * fit.loudness < fit.loudness[self.kept].max(initial=0)
        fair = self.standardized
        does_better = fair.kept_up_to_copies | (fair.is_strong & ~self.is_strong)
        tests = {
            "constant": fit.spreads == 0,
            "twin": np.isin(np.arange(fit.p), list(fit.twins)),
            "kept": self.is_kept,
            "overlooked": (abs(self.pulls) > lam) & (self.exact_weights != 0),
            "scale": is_quiet & does_better,
            "covered": self.is_strong & self.is_kept.any(),
        }
        return list(np.select(list(tests.values()), list(tests), "weak").tolist())

    def rivals(self, j: int) -> list[Rival]:
        """The few features that do most to hold j at zero or, if it is kept, to push it off."""
        largest = self.largest_amounts[j]
        return [Rival(*entry) for entry in largest if entry[2] > max(0, largest[0][2] / 5)]

    @cached_property
    def largest_amounts(self) -> list[list[tuple[int, float, float]]]:
        """Found for every feature at once, since a wide table has thousands."""
        kept, features = self.kept, np.arange(self.fit.p)
        direction = np.sign(np.where(self.is_kept, -self.weights, self.fit.alone))
        amounts = self.reach[kept, None] * self.correlations * (direction * self.fit.loudness)
        amounts[np.arange(len(kept)), kept] = 0  # no feature is its own rival
        ranks = []
        for _ in range(min(MOST_RIVALS, len(kept))):
            top = amounts.argmax(axis=0)
            columns = kept[top], self.correlations[top, features], amounts[top, features]
            ranks.append(zip(*(column.tolist() for column in columns), strict=True))
            amounts[top, features] = -np.inf
        return [list(rivals) for rivals in zip(*ranks, strict=True)] or [[]] * self.fit.p

    @cached_property
    def ranking(self) -> Indices:
        """The kept features, most telling first; then the rest, nearest to being kept first."""
        return np.lexsort((-abs(self.pulls), -abs(self.reach)))

    @property
    def own_weights(self) -> Array:
        """The weights per unit of the user's own columns."""
        return self.weights * self.fit.units.slopes + 0.0

    @property
    def intercept(self) -> float:
        fitted = self.fit.fitted
        return fitted.problem.y_mean - float(self.weights @ (fitted.means - self.fit.units.offsets))
