"""Columns that are not features, but must stay with their rows: weights, groups and dates."""

from collections import Counter

import numpy as np
import pandas as pd

from lassoviz.data.cleaning.cells import (
    BARE,
    Column,
    Sample,
    common_unit,
    is_numeric,
    refuse_strays,
)
from lassoviz.data.cleaning.columns import DATES, ROW_NUMBERS, TableColumns
from lassoviz.data.cleaning.dates import (
    BIRTH,
    are_serial_dates,
    holds_dates,
    times_by_year,
    times_of,
)
from lassoviz.data.cleaning.levels import levels_of
from lassoviz.data.sources import Target, series_of
from lassoviz.data.wording import rows_called, tidy
from lassoviz.maths.checks import Array, Indices, Mask

DATED_SHARE = 0.9  # of the rows, for a column to date the table
EARLIEST = 1000  # no year or serial date is a smaller number
FIRST_COLUMNS, SAMPLED_ROWS = 30, 30  # searched for dates


def side_column(columns: TableColumns, given: Target, role: str) -> Column:
    """The cells of the rows in use, from a column's name or a value for each row of the table."""
    if np.isscalar(given):
        return columns.cells(columns.positions([str(given)])[0])
    return series_of(given, columns.table.cells, role).iloc[columns.rows]


def weights_of(columns: TableColumns, given: Target) -> Array:
    role, reader = "sample_weight", columns.reader
    cells = side_column(columns, given, role)
    unit = common_unit(reader.sample(cells, role)) or ""
    weights = reader.numbers(cells, reader.notation(cells, role, unit))
    refuse_strays(cells, role, weights)
    refuse_rows(cells, ~(weights >= 0), f"`{role}` is missing or negative")
    return weights


def codes_of(columns: TableColumns, given: Target, role: str) -> Indices:
    """A number from 0 up for each label, in the labels' order."""
    cells = side_column(columns, given, role)
    if cells.dtype.kind in "iufM":
        codes, _ = pd.factorize(cells, sort=True)
        is_missing = codes < 0
    else:
        levels = levels_of(cells, role, columns.reader, declared=True)
        codes, is_missing = levels.codes, levels.is_missing
    refuse_rows(cells, is_missing, f"`{role}` is missing")
    return codes


def refuse_rows(cells: Column, is_bad: Mask, problem: str) -> None:
    if is_bad.any():
        raise ValueError(f"{problem} in {rows_called(cells.index[is_bad])}")


def dates_of(columns: TableColumns) -> tuple[Array | None, str]:
    """When each row is from, and the name of the column that says so."""
    index = columns.row_labels
    if isinstance(index, pd.DatetimeIndex | pd.PeriodIndex) and not index.hasnans:
        return times_of(index.to_series()), tidy(index.name or "the index")
    # Dates order the rows even if `features` or `exclude` leaves them out.
    searched = sorted({*columns.left_out, *range(min(FIRST_COLUMNS, len(columns.names)))})
    # A date of birth tells a person's age, not when the row is from.
    searched = [j for j in searched if j != columns.target and not BIRTH.search(columns.names[j])]
    searched = [j for j in searched if not (j in columns.place and columns.values(j)[0] < EARLIEST)]
    for j in searched:
        times = times_in(columns, j)
        if times.notna().mean() >= DATED_SHARE and times.nunique() > 1:
            return np.asarray(times.ffill().bfill(), dtype=float), columns.names[j]
    for j in searched:
        is_id = columns.left_out.get(j) == ROW_NUMBERS
        if not is_id and (order := times_by_year(columns.cells(j))) is not None:
            return order, columns.names[j]
    return None, ""


def times_in(columns: TableColumns, j: int) -> Column:
    """A column's dates as numbers, or nothing if it holds no dates."""
    cells = columns.cells(j)
    if j in columns.place or is_numeric(cells):
        values = columns.values(j) if j in columns.place else columns.reader.numbers(cells, BARE)
        return pd.Series(values if are_serial_dates(values, columns.table.headings[j]) else [])
    sample: Sample = Counter(map(tidy, cells.iloc[:: 1 + len(cells) // SAMPLED_ROWS].dropna()))
    is_dates = columns.left_out.get(j) == DATES or holds_dates(cells, sample)
    return pd.Series(times_of(cells) if is_dates else [])
