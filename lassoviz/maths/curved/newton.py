"""The sure way to one solution on a few columns: proximal Newton steps, each checked for descent.

A *design* has a row for each term: a column of unit variance, or the intercept's column of ones.
"""

from typing import NamedTuple

import numpy as np

from lassoviz.maths.checks import Array, Mask
from lassoviz.maths.curved.quadratic import Curvature, RowSums, curvature_of, model_minimum
from lassoviz.maths.deviances import Loss
from lassoviz.maths.optimality import excess
from lassoviz.maths.span import SMALLEST_SINE, independent_directions

MOST_STEPS = 200
MOST_HALVINGS = 50
ROUNDING = 1e-13  # of the largest pull that there could be, or of the objective
LAST_RESORT = 1e4  # times rounding: near enough, if the steps get no nearer
CERTAIN = 1e-6  # a row whose dμ/dη is below this is predicted without doubt


class Target(NamedTuple):
    """What the scores η are judged by. Each method takes one row of scores, or many."""

    y: Array
    row_weights: Array
    loss: Loss

    def deviance(self, eta: Array) -> Array:
        return self.loss.deviances(self.y, eta) @ self.row_weights

    def forces(self, eta: Array, rows: slice = slice(None)) -> Array:
        """Each row's part in a pull: 2s(y − μ)."""
        forces = self.y[rows] - self.loss.mean(eta)
        forces *= 2 * self.row_weights[rows]
        return forces

    def stiffnesses(self, eta: Array, rows: slice = slice(None)) -> Array:
        """How fast each row's force falls as its score rises."""
        return self.loss.slopes(self.loss.mean(eta)) * (2 * self.row_weights[rows])

    def rounding(self) -> float:
        """The smallest pull that can be told from zero."""
        return ROUNDING * float(self.row_weights @ abs(self.y))


class TermPenalty(NamedTuple):
    """Σ walls·|w| + ridges·w²/2, and by how much each pull may miss its condition."""

    walls: Array
    ridges: Array
    allowed: Array

    def cost(self, weights: Array) -> float:
        return float(self.walls @ abs(weights) + self.ridges @ weights**2 / 2)

    def misses(self, pulls: Array, weights: Array) -> Array:
        """Each miss as a multiple of what is allowed."""
        return excess(pulls - self.ridges * weights, weights, self.walls) / self.allowed


def minimize(
    target: Target, design: Array, penalty: TermPenalty, weights: Array, sums: RowSums | None = None
) -> Array:
    """The weights that minimize deviance + penalty, from these. `sums` may be kept for reuse."""
    sums = sums or RowSums(design)
    eta = weights @ design
    value = float(target.deviance(eta)) + penalty.cost(weights)
    curvature: Curvature | None = None
    for _ in range(MOST_STEPS):
        forces = target.forces(eta)
        pulls = design @ forces
        misses = penalty.misses(pulls, weights)
        if misses.max() <= 1:
            return weights
        if curvature is None or not target.loss.is_quadratic:
            curvature = curvature_of(sums, target.stiffnesses(eta), penalty.ridges)
        smooth_pulls = pulls - penalty.ridges * weights
        goal = model_minimum(curvature, smooth_pulls, weights, penalty.walls, penalty.allowed / 2)
        noise = ROUNDING * float(abs(forces) @ abs(eta))  # in the deviance, from that in η
        for _ in range(MOST_HALVINGS):
            eta = goal @ design
            reached = float(target.deviance(eta)) + penalty.cost(goal)
            if reached <= value + ROUNDING * value + noise:
                break
            goal = (weights + goal) / 2
        weights, value = goal, reached
    if (misses * penalty.allowed <= penalty.allowed + LAST_RESORT * target.rounding()).all():
        return weights
    raise ArithmeticError(
        "rounding keeps the weights from being optimal: some columns are too nearly dependent. "
        "Remove or rescale them, or raise λ"
    )


def free_fit(target: Target, design: Array, weights: Array) -> tuple[Array, Mask]:
    """The fit with no penalty, and which of its weights would grow without limit."""
    zeros = np.zeros(len(design))
    penalty = TermPenalty(zeros, zeros, np.full(len(design), target.rounding() or 1))
    weights = minimize(target, design, penalty, weights)
    return weights, unbounded(target, design, weights)


def unbounded(target: Target, design: Array, weights: Array) -> Mask:
    """The terms that only rows predicted without doubt have any say in: more is always better."""
    counts = target.row_weights > 0
    is_certain = target.loss.slopes(target.loss.mean(weights @ design)) < CERTAIN
    if not (counts & is_certain).any():
        return np.zeros(len(design), bool)
    settled, moving = (
        independent_directions(design[:, rows])[0] for rows in (counts & ~is_certain, counts)
    )
    return np.asarray((moving**2).sum(axis=1) - (settled**2).sum(axis=1) > SMALLEST_SINE)
