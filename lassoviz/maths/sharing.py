"""Two ways to make features share a fate: the elastic net's twins, and the group Lasso's levels."""

import math

import numpy as np

from lassoviz.maths.checks import Array


def twin_weights(pulls: Array, correlation: float, lam: float, mu: float) -> Array:
    """The elastic net's weights for two columns of length one whose own pulls are both above λ.

    The correlation is from 0 up to, but not including, 1.
    """
    # While both are kept, each one's pull is λ + 2μw: two linear equations.
    slopes = 2 * np.array([[1 + mu, correlation], [correlation, 1 + mu]])
    both = np.linalg.solve(slopes, pulls - lam)
    if both.min() > 0:
        return both
    return np.where(pulls == pulls.max(), (pulls - lam) / (2 + 2 * mu), 0.0)


def group_weights(pulls: Array, lam: float) -> Array:
    """The weights that minimize RSS + λ‖w‖₂, for uncorrelated columns of length one."""
    strength = math.hypot(*pulls)
    if strength <= lam:
        return np.zeros(len(pulls))
    return (1 - lam / strength) * pulls / 2
