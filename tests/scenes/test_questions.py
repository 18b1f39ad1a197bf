"""The questions that a figure asks about the reader's own table."""

import pytest

from lassoviz import figures
from lassoviz.scenes.scene import Stage
from tests.scenes.own_data import OWN_DATA
from tests.scenes.survey import untidiness

ASKED_OF_ANY_DATA = (
    *("ridge_and_lasso_paths", "when_to_stop", "greedy_leaps", "knot_to_knot"),
    *("cross_validation", "resampled"),
)


@pytest.mark.parametrize("case", OWN_DATA)
@pytest.mark.parametrize("name", ASKED_OF_ANY_DATA)
def test_a_question_about_any_data_is_tidy_or_is_not_asked(name, case):
    figure = getattr(figures, name)(*OWN_DATA[case])
    asked = figure.scene.prediction()
    assert asked or case != "400 features, wide" or name == "when_to_stop"
    if asked:
        assert not untidiness(Stage(figure.scene).question(asked))
        assert figure.picture(**asked.reveal).caption
