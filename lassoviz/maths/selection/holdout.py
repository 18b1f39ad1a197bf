"""One fold of cross-validation: a path on the training rows, scored on the held-out ones."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from lassoviz.maths.checks import Array, Indices
from lassoviz.maths.exact.centring import Rows
from lassoviz.maths.exact.engine import trace
from lassoviz.maths.exact.knots import Knots, locate
from lassoviz.maths.selection.folds import Split
from lassoviz.maths.work import Progress


class Fold(NamedTuple):
    """The mean squared held-out error along a path whose λ is rescaled to all the rows."""

    test: Indices
    lambdas: Array
    errors: Array  # at each knot
    bends: Array  # the mean squared change in the predictions since the knot above
    predictions: Callable[[float], Array]  # for the held-out rows, at any λ

    def error_at(self, lams: Array) -> Array:
        """Predictions are linear between knots, so the error is a parabola."""
        above, below, share = locate(self.lambdas, lams)
        chord = share * self.errors[above] + (1 - share) * self.errors[below]
        return np.maximum(chord - share * (1 - share) * self.bends[below], 0)


def fit_fold(
    data: Rows, split: Split, standardize: bool, lam_min: float, progress: Progress | None
) -> Fold:
    """Trace the path without the held-out rows, and score every knot on them."""
    train, test = data.only(split.train_rows(data.n)), data.only(split.test)
    moments = test.moments_about(data.origin) if train.n >= data.p else None
    if moments is not None and split.train is None:
        problem, means = data.problem_without(moments, train, standardize)
    else:
        problem, means = train.problem(standardize)
    growth = data.n / train.n  # RSS is a sum, so λ grows with the rows
    knots = trace(problem, lam_min / growth, progress)
    knots.lambdas *= growth
    knots.lambdas[-1] = min(knots.lambdas[-1], lam_min)  # whatever the rounding
    if test.n < len(knots.support):
        return fold_by_predictions(knots, data, split.test, means)
    sums = None
    if moments is not None and test.n > 2 * data.p:
        sums = squares_from_moments(knots, moments, means - data.origin)
    errors, bends = (squares_from_rows(knots, test, means) if sums is None else sums) / test.n
    predictions = partial(predicted, knots, data.X, split.test, means)
    return Fold(split.test, knots.lambdas, errors, bends, predictions)


def predicted(knots: Knots, X: Array, rows: Indices, means: Array, lam: float) -> Array:
    weights = knots.support_at(lam)
    kept = knots.support[weights != 0]
    return np.asarray(centred(X, rows, kept, means) @ weights[weights != 0] + means[-1])


def fold_by_predictions(knots: Knots, data: Rows, test: Indices, means: Array) -> Fold:
    """With fewer held-out rows than weights, keep each knot's predictions and let the path go."""
    fitted = knots.support_weights @ centred(data.X, test, knots.support, means).T
    errors, bends = squares(fitted - (data.y[test] - means[-1])) / len(test)
    predictions = Knots(knots.lambdas, np.arange(len(test)), fitted + means[-1], len(test))
    return Fold(test, knots.lambdas, errors, bends, predictions.at)


def centred(X: Array, rows: Indices, columns: Indices, means: Array) -> Array:
    return X[rows[:, None], columns] - means[columns]


def differences(rows: Array) -> Array:
    """Each row less the one above; zeros for the first."""
    return np.asarray(rows - np.concatenate([rows[:1], rows[:-1]]))


def squares(misses: Array) -> Array:
    """At each knot, the sums of squares of the held-out residuals and of their steps."""
    changes = differences(misses)
    return np.array([np.vecdot(misses, misses), np.vecdot(changes, changes)])


def squares_from_rows(knots: Knots, test: Rows, means: Array) -> Array:
    """Those sums, a run of rows at a time."""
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
    if (errors < 1e-7 * (abs(recipes) @ moments.diagonal() ** 0.5) ** 2).any():
        return None
    return np.array([errors, np.vecdot(differences(recipes), differences(products))])
