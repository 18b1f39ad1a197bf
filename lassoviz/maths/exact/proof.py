"""Check a stretch against every column, from its weights alone, trusting nothing that found it.

The pull conditions are linear in λ and the weights, so what holds at two knots holds between.
"""

import numpy as np

from lassoviz.maths.checks import Array, Mask
from lassoviz.maths.chunks import chunks, lines_in_cache
from lassoviz.maths.exact.homotopy import NOISE
from lassoviz.maths.exact.problems import ColumnProblem, UnitProblem
from lassoviz.maths.exact.stretches import Stretch
from lassoviz.maths.screening import pull_bounds

# Huge weights that cancel cannot be stored exactly, which earns them a bounded allowance.
HUGE_WEIGHTS = 100  # a sum of sizes that doubles the tolerance
LARGEST_ALLOWANCE = 5e-6


def optimal_rows(
    problem: UnitProblem, stretch: Stretch, first_pulls: Array, tolerance: float, exits: bool
) -> tuple[int, Array]:
    """How many rows are optimal before one is not, and every column's pull at the last row."""
    lambdas, columns, weights = stretch
    sizes = abs(weights).sum(axis=1, keepdims=True)
    allowed = np.minimum(tolerance * (1 + sizes / HUGE_WEIGHTS), LARGEST_ALLOWANCE)

    def within_walls(pulls: Array, prices: Array) -> int:
        count = len(pulls)
        return rows_before(~(abs(pulls) - allowed[:count] <= lambdas[:count, None] * prices))

    if isinstance(problem, ColumnProblem):
        own = problem.take(columns)
        residuals = problem.y - weights @ own
        last_pulls, own_pulls = problem.products(residuals[-1]), residuals @ own.T
        count = within_walls(own_pulls, problem.prices[columns])
        doubted = suspects(problem, lambdas, residuals, first_pulls, last_pulls)
        doubted[columns] = False
        others = doubted.nonzero()[0]
        for some in chunks(len(others), lines_in_cache(problem.n)):
            pulls = residuals[:count] @ problem.take(others[some]).T
            count = within_walls(pulls, problem.prices[others[some]])
    else:
        pulls = problem.pulls(columns, weights)
        last_pulls, own_pulls = pulls[-1], pulls[:, columns]
        count = within_walls(pulls, problem.prices)
    walls = lambdas[:, None] * problem.prices[columns] - allowed
    if exits:
        slack = near(weights > 0) & (own_pulls < walls)
        slack |= near(weights < 0) & (-own_pulls < walls)
    else:
        slack = near(weights != 0) & (abs(own_pulls) < walls)
    return min(count, rows_before(slack)), last_pulls


def near(held: Mask) -> Mask:
    """A weight at one knot holds its pull to the wall as far as both neighbouring knots."""
    spread = held.copy()
    spread[1:] |= held[:-1]
    spread[:-1] |= held[1:]
    return spread


def rows_before(faults: Mask) -> int:
    """The number of rows above the first fault."""
    return int(faults.argmax()) // faults.shape[1] if faults.any() else len(faults)


def suspects(
    problem: ColumnProblem, lambdas: Array, residuals: Array, first_pulls: Array, last_pulls: Array
) -> Mask:
    """The columns that might be over a wall at some knot, judging by their pulls at both ends."""
    if lambdas[-1] == 0:
        before = problem.products(residuals[-2])
        earlier = suspects(problem, lambdas[:-1], residuals[:-1], first_pulls, before)
        return earlier | (abs(last_pulls) > NOISE)
    ends = first_pulls / lambdas[0], last_pulls / lambdas[-1]
    return np.asarray(~(pull_bounds(residuals / lambdas[:, None], *ends) <= problem.prices))
