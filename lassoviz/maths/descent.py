"""Four ways downhill. Each yields its starting point, and then every step that it takes."""

from collections.abc import Iterator

import numpy as np

from lassoviz.maths.checks import Array
from lassoviz.maths.optimality import excess
from lassoviz.maths.steps import SolverStep, checks_arguments, warn_unfinished
from lassoviz.maths.univariate import soft_threshold

ROUNDING = 1e-14  # of a long sum, as a share of its terms' total size


def safe_step_size(X: Array, lam: float = 0) -> float:
    """Half of 1/(σ²max + λ), the step size at which descent on RSS + λ‖w‖² stops converging."""
    curvature = float(np.linalg.norm(X, 2)) ** 2 + lam
    return 0.5 / curvature if curvature else 1.0


def rounding_in_pulls(X: Array, y: Array, w: Array) -> Array:
    """How far rounding may put each pull out. A pull that beats λ by less is tied with it."""
    sizes = abs(X)
    return 2 * ROUNDING * (abs(y) + sizes @ abs(w)) @ sizes


def strongest_pulls(X: Array, y: Array, w: Array) -> Array:
    """The most that each feature could pull on y; or, if y is all zeros, on what `w` leaves."""
    return np.asarray(2 * np.linalg.norm(X, axis=0) * np.linalg.norm(y if y.any() else X @ w))


@checks_arguments
def gradient_descent(
    X: Array,
    y: Array,
    lam: float = 0,
    step_size: float | None = None,
    steps: int = 1000,
    start: Array | float = 0,
) -> Iterator[SolverStep]:
    """Minimize RSS + λ‖w‖² (ridge; least squares at λ = 0): decay, then follow the pulls."""
    step_size = step_size or safe_step_size(X, lam)
    w = np.zeros(X.shape[1]) + start
    yield SolverStep(w.copy())
    for _ in range(steps):
        pulls = 2 * (X.T @ (y - X @ w))
        w = (1 - 2 * step_size * lam) * w + step_size * pulls
        yield SolverStep(w.copy())


@checks_arguments
def subgradient_descent(
    X: Array,
    y: Array,
    lam: float,
    step_size: float | None = None,
    steps: int = 1000,
    start: Array | float = 0,
) -> Iterator[SolverStep]:
    """Descend RSS + λ‖w‖₁ as if it had no kinks. Weights jitter round zero, and never stay."""
    step_size = step_size or safe_step_size(X)
    w = np.zeros(X.shape[1]) + start
    yield SolverStep(w.copy())
    for _ in range(steps):
        pulls = 2 * (X.T @ (y - X @ w))
        w = w + step_size * (pulls - lam * np.sign(w))
        yield SolverStep(w.copy())


@checks_arguments
def proximal_gradient(
    X: Array,
    y: Array,
    lam: float,
    step_size: float | None = None,
    steps: int = 1000,
    start: Array | float = 0,
) -> Iterator[SolverStep]:
    """Minimize RSS + λ‖w‖₁: a gradient step on RSS alone, then the soft threshold."""
    step_size = step_size or safe_step_size(X)
    w = np.zeros(X.shape[1]) + start
    rounding = rounding_in_pulls(X, y, np.zeros_like(w))
    yield SolverStep(w.copy())
    for _ in range(steps):
        pulls = 2 * (X.T @ (y - X @ w))
        w = soft_threshold(w + step_size * pulls, step_size * lam)
        w[abs(w) < step_size * rounding] = 0  # a tie with λ is a zero
        yield SolverStep(w.copy())


@checks_arguments
def coordinate_descent(
    X: Array,
    y: Array,
    lam: float,
    tolerance: float = 1e-9,
    sweeps: int = 10_000,
    start: Array | float = 0,
) -> Iterator[SolverStep]:
    """Minimize RSS + λ‖w‖₁ one weight at a time: each step is a one-feature Lasso."""
    w = np.zeros(X.shape[1]) + start
    Sx = (X**2).sum(axis=0)
    allowed = tolerance * strongest_pulls(X, y, w)
    yield SolverStep(w.copy())
    for _ in range(sweeps):
        residual, tie = y - X @ w, lam + rounding_in_pulls(X, y, w)
        for j, x in enumerate(X.T):
            residual += w[j] * x  # what the other features leave unexplained
            pull = 2 * (x @ residual)
            w[j] = soft_threshold(pull, lam) / (2 * Sx[j]) if abs(pull) > tie[j] else 0
            residual -= w[j] * x
            yield SolverStep(w.copy(), j)
        if (excess(2 * (X.T @ residual), w, lam) <= allowed).all():
            return
    warn_unfinished(f"not yet optimal after {sweeps} sweeps")
