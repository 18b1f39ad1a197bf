"""Chapters 1 to 3 at every stop, against sums and searches that do not use the package."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import lassoviz as lv
from lassoviz import figures
from tests.scenes.survey import every_stop, mentions, numbers_in

BLUE = lv.blue_dots()
DATA = {
    "blue": BLUE,
    "falling": lv.Univariate(BLUE.x, -BLUE.y),
    "huge": lv.Univariate(1e5 * BLUE.x, 1e3 * BLUE.y),
    "tiny": lv.Univariate(1e-4 * BLUE.x, 1e-3 * BLUE.y),
    "one point": lv.Univariate([2], [3]),
    "unrelated": lv.Univariate([1, -1, 2, -2], [1, 1, 3, 3]),
    "x all zeros": lv.Univariate([0, 0], [1, 2]),
    "y all zeros": lv.Univariate([1, 2], [0, 0]),
}


@pytest.fixture(params=DATA)
def dots(request):
    return DATA[request.param]


def survey(figure, dots):
    return every_stop(figure(dots), every=1 if dots is BLUE else 23)


def objective(x, y, w, lam):
    return ((y - np.multiply.outer(w, x)) ** 2).sum(axis=-1) + lam * np.abs(w)


def best(x, y, lam):
    """Zero, or a vertex on its own side: whichever candidate is lowest."""
    if lam >= 2 * abs(x @ y):
        return 0.0
    candidates = [(2 * x @ y + sign * lam) / (2 * x @ x) for sign in (-1, 1)]
    return min(candidates, key=lambda w: objective(x, y, w, lam))


def close(drawn, expected, scale):
    assert np.size(drawn)
    assert_allclose(drawn, expected, rtol=1e-6, atol=1e-9 * scale)


def check_verdict(picture, x, y, lam):
    w = best(x, y, lam)
    assert ("exactly zero" in picture.caption) == (w == 0)
    assert mentions(picture.caption, 2 * abs(x @ y))
    assert w == 0 or mentions(picture.caption, w)
    return w


def check_path(picture, x, y, lam, unit):
    close(picture.drawn("on path")[:, 1], best(x, y, lam), unit)
    lams, ws = picture.drawn("path").T
    close(ws, [best(x, y, at) for at in lams], unit)


def check_parabolas(picture, x, y, lam):
    for name, side in (("LHS", -1), ("RHS", 1)):
        ws, heights = picture.drawn(name).T
        assert (side * ws >= -1e-9 * abs(ws).max()).all()
        close(heights, objective(x, y, ws, lam), abs(heights).max())


def check_slope(picture, x, y, lam):
    jump = [-2 * x @ y - lam, -2 * x @ y + lam]
    close(picture.drawn("jump")[:, 1], jump, abs(x @ y) + lam + 1e-3)
    assert bool(len(picture.drawn("lit"))) == (jump[0] <= 0 <= jump[1])
    assert ("which holds zero" in picture.caption) == (lam > 0 and jump[0] <= 0 <= jump[1])


def test_the_blue_dots_have_the_landmarks_that_the_text_names():
    (slider,) = figures.two_parabolas().scene.controls
    assert slider.landmarks == {"0": 0, "350": 350, "threshold": BLUE.threshold, "800": 800}
    assert list(slider.landmarks) == ["0", "350", "threshold", "800"]


def test_fit_and_path(dots):
    for state, picture in survey(figures.fit_and_path, dots):
        w = check_verdict(picture, dots.x, dots.y, state["lam"])
        xs, ys = picture.drawn("fit").T
        close(ys, w * xs, abs(dots.y).max() + 1e-3)
        check_path(picture, dots.x, dots.y, state["lam"], abs(dots.weight(0)) or 1)


def test_lasso_and_ridge(dots):
    x, y = dots.x, dots.y
    for state, picture in survey(figures.lasso_and_ridge, dots):
        check_verdict(picture, x, y, state["lam"])
        (ridge,) = np.linalg.lstsq(np.r_[x, state["lam"] ** 0.5][:, None], np.r_[y, 0])[0]
        close(picture.drawn("ridge")[:, 1], ridge, abs(dots.weight(0)) or 1)
        assert ("never zero" in picture.caption) == (x @ y != 0)


def test_drag_the_dots(dots):
    for state, picture in survey(figures.drag_the_dots, dots):
        x, y = np.transpose(state["points"]).copy()
        check_verdict(picture, x, y, state["lam"])
        assert mentions(picture.caption, x @ y)
        close(picture.drawn("data"), np.c_[x, y], abs(np.r_[x, y]).max())


def test_two_parabolas(dots):
    x, y = dots.x, dots.y
    for state, picture in survey(figures.two_parabolas, dots):
        lam = state["lam"]
        w = check_verdict(picture, x, y, lam)
        check_parabolas(picture, x, y, lam)
        close(picture.drawn("best")[:, 0], w, abs(dots.weight(0)) or 1)
        if x.any() and lam:
            length = abs(np.diff(picture.drawn("shrinkage")[:, 0]))
            close(length, lam / (2 * x @ x), 0)
            assert all(
                mentions(picture.caption, (2 * x @ y + s) / (2 * x @ x)) for s in (-lam, lam)
            )


def test_the_guy_stands_on_the_curve_and_ends_at_the_answer(dots):
    figure = figures.little_guy(dots)
    last = figure.scene.controls[1].stops[-1]
    for state, picture in survey(figures.little_guy, dots):
        lam = state["lam"]
        ((w, height),) = picture.drawn("guy")
        close(height, objective(dots.x, dots.y, w, lam), 0)
        assert figure.scene.last_step(state) <= last
        if state["step"] == last:
            close(w, check_verdict(picture, dots.x, dots.y, lam), abs(dots.weight(0)) or 1)
        for way, sign in (("to the right", 1), ("to the left", -1)):
            if way in picture.caption:
                after = figure.picture(**state | {"step": state["step"] + 1}).drawn("guy")[0, 0]
                assert np.sign(after - w) == sign


def test_the_guy_may_start_anywhere():
    figure = figures.little_guy(start=7.5, lam=350)
    assert figure.picture().drawn("guy")[0, 0] == pytest.approx(7.5)
    assert "I'm home, at 0.461" in figure.picture(step=figure.scene.controls[1].stops[-1]).caption


def test_crowbar(dots):
    for state, picture in survey(figures.crowbar, dots):
        y = dots.y * (-1 if state["trend"] == "mirrored" else 1)
        for check in (check_verdict, check_parabolas, check_slope):
            check(picture, dots.x, y, state["lam"])
        ws, heights = picture.drawn("ruler").T
        slope = -2 * dots.x @ y + state["tilt"] * state["lam"]
        close(heights, y @ y + slope * ws, abs(heights).max() + 1e-3)
        assert (heights <= objective(dots.x, y, ws, state["lam"]) + 1e-9 * abs(heights).max()).all()


def test_the_ruler_can_be_level_only_from_the_threshold_on():
    for trend in ("as given", "mirrored"):
        for lam in ("threshold", 800):
            assert "ruler is level" in figures.crowbar(lam=lam, trend=trend, tilt="level").caption
    with pytest.raises(ValueError, match="landmark"):
        figures.crowbar(lam=629.3, tilt="level")


def test_four_panels(dots):
    for state, picture in survey(figures.four_panels, dots):
        for check in (check_verdict, check_parabolas, check_slope):
            check(picture, dots.x, dots.y, state["lam"])
        check_path(picture, dots.x, dots.y, state["lam"], abs(dots.weight(0)) or 1)


def test_rounded_kink(dots):
    x, y = dots.x, dots.y
    for state, picture in survey(figures.rounded_kink, dots):
        lam, epsilon, ridge = state["lam"], state["epsilon"], "ridge" in state["penalty"]
        w = picture.drawn("on path")[0, 1]
        if not (ridge or epsilon):
            check_verdict(picture, x, y, lam)
        elif x @ y:
            push = lam * (2 * w if ridge else w / np.hypot(w, epsilon))
            close(2 * x @ (y - w * x), push, 1e3 * abs(x @ y))
            assert not len(picture.drawn("exactly zero"))


def test_other_losses(dots):
    losses = figures.other_losses(dots).scene.losses
    for state, picture in survey(figures.other_losses, dots):
        f, lam = losses[state["loss"]], state["lam"]
        assert ("exactly zero" in picture.caption) == (lam >= f.threshold)
        ws, heights = picture.drawn("objective").T
        in_sight = heights <= picture.panels[0].y.end
        close(heights[in_sight], (f.loss(ws) + lam * abs(ws))[in_sight], abs(heights).max())
        for _, lowest in picture.drawn("best"):
            assert lowest <= heights.min() + 1e-9 * abs(heights).max()


def test_weight_against_pull(dots):
    x = dots.x if dots.x.any() else np.ones(1)
    for state, picture in survey(figures.weight_against_pull, dots):
        lam = state["lam"]
        for pull, w in (*picture.drawn("graph"), *picture.drawn("on graph")):
            close(w, best(x, x * pull / (2 * x @ x), lam), picture.panels[1].y.end)
        close(picture.drawn("guy")[:, 0], w, picture.panels[1].y.end)
        assert ("exactly zero" in picture.caption) == (abs(state["pull"]) <= lam)


def test_the_questions_have_true_answers(dots):
    x, y = dots.x, dots.y
    if asked := figures.little_guy(dots).scene.prediction():
        assert "Sent back again" in figures.little_guy(dots, **asked.reveal).caption
    if asked := figures.rounded_kink(dots).scene.prediction():
        w = figures.rounded_kink(dots, **asked.reveal).picture().drawn("on path")[0, 1]
        assert (
            best(x, y, asked.reveal["lam"])
            == 0
            < abs(w)
            < abs(dots.ridge_weight(asked.reveal["lam"]))
        )
    if asked := figures.drag_the_dots(dots).scene.prediction():
        by_a, by_b = numbers_in(asked.truth)
        assert by_a > by_b


def test_lifting_the_marked_dots_moves_the_corner_as_the_answer_says():
    asked = figures.drag_the_dots().scene.prediction()
    (lift,), moves = numbers_in(asked.question), []
    for dot in (BLUE.x.argmax(), abs(BLUE.x).argmin()):
        moves.append(abs(2 * BLUE.x @ (BLUE.y + lift * (np.arange(100) == dot)) - BLUE.threshold))
    assert numbers_in(asked.truth) == pytest.approx(moves, rel=0.05)


@pytest.mark.parametrize("lam", [629.3, 629.3024, 629.30243, np.nextafter(BLUE.threshold, 0)])
def test_a_lambda_near_the_threshold_is_not_written_like_it(lam):
    written = numbers_in(figures.fit_and_path(lam=lam).caption)
    threshold = written[2 if lam < BLUE.threshold else 1]
    assert np.sign(written[0] - threshold) == np.sign(lam - BLUE.threshold)


def test_series_name_the_axes_at_the_scale_of_house_prices():
    area = pd.Series(np.linspace(600, 4200, 50), name="floor area")
    houses = lv.Univariate(area, (180 * area + 7e4 * np.sin(area)).rename("price"))
    for figure in (figures.fit_and_path, figures.drag_the_dots, figures.four_panels):
        for _, picture in every_stop(figure(houses), every=37):
            assert {"floor area", "price"} <= set(picture.words)
    assert figures.fit_and_path(houses, lam=0).caption.endswith("× floor area.")
