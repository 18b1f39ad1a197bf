"""Chapter 7 at every stop, against least squares, trigonometry and scikit-learn."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import lars_path

import lassoviz as lv
from lassoviz import figures
from lassoviz.scenes.parts.many_features import named_data
from tests.scenes.own_data import OWN_DATA
from tests.scenes.survey import every_stop, mentions

DATA = {name: named_data(*data) for name, data in OWN_DATA.items()}
DATA["diabetes"] = named_data(*lv.diabetes(), None)


@pytest.fixture(params=DATA)
def data(request):
    return DATA[request.param]


def survey(figure, data):
    return every_stop(figure(*data), every=1 if data is DATA["diabetes"] else 13)


def unit(X):
    return X / np.where(X.any(axis=0), np.linalg.norm(X, axis=0), 1)


def drawn_weights(picture, p):
    return np.array([picture.drawn(f"weight {j}")[:, 1].sum() for j in range(p)])


def rss(X, y, chosen):
    U = unit(X)[:, chosen]
    return ((y - U @ np.linalg.lstsq(U, y)[0]) ** 2).sum()


def test_greedy_leaps_takes_the_best_offer(data):
    X, y, names = data
    order = figures.greedy_leaps(*data).scene.order
    for state, picture in survey(figures.greedy_leaps, data):
        if not (step := state["step"]) or not (y @ X).any():
            assert "empty" in picture.caption
            continue
        chosen, j = order[: step - 1], order[step - 1]
        offers = [rss(X, y, chosen) - rss(X, y, [*chosen, k]) for k in range(min(len(names), 40))]
        best = rss(X, y, chosen) - rss(X, y, [*chosen, j])
        assert best >= max(offers) - 1e-9 * y @ y
        assert f"{names[j]} is added" in picture.caption
        assert mentions(picture.caption, best)
        if step <= 10:
            assert picture.drawn(f"bar {j}")[:, 0].max() == pytest.approx(best)
            left = y - X @ drawn_weights(picture, len(names))
            assert left @ left == pytest.approx(rss(X, y, [*chosen, j]), abs=1e-9 * y @ y)


def test_tiny_steps_nudges_the_strongest_pull(data):
    X, y, names = data
    figure, U = figures.tiny_steps(*data), unit(X)
    size = figure.scene.step_size
    for state, picture in survey(figures.tiny_steps, data):
        if not (step := state["step"]) or not (y @ X).any():
            assert not drawn_weights(picture, len(names)).any()
            continue
        before, after = figure.scene.weights[step - 1 : step + 1]
        pulls, (j,) = 2 * (y - U @ before) @ U, np.flatnonzero(after - before)
        assert abs(pulls[j]) == pytest.approx(abs(pulls).max())
        assert after[j] - before[j] == pytest.approx(size * np.sign(pulls[j]))
        assert f"{names[j]} has the strongest" in picture.caption
        assert ("goes up" in picture.caption) == (pulls[j] > 0)
        assert mentions(picture.caption, pulls[j])
        assert ("no step" in picture.caption) == (abs(2 * (y - U @ after) @ U).max() <= size)
        named = figure.scene.features.named
        assert_allclose(drawn_weights(picture, len(names))[named], after[named], atol=1e-9 * size)


def test_the_stairs_stay_within_a_few_steps_of_lars_until_s4_joins():
    X, y, _ = DATA["diabetes"]
    knots = lars_path(X, y, method="lar")[2][:, :8]
    walked = abs(knots).sum(axis=0)
    for state, picture in every_stop(figures.smoothing_stairs()):
        for j in range(10):
            xs, ws = picture.drawn(f"stairs {j}").T
            misses = abs(ws - np.interp(xs, walked, knots[j]))[xs < walked[-1]]
            assert misses.max() < 5 * state["step_size"]
        assert mentions(picture.caption, xs[-1] / state["step_size"])


def test_smoothing_stairs_on_other_data(data):
    for state, picture in every_stop(figures.smoothing_stairs(*data), every=60):
        assert mentions(picture.caption, state["step_size"]) == (data[1] @ data[0]).any()


def test_three_routes():
    figure, X = figures.three_routes(), np.array([[1, 0.5], [0, 0.75**0.5]])
    last = figure.scene.controls[0].stops[-1]
    for state, picture in every_stop(figure):
        step, target = state["step"], state["target"]
        y = picture.drawn("target")[0]
        assert np.degrees(np.arctan2(y[1], y[0])) == pytest.approx(target, abs=1e-9)
        assert figure.scene.last_step(state) <= last
        pulls = {m: (y - picture.drawn(m)[0]) @ X for m in ("selection", "stagewise", "LARS")}
        if step:
            assert abs(pulls["selection"]).min() < 1e-9
            assert pulls["LARS"][0] == pytest.approx(pulls["LARS"][1], abs=1e-9)
        if step > 1:
            assert_allclose([pulls["selection"], pulls["LARS"]], 0, atol=1e-9)
        if "as near as" in picture.caption:
            assert abs(pulls["stagewise"]).max() <= 0.05 + 1e-9
        left = np.linalg.norm(y - picture.drawn("stagewise")[0])
        if left > 1e-9:
            for name, pull in zip(("x₁", "x₂"), pulls["stagewise"], strict=True):
                shown = [float(w.split("°")[0]) for w in picture.words if w.endswith(f"to {name}")]
                angle = np.degrees(np.arccos(min(1, abs(pull) / left)))
                assert abs(np.array(shown) - angle).min() < 0.501


def test_knot_to_knot_keeps_the_pulls_tied(data):
    X, y, names = data
    runs = figures.knot_to_knot(*data).scene.runs
    for state, picture in survey(figures.knot_to_knot, data):
        if not (y @ X).any():
            assert "empty" in picture.caption
            continue
        run = runs[state["rule"]]
        step = min(state["step"], run.last)
        w, lam = run.weights[step], run.lams[step]
        pulls = 2 * (y - X @ w) @ X
        assert_allclose([abs(pulls).max(), *abs(pulls[w != 0])], lam, atol=1e-8 * run.lams[0])
        assert mentions(picture.caption, lam)
        if len(names) <= 10:
            assert_allclose(drawn_weights(picture, len(names)), w, atol=1e-9 * abs(w).max())


@pytest.mark.parametrize("rule", ["plain LARS", "Lasso"])
def test_the_funnel_shows_signed_pulls_heading_straight_for_their_goals(rule):
    X, y, _ = DATA["diabetes"]
    knots = lars_path(X, y, method="lasso" if rule == "Lasso" else "lar")[2].T
    figure = figures.knot_to_knot(rule=rule)
    for step in range(1, figure.scene.last_step(figure.state) + 1):
        picture, stride = figure.picture(step=step), knots[step - 1 : step + 1]
        pulls, active = 2 * (y - stride @ X.T) @ X, (abs(stride) > 1e-9).any(axis=0)
        at_goal = 2 * (y - X[:, active] @ np.linalg.lstsq(X[:, active], y)[0]) @ X
        for j in range(10):
            line = np.c_[abs(pulls).max(axis=1), pulls[:, j]]
            assert_allclose(picture.drawn(f"pull {j}"), line[: 0 if active[j] else 2], atol=1e-6)
            if not active[j]:
                assert_allclose(picture.drawn(f"goal {j}")[1], [0, at_goal[j]], atol=1e-6)


@pytest.mark.parametrize(("rule", "last"), [("plain LARS", 10), ("Lasso", 12)])
def test_the_story_of_the_diabetes_data(rule, last):
    figure = figures.knot_to_knot(rule=rule)
    pictures = [figure.picture(step=step) for step in range(last + 1)]
    joins = ["bmi", "s5", "bp", "s3", "sex", "s6", "s1", "s4", "s2", "age"]
    for picture, name in zip(pictures, joins, strict=False):
        assert picture.caption.endswith(f": {name}.")
    assert "every pull is 0" in pictures[-1].caption
    assert ("s3 crossed zero" in pictures[10].caption) == (rule == "plain LARS")
    assert ("Leaving: s3" in pictures[10].caption) == (rule == "Lasso")
    assert len(pictures[10].drawn("crosses" if rule == "plain LARS" else "leaves")) == 1
    if rule == "Lasso":
        knots = lars_path(*DATA["diabetes"][:2], method="lasso")[2].T
        assert_allclose([drawn_weights(picture, 10) for picture in pictures], knots, atol=1e-6)
