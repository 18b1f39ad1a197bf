import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.linear_model import Lasso, Ridge, lars_path

import lassoviz as lv
from tests.maths import designs


@given(st.lists(st.integers(-99, 99), min_size=1), st.sampled_from([0, 0.5, 1, 2, 3.5, np.inf]))
def test_lp_norm_agrees_with_numpy(w, p):
    assert lv.lp_norm(w, p) == pytest.approx(np.linalg.norm(w, p))


def test_lp_norm_takes_rows_and_does_not_overflow():
    assert_allclose(lv.lp_norm([[3e200, 4e200], [0, 0], [3e-200, -4e-200]], 2), [5e200, 0, 5e-200])
    assert lv.lp_norm([300, 400], 1000) == pytest.approx(400)


@pytest.mark.parametrize("shape", [(40, 6), (6, 40)])
def test_ridge_agrees_with_scikit_learn(shape):
    X, y = designs.independent(np.random.default_rng(0), *shape)
    expected = [Ridge(lam, fit_intercept=False).fit(X, y).coef_ for lam in (0.1, 30)]
    assert_allclose(lv.ridge_path(X, y, [0.1, 30]), expected)
    assert_allclose(lv.ridge(X, y, 30), expected[1])


@pytest.mark.parametrize("kind", [designs.twins_and_sums, designs.constant_columns])
@pytest.mark.parametrize("shape", [(40, 8), (6, 40)])
def test_ridge_at_zero_is_the_shortest_least_squares_fit(kind, shape):
    X, y = kind(np.random.default_rng(0), *shape)
    assert_allclose(lv.ridge(X, y, 0), np.linalg.lstsq(X, y)[0], atol=1e-10)


def test_ridge_of_nothing_is_nothing():
    assert lv.ridge(np.zeros((3, 2)), [1, 2, 3], 0).tolist() == [0, 0]


def test_least_squares_is_blind_to_the_scales_of_columns():
    X, y = designs.independent(np.random.default_rng(0), 200, 60)
    scales = np.geomspace(1e-8, 1e8, 60)
    assert_allclose(lv.ridge(X * scales, y, 0) * scales, np.linalg.lstsq(X, y)[0], atol=1e-8)


def test_ridge_keeps_the_digits_that_the_normal_equations_lose():
    X = np.vander(np.linspace(0, 1, 50), 13)
    assert_allclose(lv.ridge(X, X.sum(axis=1), 0), 1, rtol=1e-5)


@pytest.mark.parametrize("name", ["sklearn", "glmnet"])
def test_alpha_gives_the_same_lasso(name):
    X, y = lv.diabetes()
    theirs = Lasso(lv.to_convention(200, name, len(y)), tol=1e-12).fit(X, y)
    assert_allclose(theirs.coef_, lv.lasso_path(X, y).at(200))
    top = lars_path(X, y)[0][0]
    assert lv.from_convention(top, name, len(y)) == pytest.approx(1898.87, abs=0.005)


def test_the_lambda_of_lars_is_the_largest_correlation():
    X, y = lv.diabetes()
    assert lv.to_convention(lv.lambda_max(X, y), "lars", len(y)) == pytest.approx(abs(y @ X).max())


@pytest.mark.parametrize("gap", [1, 1e-2, 1e-6])
@pytest.mark.parametrize("scale", [1, 1e-9])
def test_tall_least_squares_keeps_its_digits_however_alike_the_columns(gap, scale):
    rng = np.random.default_rng(3)
    X = (rng.normal(size=(30_000, 1)) + gap * rng.normal(size=(30_000, 4))) * [1, scale, 1, 3]
    w = np.array([1, 2 / scale, -3, 4])
    assert lv.ridge(X, X @ w, 0) == pytest.approx(w, rel=1e-8)
