"""Data and an objective, and what is true of them whichever solver is used.

Weights are per unit of X. Pulls and λ belong to the penalized columns, (X − means) / scales.
"""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from lassoviz.maths.checks import Array, Indices, check_squares, checked_shapes
from lassoviz.maths.chunks import chunks, lines_in_cache, rows_for_gram
from lassoviz.maths.columns import Columns, SampledColumns, StoredColumns, standardize
from lassoviz.maths.curved.newton import Target, free_fit
from lassoviz.maths.moments import LEAST_SHARE_LEFT, Rows
from lassoviz.maths.objective import Objective, Solution
from lassoviz.maths.optimality import excess
from lassoviz.maths.span import Span, span_of

SMALL = 6e7  # of p × min(n, p)²: a whole path of this size takes a fraction of a second
TALL = 10  # rows a column, from which a whole path costs less than reading the rows
ROUNDING = 1e-13  # a correlation this small is none


class SeparationError(ValueError):
    """Some unpenalized `features` predict some rows without fail: their weights have no limit."""

    def __init__(self, features: list[int]) -> None:
        super().__init__(
            f"the unpenalized columns {features} separate the classes, in some rows at least, so "
            "their weights would be infinite. Penalize them, or leave them out"
        )
        self.features = features


class Problem:
    """X is read as it is needed, so leave it unchanged."""

    def __init__(
        self,
        X: ArrayLike,
        y: ArrayLike,
        objective: Objective | None = None,
        standardize: bool = False,
        intercept: bool = True,
    ) -> None:
        """Without an `intercept` nothing is centred: spreads are measured about zero."""
        self.X, y = checked_shapes(X, y)
        self._pose(y.copy(), self.X.shape[1], objective or Objective(), standardize, intercept)

    def _pose(self, y: Array, p: int, objective: Objective, scaled: bool, intercept: bool) -> None:
        self.y, self.n, self.p = y, len(y), p
        self.objective, self.standardize, self.has_intercept = objective, scaled, intercept
        self.penalized = objective.penalized(p)
        weights = objective.sample_weight
        if weights is not None and len(weights) != len(y):
            raise ValueError(f"sample_weight has {len(weights)} rows, but y has {len(y)}")
        self.row_weights = np.ones(len(y)) if weights is None else weights
        objective.loss.check_target(y if weights is None else y[weights > 0])
        self.target = Target(y, self.row_weights, objective.loss)

    @property
    def is_small(self) -> bool:
        """Whether the whole path is so cheap that there is nothing to gain by stopping early."""
        shorter = min(self.n, self.p)
        if self.objective.is_piecewise_linear:
            return self.p * shorter**2 <= SMALL or self.n >= TALL * self.p
        return self.n * self.p * shorter <= SMALL

    @cached_property
    def rows(self) -> Rows | None:
        """The rows as sums of products, if those can stand in for the columns."""
        objective = self.objective
        is_plain = objective.sample_weight is None and not objective.unpenalized.size
        if is_plain and objective.is_piecewise_linear and self.n >= self.p and self.is_small:
            return Rows(self.X, self.y, self.has_intercept)
        return None

    @cached_property
    def columns(self) -> Columns:
        return self._stored

    @cached_property
    def _stored(self) -> StoredColumns:
        return StoredColumns(self.X, self.row_weights, self.has_intercept)

    @cached_property
    def _centred(self) -> tuple[Array, Array] | None:
        """The Gram matrix of [X y] about its means, and the means, if `rows` can give them."""
        return self.rows.centred(self.rows.moments()) if self.rows else None

    @cached_property
    def gram(self) -> Array | None:
        """That of [X y], centred and weighted, if the loss is quadratic and it is worth having."""
        if self._centred:
            return self._centred[0]
        if not self.objective.loss.is_quadratic or self.n < 2 * self.p:
            return None
        (y, _, y_spread), gram = self.unit_y, np.zeros((self.p + 1, self.p + 1))
        for rows in chunks(self.n, rows_for_gram(self.p)):
            block = np.vstack([self.columns.take(np.arange(self.p), rows), y[rows]])
            block *= np.sqrt(self.row_weights[rows])
            gram += block @ block.T
        spreads = np.append(self.spreads, y_spread)
        return np.asarray(gram * spreads * spreads[:, None])

    @cached_property
    def means(self) -> Array:
        return self._centred[1][:-1] if self._centred else self.columns.means

    @property
    def y_mean(self) -> float:
        return float(self._centred[1][-1]) if self._centred else self.unit_y[1]

    @cached_property
    def spreads(self) -> Array:
        """Each column's standard deviation: exactly 0 if it is constant."""
        if self._centred:
            return np.sqrt(self._centred[0].diagonal()[:-1] / self.n)
        return self.columns.spreads

    @cached_property
    def divisors(self) -> Array:
        return divisors_of(self.spreads)

    @cached_property
    def scales(self) -> Array:
        return self.divisors if self.standardize else np.ones(self.p)

    @cached_property
    def prices(self) -> Array:
        """How much of the penalty a weight of 1 on each column of unit variance incurs."""
        return self.scales / self.divisors

    @cached_property
    def unit_y(self) -> tuple[Array, float, float]:
        """y at unit variance, its mean and its spread."""
        values = self.y[None].copy()
        with np.errstate(all="ignore"):
            (mean,), spread = standardize(values, self.row_weights, self.has_intercept)
            squares = self.n * spread**2
        check_squares(self.y, squares)
        return values[0], float(mean), float(spread[0])

    @cached_property
    def unpenalized_span(self) -> Span:
        return span_of(self.columns, self.objective.unpenalized, self.row_weights)

    def design(self, features: Indices) -> Array:
        """These columns at unit variance, a row each, and then the intercept's (zeros if none)."""
        design = np.empty((len(features) + 1, self.n))
        for some in chunks(len(features), lines_in_cache(self.n)):
            design[:-1][some] = self.columns.take(features[some])
        design[-1] = self.has_intercept
        return design

    def solution_of(self, lam: float, features: Indices, terms: Array) -> Solution:
        """The model that has these weights on `design(features)`."""
        weights = np.zeros(self.p)
        weights[features] = terms[:-1] / self.divisors[features]
        return Solution(lam, weights, float(intercepts(terms[-1], weights, self.means)))

    def terms_of(self, solution: Solution, features: Indices) -> Array:
        """The reverse."""
        level = solution.intercept + solution.weights @ self.means
        return np.append(solution.weights[features] * self.spreads[features], level)

    @cached_property
    def alone(self) -> Solution:
        """The model that has only the intercept and the unpenalized features."""
        features = self.objective.unpenalized
        terms = np.zeros(len(features) + 1)
        if self.has_intercept:
            terms[-1] = self.objective.loss.link(self.y_mean)
        if features.size:
            terms, unbounded = free_fit(self.target, self.design(features), terms)
            self._check_bounded(features[unbounded[:-1]])
        return self.solution_of(np.inf, features, terms)

    def _check_bounded(self, unbounded: Indices) -> None:
        if unbounded.size:
            raise SeparationError(unbounded.tolist())

    @cached_property
    def alone_pulls(self) -> Array:
        pulls = self.pulls(self.alone)
        largest = 2 * self.n * self.unit_y[2] / self.prices
        return np.where(self.penalized & (abs(pulls) > ROUNDING * largest), pulls, 0)

    @cached_property
    def lam_max(self) -> float:
        """The smallest λ at which every penalized weight is zero."""
        return float(abs(self.alone_pulls).max()) / self.objective.l1_ratio

    def linear(self, solution: Solution) -> Array:
        """Each row's score η."""
        if not solution.weights.any():
            return np.full(self.n, solution.intercept)
        return solution.linear(self.X)

    def predictions(self, solution: Solution) -> Array:
        return self.objective.loss.mean(self.linear(solution))

    def deviance(self, solution: Solution) -> float:
        if (gram := self.gram) is not None:
            recipe = np.append(solution.weights, -1)
            offset = solution.intercept + solution.weights @ self.means - self.y_mean
            rss = float(recipe @ gram @ recipe + self.n * offset**2)
            if rss > LEAST_SHARE_LEFT * (recipe**2 @ gram.diagonal()):
                return rss
        return float(self.target.deviance(self.linear(solution)))

    def pulls(self, solution: Solution) -> Array:
        """2·xⱼ·(s(y − μ)): how fast the deviance falls as each weight grows."""
        if (gram := self.gram) is not None:
            return np.asarray(2 * (gram[-1, :-1] - gram[:-1, :-1] @ solution.weights) / self.scales)
        return self.columns.products(self.target.forces(self.linear(solution))) / self.prices

    def walls(self, lam: float) -> Array:
        """The pull that each feature can withstand at zero."""
        return np.where(self.penalized, self.objective.wall(lam), 0)

    def wanted_pulls(self, solution: Solution) -> Array:
        """The slope of the penalty at each weight, which a kept feature's pull must match."""
        return self.walls(solution.lam) * np.sign(solution.weights) + self._ridge_pulls(solution)

    def excess(self, solution: Solution) -> Array:
        """How far each feature is from its pull condition: zero exactly at the optimum."""
        pulls = self.pulls(solution) - self._ridge_pulls(solution)
        return excess(pulls, solution.weights, self.walls(solution.lam))

    def _ridge_pulls(self, solution: Solution) -> Array:
        strength = solution.lam - self.objective.wall(solution.lam)
        return strength * self.penalized * solution.weights * self.scales

    def correlations(self, features: ArrayLike) -> Array:
        """A feature's correlation with every feature; for an array of features, a row for each."""
        chosen = np.asarray(features, dtype=np.intp)
        if self.gram is not None:
            products = self.gram[chosen, :-1] / self.divisors
            return np.asarray(products / (self.n * self.divisors[chosen, None]))
        weighted = self.columns.take(chosen.ravel()) * (self.row_weights / self.n)
        return self.columns.products(weighted).reshape(*chosen.shape, self.p)

    @cached_property
    def target_correlations(self) -> Array:
        """Each feature's correlation with what `alone` leaves of y, the unpenalized ones apart."""
        left = self.unpenalized_span.outside if self.objective.unpenalized.size else np.ones(self.p)
        squares = self.row_weights @ (self.y - self.predictions(self.alone)) ** 2
        most = 2 * np.sqrt(self.n * squares * left) / self.prices
        return np.asarray(np.divide(self.alone_pulls, most, out=np.zeros(self.p), where=most > 0))

    def on_rows(self, rows: Indices) -> "Problem":
        """The same on some of the rows, centred and scaled afresh."""
        objective = self.objective.on_rows(rows)
        return Problem(self.X[rows], self.y[rows], objective, self.standardize, self.has_intercept)

    def on_columns(self, columns: Indices) -> "Problem":
        objective = self.objective.on_columns(columns)
        return Problem(self.X[:, columns], self.y, objective, self.standardize, self.has_intercept)

    def with_scaling(self, standardize: bool) -> "Problem":
        """The same, standardized or not. The two share what they have read of X."""
        other = Problem(self.X, self.y, self.objective, standardize, self.has_intercept)
        other.rows = self.rows
        if not self.rows:
            other._stored = self._stored
        return other


class Sample(Problem):
    """A fold's or a resample's problem, which borrows the columns of the whole, and has no X."""

    def __init__(self, whole: Problem, rows: Indices, repeats: Indices) -> None:
        """`rows` are sorted, and each counts as often as `repeats` says."""
        objective = whole.objective.on_rows(rows, repeats)
        self._pose(whole.y[rows], whole.p, objective, whole.standardize, whole.has_intercept)
        self.rows, self.columns = None, SampledColumns(whole._stored, rows, self.row_weights)
        self.share = len(rows) / whole.n  # the deviance is a sum over rows, so λ shrinks with them

    def linear(self, solution: Solution) -> Array:
        return self.terms_of(solution, solution.kept) @ self.design(solution.kept)

    def _check_bounded(self, unbounded: Indices) -> None:
        """Chance may separate a few rows of a sample. Very large weights then serve."""


def divisors_of(spreads: Array) -> Array:
    """What brings each column to unit variance: its spread, or 1 if it is constant."""
    return np.where(spreads > 0, spreads, 1)


def intercepts(levels: float | Array, weights: Array, means: Array) -> Array:
    """The score where every feature is zero, from that where every feature is at its mean."""
    return np.asarray(levels - weights @ means)
