"""Chapter 5 at every stop, against formulas and searches that do not use the package."""

from itertools import product

import numpy as np
import pytest
from matplotlib.path import Path
from numpy.testing import assert_allclose

import lassoviz as lv
from lassoviz import figures
from lassoviz.data.pairs import correlated_pair
from tests.scenes.own_data import OWN_DATA
from tests.scenes.survey import every_stop, mentions, out_of_view, untidiness

DATA = {"diabetes": (*lv.diabetes(), None), **OWN_DATA}


def test_unit_ball():
    for state, picture in every_stop(figures.unit_ball()):
        p, (w,) = state["p"], state["vector"]
        size = (abs(np.array(w)) ** p).sum() ** (1 / p)
        assert mentions(picture.caption, size)
        for name, radius in (("ball", 1), ("scaled ball", size)):
            assert_allclose((abs(picture.drawn(name) / radius) ** p).sum(axis=1), 1, atol=1e-4)
        assert ("not convex" in picture.caption) == ("not convex" in picture.words) == (p < 1)
        assert_allclose(picture.drawn("a tenth"), [[0.1, 0.1**p]], atol=1e-12)


@pytest.mark.parametrize(
    ("name", "control"), [("unit_ball", "vector"), ("diamond_and_circle", "centre")]
)
def test_no_label_covers_a_dot_wherever_it_is_dragged(name, control):
    figure = getattr(figures, name)()
    plane = figure.picture().panels[0]
    for across, up in product(np.linspace(0, 1, 7), repeat=2):
        picture = figure.picture(**{control: [(plane.x.value(across), plane.y.value(up))]})
        assert not [fault for fault in untidiness(picture) if "covers" in fault]
        assert not [fault for fault in out_of_view(picture) if control in fault]


def test_the_zero_vector_has_size_zero():
    assert "(0, 0) is 0." in figures.unit_ball(vector=[(0, 0)]).caption


def test_descent_follows_its_closed_form():
    gram, start = np.array([[1, 0.6], [0.6, 1]]), np.array([-1.5, 2])
    for state, picture in every_stop(figures.descent_on_contours()):
        rate, step, curvature = state["step_size"], state["step"], gram + state["lam"] * np.eye(2)
        best, shrink = np.linalg.solve(curvature, gram @ (2, 1)), np.eye(2) - 2 * rate * curvature
        error = np.linalg.matrix_power(shrink, step) @ (start - best)
        assert_allclose(picture.drawn("answer"), [best])
        assert np.hypot(*error) < 1e-9 or mentions(picture.caption, np.hypot(*error))
        if abs(best + error).max() < 1.4 or np.hypot(*error) < 1:
            assert_allclose(picture.drawn("here"), [best + error], atol=1e-9)
        if len(decay := picture.drawn("decay")):
            assert_allclose(decay[1], (1 - 2 * rate * state["lam"]) * decay[0], atol=1e-9)
            assert_allclose(picture.drawn("pulls")[1], best + shrink @ error, atol=1e-9)
        across = np.linalg.eigvalsh(shrink)[0].round(9)
        fate = "longer" if across < -1 else "for ever" if across == -1 else "by less"
        assert (fate if across < 0 else "without overshooting") in picture.caption


def test_each_contour_touches_its_ball_and_never_enters():
    gram = np.array([[1, 0.5], [0.5, 1]])
    for state, picture in every_stop(figures.diamond_and_circle()):
        lam, centre = state["lam"], np.array(state["centre"][0])
        (sharp,), (smooth,) = picture.drawn("Lasso").round(10), picture.drawn("ridge")
        pulls = 2 * gram @ (centre - sharp)
        assert (abs(pulls) <= lam + 1e-8).all()
        assert_allclose(pulls[sharp != 0], lam * np.sign(sharp[sharp != 0]), atol=1e-8)
        assert_allclose(gram @ (centre - smooth), lam * smooth, atol=1e-8)
        assert ("exactly zero" in picture.caption) == (0 in sharp)
        for name, w, p in (("Lasso", sharp, 1), ("ridge", smooth, 2)) if lam else ():
            size = np.linalg.norm(w, p)
            assert_allclose(np.linalg.norm(picture.drawn(f"{name} ball"), p, 1), size, atol=1e-8)
            contour = picture.drawn(f"{name} contour")
            assert size - 1e-8 <= np.linalg.norm(contour, p, 1).min() <= size + 0.3


@pytest.mark.parametrize("lam", [0.4, 1.5, 3.5])
def test_the_gold_region_is_where_a_weight_is_zero(lam):
    traps = np.split(figures.diamond_and_circle(lam=lam, traps="show").picture().drawn("traps"), 2)
    for centre in np.random.default_rng(0).uniform(-2, 4, (100, 2)):
        w = lv.lasso_path(*correlated_pair(0.5, centre)).at(lam)
        assert [Path(trap).contains_point(centre) for trap in traps] == [w[1] == 0, w[0] == 0]


@pytest.mark.parametrize("name", DATA)
def test_ridge_is_shown_where_it_fits_as_well_as_the_lasso(name):
    X, y, names = DATA[name]
    figure, path = figures.ridge_and_lasso_paths(X, y, names), lv.lasso_path(X, y)
    for state, picture in every_stop(figure, every=1 if name == "diabetes" else 23):
        w = path.at(state["lam"])
        assert ("infinite" in picture.caption) == (not w.any())
        if w.any():
            match = picture.drawn("cursor")[-1, 0]
            theirs = lv.ridge(X, y, match)
            assert ((y - X @ theirs) ** 2).sum() == pytest.approx(((y - X @ w) ** 2).sum())
            assert mentions(picture.caption, match)
            assert f"keeps {X.any(axis=0).sum()} of {X.shape[1]}." in picture.caption


def test_ridges_sign_changes_are_marked_where_they_happen():
    X, y = lv.diabetes()
    picture = figures.ridge_and_lasso_paths().picture()
    marked = [(j, lam) for j in range(10) for lam, _ in picture.drawn(f"sign change {j}")]
    assert [j for j, _ in marked] == [0, 1, 4, 5, 5, 6]
    for j, lam in marked:
        assert lv.ridge(X, y, 0.95 * lam)[j] * lv.ridge(X, y, 1.05 * lam)[j] < 0
