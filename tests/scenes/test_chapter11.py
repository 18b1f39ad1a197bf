import numpy as np
import pytest
from scipy.special import expit

import lassoviz as lv
from lassoviz import figures
from tests.scenes.survey import every_stop, mentions

X, Y = lv.breast_cancer()


@pytest.fixture(scope="module")
def made():
    names = "chance_curve", "bent_path", "who_pulls", "runaway"
    return {name: getattr(figures, name)() for name in names}


@pytest.mark.parametrize("name", ["chance_curve", "runaway"])
def test_the_guy_stands_at_the_bottom_and_the_curve_is_his(made, name):
    scene = made[name].scene
    for state, picture in every_stop(made[name]):
        ((w, level),), ground = picture.drawn("guy"), picture.drawn("objective")
        if "never stop" in picture.caption:
            assert state["lam"] == 0
            continue
        assert level - ground[:, 1].min() < 0.002 * (scene.heights.end - scene.heights.start)
        assert ("exactly zero" in picture.caption) == (state["lam"] >= scene.threshold)
        chances = np.interp(scene.x, *picture.drawn("fit").T)
        pull = 2 * scene.x @ (scene.y - chances)
        assert pull == pytest.approx(min(state["lam"], scene.threshold), abs=0.01 * scene.threshold)
        assert w < 1e-9 or mentions(picture.caption, w)


def test_he_walks_on_below_the_lowest_stop(made):
    assert "further to go" in made["runaway"].picture(lam=1e-300).caption


def test_a_kept_pull_is_on_the_one_wall_that_is_drawn(made):
    figure = made["bent_path"]
    for state, picture in every_stop(figure):
        kept = 0
        for j in figure.scene.features.named:
            bar = picture.drawn(f"pull {j}")[:, 0]
            assert -1e-9 < bar.min() < bar.max() < 1 + 1e-5
            if len(picture.drawn(f"weight {j}")):
                kept += 1
                assert bar.max() == pytest.approx(1, abs=1e-5)
        assert kept == np.count_nonzero(figure.scene.fitted.path.at(state["lam"]))


def test_the_malignant_patients_hold_exactly_half_in_the_empty_model(made):
    assert "212 patients hold" in made["who_pulls"].picture(lam="λmax").words


def test_the_stems_are_the_residuals(made):
    figure = made["who_pulls"]
    for state, picture in every_stop(figure):
        fitted, lam = figure.scene.fitted, state["lam"]
        chances = expit(X @ fitted.path.at(lam) + fitted.intercept(lam))
        sizes = abs(Y - chances)
        tips = picture.drawn("wrong")[:, 1]
        assert abs(chances[sizes > 0.5, None] - tips).min(axis=1).max() < 1e-4
        assert mentions(picture.caption, np.count_nonzero(sizes > 0.5))
        (half,) = (int(words.split()[0]) for words in picture.words if "patients hold" in words)
        largest = np.sort(sizes)[::-1]
        assert largest[: half - 1].sum() < sizes.sum() / 2 - 1e-6 <= largest[:half].sum()
