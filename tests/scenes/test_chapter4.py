"""Chapter 4 at every stop, against plain sums and the conditions that define the Lasso."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import lassoviz as lv
from lassoviz import figures
from tests.scenes.own_data import OWN_DATA
from tests.scenes.survey import every_stop, mentions, numbers_in

DATA = {"diabetes": (*lv.diabetes(), None), **OWN_DATA}


@pytest.fixture(params=DATA)
def data(request):
    return DATA[request.param]


def survey(figure, data):
    return every_stop(figure, every=1 if data is DATA["diabetes"] else 23)


def certified(X, y, w, lam):
    """The pulls at w, once they have been seen to prove that w is the Lasso's answer."""
    pulls, slack = 2 * (y - X @ w) @ X, 1e-8 * np.linalg.norm(X, axis=0) * np.linalg.norm(y)
    assert (abs(pulls) <= lam + slack).all()
    assert (abs(pulls - lam * np.sign(w)) <= slack)[w != 0].all()
    return pulls


def test_waterline(data):
    X, y, _ = data
    thresholds, figure = np.array([2 * abs(x @ y) for x in X.T]), figures.waterline(*data)
    for j in np.argsort(-thresholds, kind="stable")[:10]:
        top = figure.picture().drawn(f"threshold {j}")[:, 1].max()
        assert top == pytest.approx(thresholds[j], abs=1e-9 * thresholds.max() + 1e-12)
    for state, picture in survey(figure, data):
        lam = state["lam"]
        assert_allclose(picture.drawn("waterline")[:, 1], lam, atol=1e-9 * thresholds.max() + 1e-12)
        dry = (thresholds > lam * (1 + 1e-12)).sum()
        assert (f"{dry} of {X.shape[1]} " if dry else "empty") in picture.caption


def test_pulls_and_walls(data):
    X, y, _ = data
    figure, path = figures.pulls_and_walls(*data), lv.lasso_path(X, y)
    slack = 1e-7 * lv.lambda_max(X, y) + 1e-12
    for state, picture in survey(figure, data):
        lam = state["lam"]
        w = path.at(lam)
        pulls = certified(X, y, w, lam)
        assert_allclose(picture.drawn("wall")[:, 0], [-lam, -lam, lam, lam], atol=slack)
        for j in figure.scene.features.named:
            assert picture.drawn(f"pull {j}")[1, 0] == pytest.approx(pulls[j], abs=slack)
            assert w[j] or not len(picture.drawn(f"weight {j}"))
        assert (f"keeps {np.count_nonzero(w)} of" if w.any() else "empty") in picture.caption
        assert ("knot" in picture.caption) == (lam > 0 and lam in path.lambdas)
        if "hardest" in picture.caption and (hardest := max(pulls[w == 0], key=abs)):
            assert mentions(picture.caption, hardest)


def test_the_landmarks_are_the_two_surprises():
    figure = figures.pulls_and_walls()
    marks = figure.scene.controls[0].landmarks
    assert (round(marks["s4 enters"], 1), round(marks["sex enters"], 1)) == (40.0, 260.3)
    assert figure.picture(lam=marks["s4 enters"]).caption.endswith("about to enter as λ falls: s4.")
    assert figure.picture(lam=figure.scene.path.lambdas[10]).caption.endswith(
        "leaving as λ falls: s3."
    )


def test_one_among_many(data):
    X, y, _ = data
    figure, path = figures.one_among_many(*data), lv.lasso_path(X, y)
    for state, picture in survey(figure, data):
        lam, j = state["lam"], figure.scene.names.index(state["feature"])
        w, x = path.at(lam), X[:, j]
        certified(X, y, w, lam)
        left = y - np.delete(X, j, axis=1) @ np.delete(w, j)
        unit = figure.scene.units[j]
        assert picture.drawn("guy")[0, 0] == pytest.approx(w[j], abs=1e-9 * unit)
        assert ("exactly zero" in picture.caption) == (w[j] == 0)
        assert len(picture.drawn("exactly zero")) == (w[j] == 0)
        assert mentions(picture.caption, 2 * x @ left)
        across, up = picture.drawn("data").T
        assert (np.diff(across) > 0).all()
        assert left.min() - 1e-6 <= up.min() <= up.max() <= left.max() + 1e-6
        ws, heights = np.r_[picture.drawn("LHS"), picture.drawn("RHS")].T
        objective = ((left - np.outer(ws, x)) ** 2).sum(axis=1) + lam * abs(ws) - left @ left
        assert_allclose(heights, objective, atol=1e-6 * abs(objective).max() + 1e-9)
        assert picture.drawn("guy")[0, 1] <= heights.min() + 1e-9 * abs(heights).max() + 1e-12


def test_covering_pair():
    for state, picture in every_stop(figures.covering_pair()):
        lam, rho, lengths = state["lam"], state["correlation"], np.array([1, state["length"]])
        effects = np.array([picture.drawn(f"weight {j}")[0, 1] for j in (0, 1)]).round(10)
        pulls = lengths * ([10, 8] - 2 * effects @ [[1, rho], [rho, 1]])
        assert_allclose([picture.drawn(f"pull {j}")[0, 1] for j in (0, 1)], pulls, atol=1e-8)
        assert (abs(pulls) <= lam + 1e-8).all()
        assert_allclose(pulls[effects != 0], lam * np.sign(effects[effects != 0]), atol=1e-8)
        who = ["neither", "only x₁", "only x₂", "both"][(effects != 0) @ [1, 2]]
        assert f"keeps {who}." in picture.caption
        if state["length"] == 1 and rho < 0.8:
            assert mentions(picture.caption, (8 - 10 * rho) / (1 - rho))


def test_the_dots_of_sex_are_the_two_averages():
    (X, y), picture = lv.diabetes(), figures.one_among_many(feature="sex", lam="λmax").picture()
    averages = [y[X[:, 1] < 0].mean(), y[X[:, 1] > 0].mean()]
    assert_allclose(picture.drawn("data")[:, 1], averages)


def test_the_questions_have_true_answers(data):
    X, y, _ = data
    path = lv.lasso_path(X, y)
    if asked := figures.waterline(*data).scene.prediction():
        assert mentions(asked.guess.right, lv.lambda_max(X, y))
    if asked := figures.pulls_and_walls(*data).scene.prediction():
        lam, alone = numbers_in(asked.question)
        assert alone == (2 * abs(y @ X) > lam).sum()
        assert asked.guess.right == np.count_nonzero(path.at(lam))
        assert asked.guess.right in asked.guess.stops


def test_a_change_of_units_has_the_outcome_that_the_question_says():
    asked = figures.covering_pair().scene.prediction()
    assert asked.guess.right.lower() in figures.covering_pair(**asked.reveal).caption


def test_close_numbers_are_written_differently():
    lam, lam_max = numbers_in(figures.waterline(lam=1898.9).caption)
    assert lam > lam_max
    pull, _, lam, _ = numbers_in(figures.one_among_many(feature="bmi", lam=1898.87).caption)
    assert pull > lam
    assert "only ties with" in figures.one_among_many(lam="s4 enters").caption
    lam, _, entry = numbers_in(figures.covering_pair(lam=3.33).caption)
    assert lam < entry
