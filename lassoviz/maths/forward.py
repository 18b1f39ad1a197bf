"""Two greedy ways to grow a model from nothing: in leaps, and in tiny steps."""

from collections.abc import Iterator

import numpy as np

from lassoviz.maths.checks import Array
from lassoviz.maths.least_squares import ridge, unit_columns
from lassoviz.maths.steps import SolverStep, checks_arguments, warn_unfinished

NEGLIGIBLE = 1e-9  # a share of a length that is only rounding


def best_offers(X: Array, y: Array) -> Iterator[tuple[int, Array]]:
    """Each round's winner, and every feature's offer: how far RSS would fall if it were added."""
    fresh, _ = unit_columns(X)  # the part of each column that the winners lack
    residual = y
    while True:
        squares = (fresh**2).sum(axis=0)
        offers = (residual @ fresh) ** 2 / np.where(squares > NEGLIGIBLE**2, squares, np.inf)
        j = int(offers.argmax())
        if offers[j] <= NEGLIGIBLE**2 * (y @ y):
            return
        yield j, offers
        direction = fresh[:, j] / np.sqrt(squares[j])
        fresh = fresh - np.outer(direction, direction @ fresh)
        residual = residual - direction * (direction @ residual)


@checks_arguments
def forward_selection(X: Array, y: Array) -> Iterator[SolverStep]:
    """Add the feature that lowers RSS most and refit, until no feature lowers it."""
    w, chosen = np.zeros(X.shape[1]), []
    yield SolverStep(w.copy())
    for j, _ in best_offers(X, y):
        chosen.append(j)
        w[chosen] = ridge(X[:, chosen], y, lam=0)  # least squares
        yield SolverStep(w.copy(), j)


@checks_arguments
def forward_stagewise(
    X: Array, y: Array, step_size: float | None = None, steps: int = 100_000
) -> Iterator[SolverStep]:
    """Move the fit by `step_size` along the feature most correlated with the residual; repeat."""
    U, lengths = unit_columns(X)
    step_size = step_size or float(np.linalg.norm(y)) / 500
    w, residual = np.zeros(X.shape[1]), y.copy()
    yield SolverStep(w.copy())
    for _ in range(steps):
        correlations = U.T @ residual
        j = int(abs(correlations).argmax())
        if abs(correlations[j]) <= step_size / 2 * (1 + NEGLIGIBLE):  # no step would lower RSS
            return
        move = step_size * np.sign(correlations[j])
        w[j] += move / lengths[j]
        residual -= move * U[:, j]
        yield SolverStep(w.copy(), j)
    warn_unfinished(f"RSS is still falling after {steps} steps")
