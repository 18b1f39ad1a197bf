"""Bootstrap paths, against scikit-learn on the same draws."""

import numpy as np
import pytest
from sklearn.linear_model import LassoLars

import lassoviz as lv
from lassoviz.maths.objective import Objective
from lassoviz.maths.problem import Problem
from lassoviz.maths.resampling import bootstrap_paths, kept_in_resamples, resampled_paths, resamples
from tests.maths.objectives import MIXTURES, posed


@pytest.mark.parametrize("standardize", [False, True])
def test_each_path_is_the_lasso_on_rows_drawn_with_replacement(standardize):
    X, y = lv.diabetes()
    rng, paths = np.random.default_rng(7), list(bootstrap_paths(X, y, 4, standardize, seed=7))
    assert len(paths) == 4
    for path in paths:
        rows = rng.integers(442, size=442)
        scales = X[rows].std(axis=0) if standardize else 1
        theirs = LassoLars(alpha=200 / 884).fit(X[rows] / scales, y[rows]).coef_ / scales
        assert path.at(200) == pytest.approx(theirs, abs=1e-6)


@pytest.mark.parametrize("mixture", ["plain", "unpenalized+weighted", MIXTURES[-1]])
def test_one_lambda_and_whole_paths_come_from_the_same_resamples(mixture):
    X, y, keywords = posed(mixture)
    problem = Problem(X, y, Objective(**keywords), standardize=True)
    lam = problem.lam_max / 3
    kept = kept_in_resamples(problem, lam, count=4)
    assert len(np.unique(kept, axis=0)) > 1
    assert kept.tolist() == [(k.at(lam) != 0).tolist() for k in resampled_paths(problem, lam, 4)]


def test_a_resample_is_the_fit_on_its_rows_with_their_weights():
    X, y, keywords = posed("elastic+weighted")
    weights = keywords.pop("sample_weight") + 1
    problem = Problem(X, y, Objective(sample_weight=weights, **keywords), standardize=True)
    rows = np.random.default_rng(3).integers(len(y), size=len(y))
    refit = lv.fit_path(X[rows], y[rows], True, sample_weight=weights[rows], **keywords)
    assert next(resampled_paths(problem, 20, seed=3)).at(20) == pytest.approx(
        refit.path.at(20), abs=1e-4
    )


def test_a_rare_class_is_in_every_resample_and_groups_are_drawn_whole():
    X = posed("plain", 40, 2)[0]
    for sample in resamples(Problem(X, np.arange(40) == 7, Objective("logistic")), 9, 0, None):
        assert sample.y @ sample.row_weights / sample.n == pytest.approx(1 / 40)
    for sample in resamples(Problem(X, np.arange(40)), 9, 0, np.arange(40) // 4):
        assert set(np.bincount(sample.y.astype(int) // 4).tolist()) == {0, 4}
