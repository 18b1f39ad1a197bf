"""What must hold of every figure in chapters 5 to 8: in narrow rooms, and at any λ or step."""

import math

import pytest

from lassoviz import figures
from lassoviz.scenes.scene import Stage
from tests.scenes.own_data import OWN_DATA
from tests.scenes.survey import faults_in_rooms, notable_states, untidiness

NAMES = """
    unit_ball descent_on_contours diamond_and_circle ridge_and_lasso_paths
    missed_zero staircase stall when_to_stop your_sweep
    greedy_leaps tiny_steps smoothing_stairs three_routes knot_to_knot
    wasted_grid fold_by_fold cross_validation your_folds known_truth resampled
""".split()  # noqa: SIM905
ASKED_OF_ANY_DATA = (
    *("ridge_and_lasso_paths", "when_to_stop", "greedy_leaps", "knot_to_knot"),
    *("cross_validation", "resampled"),
)


@pytest.fixture(params=NAMES, scope="module")
def figure(request):
    return getattr(figures, request.param)()


def test_narrow_rooms(figure):
    assert not faults_in_rooms(figure)


def test_any_lambda_draws(figure):
    slider = Stage(figure.scene).controls.get("lam")
    if slider and slider.bounds[1] == math.inf:
        for lam in (1e30, 1e200, 1e308):
            for state in list(notable_states(figure))[::6]:
                assert not untidiness(figure.picture(**state | {"lam": lam}))


def test_every_step_up_to_the_last_is_a_new_picture(figure):
    stage = Stage(figure.scene)
    if slider := stage.controls.get("step"):
        for state in list(notable_states(figure))[::5]:
            *_, before, last = [None, *stage.stops(slider, state)]
            final, beyond = (stage.picture(**state | {"step": k}) for k in (last, slider.stops[-1]))
            assert final.caption == beyond.caption
            assert not last or stage.picture(**state | {"step": before}).caption != final.caption


@pytest.mark.parametrize("case", OWN_DATA)
@pytest.mark.parametrize("name", ASKED_OF_ANY_DATA)
def test_a_question_about_any_data_is_tidy_or_is_not_asked(name, case):
    figure = getattr(figures, name)(*OWN_DATA[case])
    asked = figure.scene.prediction()
    assert asked or case != "400 features, wide" or name == "when_to_stop"
    if asked:
        assert not untidiness(Stage(figure.scene).question(asked))
        assert figure.picture(**asked.reveal).caption
