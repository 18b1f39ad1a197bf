"""Paths under every mixture of loss, ridge, unpenalized features and sample weights."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import ElasticNet, LogisticRegression

import lassoviz as lv
from lassoviz.maths.models import fit_problem
from lassoviz.maths.objective import Objective
from lassoviz.maths.problem import Problem, SeparationError
from tests.maths.designs import KINDS
from tests.maths.objectives import MIXTURES, posed, worst_miss

SHAPES = [(80, 8), (40, 30), (30, 90)]


def assert_optimal(X, y, fitted, lams, standardize, **keywords):
    for lam, w, b in zip(lams, fitted.path.at(lams), fitted.intercept(lams), strict=True):
        assert worst_miss(X, y, lam, w, b, standardize, **keywords) < 1e-4
    for lam in lams[::3]:
        assert worst_miss(X, y, *fitted.solution(lam), standardize, **keywords) < 1e-6


@pytest.mark.parametrize("mixture", MIXTURES)
@pytest.mark.parametrize("shape", SHAPES)
def test_every_mixture_meets_the_pull_conditions(mixture, shape):
    seed = MIXTURES.index(mixture) + SHAPES.index(shape)
    X, y, keywords = posed(mixture, *shape, seed)
    standardize, centred = seed % 2 == 0, seed % 5 > 0
    fitted = lv.fit_path(X, y, standardize, intercept=centred, **keywords)
    top = fitted.path.lam_max
    lams = np.r_[top * np.geomspace(2, 2e-4, 12), fitted.path.lambdas[:-1:9]]
    assert_optimal(X, y, fitted, lams, standardize, centred=centred, **keywords)
    penalized = fitted.problem.penalized
    assert not fitted.path.at(top)[penalized].any()
    assert fitted.path.at(top * 0.9999)[penalized].any()
    assert_allclose(
        fitted.path.pulls(top / 3), fitted.problem.pulls(fitted.solution(top / 3)), atol=1e-8 * top
    )


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("mixture", ["logistic", "elastic", "unpenalized+weighted", MIXTURES[-1]])
def test_hard_designs_meet_them_too(kind, mixture):
    standardize = KINDS.index(kind) % 2 == 0
    for shape in (60, 12), (32, 50):
        X, y, keywords = posed(mixture, *shape, kind=kind)
        fitted = fit_problem(Problem(X, y, Objective(**keywords), standardize))
        lams = fitted.path.lam_max * np.geomspace(1, 0.01, 5)
        assert_optimal(X, y, fitted, lams, standardize, **keywords)


@pytest.mark.parametrize("l1_ratio", [1, 0.4])
def test_weights_agree_with_scikit_learn(l1_ratio):
    X, y, keywords = posed("weighted")
    X, s = (X - X.mean(axis=0)) / X.std(axis=0), keywords["sample_weight"]
    ours = lv.fit_path(X, y, l1_ratio=l1_ratio, sample_weight=s).solution(30)
    theirs = ElasticNet(30 / (2 * len(y)), l1_ratio=l1_ratio, tol=1e-12).fit(X, y, s)
    assert_allclose([*ours.weights, ours.intercept], [*theirs.coef_, theirs.intercept_], atol=1e-6)
    y = y > np.median(y)
    ours = lv.fit_path(X, y, loss="logistic", l1_ratio=l1_ratio, sample_weight=s).solution(9)
    theirs = LogisticRegression(C=2 / 9, l1_ratio=l1_ratio, solver="saga", tol=1e-10, max_iter=9999)
    theirs.fit(X, y, s / s.mean())
    assert_allclose(
        [*ours.weights, ours.intercept], np.r_[theirs.coef_[0], theirs.intercept_], atol=1e-5
    )
    assert_array_equal(ours.weights == 0, theirs.coef_[0] == 0)


@pytest.mark.parametrize("mixture", ["plain", "logistic+elastic+unpenalized"])
def test_a_whole_weight_is_a_repeated_row(mixture):
    X, y, keywords = posed(mixture)
    counts = np.random.default_rng(0).integers(4, size=len(y))
    weighted = lv.fit_path(X, y, True, sample_weight=counts, **keywords)
    repeated = lv.fit_path(X.repeat(counts, axis=0), y.repeat(counts), True, **keywords)
    assert_allclose(weighted.path.at(5), repeated.path.at(5 * counts.mean()), atol=1e-6)


def test_separable_classes_have_an_answer_at_every_lambda_but_zero():
    X, y = load_breast_cancer(return_X_y=True)
    fitted = lv.fit_path(X, y, True, loss="logistic")
    assert_optimal(X, y, fitted, np.array([1e308, 30, 1, 0.003]), True, loss="logistic")
    line = np.arange(10.0)[:, None]
    fitted = lv.fit_path(line, line[:, 0] > 4, lam_min=1e-6, loss="logistic")
    assert_optimal(
        line, 1.0 * (line[:, 0] > 4), fitted, np.array([1, 1e-6]), False, loss="logistic"
    )
    with pytest.raises(ValueError, match="separable"):
        lv.fit_path(line, line[:, 0] > 4, loss="logistic").path.at(0)


def test_classes_that_overlap_reach_plain_logistic_regression():
    X, y, keywords = posed("logistic", 200, 4)
    theirs = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-12).fit(X, y)
    assert_allclose(lv.fit_path(X, y, **keywords).path.at(0), theirs.coef_[0], rtol=1e-6)


def test_an_unpenalized_level_with_one_class_is_named():
    X, y, keywords = posed("logistic")
    X[:, 3] = (y == 0) & (np.arange(len(y)) < 9)
    with pytest.raises(SeparationError, match=r"columns \[3\] separate"):
        lv.fit_path(X, y, unpenalized=[1, 3], **keywords)


@pytest.mark.parametrize("mixture", ["plain", "logistic"])
def test_unpenalized_columns_may_be_dependent_or_span_another(mixture):
    X, y, keywords = posed(mixture)
    X[:, :3] = np.eye(3)[np.arange(len(y)) % 3]
    X[:, 3], X[:, 4] = X[:, 0] - 2 * X[:, 1], 7
    keywords["unpenalized"] = [0, 1, 2, 4]
    fitted = lv.fit_path(X, y, True, **keywords)
    assert_optimal(X, y, fitted, np.array([50, 5, 0.01]), True, **keywords)
    assert not fitted.path.weights[:, 3:5].any()
    assert fitted.problem.target_correlations[3] == 0
    everything = lv.fit_path(X, y, **keywords | {"unpenalized": np.ones(8, bool)})
    assert everything.path.lam_max == 0
    assert_allclose(everything.predict(X, 1), fitted.predict(X, 0), atol=1e-7)


@pytest.mark.parametrize("mixture", ["unpenalized", "logistic+unpenalized"])
def test_no_answer_depends_on_what_was_asked_before(mixture):
    X, y, keywords = posed(mixture, 60, 200)
    first, second = (fit_problem(Problem(X, y, Objective(**keywords))).path for _ in range(2))
    lam = first.lam_max / 4
    second.at(lam / 20)
    assert_array_equal(first.at(lam), second.at(lam))
    assert_array_equal(first.down_to(lam).weights, second.down_to(lam).weights)
    assert_array_equal(first.lambdas, second.lambdas)


@pytest.mark.parametrize("mixture", ["weighted", "logistic"])
def test_lambda_is_found_from_how_closely_it_fits(mixture):
    X, y, keywords = posed(mixture)
    fitted = lv.fit_path(X, y, **keywords)
    assert fitted.lambda_with_deviance(fitted.deviance(7)) == pytest.approx(7, rel=1e-4)
    assert fitted.lambda_with_deviance(1e9) == fitted.path.lam_max


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"loss": "huber"}, "choose from squared, logistic"),
        ({"loss": "logistic"}, "0 or 1, not 2"),
        ({"l1_ratio": 0}, "ridge"),
        ({"l1_ratio": 1.5}, "at most 1"),
        ({"unpenalized": [2]}, "column 2, but X has only 2"),
        ({"unpenalized": ["age"]}, "column numbers"),
        ({"unpenalized": [True]}, "1 entries, but X has 2"),
        ({"sample_weight": [1, 1]}, "2 rows, but y has 3"),
        ({"sample_weight": [1, -1, 1]}, "row 1 is -1"),
        ({"sample_weight": [0, 0, 0]}, "zero in every row"),
        ({"sample_weight": [1, np.nan, 1]}, "row 1 is nan"),
    ],
)
def test_a_bad_objective_is_named(keywords, message):
    with pytest.raises(ValueError, match=message):
        lv.fit_path(np.eye(3, 2), [0, 1, 2], **keywords)


def test_one_class_is_refused():
    with pytest.raises(ValueError, match="needs both classes"):
        lv.fit_path(np.eye(3, 2), [0, 1, 1], loss="logistic", sample_weight=[0, 1, 1])


@pytest.mark.parametrize("mixture", ["logistic", "elastic+unpenalized", "unpenalized"])
@pytest.mark.parametrize("shape", [(80, 12), (25, 40)])
def test_features_enter_and_leave_just_where_the_path_says(mixture, shape):
    X, y, keywords = posed(mixture, *shape)
    path = lv.fit_path(X, y, True, **keywords).path
    assert np.flatnonzero(np.isinf(path.enters_at)).tolist() == keywords.get("unpenalized", [])
    assert max(lams[0] for lams in path.changes.values()) == pytest.approx(path.lam_max)
    for j, lams in path.changes.items():
        assert path.enters_at[j] == lams[0]
        for count, lam in enumerate(lams):
            is_in = path.at([lam * 1.0005, lam * 0.9995])[:, j] != 0
            assert is_in.tolist() == [count % 2 == 1, count % 2 == 0]
    assert sum(len(e.entered + e.left) for e in path.events) == sum(map(len, path.changes.values()))
