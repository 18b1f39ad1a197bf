"""The numbers and claims in the text of chapter 4, exercises included."""

import numpy as np
import pytest

import lassoviz as lv
from lassoviz import figures
from lassoviz.scenes.chapters.ch4_pair import pair_path
from tests.prose.reading import checked_prose

X, Y = DIABETES = lv.diabetes()
PATH, OWN = lv.lasso_path(X, Y), 2 * Y @ X
SEX, BMI, S1, S3, S4, S5 = map(DIABETES.names.index, ("sex", "bmi", "s1", "s3", "s4", "s5"))


def test_the_numbers():
    with checked_prose(4) as text:
        text.given(10, 1000)
        text.says("## {} patients", len(Y))
        text.says("has {} measurements of each of {} patients", X.shape[1], len(Y))
        text.says("threshold of {}, and … until λ is down to {}", OWN[S4], PATH.enters_at[S4])
        text.says("threshold of {}, the weakest … at {}", OWN[SEX], lambda lam: PATH.at(lam)[SEX])
        text.says("until s4 enters, at {}", PATH.enters_at[S4])
        text.says("starts at {}, falls … wall, at {}", OWN[SEX], PATH.enters_at[SEX])
        text.says("The first {} features", np.count_nonzero(PATH.at(PATH.enters_at[SEX])))
        text.says("returns to zero at {}, and comes back at {}", *PATH.lambdas[10:12])
        check_the_pair(text)
        check_the_exercises(text)


def check_the_pair(text):
    def entry(rho):
        return pair_path(rho, 1).enters_at[1]

    text.says("in the empty model be {} and {}", *pair_path(0.7, 1).pulls(99))
    text.says("For ρ < {} that meets", lambda rho: entry(rho - 1e-3) > 0 and not entry(rho) > 1e-9)
    text.says("at its own threshold, {}", entry(0))
    text.says("At 0.7, x_1 covers for it, and it waits until {}", entry(0.7))
    text.says("At {} it never enters", lambda rho: not entry(rho) > 1e-9)
    text.says("At -0.5 it enters early, at {}", entry(-0.5))
    text.says("Go back to 0.7, and set the length of x₂ to 2 … At λ = 7 the verdict is reversed")
    assert pair_path(0.9, 1).at(0.1)[1] < 0
    verdicts = [(pair_path(0.7, length).at(7) != 0).tolist() for length in (1, 2)]
    assert verdicts == [[True, False], [False, True]]


def check_the_exercises(text):
    first, second, rho = OWN[BMI], OWN[S5], X[:, BMI] @ X[:, S5]
    text.says("bmi enters at {}. … of s5 is {}, both … correlation is {}", first, second, rho)
    text.says("weight is ({} - λ)/2, so … is {} - {}({} - λ)", first, second, rho, first)
    text.says("({} - {} × {})/(1 - {}) ≈ {}", second, rho, first, rho, PATH.lambdas[1])

    twins = np.c_[X, X[:, 2]]
    path = lv.lasso_path(twins, Y)
    w = path.at(1000)
    text.says("both are on the wall, at {}", path.pulls(1000)[[BMI, 10]].min())
    text.says("the whole weight, {}", w[[BMI, 10]].max())
    w[[BMI, 10]] = w[[BMI, 10]].sum() * np.array([0.3, 0.7])
    assert lv.violation(twins, Y, w, 1000) < 1e-8

    spreads = DIABETES.table.std().to_numpy()[:10]
    text.says("about {} for s1 and only {} for bmi", spreads[S1], spreads[BMI])
    text.says("s1, which was seventh")
    assert lv.lasso_path(X * spreads, Y).events[0].entered == (S1,)
    assert np.argsort(-PATH.enters_at)[6] == np.argsort(-abs(OWN))[6] == S1


def test_the_data_is_prepared_as_described():
    assert np.c_[X, Y].mean(axis=0) == pytest.approx(0, abs=1e-9)
    np.testing.assert_allclose(X.T @ X, np.corrcoef(X.T))


def test_own_thresholds_foretell_only_the_first_entry():
    assert abs(OWN).argmin() == SEX
    assert np.flatnonzero(np.isclose(abs(OWN), PATH.enters_at)).tolist() == [BMI]


def test_s4_is_covered_and_sex_is_uncovered():
    assert (X[:, S4] @ X[:, [BMI, S5]] > 0.4).all()
    assert (np.diff(PATH.pulls(PATH.lambdas[:8])[:, S4]) < 0).all()
    w = PATH.at(PATH.enters_at[SEX])
    assert np.count_nonzero(w) == 4
    assert lv.pulls(X, Y, w)[SEX] == pytest.approx(-260.3, abs=0.05)
    residual = Y - X @ w
    assert residual[X[:, SEX] > 0].mean() < 0 < residual[X[:, SEX] < 0].mean()


def test_s3_leaves_and_returns():
    assert np.sign(PATH.at([4.37, 4.36, 2.63, 2.62])[:, S3]).tolist() == [-1, 0, 0, 1]


def test_the_trend_of_sex_can_be_seen_to_turn():
    figure = figures.one_among_many(feature="sex")
    rises = []
    for lam in ("λmax", 0):
        picture = figure.picture(lam=lam)
        rises.append(picture.drawn("in company")[-1, 1] / picture.panels[0].y.end)
    assert rises[0] > 0.2
    assert rises[1] < -0.2
