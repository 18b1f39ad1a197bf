import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import brentq

from lassoviz.maths.roots import find_root

SHAPES = [lambda d: d, lambda d: d**3, math.expm1, math.atan, lambda d: math.copysign(1, d)]


@given(st.floats(-9, 9), st.sampled_from(SHAPES), st.sampled_from([1, -1e-9, 1e200]))
def test_a_known_root_is_found_from_either_end(root, shape, scale):
    for ends in ((-10, 10), (10, -10)):
        found = find_root(lambda x: scale * shape(x - root), *ends)
        assert found == pytest.approx(root, rel=1e-14, abs=1e-100)


def test_it_agrees_with_scipy_in_few_calls():
    calls = []

    def f(x):
        calls.append(x)
        return math.cos(x) - x

    found = find_root(f, 0, 1)
    assert len(calls) <= 12
    assert found == pytest.approx(brentq(f, 0, 1, xtol=1e-16), rel=1e-15)
    assert find_root(f, 0, 1, tolerance=1e-3) == pytest.approx(found, abs=1e-3)


def test_a_tiny_root_keeps_its_digits_and_an_end_may_be_the_root():
    assert find_root(lambda x: 1e300 * x - 3, 0, 1) == pytest.approx(3e-300, rel=1e-14, abs=0)
    assert find_root(lambda x: x - 1, 0, 1) == 1


@pytest.mark.parametrize("f", [math.exp, lambda x: math.nan])
def test_ends_that_bracket_nothing_are_refused(f):
    with pytest.raises(ValueError, match="no root is bracketed"):
        find_root(f, 0, 1)
