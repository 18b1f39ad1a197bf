"""A stretch of the path: a few knots that are found, checked and kept together."""

import math
from typing import NamedTuple

from lassoviz.maths.checks import Array, Indices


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


def without_pauses(stretches: list[Stretch]) -> list[Stretch]:
    """Each stretch starts where the one before has paused, and a pause is no knot."""
    inner = [stretch.rows(1, -1) for stretch in stretches]
    return [stretches[0].rows(0, 1), *inner, stretches[-1].rows(-1)]
