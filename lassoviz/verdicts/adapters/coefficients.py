"""Take over bare coefficients, from glmnet, statsmodels or anywhere."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, cast

import numpy as np

from lassoviz.data.designing import design_of
from lassoviz.data.options import Options, TableOptions
from lassoviz.maths.checks import Array, checked_vector
from lassoviz.maths.digits import brief
from lassoviz.maths.objective import Objective, Solution
from lassoviz.maths.problem import Problem
from lassoviz.maths.roots import find_root
from lassoviz.verdicts.adapters.interface import Adapted, Given
from lassoviz.verdicts.adapters.matching import matched
from lassoviz.verdicts.adapters.penalties import GivenPenalty, intercept_pull, uncentred_pulls
from lassoviz.verdicts.adapters.shortfall import falls_short, misses, penalized_intercept, shortfall
from lassoviz.verdicts.judgement import Judgement
from lassoviz.verdicts.objectives import objective_for
from lassoviz.verdicts.terms import Setting, Terms, Units

CLOSE = 0.2  # of the wall: a mean miss that a solver's default tolerance might leave
BETTER = 3  # another reading must miss by this many times less
SAME = 0.05  # a pull within this share of λ says nothing against it


@dataclass(frozen=True, eq=False)
class Reading:
    """One way to take the numbers."""

    problem: Problem
    penalty: GivenPenalty
    weights: Array
    intercept: float
    has_penalized_intercept: bool = False

    @property
    def solution(self) -> Solution:
        return Solution(self.penalty.lam, self.weights, self.intercept)

    @cached_property
    def pulls(self) -> Array:
        if self.has_penalized_intercept:
            return uncentred_pulls(self.problem, self.solution)
        return self.problem.pulls(self.solution)

    @cached_property
    def miss(self) -> float:
        """The mean miss as a share of the wall, among the kept and the wrongly dropped."""
        found = misses(self.problem, self.solution, self.pulls)
        found, wall = found[(found > 0) | (self.weights != 0)], self.wall
        return float(np.minimum(found / wall, 1).mean()) if found.size and wall else 0.0

    @property
    def wall(self) -> float:
        return self.problem.objective.wall(self.penalty.lam)

    def beats(self, other: "Reading") -> bool:
        return self.miss < min(CLOSE, other.miss / BETTER)

    def with_penalty(self, penalty: GivenPenalty) -> "Reading":
        old, objective = self.problem, self.problem.objective
        objective = Objective(
            objective.loss, penalty.l1_ratio, objective.unpenalized, objective.sample_weight
        )
        problem = Problem(old.X, old.y, objective, old.standardize, old.has_intercept)
        return replace(self, problem=problem, penalty=penalty)


def from_coefficients(given: Given) -> Adapted:
    """The table is read as it always is, and the weights are taken as they are."""
    choices: dict[str, Any] = dict(given.choices)
    loss, l1_ratio = choices.pop("loss", "auto"), choices.pop("l1_ratio", 1)
    unpenalized, standardize = choices.pop("unpenalized", []), choices.pop("standardize", True)
    features, positive = choices.pop("features", None), choices.pop("positive", None)
    lam = choices.pop("lam", None)
    if given.alpha is None and not isinstance(lam, float):
        raise ValueError("With `coefficients`, give the `alpha` (glmnet's lambda) of their fit")
    design = design_of(
        given.data,
        given.target,
        features,
        Options.of(cast(TableOptions, choices)),
        positive=positive,
        numeric_target=loss == "squared",
        sample_weight=given.sample_weight,
        groups=given.groups,
        fold_labels=given.fold_labels,
    )
    design, weights, listed_intercept = matched(design, given.coefficients)
    objective, (n, p) = objective_for(design, loss, l1_ratio, unpenalized), design.X.shape
    problem, setting = Problem(design.X, design.y, objective, standardize), Setting.alpha(n)
    alpha = setting.value(lam) if given.alpha is None else float(given.alpha)
    intercept, notes = one_intercept(given.intercept, listed_intercept), []
    if intercept is None:
        intercept = best_intercept(problem, weights)
        notes.append("No `intercept` was given, so it is the one that suits these weights best.")
    reading = Reading(problem, GivenPenalty(setting, alpha, objective.l1_ratio), weights, intercept)
    reading = with_conventions(reading, notes)
    return Adapted(
        replace(design, notes=[*notes, *design.notes]),
        reading.problem.objective,
        reading.solution,
        Terms(reading.penalty.setting, Units.unchanged(p), is_of_model=True),
        partial(coefficient_cautions, reading=reading),
        standardize,
        reading.problem.has_intercept,
        reading.pulls if reading.has_penalized_intercept else None,
    )


def one_intercept(given: float | None, listed: float | None) -> float | None:
    if given is None:
        return listed
    intercept = checked_vector(np.ravel(given), "intercept")
    if intercept.size > 1:
        raise ValueError(f"`intercept` must be one number, not {intercept.size:,}")
    if listed is not None and listed != intercept[0]:
        raise ValueError(
            f"`intercept` is {intercept[0]:g}, but `coefficients` has it as {listed:g}"
        )
    return float(intercept[0])


def best_intercept(problem: Problem, weights: Array) -> float:
    """Where the intercept's pull is zero. The rows' own scores set bounds on that."""
    scores, level = problem.X @ weights, float(problem.objective.loss.link(problem.y_mean))
    room = 1 + abs(level)
    return find_root(
        lambda intercept: intercept_pull(problem, Solution(0, weights, intercept)),
        level - scores.max() - room,
        level - scores.min() + room,
    )


def with_conventions(reading: Reading, notes: list[str]) -> Reading:
    """Adopt each habit of another program that the pulls show, and add a note of it."""
    problem, objective = reading.problem, reading.problem.objective
    if reading.intercept == 0:
        bare = Problem(problem.X, problem.y, objective, problem.standardize, intercept=False)
        if (without := replace(reading, problem=bare)).beats(reading):
            return without
    if (penalized := replace(reading, has_penalized_intercept=True)).beats(reading):
        return penalized
    factor = problem.p / max(1, problem.penalized.sum())
    y_spread = problem.unit_y[2] if objective.loss.is_quadratic else 1.0
    penalty = reading.penalty.times(factor, factor / y_spread)
    if penalty != reading.penalty and (glmnet := reading.with_penalty(penalty)).beats(reading):
        notes.append(
            "The coefficients follow glmnet, which scales its penalty factors to a mean of 1 and "
            "divides a numeric target's ridge term by its standard deviation. λ and any l1_ratio "
            "here give the same fit; alpha is as you gave it."
        )
        return glmnet
    return reading


def coefficient_cautions(judgement: Judgement, reading: Reading) -> Iterator[str]:
    if falls_short(judgement, has_free_intercept=not reading.has_penalized_intercept):
        # Of readings that are all but equally good, the first asks for the fewest changes.
        best, words = min(other_readings(reading), key=lambda pair: round(pair[0].miss, 2))
        if best.beats(reading):
            yield f"These coefficients fit better {words}. As it is, {shortfall(judgement)}"
        elif reading.miss < CLOSE:
            yield (
                "These coefficients are only near the optimum, as after rounding or a solver's "
                f"usual tolerance: {shortfall(judgement)}"
            )
        else:
            yield (
                f"These coefficients are not the best fit as described: {shortfall(judgement)} "
                "Check that the fit converged, and that these are its rows and settings."
            )
    if reading.has_penalized_intercept:
        opening = "The intercept seems to be penalized too, as by statsmodels with a single alpha."
        yield from penalized_intercept(judgement, opening)


def other_readings(reading: Reading) -> Iterator[tuple[Reading, str]]:
    """What the user may have meant, each with words to follow 'They fit better'."""
    problem, weights = reading.problem, reading.weights
    rescaled = replace(reading, problem=problem.with_scaling(not problem.standardize))
    columns = "columns as they are" if problem.standardize else "standardized columns, as in glmnet"
    scaling = f"under the other scaling, with the penalty on {columns}"
    flag = f"standardize={not problem.standardize}"
    yield with_conventions(rescaled, []), f"{scaling}: pass {flag}"
    for is_penalized in (False, True):
        if found := at_implied_alpha(replace(reading, has_penalized_intercept=is_penalized)):
            yield found, f"at another penalty: pass alpha={brief(found.penalty.value, 4)}"
        if found := at_implied_alpha(replace(rescaled, has_penalized_intercept=is_penalized)):
            yield found, f"{scaling}: pass {flag} and alpha={brief(found.penalty.value, 4)}"
    raw = weights / problem.divisors
    per_spread = Reading(
        problem.with_scaling(True), reading.penalty, raw, best_intercept(problem, raw)
    )
    yield per_spread, "as weights per standard deviation: pass the scaled columns"
    if not problem.objective.loss.is_quadratic:
        opposite = replace(reading, weights=-weights, intercept=-reading.intercept)
        yield opposite, "as weights for the other outcome: name that in `positive`"


def at_implied_alpha(reading: Reading) -> Reading | None:
    """Every kept pull says what λ is. It takes two to agree, and a real change to be worth it."""
    wanted = reading.problem.wanted_pulls(reading.solution)
    ratios = reading.pulls[wanted != 0] / wanted[wanted != 0]
    if ratios.size < 2 or (ratio := float(np.median(ratios))) <= 0 or abs(ratio - 1) < SAME:
        return None
    return replace(reading, penalty=reading.penalty._replace(value=reading.penalty.value * ratio))
