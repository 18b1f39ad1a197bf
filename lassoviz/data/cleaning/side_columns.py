"""Columns that are not features, but must stay with their rows: weights, groups and dates."""

import numpy as np
import pandas as pd

from lassoviz.data.cleaning.cells import Column, common_unit, refuse_strays
from lassoviz.data.cleaning.columns import DATES, Columns
from lassoviz.data.cleaning.dates import times_of
from lassoviz.data.cleaning.features import SERIAL_DATES
from lassoviz.data.cleaning.levels import levels_of
from lassoviz.data.sources import Target, series_of
from lassoviz.data.wording import rows_called, tidy
from lassoviz.maths.checks import Array, Indices, Mask

DATED_SHARE = 0.9  # of the rows, for a column to date the table


def side_column(columns: Columns, given: Target, role: str) -> Column:
    """The cells of the rows in use, from a column's name or a value for each row of the table."""
    if np.isscalar(given):
        return columns.cells(columns.positions([str(given)])[0])
    return series_of(given, columns.table.cells, role).iloc[columns.rows]


def weights_of(columns: Columns, given: Target) -> Array:
    role, reader = "sample_weight", columns.reader
    cells = side_column(columns, given, role)
    unit = common_unit(reader.sample(cells, role)) or ""
    weights = reader.numbers(cells, reader.notation(cells, role, unit))
    refuse_strays(cells, role, weights)
    refuse_rows(cells, ~(weights >= 0), f"`{role}` is missing or negative")
    return weights


def codes_of(columns: Columns, given: Target, role: str) -> Indices:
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


def dates_of(columns: Columns) -> tuple[Array | None, str]:
    """When each row is from, and the name of the column that says so."""
    index = columns.row_labels
    if isinstance(index, pd.DatetimeIndex | pd.PeriodIndex) and not index.hasnans:
        return times_of(index.to_series()), tidy(index.name or "the index")
    for j, kind in sorted(columns.left_out.items()):
        if kind in (DATES, SERIAL_DATES):
            times = pd.Series(times_of(columns.cells(j)) if kind == DATES else columns.values(j))
            if times.notna().mean() >= DATED_SHARE and times.nunique() > 1:
                return np.asarray(times.ffill().bfill(), dtype=float), columns.names[j]
    return None, ""
