"""Each fold's held-out error, on a grid of λs that goes as far down as it needs to."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lassoviz.maths.checks import Array
from lassoviz.maths.chunks import Progress, portion
from lassoviz.maths.curved.path import STOPS, usual_end
from lassoviz.maths.knots import Knots
from lassoviz.maths.models import lowest_lambda
from lassoviz.maths.moments import Rows
from lassoviz.maths.problem import Problem
from lassoviz.maths.selection.folds import Split
from lassoviz.maths.selection.stepped_folds import SteppedFold
from lassoviz.maths.selection.stopping import (
    PAST_THE_BEST,
    STOPS_PER_DECADE,
    has_levelled,
    has_turned,
    misses_a_signal,
)
from lassoviz.maths.selection.traced_folds import TracedFold, traced_fold

BELOW_LAST_KNOT = 1e-6  # where a straight line has all but arrived at λ = 0
SCOUTS_CAUTION = 1.3  # one fold's curve is noisy, so it must show more than the mean of all must
ROUND_SHARE = 0.95  # of the progress that is left. Another round is seldom needed


class Search(NamedTuple):
    folds: Sequence[TracedFold | SteppedFold]
    lambdas: Array
    errors: Array  # a row for each fold
    stopped_early: bool = False


def grid(lam_max: float, lam_min: float | None, lowest: float) -> Array:
    """Evenly falling log λ: from λmax to `lam_min`, or else to about the `lowest`."""
    if lam_max <= (lam_min or 0):
        return np.array([lam_min or 0.0])
    stops = math.ceil(STOPS_PER_DECADE * (math.log10(lam_max) - math.log10(lam_min or lowest)))
    if lam_min:
        return np.geomspace(lam_max, lam_min, max(STOPS, stops))
    return np.asarray(lam_max * 0.1 ** (np.arange(stops) / STOPS_PER_DECADE))


def whole_search(
    rows: Rows,
    model: Knots,
    splits: list[Split],
    standardize: bool,
    lam_min: float | None,
    progress: Progress | None,
) -> Search:
    """With a whole path in every fold."""
    folds = []
    for split in splits:
        folds.append(traced_fold(rows, split, standardize, lam_min or 0))
        if progress:
            progress(len(folds) / len(splits))
    paths = [model.lambdas, *(fold.lambdas for fold in folds)]
    last_knot = min((knots[-2] for knots in paths if len(knots) > 1), default=0)
    lambdas = grid(model.lambdas[0], lam_min, last_knot * BELOW_LAST_KNOT)
    return Search(folds, lambdas, np.array([fold.error_at(lambdas) for fold in folds]))


def stepped_search(
    problem: Problem,
    lam_max: float,
    splits: list[Split],
    lam_min: float | None,
    progress: Progress | None,
) -> Search:
    """One fold scouts ahead until its error has settled, and the rest follow it that far.

    So the most work that the rest can need is known in advance, which keeps `progress` honest.
    """
    lambdas = grid(lam_max, lam_min, lowest_lambda(problem))
    folds = [SteppedFold(problem, split, lambdas) for split in splits]
    scout = max(folds, key=lambda fold: len(fold.split.train_rows(problem.n)))
    followers = [fold for fold in folds if fold is not scout]
    fewest = len(lambdas) if lam_min else fewest_stops(problem, lambdas)
    while True:
        far = scouted(scout, fewest, portion(progress, 0, ROUND_SHARE / len(folds)))
        # A scout too noisy to turn has still found nothing better further down. The mean may turn.
        near = min(far, max(fewest, int(scout.errors.argmin()) + 2 * PAST_THE_BEST))
        for stops in sorted({near, far}):
            follow(followers, stops, far, portion(progress, ROUND_SHARE / len(folds), ROUND_SHARE))
            errors = np.array([fold.errors[:stops] for fold in folds])
            mean = errors.mean(axis=0)
            if stops == len(lambdas) or (stops == far and has_levelled(mean, problem.n)):
                return Search(folds, lambdas[:stops], errors)
            if has_turned(mean, problem.n):
                return Search(folds, lambdas[:stops], errors, stopped_early=True)
        fewest, progress = far + STOPS_PER_DECADE // 2, portion(progress, ROUND_SHARE, 1)


def follow(folds: list[SteppedFold], stops: int, far: int, progress: Progress | None) -> None:
    """Take each fold this many stops down, of the `far` that it may have to go."""
    done = sum(len(fold.errors) ** 2 for fold in folds)  # the work grows as the square
    for fold in folds:
        by_others = done - len(fold.errors) ** 2
        for _ in fold.steps(stops):
            done = by_others + len(fold.errors) ** 2
            if progress:
                progress(done / (len(folds) * far**2))


def fewest_stops(problem: Problem, lambdas: Array) -> int:
    """A small problem's curve is drawn in full, however soon it turns."""
    if not problem.is_small:
        return 1
    if problem.objective.is_piecewise_linear:
        return len(lambdas)
    return 1 + int(np.count_nonzero(lambdas > usual_end(problem) * 10 ** (0.5 / STOPS_PER_DECADE)))


def scouted(scout: SteppedFold, fewest: int, progress: Progress | None) -> int:
    """Take a fold down the grid until its error has settled, and return the stops reached."""
    n, total = scout.problem.n, len(scout.grid)
    for train, solution in scout.steps(total):
        error = scout.errors
        if progress:
            progress(len(error) / total)
        if len(error) < fewest or len(error) == total:
            continue
        if has_turned(error, n, SCOUTS_CAUTION) or has_levelled(error, n, SCOUTS_CAUTION):
            if not misses_a_signal(train, solution):
                break
            fewest = len(error) + PAST_THE_BEST
    return len(scout.errors)
