"""What holds of each figure in chapters 1 to 4, in any room and at any λ."""

import pytest

from lassoviz import figures
from tests.scenes.survey import ROOMS, faults_in_rooms, states, untidiness
from tests.scenes.test_every_figure import NAMES


@pytest.fixture(params=NAMES[: NAMES.index("covering_pair") + 1])
def figure(request):
    return getattr(figures, request.param)()


def test_every_room(figure):
    assert not faults_in_rooms(figure, rooms=[None, *ROOMS])


def test_any_lambda_draws(figure):
    for state in list(states(figure, every=99))[::2]:
        for lam in (1e-300, 1e200, 1e308):
            assert not untidiness(figure.picture(**state | {"lam": lam}))
