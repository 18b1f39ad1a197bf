"""Bias and variance, the crowd of bystanders, and few features against many."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.integrate import quad
from scipy.stats import norm

import lassoviz as lv
from lassoviz.maths import sparsity
from lassoviz.maths.bias_variance import lasso_error
from lassoviz.maths.bystanders import TYPICAL_PULL, Crowd, wall_for


@pytest.mark.parametrize("seed", range(4))
def test_the_error_agrees_with_integration(seed):
    truth, shrinkage, spread = np.random.default_rng(seed).uniform((-3, 0, 0.5), (3, 3, 2))

    def average(f):
        def weighted(z):
            return f(np.sign(z) * max(abs(z) - shrinkage, 0)) * norm.pdf(z, truth, spread)

        return quad(weighted, -25, 25, points=(-shrinkage, shrinkage))[0]

    error = lasso_error(truth, shrinkage, spread)
    assert error.bias == pytest.approx(average(lambda w: w - truth))
    assert error.total == pytest.approx(average(lambda w: (w - truth) ** 2))


def test_the_two_ends_of_the_error():
    assert_allclose(lasso_error(1.5, 0, 2), (0, 4), atol=1e-12)
    assert lasso_error(1.5, 1e308, 1) == (-1.5, 0)


def test_a_little_shrinkage_always_helps():
    assert (lasso_error(np.linspace(-4, 4, 33), 1e-5, 1).total < 1).all()


@pytest.mark.parametrize("p", [10, 100, 101, 1000])
def test_the_crowd_is_fitted_rightly(p):
    crowd = Crowd()
    X, y = crowd.X[:, :p], crowd.y
    assert_allclose(crowd.least_squares(p), np.linalg.lstsq(X, y)[0], atol=1e-6)
    assert lv.violation(X, y, crowd.lasso(p), wall_for(p)) < 1e-8
    assert_allclose(crowd.lucky_pulls(p), lv.pulls(X, y, crowd.truth[:p])[3:], atol=1e-9)


def test_avoidable_error_is_what_new_rows_show():
    crowd, new = Crowd(), np.random.default_rng(0).standard_normal((20_000, 10))
    w = crowd.lasso(10)
    measured = np.mean((new @ w - new[:, :3] @ (3, 2, 1)) ** 2)
    assert crowd.avoidable_error(w) == pytest.approx(measured, rel=0.03)


def test_the_luckiest_usually_stops_a_little_short_of_the_wall():
    pulls = np.array([Crowd(seed).lucky_pulls(1000) for seed in range(40)])
    assert pulls.std() == pytest.approx(TYPICAL_PULL, rel=0.03)
    for p in (10, 100, 1000):
        assert 0.75 < np.median(abs(pulls[:, : p - 3]).max(axis=1)) / wall_for(p) < 1


@pytest.mark.parametrize("real", [4, 70, 200])
def test_few_or_many_agrees_with_simulation(real):
    truth = sparsity.true_weights(real)
    squares = truth + 0.1 * np.random.default_rng(0).standard_normal((500, 200))
    shrinkage, least = sparsity.best_lasso(real)

    def error(w):
        return ((w - truth) ** 2).sum(axis=1).mean()

    assert truth @ truth == pytest.approx(4)
    lasso = [error(lv.soft_threshold(squares, k * shrinkage)) for k in (0.7, 1, 1.3)]
    ridge = [error(squares * k * sparsity.RIDGE_SHARE) for k in (0.9, 1, 1.1)]
    assert np.argmin(lasso) == np.argmin(ridge) == 1
    assert (lasso[1], ridge[1]) == pytest.approx((least, sparsity.RIDGE_ERROR), rel=0.04)
