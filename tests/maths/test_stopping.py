"""A search that stops early chooses the λ that a search to the very end would."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import lassoviz as lv
from lassoviz.maths import problem


@pytest.fixture(autouse=True)
def nothing_is_small(monkeypatch):
    monkeypatch.setattr(problem, "SMALL", 0)


def sample(kind, n, p, seed=0):
    rng = np.random.default_rng(seed)
    X, noise = rng.normal(size=(n, p)), rng.normal(size=n)
    y = {"noise": 0, "dense": X.sum(axis=1)}.get(kind, X[:, :3].sum(axis=1)) + noise
    if kind == "tiny scale":
        y += 3 * X[:, -1]
        X[:, -1] *= 1e-4
    if kind == "hidden pair":
        y += 3 * X[:, -1]
        X[:, -1] = X[:, -2] + 1e-3 * X[:, -1]
    return X, y


@pytest.mark.parametrize("kind", ["few", "noise", "dense", "tiny scale", "hidden pair"])
@pytest.mark.parametrize("shape", [(200, 80), (90, 90), (60, 200)])
def test_the_best_lambda_is_never_cut_off(kind, shape):
    X, y = sample(kind, *shape)
    cv = lv.cross_validate(X, y, 5)
    whole = lv.cross_validate(X, y, 5, lam_min=cv.lambdas[0] / 1e8)
    assert cv.error.min() == pytest.approx(whole.error.min(), rel=0.01)
    if kind in ("few", "noise"):
        assert cv.lambdas[-1] > cv.lambdas[0] / 200 or not cv.stopped_early


def test_the_same_holds_for_yes_or_no():
    X, y = sample("tiny scale", 300, 30)
    cv = lv.cross_validate(X, y > 0, 3, loss="logistic")
    assert cv.path.at(cv.lam_best)[-1] > 0


def test_a_search_that_has_turned_stops_and_its_path_goes_on_when_asked():
    X, y = sample("few", 150, 150)
    cv = lv.cross_validate(X, y, 5)
    assert cv.stopped_early
    assert cv.lam_best / 2 > cv.lambdas[-1] > cv.lam_best / 100
    lam = cv.lambdas[-1] / 10
    assert cv.path.past(cv.lam_1se).lambdas[-1] == cv.lam_1se / 3
    assert_allclose(cv.path.at(lam), lv.fit_path(X, y).path.at(lam), atol=1e-9)
    whole = lv.cross_validate(X, y, 5, lam_min=lam)
    assert_allclose(cv.held_out(lam), whole.held_out(lam), atol=1e-7)
    assert cv.path.lambdas[-1] == 0
