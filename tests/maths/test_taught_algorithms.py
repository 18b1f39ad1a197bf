from functools import partial
from itertools import islice, pairwise, product

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import Lasso, Ridge

import lassoviz as lv
from lassoviz.maths.steps import ConvergenceWarning
from tests.maths import designs

X, y = DIABETES = lv.diabetes()
LASSO_AT_200 = Lasso(200 / (2 * len(y)), fit_intercept=False, tol=1e-12).fit(X, y).coef_
DESCENTS = [lv.gradient_descent, lv.subgradient_descent, lv.proximal_gradient]
WITH_START = [partial(descent, lam=1) for descent in (*DESCENTS, lv.coordinate_descent)]


def last(steps):
    return list(steps)[-1].weights


def rss(w, X=X, y=y):
    return np.sum((y - X @ w) ** 2)


@pytest.mark.parametrize(
    "algorithm", [*WITH_START, lv.forward_selection, lv.forward_stagewise, lv.lars]
)
def test_steps_start_from_zero_and_own_their_weights(algorithm):
    steps, untouched = algorithm(X, y), algorithm(X, y)
    assert not next(algorithm(X, y)).weights.any()
    for _ in range(5):
        weights = next(steps).weights
        assert_array_equal(weights, next(untouched).weights)
        weights[:] = np.nan


@pytest.mark.parametrize("algorithm", WITH_START)
def test_a_start_is_yielded_first_and_left_alone(algorithm):
    start = np.arange(10.0)
    steps = algorithm(X, y, start=start)
    assert next(steps).weights.tolist() == list(range(10))
    assert next(steps).weights.tolist() != start.tolist() == list(range(10))


def test_gradient_descent_finds_ridge_and_least_squares():
    assert_allclose(last(lv.gradient_descent(X, y, 1)), Ridge(1).fit(X, y).coef_)
    assert_allclose(last(lv.gradient_descent(X[:, :4], y)), np.linalg.lstsq(X[:, :4], y)[0])


@pytest.mark.parametrize(("factor", "converges"), [(0.99, True), (1.01, False)])
def test_gradient_descent_converges_only_below_the_critical_step_size(factor, converges):
    critical = 1 / (np.linalg.eigvalsh(X.T @ X)[-1] + 1)
    w = last(lv.gradient_descent(X, y, 1, step_size=factor * critical))
    assert np.allclose(w, Ridge(1).fit(X, y).coef_) == converges


def test_subgradient_descent_comes_close_but_finds_no_zero():
    w = last(lv.subgradient_descent(X, y, 200, step_size=0.005, steps=5000))
    assert_allclose(w, LASSO_AT_200, atol=3)
    assert w.all()


@pytest.mark.parametrize("algorithm", [lv.proximal_gradient, lv.coordinate_descent])
def test_thresholding_finds_the_lasso_with_exact_zeros_and_never_climbs(algorithm):
    weights = [step.weights for step in algorithm(X, y, 200, start=np.full(10, 100))]
    assert_allclose(weights[-1], LASSO_AT_200, rtol=1e-6)  # so zeros must be exact
    assert np.diff([rss(w) + 200 * abs(w).sum() for w in weights]).max() < 1e-6


def test_each_coordinate_step_solves_a_one_feature_lasso():
    for count, (before, after) in enumerate(pairwise(lv.coordinate_descent(X, y, 200))):
        j, expected = count % 10, before.weights.copy()
        expected[j] = 0
        expected[j] = lv.Univariate(X[:, j], y - X @ expected).weight(200)
        assert after.feature == j
        assert_allclose(after.weights, expected, atol=1e-8)


@pytest.mark.parametrize("kind", [designs.far_apart_scales, designs.constant_columns])
def test_coordinate_descent_does_not_stop_early_on_awkward_columns(kind):
    X, y = kind(np.random.default_rng(0), 50, 6)
    expected = X @ lv.lasso_path(X, y).at(1e-9)
    assert_allclose(X @ last(lv.coordinate_descent(X, y, 1e-9)), expected, atol=1e-6)


@pytest.mark.parametrize("algorithm", [lv.coordinate_descent, lv.proximal_gradient])
@pytest.mark.parametrize("p", [1, 4])
def test_at_exactly_the_threshold_every_weight_is_exactly_zero(algorithm, p):
    rng = np.random.default_rng(p)
    for n in rng.integers(5, 300, 40):
        X = rng.normal(size=(n, p)) * 10 ** rng.uniform(-4, 4)
        y = rng.normal(size=n) * 10 ** rng.uniform(-4, 4)
        thresholds = [lv.lambda_max(X, y), max(lv.Univariate(x, y).threshold for x in X.T)]
        least_squares = lv.ridge(X, y, 0)
        # From the answer's own side, proximal gradient only ever gets nearer to zero.
        starts = [0, -1, 1, 1e6] if algorithm is lv.coordinate_descent else [0]
        for lam, start in product(thresholds, starts):
            steps = islice(algorithm(X, y, lam, start=start * least_squares), 200 if start else 9)
            assert not last(steps).any()


def test_a_pull_that_barely_beats_lambda_still_earns_a_weight():
    lam = lv.lambda_max(X, y) * (1 - 1e-11)
    assert last(lv.coordinate_descent(X, y, lam)).max() == pytest.approx(lam * 1e-11 / 2, rel=0.01)


def test_one_number_starts_every_weight():
    assert next(lv.coordinate_descent(X, y, 1, start=2)).weights.tolist() == [2] * 10


def test_running_out_of_steps_is_said_aloud():
    with pytest.warns(ConvergenceWarning, match="not yet optimal after 2 sweeps"):
        assert len(list(lv.coordinate_descent(X, y, 1, sweeps=2))) == 21
    with pytest.warns(ConvergenceWarning, match="still falling after 3 steps"):
        list(lv.forward_stagewise(X, y, steps=3))


def test_forward_selection_takes_the_best_refit_each_time():
    chosen = []
    for step in list(lv.forward_selection(X, y))[1:]:
        refits = {
            j: np.linalg.lstsq(X[:, [*chosen, j]], y)[1] for j in range(10) if j not in chosen
        }
        chosen.append(min(refits, key=refits.get))
        assert step.feature == chosen[-1]
        assert rss(step.weights) == pytest.approx(refits[step.feature][0])
    assert [DIABETES.names[j] for j in chosen[:4]] == ["bmi", "s5", "bp", "s1"]
    assert len(chosen) == 10


@pytest.mark.parametrize(("shape", "rank"), [((30, 10), 6), ((8, 30), 8)])
def test_forward_selection_stops_when_nothing_new_is_left(shape, rank):
    X, y = designs.twins_and_sums(np.random.default_rng(0), *shape)
    assert len(list(lv.forward_selection(X, y))) == 1 + rank


def test_small_stagewise_steps_follow_the_lasso_until_s4_enters():
    path = lv.lasso_path(X, y)
    for step in lv.forward_stagewise(X, y, step_size=0.5):
        lam = abs(2 * X.T @ (y - X @ step.weights)).max()
        if lam < 45:
            break
        assert_allclose(step.weights, path.at(lam), atol=4)
    assert lam < 45


def test_the_default_stagewise_step_suits_any_scale():
    scales = 10.0 ** np.arange(-5, 5)
    w = last(lv.forward_stagewise(X * scales, y * 1e-9)) * scales * 1e9
    assert_allclose(w, last(lv.forward_stagewise(X, y)))
    assert rss(w) < 1.01 * np.linalg.lstsq(X, y)[1][0]


def test_pulls_and_violation_by_hand():
    X, y = np.eye(2), [3, -1]
    assert lv.pulls(X, y, [1, 0]).tolist() == [4, -2]
    assert [lv.violation(X, y, [1, 0], lam) for lam in (4, 5, 1)] == [0, 1, 3]
    assert lv.violation(X, y, [2.5, 0], 1) == 1
    assert lv.violation(X, y, [-1, 0], 8) == 16
