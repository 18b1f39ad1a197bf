"""The logistic loss of one feature as a curve in its weight alone, for y of 0 and 1."""

import numpy as np

from lassoviz.maths.checks import Array
from lassoviz.maths.deviances import LOGISTIC

HALVINGS = 30


def least_deviances(x: Array, y: Array, weights: Array) -> Array:
    """The deviance at each weight, with the intercept that suits that weight best."""
    scores = np.outer(weights, x)
    # At the best intercept the chances average to the share of yeses. These two bracket it.
    even = LOGISTIC.link(y.mean())
    low, high = even - scores.max(axis=1), even - scores.min(axis=1)
    for _ in range(HALVINGS):
        middle = (low + high) / 2
        too_high = LOGISTIC.mean(scores + middle[:, None]).mean(axis=1) > y.mean()
        low, high = np.where(too_high, low, middle), np.where(too_high, middle, high)
    return np.asarray(LOGISTIC.deviances(y, scores + low[:, None]).sum(axis=1))
