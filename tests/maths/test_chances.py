import numpy as np
import pytest
from scipy.optimize import minimize_scalar

from lassoviz.maths.chances import least_deviances


@pytest.mark.parametrize("w", [-2, 0, 0.5, 20])
def test_the_intercept_is_the_best_for_each_weight(w):
    rng = np.random.default_rng(0)
    x = rng.standard_normal(40)
    yes = x + rng.standard_normal(40) > 0.5
    found = minimize_scalar(lambda b: 2 * np.logaddexp(0, np.where(yes, -1, 1) * (w * x + b)).sum())
    assert least_deviances(x, yes.astype(float), np.array([w])) == pytest.approx([found.fun])
