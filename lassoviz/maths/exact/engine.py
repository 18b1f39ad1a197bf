"""Trace a path in stretches, and keep only what is proved optimal against every column."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

import numpy as np

from lassoviz.maths.checks import Array, Indices
from lassoviz.maths.exact.factorizations import Factorization, SweptGram, UpdatedQR
from lassoviz.maths.exact.homotopy import NOISE, Point, least_angle_steps
from lassoviz.maths.exact.problems import UnitProblem
from lassoviz.maths.exact.proof import optimal_rows
from lassoviz.maths.exact.stretches import Stretch
from lassoviz.maths.objective import Solution

LONGEST_STRETCH = 160  # knots
FIRST_STRETCH = 22  # on a working set, which the early knots, being far apart, soon outrun
FEWEST_ROWS = 3  # of a stretch that gets anywhere: the start, a knot, and a pause
WIDEST_GRAM = 2  # columns a row. Beyond that the Gram matrix is too large, and QR is used
FEWEST_CANDIDATES = 300  # in a working set
CHEAP_CELLS = 30_000  # short columns cost next to nothing, so a working set has this many at least
STANDSTILL = 1e-9  # a fall in λ by less than this share of it


class Tracer:
    """The λ, weights and pulls from which a path carries on."""

    def __init__(
        self,
        problem: UnitProblem,
        lam_min: float,
        exits: bool = True,
        start: Solution | None = None,
    ) -> None:
        """Without `exits` the path is that of plain LARS. A `start` is a point on the path."""
        self.problem, self.lam_min, self.exits = problem, lam_min, exits
        self.lam, self.pulls = problem.lam_max, problem.first_pulls
        self.weights = np.zeros(problem.p)
        if start and start.lam < self.lam:
            self.lam, self.weights = start.lam, problem.units.unit_weights(start.weights)
            self.pulls = problem.pulls(*self.here()[1:])[0]
        self.stalls = 0  # stretches in a row in which λ has all but stood still
        self.sweeps = problem.p <= WIDEST_GRAM * problem.n
        self.fit: Factorization | None = None
        candidates = max(problem.n, FEWEST_CANDIDATES, CHEAP_CELLS // problem.n)
        self.room = self.least_room = problem.p if self.sweeps else candidates

    def here(self) -> Stretch:
        columns = np.flatnonzero(self.weights)
        return Stretch(np.array([self.lam]), columns, self.weights[None, columns])

    def stretches(self, lam: float) -> Iterator[Stretch]:
        """Move on until `lam` is passed. Each stretch ends with a pause, or at `lam_min`."""
        while self.lam > lam:
            with np.errstate(all="ignore"):  # a column that stands still waits for ever
                stretch = self.attempt()
            if stretch:
                yield stretch

    def attempt(self) -> Stretch | None:
        """Follow one more stretch and keep what is optimal. If nothing is, try harder next time."""
        self.fit = self.fit or (SweptGram if self.sweeps else UpdatedQR)(self.problem)
        stretch = self.follow(self.fit, self.working_set())
        if stretch.lambdas[-1] > self.lam_min:
            stretch = stretch.paused(len(stretch.lambdas))
        count, pulls = optimal_rows(
            self.problem, stretch, self.pulls, self.fit.tolerance, self.exits
        )
        is_sound = count == len(stretch.lambdas)
        if is_sound and stretch.lambdas[-1] == self.lam_min:
            self.fit = None  # its memory is better spent elsewhere
        elif count < FEWEST_ROWS or self.stalls > self.problem.p:
            self.try_harder()
            return None
        elif not is_sound:
            stretch = stretch.paused(count)
            pulls = self.problem.pulls(stretch.columns, stretch.weights[-1])
        self.move_to_end(stretch, pulls)
        return stretch

    def working_set(self) -> Indices:
        """The active columns, and those closest to either wall."""
        p, chosen = self.problem.p, self.weights != 0
        # Equally many each way, since columns with a common factor swing together.
        each_way = 1 + (np.count_nonzero(chosen) + self.room) // 2
        if 2 * each_way > p / 2:
            return np.arange(p)
        ranked = (self.pulls / self.problem.prices).argpartition([each_way, p - each_way])
        chosen[ranked[:each_way]] = chosen[ranked[-each_way:]] = True
        return np.flatnonzero(chosen)

    def follow(self, fit: Factorization, columns: Indices) -> Stretch:
        """The present place, and the next knots as they would be with no other columns."""
        weights, prices = self.weights[columns], self.problem.prices[columns]
        length = LONGEST_STRETCH
        if len(columns) < self.problem.p:
            length = min(length, FIRST_STRETCH + int(np.count_nonzero(weights)) // 4)
        knots = [(self.lam, weights)]
        with suppress(np.linalg.LinAlgError):  # the stretch ends where the fit gives up
            fit.restart(columns, weights != 0)
            point = Point(self.lam, weights, self.pulls[columns], prices, self.exits)
            knots.extend(islice(least_angle_steps(point, fit, self.lam_min), length))
        lambdas, rows = (np.array(part) for part in zip(*knots, strict=True))
        rows[abs(rows) <= 2 * NOISE] = 0
        used = rows.any(axis=0)
        return Stretch(lambdas, columns[used], rows.compress(used, axis=1))

    def move_to_end(self, stretch: Stretch, pulls: Array) -> None:
        self.stalls = self.stalls + 1 if stretch.lambdas[-1] > self.lam * (1 - STANDSTILL) else 0
        self.lam, self.pulls = float(stretch.lambdas[-1]), pulls
        self.weights[:] = 0
        self.weights[stretch.columns] = stretch.weights[-1]
        self.room = max(self.least_room, self.room // 2)

    def try_harder(self) -> None:
        """Look at more columns; failing that, keep more digits; failing that, give up aloud."""
        if self.room < self.problem.p:
            self.room *= 2
        elif self.sweeps:
            self.sweeps, self.fit, self.stalls = False, None, 0
        else:
            raise ArithmeticError(
                f"rounding keeps the path from being optimal below λ = {self.lam:.6g}: some "
                "columns are too nearly dependent. Remove or rescale them, or raise lam_min"
            )

    def fraction_done(self, lam: float) -> float:
        """A guess at the share of the work down to `lam`, most of which is for large models."""
        problem = self.problem
        filled = int(np.count_nonzero(self.weights)) / (1 + min(problem.n, problem.p))
        fallen = (
            np.log(problem.lam_max / max(self.lam, lam)) / np.log(problem.lam_max / lam)
            if lam
            else 0
        )
        return float(max(filled, fallen) ** 2)
