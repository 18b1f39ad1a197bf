"""The ways to split rows, and cross-validation under each part of the objective."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import xlogy
from sklearn.model_selection import GroupKFold, StratifiedKFold

import lassoviz as lv
from lassoviz.maths.selection.folds import Ordered, splits
from tests.maths.objectives import MIXTURES, posed


def assert_errors_are_those_of_refits(X, y, cv, standardize, stops=(0, 25, 60), **keywords):
    weights = keywords.pop("sample_weight", np.ones(len(y)))
    lams = [*cv.lambdas[list(stops)], cv.lambdas[stops[1]] * 0.98]
    held_out = np.array([cv.held_out(lam) for lam in lams])
    for split, errors, top in zip(cv.splits, cv.fold_errors, cv.fold_lambda_max, strict=True):
        train, test = split.train_rows(len(y)), split.test
        share = len(train) / len(y)
        refit = lv.fit_path(
            X[train],
            y[train],
            standardize,
            lams[2] * share,
            sample_weight=weights[train],
            **keywords,
        )
        mu = np.array([refit.predict(X[test], lam * share) for lam in lams])
        assert_allclose(held_out[:, test], mu, atol=2e-3)
        if "loss" in keywords:
            deviances = -2 * (xlogy(y[test], mu) + xlogy(1 - y[test], 1 - mu))
        else:
            deviances = (y[test] - mu) ** 2
        expected = np.average(deviances[:-1], axis=1, weights=weights[test])
        assert_allclose(errors[list(stops)], expected, rtol=1e-3)
        assert top == pytest.approx(refit.path.lam_max / share)


@pytest.mark.parametrize("mixture", MIXTURES)
def test_each_fold_scores_as_a_refit_on_its_rows_would(mixture):
    seed = MIXTURES.index(mixture)
    X, y, keywords = posed(mixture, 60, 70 if seed % 3 == 0 else 6, seed)
    cv = lv.cross_validate(X, y, 3, seed % 2 == 0, **keywords)
    assert_errors_are_those_of_refits(X, y, cv, seed % 2 == 0, **keywords)


@pytest.mark.parametrize("mixture", ["weighted", "logistic"])
@pytest.mark.parametrize("trap", ["large means", "outlier", "rare level"])
def test_borrowing_the_columns_of_the_whole_loses_no_digits(mixture, trap):
    X, y, keywords = posed(mixture, 60, 40)
    if trap == "large means":
        X += 1e8
    else:
        X[:, 2], X[50, 2] = X[:, 2] * (trap == "outlier"), 1e9
    labels = np.arange(60) // 30
    cv = lv.cross_validate(X, y, labels, True, **keywords)
    train = lv.fit_path(
        X[:30],
        y[:30],
        True,
        **{k: v[:30] if k == "sample_weight" else v for k, v in keywords.items()},
    )
    lam = cv.lambdas[30]
    assert_allclose(cv.held_out(lam)[30:], train.predict(X[30:], lam / 2), rtol=2e-3, atol=1e-3)


def test_classes_are_spread_evenly_and_a_rare_one_means_fewer_folds():
    X, y, keywords = posed("logistic", 100, 3)
    cv = lv.cross_validate(X, y, **keywords)
    assert [(len(split.test), y[split.test].sum()) for split in cv.splits] == [(10, 4)] * 10
    assert set(cv.scores(cv.lam_best)) == {"auc", "log_loss", "accuracy"}
    rare = lv.cross_validate(X, np.arange(100) < 3, **keywords)
    assert [split.test.min() < 3 for split in rare.splits] == [True] * 3
    assert np.isfinite(rare.error).all()
    with pytest.raises(ValueError, match="rarer class has just 1 row,"):
        lv.cross_validate(X, np.arange(100) < 1, **keywords)


def test_separable_classes_get_a_finite_answer():
    X = np.random.default_rng(0).normal(size=(60, 3))
    y = X[:, 0] > 0
    X[:, 0] += 2 * y
    cv = lv.cross_validate(X, y, 3, loss="logistic")
    assert cv.scores(cv.lam_1se)["accuracy"] == 1
    assert 0 < cv.path.at(cv.lam_best)[0] < 100


def test_an_unpenalized_level_may_have_one_class_in_a_fold():
    X, y, keywords = posed("logistic", 60, 4)
    X[:, 0] = 0
    X[[y.argmax(), *np.flatnonzero(y == 0)[:5]], 0] = 1
    assert np.isfinite(lv.cross_validate(X, y, 3, unpenalized=[0], **keywords).error).all()


@pytest.mark.parametrize("mixture", ["plain", "logistic"])
def test_a_group_is_never_on_both_sides(mixture):
    X, y, keywords = posed(mixture, 90, 3)
    groups = np.random.default_rng(0).choice(list("abcdefghijklmnop"), 90)
    for folds in 4, GroupKFold(4):
        found = lv.cross_validate(X, y, folds, groups=groups, **keywords).splits
        assert sorted(g for split in found for g in set(groups[split.test])) == sorted(set(groups))
        assert max(len(split.test) for split in found) < 30
    with pytest.raises(ValueError, match="trains and tests on the group of row"):
        lv.cross_validate(X, y, np.arange(90) % 2, groups=groups, **keywords)
    assert len(splits(10, 90, 0, groups=np.arange(90) % 3)) == 3


def test_a_splitter_sees_the_target():
    X, y, keywords = posed("logistic", 40, 3)
    found = lv.cross_validate(X, y, StratifiedKFold(3), **keywords).splits
    for split, (_, test) in zip(found, StratifiedKFold(3).split(X, y), strict=True):
        assert_array_equal(split.test, test)


def test_ordered_folds_never_train_on_the_future():
    assert [(s.train.max(), *s.test) for s in splits("ordered", 22, 0)][::9] == [
        (1, 2, 3),
        (19, 20, 21),
    ]
    times = np.random.default_rng(0).integers(15, size=100).astype("datetime64[D]")
    found = splits(Ordered(times, 4), 100, 0)
    assert len(found) == 4
    for split in found:
        assert_array_equal(split.train, np.flatnonzero(times < times[split.test].min()))


def test_ordered_folds_start_once_both_classes_have_been_seen():
    X, y, keywords = posed("logistic", 110, 3)
    y[:25] = 0
    cv = lv.cross_validate(X, y, "ordered", **keywords)
    assert cv.splits[0].test[0] == 30
    assert np.isnan(cv.held_out(1)).sum() == 30


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"folds": "time"}, 'or "ordered"'),
        ({"groups": [1, 2]}, "groups has 2 labels"),
        ({"groups": [1] * 12}, "at least 2 groups"),
        ({"groups": [*"abcdefghijk", None]}, "no label for row 11"),
        ({"folds": Ordered([1, 2] * 6)}, "3 different times"),
        ({"seed": -1}, "seed must be"),
        ({"sample_weight": [1] + [0] * 11}, "too few rows have any sample weight"),
    ],
)
def test_bad_folds_are_named(keywords, message):
    with pytest.raises(ValueError, match=message):
        lv.cross_validate(*posed("plain", 12, 2)[:2], **keywords)
