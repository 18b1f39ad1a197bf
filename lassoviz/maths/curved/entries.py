"""Where, between the stops of a curved path, each feature enters or leaves."""

from functools import cached_property

import numpy as np

from lassoviz.maths.checks import Array
from lassoviz.maths.chunks import chunks, lines_in_cache
from lassoviz.maths.curved.descent import polished
from lassoviz.maths.knots import Knots, SupportChange, joined
from lassoviz.maths.problem import Problem

MOST_ROUNDS = 8
AFFORDABLE = 2e9  # of changes × rows × features, over all the rounds: a few seconds at most
SETTLED = 1e-5  # of λ
MARGIN = 0.01  # of a bracket: a guess any nearer to an end is tried this far in, to close it


class CurvedKnots(Knots):
    """Stops on a curved path. Its changes lie between them, and are found when asked for."""

    def __init__(self, problem: Problem, stops: Knots) -> None:
        rows = stops.lambdas, stops.support, stops.support_weights
        super().__init__(*rows, stops.n_features, stops.intercepts)
        self._problem = problem

    @cached_property
    def changes(self) -> dict[int, list[float]]:
        """Solve again at each estimate, which brackets it more closely, for as long as is cheap."""
        problem, knots = self._problem, joined([self])
        found = estimates(problem, knots)
        # An elastic net that keeps more features than there are rows is solved on all of them.
        width = problem.p if len(self.support) > problem.n else max(len(self.support), 1)
        cost = len(found) * problem.n * width
        for _ in range(min(MOST_ROUNDS, int(AFFORDABLE / max(cost, 1)))):
            trials = [trial for _, _, trial in found if trial]
            if not trials:
                break
            knots = joined([knots, *polished(problem, np.unique(trials)[::-1], knots)]).sorted()
            found = estimates(problem, knots)
        changes: dict[int, list[float]] = {}
        for j, lam, _ in found:
            changes.setdefault(j, []).append(lam)
        return changes

    @cached_property
    def events(self) -> list[SupportChange]:
        """Those changes, in order."""
        changes = self.changes.items()
        lambdas = sorted({lam for _, lams in changes for lam in lams}, reverse=True)
        return [
            SupportChange(
                lam,
                tuple(j for j, lams in changes if lam in lams[::2]),
                tuple(j for j, lams in changes if lam in lams[1::2]),
            )
            for lam in lambdas
        ]


def estimates(problem: Problem, knots: Knots) -> list[tuple[int, float, float | None]]:
    """For each change: its feature, its λ, and a λ to try next unless it is settled."""
    lambdas, signs, found = knots.lambdas, np.sign(knots.support_weights), []
    pulls, walls = support_pulls(problem, knots), problem.objective.l1_ratio * lambdas
    changed = (signs[:-1] != signs[1:]) & problem.penalized[knots.support]
    for place, above in zip(*changed.T.nonzero(), strict=True):
        weights, own = knots.support_weights[:, place], signs[:, place]
        for inside, outside in (above, above + 1), (above + 1, above):
            if not own[inside]:
                continue
            # Both the weight inside and the slack in the pull outside run out at the change.
            slack = np.where(own == 0, walls - own[inside] * pulls[:, place], np.nan)
            sizes = np.where(own == own[inside], abs(weights), np.nan)
            lam, gap = zero_between(lambdas, (sizes, inside), (slack, outside))
            low, high = lambdas[above + 1], lambdas[above]
            margin = MARGIN * (high - low)
            trial = None if gap < SETTLED * lam else min(max(lam, low + margin), high - margin)
            found.append((int(knots.support[place]), lam, trial))
    return sorted(found, key=lambda change: -change[1])


def zero_between(lambdas: Array, *sides: tuple[Array, int]) -> tuple[float, float]:
    """Where the lines from either side of a bracket run out, and how far off that may be."""
    ends = [end for _, end in sides]
    low, high = sorted(lambdas[ends].tolist())
    guesses = []
    for (values, end), other in zip(sides, ends[::-1], strict=True):
        beyond = 2 * end - other
        if values[end] <= 0:
            return float(lambdas[end]), 0
        if 0 <= beyond < len(lambdas) and values[beyond] > values[end]:
            distance = (
                values[end] / (values[beyond] - values[end]) * (lambdas[end] - lambdas[beyond])
            )
            if abs(distance) <= high - low:
                guesses.append((float(abs(distance)), float(lambdas[end] + distance)))
    gap, lam = min(guesses, default=(high - low, (low + high) / 2))
    return lam, gap


def support_pulls(problem: Problem, knots: Knots) -> Array:
    """At each stop, the pull on each feature of the support."""
    support, pulls = knots.support, np.zeros(knots.support_weights.shape)
    sizes = knots.support_weights * problem.spreads[support]
    levels = knots.levels(problem.means)
    for rows in chunks(problem.n, lines_in_cache(len(knots.lambdas))):
        columns = problem.columns.take(support, rows)
        pulls += problem.target.forces(sizes @ columns + levels[:, None], rows) @ columns.T
    return pulls / problem.prices[support]
