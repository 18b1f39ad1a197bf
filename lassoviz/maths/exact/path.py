"""The exact path, traced as far down as it is asked for."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from lassoviz.maths.checks import Array
from lassoviz.maths.chunks import Progress, portion
from lassoviz.maths.exact.engine import Tracer
from lassoviz.maths.exact.problems import UnitProblem, unit_problem
from lassoviz.maths.exact.stretches import Stretch, without_pauses
from lassoviz.maths.knots import Knots
from lassoviz.maths.objective import Solution
from lassoviz.maths.problem import Problem
from lassoviz.maths.tracing import Path

PATH_COST = 10  # tracing p columns costs about as much as summing this many rows for each


class ExactPath(Path):
    def __init__(self, problem: Problem, lam_min: float, progress: Progress | None = None) -> None:
        if problem.rows:
            reading = problem.n / (problem.n + PATH_COST * problem.p)
            problem.rows.moments(portion(progress, 0, reading))
            progress = portion(progress, reading, 1)
        self._unit = unit_problem(problem)
        super().__init__(problem, self._unit.lam_max, lam_min, progress)
        self.end = lam_min
        self._tracer = Tracer(self._unit, lam_min)
        self._stretches: list[Stretch] = []
        self._traced = self._unit.units.knots([self._tracer.here()])

    def _covering(self, lams: Array) -> Knots:
        lowest = float(lams.min(initial=self.lam_max))
        if lowest < self._traced.lambdas[-1]:
            self._trace(lowest)
        return self._traced

    def _trace(self, lam: float) -> None:
        tracer, done = self._tracer, 0.0
        for stretch in tracer.stretches(lam):
            self._stretches.append(stretch)
            if self.progress:
                self.progress(done := max(done, tracer.fraction_done(lam)))
        self._traced = self._unit.units.knots(without_pauses(self._stretches))
        if tracer.lam == self.lam_min:
            self._stretches = []
        if self.progress:
            self.progress(1.0)

    def _down_to(self, lam: float) -> Knots:
        knots = self._covering(np.array(lam))
        return knots if lam == knots.lambdas[-1] else knots.down_to(lam)

    def pulls(self, lam: ArrayLike) -> Array:
        unit, weights = self._unit, self._unit.units.unit_weights(self.at(lam))
        used = np.flatnonzero(weights.reshape(-1, unit.p).any(axis=0))
        return np.asarray(unit.pulls(used, weights[..., used]) / unit.prices)


def trace(problem: UnitProblem, lam_min: float, exits: bool = True) -> Knots:
    """The Lasso path from λmax down to `lam_min`, or without `exits` that of plain LARS."""
    tracer = Tracer(problem, lam_min, exits)
    start, stretches = tracer.here(), list(tracer.stretches(lam_min))
    return problem.units.knots(without_pauses(stretches) if stretches else [start])


def exact_solutions(problem: Problem, lambdas: Array, start: Solution | None) -> Iterator[Knots]:
    """The solutions at these falling λs, a few at a time. The knots between them are let go."""
    unit = unit_problem(problem)
    tracer = Tracer(unit, float(lambdas[-1]), start=start)
    if (above := lambdas[lambdas >= tracer.lam]).size:
        yield unit.units.knots([tracer.here()]).only_at(above)
    for stretch in tracer.stretches(tracer.lam_min):
        within = lambdas[(lambdas < stretch.lambdas[0]) & (lambdas >= stretch.lambdas[-1])]
        if within.size:
            yield unit.units.knots([stretch]).only_at(within)
