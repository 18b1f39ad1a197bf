import numpy as np
import pytest
from numpy.testing import assert_allclose

import lassoviz as lv
from lassoviz import figures
from lassoviz.maths.bystanders import Crowd
from tests.scenes.survey import every_stop, mentions


def test_bias_and_variance_shows_what_the_redraws_do():
    figure = figures.bias_and_variance()
    x, noises = figure.scene.x, figure.scene.noises
    for state, picture in every_stop(figure):
        lam, truth = state["lam"], state["truth"]
        w = lv.soft_threshold(2 * (truth * x + noises) @ x, lam) / (2 * x @ x)
        assert mentions(picture.caption, np.count_nonzero(w == 0))
        assert picture.drawn("zeros")[:, 1].max(initial=0) == pytest.approx(sum(w == 0))
        assert picture.drawn("now")[0] == pytest.approx([lam, np.mean((w - truth) ** 2)], abs=0.1)


def test_the_crowd_shows_the_luckiest_and_the_wall():
    world = Crowd()
    for state, picture in every_stop(figures.crowd_of_bystanders()):
        p = round(state["p"])
        luckiest = abs(2 * world.noise @ world.X[:, 3:p]).max()
        assert len(picture.drawn("pulls")) == p - 3
        assert abs(picture.drawn("luckiest")[0, 1]) == pytest.approx(luckiest)
        assert_allclose(abs(picture.drawn("wall")[:, 1]), 2 * np.sqrt(200 * np.log(p)))
        assert mentions(picture.caption, luckiest)


def test_few_or_many_has_the_winner_that_its_title_names():
    figure = figures.few_or_many()
    for state, picture in every_stop(figure):
        lasso, ridge = picture.drawn("now")[0, 1], picture.drawn("ridge error")[0, 1]
        if state["real"] != figure.scene.tie:
            assert (lasso < ridge) == (state["real"] < figure.scene.tie)
        assert len(picture.drawn("zero")) + len(picture.drawn("kept")) == 200
        assert mentions(picture.caption, len(picture.drawn("zero")))
