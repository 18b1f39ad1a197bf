"""Choose λ by cross-validation, with an exact path in every fold."""

import math
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from lassoviz.maths.checks import Array, checked_lambda, checked_shapes
from lassoviz.maths.exact.centring import Rows
from lassoviz.maths.models import FittedPath, fit_rows
from lassoviz.maths.selection.folds import Folds, splits
from lassoviz.maths.selection.holdout import Fold, fit_fold
from lassoviz.maths.work import Progress, phases, portion

STOPS_PER_DECADE = 40


class CrossValidation(FittedPath):
    """The held-out mean squared error at each of `lambdas`, and the model on all the rows."""

    def __init__(self, n: int, model: FittedPath, folds: list[Fold], lam_min: float | None) -> None:
        super().__init__(model.path, model.means, model.y_mean, model.scales)
        self._n, self._folds = n, folds
        lambdas = grid([model.path.lambdas, *(fold.lambdas for fold in folds)], lam_min)
        errors = np.array([fold.error_at(lambdas) for fold in folds])
        mean, spread = errors.mean(axis=0), errors.std(axis=0, ddof=1) / len(folds) ** 0.5
        kept = slice(None if lam_min else length_until_level(mean, spread))
        self.lambdas, self.fold_errors = lambdas[kept], errors[:, kept]
        self.error, self.standard_error = mean[kept], spread[kept]
        self.fold_lambda_max = np.array([fold.lambdas[0] for fold in folds])
        best = self.error.argmin()
        self.lam_best = float(lambdas[best])
        self.lam_1se = float(lambdas[(mean <= mean[best] + spread[best]).argmax()])
        self.cut_off = bool(lam_min and best == len(lambdas) - 1)

    def __repr__(self) -> str:
        chosen = f"lam_best={self.lam_best:.4g}, lam_1se={self.lam_1se:.4g}"
        return f"CrossValidation({len(self._folds)} folds, {chosen})"

    def held_out(self, lam: float) -> Array:
        """Each row's prediction by the fold that held it out (the mean if many; NaN if none)."""
        totals, counts = np.zeros((2, self._n))
        for fold in self._folds:
            totals[fold.test] += fold.predictions(lam)
            counts[fold.test] += 1
        return np.asarray(totals / np.where(counts, counts, np.nan))


def grid(paths: list[Array], lam_min: float | None) -> Array:
    """Evenly falling log λ: from λmax to `lam_min`, or else to far below the last knot of all."""
    top = paths[0][0]
    if top <= (lam_min or 0):
        return np.array([lam_min or 0.0])
    if lam_min:
        count = max(100, math.ceil(STOPS_PER_DECADE * math.log10(top / lam_min)))
        return np.geomspace(top, lam_min, count)
    last = min(knots[-2] for knots in paths if len(knots) > 1)
    decades = math.log10(top / last) + 6
    return np.asarray(top * 0.1 ** np.arange(0, decades, 1 / STOPS_PER_DECADE))


def length_until_level(error: Array, standard_error: Array) -> int:
    """How much of the curve to keep: three decades, and all that differs from its far end."""
    differs = np.flatnonzero(abs(error - error[-1]) > standard_error.min() / 100)
    return max(3 * STOPS_PER_DECADE + 1, int(differs.max(initial=0)) + 2)


def cross_validate(
    X: ArrayLike,
    y: ArrayLike,
    folds: Folds = 10,
    standardize: bool = False,
    seed: int = 0,
    lam_min: float | None = None,
    *,
    intercept: bool = True,
    progress: Progress | None = None,
) -> CrossValidation:
    """Cross-validate the Lasso with an intercept, centring (and scaling) inside each fold.

    `folds` is a count, a list of (train, test) row numbers, or a label for each row. Without
    `lam_min`, every path runs to λ = 0 and the curve goes on until it has levelled off.
    """
    X, y = checked_shapes(X, y)
    end = 0 if lam_min is None else checked_lambda(lam_min, "lam_min")
    chosen = splits(folds, len(y), seed)
    cuts = np.linspace(0, 1, len(chosen) + 2).tolist()
    on_all_rows, *on_folds = (portion(progress, *span) for span in pairwise(cuts))
    reading, tracing = phases(on_all_rows, *X.shape)
    data = Rows(X, y, intercept, progress=reading)
    model = fit_rows(data, standardize, end, tracing)
    fitted = [
        fit_fold(data, split, standardize, end, report)
        for split, report in zip(chosen, on_folds, strict=True)
    ]
    return CrossValidation(len(y), model, fitted, lam_min)
