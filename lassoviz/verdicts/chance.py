"""Which features follow the target no more closely than noise would."""

import numpy as np
from numpy.typing import ArrayLike

from lassoviz.maths.checks import Array, Indices, Mask
from lassoviz.maths.objective import Solution
from lassoviz.maths.problem import Problem

LUCKY_SHARE = 0.05  # of variables that are pure noise, this many will pass for more
FAR_OUT, STRIPS = 8, 1000  # how many standard deviations are integrated over, and how finely
FEWEST_BLOCKS = 10  # fewer than this say too little about luck


def within_chance(problem: Problem, tries: Array, blocks: Indices | None) -> Mask:
    """The t test of each correlation. A variable with many levels has as many `tries` to pass.

    Where rows hang together in blocks, a link must also hold up from block to block.
    """
    freedom = effective_rows(problem) - len(problem.objective.unpenalized) - 2
    is_chance = abs(problem.target_correlations) <= luckiest(freedom, tries)
    if blocks is not None and blocks.max() + 1 >= FEWEST_BLOCKS:
        is_chance |= abs(agreement(problem, blocks)) <= luckiest(int(blocks.max()), tries)
    return np.asarray(is_chance)


def luckiest(freedom: float, tries: Array) -> Array:
    """The correlation that noise seldom passes, in as many tries."""
    if freedom < 1:
        return np.full(len(tries), np.inf)
    return np.sqrt(luckiest_share(1, freedom, LUCKY_SHARE / tries))


def luckiest_share(columns: int, freedom: float, chances: ArrayLike) -> Array:
    """The share of a variance that some columns of noise explain more of, only with each chance.

    This is the t or F test. The share is sin² of an angle, whose density is smooth to integrate.
    """
    widest = min(np.pi / 2, (columns**0.5 + FAR_OUT) / freedom**0.5)
    edges = np.linspace(widest, 0, STRIPS + 1)
    angles = (edges[:-1] + edges[1:]) / 2
    tails = np.append(
        0, np.cumsum(np.sin(angles) ** (columns - 1) * np.cos(angles) ** (freedom - 1))
    )
    return np.asarray(np.sin(np.interp(np.asarray(chances), tails / tails[-1], edges)) ** 2)


def effective_rows(problem: Problem) -> float:
    """How many equally weighted rows would leave a noise feature's correlation as uncertain."""
    if problem.objective.sample_weight is None:
        return problem.n
    weights, squares = problem.row_weights, (problem.y - problem.predictions(problem.alone)) ** 2
    return problem.n * float(weights @ squares) / (float(weights**2 @ squares) or 1.0)


def agreement(problem: Problem, blocks: Indices) -> Array:
    """For each feature, the mean of the blocks' parts of its pull over their root mean square."""
    misses = problem.row_weights * (problem.y - problem.predictions(problem.alone))
    found = np.zeros(problem.p)
    for j in np.flatnonzero(problem.spreads):
        parts = np.bincount(blocks, misses * (problem.X[:, j] - problem.means[j]))
        found[j] = parts.mean() / (np.sqrt(np.mean(parts**2)) or 1.0)
    return found


def adds_only_chance(problem: Problem, refit: Solution, own_variances: Array) -> Mask:
    """Which weights of an unpenalized fit pass for zero in the usual t test.

    `own_variances` has the share of each feature's variance that no other kept one accounts for.
    The features were chosen for looking good, so one that fails this test has earned it.
    """
    freedom = effective_rows(problem) - len(refit.kept) - 1
    predictions, weights = problem.predictions(refit), problem.row_weights
    slope = np.average(problem.objective.loss.slopes(predictions), weights=weights)
    added = (slope * refit.weights * problem.spreads) ** 2 * own_variances
    left = np.average((problem.y - predictions) ** 2, weights=weights)
    share = added / np.maximum(added + left, np.finfo(float).tiny)
    return np.asarray(share < luckiest(freedom, np.ones(1)) ** 2)
