"""Recognize numbers such as −999 that stand for a missing value."""

import re

import numpy as np

from lassoviz.data.cleaning.cells import BARE
from lassoviz.data.cleaning.columns import TableColumns
from lassoviz.data.wording import counted, listed, rows_called
from lassoviz.maths.checks import Array, Indices

NINES = re.compile(r"9+([78]|\.9+)?")
ON_QUESTIONNAIRES = {-9, -8, -7, -1, 9, 66, 77, 88, 97, 98, 99}
APART, FAR, VERY_FAR, ABSURD = 0.25, 3, 9, 1000  # gaps, in ranges of the other numbers
MOST_CODES = 3  # at one end, as a survey has for 'refused', 'unknown' and 'not asked'
MANY_VALUES = 8
SURE_BELOW = -10  # −9 may be real
WELL_USED = 3  # rows
WIDE = 100  # columns


class End:
    """The k least or greatest of a column's distinct values, and how they stand to the rest."""

    def __init__(self, ordered: Array, counts: Indices, k: int) -> None:
        self.values: list[float] = ordered[:k].tolist()
        self.rest, self.next_count = ordered[k:], counts[k]
        self.hole = abs(ordered[k] - ordered[k - 1])
        self.gap = self.hole / (2 * abs(self.rest[0] - self.rest[len(self.rest) // 2]))
        self.is_repeated = sum(counts[:k]) >= 2 * k
        self.is_only_negative = ordered[k - 1] < 0 <= ordered[k]
        self.rest_is_varied = len(self.rest) >= MANY_VALUES  # a few doses may lie far apart

    @property
    def are_nines(self) -> bool:
        return all(NINES.fullmatch(f"{abs(value):.15g}") for value in self.values)

    @property
    def is_surely_a_code(self) -> bool:
        """Such as −999."""
        is_telling = self.is_repeated or self.gap > APART or self.values[-1] < -100
        is_apart = self.gap > FAR or (self.is_only_negative and self.rest_is_varied and is_telling)
        return self.are_nines and max(self.values) < SURE_BELOW and is_apart

    @property
    def may_be_a_code(self) -> bool:
        return self.gap > self.suspect_gap or self.is_off_the_scale

    @property
    def suspect_gap(self) -> float:
        """The more the values look like a code, the less they need to stand apart."""
        size = abs(self.values[-1])
        if self.is_only_negative and self.rest_is_varied and not np.any(np.mod(self.values, 1)):
            return APART if self.is_repeated else FAR
        if self.are_nines and self.is_repeated and not self.rest_are_prices:
            return 1 if size > 10 else FAR
        if self.are_nines and size > 10:
            return FAR if size > 100 else VERY_FAR
        if self.is_repeated and self.rest_is_varied:
            return FAR if self.values[0] < -10 else VERY_FAR
        return ABSURD if self.rest_is_varied or self.is_only_negative else np.inf

    @property
    def rest_are_prices(self) -> bool:
        """Beside 199 and 499, there is nothing odd in 999."""
        return bool(np.mean(self.rest // 1 % 10 == 9) > 0.5)

    @property
    def is_off_the_scale(self) -> bool:
        """Such as −1 below ages, or 9 above answers from 1 to 5."""
        if not (self.is_repeated and self.values[0] in ON_QUESTIONNAIRES):
            return False
        steps = abs(np.diff(self.rest[:MANY_VALUES]))
        if self.is_only_negative:
            return bool(self.hole > 1.5 * np.median(steps))
        is_scale = self.rest[-1] in (0, 1) and self.rest[0] <= 10 and (steps == 1).all()
        return bool(is_scale and self.next_count >= WELL_USED and self.hole > 3)


def read_missing_codes(columns: TableColumns) -> list[str]:
    """Blank the numbers that surely mean missing, with a caution. Refuse those that only may."""
    found = []
    for k in suspect_columns(columns.numbers):
        j, values = columns.numeric[k], columns.numbers[:, k]
        if j in columns.as_written or j in columns.left_out:
            continue
        sure, doubtful = far_codes(values, is_wide=len(columns.numeric) > WIDE)
        if doubtful:
            is_code = np.isin(values, doubtful)
            rest = values[~is_code & ~np.isin(values, sure)]
            raise ValueError(
                f"The column {columns.names[j]!r} has {spelled(doubtful)} in "
                f"{rows_called(columns.row_labels[is_code])}, apart from its other numbers "
                f"({np.nanmin(rest):g} to {np.nanmax(rest):g}). If that means missing, list it in "
                "the option `missing`; if it is real, list the column in `as_written`"
            )
        if sure:
            is_code = np.isin(values, sure)
            values[is_code] = np.nan
            columns.notations[j] = columns.notations.get(j, BARE)._replace(codes=tuple(sure))
            found.append(f"{spelled(sure)} in {columns.names[j]} ({counted(is_code.sum(), 'row')})")
    caution = f"Read as missing: {listed(found)}. If real, list the column in `as_written`."
    return [caution] if found else []


def spelled(codes: list[float]) -> str:
    return listed(f"{code:.15g}" for code in codes)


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
        for k in range(1, min(MOST_CODES, len(values) - 2) + 1):
            end = End(values[::side], counts[::side], k)
            if 0 in end.values:
                break
            if not (end.gap > APART or end.is_only_negative):
                continue
            if end.is_surely_a_code:
                sure = end.values
                values, counts = values[len(sure) :], counts[len(sure) :]
                break
            # Among the columns of a wide table, a lone number far out will turn up by chance.
            if end.may_be_a_code and (end.is_repeated or not is_wide):
                return sure, end.values
    return sure, []
