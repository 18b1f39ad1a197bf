"""Solutions at falling λs, each found on a few likely columns and then checked against all."""

from collections.abc import Iterator

import numpy as np

from lassoviz.maths.checks import Array, Indices
from lassoviz.maths.curved.newton import Penalty, minimize
from lassoviz.maths.knots import Knots
from lassoviz.maths.objective import Solution
from lassoviz.maths.problem import Problem, intercepts

TOLERANCE = 5e-7  # of λ, for every pull
FEWEST_NEWCOMERS = 20


class Solver:
    """Works in *terms*: weights on columns of unit variance, and last the score at the means."""

    def __init__(self, problem: Problem) -> None:
        self.problem, self.target = problem, problem.target
        ratio, prices = problem.objective.l1_ratio, problem.prices
        charged = np.append(prices * problem.penalized, 0)
        # What the intercept misses shows in the pull of every column that is not centred.
        off_centre = max(1, abs(problem.means / problem.scales).max())
        self.per_lambda = Penalty(
            ratio * charged, (1 - ratio) * charged**2, TOLERANCE * np.append(prices, 1 / off_centre)
        )

    def penalty(self, lambdas: Array, terms: Indices | slice = slice(None)) -> Penalty:
        walls, ridges, allowed = (
            np.multiply.outer(lambdas, part[terms]) for part in self.per_lambda
        )
        return Penalty(walls, ridges, np.maximum(allowed, self.target.rounding() or 1))

    def terms_of(self, solution: Solution) -> Array:
        return self.problem.terms_of(solution, np.arange(self.problem.p))

    def solve(self, lam: float, terms: Array) -> Array:
        problem, terms = self.problem, terms.copy()
        working = (terms != 0) | (self.per_lambda.walls == 0)
        while True:
            chosen = np.flatnonzero(working)
            design = problem.design(chosen[:-1])
            terms[chosen] = minimize(
                self.target, design, self.penalty(np.array(lam), chosen), terms[chosen]
            )
            pulls = np.append(
                problem.columns.products(self.target.forces(terms[chosen] @ design)), 0
            )
            misses = self.penalty(np.array(lam)).misses(pulls, terms) * ~working
            worst = np.argsort(-misses)[: max(FEWEST_NEWCOMERS, len(chosen))]
            if misses[worst[0]] <= 1:
                return terms
            working[worst[misses[worst] > 1]] = True

    def knots(self, lambdas: Array, terms: Array) -> Knots:
        problem, support = self.problem, np.flatnonzero(terms[:, :-1].any(axis=0))
        weights = terms[:, support] / problem.divisors[support]
        at_zero = intercepts(terms[:, -1], weights, problem.means[support])
        return Knots(lambdas, support, weights, problem.p, at_zero)


def curved_solutions(problem: Problem, lambdas: Array, start: Solution | None) -> Iterator[Knots]:
    solver = Solver(problem)
    terms = solver.terms_of(start or problem.alone)
    for lam in lambdas:
        terms = solver.solve(lam, terms)
        yield solver.knots(np.array([lam]), terms[None])
