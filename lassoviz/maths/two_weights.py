"""Two weights under a penalty with creases: λ‖w‖₁ along the axes, λ|w₁ − w₂| along the diagonal."""

from collections.abc import Iterator

import numpy as np

from lassoviz.maths.checks import Array
from lassoviz.maths.steps import SolverStep, checks_arguments
from lassoviz.maths.univariate import soft_threshold

# A penalty is λ × the largest of facets @ w, so the objective is the highest of several bowls.
LASSO = np.array([[1.0, 1], [1, -1], [-1, 1], [-1, -1]])
FUSED = np.array([[1.0, -1], [-1, 1]])


def height(X: Array, y: Array, w: Array, lam: float, facets: Array) -> float:
    """RSS plus the penalty."""
    return float(((y - X @ w) ** 2).sum() + lam * (facets @ w).max())


def contour(X: Array, y: Array, lam: float, facets: Array, lowest: Array, through: Array) -> Array:
    """Points all round `lowest` at which the objective is as high as it is at `through`."""
    rise = height(X, y, through, lam, facets) - height(X, y, lowest, lam, facets)
    if rise < 1e-12:
        return np.array([through])
    angles = np.linspace(0, 2 * np.pi, 181)
    angles += np.arctan2(*(through - lowest)[::-1])
    rays = np.column_stack([np.cos(angles), np.sin(angles)])
    # Along a ray each bowl is a·t² + b·t + c above the level, and the first to get there counts.
    a = ((rays @ X.T) ** 2).sum(axis=1, keepdims=True)
    b = rays @ (lam * facets - 2 * (y - X @ lowest) @ X).T
    c = lam * (facets @ lowest - (facets @ lowest).max()) - rise
    distances = ((np.sqrt(b**2 - 4 * a * c) - b) / (2 * a)).min(axis=1, keepdims=True)
    return np.asarray(lowest + distances * rays)


@checks_arguments
def fused_descent(
    X: Array, y: Array, lam: float, sweeps: int = 100, start: Array | float = 0
) -> Iterator[SolverStep]:
    """Coordinate descent on RSS + λ|w₁ − w₂|: each weight's kink is at the other's value."""
    w = np.zeros(X.shape[1]) + start
    yield SolverStep(w.copy())
    for j in [0, 1] * sweeps:
        x, w[j] = X[:, j], w[1 - j]
        w[j] += soft_threshold(2 * x @ (y - X @ w), lam) / (2 * x @ x)
        yield SolverStep(w.copy(), j)
