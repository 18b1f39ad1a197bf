"""One Newton step: the exact minimum of a quadratic model plus the kinks of the penalty."""

from abc import ABC, abstractmethod

import numpy as np

from lassoviz.maths.checks import Array, Mask
from lassoviz.maths.chunks import chunks, rows_for_gram

DAMPING = 1e-12  # keeps dependent columns solvable. It shortens steps, but moves no optimum
LEAST_STIFFNESS = 1e-16  # a row's, once it is predicted without doubt
MOST_PIVOTS = 100  # beyond one for each term. The next Newton step carries on from there


class Curvature(ABC):
    """The Hessian of the deviance and the ridge term."""

    @abstractmethod
    def times(self, step: Array) -> Array:
        """How much this step takes from each pull."""

    @abstractmethod
    def solve(self, free: Mask, pulls: Array) -> Array:
        """The step in the `free` terms that cancels their pulls."""


class TermCurvature(Curvature):
    """As a matrix with a row for each term."""

    def __init__(self, design: Array, stiffnesses: Array, ridges: Array) -> None:
        self.matrix = hessian(design, stiffnesses, ridges, DAMPING)

    def times(self, step: Array) -> Array:
        return self.matrix @ step

    def solve(self, free: Mask, pulls: Array) -> Array:
        step = np.zeros(len(free))
        step[free] = np.linalg.solve(self.matrix[free][:, free], pulls[free])
        return step


class RowCurvature(Curvature):
    """By a matrix with a row for each row of data, since an elastic net may keep far more terms."""

    def __init__(self, design: Array, stiffnesses: Array, ridges: Array) -> None:
        self.design, self.roots, self.ridges = design, np.sqrt(stiffnesses), ridges
        self.yields = np.divide(1, ridges, out=np.zeros(len(ridges)), where=ridges > 0)
        self.summed = np.zeros(len(ridges), bool)  # the terms that `outer` is the sum over
        self.outer = np.zeros((len(stiffnesses), len(stiffnesses)))

    def times(self, step: Array) -> Array:
        forces: Array = self.roots**2 * (step @ self.design)
        return self.design @ forces + self.ridges * step

    def solve(self, free: Mask, pulls: Array) -> Array:
        """Woodbury's identity, with the terms that have no ridge solved for on the side."""
        ridged, bare = free & (self.ridges > 0), free & (self.ridges == 0)
        self.outer += self.sum_over(ridged & ~self.summed) - self.sum_over(self.summed & ~ridged)
        self.summed, yields = ridged, self.yields * ridged
        sides = np.vstack([(yields * pulls) @ self.design, self.design[bare]]) * self.roots
        solved = np.linalg.solve(self.outer + np.eye(len(self.outer)), sides.T).T
        reduced = sides[1:] @ solved.T
        bare_step = np.linalg.lstsq(reduced[:, 1:], pulls[bare] - reduced[:, 0])[0]
        step = yields * (pulls - self.design @ (self.roots * (solved[0] + bare_step @ solved[1:])))
        step[bare] = bare_step
        return np.asarray(step)

    def sum_over(self, terms: Mask) -> Array:
        chosen, total = np.flatnonzero(terms), np.zeros_like(self.outer)
        for some in chunks(len(chosen), rows_for_gram(len(total))):
            part = self.design[chosen[some]] * self.roots * self.yields[chosen[some], None] ** 0.5
            total += part.T @ part
        return total


def curvature_of(design: Array, stiffnesses: Array, ridges: Array) -> Curvature:
    """In whichever form is smaller, unless the ridge is too faint to divide by."""
    by_rows = np.count_nonzero(ridges > DAMPING**0.5 * stiffnesses.sum()) > design.shape[1]
    return (RowCurvature if by_rows else TermCurvature)(design, stiffnesses, ridges)


def hessian(design: Array, stiffnesses: Array, ridges: Array, damping: float) -> Array:
    roots, matrix = np.sqrt(stiffnesses + LEAST_STIFFNESS), np.diag(ridges)
    for rows in chunks(len(roots), rows_for_gram(len(design))):
        part = design[:, rows] * roots[rows]
        matrix += part @ part.T
    diagonal = matrix.diagonal()
    np.fill_diagonal(matrix, np.where(diagonal, diagonal * (1 + damping), 1))
    return matrix


def model_minimum(
    curvature: Curvature, pulls: Array, weights: Array, walls: Array, allowed: Array
) -> Array:
    """Solve for the terms that are in, let out those that cross zero, let in those that pull."""
    signs, has_kink = np.sign(weights), walls > 0
    for _ in range(MOST_PIVOTS + len(weights)):
        signs *= has_kink
        step = curvature.solve((signs != 0) | ~has_kink, pulls - walls * signs)
        crossing = (weights + step) * signs < 0
        if (mistaken := crossing & (weights == 0)).any():  # of several newcomers, never all
            signs[mistaken] = 0
            continue
        if crossing.any():
            step = stopped_at_zero(curvature, pulls, weights, walls, step, crossing)
        weights, pulls = weights + step, pulls - curvature.times(step)
        signs = np.sign(weights)
        if not crossing.any():
            entering = has_kink & (weights == 0) & (abs(pulls) > walls + allowed)
            if not entering.any():
                break
            signs[entering] = np.sign(pulls[entering])
    return weights


def stopped_at_zero(
    curvature: Curvature, pulls: Array, weights: Array, walls: Array, step: Array, crossing: Mask
) -> Array:
    """The step as far as its first crossing, which always gains; or further, if that gains more."""
    shares = np.divide(-weights, step, out=np.full(len(step), np.inf), where=crossing)

    def shortened(share: float) -> Array:
        return np.where(shares <= share, -weights, share * step)

    def gain(step: Array) -> float:
        smooth = step @ (pulls - curvature.times(step) / 2)
        return float(smooth - walls @ (abs(weights + step) - abs(weights)))

    tried = {shares.min(), np.median(shares[crossing]), 1.0}
    return max(map(shortened, sorted(tried)), key=gain)
