"""From knot to knot: the one loop behind both LARS and the exact Lasso path.

As λ falls, weights and pulls head in a straight line for their values at the least-squares fit
on the active columns, and would get there at λ = 0. Divided by λ, and seen against the *time*
1/λ, they move at a constant velocity, that same fit, between walls that stand still: a pull
stays within ± its price, and a Lasso weight on its own side of zero. A knot is a wall being hit.
"""

import math
from collections.abc import Iterator

import numpy as np

from lassoviz.maths.checks import Array, Mask
from lassoviz.maths.exact.factorizations import Factorization
from lassoviz.maths.linear_algebra import add_multiple

NOISE = 1e-13  # a weight or a pull this small, with columns and y of length one, is rounding
MOST_TURNS = 300  # for each column, in one tie


class Point:
    """A place on the path. `now` has each active column's weight/λ and each other's pull/λ."""

    def __init__(self, lam: float, weights: Array, pulls: Array, prices: Array, exits: bool):
        self.lam, self.time, self.prices, self.exits = lam, 1 / lam, prices, exits
        self.active = abs(np.sign(weights))  # ones and zeros multiply faster than booleans
        self.now = np.where(weights, weights, pulls) / lam
        self.lower = np.where(weights, np.where((weights > 0) & exits, 0, -np.inf), -prices)
        self.upper = np.where(weights, np.where((weights < 0) & exits, 0, np.inf), prices)
        self.turns = 0  # since time last passed

    def next_wall(self, goal: Array) -> tuple[int, float]:
        """Which column hits a wall first on the way to `goal`, and after how long."""
        waits = np.maximum((self.upper - self.now) / goal, (self.lower - self.now) / goal)
        j = int(waits.argmin())
        wait, speed = waits.item(j), abs(goal.item(j))
        if speed > NOISE and wait * speed > NOISE * self.time:
            return j, wait
        speeds = abs(goal)
        waits[speeds <= NOISE] = np.inf
        due = waits * speeds <= NOISE * self.time
        if due.any():
            return self.break_tie(due, speeds), 0.0
        j = int(waits.argmin())
        return j, waits.item(j)

    def break_tie(self, due: Mask, speeds: Array) -> int:
        """Of the columns that press on a wall right now, the one to turn next.

        Turning them until none presses solves the tie's sign-constrained least squares. Taking
        the fastest is quick, but might cycle; taking the first cannot (Murty's rule).
        """
        self.turns += 1
        if self.turns > MOST_TURNS * len(due):
            raise np.linalg.LinAlgError("rounding keeps a tie from being settled")
        return int((due * speeds if self.turns <= 2 * len(due) else due).argmax())

    def advance(self, goal: Array, wait: float) -> None:
        """Let time pass. λ falls by at least one bit, so that knots stay distinct."""
        add_multiple(self.now, wait, goal)
        self.time += wait
        self.lam = min(1 / self.time, math.nextafter(self.lam, 0))
        self.turns = 0

    def turn(self, j: int, velocity: float) -> None:
        """Swap column j's pull for a weight of zero, or its weight for a pull of full price."""
        if self.active.item(j):
            price = self.prices.item(j)
            self.active[j], self.now[j] = 0.0, -math.copysign(price, velocity)
            self.lower[j], self.upper[j] = -price, price
        else:
            self.active[j], self.now[j] = 1.0, 0.0
            self.lower[j] = 0.0 if self.exits and velocity > 0 else -math.inf
            self.upper[j] = 0.0 if self.exits and velocity < 0 else math.inf

    def weights(self) -> Array:
        return self.now * self.active / self.time

    def weights_at(self, lam: float, goal: Array) -> Array:
        """The weights at a lower λ, if no wall is in the way."""
        return (lam * self.now + (1 - lam * self.time) * goal) * self.active


def least_angle_steps(
    point: Point, fit: Factorization, lam_min: float
) -> Iterator[tuple[float, Array]]:
    """Yield (λ, weights) at each knot below `point`, down to `lam_min`."""
    end = 1 / lam_min if lam_min else math.inf
    while True:
        goal = fit.goal  # head for least squares on the active features...
        j, wait = point.next_wall(goal)  # ...until a pull reaches λ, or a Lasso weight zero
        if not point.time + wait < end * (1 - NOISE):
            yield lam_min, point.weights_at(lam_min, goal)
            return
        if fit.toggle(j, not point.active.item(j)):  # feature j enters or leaves: a new goal
            if wait:
                point.advance(goal, wait)
            point.turn(j, goal.item(j))
            if wait:  # features that tie share one knot
                yield point.lam, point.weights()
