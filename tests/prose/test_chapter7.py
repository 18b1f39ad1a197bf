"""The numbers and claims of chapter 7 that no cell computes, exercises included."""

import numpy as np
from pytest import approx  # noqa: PT013

import lassoviz as lv
from lassoviz.data.pairs import correlated_pair
from lassoviz.maths.forward import best_offers
from lassoviz.maths.least_angle import least_angle
from lassoviz.maths.race import race
from tests.exercises.answers import model_answer
from tests.prose.reading import checked_prose

DIABETES = lv.diabetes()
X, Y = DIABETES
BMI, S1, S3, S4 = (DIABETES.names.index(name) for name in ("bmi", "s1", "s3", "s4"))


def history(steps):
    return np.array([step.weights for step in steps])


PLAIN, LASSO = history(least_angle(X, Y)), history(least_angle(X, Y, lasso=True))


def test_the_numbers():
    _, leap, *_ = lv.forward_selection(X, Y)
    big = np.random.RandomState(0).normal(size=(400, 100))
    sweeps, _, strides = race(X, Y, 10).steps.values()
    few_sweeps, _, many_strides = race(big, big.sum(axis=1), 50).steps.values()
    pair, y = correlated_pair(0.5, (14 / 3, 2 / 3))
    joined = history(least_angle(pair, y))[1]
    with checked_prose(7) as text:
        text.given(50, 100, 90)
        text.says("at λ = 10. That was")
        text.says("takes {} steps. How", len(LASSO) - 1)
        text.says("bmi leaps to {}", leap.weights[BMI])
        text.says("At {}° the features are tied", 60 / 2)
        text.says("after {} steps every pull is zero", len(PLAIN) - 1)
        text.says("a distance of about {}", round(abs(PLAIN[7]).sum(), -2))
        text.says("In step {}, plain LARS", np.flatnonzero(PLAIN[:, S3] > 0)[0])
        text.says("step from 9 to {}", len(LASSO) - 1)
        text.says("rests at zero for step {}", np.flatnonzero(LASSO[:, S3] == 0)[-1])
        text.says(
            "{} steps served for one",
            race(X, Y, np.geomspace(1000, 10, 10)).steps["LARS, Lasso rule"],
        )
        text.says("{} steps, against over {} sweeps", strides, lambda n: n < sweeps < 1.2 * n)
        text.says("under {} sweeps, against {} steps", lambda n: few_sweeps < n, many_strides)
        text.says(r"x_1 \cdot x_2 = {}, … are {} and {}", pair[:, 0] @ pair[:, 1], *2 * y @ pair)
        text.says(
            "the pulls are 10 - 2w_1 … at w_1 = {}.", history(lv.forward_selection(pair, y))[1, 0]
        )
        text.says("tie, at w_1 = {} and λ = {}", joined[0], lv.pulls(pair, y, joined)[1])
        text.says("the gap is 10 - 6 = {}", np.ptp(2 * y @ pair))
        text.says("it gives {}, where s5", model_answer(7, "second_knot")(X, Y))
        text.says(
            "it gives {}, where s5", lv.lasso_path(X, Y).enters_at[DIABETES.names.index("s5")]
        )


def test_s3_just_misses():
    order, offers = zip(*best_offers(X, Y), strict=True)
    assert (order[0], order[3], order[8]) == (BMI, S1, S3)
    assert offers[3][S3] > 0.95 * offers[3][S1]
    assert offers[4][S3] < 0.5 * offers[3][S3]


def test_the_questions_are_answered_as_the_figures_show():
    assert lv.figures.greedy_leaps().scene.prediction().guess.right == round(X[:, BMI] @ Y)
    asked = lv.figures.knot_to_knot().scene.prediction()
    assert lv.figures.knot_to_knot(**asked.reveal).caption.endswith(
        f"Joining: {asked.guess.right}."
    )


def test_a_step_weakens_its_own_pull_by_twice_its_size():
    before, after = (lv.pulls(X, Y, w) for w in history(lv.forward_stagewise(X, Y, 50))[:2])
    assert before[BMI] - after[BMI] == approx(100)


def test_each_stride_makes_equal_angles_with_the_active_features():
    for stride in np.diff(PLAIN, axis=0):
        cosines = abs(X @ stride @ X)[stride != 0]
        assert cosines == approx(cosines[0])


def test_stagewise_and_lars_part_when_s4_joins():
    assert PLAIN[7, S4] == 0 != PLAIN[8, S4]
    assert round(abs(PLAIN[7]).sum(), -2) == 1900
    against = [(np.diff(PLAIN, axis=0)[k] * lv.pulls(X, Y, PLAIN[k]) < 0) for k in range(8)]
    assert np.argwhere(against).tolist() == [[7, S3]]
    assert PLAIN[7, S3] < PLAIN[8, S3] < 0
    creep = history(lv.forward_stagewise(X, Y, 0.5))
    assert abs(creep[round(2 * abs(PLAIN[7]).sum())] - PLAIN[7]).max() < 2
    assert abs(creep - PLAIN[8]).max(axis=1).min() > 15


def test_s3_leaves_and_returns():
    assert (len(PLAIN) - 1, len(LASSO) - 1) == (10, 12)
    assert PLAIN[9, S3] < 0 < PLAIN[10, S3]
    assert np.sign(LASSO[9:, S3]).tolist() == [-1, 0, 0, 1]
    assert lv.pulls(X, Y, LASSO[10])[S3] < 0 < lv.pulls(X, Y, LASSO[11])[S3]


def test_exercises():
    Q = np.linalg.qr(X)[0]
    for w, lam in zip(history(least_angle(Q, Y)), [*np.sort(abs(2 * Y @ Q))[::-1], 0], strict=True):
        assert abs(w) == approx(np.maximum(abs(Y @ Q) - lam / 2, 0), abs=1e-8)
    w = PLAIN[10] + (PLAIN[9] - PLAIN[10]) * 3 / abs(lv.pulls(X, Y, PLAIN[9])).max()
    assert (lv.pulls(X, Y, w)[S3], lv.violation(X, Y, w, 3)) == approx((-3, 6))
