"""Choose λ by cross-validation."""

import numpy as np
from numpy.typing import ArrayLike

from lassoviz.maths.checks import Array, checked_lambda
from lassoviz.maths.chunks import Progress, portion
from lassoviz.maths.models import FittedPath, fit_problem
from lassoviz.maths.objective import Objective
from lassoviz.maths.problem import Problem
from lassoviz.maths.selection.folds import FOLDS, Folds, Split, splits_of
from lassoviz.maths.selection.search import Search, stepped_search, whole_search
from lassoviz.maths.selection.stopping import FEWEST_STOPS
from lassoviz.maths.tracing import Path

UNSEEN = 0.01  # of a standard error: a difference that no picture would show


class CrossValidation(FittedPath):
    """The held-out mean deviance at each of `lambdas`, and the model on all the rows."""

    def __init__(self, path: Path, splits: list[Split], search: Search) -> None:
        super().__init__(path)
        self.splits, self._folds, self.stopped_early = splits, search.folds, search.stopped_early
        lambdas, errors = search.lambdas, search.errors
        mean, spread = errors.mean(axis=0), errors.std(axis=0, ddof=1) / len(errors) ** 0.5
        kept = slice(None if path.lam_min else length_until_level(mean, spread))
        self.lambdas, self.fold_errors = lambdas[kept], errors[:, kept]
        self.error, self.standard_error = mean[kept], spread[kept]
        self.fold_lambda_max = np.array([fold.lam_max for fold in search.folds])
        best = self.error.argmin()
        self.lam_best = float(lambdas[best])
        self.lam_1se = float(lambdas[(mean <= mean[best] + spread[best]).argmax()])
        self.cut_off = bool(path.lam_min and best == len(lambdas) - 1)

    def __repr__(self) -> str:
        chosen = f"lam_best={self.lam_best:.4g}, lam_1se={self.lam_1se:.4g}"
        return f"CrossValidation({len(self.splits)} folds, {chosen})"

    def held_out(self, lam: float) -> Array:
        """Each row's prediction by the fold that held it out (the mean if many; NaN if none)."""
        lam, (totals, counts) = checked_lambda(lam), np.zeros((2, self.problem.n))
        for split, fold in zip(self.splits, self._folds, strict=True):
            totals[split.test] += fold.predictions(lam)
            counts[split.test] += 1
        return np.asarray(totals / np.where(counts, counts, np.nan))

    def scores(self, lam: float) -> dict[str, float]:
        """How good those are: "r2" and "rmse", or "auc", "log_loss" and "accuracy"."""
        problem, predictions = self.problem, self.held_out(lam)
        tested = ~np.isnan(predictions)
        y, weights = problem.y[tested], problem.row_weights[tested]
        return problem.objective.loss.scores(y, predictions[tested], weights)


def length_until_level(error: Array, standard_error: Array) -> int:
    """How much of the curve to keep: three decades, and all that differs from its far end."""
    differs = np.flatnonzero(abs(error - error[-1]) > UNSEEN * standard_error.min())
    return max(FEWEST_STOPS, int(differs.max(initial=0)) + 2)


def validate(
    problem: Problem,
    folds: Folds = FOLDS,
    seed: int = 0,
    groups: ArrayLike | None = None,
    lam_min: float | None = None,
    progress: Progress | None = None,
) -> CrossValidation:
    """`cross_validate`, for a problem that is already posed."""
    end = 0 if lam_min is None else checked_lambda(lam_min, "lam_min")
    splits = splits_of(problem, folds, seed, groups)
    share = 1 / (len(splits) + 1)  # of the work, for the model on all the rows
    if problem.rows:
        path = fit_problem(problem, end, portion(progress, 0, share)).path.traced_to(None)
        report = portion(progress, share, 1)
        search = whole_search(problem.rows, path, splits, problem.standardize, end, report)
        return CrossValidation(path, splits, search)
    path = fit_problem(problem, end, portion(progress, 1 - share, 1)).path
    search = stepped_search(problem, path.lam_max, splits, end, portion(progress, 0, 1 - share))
    result = CrossValidation(path, splits, search)
    path.traced_to(result.lam_best)
    return result


def cross_validate(
    X: ArrayLike,
    y: ArrayLike,
    folds: Folds = FOLDS,
    standardize: bool = False,
    seed: int = 0,
    lam_min: float | None = None,
    *,
    groups: ArrayLike | None = None,
    loss: str = "squared",
    l1_ratio: float = 1,
    unpenalized: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
    intercept: bool = True,
    progress: Progress | None = None,
) -> CrossValidation:
    """Cross-validate `fit_path`, centring (and scaling) inside each fold.

    `folds` is a count, a label for each row, (train, test) pairs of row numbers, a scikit-learn
    splitter, or "ordered". Rows with the same label in `groups` stay together. Without `lam_min`,
    the curve goes on until the error has levelled off or clearly turned.
    """
    objective = Objective(loss, l1_ratio, unpenalized, sample_weight)
    problem = Problem(X, y, objective, standardize, intercept)
    return validate(problem, folds, seed, groups, lam_min, progress)
