"""A Lasso problem as the path engine sees it: y and every column rescaled to length one.

In these units one tolerance suits all columns, however far apart their scales are. A column's
pull is its product with the residual, and its scale turns into its *price*: it stays out while
|pull| < λ × price. Sample weights are multiplied into the rows, and unpenalized features are
projected out, which leaves the other columns shorter than one.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial

import numpy as np

from lassoviz.maths.checks import Array, Indices
from lassoviz.maths.chunks import chunks, rows_for_gram
from lassoviz.maths.exact.rescaling import Rescaling
from lassoviz.maths.moments import Rows
from lassoviz.maths.problem import ROUNDING, Problem

COLUMNS_AT_ONCE = 256


class UnitProblem(ABC):
    """What the engine needs to know of X and y, whichever way they are held."""

    def __init__(self, n: int, first_pulls: Array, units: Rescaling) -> None:
        self.n, self.p, self.units, self.prices = n, len(first_pulls), units, units.prices
        self.first_pulls = np.where(abs(first_pulls) > ROUNDING, first_pulls, 0)
        self.lam_max = float(abs(self.first_pulls / self.prices).max())

    @property
    @abstractmethod
    def y(self) -> Array:
        """y, or a rotation of it into fewer dimensions."""

    @abstractmethod
    def take(self, columns: Indices) -> Array:
        """These columns, a row each, rotated as y is."""

    @abstractmethod
    def gram(self) -> Array:
        """A fresh copy of XᵀX."""

    @abstractmethod
    def pulls(self, columns: Indices, weights: Array) -> Array:
        """Every column's pull, for each row of weights on the given columns."""


class GramProblem(UnitProblem):
    """At least as many rows as columns: the Gram matrix stands in for the data."""

    def __init__(
        self, n: int, gram: Array, blocks: Callable[[], Iterable[Array]], units: Rescaling
    ) -> None:
        """`gram` is that of [X y], and `blocks()` gives [X y] in chunks of rows."""
        super().__init__(n, gram[-1, :-1], units)
        self.XtX, self.blocks = gram[:-1, :-1], blocks

    @cached_property
    def rotated(self) -> Array:
        """Rᵀ of [X y] = QR, which keeps the digits that the Gram loses. Seldom needed."""
        R: Array = np.empty((0, self.p + 1))
        for block in self.blocks():
            R = np.asarray(np.linalg.qr(np.vstack([R, block]), mode="r"))
        return np.ascontiguousarray(R.T)

    @property
    def y(self) -> Array:
        return np.asarray(self.rotated[-1])

    def take(self, columns: Indices) -> Array:
        return self.rotated[columns]

    def gram(self) -> Array:
        return self.XtX.copy()

    def pulls(self, columns: Indices, weights: Array) -> Array:
        return self.first_pulls - weights @ self.XtX[columns]


class ColumnProblem(UnitProblem):
    """The columns themselves, which are borrowed from the problem and not copied."""

    def __init__(self, problem: Problem) -> None:
        self.columns, self.span = problem.columns, problem.unpenalized_span
        self.roots = np.sqrt(problem.row_weights / problem.n)
        y = problem.unit_y[0] * self.roots
        self.y_inside = self.span.basis @ y
        self._y = y - self.y_inside @ self.span.basis
        super().__init__(problem.n, self.products(self._y), Rescaling.of(problem, self.y_inside))

    @property
    def y(self) -> Array:
        return np.asarray(self._y)

    def take(self, columns: Indices, rows: slice = slice(None)) -> Array:
        values, span = self.columns.take(columns, rows), self.span
        values *= self.roots[rows]
        if len(span.basis):
            values -= span.inside[:, columns].T @ span.basis[:, rows]
            values[span.outside[columns] == 0] = 0
        return values

    def products(self, residuals: Array) -> Array:
        products, span = self.columns.products(residuals * self.roots), self.span
        if len(span.basis):
            products -= residuals @ span.basis.T @ span.inside
            products[..., span.outside == 0] = 0
        return products

    def gram(self) -> Array:
        gram = np.empty((self.p, self.p))
        for some in chunks(self.p, COLUMNS_AT_ONCE):
            gram[some] = self.products(self.take(np.arange(self.p)[some]))
        return gram

    def pulls(self, columns: Indices, weights: Array) -> Array:
        return self.products(self.y - weights @ self.take(columns))

    def blocks(self) -> Iterator[Array]:
        for rows in chunks(self.n, rows_for_gram(self.p)):
            yield np.vstack([self.take(np.arange(self.p), rows), self.y[rows]]).T


def unit_problem(problem: Problem) -> UnitProblem:
    """The problem in whichever form is cheaper to trace."""
    if problem.gram is None:
        return ColumnProblem(problem)
    if problem.rows:
        means = np.append(problem.means, problem.y_mean)
        return from_moments(problem.rows, problem.gram, means, problem.standardize)
    by_columns = ColumnProblem(problem)
    span, units = by_columns.span, by_columns.units
    inside, varies = np.c_[span.inside, by_columns.y_inside], np.append(span.outside > 0, True)
    gram = (cosines(problem.gram, units.lengths) - inside.T @ inside) * varies * varies[:, None]
    return GramProblem(problem.n, gram, by_columns.blocks, units)


def from_moments(rows: Rows, gram: Array, means: Array, standardize: bool) -> GramProblem:
    """From the Gram matrix of [X y] about its `means`."""
    units = Rescaling(rows.n, np.sqrt(gram.diagonal() / rows.n), means, standardize)
    blocks = partial(unit_blocks, rows, units)
    return GramProblem(rows.n, cosines(gram, units.lengths), blocks, units)


def unit_blocks(rows: Rows, units: Rescaling) -> Iterator[Array]:
    return (block[:, :-1] / units.lengths for block in rows.blocks(units.means))


def cosines(gram: Array, lengths: Array) -> Array:
    scaled = gram / lengths
    scaled /= lengths[:, None]
    return scaled
