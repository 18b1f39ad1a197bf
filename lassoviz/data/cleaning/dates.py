"""Recognize dates and times: as objects, as text, and as the numbers that stand for them."""

import re
import warnings

import numpy as np
import pandas as pd
from pandas.tseries.api import guess_datetime_format

from lassoviz.data.cleaning.cells import SAMPLE, Column, Sample, is_numeric
from lassoviz.data.wording import cell_text
from lassoviz.maths.checks import Array

MONTHS = "january february march april may june july august september october november december"
MONTH = "(" + "|".join(f"{month}|{month[:3]}" for month in MONTHS.split()) + r"|sept)\.?"
DAY = rf"""\d{{4}}[-/.]\d\d?[-/.]\d\d? | \d{{4}}-(0\d|1[012]) | \d\d?[-/.]\d\d?[-/.](\d\d){{1,2}}
         | (\d\d?[-\ ])?{MONTH}[-\ ](\d\d?,?\ )?(\d\d){{1,2}}"""
CLOCK = r"\d\d?:\d\d[\d:.,]* \ ?([ap]m|z|utc|[-+][\d:]+)?"
DATE = re.compile(rf"({DAY})([T\ ,]+{CLOCK})? | {CLOCK}", re.IGNORECASE | re.VERBOSE)
DATE_WORD = r"(date(time)?|timestamp|datum|fecha|dob|дата)"
DATE_HEADING = re.compile(  # but not update, candidates or sales_to_date
    rf"(?i:(?<![^\W_])(?<!to[ _-]){DATE_WORD}(?![^\W\d_]))|(?<=[a-z])(?<!To)Date$|ed_at$|日期|日付"
)
BIRTH = re.compile(r"(?i)birth|born|\bdob\b|geburt|naissance|nacimiento|рожд|出生")
# A spreadsheet's days since 1900, yyyymmdd, and seconds and milliseconds since 1970.
SERIALS = [(7_000, 70_000), (1900_01_01, 2100_01_01), (1e8, 4e9), (1e11, 4e12)]
YEAR = re.compile(r"(?<![\d.])((?:18|19|20)\d\d)(?:\d\d){0,2}(?!\d)")
MOST_GUESSED = 50_000  # dates in no known layout, each of which is slow to read


def holds_dates(column: Column, sample: Sample) -> bool:
    if column.dtype.kind in "mM" or isinstance(column.dtype, pd.PeriodDtype):
        return True
    n_dates = sum(n for cell, n in sample.items() if isinstance(cell, str) and DATE.fullmatch(cell))
    return n_dates > sample.total() / 2


def are_serial_dates(values: Array, heading: str) -> bool:
    """Whether numbers under a heading such as `date` are of the size that dates are stored as."""
    if not DATE_HEADING.search(heading) or np.isnan(values).all():
        return False
    typical = np.nanmedian(values)
    return any(low < typical < high for low, high in SERIALS)


def times_by_year(column: Column) -> Array | None:
    """The order of rows that each name a period and run by its year: 1990, 199001, 1990 Q1."""
    years = []
    for cell in column.iloc[:: 1 + len(column) // SAMPLE]:
        if not (found := YEAR.search(cell_text(cell))):
            return None
        years.append(int(found[1]))
    steps = np.diff(years)
    # Labels that never share a year, such as S2001 and S2002, may as well be numbered things.
    if not (is_numeric(column) or 0 in steps) or not steps.any() or not column.is_unique:
        return None
    if (steps >= 0).all() or (steps <= 0).all():
        return np.linspace(0, steps.sum(), len(column), dtype=float)
    return None


def times_of(column: Column) -> Array:
    """Dates as numbers that grow with time; NaN for a cell that gives none."""
    if column.dtype.kind == "M" or isinstance(column.dtype, pd.PeriodDtype):
        return np.asarray(column.rank(method="dense"), dtype=float)
    codes, cells = pd.factorize(column)
    texts = pd.Series([str(cell).strip() for cell in cells.tolist()])
    example = next(filter(DATE.fullmatch, texts), "")
    is_iso = bool(re.match(r"\d{4}-", example))
    readings = []
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # of which comes first
        for day_first in [False] if example[:4].isdigit() else [False, True]:
            layout = "ISO8601" if is_iso else guess_datetime_format(example, dayfirst=day_first)
            known = texts if layout else texts[:MOST_GUESSED]
            times = pd.to_datetime(
                known, format=layout or "mixed", dayfirst=day_first, errors="coerce", utc=True
            )
            ranks = times.rank(method="dense").reindex(range(len(texts) + 1))  # the last is for −1
            readings.append(np.asarray(ranks, dtype=float)[codes])
    # 03/04 is read in the way that makes most cells dates, and then takes the shortest steps.
    best = min(readings, key=lambda t: (np.isnan(t).sum(), np.nansum(abs(np.diff(t)))))
    # Out of order, 3:45 is a duration, or a time on any day.
    is_dayless = re.fullmatch(CLOCK, example, DATE.flags) and (np.diff(best) < 0).any()
    return best * np.nan if is_dayless else best
