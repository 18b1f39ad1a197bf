"""A stretch of the path: a few knots that are found, checked and kept together."""

import math
from typing import NamedTuple

import numpy as np

from lassoviz.maths.checks import Array, Indices
from lassoviz.maths.exact.knots import Knots
from lassoviz.maths.exact.problems import Problem


class Stretch(NamedTuple):
    """Falling `lambdas`, each with a row of `weights` on `columns`, in the problem's units."""

    lambdas: Array
    columns: Indices
    weights: Array

    def rows(self, start: int, stop: int | None = None) -> "Stretch":
        return Stretch(self.lambdas[start:stop], self.columns, self.weights[start:stop])

    def paused(self, count: int) -> "Stretch":
        """The first `count` rows, with the last moved halfway back to the one before.

        That is the place to carry on from: between knots, the active set is beyond doubt.
        """
        lambdas, weights = self.lambdas[:count].copy(), self.weights[:count].copy()
        if count > 1:
            lambdas[-1] = min((lambdas[-2] + lambdas[-1]) / 2, math.nextafter(lambdas[-2], 0))
            weights[-1] = (weights[-2] + weights[-1]) / 2
        return Stretch(lambdas, self.columns, weights)


def joined(stretches: list[Stretch], problem: Problem) -> Knots:
    """The stretches end to end, in the data's own units."""
    used = np.zeros(problem.p, bool)
    for stretch in stretches:
        used[stretch.columns] = True
    support = used.nonzero()[0]
    lambdas = np.concatenate([stretch.lambdas for stretch in stretches])
    weights, row = np.zeros((len(lambdas), len(support))), 0
    for _, columns, block in stretches:
        weights[row : row + len(block), support.searchsorted(columns)] = block
        row += len(block)
    weights *= problem.y_length / problem.lengths[support]
    if not (moved := weights.any(axis=0)).all():  # a stretch was cut before these came in
        support, weights = support[moved], weights[:, moved]
    return Knots(lambdas, support, weights, problem.p)
