"""What a web page needs of the mathematics: no scipy, and results that can be stored."""

import pickle
import subprocess
import sys

import numpy as np
import pytest
from numpy.testing import assert_allclose

import lassoviz as lv
from tests.maths.objectives import posed

WORK = """
import numpy as np, lassoviz as lv
rng = np.random.default_rng(0)
X, y = rng.normal(size=(20, 50)), rng.normal(size=20)
path = lv.lasso_path(X, y)
assert any(event.left for event in path.events)
found = [
    path.weights,
    lv.lasso_path(X[:, :8], y).weights,
    lv.cross_validate(X, y > 0, 3, loss="logistic").error,
    lv.ridge(X[:, :3] * [1e4, 1, 1e-4], y, 1),
]
"""


def test_numpy_alone_gives_the_same_numbers():
    blocked = "import pickle, sys; sys.modules['scipy'] = None"
    code = f"{blocked}\n{WORK}\nsys.stdout.buffer.write(pickle.dumps(found))"
    without = pickle.loads(subprocess.check_output([sys.executable, "-c", code]))
    exec(WORK, names := {})
    for theirs, ours in zip(without, names["found"], strict=True):
        assert_allclose(theirs, ours, atol=1e-9)


@pytest.mark.parametrize("mixture", ["plain", "unpenalized+weighted", "logistic"])
@pytest.mark.parametrize("shape", [(90, 4), (30, 25), (20, 50)])
def test_results_survive_pickling(mixture, shape):
    X, y, keywords = posed(mixture, *shape)
    cv = lv.cross_validate(X, y, 3, **keywords)
    copy, lam = pickle.loads(pickle.dumps(cv)), cv.lambdas[-1] / 2
    assert_allclose(copy.path.at(lam), cv.path.at(lam), atol=1e-3)
    assert np.array_equal(copy.held_out(cv.lam_best), cv.held_out(cv.lam_best))
