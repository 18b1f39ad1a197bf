"""The drawing kit and the shared parts, on the cases that no chapter's figure reaches."""

from collections import Counter
from itertools import combinations

import matplotlib
import numpy as np
import pandas as pd
import pytest
from matplotlib.font_manager import get_font
from matplotlib.ft2font import LoadFlags
from matplotlib.ticker import MaxNLocator
from numpy.testing import assert_allclose
from sklearn.linear_model import Lasso

import lassoviz as lv
from lassoviz.scenes.axis import Axis
from lassoviz.scenes.layout import Room, tiles
from lassoviz.scenes.lettering import advances
from lassoviz.scenes.marks import Box, Label
from lassoviz.scenes.panel import Panel
from lassoviz.scenes.parts.many_features import named_data
from lassoviz.scenes.parts.validation_curve import CurveView
from lassoviz.scenes.style import number
from tests.scenes.survey import ink_of


def labels(panel):
    panel.place_labels()
    return {mark.text: mark for mark in panel.marks if isinstance(mark, Label)}


@pytest.mark.parametrize("most", [2, 5, 8])
def test_log_ticks_are_round_however_short_the_axis(most):
    for low in (0.0013, 1, 11, 35):
        for ratio in np.geomspace(10, 1e7, 60):
            ticks = Axis("", low, low * ratio, log=True).tick_marks(most)
            assert ticks
            assert all(tick == pytest.approx(float(f"{tick:.1g}")) for tick in ticks), ticks


@pytest.mark.parametrize("log", [False, True])
def test_one_point_lands_where_it_would_among_many(log):
    panel = Panel(300, 200)
    panel.axes("", Axis("", 50, 2, log=log), Axis("", 0.1, 7, log=log))
    values = [-1, 0, 0.3, 5, 1e4]
    assert_allclose([panel.point(v, v) for v in values], panel.place(values, values))


@pytest.mark.parametrize("centre", [0, 0.5, 1])
def test_the_names_of_crowded_lines_keep_their_order(centre):
    panel = Panel(300, 250)
    panel.axes("", Axis("", 0, 1), Axis("", 0, 1), right=60)
    heights = centre + np.random.default_rng(0).normal(size=10) / 50
    panel.label_ends(1, [(height, f"line {j}", {}) for j, height in enumerate(heights)])
    places = [labels(panel)[f"line {j}"].y for j in heights.argsort()]
    assert (np.diff(places) > 13).all()


def test_best_is_named_clear_of_its_ring_when_the_error_is_near_zero():
    X = np.random.default_rng(0).normal(size=(40, 3))
    cv, panel = lv.cross_validate(X, X @ (3, 2, 1)), Panel(300, 250)
    curve = CurveView(cv)
    curve.backdrop(panel, cv.lam_best / 5, 2 * curve.lam_max)
    ring = panel.point(cv.lam_best, curve.lowest)
    for words in ("best", "one SE"):
        assert not ink_of(labels(panel)[words]).overlaps(Box(*ring, *ring).grown(7))


def test_any_rows_of_the_diabetes_data_keep_their_names():
    X, y = diabetes = lv.diabetes()
    assert named_data(X[30::-2], y[30::-2], None)[2] == list(diabetes.names)
    assert named_data(X[:, ::-1], y, None)[2][:2] == ["x0", "x1"]


@pytest.mark.parametrize(
    ("value", "text"),
    [(-0.0, "0"), (-0.4606, "−0.461"), (1898.87, "1899"), (-1e-8, "−10⁻⁸"), (2.1e10, "2.1×10¹⁰")],
)
def test_numbers_are_typeset(value, text):
    assert number(value) == text


@pytest.mark.parametrize("ends", [(-3e5, 3e5), (0, 4e9), (6.1e13, 6.1e13 + 9e5), (-2e-7, 3e-7)])
def test_ticks_are_whole_legible_and_different_at_any_scale(ends):
    panel = Panel(380, 250)
    panel.axes("", Axis("", 0, 1, ticks={}), Axis("", *ends))
    ticks = labels(panel)
    assert len(ticks) == len(panel.y.tick_marks(6)) >= 3
    assert all("…" not in words and label.size >= 10 for words, label in ticks.items())


def test_house_prices_are_ticked_in_thousands():
    assert list(Axis("", -3e5, 3e5).tick_marks(3).values()) == ["−200k", "0", "200k"]


def test_a_raw_table_is_fitted_with_an_intercept_and_keeps_its_names():
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.normal((1500, 3, 1980), (400, 1, 20), (80, 3)), columns=[*"abc"])
    y = (X @ (90, 8000, 0) + rng.normal(5e4, 1e4, 80)).rename("price")
    scene = lv.figures.waterline(X, y).scene
    theirs = Lasso(alpha=3000, tol=1e-12).fit(X, y).coef_
    assert_allclose(lv.lasso_path(scene.X, scene.y).at(2 * 80 * 3000), theirs, rtol=1e-6)
    assert (scene.names, scene.target) == ([*"abc"], "price")


@pytest.mark.parametrize(
    ("width", "abreast"), [(2000, [3]), (760, [3]), (600, [2, 1]), (300, [1, 1, 1])]
)
def test_panels_wrap_when_they_would_be_too_narrow(width, abreast):
    boxes = tiles((900, 300), ((2, 2, 1),), Room(width, 100))
    assert list(Counter(box.top for box in boxes).values()) == abreast
    assert max(box.right for box in boxes) == min(width, 900)
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))


@pytest.mark.parametrize(("bold", "file"), [(False, "DejaVuSans"), (True, "DejaVuSans-Bold")])
def test_the_stored_glyph_widths_are_the_fonts(bold, file):
    font = get_font(f"{matplotlib.get_data_path()}/fonts/ttf/{file}.ttf")
    assert advances(bold) == {
        chr(code): font.load_char(code, LoadFlags.NO_SCALE).horiAdvance / font.units_per_EM
        for code in font.get_charmap()
    }


def test_ticks_are_where_matplotlib_would_put_them():
    rng = np.random.default_rng(0)
    for low, span, most in zip(
        rng.normal(size=200), rng.lognormal(0, 2, 200), rng.integers(2, 9, 200), strict=True
    ):
        theirs = MaxNLocator(most, steps=[1, 2, 5, 10]).tick_values(low, low + span)
        inside = theirs[(low <= theirs) & (theirs <= low + span)]
        assert_allclose([*Axis("", low, low + span).tick_marks(most)], inside, atol=1e-12)


def test_a_long_line_loses_only_points_that_cannot_be_seen():
    panel, xs = Panel(300, 250), np.linspace(0, 1, 2001)
    panel.axes("", Axis("", 0, 1), Axis("", -1, 1))
    ys = np.where(xs < 0.6, np.sin(9 * xs), abs(xs - 0.8))
    panel.line(xs, ys)
    kept, whole = panel.marks[-1].points, panel.place(xs, ys)
    assert len(kept) < 200
    assert abs(np.interp(whole[:, 0], *kept.T) - whole[:, 1]).max() < 1
