"""The pull conditions, which tell whether any weights are the Lasso's."""

import numpy as np
from numpy.typing import ArrayLike

from lassoviz.maths.checks import Array, checked_data, checked_lambda, checked_weights


def pulls(X: ArrayLike, y: ArrayLike, w: ArrayLike) -> Array:
    """Each feature's pull, 2·xⱼ·r: how fast RSS falls as its weight grows."""
    X, y = checked_data(X, y)
    return 2 * (y - X @ checked_weights(w, X, "w")) @ X


def excess(pull: Array, w: Array, lam: float | Array) -> Array:
    """How far each pull is from λ·sign(w), or beyond ±λ where the weight is zero."""
    return np.where(w == 0, np.maximum(abs(pull) - lam, 0), abs(pull - lam * np.sign(w)))


def violation(X: ArrayLike, y: ArrayLike, w: ArrayLike, lam: float) -> float:
    """The worst breach of the pull conditions: zero exactly at the Lasso's weights."""
    return float(excess(pulls(X, y, w), np.asarray(w, float), checked_lambda(lam)).max())
