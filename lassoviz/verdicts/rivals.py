"""The kept features that hold another at zero, or that push it off."""

from typing import NamedTuple

import numpy as np

from lassoviz.maths.checks import Array, Indices, Mask

MOST_RIVALS = 3
NEAR_COPY = 0.9  # of a correlation
JITTER = 1e-10  # twins may both be kept


class Rivals(NamedTuple):
    """For each feature a column of rows of the kept features, the chief first; -1 for none."""

    rows: Indices
    suffice: Mask  # whether taking them away would carry its pull past the wall


def holding_down(gram: Array, kept: Indices, sizes: Array, ridge: float, gaps: Array) -> Rivals:
    """The fewest kept features whose removal would move each pull by its signed gap.

    `gram` has a row for each kept feature: how far its weight, of size one, moves each pull.
    Who takes the most from a pull is no guide, as the others make up for one that is removed.
    So remove, one by one, whichever gains the most once the others have been refitted.
    """
    features, direction = np.arange(gram.shape[1]), np.sign(gaps)
    hessian = gram[:, kept] + ridge * np.eye(len(kept))
    inverse = np.linalg.inv(hessian + JITTER * np.diag(hessian.diagonal()))
    # Each feature goes its own way from here, so everything has a column for each.
    shares, weights, pivots = inverse @ gram, sizes[:, None], inverse.diagonal()[:, None]
    is_there, left = np.ones(gram.shape, bool), abs(gaps)
    rows, eliminated = [], list[Array]()
    for _ in range(min(MOST_RIVALS, len(kept))):
        gains = np.where(is_there, direction * shares * weights / np.where(is_there, pivots, 1), 0)
        top = np.where(is_there, gains, -np.inf).argmax(axis=0)
        chosen = top, features
        is_needed = (left >= 0) & (gains[chosen] > 0)
        rows.append(np.where(is_needed, top, -1))
        left = left - is_needed * gains[chosen]
        column = inverse[:, top] - sum(earlier * earlier[chosen] for earlier in eliminated)
        pivot = abs(column[chosen])
        shares = shares - column * (shares[chosen] / pivot)
        weights = weights - column * (np.broadcast_to(weights, gram.shape)[chosen] / pivot)
        pivots = np.maximum(pivots - column**2 / pivot, JITTER * pivots)
        eliminated.append(column / pivot**0.5)
        is_there[chosen] = False
    return Rivals(np.array(rows), left < 0)


def with_near_copies(rivals: Rivals, correlations: Array) -> Rivals:
    """Put first the kept features that are nearly copies of each, and more like it than its rivals.

    Their weights may be small, but they stand nearest to whatever a rival's removal sets free.
    """
    likeness, features = abs(correlations), np.arange(correlations.shape[1])
    named = np.where(rivals.rows >= 0, likeness[rivals.rows, features], 0).max(axis=0)
    nearest = (-likeness).argsort(axis=0)[: MOST_RIVALS - 1]
    is_near = likeness[nearest, features] > np.maximum(named, NEAR_COPY)
    rows = np.vstack([np.where(is_near, nearest, -1), rivals.rows])
    rows = np.take_along_axis(rows, (rows < 0).argsort(axis=0, kind="stable"), axis=0)
    return Rivals(rows[:MOST_RIVALS], rivals.suffice & (rows[MOST_RIVALS:] < 0).all(axis=0))


def pushing_off(pushes: Array) -> Indices:
    """The few rows that push hardest, given how hard each does."""
    hardest = (-pushes).argsort(kind="stable")[:MOST_RIVALS]
    return hardest[pushes[hardest] > max(0, pushes.max(initial=0) / 5)]
