"""Ridge regression, and least squares as its λ = 0, from the singular value decomposition."""

import numpy as np
from numpy.typing import ArrayLike

from lassoviz.maths.checks import Array, checked_data, checked_lambda, checked_lambdas
from lassoviz.maths.linear_algebra import graded_svd

FAR_APART = 1e3  # lengths of columns


def ridge(X: ArrayLike, y: ArrayLike, lam: float) -> Array:
    """The weights that minimize RSS + λ‖w‖₂². Where many do, as can be at λ = 0, the shortest."""
    return np.asarray(ridge_path(X, y, [checked_lambda(lam)])[0])


def ridge_path(X: ArrayLike, y: ArrayLike, lams: ArrayLike) -> Array:
    """Ridge's weights, a row for each λ, all from one factorization."""
    return Ridge(*checked_data(X, y)).at(checked_lambdas(lams).ravel())


class Ridge:
    """Ridge at any λ, from one factorization that is kept."""

    def __init__(self, X: Array, y: Array) -> None:
        U, self.sigma, self.Vt = decomposed(X)
        self.reachable = y @ U

    def at(self, lam: ArrayLike) -> Array:
        """The weights at λ; for an array of λ, a row for each."""
        lams = np.asarray(lam, dtype=float)[..., None]
        return np.asarray(self.reachable / (self.sigma + lams / self.sigma) @ self.Vt)


def unit_columns(X: Array) -> tuple[Array, Array]:
    """X with columns of length one (or all zeros), and what each was divided by."""
    lengths = np.linalg.norm(X, axis=0)
    lengths[lengths == 0] = 1
    return X / lengths, lengths


def decomposed(X: Array) -> tuple[Array, Array, Array]:
    """X = U·diag(σ)·Vᵀ with σ > 0. A column on a tiny scale is not mistaken for rounding."""
    unit, lengths = unit_columns(X)
    basis, sizes, mixes = np.linalg.svd(unit, full_matrices=False)
    real = sizes > sizes[0] * max(X.shape) * np.finfo(float).eps
    core = sizes[real, None] * mixes[real] * lengths
    order, is_graded = np.argsort(-lengths), lengths.max() > FAR_APART * lengths.min()
    U, sigma, Vt = graded_svd(core[:, order]) if is_graded else np.linalg.svd(core[:, order], False)
    return basis[:, real] @ U, sigma, Vt[:, order.argsort()]
