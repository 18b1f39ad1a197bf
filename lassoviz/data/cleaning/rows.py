"""Leave out the rows that are not data: remarks, summaries, and rows with no target."""

import re

import numpy as np
import pandas as pd

from lassoviz.data.cleaning.columns import TableColumns
from lassoviz.data.cleaning.summaries import summary_rows
from lassoviz.data.limits import MIN_ROWS
from lassoviz.data.wording import folded, tidy
from lassoviz.maths.checks import Indices, Mask

NUMBERS_COMPARED, LABELS_COMPARED = 12, 4  # columns enough to tell a summary from data
TOTAL = re.compile(r"(grand )?(totals?|sum):?")
AVERAGE = re.compile(r"(mean|average|avg\.?):?")
DITTO = ('"', "''", "〃", "″", "”", "„", "»", '-"-', "ditto", "Ditto")
FIRST_COLUMNS = LAST_ROWS = 3
LEAST_ROWS = 8  # for a pattern to mean anything
DWARFS = 6  # times the next largest number


def leave_out_remarks_and_summaries(columns: TableColumns) -> None:
    labels = label_codes(columns)
    remarks = remark_rows(columns, labels)
    headers = other_headers(columns, remarks)
    columns.leave_out(remarks, "of remarks or headings")
    if columns.numeric and columns.target not in columns.as_written:
        numbers = columns.numbers[:, :NUMBERS_COMPARED]
        found = summary_rows(np.where(np.isinf(numbers), np.nan, numbers), labels[~remarks])
        columns.leave_out(found | labelled_summaries(columns, found), "of totals or averages")
        check_stale_total(columns)
        check_column_numbers(columns)
    if headers and len(columns.rows) and headers[0] < columns.rows[-1]:
        raise ValueError(
            f"Row {tidy(columns.table.cells.index[headers[0]])} looks like the header of a second "
            "table. Give each table a file or a sheet of its own"
        )


def text_columns(columns: TableColumns) -> list[int]:
    return sorted([*columns.labels, *columns.left_out])[:LABELS_COMPARED]


def label_codes(columns: TableColumns) -> Indices:
    """A code for each cell of the first columns of text: −1 if it is blank or unlike all others."""
    positions = text_columns(columns)
    labels = np.empty((len(columns.rows), len(positions)), dtype=np.intp, order="F")
    for k, j in enumerate(positions):
        codes, _ = pd.factorize(columns.cells(j))
        labels[:, k] = np.where(np.bincount(codes + 1)[codes + 1] > 1, codes, -1)
    return labels


def remark_rows(columns: TableColumns, labels: Indices) -> Mask:
    """Rows with words where numbers belong, and no number: units, footnotes, a repeated header."""
    is_unlabelled = (labels < 0).all(axis=1)
    if not columns.numeric:  # then only their unheard-of labels give away rows under the header
        is_at_top: Mask = np.minimum.accumulate(is_unlabelled)
        are_rare = labels.shape[1] > 2 and is_unlabelled.sum() <= len(labels) / 10
        return is_at_top if are_rare else np.zeros_like(is_at_top)
    places = [columns.place[j] for j in columns.notations]
    n_words = np.isinf(columns.numbers[:, places]).sum(axis=1)
    remarks: Mask = n_words > 0
    remarks[remarks] = ~np.isfinite(columns.numbers[remarks]).any(axis=1)
    # In the midst of the data, one word beside a usual label is a stray cell.
    is_at_end = np.minimum.accumulate(remarks) | np.minimum.accumulate(remarks[::-1])[::-1]
    remarks &= (n_words > 1) | (is_unlabelled & (is_at_end | (len(columns.numeric) > 1)))
    return remarks


def other_headers(columns: TableColumns, remarks: Mask) -> list[int]:
    """Remarks below some data that name each column of numbers, and not as the top rows do."""
    if len(columns.numeric) < 2 or not remarks.any():
        return []
    cells, first, top = columns.table.cells, columns.numeric[0], int(remarks.argmin())
    known = {folded(columns.names[first]), *map(folded, cells.iloc[:top, first])}
    rows: list[int] = np.flatnonzero(remarks & np.isinf(columns.numbers).all(axis=1)).tolist()
    names = {i: cells.iloc[i].iloc[columns.numeric] for i in rows}
    return [i for i in rows if names[i].is_unique and folded(names[i].iloc[0]) not in known]


def check_stale_total(columns: TableColumns) -> None:
    """Refuse a row that dwarfs all others and is roughly their sum, but does not add up."""
    numbers = np.nan_to_num(abs(columns.numbers[:, :NUMBERS_COMPARED]), posinf=0)
    if len(numbers) < LEAST_ROWS:
        return
    i = int(numbers[:, 0].argmax())
    row = numbers[i].copy()
    numbers[i] = 0
    sums = numbers.sum(axis=0)
    is_like_sum = (abs(row - sums) < sums / 2) & (row > DWARFS * numbers.max(axis=0))
    is_at_end = i == 0 or i >= len(numbers) - LAST_ROWS
    is_mostly_sums = is_like_sum[0] and is_like_sum.sum() >= np.count_nonzero(row) / 2
    if is_mostly_sums and (is_at_end or is_like_sum.sum() > 2):
        name = columns.names[columns.numeric[0]]
        raise ValueError(
            f"Row {tidy(columns.row_labels[i])} looks like a total that no longer adds up: its "
            f"{name!r} is {row[0]:g}, and the other rows come to {sums[0]:g}. Delete it, or list "
            f"{columns.names[columns.target]!r} in `as_written` if it is data"
        )


def check_column_numbers(columns: TableColumns) -> None:
    """Refuse a first row that counts the columns, as official tables have under their header."""
    first, rest = columns.numbers[:1], columns.numbers[1:]
    if len(rest) < LEAST_ROWS or len(columns.numeric) < FIRST_COLUMNS:
        return
    if not (np.ptp(first - columns.numeric) == 0 and first.min() <= min(columns.numeric) + 1):
        return
    is_unusual = (first < np.fmin.reduce(rest)) | (first > np.fmax.reduce(rest))
    if is_unusual.mean() > 0.5:
        raise ValueError(
            f"Row {tidy(columns.row_labels[0])} seems only to number the columns. Delete it, or "
            f"list {columns.names[columns.target]!r} in `as_written` if it is data"
        )


def labelled_summaries(columns: TableColumns, known: Mask) -> Mask:
    """Last rows that call themselves a total or an average, though their arithmetic is stale."""
    found, n = np.zeros_like(known), len(known)
    for j in text_columns(columns):
        cells = columns.cells(j)
        for i in range(n - 1, max(MIN_ROWS, n - LAST_ROWS) - 1, -1):
            label = folded(cells.iloc[i])
            says_so = TOTAL.fullmatch(label) or (AVERAGE.fullmatch(label) and is_mean(columns, i))
            found[i] |= bool(says_so) and cells.eq(cells.iloc[i]).sum() == 1
            if not (found[i] or known[i]):
                break
    return found


def is_mean(columns: TableColumns, i: int) -> bool:
    """'Average' is also a grade, between good and poor."""
    y = columns.numbers[: len(columns.rows) - LAST_ROWS + 1, 0]
    y = y[np.isfinite(y)]
    return len(y) > 1 and bool(abs(columns.numbers[i, 0] - y.mean()) <= y.std() / 10)


def check_ditto_marks(columns: TableColumns) -> None:
    for j in set(columns.labels) - columns.as_written - columns.categorical:
        cells = columns.cells(j)
        if (is_ditto := cells.isin(DITTO)).any():
            raise ValueError(
                f"The column {columns.names[j]!r} has a ditto mark in row "
                f"{tidy(cells.index[is_ditto][0])}. Write the labels out, or list the column in "
                "`as_written` if the mark is a label"
            )


def check_blanks_under_labels(columns: TableColumns) -> None:
    """Refuse a column that gives each value once above blanks, as merged cells are exported."""
    for j in sorted({*range(FIRST_COLUMNS), *columns.labels}.intersection(columns.wanted)):
        is_complete = j in columns.place and not np.isnan(columns.values(j)).any()
        if is_complete or j in columns.as_written:
            continue
        cells = columns.cells(j)
        filled = np.flatnonzero(cells.notna())
        if not 2 <= len(filled) <= len(cells) / 2 or filled[0] != 0 or len(cells) < LEAST_ROWS:
            continue
        runs = np.diff(filled, append=len(cells))
        # Further right, a column of occasional remarks is likelier, unless its runs are all alike.
        stand_alone = np.mean(runs > 1) >= 0.9 if j < FIRST_COLUMNS else np.ptp(runs) == 0
        if stand_alone and cells.iloc[filled].ne(cells.iloc[filled].shift()).all():
            raise ValueError(
                f"The column {columns.names[j]!r} is blank in row "
                f"{tidy(cells.index[cells.isna()][0])} and most others, which may mean 'as "
                "above'. Fill them in, or list the column in `as_written` if they are missing"
            )
