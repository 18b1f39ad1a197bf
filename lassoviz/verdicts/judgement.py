"""The verdict on every feature of one solution, and the numbers that decide it."""

from functools import cached_property

import numpy as np

from lassoviz.data.variables import Variable
from lassoviz.maths import influences
from lassoviz.maths.checks import Array, Indices, Mask
from lassoviz.maths.knots import Knots
from lassoviz.maths.objective import Solution
from lassoviz.verdicts.choosing import RULES, nearby
from lassoviz.verdicts.fitting import OTHER_SCALE, Fitting
from lassoviz.verdicts.refitting import Refit
from lassoviz.verdicts.rivals import Rivals, holding_down, pushing_off, with_near_copies

ROUNDING = 1e-11  # a weight that moves the predictions by less than this share of y's spread is 0
TOLERANCE = 0.01  # another solver's pull may pass the wall by this share, and count as on it
UNRESOLVED = 1e-8  # no solver finds a pull to less than this share of the largest possible
TIE = 1e-6  # a pull within this share of the wall is on it
MOST_REMOVED = 6
QUICK_SIZE = 2e7  # cells × kept features: up to here, resampling takes about a second
FEWEST_STEPS = 20  # drawing a resample takes as long as keeping this many features


class Judgement:
    """Of the Lasso's own solution at a λ, or of one that another solver found.

    `rule` names the rule that chose λ, if one did.
    """

    def __init__(
        self, fitting: Fitting, solution: Solution, pulls: Array | None = None, rule: str = ""
    ) -> None:
        self.fitting, self.rule = fitting, rule
        self.problem = problem = fitting.problem
        is_real = abs(solution.weights) * problem.spreads > ROUNDING * fitting.target_spread
        self.weights = np.where(is_real | (problem.spreads == 0), solution.weights, 0.0)
        self.solution = solution._replace(weights=self.weights)
        self.lam, self.wall = solution.lam, fitting.objective.wall(solution.lam)
        self.pulls = problem.pulls(solution) if pulls is None else pulls
        self.is_kept: Mask = self.weights != 0
        self.kept = np.flatnonzero(self.is_kept)

    @classmethod
    def at(cls, fitting: Fitting, lam: float | str) -> "Judgement":
        """The Lasso at a number, or at the λ that a rule chooses."""
        rule, lam = (lam, RULES[lam].lam(fitting)) if isinstance(lam, str) else ("", lam)
        return cls(fitting, fitting.fitted.solution(lam), fitting.fitted.path.pulls(lam), rule)

    @cached_property
    def is_empty(self) -> bool:
        """Whether the penalty has left nothing that it applies to."""
        return not self.problem.penalized[self.kept].any()

    @cached_property
    def is_strong(self) -> Mask:
        """Which features the Lasso would keep if each were the only one."""
        return np.asarray(abs(self.problem.alone_pulls) / (1 + ROUNDING) > self.wall)

    @cached_property
    def verdicts(self) -> list[str]:
        """The first of these that is true of each feature."""
        fitting, problem = self.fitting, self.problem
        if fitting.terms.unexplained:
            return ["kept" if is_kept else "unknown" for is_kept in self.is_kept]
        tests = {
            "constant": problem.spreads == 0,
            "unpenalized": ~problem.penalized,
            "twin": np.isin(np.arange(problem.p), list(fitting.twins)),
            "kept": self.is_kept,
            "overlooked": self.is_overlooked,
            "baseline": self.is_baseline,
            "scale": self.is_held_back_by_scale,
            "covered": self.is_covered,
        }
        return list(np.select(list(tests.values()), list(tests), "weak").tolist())

    @cached_property
    def is_covered(self) -> Mask:
        """The zeros that would be kept alone, on a link that is more than chance."""
        return np.asarray(
            self.is_strong & ~self.fitting.is_chance & ~self.is_kept & (not self.is_empty)
        )

    @cached_property
    def is_overlooked(self) -> Mask:
        """The zeros whose pull is past the wall, which no solver that has finished leaves."""
        return np.asarray(~self.is_kept & (abs(self.pulls) - self.wall > self.slack))

    @cached_property
    def settled_pulls(self) -> Array:
        """The pulls, without the last digits by which a solver misses the pull conditions."""
        wanted = self.problem.wanted_pulls(self.solution)
        is_bound = self.is_kept | ~self.problem.penalized
        settled = np.where(is_bound, wanted, self.pulls.clip(-self.wall, self.wall))
        return np.where(abs(settled - self.pulls) <= self.slack, settled, self.pulls)

    @cached_property
    def slack(self) -> Array:
        """By how much a solver that has finished may miss each pull condition."""
        problem = self.problem
        largest = 2 * problem.n * self.fitting.target_spread * problem.spreads / problem.scales
        return np.asarray(TOLERANCE * self.wall + UNRESOLVED * largest)

    @cached_property
    def is_baseline(self) -> Mask:
        """The levels at zero, of each variable that has a level with a weight."""
        found = np.zeros(self.problem.p, bool)
        for variable in self.fitting.variables:
            if variable.levels and self.is_kept[variable.features].any():
                found[variable.features] = True
        found[self.kept] = False
        return found

    def has_tied_baseline(self, variable: Variable) -> bool:
        """Whether every level's weight could shift alike, at no cost in fit or penalty."""
        features, problem = np.array(variable.features), self.problem
        if not variable.levels or self.wall != self.lam or not problem.has_intercept:
            return False
        pulls = self.pulls[features[~self.is_kept[features]]]
        on_one_wall = abs(pulls - np.sign(pulls[:1]) * self.wall) <= TIE * self.wall
        if len(pulls) == len(features) or not on_one_wall.all():
            return False
        indicators = self.fitting.own_columns(features)
        return bool(problem.penalized[features].all() and np.allclose(indicators.sum(axis=1), 1))

    @cached_property
    def is_held_back_by_scale(self) -> Mask:
        spreads = self.fitting.penalized_spreads
        largest = spreads[self.kept].max(initial=0)
        is_small: Mask = (spreads > 0) & (OTHER_SCALE * spreads < largest)
        if not is_small.any():
            return is_small
        fair = self.standardized
        turns_strong = fair.is_strong & ~self.is_strong & ~self.fitting.is_chance
        return is_small & (self.fitting.with_copies(fair.is_kept) | turns_strong)

    @cached_property
    def standardized(self) -> "Judgement":
        """The Lasso on standardized columns that fits the rows as closely as this one."""
        return self if self.fitting.standardize else self.rescaled

    @cached_property
    def rescaled(self) -> "Judgement":
        """The Lasso under the other scaling that fits the rows as closely as this one."""
        other, deviance = self.fitting.rescaled, self.problem.deviance(self.solution)
        return Judgement.at(other, other.fitted.lambda_with_deviance(deviance) if self.lam else 0.0)

    @cached_property
    def nearby(self) -> tuple[float, float]:
        """The least and the greatest λ that might as well have been chosen."""
        return nearby(self.fitting, self.lam, self.rule)

    @cached_property
    def knots(self) -> Knots:
        """The path down to this λ and those nearby; on a small table, the whole of it."""
        return self.fitting.fitted.path.past(self.nearby[0])

    def close_change(self, j: int) -> float | None:
        """The nearest λ at which j's fate changes, if that λ might as well have been chosen."""
        low, high = self.nearby
        close = [lam for lam in self.knots.changes.get(j, []) if low < lam < high]
        return min(close, key=lambda lam: abs(lam - self.lam), default=None)

    @cached_property
    def amounts(self) -> tuple[Indices, Array]:
        """The kept, penalized features, and a row for each: what it takes from every pull."""
        return influences.amounts(self.problem, self.solution)

    @cached_property
    def correlations(self) -> dict[int, Array]:
        """Each kept feature's correlation with every feature."""
        return dict(zip(self.kept.tolist(), self.problem.correlations(self.kept), strict=True))

    def rivals(self, j: int) -> list[int]:
        """The kept features whose removal would do most to let j in."""
        if self.is_empty or self.is_kept[j]:
            return []
        rows = self.all_rivals.rows[:, j]
        return list(self.amounts[0][rows[rows >= 0]].tolist())

    @cached_property
    def all_rivals(self) -> Rivals:
        """Found for every feature at once, since a wide table has thousands."""
        kept, amounts = self.amounts
        sizes = (self.weights * self.problem.scales)[kept]
        direction = np.where(self.problem.alone_pulls < 0, -1, 1)
        gaps = direction * np.maximum(self.wall - direction * self.pulls, np.finfo(float).tiny)
        rivals = holding_down(amounts / sizes[:, None], kept, sizes, self.lam - self.wall, gaps)
        return with_near_copies(rivals, np.array([self.correlations[k] for k in kept.tolist()]))

    def helpers(self, j: int) -> list[int]:
        """The other kept features that push a kept feature hardest in its weight's direction."""
        kept, amounts = self.amounts
        pushes = -np.sign(self.weights[j]) * amounts[:, j] * (kept != j)
        return list(kept[pushing_off(pushes)].tolist())

    def blockers(self, j: int) -> tuple[list[str], bool]:
        """Refit without j's rivals, and any that step in: their names, and whether j is kept."""
        now, name, removed = self, self.fitting.names[j], list[str]()
        while (rivals := now.rivals(j)) and len(removed) + len(rivals) <= MOST_REMOVED:
            removed += [now.fitting.names[k] for k in rivals]
            now = now.without(rivals)
            j = now.fitting.names.index(name)
        return removed, bool(now.is_kept[j])

    @cached_property
    def refit(self) -> Refit:
        return Refit(self.fitting, self.solution)

    @property
    def is_worth_resampling(self) -> bool:
        """Whether it is quick. An empty model's resamples would only show their own luck."""
        size = self.problem.n * self.problem.p * max(len(self.kept), FEWEST_STEPS)
        return size <= QUICK_SIZE and not self.is_empty

    @cached_property
    def kept_in_resamples(self) -> Mask:
        return self.fitting.kept_in_resamples(self.lam)

    @cached_property
    def ranking(self) -> Indices:
        """The kept features, most telling first; then the rest, nearest to being kept first.

        Of twins that are all zero, one will do to be going on with.
        """
        is_repeat = np.zeros(self.problem.p, bool)
        for j, twins in self.fitting.twins.items():
            is_repeat[j] = twins[0] < j and not self.is_kept[twins].any()
        return np.lexsort((-abs(self.pulls), is_repeat, -abs(self.weights) * self.problem.spreads))

    @cached_property
    def own_weights(self) -> Array:
        """The weights per unit of the user's own columns."""
        return self.weights * self.fitting.terms.units.slopes + 0.0

    @property
    def own_intercept(self) -> float:
        return float(self.solution.intercept + self.weights @ self.fitting.terms.units.offsets)

    def without(self, removed: list[int]) -> "Judgement":
        """The Lasso at the same λ, had these features not been there."""
        return Judgement.at(self.fitting.without(removed), self.lam)
