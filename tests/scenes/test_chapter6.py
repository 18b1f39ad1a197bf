"""Chapter 6 at every stop, against sums and searches that do not use the package."""

from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import Lasso

import lassoviz as lv
from lassoviz import figures
from lassoviz.data.pairs import correlated_pair
from tests.exercises.answers import model_answer
from tests.scenes.own_data import OWN_DATA
from tests.scenes.survey import every_stop, mentions, out_of_view
from tests.scenes.test_part_one import DATA as DOTS
from tests.scenes.test_part_one import best, objective

DATA = {"diabetes": (*lv.diabetes(), None), **OWN_DATA}
LINE = np.arange(-800, 801) / 200


def heights(X, y, W, lam, fused=False):
    W = np.atleast_2d(W)
    penalty = abs(W[:, 0] - W[:, 1]) if fused else abs(W).sum(axis=1)
    return ((y - W @ X.T) ** 2).sum(axis=1) + lam * penalty


def along(w, j):
    """A fine grid of points that differ from w only in weight j."""
    return np.where(np.arange(2) == j, LINE[:, None], w)


@pytest.mark.parametrize("name", DOTS)
def test_missed_zero(name):
    dots = DOTS[name]
    x, y, figure = dots.x, dots.y, figures.missed_zero(dots)
    scale = figure.scene.one
    for state, picture in every_stop(figure, every=1 if name == "blue" else 41):
        lam, step, method = state["lam"], state["step"], state["method"]
        w, answer = figure.scene.runs(lam)[method][step], best(x, y, lam)
        assert ("Now w is exactly zero" in picture.caption) == (w == 0)
        assert ("Lasso's is exactly zero" in picture.caption) == (answer == 0)
        size = picture.drawn(method)[-1, 1]
        assert (size < 1e-10 * scale) == (w == 0)
        if 1e-8 < abs(w) / scale < 3:
            assert size == pytest.approx(abs(w))
            assert_allclose(picture.drawn("hops")[-1], [w, objective(x, y, w, lam)], 1e-6)
        if step and method == "coordinate descent":
            assert w == pytest.approx(answer, abs=1e-12 * scale)
        if "parabola's vertex" in picture.caption and x.any():
            side = 1 if "RHS" in picture.caption else -1
            assert w == pytest.approx((2 * x @ y - side * lam) / (2 * x @ x), abs=1e-12 * scale)


def test_past_the_threshold_only_the_soft_threshold_reaches_zero():
    scene = figures.missed_zero().scene
    for lam in range(700, 901, 5):
        zeros = {method for method, ws in scene.runs(lam).items() if not ws.all()}
        assert zeros == {"proximal gradient", "coordinate descent"}


def test_at_exactly_the_threshold_the_soft_threshold_stays_on_zero():
    rng = np.random.default_rng(0)
    for dots in [lv.blue_dots(), *(lv.Univariate(*rng.normal(size=(2, 40))) for _ in range(15))]:
        for method in ("proximal gradient", "coordinate descent"):
            figure = figures.missed_zero(dots, lam="threshold", method=method)
            assert "Now w is exactly zero" in figure.caption


def test_each_stair_is_the_lowest_point_of_its_line():
    for state, picture in every_stop(figures.staircase()):
        lam, route = state["lam"], picture.drawn("staircase").round(12)
        X, y = correlated_pair(state["correlation"], (2, 0.5))
        step = len(route) - 1
        j = (step - 1) % 2
        assert picture.caption.startswith(f"Step {step}:")
        if step < state["step"]:  # the walk is shorter only if there is nowhere left to go
            assert lv.violation(X, y, route[-1], lam) < 1e-7
        (here,) = heights(X, y, route[-1], lam)
        assert_allclose(heights(X, y, picture.drawn("rim"), lam), here, atol=1e-7)
        assert lv.violation(X, y, picture.drawn("lowest")[0].round(12), lam) < 1e-9
        assert_allclose(route[0], state["start"][0])
        if step:
            assert route[-1, 1 - j] == route[-2, 1 - j]
            assert here <= heights(X, y, along(route[-1], j), lam).min() + 1e-9
            assert picture.drawn("guy")[0, 0] == pytest.approx(route[-1, j], abs=1e-9)
            assert ("exactly zero" in picture.caption) == (route[-1, j] == 0)


def test_the_guy_stays_in_view_wherever_he_starts():
    figure = figures.staircase(correlation=0.95)
    for x, y, lam, step in product((-1.4, 3.6, 40), (-0.9, 3.6), (0, 6), (0, 1, 2)):
        picture = figure.picture(start=[(x, y)], lam=lam, step=step)
        side, ((w, height),) = picture.panels[1], picture.drawn("guy")
        assert side.point(w, height)[1] + 56 < side.plot.top
        assert not out_of_view(picture)


def test_the_staircase_has_one_start():
    with pytest.raises(ValueError, match="a single point"):
        figures.staircase().picture(start=[(0, 0), (1, 1)])


def test_only_the_diagonal_crease_stalls():
    (X, y), stalls = correlated_pair(0.1, (1.7, 1.7)), set()
    for state, picture in every_stop(figures.stall(step=10)):
        lam, (lasso, fused) = state["lam"], picture.caption.split("diagonal")
        (there, now), (_, lowest) = picture.drawn("now").round(12), picture.drawn("lowest")
        assert "stuck" not in lasso
        assert "caught" not in lasso
        if state["step"] == 10:
            assert "reached" in lasso
            assert lv.violation(X, y, there, lam) < 3e-3
        here, bottom = heights(X, y, [now, lowest], lam, fused=True)
        assert bottom == pytest.approx(0, abs=1e-9)
        if "stuck" in fused:
            stalls.add(lam)
            assert mentions(fused, here - bottom)
            for j in (0, 1):
                assert here <= heights(X, y, along(now, j), lam, fused=True).min() + 1e-9
    assert stalls >= {lam for lam in figures.stall().scene.controls[1].stops if lam > 0.2}


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("name", DATA)
def test_when_to_stop(name):
    X, y, _ = DATA[name]
    figure = figures.when_to_stop(*DATA[name])
    for state, picture in every_stop(figure, every=1 if name == "diabetes" else 60):
        lam, stairs, w = state["lam"], picture.drawn("stairs"), np.zeros(X.shape[1])
        sweeps = min(state["step"], figure.scene.last_step(state))
        if sweeps:
            w = (
                Lasso(lam / (2 * len(y)), fit_intercept=False, tol=0, max_iter=sweeps)
                .fit(X, y)
                .coef_
            )
        assert_allclose(stairs[-1], w[figure.scene.pair], atol=1e-4 * abs(w).max() + 1e-9)
        worst = lv.violation(X, y, w, lam)
        assert ("No pull misses" in picture.caption) == (worst <= 1e-4 * lam)
        if "No pull misses" not in picture.caption:
            assert sweeps == state["step"]
            assert mentions(picture.caption, worst)
        if name == "diabetes" and 1e-3 < worst / lam < 4:
            assert abs(np.diff(picture.drawn("misses")[:, 0])[::2]).max() == pytest.approx(
                worst / lam
            )


def test_the_readers_sweep_drives_its_figure():
    X, y, _ = DATA["diabetes"]
    right = figures.your_sweep(model_answer(6, "sweep"))
    for state, picture in every_stop(right):
        assert picture.caption == figures.your_sweep(**state).caption
    drawn = [right.picture().drawn(f"weight {j}")[:, 1].sum() for j in range(10)]
    assert_allclose(drawn, lv.lasso_path(X, y).at(500), atol=0.01)
    assert "No pull misses" in right.caption
    runaway = figures.your_sweep(lambda X, y, w, lam: 1e20 * (w + 1))
    assert all("violation" in picture.caption for _, picture in every_stop(runaway))
    broken = figures.your_sweep(lambda X, y, w, lam: w[10])
    assert all("IndexError" in picture.caption for _, picture in every_stop(broken))
