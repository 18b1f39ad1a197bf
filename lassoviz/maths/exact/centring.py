"""Problems with an intercept, on all the rows or on some: centring without losing digits."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from lassoviz.maths.checks import Array, Indices, check_finite, check_squares
from lassoviz.maths.exact.problems import Problem, TallProblem, WideProblem, run_length
from lassoviz.maths.work import Progress, runs


class Rows:
    """Some rows of [X y], or all of them. X itself is read in small pieces, never copied whole."""

    def __init__(
        self,
        X: Array,
        y: Array,
        intercept: bool,
        chosen: Indices | None = None,
        progress: Progress | None = None,
    ) -> None:
        """Without an `intercept` nothing is centred, and every mean is taken to be zero."""
        self.X, self.y, self.intercept = X, y, intercept
        self.chosen, self.progress = chosen, progress
        self.n, self.p = len(y if chosen is None else chosen), X.shape[1]

    def only(self, chosen: Indices) -> "Rows":
        return Rows(self.X, self.y, self.intercept, chosen)

    def pick(self, run: slice) -> slice | Indices:
        return run if self.chosen is None else self.chosen[run]

    def blocks(self, origin: Array, progress: Progress | None = None) -> Iterator[Array]:
        """[X y] − origin beside a column of ones, in runs of rows."""
        by_column = np.isfortran(self.X)
        for run in runs(self.n, run_length(self.p), progress):
            rows = self.pick(run)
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
        """The Gram matrix of the blocks, which adds and subtracts as sets of rows do."""
        moments = np.zeros((self.p + 2, self.p + 2))
        for block in self.blocks(origin, progress):
            moments += block.T @ block
        return moments

    @cached_property
    def origin(self) -> Array:
        """A typical value of each column: near its mean, and exactly its value if constant."""
        if not self.intercept:
            return np.zeros(self.p + 1)
        sample = self.pick(slice(None, None, 1 + self.n // 16))
        values = np.sort(np.column_stack([self.X[sample], self.y[sample]]), axis=0)
        return np.array(values[len(values) // 2])

    @cached_property
    def moments(self) -> Array:
        with np.errstate(all="ignore"):
            moments = self.moments_about(self.origin, self.progress)
        check_squares(self.X, self.y, moments.diagonal()[:-1])
        return moments

    def problem(self, standardize: bool) -> tuple[Problem, Array]:
        """The problem on centred columns, and the means of [X y]."""
        if self.n < self.p:
            return self.wide_problem(standardize)
        return self.tall_problem(*self.centred_gram(self.moments), standardize)

    def tall_problem(self, gram: Array, means: Array, standardize: bool) -> tuple[Problem, Array]:
        def blocks() -> Iterator[Array]:
            return (block[:, :-1] for block in self.blocks(means))

        return TallProblem(self.n, gram, blocks, standardize), means

    def wide_problem(self, standardize: bool) -> tuple[Problem, Array]:
        rows = self.pick(slice(None))
        Xt, means = np.empty((self.p, self.n)), np.empty(self.p + 1)
        with np.errstate(all="ignore"):
            for run in runs(self.p, 1 + 2**16 // self.n, self.progress):
                Xt[run].T[:], means[:-1][run] = self.centred(self.X[rows, run])
            y, means[-1] = self.centred(self.y[rows])
        if not np.isfinite(means).all():
            check_finite(self.X)  # centring has smeared the bad cell over its column
        return WideProblem(Xt, y, standardize), means

    def problem_without(
        self, left_out: Array, rest: "Rows", standardize: bool
    ) -> tuple[Problem, Array]:
        """The problem on the `rest`, by subtracting the moments of the rows that are left out."""
        gram, means = self.centred_gram(self.moments - left_out)
        # A column that varies mainly in the rows left out has lost its digits to cancellation.
        for j in (gram.diagonal() < self.moments.diagonal()[:-1] / 1000).nonzero()[0]:
            values = (self.y if j == self.p else self.X[:, j])[rest.chosen]
            constant = values[0] if self.intercept else 0
            if (values != constant).any():
                return rest.problem(standardize)
            gram[j], gram[:, j], means[j] = 0, 0, constant
        return rest.tall_problem(gram, means, standardize)

    def centred(self, values: Array) -> tuple[Array, Array]:
        """Each column less its mean, exactly zero if it is constant, and the means."""
        if not self.intercept:
            return values.copy(), np.zeros(values.shape[1:])
        shifted = values - values[0]
        offsets = shifted.mean(axis=0)
        shifted -= offsets
        return shifted, values[0] + offsets

    def centred_gram(self, moments: Array) -> tuple[Array, Array]:
        """From moments about `origin`: the Gram matrix of [X y] about its means, and the means."""
        sums, n = moments[-1, :-1] * self.intercept, moments[-1, -1]
        return moments[:-1, :-1] - sums[:, None] * (sums / n), self.origin + sums / n
