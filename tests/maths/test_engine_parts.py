import numpy as np
import pytest

from lassoviz.maths.exact.homotopy import Point
from lassoviz.maths.exact.problems import unit_problem
from lassoviz.maths.exact.proof import optimal_rows
from lassoviz.maths.exact.stretches import Stretch
from lassoviz.maths.problem import Problem


@pytest.mark.parametrize("p", [2, 5], ids=["tall", "wide"])
@pytest.mark.parametrize(
    ("lambdas", "weights", "optimal"),
    [
        pytest.param([8, 6, 0], [[0, 0], [1, 0], [4, 3]], 3, id="the true path"),
        pytest.param([8, 6, 2], [[0, 0], [1, 0], [3, 0]], 2, id="a missed entry"),
        pytest.param([8, 7], [[0, 0], [0.6, 0]], 1, id="a weight shrunk too little"),
        pytest.param([8, 0], [[0, 0], [4, 3]], 0, id="a missed knot between optimal ones"),
        pytest.param([8, 6], [[0, 0], [7, 0]], 1, id="a pull of the wrong sign"),
    ],
)
def test_the_proof_stops_at_the_first_fault(p, lambdas, weights, optimal):
    problem = unit_problem(Problem(np.eye(2, p), [4, 3], intercept=False))
    stretch = Stretch(np.array(lambdas, float), np.arange(2), np.array(weights) / 5)
    assert optimal_rows(problem, stretch, problem.first_pulls, 1e-10, exits=True)[0] == optimal


def test_a_tie_that_cycles_goes_from_the_fastest_to_the_first_to_an_error():
    point = Point(1, np.zeros(3), np.array([0.5, 1, -1]), np.ones(3), exits=True)
    goal = np.array([9, 1, -2.0])
    assert point.next_wall(goal) == (2, 0)
    assert [point.next_wall(goal) for _ in range(10)][-1] == (1, 0)
    with pytest.raises(np.linalg.LinAlgError, match="tie"):
        [point.next_wall(goal) for _ in range(10_000)]
