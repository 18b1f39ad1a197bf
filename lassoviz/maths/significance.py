"""The usual test of a least squares weight, which is honest only for features chosen unseen."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import stdtr

from lassoviz.maths.checks import Array, checked_data


def p_values(X: ArrayLike, y: ArrayLike) -> Array:
    """Each weight's two-sided t-test, in the least squares fit of y on X with no intercept."""
    X, y = checked_data(X, y)
    spare_rows = len(y) - X.shape[1]
    if spare_rows < 1 or np.linalg.matrix_rank(X) < X.shape[1]:
        raise ValueError("p-values need more rows than features, and no redundant feature")
    solver = np.linalg.pinv(X)
    w = solver @ y
    noise = np.linalg.norm(y - X @ w) / np.sqrt(spare_rows)
    standard_errors = noise * np.linalg.norm(solver, axis=1)
    return np.asarray(2 * stdtr(spare_rows, -abs(w) / standard_errors))
