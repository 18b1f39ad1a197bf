"""How far another solver's weights are from the best ones."""

from collections.abc import Iterator

import numpy as np

from lassoviz.maths.checks import Array, Mask
from lassoviz.maths.objective import Solution
from lassoviz.maths.problem import Problem
from lassoviz.verdicts.judgement import TOLERANCE, Judgement
from lassoviz.verdicts.overview import difference
from lassoviz.verdicts.phrases import in_lambdas

FAR_OFF = 0.05  # of λ: a miss that is worth a word, though the same features are kept
NO_MISS = 1e-4  # of λ: rounding
SMALL_LAMBDA = 1e-3  # of λmax: what a miss is measured against if λ is zero


def misses(problem: Problem, solution: Solution, pulls: Array) -> Array:
    """How far each of these pulls is from its condition."""
    walls = problem.walls(solution.lam)
    allowed = np.where(solution.weights, problem.wanted_pulls(solution), pulls.clip(-walls, walls))
    return np.asarray(abs(pulls - allowed))


def worst_miss(judgement: Judgement) -> float:
    return float(misses(judgement.problem, judgement.solution, judgement.pulls).max())


def exact_choice(judgement: Judgement) -> Mask:
    """What the exact fit keeps. Whatever is on a knot, or in a tie, is left as it is."""
    fitting, is_kept = judgement.fitting, judgement.is_kept
    lams = judgement.lam * np.array([1, 1 - TOLERANCE, 1 + TOLERANCE])
    exact, *around = (Judgement.at(fitting, lam) for lam in lams.tolist())
    agrees = [fitting.with_copies(each.is_kept) == fitting.with_copies(is_kept) for each in around]
    is_open = np.any(agrees, axis=0)
    for variable in fitting.variables:
        is_open[variable.features] |= exact.has_tied_baseline(variable)
    return np.where(is_open, is_kept, exact.is_kept)


def exact_change(judgement: Judgement) -> str:
    """'would add a and drop b'."""
    return difference(judgement.fitting, judgement.is_kept, exact_choice(judgement))


def keeps_others(judgement: Judgement) -> bool:
    """Whether it keeps other features than the exact fit does, copies apart."""
    with_copies = judgement.fitting.with_copies
    return bool((with_copies(exact_choice(judgement)) != with_copies(judgement.is_kept)).any())


def falls_short(judgement: Judgement, has_free_intercept: bool) -> bool:
    """Whether the pulls miss their conditions by much, or by enough to change what is kept."""
    miss, unit = worst_miss(judgement), judgement.wall or SMALL_LAMBDA * judgement.problem.lam_max
    if miss > FAR_OFF * unit or judgement.is_overlooked.any():
        return True
    return miss > NO_MISS * unit and has_free_intercept and keeps_others(judgement)


def penalized_intercept(judgement: Judgement, opening: str) -> Iterator[str]:
    """A caution, unless it makes no odds, as when the columns are centred."""
    shift = abs(judgement.pulls - judgement.problem.pulls(judgement.solution)).max()
    if shift > FAR_OFF * judgement.wall or keeps_others(judgement):
        yield (
            f"{opening} The pulls allow for that, but entry points, scores and resamples are those "
            f"of the exact fit with a free intercept, which {exact_change(judgement)}."
        )


def shortfall(judgement: Judgement) -> str:
    """The evidence, to follow a colon."""
    return (
        f"a pull is off by {in_lambdas(worst_miss(judgement), judgement.lam)}. "
        f"The exact {judgement.fitting.method} at this λ {exact_change(judgement)}."
    )
