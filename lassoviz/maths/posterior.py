"""The Lasso as a belief: one weight's posterior under a Laplace prior, with Sx = 1 and σ = 1."""

import numpy as np

from lassoviz.maths.checks import Array
from lassoviz.maths.univariate import soft_threshold

TAIL = 40.0  # the density is as good as zero once its logarithm has fallen this far
NODES, NODE_WEIGHTS = np.polynomial.legendre.leggauss(64)


def posterior_peak(pull: float, lam: float) -> float:
    """The likeliest weight, which is the Lasso's."""
    return soft_threshold(pull, lam) / 2


def posterior_height(w: Array, pull: float, lam: float) -> Array:
    """exp(−objective/2), as a share of its height at the peak."""
    peak = posterior_peak(pull, lam)
    rise = w**2 - peak**2 - pull * (w - peak) + lam * (abs(w) - abs(peak))
    return np.exp(-rise / 2)


def posterior_mean(pull: float, lam: float) -> float:
    """The average weight, by Gauss-Legendre quadrature.

    Each w is paired with −w beforehand, so that a tiny mean is not lost in a subtraction.
    """
    strength = abs(pull)
    peak, wall_to_spare = posterior_peak(strength, lam), max(lam - strength, 0)
    half_width = 2 * TAIL / max(np.sqrt(2 * TAIL), wall_to_spare)
    low, high = max(peak - half_width, 0), peak + half_width
    w = low + (high - low) * (NODES + 1) / 2
    masses = NODE_WEIGHTS * posterior_height(w, strength, lam)
    surplus = -np.expm1(-strength * w)  # the height at −w is less than at w by this share
    return float(np.sign(pull) * (masses @ (w * surplus)) / (masses @ (2 - surplus)))
