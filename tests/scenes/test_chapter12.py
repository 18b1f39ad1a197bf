import numpy as np
import pytest
from numpy.testing import assert_allclose

from lassoviz import figures
from lassoviz.scenes.chapters.ch12_relatives import PENALTIES
from tests.scenes.survey import every_stop, mentions, out_of_view, untidiness


@pytest.mark.parametrize("penalty", PENALTIES)
def test_a_guy_stands_at_the_bottom_of_each_relative(penalty):
    figure = figures.relatives(penalty=penalty)
    for pull in figure.scene.controls[0].stops:
        picture = figure.picture(pull=pull)
        assert not untidiness(picture) + out_of_view(picture)
        w, level = picture.drawn("guy")[-1]
        assert level <= picture.drawn("objective")[:, 1].min() + 1e-9
        assert picture.drawn("best")[-1] == pytest.approx([pull, w])
        assert ("exactly zero" in picture.caption) == (abs(w) < 1e-12)


def test_two_guys_in_two_valleys():
    picture = figures.relatives(penalty="sharp MCP", pull=3).picture()
    assert_allclose(picture.drawn("guy"), [[0, 0.25], [1.5, 0]], atol=1e-9)
    assert "second valley, at 0" in picture.caption


def test_each_twin_is_on_the_floor_or_the_wall():
    for state, picture in every_stop(figures.near_twins()):
        for j in (0, 1):
            ((pull, w),) = picture.drawn(f"twin {j}")
            assert pull == pytest.approx(4 + 2 * state["mu"] * w) if w > 1e-9 else pull < 4
            assert np.interp(state["lead"], *picture.drawn(f"weights {j}").T) == pytest.approx(w)


def test_the_levels_leave_zero_together():
    for state, picture in every_stop(figures.round_wall()):
        pull, lam = np.array(state["pulls"][0]), state["lam"]
        sizes = np.array([picture.drawn(f"weight {j}")[0, 1] for j in (0, 1)])
        assert ((sizes > 1e-9) == (np.hypot(*pull) > lam + 1e-9)).all()
        assert_allclose(abs(np.diff(picture.drawn("left over"), axis=0)[0]), 2 * sizes, atol=1e-9)
        assert mentions(picture.caption, np.hypot(*pull))


@pytest.mark.parametrize("pull", [(0, 0), (-6.4, 6.4), (1e200, -1e200)])
def test_the_pulls_can_be_put_anywhere(pull):
    assert not untidiness(figures.round_wall(pulls=[pull]).picture())


def test_the_round_wall_takes_one_point():
    with pytest.raises(ValueError, match="one pair"):
        figures.round_wall(pulls=[(1, 2), (3, 4)]).picture()


def test_the_hill_balances_on_its_mean():
    for state, picture in every_stop(figures.peak_and_mean()):
        ws, heights = np.array(sorted(picture.drawn("posterior").tolist())).T
        balance = np.trapezoid(ws * heights, ws) / np.trapezoid(heights, ws)
        assert picture.drawn("mean")[0, 1] == pytest.approx(balance, abs=0.02)
        assert picture.drawn("guy")[0] == pytest.approx([max(4 - state["lam"], 0) / 2, 1])
    assert "above zero" in figures.peak_and_mean(lam=1e308).caption
