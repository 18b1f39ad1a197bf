"""A Lasso problem as the path engine sees it: y and every column rescaled to length one.

In these units one tolerance suits all columns, however far apart their scales are. A column's
pull is its product with the residual, and its scale turns into its *price*: it stays out while
|pull| < λ × price.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from functools import cached_property

import numpy as np

from lassoviz.maths.checks import Array, Indices, check_squares
from lassoviz.maths.work import Progress, runs


class Problem(ABC):
    """What the engine needs to know of X and y, whichever way they are held."""

    def __init__(self, n: int, squares: Array, Xty: Array, standardize: bool) -> None:
        """`squares` has the sum of squares of each column of [X y]."""
        self.n, self.p = n, len(Xty)
        self.all_lengths = np.sqrt(np.where(squares > 0, squares, 1))
        self.lengths, self.y_length = self.all_lengths[:-1], float(self.all_lengths[-1])
        self.scales = np.ones(self.p)
        if standardize:
            np.divide(self.lengths, n**0.5, out=self.scales, where=squares[:-1] > 0)
        self.prices = self.scales / (2 * self.y_length * self.lengths)
        self.first_pulls = Xty / (self.y_length * self.lengths)
        self.lambda_max = 2 * float(abs(Xty / self.scales).max())

    @property
    @abstractmethod
    def vectors(self) -> tuple[Array, Array]:
        """Xᵀ and y, or a rotation of them into fewer dimensions."""

    @abstractmethod
    def pulls(self, columns: Indices, weights: Array) -> Array:
        """Every column's pull, for each row of weights on the given columns."""

    @abstractmethod
    def cosines(self, columns: Indices) -> Array:
        """The product of each of these columns (a row each) with every column."""


class TallProblem(Problem):
    """At least as many rows as columns: the Gram matrix stands in for the data."""

    def __init__(
        self, n: int, gram: Array, blocks: Callable[[], Iterable[Array]], standardize: bool = False
    ) -> None:
        """`gram` is that of [X y], and is taken over. `blocks()` gives [X y] in runs of rows."""
        super().__init__(n, gram.diagonal(), gram[-1, :-1], standardize)
        gram /= self.all_lengths
        gram /= self.all_lengths[:, None]
        self.XtX, self.blocks = gram[:-1, :-1], blocks

    @cached_property
    def vectors(self) -> tuple[Array, Array]:
        """From R of [X y] = QR, which keeps the digits that the Gram loses. Seldom needed."""
        R: Array = np.empty((0, self.p + 1))
        for block in self.blocks():
            R = np.asarray(np.linalg.qr(np.vstack([R, block]), mode="r"))
        unit = np.ascontiguousarray((R / self.all_lengths).T)
        return unit[:-1], unit[-1]

    def pulls(self, columns: Indices, weights: Array) -> Array:
        return self.first_pulls - weights @ self.XtX[columns]

    def cosines(self, columns: Indices) -> Array:
        return self.XtX[columns]


class WideProblem(Problem):
    """More columns than rows: each column is held in one piece, so that picking some is cheap."""

    def __init__(self, Xt: Array, y: Array, standardize: bool = False) -> None:
        """`Xt` is Xᵀ in C order, and is taken over."""
        with np.errstate(all="ignore"):
            squares = np.append(np.vecdot(Xt, Xt), y @ y)
        check_squares(Xt.T, y, squares)
        super().__init__(len(y), squares, Xt @ y, standardize)
        Xt *= 1 / self.lengths[:, None]
        self.Xt, self.y = Xt, y / self.y_length

    @property
    def vectors(self) -> tuple[Array, Array]:
        return self.Xt, self.y

    def residuals(self, columns: Indices, weights: Array) -> Array:
        return self.y - weights @ self.Xt[columns]

    def pulls(self, columns: Indices, weights: Array) -> Array:
        return self.residuals(columns, weights) @ self.Xt.T

    def cosines(self, columns: Indices) -> Array:
        return self.Xt[columns] @ self.Xt.T


def problem_as_given(X: Array, y: Array, progress: Progress | None = None) -> Problem:
    """The problem with no intercept and no scaling."""
    n, p = X.shape
    if n < p:
        return WideProblem(X.T.copy(), y)
    gram = np.zeros((p + 1, p + 1))
    with np.errstate(all="ignore"):
        for run in runs(n, max(2**33 // p**2, 1000), progress):  # each a fraction of a second
            gram[:p, :p] += X[run].T @ X[run]
        gram[p, :p] = gram[:p, p] = y @ X
        gram[p, p] = y @ y
    check_squares(X, y, gram.diagonal())
    return TallProblem(n, gram, lambda: (np.c_[X[run], y[run]] for run in runs(n, run_length(p))))


def run_length(p: int) -> int:
    """A number of rows that is small enough to stay in cache, and large enough for BLAS."""
    return max(2**16 // p, min(2 * p, 2000))
