"""A problem in *terms*: weights on columns of unit variance, and last the score at the means."""

from functools import cached_property

import numpy as np

from lassoviz.maths.checks import Array, Indices
from lassoviz.maths.curved.newton import TermPenalty, minimize
from lassoviz.maths.curved.quadratic import RowSums
from lassoviz.maths.knots import Knots
from lassoviz.maths.objective import Solution
from lassoviz.maths.problem import Problem, intercepts

# By what share of λ a pull may miss: half of what is promised, of a path and of one solution.
ALONG_A_PATH, AT_ONE_LAMBDA = 5e-5, 5e-7
FEWEST_NEWCOMERS = 10  # at a time, to a working set...
MOST_GROWTH = 0.3  # ...or this share of it


class TermProblem:
    def __init__(self, problem: Problem, tolerance: float) -> None:
        self.problem, self.target, self.count = problem, problem.target, problem.p + 1
        ratio, prices = problem.objective.l1_ratio, problem.prices
        charged = np.append(prices * problem.penalized, 0)
        # What the intercept misses shows in the pull of every column that is not centred.
        off_centre = max(1, abs(problem.means / problem.scales).max())
        allowed = tolerance * np.append(prices, 1 / off_centre)
        self.per_lambda = TermPenalty(ratio * charged, (1 - ratio) * charged**2, allowed)
        self.rounding = self.target.rounding() or 1

    def penalty(self, lam: float | Array, terms: Indices | slice = slice(None)) -> TermPenalty:
        """At one λ, or with a row for each of many."""
        walls, ridges, allowed = (np.multiply.outer(lam, part[terms]) for part in self.per_lambda)
        return TermPenalty(walls, ridges, np.maximum(allowed, self.rounding))

    def of(self, solution: Solution) -> Array:
        return self.problem.terms_of(solution, np.arange(self.problem.p))

    def knots(self, lambdas: Array, terms: Indices, rows: Array) -> Knots:
        """From a row of values for each λ, on some terms that include the last."""
        problem, order = self.problem, terms.argsort()
        used = order[:-1][rows[:, order[:-1]].any(axis=0)]
        support = terms[used]
        weights = rows[:, used] / problem.divisors[support]
        at_zero = intercepts(rows[:, order[-1]], weights, problem.means[support])
        return Knots(lambdas, support, weights, problem.p, at_zero)

    @cached_property
    def everything(self) -> RowSums:
        """For an elastic net that keeps more terms than there are rows."""
        return RowSums(self.problem.design(np.arange(self.problem.p)))

    def solve(self, lam: float, start: Array) -> Array:
        """All the terms at one λ, by the sure way, on a working set that grows until it will do."""
        problem, values, penalty = self.problem, start.copy(), self.penalty(lam)
        if penalty.ridges.any() and np.count_nonzero(values) > problem.n:
            return minimize(self.target, self.everything.design, penalty, values, self.everything)
        working = (values != 0) | (penalty.walls == 0)
        while True:
            chosen = np.flatnonzero(working)
            design = problem.design(chosen[:-1])
            values[chosen] = minimize(
                self.target, design, self.penalty(lam, chosen), values[chosen]
            )
            pulls = problem.columns.products(self.target.forces(values[chosen] @ design))
            misses = penalty.misses(np.append(pulls, 0), values) * ~working
            if misses.max() <= 1:
                return values
            working[newcomers(misses, len(chosen))] = True


def newcomers(misses: Array, present: int) -> Indices:
    """The worst of those that miss. Columns that are alike miss together, and few will stay."""
    missing = np.flatnonzero(misses > 1)
    return missing[
        np.argsort(-misses[missing])[: max(FEWEST_NEWCOMERS, int(present * MOST_GROWTH))]
    ]
