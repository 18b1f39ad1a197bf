"""The numbers and claims of chapter 6 that no cell computes, exercises included."""

from itertools import islice

import numpy as np
from pytest import approx  # noqa: PT013

import lassoviz as lv
from lassoviz import figures
from lassoviz.data.pairs import correlated_pair
from tests.prose.reading import checked_prose

DOTS, DIABETES = lv.blue_dots(), lv.diabetes()
X, Y = DIABETES
PATH = lv.lasso_path(X, Y)


def history(steps):
    return np.array([step.weights for step in steps])


def test_the_numbers():
    scene, pair = figures.missed_zero().scene, correlated_pair(0.5, (2, 1))
    s1, s2 = (X[:, DIABETES.names.index(name)] for name in ("s1", "s2"))
    _, first, second = history(lv.coordinate_descent(*pair, 2))[:3]
    errors = history(lv.coordinate_descent(*correlated_pair(0.95, (2, 1)), 0))[::2, 1] - 1
    with checked_prose(6) as text:
        text.given(350, 500, 800, 100, 0.95, 0.5)
        text.says("where {} of the ten weights", np.sum(PATH.at(500) == 0))
        text.says("sends it to {}, the RHS sends it to {}", *scene.runs(800)["Newton"][1:3])
        text.says("still {} just right of zero, and {}", *DOTS.slopes_at_zero(800)[::-1])
        for method in ("gradient descent", "Newton", "BFGS"):
            text.says("their way to it, at {}", scene.runs(350)[method][-1])
        text.says("their way to it, at {}", DOTS.weight(350))
        text.says("your function {} times over", figures.your_sweep().step)
        text.says("a correlation of {}", s1 @ s2)
        lam = figures.when_to_stop().lam
        w = history(islice(lv.coordinate_descent(X, Y, lam), 301))[-1]
        text.says("a violation of {} at λ = {}", lv.violation(X, Y, w, lam), lam)
        text.says(r"x_1 \cdot y = {} and x_2 \cdot y = {}", *pair[1] @ pair[0])
        text.says("is 2 × 2.5 = {}, … = {}", lv.pulls(*pair, [0, 0])[0], first[0])
        text.says("2(2 - 0.5 × 1.5) = {}, so w_2 = {}", lv.pulls(*pair, first)[1], second[1])
        text.says("2(2.5 - 1.5 - 0.5 × 0.25) = {}", lv.pulls(*pair, second)[0])
        text.says("The violation is {}.", lv.violation(*pair, second, 2))
        text.says(
            "the factor is {}, and it takes {}",
            errors[5] / errors[4],
            (abs(errors) < 0.01).argmax(),
        )


def test_the_ways_to_miss():
    runs = figures.missed_zero().scene.runs(800)
    assert runs["Newton"][1:] == approx([*runs["Newton"][1:3]] * 10)
    assert 0 < abs(runs["BFGS"][-1]) < 1e-5 < abs(runs["gradient descent"]).min()


def test_the_staircase():
    def route(correlation):
        return (
            figures.staircase(lam=2, correlation=correlation, step=14).picture().drawn("staircase")
        )

    w1, w2 = route(0.7).round(12).T
    assert w1[1] == 0 < w1[3]
    assert not w2[-2:].any()
    assert np.ptp(route(0)[2:], axis=0) == approx([0, 0])
    assert abs(np.diff(route(0.95)[4:], axis=0)).max() < 0.2


def test_the_stall():
    stuck = ["stuck" in figures.stall().picture(step=step).caption for step in (0, 1, 10)]
    assert stuck == [False, True, True]
    shallow, deep = (figures.stall(lam=lam, step=10).picture().drawn("now")[1] for lam in (0.5, 3))
    assert 1.75 < shallow[0] < deep[0]


def test_features_that_get_in_on_the_first_sweep_are_sent_back():
    rows = history(lv.coordinate_descent(X, Y, 500))
    assert rows[10][rows[-1] == 0].any()


def test_a_small_move_far_from_the_answer():
    before, w = history(islice(lv.coordinate_descent(X, Y, 5), 301))[[290, 300]]
    moved, to_go = np.linalg.norm([w - before, w - PATH.at(5)], axis=1)
    assert figures.when_to_stop().scene.prediction().guess.right == approx(to_go, abs=0.5)
    assert to_go > 50 * moved
    assert [DIABETES.names[j] for j in figures.when_to_stop().scene.pair] == ["s1", "s2"]
    assert not PATH.at(100)[DIABETES.names.index("s2")]
    assert "No pull misses" in figures.when_to_stop(lam=100).caption


def test_a_violation_is_a_change_of_each_features_lambda():
    w = history(lv.coordinate_descent(X, Y, 10))[300]
    pulls = lv.pulls(X, Y, w)
    own = np.where(w, pulls * np.sign(w), np.maximum(10, abs(pulls)))
    assert abs(own - 10).max() == approx(lv.violation(X, Y, w, 10))
    assert lv.lasso_path(X / own, Y).at(1) / own == approx(w)


def test_one_proximal_step_solves_one_feature():
    for lam in (350, 800):
        steps = lv.proximal_gradient(DOTS.x[:, None], DOTS.y, lam, 1 / (2 * DOTS.Sx), 1, [-7])
        assert history(steps)[1, 0] == approx(DOTS.weight(lam))
