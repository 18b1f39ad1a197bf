"""Recognize numbers such as −999 that stand for a missing value."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lassoviz.maths.checks import Array, Indices

NINES = re.compile(r"9+([78]|\.9+)?")
APART, FAR, VERY_FAR = 0.25, 3, 9  # gaps, as multiples of the range of the other numbers
MOST_CODES = 3  # at one end, as a survey has for 'refused', 'unknown' and 'not asked'
MANY_VALUES = 8


class End(NamedTuple):
    """The least or the greatest values of a column, and how they stand to the rest."""

    values: list[float]
    gap: float
    is_repeated: bool
    is_only_negative: bool
    rest_is_varied: bool  # unlike the few doses of an experiment, which may lie far apart

    @property
    def are_nines(self) -> bool:
        return all(NINES.fullmatch(f"{abs(value):.15g}") for value in self.values)

    @property
    def is_surely_a_code(self) -> bool:
        is_apart = self.gap > FAR or (self.is_only_negative and self.rest_is_varied)
        return self.are_nines and max(self.values) < -10 and is_apart

    @property
    def may_be_a_code(self) -> bool:
        digits = len(str(int(abs(self.values[-1]))))
        if self.is_odd_negative:
            return True
        if self.are_nines and self.is_repeated:
            return self.gap > (1 if digits > 2 else FAR)
        if self.are_nines:
            return digits > 1 and self.gap > (FAR if digits > 2 else VERY_FAR)
        is_far = self.gap > (FAR if self.values[0] < -10 else VERY_FAR)
        return is_far and self.is_repeated and self.rest_is_varied

    @property
    def is_odd_negative(self) -> bool:
        """Such as −1 among ages."""
        are_whole = all(value.is_integer() for value in self.values)
        stands_out = self.is_repeated or self.gap > FAR
        return self.is_only_negative and self.rest_is_varied and are_whole and stands_out


def suspect_columns(numbers: Array) -> Indices:
    """The columns whose least or greatest number is written briefly enough to be a code."""
    low, high = np.fmin.reduce(numbers), np.fmax.reduce(numbers)
    with np.errstate(over="ignore", invalid="ignore"):
        is_brief = (low < 0) & (low.round(2) == low) | (high >= 9) & (high.round(2) == high)
    return np.flatnonzero(is_brief)


def far_codes(column: Array, is_wide: bool) -> tuple[list[float], list[float]]:
    """The numbers in a column that surely mean missing, and those that may."""
    values, counts = np.unique(column[~np.isnan(column)], return_counts=True)
    sure: list[float] = []
    for side in (1, -1):  # the low end, and then the high end
        for end in far_ends(values[::side], counts[::side]):
            if end.is_surely_a_code:
                sure = end.values
                values, counts = values[len(sure) :], counts[len(sure) :]
                break
            # Among the columns of a wide table, a lone number far out will turn up by chance.
            if end.may_be_a_code and (end.is_repeated or not is_wide):
                return sure, end.values
    return sure, []


def far_ends(ordered: Array, counts: Indices) -> Iterator[End]:
    """Each way to set the first few of a column's distinct values apart from the rest."""
    for k in range(1, min(MOST_CODES, len(ordered) - 2) + 1):
        outer, rest = ordered[:k].tolist(), ordered[k:]
        gap = abs(rest[0] - outer[-1]) / (2 * abs(rest[0] - rest[len(rest) // 2]))
        if gap > APART and 0 not in outer:
            is_repeated = counts[:k].sum() >= 2 * k
            yield End(outer, gap, is_repeated, outer[-1] < 0 <= rest[0], len(rest) >= MANY_VALUES)
