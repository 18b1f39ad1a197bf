import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import minimize_scalar

import lassoviz as lv
from lassoviz.maths.digits import brief, digits_to_differ

values = st.integers(-40, 40).map(lambda k: k / 8)
datasets = st.lists(st.tuples(values, values), min_size=1, max_size=8).map(
    lambda pairs: lv.Univariate(*zip(*pairs, strict=True))
)
lambdas = st.floats(0, 200)


def search(f):
    return minimize_scalar(f, bounds=(-200, 200), method="bounded", options={"xatol": 1e-10})


def test_the_blue_dots():
    dots = lv.blue_dots()
    sums = (dots.Sx, dots.Dxy, dots.Sy, dots.threshold)
    assert sums == pytest.approx((303.184668, 314.651213, 340.441120, 629.302425), abs=1e-6)
    assert dots.vertices(350) == pytest.approx((1.615026, 0.460614), abs=1e-6)
    assert dots.vertices(800) == pytest.approx((2.357148, -0.281508), abs=1e-6)
    assert dots.slopes_at_zero(800) == pytest.approx((-1429.30, 170.70), abs=0.01)


@given(datasets, lambdas)
def test_weights_are_what_a_numerical_search_finds(dots, lam):
    for w, penalty in ((dots.weight(lam), abs), (dots.ridge_weight(lam), np.square)):

        def objective(w, penalty=penalty):
            return ((dots.y - w * dots.x) ** 2).sum() + lam * penalty(w)

        found = search(objective)
        assert objective(w) <= found.fun + 1e-9
        assert dots.Sx == 0 or w == pytest.approx(found.x, abs=1e-4)


@given(datasets)
def test_the_weight_is_plain_zero_from_the_threshold_on_and_not_before(dots):
    assert repr(dots.weight(dots.threshold)) == "0.0"
    assert dots.threshold == 0 or dots.weight(math.nextafter(dots.threshold, 0)) != 0


@given(datasets, lambdas, values)
def test_parabolas_and_slopes_agree_with_the_sum_of_squares(dots, lam, w):
    height = ((dots.y - w * dots.x) ** 2).sum() + lam * abs(w)
    assert dots.objective(w, lam) == pytest.approx(height)
    assert dots.parabolas(w, lam)[w > 0] == pytest.approx(height)
    left, right = ((dots.objective(w + h, lam) - height) / h for h in (-1e-6, 1e-6))
    if w:
        assert dots.slope(w, lam) == pytest.approx(right, abs=1e-3)
    else:
        assert dots.slopes_at_zero(lam) == pytest.approx((left, right), abs=1e-3)


def test_the_slope_at_zero_exists_only_without_a_penalty():
    dots = lv.blue_dots()
    assert math.isnan(dots.slope(0, 1))
    assert dots.slope(0, 0) == -2 * dots.Dxy


def test_x_all_zeros():
    dots = lv.Univariate([0, 0], [1, -2])
    assert [repr(v) for v in (dots.threshold, dots.weight(0), dots.ridge_weight(0))] == ["0.0"] * 3
    assert np.isnan(dots.vertices(3)).all()


@pytest.mark.parametrize(
    ("x", "y", "cause"),
    [
        ([], [], "x is empty"),
        ([1, 2], [1], "unequal lengths: 2 and 1"),
        ([1, np.nan], [1, 2], "x must be finite, but row 1"),
        ([1, 2], [np.inf, 2], "y must be finite, but row 0"),
        ([[1, 2]], [1, 2], "one-dimensional"),
        (["a"], [1], "must hold numbers"),
        ([1e200], [1], "too large"),
        ([1e-200], [1], "too small"),
    ],
)
def test_bad_data_is_refused_by_cause(x, y, cause):
    with pytest.raises(ValueError, match=cause):
        lv.Univariate(x, y)


@pytest.mark.parametrize(
    ("lam", "cause"), [(-1, "negative"), (np.nan, "NaN"), (np.inf, "infinite")]
)
@pytest.mark.parametrize("method", ["weight", "ridge_weight", "vertices", "slopes_at_zero", "path"])
def test_bad_lambda_is_refused_by_cause(method, lam, cause):
    with pytest.raises(ValueError, match=cause):
        getattr(lv.blue_dots(), method)(lam)


def test_later_changes_to_the_callers_arrays_do_not_reach_it():
    x = np.array([1.0, 2.0])
    dots = lv.Univariate(x, x)
    x[0] = 9
    assert dots.x[0] == 1


@given(datasets, st.lists(lambdas, max_size=5))
def test_many_lambdas_give_what_each_gives_alone(dots, lams):
    lams = [*lams, dots.threshold]
    for method in (dots.weight, dots.ridge_weight):
        assert list(map(repr, method(lams).tolist())) == [repr(method(lam)) for lam in lams]


def test_the_soft_threshold_broadcasts_and_keeps_plain_numbers_plain():
    table = lv.soft_threshold([[-7], [-2], [3], [7]], [0, 3])
    assert repr(table.tolist()) == "[[-7, -4], [-2, 0], [3, 0], [7, 4]]"
    assert repr(lv.soft_threshold(np.array([-2.0, 2.0]), 3).tolist()) == "[0.0, 0.0]"
    assert [repr(lv.soft_threshold(pull, 3)) for pull in (-7, -2, 7.5)] == ["-4.0", "0.0", "4.5"]
    with pytest.raises(ValueError, match="negative"):
        lv.blue_dots().weight([1, -1])


def test_series_lend_their_names():
    dots = lv.Univariate(pd.Series([1, 2], name="floor\narea"), pd.Series([3, 4]))
    assert (dots.x_name, dots.y_name) == ("floor area", "y")


@given(st.floats(allow_nan=False), st.floats(allow_nan=False))
def test_numbers_are_written_alike_only_if_they_are_equal(one, other):
    digits = digits_to_differ(one, other)
    assert (brief(one, digits) == brief(other, digits)) == (one == other)


def test_no_more_digits_than_a_comparison_needs():
    pairs = [(350, 629.3024), (629.3, 629.3024), (629.3024, 629.3024), (62934.9, 62935.1)]
    assert [digits_to_differ(*pair, least=4) for pair in pairs] == [4, 6, 4, 6]
