"""Which features follow the target no more closely than noise would."""

import numpy as np
from scipy.special import stdtrit

from lassoviz.maths.checks import Array, Mask
from lassoviz.maths.problem import Problem

LUCKY_SHARE = 0.05  # of variables that are pure noise, this many will pass for more


def within_chance(problem: Problem, tries: Array) -> Mask:
    """The t test of each correlation. A variable with many levels has as many `tries` to pass."""
    freedom = effective_rows(problem) - len(problem.objective.unpenalized) - 2
    if freedom < 1:
        return np.ones(problem.p, bool)
    counts, places = np.unique(tries, return_inverse=True)
    t = stdtrit(freedom, LUCKY_SHARE / 2 / counts)
    luckiest = abs(t) / np.sqrt(t**2 + freedom)
    return np.asarray(abs(problem.target_correlations) <= luckiest[places])


def effective_rows(problem: Problem) -> float:
    """How many equally weighted rows would leave a noise feature's correlation as uncertain."""
    if problem.objective.sample_weight is None:
        return problem.n
    weights, squares = problem.row_weights, (problem.y - problem.predictions(problem.alone)) ** 2
    return problem.n * float(weights @ squares) / (float(weights**2 @ squares) or 1.0)
