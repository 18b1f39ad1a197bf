"""Leave out the rows that are not data: remarks, summaries, and rows with no target."""

import re

import numpy as np
import pandas as pd

from lassoviz.data.cleaning.cells import Notation, refuse_strays
from lassoviz.data.cleaning.columns import Columns
from lassoviz.data.cleaning.missing_codes import far_codes, suspect_columns
from lassoviz.data.cleaning.summaries import summary_rows
from lassoviz.data.limits import MIN_ROWS
from lassoviz.data.wording import counted, folded, listed, rows_called, tidy
from lassoviz.maths.checks import Indices, Mask

NUMBERS_COMPARED, LABELS_COMPARED = 12, 4  # columns enough to tell a summary from data
TOTAL = re.compile(r"(grand )?(totals?|sum):?")
AVERAGE = re.compile(r"(mean|average|avg\.?):?")
FIRST_COLUMNS = LAST_ROWS = 3
LEAST_ROWS = 8  # for a pattern of blanks to mean anything
WIDE = 100  # columns


def leave_out_remarks_and_summaries(columns: Columns) -> None:
    labels = label_codes(columns)
    remarks = remark_rows(columns, labels)
    columns.leave_out(remarks, "of remarks or headings")
    if columns.numeric and columns.target not in columns.as_written:
        numbers = columns.numbers[:, :NUMBERS_COMPARED]
        found = summary_rows(np.where(np.isinf(numbers), np.nan, numbers), labels[~remarks])
        columns.leave_out(found | labelled_summaries(columns, found), "of totals or averages")


def text_columns(columns: Columns) -> list[int]:
    return sorted([*columns.labels, *columns.left_out])[:LABELS_COMPARED]


def label_codes(columns: Columns) -> Indices:
    """A code for each cell of the first columns of text: −1 if it is blank or unlike all others."""
    positions = text_columns(columns)
    labels = np.empty((len(columns.rows), len(positions)), dtype=np.intp, order="F")
    for k, j in enumerate(positions):
        codes, _ = pd.factorize(columns.cells(j))
        labels[:, k] = np.where(np.bincount(codes + 1)[codes + 1] > 1, codes, -1)
    return labels


def remark_rows(columns: Columns, labels: Indices) -> Mask:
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


def labelled_summaries(columns: Columns, known: Mask) -> Mask:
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


def is_mean(columns: Columns, i: int) -> bool:
    """'Average' is also a grade, between good and poor."""
    y = columns.numbers[: len(columns.rows) - LAST_ROWS + 1, 0]
    y = y[np.isfinite(y)]
    return len(y) > 1 and bool(abs(columns.numbers[i, 0] - y.mean()) <= y.std() / 10)


def check_blanks_under_labels(columns: Columns) -> None:
    """Refuse a first column that gives each value once above blanks, as merged cells export."""
    for j in columns.wanted[:FIRST_COLUMNS]:
        is_complete = j in columns.place and not np.isnan(columns.values(j)).any()
        if is_complete or j in columns.as_written or j >= FIRST_COLUMNS:
            continue
        cells = columns.cells(j)
        filled = np.flatnonzero(cells.notna())
        if not 2 <= len(filled) <= len(cells) / 2 or filled[0] != 0 or len(cells) < LEAST_ROWS:
            continue
        stand_alone = np.mean(np.diff(filled, append=len(cells)) > 1) >= 0.9
        if stand_alone and cells.iloc[filled].ne(cells.iloc[filled].shift()).all():
            raise ValueError(
                f"The column {columns.names[j]!r} is blank in row "
                f"{tidy(cells.index[cells.isna()][0])} and most others, which may mean 'as "
                "above'. Fill them in, or list the column in `as_written` if they are missing"
            )


def check_strays(columns: Columns) -> None:
    for k in np.flatnonzero(np.isinf(columns.numbers).any(axis=0)):
        j = columns.numeric[k]
        refuse_strays(columns.cells(j), columns.names[j], columns.numbers[:, k])


def read_missing_codes(columns: Columns) -> list[str]:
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
                f"{rows_called(columns.row_labels[is_code])}, far from its other numbers "
                f"({np.nanmin(rest):g} to {np.nanmax(rest):g}). If that means missing, list it in "
                "the option `missing`; if it is real, list the column in `as_written`"
            )
        if sure:
            is_code = np.isin(values, sure)
            values[is_code] = np.nan
            columns.notations[j] = columns.notations.get(j, Notation())._replace(codes=tuple(sure))
            found.append(f"{spelled(sure)} in {columns.names[j]} ({counted(is_code.sum(), 'row')})")
    caution = f"Read as missing: {listed(found)}. If real, list the column in `as_written`."
    return [caution] if found else []


def spelled(codes: list[float]) -> str:
    return listed(f"{code:.15g}" for code in codes)
