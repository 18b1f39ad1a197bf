"""Between the engine's weights, on columns of length one, and the model's, per unit of X."""

import numpy as np

from lassoviz.maths.checks import Array, Indices
from lassoviz.maths.exact.stretches import Stretch
from lassoviz.maths.knots import Knots, stacked
from lassoviz.maths.problem import Problem, divisors_of, intercepts


class Rescaling:
    def __init__(self, n: int, spreads: Array, means: Array, standardize: bool) -> None:
        """`spreads` and `means` are those of [X y]."""
        divisors = divisors_of(spreads)
        self.means, self.lengths = means, n**0.5 * divisors
        self.factors = self.lengths[-1] / self.lengths[:-1]
        scales = divisors[:-1] if standardize else 1
        self.prices = scales / (2 * self.lengths[-1] * self.lengths[:-1])
        self.unpenalized: Indices = np.arange(0)
        self.regressions = np.empty((len(spreads), 0))  # of [X y] on the unpenalized columns

    @classmethod
    def of(cls, problem: Problem, y_inside: Array) -> "Rescaling":
        spreads = np.append(problem.spreads, problem.unit_y[2])
        means, span = np.append(problem.means, problem.y_mean), problem.unpenalized_span
        units = cls(problem.n, spreads, means, problem.standardize)
        units.unpenalized = problem.objective.unpenalized
        units.regressions = np.c_[span.inside, y_inside].T @ span.recipes
        return units

    def knots(self, stretches: list[Stretch]) -> Knots:
        """The rows of the stretches, with the intercept and the unpenalized weights put back."""
        lambdas = np.concatenate([stretch.lambdas for stretch in stretches])
        support, weights = stacked([(stretch.columns, stretch.weights) for stretch in stretches])
        if self.unpenalized.size:
            free = self.regressions[-1] - weights @ self.regressions[support]
            support, weights = np.r_[support, self.unpenalized], np.c_[weights, free]
            support, weights = np.sort(support), weights[:, support.argsort()]
        weights *= self.factors[support]
        at_zero = intercepts(self.means[-1], weights, self.means[support])
        return Knots(lambdas, support, weights, len(self.factors), at_zero)

    def unit_weights(self, weights: Array) -> Array:
        """The engine's weights, from a row of the model's or from many."""
        unit: Array = weights / self.factors
        unit[..., self.unpenalized] = 0
        return unit
