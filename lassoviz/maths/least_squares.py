"""Ridge regression, and least squares as its λ = 0, from the singular value decomposition."""

import numpy as np
from numpy.typing import ArrayLike

from lassoviz.maths.checks import Array, checked_data, checked_lambda, checked_lambdas
from lassoviz.maths.chunks import chunks, lines_in_cache
from lassoviz.maths.linear_algebra import graded_svd

FAR_APART = 1e2  # lengths of columns
WELL_CONDITIONED = 1e5  # XᵀX then costs at most five of the sixteen digits


def ridge(X: ArrayLike, y: ArrayLike, lam: float) -> Array:
    """The weights that minimize RSS + λ‖w‖₂². Where many do, as can be at λ = 0, the shortest."""
    return np.asarray(ridge_path(X, y, [checked_lambda(lam)])[0])


def ridge_path(X: ArrayLike, y: ArrayLike, lams: ArrayLike) -> Array:
    """Ridge's weights, a row for each λ, all from one factorization."""
    return Ridge(*checked_data(X, y)).at(checked_lambdas(lams).ravel())


class Ridge:
    """Ridge at any λ, from one factorization that is kept."""

    def __init__(self, X: Array, y: Array) -> None:
        rounding = max(X.shape) * np.finfo(float).eps
        if len(X) > 2 * X.shape[1]:
            X, y = fewer_rows(X, y)
        U, self.sigma, self.Vt = decomposed(X, float(rounding))
        self.y_along_axes = y @ U

    def at(self, lam: ArrayLike) -> Array:
        """The weights at λ; for an array of λ, a row for each."""
        lams = np.asarray(lam, dtype=float)[..., None]
        return np.asarray(self.y_along_axes / (self.sigma + lams / self.sigma) @ self.Vt)


def unit_columns(X: Array) -> tuple[Array, Array]:
    """X with columns of length one (or all zeros), and what each was divided by."""
    lengths = np.linalg.norm(X, axis=0)
    lengths[lengths == 0] = 1
    return X / lengths, lengths


def fewer_rows(X: Array, y: Array) -> tuple[Array, Array]:
    """A square X, and a y, with the same XᵀX and Xᵀy, and therefore the same fits."""
    gram, p = X.T @ X, X.shape[1]
    lengths = np.sqrt(gram.diagonal())
    if lengths.all():
        smallest, largest = np.linalg.eigvalsh(gram / np.outer(lengths, lengths))[[0, -1]]
        if largest < WELL_CONDITIONED * smallest:
            lower = np.linalg.cholesky(gram)
            return np.asarray(lower.T, float), np.linalg.solve(
                lower / lengths[:, None], y @ X / lengths
            )
    # Forming XᵀX has lost too many digits. QR is slower, and loses none.
    triangle = np.empty((0, p + 1))
    for rows in chunks(len(X), max(10 * p, lines_in_cache(p))):
        stacked = np.vstack([triangle, np.column_stack([X[rows], y[rows]])])
        triangle = np.asarray(np.linalg.qr(stacked, "r"))
    return triangle[:p, :p], triangle[:p, p]


def decomposed(X: Array, rounding: float) -> tuple[Array, Array, Array]:
    """X = U·diag(σ)·Vᵀ with σ > 0. A column on a tiny scale is not mistaken for rounding."""
    unit, lengths = unit_columns(X)
    if lengths.max() < FAR_APART * lengths.min():
        V, sigma, Ut = np.linalg.svd(X.T, full_matrices=False)  # LAPACK prefers wide data this way
        real = sigma > sigma[0] * rounding
        return Ut[real].T, sigma[real], V.T[real]
    basis, sizes, mixes = np.linalg.svd(unit, full_matrices=False)
    real = sizes > sizes[0] * rounding
    core, order = sizes[real, None] * mixes[real] * lengths, np.argsort(-lengths)
    U, sigma, Vt = graded_svd(core[:, order])
    return basis[:, real] @ U, sigma, Vt[:, order.argsort()]
