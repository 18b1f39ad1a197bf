"""Tall data as sums of products, which add and subtract as sets of rows do."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from lassoviz.maths.checks import Array, Indices, check_squares
from lassoviz.maths.chunks import Progress, chunks, rows_for_gram

LEAST_SHARE_LEFT = 1e-3  # of a sum of squares: a subtraction that leaves less has lost digits
SAMPLED_ROWS = 16  # to find a typical value
PRODUCTS_AT_ONCE = 2**33  # a fraction of a second


class Rows:
    """Some rows of [X y], or all of them. X itself is read in small pieces, never copied whole."""

    def __init__(self, X: Array, y: Array, intercept: bool, chosen: Indices | None = None) -> None:
        """Without an `intercept` nothing is centred, and every mean is taken to be zero."""
        self.X, self.y, self.intercept, self.chosen = X, y, intercept, chosen
        self.n, self.p = len(y if chosen is None else chosen), X.shape[1]
        self._moments: Array | None = None

    def only(self, chosen: Indices) -> "Rows":
        return Rows(self.X, self.y, self.intercept, chosen)

    def pick(self, some: slice) -> slice | Indices:
        return some if self.chosen is None else self.chosen[some]

    def blocks(self, origin: Array, progress: Progress | None = None) -> Iterator[Array]:
        """[X y] − origin beside a column of ones, a chunk of rows at a time."""
        by_column = np.isfortran(self.X)
        for some in chunks(self.n, rows_for_gram(self.p), progress):
            rows = self.pick(some)
            y = self.y[rows]
            if by_column and not isinstance(rows, slice):
                X = self.X.T.take(rows, axis=1).T  # far faster than indexing against the grain
            else:
                X = self.X[rows]
            block = np.empty((len(y), self.p + 2), order="F" if by_column else "C")
            np.subtract(X, origin[:-1], out=block[:, :-2])
            block[:, -2], block[:, -1] = y - origin[-1], 1
            yield block

    def moments_about(self, origin: Array, progress: Progress | None = None) -> Array:
        """The Gram matrix of the blocks. With no intercept, the sums of columns are not needed."""
        X, y, p = self.X, self.y, self.p
        moments = np.zeros((p + 2, p + 2))
        if self.intercept or self.chosen is not None:
            for block in self.blocks(origin, progress):
                moments += block.T @ block
            return moments
        for rows in chunks(self.n, max(PRODUCTS_AT_ONCE // p**2, rows_for_gram(p)), progress):
            moments[:p, :p] += X[rows].T @ X[rows]
        moments[p, :p] = moments[:p, p] = y @ X
        moments[p, p], moments[-1, -1] = y @ y, self.n
        return moments

    @cached_property
    def origin(self) -> Array:
        """A typical value of each column: near its mean, and exactly its value if constant."""
        if not self.intercept:
            return np.zeros(self.p + 1)
        sample = self.pick(slice(None, None, 1 + self.n // SAMPLED_ROWS))
        values = np.sort(np.column_stack([self.X[sample], self.y[sample]]), axis=0)
        return np.array(values[len(values) // 2])

    def moments(self, progress: Progress | None = None) -> Array:
        """Those about `origin`, which are summed only once."""
        if self._moments is None:
            with np.errstate(all="ignore"):
                moments = self.moments_about(self.origin, progress)
            check_squares(self.X, moments.diagonal()[:-2])
            check_squares(self.y, moments.diagonal()[-2:-1])
            self._moments = moments
        return self._moments

    def centred(self, moments: Array) -> tuple[Array, Array]:
        """From moments about `origin`: the Gram matrix of [X y] about its means, and the means."""
        if not self.intercept:
            return moments[:-1, :-1].copy(), self.origin.copy()
        sums, n = moments[-1, :-1], moments[-1, -1]
        return moments[:-1, :-1] - sums[:, None] * (sums / n), self.origin + sums / n

    def centred_without(self, left_out: Array, rest: "Rows") -> tuple[Array, Array]:
        """The same for the `rest`, by subtracting the moments of the rows that are left out."""
        gram, means = self.centred(self.moments() - left_out)
        unsound = gram.diagonal() < LEAST_SHARE_LEFT * self.moments().diagonal()[:-1]
        for j in np.flatnonzero(unsound):  # it varies mainly, or only, in the rows left out
            values = (self.y if j == self.p else self.X[:, j])[rest.chosen]
            constant = values[0] if self.intercept else 0
            if (values != constant).any():
                return rest.centred(rest.moments())
            gram[j], gram[:, j], means[j] = 0, 0, constant
        return gram, means
