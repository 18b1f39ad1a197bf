"""One Newton step: the exact minimum of a quadratic model plus the kinks of the penalty."""

from abc import ABC, abstractmethod

import numpy as np

from lassoviz.maths.checks import Array, Mask
from lassoviz.maths.chunks import chunks, rows_for_gram

DAMPING = 1e-12  # keeps dependent columns solvable. It shortens steps, but moves no optimum
LEAST_STIFFNESS = 1e-16  # a row's, once it is predicted without doubt
FAINTEST_RIDGE = 1e-10  # of the curvature that a column has of its own
WIDEST = 3  # terms a row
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


class RowSums:
    """Σ yield·z·zᵀ over some terms z. From one step or λ to the next, few terms come or go."""

    def __init__(self, design: Array) -> None:
        self.design, self.yields = design, np.zeros(len(design))
        self.total: float | Array = 0.0

    def updated(self, yields: Array) -> Array:
        both = np.flatnonzero((yields > 0) & (self.yields > 0))
        growth = yields[both[0]] / self.yields[both[0]] if both.size else 0  # the same for most
        changes = yields - growth * self.yields
        changed = np.flatnonzero(abs(changes) > DAMPING * yields)
        n = self.design.shape[1]
        total: Array = np.full((n, n), growth) * self.total
        for some in chunks(len(changed), rows_for_gram(n)):
            part = self.design[changed[some]]
            total += (part.T * changes[changed[some]]) @ part
        self.yields, self.total = yields, total
        return total


class RowCurvature(Curvature):
    """By a matrix with a row for each row of data, since an elastic net may keep far more terms."""

    def __init__(self, sums: RowSums, stiffnesses: Array, ridges: Array) -> None:
        self.sums, self.design, self.ridges = sums, sums.design, ridges
        self.stiffnesses = stiffnesses + LEAST_STIFFNESS

    def times(self, step: Array) -> Array:
        forces: Array = self.stiffnesses * (step @ self.design)
        return self.design @ forces + self.ridges * step

    def solve(self, free: Mask, pulls: Array) -> Array:
        """Woodbury's identity, with the terms that have no ridge solved for on the side."""
        ridged, bare = free & (self.ridges > 0), free & (self.ridges == 0)
        yields = np.divide(1, self.ridges, out=np.zeros(len(free)), where=ridged)
        matrix = self.sums.updated(yields) + np.diag(1 / self.stiffnesses)
        sides = np.vstack([(yields * pulls) @ self.design, self.design[bare]])
        solved = np.linalg.solve(matrix, sides.T).T
        reduced = sides[1:] @ solved.T
        bare_step = np.linalg.lstsq(reduced[:, 1:], pulls[bare] - reduced[:, 0])[0]
        step = yields * (pulls - self.design @ (solved[0] + bare_step @ solved[1:]))
        step[bare] = bare_step
        return np.asarray(step)


def curvature_of(sums: RowSums, stiffnesses: Array, ridges: Array) -> Curvature:
    """In whichever form is smaller. That by rows divides by the ridges, so they get a floor."""
    terms, n = sums.design.shape
    if np.count_nonzero(ridges) <= n and terms <= WIDEST * n:
        return TermCurvature(sums.design, stiffnesses, ridges)
    floor = FAINTEST_RIDGE * stiffnesses.sum() * ((ridges > 0) | ~ridges.any())
    return RowCurvature(sums, stiffnesses, np.maximum(ridges, floor))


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
