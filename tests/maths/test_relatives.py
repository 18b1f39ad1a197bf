"""The other penalties, the posterior, and the test that selection fools."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.integrate import quad
from scipy.optimize import minimize
from scipy.stats import linregress
from sklearn import linear_model

from lassoviz.maths.penalties import BestSubset, ElasticNet, MinimaxConcave
from lassoviz.maths.posterior import posterior_height, posterior_mean, posterior_peak
from lassoviz.maths.sharing import group_weights, twin_weights
from lassoviz.maths.significance import p_values

GRID = np.arange(-6000, 6001) / 1000


@pytest.mark.parametrize(
    "penalty",
    [ElasticNet(4, 0), ElasticNet(3, 1), BestSubset(4)]
    + [MinimaxConcave(4, gamma) for gamma in (0.1, 0.25, 0.5, 0.75, 3)],
    ids=repr,
)
def test_valleys_are_those_that_a_search_finds(penalty):
    for pull in (0, *np.random.default_rng(0).uniform(-9, 9, 30)):
        heights = penalty.objective(GRID, pull)
        dips = GRID[1:-1][(heights[1:-1] < heights[:-2]) & (heights[1:-1] <= heights[2:])]
        assert_allclose(penalty.valleys(pull), sorted(dips, key=abs), atol=1e-3)
        assert penalty.weight(pull) == pytest.approx(GRID[heights.argmin()], abs=1e-3)


def test_the_charges():
    w = np.array([0, -0.5, 3])
    assert ElasticNet(4, 1).charge(w).tolist() == [0, 2.25, 21]
    assert BestSubset(4).charge(w).tolist() == [0, 4, 4]
    assert MinimaxConcave(4, 0.25).charge(w).tolist() == [0, 1.5, 2]


@pytest.mark.parametrize("mu", [0, 0.02, 0.5])
@pytest.mark.parametrize("lead", [-0.4, 0, 0.03, 0.2])
def test_twins_agree_with_scikit_learn(lead, mu):
    X, pulls = np.linalg.cholesky([[1, 0.99], [0.99, 1]]).T, 10 + np.array([lead, -lead]) / 2
    strength = 4 + 2 * mu
    model = linear_model.ElasticNet(
        strength / (2 * len(X)),
        l1_ratio=4 / strength,
        fit_intercept=False,
        tol=1e-12,
        max_iter=9999,
    )
    model.fit(X, np.linalg.solve(X.T, pulls / 2))
    assert_allclose(twin_weights(pulls, 0.99, 4, mu), model.coef_, atol=1e-6)


@pytest.mark.parametrize("lam", [0, 2, 4.5, 5, 9])
def test_group_weights_are_the_lowest_point(lam):
    pulls = np.array([4.0, -3.0])
    found = minimize(
        lambda w: w @ w - pulls @ w + lam * np.hypot(*w), [1, 1], method="Nelder-Mead", tol=1e-10
    )
    assert_allclose(group_weights(pulls, lam), found.x, atol=1e-5)
    assert group_weights(pulls, lam).any() == (lam < 5)


@pytest.mark.parametrize("pull", [-3, 0.5, 4, 30])
@pytest.mark.parametrize("lam", [0, 1, 4, 6, 50])
def test_the_posterior_agrees_with_integration(pull, lam):
    def density(w):
        return np.exp(-(w**2 - pull * w + lam * abs(w)) / 2)

    mass, moment = (quad(lambda w, k=k: w**k * density(w), -40, 40, points=[0])[0] for k in (0, 1))
    assert posterior_mean(pull, lam) == pytest.approx(moment / mass, rel=1e-6)
    peak = posterior_peak(pull, lam)
    assert_allclose(posterior_height(GRID, pull, lam), density(GRID) / density(peak))
    assert posterior_height(GRID, pull, lam).max() <= 1 + 1e-12


def test_a_tiny_mean_is_not_lost():
    assert posterior_mean(4, 1e50) == pytest.approx(4 * 4 / 1e100, rel=1e-6, abs=0)
    assert posterior_mean(4, 1e308) == 0


def test_p_values_agree_with_scipy():
    x, y = np.random.default_rng(0).standard_normal((2, 30))
    assert p_values(np.c_[x, np.ones(30)], y)[0] == pytest.approx(linregress(x, y).pvalue)


@pytest.mark.parametrize("X", [np.eye(3), np.ones((3, 2))])
def test_p_values_need_a_single_answer_and_rows_to_spare(X):
    with pytest.raises(ValueError, match="more rows than features, and no redundant"):
        p_values(X, [1, 2, 4])
