"""What verdicts are built from, against sums worked out directly."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import metrics

import lassoviz as lv
from lassoviz.maths import influences
from lassoviz.maths.deviances import LOGISTIC, SQUARED
from lassoviz.maths.objective import Solution
from tests.maths.objectives import MIXTURES, posed, worst_miss


@pytest.fixture(params=MIXTURES, scope="module")
def case(request):
    seed = MIXTURES.index(request.param)
    X, y, keywords = posed(request.param, 70, 40 if seed % 3 == 1 else 8, seed)
    fitted = lv.fit_path(X, y, seed % 2 == 0, **keywords)
    return fitted.problem, fitted.solution(fitted.path.lam_max * 0.6), keywords


def test_the_amounts_take_each_pull_from_alone_to_now(case):
    problem, solution, _ = case
    features, table = influences.amounts(problem, solution)
    assert features.size
    fallen = problem.alone_pulls - problem.pulls(solution)
    assert_allclose(table.sum(axis=0), fallen, atol=1e-5 * solution.lam)
    assert_allclose(influences.amounts(problem, solution, of=3)[1], table[:, 3], atol=1e-9)


def test_a_curve_is_the_deviance_as_one_weight_moves(case):
    problem, solution, _ = case
    j, s, y = solution.kept[0], problem.row_weights, problem.y
    weights = solution.weights[j] + np.array([-1, 0, 0.3])
    column = problem.X[:, j] - np.average(problem.X[:, j], weights=s)
    etas = solution.linear(problem.X) + np.outer(weights - solution.weights[j], column)
    by_row = (
        (y - etas) ** 2
        if problem.objective.loss is SQUARED
        else 2 * (np.logaddexp(0, etas) - y * etas)
    )
    assert_allclose(influences.curve(problem, solution, j, weights), by_row @ s)


def test_the_unshrunk_fit_leaves_no_pull_on_the_kept(case):
    problem, solution, keywords = case
    refit, kept = influences.unshrunk(problem, solution), solution.kept
    assert_array_equal(refit.kept, kept)
    free = keywords | {"unpenalized": np.arange(len(kept))}
    assert (
        worst_miss(problem.X[:, kept], problem.y, 1, refit.weights[kept], refit.intercept, **free)
        < 1e-7
    )


def test_correlations_are_weighted_and_those_with_the_target_are_partial(case):
    problem, *_ = case
    X, s = problem.X, problem.row_weights
    covariances = np.cov(X.T, aweights=s)
    spreads = np.sqrt(covariances.diagonal())
    assert_allclose(
        problem.correlations([2, 5]), (covariances / spreads / spreads[:, None])[[2, 5]]
    )
    free = np.c_[np.ones(len(s)), X[:, ~problem.penalized]] * s[:, None] ** 0.5
    x = X[:, 2] * s**0.5
    x -= free @ np.linalg.lstsq(free, x)[0]
    left = (problem.y - problem.predictions(problem.alone)) * s**0.5
    assert problem.target_correlations[2] == pytest.approx(
        x @ left / np.sqrt((x @ x) * (left @ left))
    )


def test_features_that_separate_the_classes_have_no_unshrunk_fit():
    line = np.arange(10.0)[:, None]
    fitted = lv.fit_path(line, line[:, 0] > 4, loss="logistic")
    assert influences.unshrunk(fitted.problem, fitted.solution(1)) is None
    assert fitted.problem.excess(Solution(1, np.zeros(1), 0)) == pytest.approx([24])


def test_scores_are_those_of_scikit_learn():
    rng = np.random.default_rng(0)
    chances, s = rng.integers(1, 9, 60) / 9, rng.random(60)
    y = 1.0 * (rng.random(60) < chances)
    assert LOGISTIC.scores(y, chances, s) == pytest.approx(
        {
            "auc": metrics.roc_auc_score(y, chances, sample_weight=s),
            "log_loss": metrics.log_loss(y, chances, sample_weight=s),
            "accuracy": metrics.accuracy_score(y, chances > 0.5, sample_weight=s),
        }
    )
    assert SQUARED.scores(y, chances, s) == pytest.approx(
        {
            "r2": metrics.r2_score(y, chances, sample_weight=s),
            "rmse": metrics.root_mean_squared_error(y, chances, sample_weight=s),
        }
    )
