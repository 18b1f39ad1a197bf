"""Typical mistakes in the exercises of chapters 5 to 8 each get the hint that fits."""

import numpy as np
import pytest

import lassoviz as lv
from tests.exercises.answers import model_answer

CHAPTERS = {"step_limit": 5, "sweep": 6, "second_knot": 7, "cv_error": 8}
MISTAKES = [
    ("step_limit", "1 / (", "2 / (", "½"),
    ("step_limit", "1 / (", "0.5 / (", "overshoot"),
    ("step_limit", " + lam", "", "Where is λ?"),
    ("step_limit", ".max()", ".min()", "along the valley"),
    ("step_limit", ".max()", ".sum()", "adds up"),
    ("step_limit", "np.linalg.eigvalsh", "np.diag", "one weight at a time"),
    ("sweep", " / (2 * x @ x)", "", "turn it into a weight"),
    ("sweep", "(2 * x @ x)", "2", "Sx is not 1"),
    ("sweep", "2 * x @ partial", "x @ partial", "factor of 2"),
    ("sweep", "2 * x @", "x @", "Each needs"),
    ("sweep", " + w[j] * x", "", "pull at zero"),
    ("sweep", "w[j] =", "w[j] +=", "not a change"),
    ("sweep", "y - X @ w + w[j] * x", "y", "just moved"),
    ("sweep", "    return w", "        return w", "inside the loop"),
    ("sweep", "range(len(w))", "reversed(range(len(w)))", "in order"),
    ("sweep", "lv.soft_threshold(2 * x @ partial, lam)", "(2 * x @ partial - lam)", "exactly zero"),
    ("sweep", "lv.soft_threshold(2 * x @ partial, lam)", "max(2 * x @ partial - lam, 0)", "sign"),
    ("second_knot", "(1 - t) * lam", "t", "share of the way"),
    ("second_knot", "(1 - t) * lam", "t * lam", "has fallen"),
    ("second_knot", "(1 - t) * lam", "abs(pulls).max()", "pull alone"),
    ("second_knot", " / (x @ x)", "", "not of length one"),
    ("second_knot", "np.sign(at_goal) * pulls", "abs(pulls)", "where it is heading"),
    ("second_knot", "abs(pulls).argmax()", "pulls.argmax()", "largest pull in size"),
    ("second_knot", ".min()", ".max()", "soonest"),
    ("cv_error", "X[train], y[train]", "X, y", "training error"),
    ("cv_error", " + model.intercept(scaled)", "", "intercept"),
    ("cv_error", " / len(errors)", "", "Average them"),
    ("cv_error", ".mean()", ".sum()", "not the RSS"),
    ("cv_error", " * train.sum() / len(y)", "", "Scale it"),
    ("cv_error", "train.sum() / len(y)", "len(y) / train.sum()", "wrong way"),
    ("cv_error", "train.sum()", "test.sum()", "that train"),
    ("cv_error", "intercept(scaled)", "intercept(lam)", "same scaled λ"),
]


@pytest.mark.parametrize(("name", "old", "new", "hint"), MISTAKES)
def test_a_mistake_gets_its_hint(name, old, new, hint):
    mistaken = model_answer(CHAPTERS[name], name, replace=(old, new))
    outcome, message = getattr(lv.exercises, name).feedback(mistaken)
    assert outcome == "wrong"
    assert hint in message


@pytest.mark.parametrize(
    ("name", "solver"),
    [
        ("second_knot", lambda X, y: lv.lasso_path(X, y).lambdas[1]),
        (
            "cv_error",
            lambda X, y, folds, lam: np.mean(
                (y - lv.cross_validate(X, y, folds).held_out(lam)) ** 2
            ),
        ),
        (
            "sweep",
            lambda X, y, w, lam: [*lv.coordinate_descent(X, y, lam, start=w)][len(w)].weights,
        ),
    ],
)
def test_the_packages_own_solvers_pass(name, solver):
    assert getattr(lv.exercises, name).feedback(solver).outcome == "right"
