"""The bootstrap: how would the path have come out on slightly different rows?"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from lassoviz.maths.checks import Indices, Mask, checked_count, checked_lambda
from lassoviz.maths.chunks import Progress
from lassoviz.maths.curved.terms import ALONG_A_PATH, TermProblem
from lassoviz.maths.knots import Knots
from lassoviz.maths.models import fit_problem
from lassoviz.maths.problem import Problem, Sample
from lassoviz.maths.selection.folds import numbered

RESAMPLES = 50


def bootstrap_paths(
    X: ArrayLike,
    y: ArrayLike,
    count: int = RESAMPLES,
    standardize: bool = False,
    seed: int = 0,
    *,
    intercept: bool = True,
) -> Iterator[Knots]:
    """The path of each of `count` resamples: as many rows as X has, drawn with replacement."""
    return resampled_paths(Problem(X, y, None, standardize, intercept), 0, count, seed)


def resampled_paths(
    problem: Problem,
    lam_min: float = 0,
    count: int = RESAMPLES,
    seed: int = 0,
    groups: ArrayLike | None = None,
) -> Iterator[Knots]:
    """The same for any problem, with λ on the scale of all its rows."""
    for sample in resamples(problem, count, seed, groups):
        path = fit_problem(sample, lam_min * sample.share).path
        lambdas = path.lambdas / sample.share
        if lam_min:
            lambdas[-1] = min(lambdas[-1], lam_min)  # whatever the rounding
        # Bare knots, since a Path would keep its sample alive.
        yield Knots(lambdas, path.support, path.support_weights, problem.p, path.intercepts)


def kept_in_resamples(
    problem: Problem,
    lam: float,
    count: int = RESAMPLES,
    seed: int = 0,
    groups: ArrayLike | None = None,
    progress: Progress | None = None,
) -> Mask:
    """Which features each of the same resamples keeps at one λ: a row for each."""
    lam, kept = checked_lambda(lam), []
    is_straight = problem.objective.is_piecewise_linear
    near = None if is_straight else fit_problem(problem).solution(lam)
    for sample in resamples(problem, count, seed, groups):
        if near is None:
            kept.append(fit_problem(sample, lam * sample.share).path.at(lam * sample.share) != 0)
        else:
            terms = TermProblem(sample, ALONG_A_PATH)
            kept.append(terms.solve(lam * sample.share, terms.of(near))[:-1] != 0)
        if progress:
            progress(len(kept) / count)
    return np.array(kept)


def resamples(
    problem: Problem, count: int, seed: int, groups: ArrayLike | None
) -> Iterator[Sample]:
    """Whole groups are drawn, or else rows. Classes are drawn apart, so none goes missing."""
    rng = np.random.default_rng(checked_count(seed, "seed"))
    members = np.arange(problem.n) if groups is None else numbered(groups, problem.n, "groups")
    pools = pools_of(problem, members)
    for _ in range(checked_count(count, "count", least=1)):
        drawn = np.concatenate([pool[rng.integers(len(pool), size=len(pool))] for pool in pools])
        repeats = np.bincount(drawn, minlength=members.max() + 1)[members]
        rows = np.flatnonzero(repeats)
        yield Sample(problem, rows, repeats[rows])


def pools_of(problem: Problem, members: Indices) -> list[Indices]:
    """The groups that have any weight, sorted by which classes they hold."""
    classes, counts = problem.objective.loss.classes(problem.y), problem.row_weights > 0
    holds = np.zeros(members.max() + 1, np.intp)  # a bit for each class
    np.bitwise_or.at(holds, members[counts], 1 if classes is None else 1 << classes[counts])
    return [np.flatnonzero(holds == kind) for kind in np.unique(holds[holds > 0])]
