"""Three true features in a growing crowd of bystanders, until there are far more than rows."""

import math

import numpy as np

from lassoviz.maths.checks import Array
from lassoviz.maths.paths import lasso_path
from lassoviz.maths.simulation import REAL, TRUTH

ROWS, MOST_FEATURES = 100, 1000
TYPICAL_PULL = 2 * math.sqrt(ROWS)  # a bystander's standard deviation, 2σ√n, with σ = 1
TYPICAL_SEED = 38  # of seeds 0 to 59, the one whose luck and errors are nearest the medians


def wall_for(p: int) -> float:
    """2σ√(2n·ln p): a little more than the luckiest of p bystanders usually pulls with."""
    return TYPICAL_PULL * math.sqrt(2 * math.log(p))


class Crowd:
    """y = 3a + 2b + c + noise. The features and the noise are independent, with variance 1.

    A model with p features is given the first p columns of X.
    """

    def __init__(self, seed: int = TYPICAL_SEED) -> None:
        rng = np.random.default_rng(seed)
        self.X, self.noise = rng.standard_normal((ROWS, MOST_FEATURES)), rng.standard_normal(ROWS)
        self.truth = np.r_[TRUTH[:REAL], np.zeros(MOST_FEATURES - REAL)]
        self.y = self.X @ self.truth + self.noise

    def lucky_pulls(self, p: int) -> Array:
        """Each bystander's pull on the true model, whose residual is the noise."""
        return 2 * self.noise @ self.X[:, REAL:p]

    def least_squares(self, p: int) -> Array:
        """The least squares weights. With more features than rows, the shortest that fit."""
        X = self.X[:, :p]
        if p <= ROWS:
            return np.linalg.solve(X.T @ X, self.y @ X)
        return np.linalg.solve(X @ X.T, self.y) @ X

    def lasso(self, p: int) -> Array:
        """The Lasso's weights, with λ at the wall for p features."""
        lam = wall_for(p)
        return lasso_path(self.X[:, :p], self.y, lam).at(lam)

    def avoidable_error(self, w: Array) -> float:
        """The mean squared error on endless new rows, less the noise's part."""
        return float(((w - self.truth[: len(w)]) ** 2).sum())
