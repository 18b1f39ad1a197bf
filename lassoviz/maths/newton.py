"""Two methods that expect a smooth objective, run on the Lasso's as if it were one."""

from collections.abc import Iterator

import numpy as np

from lassoviz.maths.checks import Array
from lassoviz.maths.descent import safe_step_size
from lassoviz.maths.steps import SolverStep, checks_arguments


def objective(X: Array, y: Array, w: Array, lam: float) -> float:
    """RSS + λ‖w‖₁."""
    return float(((y - X @ w) ** 2).sum() + lam * abs(w).sum())


def gradient(X: Array, y: Array, w: Array, lam: float) -> Array:
    """The objective's slope along each weight. At a kink there is none, and this pretends."""
    return np.asarray(lam * np.sign(w) - 2 * (X.T @ (y - X @ w)))


@checks_arguments
def newton(
    X: Array, y: Array, lam: float, steps: int = 100, start: Array | float = 0
) -> Iterator[SolverStep]:
    """Jump to the bottom of the bowl that has the objective's present slope and curvature."""
    w = np.zeros(X.shape[1]) + start
    inverse = np.linalg.pinv(2 * X.T @ X)  # one over the curvature
    yield SolverStep(w.copy())
    for _ in range(steps):
        w = w - inverse @ gradient(X, y, w, lam)
        yield SolverStep(w.copy())


@checks_arguments
def bfgs(
    X: Array, y: Array, lam: float, steps: int = 100, start: Array | float = 0
) -> Iterator[SolverStep]:
    """Newton's method with a line search, and a curvature learnt from how the slope changes."""
    w, eye = np.zeros(X.shape[1]) + start, np.eye(X.shape[1])
    inverse = safe_step_size(X) * eye  # our guess at one over the curvature
    yield SolverStep(w.copy())
    for _ in range(steps):
        slope = gradient(X, y, w, lam)
        move = line_search(X, y, lam, w, -inverse @ slope)
        change = gradient(X, y, w + move, lam) - slope
        if not move @ change > 0:  # the search found nothing better
            return
        mend = eye - np.outer(move, change) / (move @ change)
        inverse = mend @ inverse @ mend.T + np.outer(move, move) / (move @ change)
        w = w + move
        yield SolverStep(w.copy())


def line_search(X: Array, y: Array, lam: float, w: Array, direction: Array) -> Array:
    """A move that goes downhill and leaves the slope gentler (Wolfe's conditions), or no move."""
    height, slope = objective(X, y, w, lam), gradient(X, y, w, lam) @ direction
    short, long, t = 0.0, np.inf, 1.0
    for _ in range(50 if slope < -1e-14 * height else 0):
        there = w + t * direction
        if objective(X, y, there, lam) > height + 1e-4 * t * slope:
            long = t
        elif gradient(X, y, there, lam) @ direction < 0.9 * slope:
            short = t
        else:
            return t * direction
        t = min(2 * t, (short + long) / 2)
    return np.zeros_like(w)
