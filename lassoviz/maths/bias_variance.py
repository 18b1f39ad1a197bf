"""What the Lasso's error on one weight is made of, over endless redraws of the noise."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lassoviz.maths.checks import Array

NEVER = 40.0  # standard deviations: the chance of a draw beyond this underflows to zero
_erfc = np.vectorize(math.erfc, otypes=[float])  # numpy has none of its own


class WeightError(NamedTuple):
    """The two parts of a weight's mean squared error."""

    bias: Array
    variance: Array

    @property
    def total(self) -> Array:
        return self.bias**2 + self.variance


def lasso_error(truth: ArrayLike, shrinkage: ArrayLike, spread: float) -> WeightError:
    """The exact error of a weight that is the least squares weight, less `shrinkage` of its size.

    The least squares weight is normal, with mean `truth` and standard deviation `spread`.
    """
    true, taken = np.asarray(truth, dtype=float), np.asarray(shrinkage, dtype=float)
    above, above_squared = _moments_above_zero((true - taken) / spread)
    below, below_squared = _moments_above_zero((-true - taken) / spread)
    mean = above - below
    variance = above_squared + below_squared - mean**2
    return WeightError(spread * mean - true, spread**2 * variance)


def _moments_above_zero(centre: Array) -> tuple[Array, Array]:
    """The means of max(z, 0) and of its square, for z normal about `centre` with variance 1."""
    centre = np.maximum(centre, -NEVER)
    chance = _erfc(-centre / math.sqrt(2)) / 2  # of z > 0
    density = np.exp(-(centre**2) / 2) / math.sqrt(2 * math.pi)
    mean = centre * chance + density
    return mean, centre * mean + chance
