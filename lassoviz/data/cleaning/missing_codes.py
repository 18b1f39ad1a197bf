"""Recognize numbers such as −999 that stand for a missing value."""

import re

import numpy as np

from lassoviz.maths.checks import Array, Indices

NINES = re.compile(r"9+[789](\.9+)?|9")
FAR = 3  # the gap between a code and the true numbers, as a multiple of their range
MOST_CODES = 3  # on one side, as a survey has for 'refused', 'unknown' and 'not asked'
MANY_VALUES = 8


def suspect_columns(numbers: Array) -> Indices:
    """The columns whose least or greatest number is written briefly enough to be a code."""
    low, high = np.fmin.reduce(numbers), np.fmax.reduce(numbers)
    with np.errstate(over="ignore", invalid="ignore"):
        is_brief = (low < 0) & (low.round(2) == low) | (high >= 9) & (high.round(2) == high)
    return np.flatnonzero(is_brief)


def far_codes(column: Array, is_wide: bool) -> tuple[list[float], list[float]]:
    """The numbers in a column that surely mean missing, and those that may.

    Among the columns of a wide table, a lone 99 far above the rest will turn up by chance.
    """
    values, counts = np.unique(column[~np.isnan(column)], return_counts=True)
    sure: list[float] = []
    for side in (1, -1):  # the low end, and then the high end
        ordered, times = values[::side], counts[::side]
        for k in range(1, min(MOST_CODES, len(values) - 2) + 1):
            outer, rest = ordered[:k].tolist(), ordered[k:]
            gap = abs(rest[0] - outer[-1]) / (2 * abs(rest[0] - np.median(rest)))
            only_negative = side == 1 and outer[-1] < 0 <= rest[0]
            if gap <= (0.25 if only_negative else 1) or 0 in outer:
                continue
            is_repeated, is_varied = times[:k].max() > 1, len(rest) >= MANY_VALUES
            are_nines = all(NINES.fullmatch(f"{abs(value):.15g}") for value in outer)
            if are_nines and outer[-1] <= -97 and side == 1 and (only_negative or gap > FAR):
                sure = outer
                values, counts = values[k:], counts[k:]
                break
            if are_nines:
                is_code = gap > FAR and (is_repeated or (abs(outer[-1]) > 9 and not is_wide))
            else:
                is_code = is_repeated and is_varied and gap > (FAR if outer[-1] < 0 else FAR**2)
            if is_code or (only_negative and is_varied and (is_repeated or gap > FAR)):
                return sure, outer
    return sure, []
