import numpy as np
import pytest
from scipy.optimize import linprog
from scipy.special import expit, logit
from sklearn.linear_model import LogisticRegression

import lassoviz as lv
from lassoviz.scenes.chapters.ch11_one_measurement import EVERY, FEATURE
from tests.prose.reading import checked_prose

X, Y = CANCER = lv.breast_cancer()
POINTS, PERIMETER, RADIUS = map(CANCER.names.index, (FEATURE, "worst perimeter", "worst radius"))
MODEL = lv.fit_path(X, Y, loss="logistic")
PATH = MODEL.path


def is_separable(X, y):
    """Whether some score is at least 1 for every yes, and at most −1 for every no."""
    sides = (1 - 2 * y)[:, None] * np.c_[X, np.ones(len(y))]
    return linprog(np.zeros(sides.shape[1]), sides, -np.ones(len(y)), bounds=(None, None)).success


def test_the_numbers():
    with checked_prose(11) as text:
        line = np.polyval(np.polyfit(X[:, POINTS], Y, 1), X[:, POINTS])
        text.says("chance of cancer is {}%", 100 * line.max())
        text.says("that {}% as a miss of {}", 100 * line.max(), line.max() - Y[line.argmax()])
        text.says("## {} patients", len(Y))
        text.says("That makes {} features", X.shape[1])
        text.says("all {}", X.shape[1])
        text.says("for the {} malignant", Y.sum())
        text.says("which is {}%", 100 * expit(MODEL.intercept(1000)))

        text.says("names the {} that enter by λ = 20", np.count_nonzero(PATH.enters_at > 20))
        text.says("concave points, at {}, and", PATH.enters_at[POINTS])
        text.says("a correlation of {}", np.corrcoef(X[:, PERIMETER], X[:, RADIUS])[0, 1])
        text.says("Between 300 and 100 it arrives")

        easy = np.count_nonzero(abs(Y - MODEL.predict(X, 5)) < 0.01)
        text.says("At λ = 5, {} of the {} have a residual under 0.01", easy, len(Y))
        text.says("every {}th patient", EVERY)
        text.says("then 0.1, then 0.01")
        text.says("whole table of {} is", len(Y))

        w = PATH.at(20)[RADIUS]
        text.says("At λ = 20, worst radius has a weight of {}", w)
        text.says("odds of cancer by {}", np.exp(w))
        after = 100 * expit(logit([0.01, 0.5]) + w)
        text.says("a chance of 1% to {}%, but a chance of 50% to {}%", *after)

        text.says("should be beyond {}", abs(PATH.pulls(100)).max())
        text.says(
            "is λ = {}, which keeps the {} features", 2 / 0.02, np.count_nonzero(PATH.at(100))
        )
        text.says("is λ = 2, … and keeps {}", np.count_nonzero(PATH.at(2)))
        text.says(r"2/λ_{\max} ≈ {}", 2 / PATH.lam_max)
        two = lv.fit_path([[1], [-1]], [1, 0], loss="logistic").path
        text.says(r"that is λ_{\max} = {}", two.lam_max)
        text.says(r"\ln 10 ≈ {}", (two.at(0.001) - two.at(0.01))[0])
        assert two.at(0.5) == pytest.approx([np.log(4 / 0.5 - 1)])
        text.says("before version 1.8")
        text.says("The data is … CC BY 4.0")


def test_radius_takes_over_from_perimeter():
    assert np.argsort(-np.nan_to_num(PATH.enters_at))[:2].tolist() == [POINTS, PERIMETER]
    assert (PATH.at([300, 100])[:, [PERIMETER, RADIUS]] != 0).tolist() == [[1, 0], [0, 1]]
    lams = np.linspace(20, PATH.lam_max, 30)
    assert (PATH.pulls(lams)[:, RADIUS] > 0.95 * lams).all()


def test_the_threshold_is_that_of_least_squares():
    assert PATH.lam_max == pytest.approx(lv.lambda_max(X, Y - Y.mean()))


def test_what_is_separable():
    assert is_separable(X, Y)
    assert is_separable(X[::EVERY, POINTS], Y[::EVERY])
    assert not is_separable(X[:, POINTS], Y)


def test_each_factor_of_ten_sends_him_about_as_far():
    strides = np.diff(lv.figures.runaway().scene.fitted.path.at([1, 0.1, 0.01])[:, 0])
    assert strides[1] == pytest.approx(strides[0], rel=0.25)


def test_the_easy_cases_hardly_count():
    hard = abs(Y - MODEL.predict(X, 5)) >= 0.01
    again = lv.fit_path(X[hard], Y[hard], loss="logistic")
    assert abs(again.predict(X, 5) - MODEL.predict(X, 5)).max() < 0.03


def test_explain_chooses_the_logistic_loss():
    why = lv.explain(CANCER.table, "diagnosis", positive="malignant", lam=100, folds=2)
    assert why.loss == "logistic"
    assert set(why.kept) == set(np.compress(PATH.at(100) != 0, CANCER.names))


def test_scikit_learns_dial():
    theirs = LogisticRegression(
        C=0.02, l1_ratio=1, solver="saga", tol=1e-6, max_iter=9999, random_state=0
    )
    assert theirs.fit(X, Y).coef_[0] == pytest.approx(PATH.at(100), abs=0.01)
