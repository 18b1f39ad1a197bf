import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import lars_path

import lassoviz as lv
from lassoviz.maths.exact import engine, factorizations
from tests.maths import designs
from tests.maths.designs import KINDS, assert_optimal

DIABETES = lv.diabetes()
KNOTS = [1898.87, 1778.63, 905.79, 632.15, 260.26, 177.57, 137.93, 39.96, 10.96, 10.18, 4.36, 2.62]
ENTRY_ORDER = ["bmi", "s5", "bp", "s3", "sex", "s6", "s1", "s4", "s2", "age"]
TALL, WIDE = (60, 12), (20, 3200)  # the second is wide enough to need a working set


def sample(shape, kind=designs.independent, seed=0):
    return kind(np.random.default_rng(seed), *shape)


@st.composite
def small_integer_problems(draw):
    """Few values in few cells: ties, twins and dependent columns everywhere."""
    n, p = draw(st.integers(1, 7)), draw(st.integers(1, 9))
    cells = {"elements": st.integers(-2, 2), "fill": st.nothing()}
    return draw(arrays(int, (n, p), **cells)), draw(arrays(int, n, **cells))


def test_diabetes_has_the_published_path():
    path = lv.lasso_path(*DIABETES)
    assert_allclose(path.lambdas, [*KNOTS, 0], atol=0.005)
    assert abs(path.weights[-1]).sum() == pytest.approx(3459.98, abs=0.005)
    entered = [DIABETES.names[j] for event in path.events for j in event.entered]
    assert entered == [*ENTRY_ORDER, "s3"]
    assert [(round(e.lam, 2), e.left) for e in path.events if e.left] == [(4.36, (6,))]
    firsts = [path.enters_at[DIABETES.names.index(name)] for name in ENTRY_ORDER]
    assert_allclose(firsts, KNOTS[:10], atol=0.005)
    assert repr(path) == "Path(10 features, 13 knots, λ from 1898.87 to 0)"


@pytest.mark.parametrize("shape", [TALL, (300, 200), (40, 90), WIDE])
def test_knots_and_weights_agree_with_scikit_learn(shape):
    X, y = sample(shape)
    alphas, _, weights = lars_path(X, y, method="lasso", max_iter=2000)
    clear = alphas > alphas[0] / 1e4  # it gives up early, by an absolute tolerance
    path = lv.lasso_path(X, y)
    assert_allclose(path.lambdas[: clear.sum()], 2 * len(y) * alphas[clear], rtol=1e-8)
    assert_allclose(path.weights[: clear.sum()], weights.T[clear], atol=1e-7)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("shape", "seeds"), [((40, 12), 10), ((12, 40), 10), ((400, 30), 3)])
def test_hard_designs_are_optimal_throughout(kind, shape, seeds):
    for seed in range(seeds):
        X, y = sample(shape, kind, seed)
        assert_optimal(X, y, lv.lasso_path(X, y))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("shape", [(30, 2400), (200, 180)], ids=["working set", "many stretches"])
def test_large_hard_designs_are_optimal_throughout(kind, shape):
    X, y = sample(shape, kind)
    assert_optimal(X, y, lv.lasso_path(X, y))


@pytest.mark.parametrize("seed", range(8))
def test_a_working_set_that_is_far_too_small_costs_only_time(monkeypatch, seed):
    X, y = sample((30, 600), seed=seed)
    expected = lv.lasso_path(X, y)
    start = engine.Tracer.__init__

    def cramped(self, *arguments):
        start(self, *arguments)
        self.room = self.least_room = 2 + 10 * seed

    monkeypatch.setattr(engine.Tracer, "__init__", cramped)
    assert_allclose(lv.lasso_path(X, y).weights, expected.weights, atol=1e-8)


def test_the_path_with_exponentially_many_knots_has_them_all():
    """Mairal and Yu's construction turns k segments into 3k − 1 with each new column."""
    X, y = np.ones((1, 1)), np.ones(1)
    for p in range(2, 7):
        small = lv.lasso_path(X, y).lambdas[-2] / 2 / (2 * y @ y + 1) / 2
        X, y = np.block([[X, 2 * small * y[:, None]], [np.zeros(p - 1), small]]), np.ones(p)
        assert len(lv.lasso_path(X, y).lambdas) == (3**p + 1) // 2


@given(small_integer_problems())
def test_any_small_problem_is_optimal_throughout(problem):
    assert_optimal(*problem, lv.lasso_path(*problem))


@given(small_integer_problems(), st.integers(0, 99), st.floats(0, 1), st.floats(-9, 9))
def test_fit_pulls_and_norm_follow_order_sign_and_scale(problem, seed, share, log_scale):
    (X, y), rng, scale = problem, np.random.default_rng(seed), 10**log_scale
    rows, columns = rng.permutation(len(X)), rng.permutation(X.shape[1])
    signs = rng.choice([-1, 1], len(columns))
    Z = X[rows][:, columns] * signs * scale
    path, other = lv.lasso_path(X, y), lv.lasso_path(Z, 3 * y[rows])
    lam = share * path.lambdas[0]
    w, v = path.at(lam), other.at(3 * scale * lam)
    assert_allclose(Z @ v / 3, (X @ w)[rows], atol=1e-9)
    assert abs(v).sum() * scale / 3 == pytest.approx(abs(w).sum(), abs=1e-8)
    pulls = other.pulls(3 * scale * lam) / (3 * scale)
    assert_allclose(pulls, path.pulls(lam)[columns] * signs, atol=1e-8)


@pytest.mark.parametrize("shape", [TALL, WIDE])
def test_unique_weights_follow_their_columns(shape):
    X, y = sample(shape)
    mirrored = lv.lasso_path(np.asfortranarray(-X[:, ::-1]), y)
    assert_allclose(-mirrored.weights[:, ::-1], lv.lasso_path(X, y).weights, atol=1e-8)


def test_features_that_tie_share_one_knot():
    path = lv.lasso_path(np.eye(4), [3, -3, 1, 0])
    assert [event.entered for event in path.events] == [(0, 1), (2,), ()]
    assert_allclose(path.lambdas, [6, 2, 0])
    assert_allclose(path.enters_at, [6, 6, 2, np.nan])


@pytest.mark.parametrize("shape", [TALL, (40, 200)])
def test_noiseless_data_end_on_the_true_features_with_exact_zeros(shape):
    path = lv.lasso_path(*sample(shape, designs.noiseless))
    assert np.flatnonzero(path.weights[-1]).tolist() == [0, 1, 2]


@pytest.mark.parametrize("shape", [TALL, WIDE])
def test_weights_pulls_and_correlations_anywhere(shape):
    X, y = sample(shape)
    path = lv.lasso_path(X, y)
    lams = lv.lambda_max(X, y) * np.array([5, 0.7, 0.1, 0.013, 0])
    for lam, w, pulls in zip(lams, path.at(lams), path.pulls(lams), strict=True):
        assert_array_equal(w, path.at(lam))
        assert_allclose(pulls, 2 * X.T @ (y - X @ w), atol=1e-8)
        assert lv.violation(X, y, w, lam) < 1e-8
    assert not path.at(lams[0]).any()
    unit = X / np.linalg.norm(X, axis=0)
    assert_allclose(path.correlations([3, 1]), unit[:, [3, 1]].T @ unit, atol=1e-12)


def test_a_path_ends_at_lam_min_and_refuses_to_go_below():
    whole = lv.lasso_path(*DIABETES)
    for lam_min in (100, whole.lambdas[4]):
        path = lv.lasso_path(*DIABETES, lam_min)
        assert_optimal(*DIABETES, path, lam_min)
        assert len(path.lambdas) == 1 + (whole.lambdas > lam_min).sum()
        with pytest.raises(ValueError, match="λ = 99 is below the end of this path"):
            path.at([500, 99])


def test_a_path_may_be_just_the_empty_model():
    for path in lv.lasso_path(*DIABETES, 5000), lv.lasso_path(DIABETES.X, 0 * DIABETES.y):
        assert path.weights.tolist() == [[0] * 10]
        assert not path.at(5000).any()
        assert np.isnan(path.enters_at).all()


@pytest.mark.parametrize("shape", [TALL, WIDE])
def test_a_fit_that_goes_wrong_raises_instead_of_giving_a_wrong_path(monkeypatch, shape):
    for fit in (factorizations.SweptGram, factorizations.UpdatedQR):

        def sloppy(self, j, entering, toggle=fit.toggle):
            moved = toggle(self, j, entering)
            self.goal[j] *= 1.001
            return moved

        monkeypatch.setattr(fit, "toggle", sloppy)
    with pytest.raises(ArithmeticError, match="optimal below λ"):
        lv.lasso_path(*sample(shape))


def test_plain_lars_takes_ten_steps_and_lets_s3_cross_zero():
    steps = list(lv.lars(*DIABETES))
    assert_allclose([step.lam for step in steps], [*KNOTS[:10], 0], atol=0.005)
    assert [DIABETES.names[j] for step in steps for j in step.entered] == ENTRY_ORDER
    assert steps[-2].weights[6] < 0 < steps[-1].weights[6]
    assert_allclose(steps[-1].weights, np.linalg.lstsq(*DIABETES)[0])


@pytest.mark.parametrize("kind", [designs.independent, designs.binary, designs.twins_and_sums])
@pytest.mark.parametrize("shape", [TALL, (200, 180), WIDE])
def test_lars_keeps_every_entered_feature_tied_for_the_strongest_pull(shape, kind):
    X, y = sample(shape, kind)
    entered = []
    for step in lv.lars(X, y):
        entered += step.entered
        pulls = abs(2 * X.T @ (y - X @ step.weights))
        assert_allclose([pulls.max(), *pulls[entered]], step.lam, atol=1e-7)
    assert step.lam == 0
    assert len(entered) == len(set(entered))
