"""A curved path: solutions on a grid of λs, from which any other λ is a few steps away."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from lassoviz.maths.checks import Array
from lassoviz.maths.chunks import Progress
from lassoviz.maths.curved.descent import Solver, curved_solutions
from lassoviz.maths.curved.newton import unbounded
from lassoviz.maths.knots import Knots, joined
from lassoviz.maths.problem import ROUNDING, Problem
from lassoviz.maths.tracing import Path

STOPS = 100  # from λmax to the end, unless that leaves fewer than...
FEWEST_A_DECADE = 33
TALL_END, WIDE_END = 1e-3, 1e-2  # shares of λmax
DECADES_BEYOND = 8  # the end. Any lower λ is reached in one leap


def usual_end(problem: Problem) -> float:
    return problem.lam_max * (TALL_END if problem.n >= problem.p else WIDE_END)


class CurvedPath(Path):
    def __init__(self, problem: Problem, lam_min: float, progress: Progress | None = None) -> None:
        super().__init__(problem, problem.lam_max, lam_min, progress)
        self.end = min(lam_min or usual_end(problem), self.lam_max)
        self._solver, self._grid = Solver(problem), grid(self.lam_max, self.end, not lam_min)
        self._parts = [
            self._solver.knots(self._grid[:1], self._solver.terms_of(problem.alone)[None])
        ]
        self._traced = self._solved = self._parts[0]
        self._descent: Iterator[Knots] | None = None

    def _trace(self, lam: float) -> Knots:
        """The grid's solutions, down to `lam` at least."""
        needed = min(1 + int(np.count_nonzero(self._grid > lam)), len(self._grid))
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
        wanted = np.unique(np.append(lams, self.lam_max))[::-1]
        if not np.array_equal(wanted, self._solved.lambdas):
            self._solved = self._solve(wanted)
        return self._solved

    def _solve(self, lambdas: Array) -> Knots:
        traced, solver = self._trace(lambdas[-1]), self._solver
        rows = []
        for lam in lambdas:
            terms = solver.terms_of(traced.solution(max(lam, traced.lambdas[-1])))
            rows.append(solver.solve(lam, terms))
        if lambdas[-1] == 0 < self.lam_max:
            self._check_bounded(rows[-1])
        return solver.knots(lambdas, np.array(rows))

    def _check_bounded(self, terms: Array) -> None:
        design = self.problem.design(np.arange(self.problem.p))
        if unbounded(self.problem.target, design, terms).any():
            raise ValueError(
                "the classes are separable, in some rows at least, so at λ = 0 the weights would "
                "be infinite. Use a λ above zero"
            )

    def _down_to(self, lam: float) -> Knots:
        traced = self._trace(lam)
        above = traced.only_at(traced.lambdas[traced.lambdas > lam * (1 + ROUNDING)])
        last = self._covering(np.array(lam)).only_at(np.array([lam]))
        return joined([above, last])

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
