"""When the search for the best λ has gone far enough down."""

import math

import numpy as np

from lassoviz.maths.checks import Array, Indices
from lassoviz.maths.chunks import chunks, lines_in_cache
from lassoviz.maths.curved.quadratic import DAMPING, LEAST_STIFFNESS, hessian
from lassoviz.maths.exact.problems import COLUMNS_AT_ONCE
from lassoviz.maths.objective import Solution
from lassoviz.maths.problem import Problem
from lassoviz.maths.span import SMALLEST_SINE

STOPS_PER_DECADE = 40
FEWEST_STOPS = 3 * STOPS_PER_DECADE + 1  # before a curve may be called level
PAST_THE_BEST = 12  # stops, which halve λ
LEVEL = 0.1  # of the error's own noise, over a whole decade
BEYOND_CHANCE = 5  # standard deviations
FEWEST_SPARE_ROWS = 10  # to judge anything by


def has_turned(error: Array, n: int, caution: float = 1) -> bool:
    """Whether the error is well past its lowest, clearly higher, and not coming down again."""
    best = int(error.argmin())
    is_past = len(error) > best + caution * PAST_THE_BEST
    is_higher = error[-1] > error[best] + caution * noise(error[best], n)
    return bool(is_past and is_higher and error[-1] >= error[-PAST_THE_BEST:].mean())


def has_levelled(error: Array, n: int, caution: float = 1) -> bool:
    change = np.ptp(error[-STOPS_PER_DECADE:])
    return bool(len(error) >= FEWEST_STOPS and caution * change <= LEVEL * noise(error[-1], n))


def noise(error: float, n: int) -> float:
    """The standard error of a mean of n squares of normal residuals."""
    return error * math.sqrt(2 / n)


def misses_a_signal(problem: Problem, solution: Solution) -> bool:
    """Whether the dropped features could explain more than chance, so the error may fall again.

    A column on a tiny scale, or the small difference between two that are alike, enters late
    however much it tells. A score test sees it now: it ignores scale, and allows for the kept.
    """
    kept = np.union1d(solution.kept, problem.objective.unpenalized)
    n = int(np.count_nonzero(problem.row_weights))
    if len(kept) == problem.p or n - len(kept) < FEWEST_SPARE_ROWS:
        return False
    eta = problem.linear(solution)
    roots = np.sqrt(problem.target.stiffnesses(eta) + LEAST_STIFFNESS)
    leftover = Leftover(problem, kept, roots)
    residual = leftover.of(problem.target.forces(eta) / roots)
    by_chance = math.sqrt(2 * math.log(problem.p) + BEYOND_CHANCE**2)
    for some in chunks(problem.p, max(lines_in_cache(problem.n), COLUMNS_AT_ONCE)):
        columns = leftover.of(problem.columns.take(np.arange(problem.p)[some]) * roots)
        is_new = np.vecdot(columns, columns) > SMALLEST_SINE**2 * (roots @ roots)
        if (
            is_new & (abs(columns @ residual) > by_chance * np.sqrt(columns**2 @ residual**2))
        ).any():
            return True
    spare, tested = n - problem.p - 1, problem.p - len(kept)
    if spare < FEWEST_SPARE_ROWS:
        return False
    unexplained = Leftover(problem, np.arange(problem.p), roots).of(residual)
    left, gained = unexplained @ unexplained, residual @ residual - unexplained @ unexplained
    f_by_chance = math.exp(BEYOND_CHANCE * math.sqrt(2 / spare + 2 / tested))
    return bool(gained / tested > f_by_chance * left / spare)


class Leftover:
    """What is left of a vector when some features are regressed out of it."""

    def __init__(self, problem: Problem, features: Indices, roots: Array) -> None:
        self.design = problem.design(features)
        gram = hessian(self.design, roots**2, np.zeros(len(self.design)), DAMPING)
        self.design *= roots
        self.inverse = np.linalg.inv(gram)

    def of(self, vectors: Array) -> Array:
        return np.asarray(vectors - vectors @ self.design.T @ self.inverse @ self.design)
