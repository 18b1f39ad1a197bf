"""The numbers and claims of chapter 5 that no cell computes, exercises included."""

import numpy as np
import pytest
from sklearn.linear_model import Lasso, Ridge

import lassoviz as lv
from lassoviz import figures
from lassoviz.data.pairs import correlated_pair
from lassoviz.maths.matching import RidgeFits
from tests.prose.reading import checked_prose

X, Y = DIABETES = lv.diabetes()
PATH = lv.lasso_path(X, Y)
S1, S2 = map(DIABETES.names.index, ("s1", "s2"))


def test_the_numbers():
    pair, _ = correlated_pair(0.6)
    along, across = np.linalg.eigvalsh(pair.T @ pair)
    least_squares, steepest = np.linalg.lstsq(X, Y)[0], np.linalg.eigvalsh(X.T @ X)[-1]
    matched = lv.ridge(X, Y, RidgeFits(X, Y).matching(PATH.at(500)))
    with checked_prose(5) as text:
        text.given(500, 0.05, 0.55, 0.4, 0.3, 1.5, 0.22)
        text.says(
            "hands back {} features. Ridge hands back all {}",
            *np.count_nonzero([PATH.at(500), matched], 1),
        )
        text.says(
            "At p = 0.5 … size {}, but their sum has size {}", *lv.lp_norm([(1, 0), (1, 1)], 0.5)
        )
        text.says("A weight of 0.1 costs {}, and a weight of 0.01 costs {}", 0.1**2, 0.01**2)
        text.says("with correlation {}", pair[:, 0] @ pair[:, 1])
        text.says("is {} across the valley and {} along it", across, along)
        text.says(
            "the limit is 1/{} = {}",
            across,
            figures.descent_on_contours(step_size="limit").step_size,
        )
        text.says("At corner, λ = {}", figures.diamond_and_circle(lam="corner").lam)
        text.says(
            "weight of all, {}, … and {} smaller",
            least_squares[S1],
            (PATH.enters_at > PATH.enters_at[S1]).sum(),
        )
        text.says("Its correlation with s2 is {}", X[:, S1] @ X[:, S2])
        text.says(r"S_{\max} ≈ {}", steepest)
        text.says("the limit is 1/{} ≈ {}, so it converges", steepest, 1 / steepest)
        text.says("the limit is 1/{} ≈ {}, so it does not", steepest + 1, 1 / (steepest + 1))
        text.says("the error by about {}", error_ratio(1))
        text.says("2 × {} × 0.5 = {}", len(Y), lv.from_convention(0.5, "sklearn", len(Y)))
        text.says("the knots {} and {}", *PATH.lambdas[3:5])
        text.says("= {}/{} ≈ {}", PATH.lambdas[0], 2 * len(Y), PATH.lambdas[0] / (2 * len(Y)))
        text.says(r"\frac12")


def error_ratio(lam):
    *_, before, after = lv.gradient_descent(X, Y, lam, step_size=0.22, steps=200)
    best = lv.ridge(X, Y, lam)
    return (after.weights - best)[S1] / (before.weights - best)[S1]


def test_the_questions_are_answered_as_the_figures_show():
    descent, diamond = (
        f().scene.prediction() for f in (figures.descent_on_contours, figures.diamond_and_circle)
    )
    first, *_, last = figures.descent_on_contours(**descent.reveal).picture().drawn("trail") - (
        2,
        1,
    )
    assert abs(last @ (1, 1)) > abs(first @ (1, 1))  # across the valley
    assert abs(last @ (1, -1)) < 1e-3
    assert diamond.guess.right == "On an edge"
    assert "an edge" in figures.diamond_and_circle(**diamond.reveal).caption
    signs = np.sign([Ridge(alpha).fit(X, Y).coef_ for alpha in np.geomspace(1e-4, 1e3, 80)])
    changing = np.diff(signs, axis=0).any(axis=0).sum()
    assert figures.ridge_and_lasso_paths().scene.prediction().guess.right == changing


def test_the_two_large_weights_mostly_cancel():
    least_squares = np.linalg.lstsq(X, Y)[0]
    assert abs(least_squares).argmax() == S1
    parts = X[:, [S1, S2]] * least_squares[[S1, S2]]
    assert np.linalg.norm(parts.sum(axis=1)) < np.linalg.norm(parts, axis=0).min()


def test_orthonormal_columns_divide_and_subtract():
    Q, _ = np.linalg.qr(X)
    w = Y @ Q
    assert lv.ridge(Q, Y, 3) == pytest.approx(w / 4)
    assert lv.lasso_path(Q, Y).at(300) == pytest.approx(np.sign(w) * np.maximum(abs(w) - 150, 0))


def test_ridges_alpha_is_our_lambda():
    assert Ridge(alpha=2).fit(X, Y).coef_ == pytest.approx(lv.ridge(X, Y, 2))


def test_the_exercises():
    twins, y = correlated_pair(1, (2, 0))
    assert lv.ridge(twins, y, 1e-9) == pytest.approx([1, 1])
    assert 0.99 < error_ratio(0) < 1
    w = Lasso(alpha=0.5, tol=1e-12).fit(X, Y).coef_
    assert w == pytest.approx(PATH.at(442))
    assert set(np.compress(w != 0, DIABETES.names)) == {"bmi", "s5", "bp", "s3"}
