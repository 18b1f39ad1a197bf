"""Trace a whole path in stretches, and keep only what is proved optimal against every column."""

import math
from contextlib import suppress
from itertools import islice

import numpy as np

from lassoviz.maths.checks import Array, Indices
from lassoviz.maths.exact.fits import Fit, SweptGram, UpdatedQR
from lassoviz.maths.exact.homotopy import NOISE, Point, least_angle_steps
from lassoviz.maths.exact.knots import Knots
from lassoviz.maths.exact.problems import Problem, TallProblem
from lassoviz.maths.exact.proof import optimal_rows
from lassoviz.maths.exact.stretches import Stretch, joined
from lassoviz.maths.work import Progress

LONGEST_STRETCH = 160


class Tracer:
    """The proved part of a path, and the λ, weights and pulls from which it carries on."""

    def __init__(self, problem: Problem, lam_min: float, exits: bool) -> None:
        self.problem, self.lam_min, self.exits = problem, lam_min, exits
        self.lam, self.pulls = problem.lambda_max, problem.first_pulls
        self.weights = np.zeros(problem.p)
        self.proved = [Stretch(np.array([self.lam]), np.arange(0), np.zeros((1, 0)))]
        self.stalls = 0  # stretches in a row in which λ has all but stood still
        self.fit: Fit
        if isinstance(problem, TallProblem):
            self.fit, self.least_room = SweptGram(problem), problem.p
        else:  # short columns are cheap, so more of them are let into the working set
            self.fit, self.least_room = UpdatedQR(problem), max(problem.n, 300, 30_000 // problem.n)
        self.room = self.least_room

    def extend(self) -> None:
        """Follow one more stretch and keep what is optimal. If nothing is, try harder next time."""
        stretch = self.follow(self.working_set())
        if stretch.lambdas[-1] > self.lam_min:
            stretch = stretch.paused(len(stretch.lambdas))
        count, pulls = optimal_rows(
            self.problem, stretch, self.pulls, self.fit.tolerance, self.exits
        )
        if count == len(stretch.lambdas) and stretch.lambdas[-1] == self.lam_min:
            self.proved.append(stretch.rows(1))
            self.lam = self.lam_min
        elif count < 3 or self.stalls > self.problem.p:  # three: the start, a knot, and a pause
            self.try_harder()
        elif count < len(stretch.lambdas):
            stretch = stretch.paused(count)
            self.keep(stretch, self.problem.pulls(stretch.columns, stretch.weights[-1]))
        else:
            self.keep(stretch, pulls)

    def working_set(self) -> Indices:
        """The active columns, and those closest to either wall."""
        p, chosen = self.problem.p, self.weights != 0
        # Equally many each way, since columns with a common factor swing together.
        each_way = 1 + (np.count_nonzero(chosen) + self.room) // 2
        if each_way > p / 4:
            return np.arange(p)
        ranked = (self.pulls / self.problem.prices).argpartition([each_way, p - each_way])
        chosen[ranked[:each_way]] = chosen[ranked[-each_way:]] = True
        return np.flatnonzero(chosen)

    def follow(self, columns: Indices) -> Stretch:
        """The present place, and the next knots as they would be with no other columns."""
        weights, prices = self.weights[columns], self.problem.prices[columns]
        length = LONGEST_STRETCH
        if len(columns) < self.problem.p:  # early knots are far apart, and soon outrun the set
            length = min(length, 22 + int(np.count_nonzero(weights)) // 4)
        knots = [(self.lam, weights)]
        with suppress(np.linalg.LinAlgError):  # the stretch ends where the fit gives up
            self.fit.restart(columns, weights != 0)
            point = Point(self.lam, weights, self.pulls[columns], prices, self.exits)
            knots.extend(islice(least_angle_steps(point, self.fit, self.lam_min), length))
        lambdas, rows = (np.array(part) for part in zip(*knots, strict=True))
        rows[abs(rows) <= 2 * NOISE] = 0
        used = rows.any(axis=0)
        return Stretch(lambdas, columns[used], rows.compress(used, axis=1))

    def keep(self, stretch: Stretch, pulls: Array) -> None:
        """Add the knots of a paused stretch to the path, and move on to its pause."""
        self.proved.append(stretch.rows(1, -1))
        self.stalls = self.stalls + 1 if stretch.lambdas[-1] > self.lam * (1 - 1e-9) else 0
        self.lam, self.pulls = float(stretch.lambdas[-1]), pulls
        self.weights[:] = 0
        self.weights[stretch.columns] = stretch.weights[-1]
        self.room = max(self.least_room, self.room // 2)

    def try_harder(self) -> None:
        """Look at more columns; failing that, keep more digits; failing that, give up aloud."""
        if self.room < self.problem.p:
            self.room *= 2
        elif isinstance(self.fit, SweptGram):
            self.fit, self.stalls = UpdatedQR(self.problem), 0
        else:
            raise ArithmeticError(
                f"rounding keeps the path from being optimal below λ = {self.lam:.6g}: some "
                "columns are too nearly dependent. Remove or rescale them, or raise lam_min"
            )

    def fraction_done(self) -> float:
        """A guess, by the size of the model or by how far log λ has fallen."""
        problem = self.problem
        filled = int(np.count_nonzero(self.weights)) / (1 + min(problem.n, problem.p))
        if not self.lam_min:
            return filled
        top = problem.lambda_max
        return max(filled, math.log(top / self.lam) / math.log(top / self.lam_min))


def trace(
    problem: Problem, lam_min: float, progress: Progress | None = None, exits: bool = True
) -> Knots:
    """The Lasso path from λmax down to `lam_min`, or without `exits` that of plain LARS."""
    tracer, done = Tracer(problem, lam_min, exits), 0.0
    while tracer.lam > lam_min:
        if progress:
            progress(done := max(done, tracer.fraction_done()))
        with np.errstate(all="ignore"):  # a column that stands still waits for ever
            tracer.extend()
    if progress:
        progress(1.0)
    return joined(tracer.proved, problem)
