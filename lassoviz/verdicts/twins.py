"""Find the columns that are copies of one another, without comparing every pair."""

import numpy as np

from lassoviz.maths.checks import Indices
from lassoviz.maths.problem import Problem


def originals(problem: Problem) -> Indices:
    """For each column, the first one with which its correlation is ±1: often itself."""
    X, means, spreads, weights = problem.X, problem.means, problem.spreads, problem.row_weights
    # Copies have projections of one length in any direction, and other columns almost never do.
    direction = np.random.default_rng(0).standard_normal(problem.n)
    direction = (direction - direction.mean()) / problem.n**0.5
    varying = np.flatnonzero(spreads)
    projections = abs(direction @ X)[varying] / spreads[varying]
    order = projections.argsort()
    alike = np.diff(projections[order]) < 1e-6
    starts, ends = np.flatnonzero(np.diff(alike, prepend=False, append=False)).reshape(-1, 2).T
    first = np.arange(problem.p)
    for start, end in zip(starts, ends, strict=True):
        suspects = np.sort(varying[order[start : end + 1]])
        while len(suspects) > 1:
            columns = (X[:, suspects] - means[suspects]) / spreads[suspects]
            is_copy = abs((weights * columns[:, 0]) @ columns) / problem.n > 1 - 1e-11
            is_copy[0] = True
            first[suspects[is_copy]] = suspects[0]
            suspects = suspects[~is_copy]
    return first


def twins(problem: Problem, originals: Indices) -> dict[int, Indices]:
    """For each feature that has any, its copies that the penalty cannot tell from it."""
    prices = problem.penalized * problem.scales / np.where(problem.spreads, problem.spreads, 1)
    found = {}
    for original in np.flatnonzero(np.bincount(originals) > 1):
        copies = np.flatnonzero(originals == original)
        for j in copies.tolist():
            alike = abs(prices[copies] - prices[j]) <= 1e-9 * prices[j]
            if alike.sum() > 1:
                found[j] = copies[alike & (copies != j)]
    return found
