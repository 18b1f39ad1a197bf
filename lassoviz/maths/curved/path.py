"""A curved path: solutions on a grid of λs, from which any other λ is a few steps away."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from lassoviz.maths.checks import Array, checked_lambda
from lassoviz.maths.chunks import Progress
from lassoviz.maths.curved.descent import curved_solutions, polished
from lassoviz.maths.curved.entries import CurvedKnots
from lassoviz.maths.curved.newton import unbounded
from lassoviz.maths.knots import Knots, joined, locate
from lassoviz.maths.objective import Solution
from lassoviz.maths.problem import Problem
from lassoviz.maths.tracing import Path

STOPS = 100  # from λmax to the end, unless that leaves fewer than...
FEWEST_A_DECADE = 33
TALL_END, WIDE_END = 1e-3, 1e-2  # shares of λmax
SAME_STOP = 1e-10  # of λ
DECADES_BEYOND = 8  # the end. Any lower λ is reached in one leap


def usual_end(problem: Problem) -> float:
    return problem.lam_max * (TALL_END if problem.n >= problem.p else WIDE_END)


class CurvedPath(Path):
    def __init__(self, problem: Problem, lam_min: float, progress: Progress | None = None) -> None:
        super().__init__(problem, problem.lam_max, lam_min, progress)
        self.end = min(lam_min or usual_end(problem), self.lam_max)
        self._grid = grid(self.lam_max, self.end, goes_on=not lam_min)
        self._parts = list(curved_solutions(problem, self._grid[:1], None))
        self._traced = self._polished = self._parts[0]
        self._descent: Iterator[Knots] | None = None

    def __getstate__(self) -> dict[str, object]:
        return super().__getstate__() | {"_descent": None}

    def _trace(self, lam: float) -> Knots:
        """The grid's solutions, down to `lam` at least."""
        needed = min(1 + int(np.count_nonzero(self._grid > lam * (1 + SAME_STOP))), len(self._grid))
        done = sum(len(part.lambdas) for part in self._parts)
        while done < needed:
            last, descent = self._parts[-1], self._descent
            self._descent = None  # an interrupted generator cannot go on
            descent = descent or curved_solutions(
                self.problem, self._grid[done:], last.solution(last.lambdas[-1])
            )
            self._parts.append(next(descent))
            self._descent, done = descent, done + len(self._parts[-1].lambdas)
            if self.progress:
                self.progress(min(done / needed, 1) ** 2)
        if done > len(self._traced.lambdas):
            self._traced = joined(self._parts)
        return self._traced

    def _covering(self, lams: Array) -> Knots:
        """The grid's own solutions where it has them, so that a stop has only ever one."""
        wanted = np.unique(lams)[::-1]
        traced = self._trace(float(wanted.min(initial=self.lam_max)))
        above, below, _ = locate(traced.lambdas, wanted)
        gaps = np.minimum(abs(traced.lambdas[above] - wanted), abs(traced.lambdas[below] - wanted))
        is_stop = gaps <= SAME_STOP * wanted
        if not is_stop.any():
            return self._polish(wanted) if wanted.size else traced
        nearest = np.where(abs(traced.lambdas[above] - wanted) == gaps, above, below)[is_stop]
        stops = traced.only_at(traced.lambdas[nearest])
        stops.lambdas = wanted[is_stop]
        return stops if is_stop.all() else joined([stops, self._polish(wanted[~is_stop])]).sorted()

    def _polish(self, lambdas: Array) -> Knots:
        """The solutions at these falling λs. A slider asks several things about each in turn."""
        if not np.array_equal(lambdas, self._polished.lambdas):
            solved = joined(list(polished(self.problem, lambdas, self._trace(lambdas[-1]))))
            if lambdas[-1] == 0 < self.lam_max:
                self._check_bounded(solved.solution(0))
            self._polished = solved
        return self._polished

    def _check_bounded(self, solution: Solution) -> None:
        problem, features = self.problem, np.arange(self.problem.p)
        terms = problem.terms_of(solution, features)
        if unbounded(problem.target, problem.design(features), terms).any():
            raise ValueError(
                "the classes are separable, in some rows at least, so at λ = 0 the weights would "
                "be infinite. Use a λ above zero"
            )

    def solution(self, lam: float) -> Solution:
        """Always to the finer tolerance."""
        at = self._checked([checked_lambda(lam)])
        knots = self._parts[0] if at[0] == self.lam_max else self._polish(at)
        return knots.solution(at[0])._replace(lam=float(lam))

    def _down_to(self, lam: float) -> Knots:
        above = self._grid[self._grid > lam * (1 + SAME_STOP)]
        return CurvedKnots(self.problem, self._covering(np.append(above, lam)))

    def pulls(self, lam: ArrayLike) -> Array:
        lams, problem = self._checked(lam), self.problem
        knots = self._covering(lams)
        pulls = [problem.pulls(knots.solution(one)) for one in lams.ravel()]
        return np.reshape(pulls, (*lams.shape, problem.p))


def grid(lam_max: float, end: float, goes_on: bool) -> Array:
    """Evenly falling log λ from λmax to the end, and perhaps at the same pace beyond."""
    if end == lam_max:
        return np.array([lam_max])
    decades = math.log10(lam_max) - math.log10(end)
    steps = max(STOPS - 1, round(FEWEST_A_DECADE * decades))
    beyond = round(DECADES_BEYOND * steps / decades) if goes_on else 0
    further = end * 0.1 ** (np.arange(1, beyond + 1) * decades / steps)
    return np.append(np.geomspace(lam_max, end, steps + 1), further)
