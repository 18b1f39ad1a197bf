"""Clear most columns all along a stretch of the path, from their pulls at its two ends."""

import numpy as np

from lassoviz.maths.checks import Array


def pull_bounds(residuals: Array, first_pulls: Array, last_pulls: Array) -> Array:
    """The most that each column, no longer than one, can pull on any of these rows of residuals.

    Divided by λ, residuals stay close to the chord between their ends. On the chord no pull is
    larger than at one of the ends, and off it a pull changes by at most the distance strayed.
    """
    moves = residuals - residuals[0]
    chord = moves[-1]
    along = np.clip(moves @ chord / (chord @ chord or 1), 0, 1)
    stray = np.linalg.norm(moves - along[:, None] * chord, axis=1).max()
    return np.asarray(np.maximum(abs(first_pulls), abs(last_pulls)) + stray)
