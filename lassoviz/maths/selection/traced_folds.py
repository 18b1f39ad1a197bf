"""Folds of tall data under the plain Lasso: a whole exact path each, scored at every knot.

A fold's Gram matrix is the whole one less that of the held-out rows, which also gives the error.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from lassoviz.maths.checks import Array
from lassoviz.maths.exact.path import trace
from lassoviz.maths.exact.problems import from_moments
from lassoviz.maths.knots import Knots, locate
from lassoviz.maths.moments import Rows
from lassoviz.maths.selection.folds import Split

LEAST_ERROR_LEFT = 1e-7  # of the sums that cancel to give it


class TracedFold(NamedTuple):
    """The mean squared held-out error along a path whose λ is rescaled to all the rows."""

    lambdas: Array
    errors: Array  # at each knot
    bends: Array  # the mean squared change in the predictions since the knot above
    predictions: Callable[[float], Array]  # for the held-out rows, at any λ

    @property
    def lam_max(self) -> float:
        return float(self.lambdas[0])

    def error_at(self, lams: Array) -> Array:
        """Predictions are linear between knots, so the error is a parabola."""
        above, below, share = locate(self.lambdas, lams)
        chord = share * self.errors[above] + (1 - share) * self.errors[below]
        return np.maximum(chord - share * (1 - share) * self.bends[below], 0)


def traced_fold(data: Rows, split: Split, standardize: bool, lam_min: float) -> TracedFold:
    """Trace the path without the held-out rows, and score every knot on them."""
    train, test = data.only(split.train_rows(data.n)), data.only(split.test)
    moments = test.moments_about(data.origin)
    if split.train is None:
        gram, means = data.centred_without(moments, train)
    else:
        gram, means = train.centred(train.moments())
    share = train.n / data.n  # RSS is a sum, so λ shrinks with the rows
    knots = trace(from_moments(train, gram, means, standardize), lam_min * share)
    knots.lambdas /= share
    knots.lambdas[-1] = min(knots.lambdas[-1], lam_min)  # whatever the rounding
    if test.n < len(knots.support):  # then the predictions take less room than the path
        fitted = predicted(knots.weights, test, means)
        errors, bends = squares(fitted - data.y[split.test]) / test.n
        predictions = Knots(knots.lambdas, np.arange(test.n), fitted, test.n)
        return TracedFold(knots.lambdas, errors, bends, predictions.at)
    sums = None
    if test.n > 2 * data.p:
        sums = squares_from_moments(knots, moments, means - data.origin)
    errors, bends = (squares_from_rows(knots, test, means) if sums is None else sums) / test.n
    return TracedFold(knots.lambdas, errors, bends, partial(predicted_at, knots, test, means))


def predicted_at(knots: Knots, test: Rows, means: Array, lam: float) -> Array:
    return predicted(knots.at(lam), test, means)


def predicted(weights: Array, test: Rows, means: Array) -> Array:
    centred = np.hstack([weights @ block[:, :-2].T for block in test.blocks(means)])
    return centred + float(means[-1])


def differences(rows: Array) -> Array:
    """Each row less the one above; zeros for the first."""
    return np.asarray(rows - np.concatenate([rows[:1], rows[:-1]]))


def squares(misses: Array) -> Array:
    """At each knot, the sums of squares of the held-out residuals and of their steps."""
    changes = differences(misses)
    return np.array([np.vecdot(misses, misses), np.vecdot(changes, changes)])


def squares_from_rows(knots: Knots, test: Rows, means: Array) -> Array:
    """Those sums, a chunk of rows at a time."""
    sums = np.zeros((2, len(knots.lambdas)))
    for block in test.blocks(means):
        sums += squares(knots.support_weights @ block[:, knots.support].T - block[:, -2])
    return sums


def squares_from_moments(knots: Knots, moments: Array, offsets: Array) -> Array | None:
    """The same sums without a pass over the rows; None if the fit is so good that they cancel."""
    recipes = np.zeros((len(knots.lambdas), len(moments)))  # for a residual, out of [X y 1]
    recipes[:, knots.support], recipes[:, -2] = knots.support_weights, -1
    recipes[:, -1] = -recipes[:, :-1] @ offsets
    products = recipes @ moments
    errors = np.vecdot(recipes, products)
    if (errors < LEAST_ERROR_LEFT * (abs(recipes) @ moments.diagonal() ** 0.5) ** 2).any():
        return None
    return np.array([errors, np.vecdot(differences(recipes), differences(products))])
