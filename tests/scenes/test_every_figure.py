"""What must hold of any figure. A new entry in lassoviz.figures joins these tests by itself."""

import json
from xml.etree import ElementTree

import pytest

from lassoviz import figures
from lassoviz.live import frames
from lassoviz.scenes.controls import FEWEST_STOPS, Slider
from lassoviz.scenes.scene import Stage
from tests.scenes.survey import (
    COARSELY,
    faults_in_rooms,
    notable_states,
    out_of_view,
    states,
    untidiness,
)

NAMES = [name for name, made in vars(figures).items() if hasattr(made, "__signature__")]


@pytest.fixture(params=NAMES, scope="module")
def figure(request):
    return getattr(figures, request.param)()


def test_sliders_are_fine_enough_to_follow_the_hand(figure):
    stage = Stage(figure.scene)
    for control in figure.scene.controls:
        if isinstance(control, Slider) and not control.seconds_per_step:
            assert len(stage.stops(control, figure.state)) >= FEWEST_STOPS


def test_a_frame_is_well_formed_and_depends_on_the_state_alone(figure):
    visits = list(states(figure, every=COARSELY))
    forward, backward = Stage(figure.scene), Stage(figure.scene)
    sent = [frames.frame(forward, state) for state in visits]
    assert sent == [frames.frame(backward, state) for state in reversed(visits)][::-1]
    json.dumps([frames.description(forward), sent], allow_nan=False)
    for tile in (tile for frame in sent for tile in frame["tiles"]):
        drawing = ElementTree.fromstring(f"<svg>{tile}</svg>")
        assert not any("nan" in path.get("d") for path in drawing.iter("path"))


def test_narrow_rooms(figure):
    assert not faults_in_rooms(figure)


def test_the_question_is_tidy(figure):
    if asked := figure.scene.prediction():
        picture = Stage(figure.scene).question(asked)
        assert not untidiness(picture) + out_of_view(picture)


def test_any_lambda_can_be_typed(figure):
    if slider := Stage(figure.scene).controls.get("lam"):
        low, high = slider.bounds
        for lam in (low, figure.lam * 1.00123, min(high, 1e12)):
            assert not untidiness(figure.picture(lam=lam))
        for state in list(notable_states(figure))[::8]:
            for lam in (max(low, 1e-300), min(high, 1e200), min(high, 1e308)):
                assert not untidiness(figure.picture(**state | {"lam": lam}))


def test_every_step_up_to_the_last_is_a_new_picture(figure):
    stage = Stage(figure.scene)
    if slider := stage.controls.get("step"):
        for state in list(notable_states(figure))[::5]:
            *_, before, last = [None, *stage.stops(slider, state)]
            final, beyond = (stage.picture(**state | {"step": k}) for k in (last, slider.stops[-1]))
            assert final.caption == beyond.caption
            assert not last or stage.picture(**state | {"step": before}).caption != final.caption


def test_large_text_still_fits(figure):
    assert not untidiness(Stage(figure.scene, text_size=1.3).picture())
