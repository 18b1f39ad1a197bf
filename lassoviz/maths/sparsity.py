"""One signal, shared equally among few features or many: who predicts better, Lasso or ridge?

The features are uncorrelated, so each weight is a one-feature problem and every error is exact.
"""

import math

import numpy as np

from lassoviz.maths.bias_variance import lasso_error
from lassoviz.maths.checks import Array

FEATURES = 200
SPREAD = 0.1  # of each least squares weight: σ/√Sx, with σ = 2 and Sx = 400
SIGNAL = 4.0  # the sum of the squares of the true weights
LEAST_SQUARES_ERROR = FEATURES * SPREAD**2

# Keeping a share s of every weight has the error (1 − s)²·SIGNAL + s²·LEAST_SQUARES_ERROR.
RIDGE_SHARE = SIGNAL / (SIGNAL + LEAST_SQUARES_ERROR)
RIDGE_ERROR = RIDGE_SHARE * LEAST_SQUARES_ERROR

SHRINKAGES = np.linspace(0, 2.5 * SPREAD, 251)  # those tried for the Lasso
BYSTANDER_ERRORS = lasso_error(0, SHRINKAGES, SPREAD).total


def true_weights(real: int) -> Array:
    """Equal weights for the first `real` features, and zeros for the rest."""
    return np.where(np.arange(FEATURES) < real, math.sqrt(SIGNAL / real), 0.0)


def best_lasso(real: int) -> tuple[float, float]:
    """The shrinkage, λ/(2Sx), with the least expected error; and that error."""
    of_real = lasso_error(true_weights(real)[0], SHRINKAGES, SPREAD).total
    errors = real * of_real + (FEATURES - real) * BYSTANDER_ERRORS
    return float(SHRINKAGES[errors.argmin()]), float(errors.min())
