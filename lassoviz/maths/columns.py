"""The columns of X at unit variance: one copy, which every fold and resample then shares."""

from abc import ABC, abstractmethod

import numpy as np

from lassoviz.maths.checks import Array, Indices, check_squares
from lassoviz.maths.chunks import chunks, lines_in_cache
from lassoviz.maths.moments import LEAST_SHARE_LEFT

TILE = 256  # columns that are transposed together


class Columns(ABC):
    """(X − means) / spreads, a row for each column. A constant column is exactly zero."""

    means: Array
    spreads: Array

    @abstractmethod
    def take(self, features: Indices, rows: slice = slice(None)) -> Array:
        """A fresh copy of these columns."""

    @abstractmethod
    def products(self, vectors: Array) -> Array:
        """The product of a vector, or of each row of them, with every column."""


class StoredColumns(Columns):
    """Each column in one piece, so that picking some is cheap."""

    def __init__(self, X: Array, row_weights: Array, intercept: bool) -> None:
        self.X, self.intercept, self.values = X, intercept, transposed(X)
        self.means, self.spreads = np.empty((2, X.shape[1]))
        with np.errstate(all="ignore"):
            for some in chunks(X.shape[1], lines_in_cache(len(X))):
                found = standardize(self.values[some], row_weights, intercept)
                self.means[some], self.spreads[some] = found
            squares = len(X) * self.spreads**2
        check_squares(X, squares)

    def take(self, features: Indices, rows: slice = slice(None)) -> Array:
        return self.values[features, rows]

    def products(self, vectors: Array) -> Array:
        return vectors @ self.values.T


class SampledColumns(Columns):
    """Those of some of the rows, centred and scaled afresh, but not stored."""

    def __init__(self, whole: StoredColumns, rows: Indices, row_weights: Array) -> None:
        self.whole, self.rows = whole, rows
        shares = self.scattered(row_weights / len(rows))
        self.offsets, squares = np.zeros((2, len(whole.means)))
        for some in chunks(len(squares), lines_in_cache(len(shares))):
            squares[some] = whole.values[some] ** 2 @ shares
            if whole.intercept:
                self.offsets[some] = whole.values[some] @ shares
        variances = squares - self.offsets**2
        # A column that varies mainly in the other rows has lost its digits, and is stored anew.
        sound = variances > LEAST_SHARE_LEFT * squares.clip(min=1)
        stretches = np.sqrt(np.where(sound, variances, 1))
        self.factors = sound / stretches
        self.means = whole.means + whole.spreads * self.offsets
        self.spreads = whole.spreads * stretches
        unsound = np.flatnonzero(~sound & (whole.spreads > 0))
        values = whole.X.T[np.ix_(unsound, rows)]
        found = standardize(values, row_weights, whole.intercept)
        self.means[unsound], self.spreads[unsound] = found
        varies = self.spreads[unsound] > 0
        self.own, self.own_values = unsound[varies], values[varies]

    def scattered(self, vectors: Array) -> Array:
        """With zeros for the other rows."""
        full = np.zeros((*vectors.shape[:-1], len(self.whole.X)))
        full[..., self.rows] = vectors
        return full

    def take(self, features: Indices, rows: slice = slice(None)) -> Array:
        wanted = self.rows[rows]
        span, places = slice(wanted[0], wanted[-1] + 1), wanted - wanted[0]
        values = np.empty((len(features), len(wanted)))
        for some in chunks(len(features), lines_in_cache(len(wanted))):
            chosen, part = features[some], values[some]
            self.whole.values[chosen, span].take(places, axis=1, out=part, mode="clip")
            part -= self.offsets[chosen, None]
            part *= self.factors[chosen, None]
        if self.own.size:
            own = np.isin(features, self.own)
            values[own] = self.own_values[self.own.searchsorted(features[own]), rows]
        return values

    def products(self, vectors: Array) -> Array:
        products = self.whole.products(self.scattered(vectors))
        products -= vectors.sum(axis=-1, keepdims=True) * self.offsets
        products *= self.factors
        products[..., self.own] = vectors @ self.own_values.T
        return products


def transposed(X: Array) -> Array:
    """A copy of Xᵀ, made in tiles that fit the cache."""
    if np.isfortran(X):
        return X.T.copy()
    n, p = X.shape
    values = np.empty((p, n))
    for columns in chunks(p, TILE):
        for rows in chunks(n, lines_in_cache(min(p, TILE))):
            values[columns, rows] = X[rows, columns].T
    return values


def standardize(values: Array, row_weights: Array, intercept: bool) -> tuple[Array, Array]:
    """Centre and scale each line of `values` in place, and return the means and the spreads."""
    shares, means = row_weights / len(row_weights), np.zeros(len(values))
    if intercept:
        means = values[:, shares.argmax()].copy()  # less one of its own, a constant is exactly 0
        values -= means[:, None]
        offsets = values @ shares
        values -= offsets[:, None]
        means += offsets
    spreads = np.sqrt(values**2 @ shares)
    values *= np.divide(1, spreads, out=np.zeros(len(values)), where=spreads > 0)[:, None]
    return means, spreads
