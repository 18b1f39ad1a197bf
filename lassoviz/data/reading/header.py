"""Find the column names among the first rows of a file."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise, zip_longest
from typing import NamedTuple

from lassoviz.data.numerals import either_quantity, is_number
from lassoviz.data.options import MISSING
from lassoviz.data.wording import counted, folded

ROWS_SEARCHED = 100

Rows = dict[int, list[str]]  # the tidied cells of each row that has any, by its number


class Header(NamedTuple):
    headings: list[str]
    last_row: int  # the data begin below this
    notes: list[str]


def find_header(rows: Rows, target: str, header_row: int | None) -> Header:
    """The first full row that names the target, or else the first full row, unless it is data."""
    if not rows:
        raise ValueError("The file is empty")
    if header_row == 0:
        return numbered_columns(rows, min(full_rows(rows)))
    if header_row is not None:
        if header_row not in rows:
            raise ValueError(f"`header_row` is {header_row}, but that row is empty")
        return header_at(rows, header_row, target)
    full = full_rows(rows)
    named = next((number for number in full if names_target(rows[number], target)), None)
    number = full[0] if named is None or is_number(target) else named
    if not is_like_data(rows, number):
        return header_at(rows, named or number, target)
    if number != named and target.isdigit():
        return numbered_columns(rows, number)
    if number == named and may_be_a_value(rows, number, target):
        raise ValueError(
            f"Row {number} looks like data, not names. Set the option `header_row` to 0 if the "
            f"file has no header (its columns are then called 1, 2, 3…), or to {number} if it has"
        )
    return header_at(rows, number, target)


def full_rows(rows: Rows) -> list[int]:
    """The rows that have too many cells to be a title or a remark."""
    filled = {number: sum(map(bool, row)) for number, row in rows.items()}
    usual = commonest(filled.values())
    return [number for number, count in filled.items() if count > usual / 2]


def names_target(row: list[str], target: str) -> bool:
    return folded(target) in map(folded, row)


def commonest(counts: Iterable[int]) -> int:
    """The most frequent count; of equally frequent ones, the largest."""
    times = Counter(counts)
    return max(times, key=lambda count: (times[count], count))


def below(rows: Rows, number: int) -> list[list[str]]:
    return [row for other, row in rows.items() if other > number]


def is_like_data(rows: Rows, number: int) -> bool:
    """Whether a row has numbers, and no word above a number of the next row."""
    row, following = rows[number], next(iter(below(rows, number)), [])
    above_numbers = (a for a, b in zip(row, following, strict=False) if is_number(b))
    return all(a in MISSING or is_number(a) for a in above_numbers) and any(map(is_number, row))


def may_be_a_value(rows: Rows, number: int, target: str) -> bool:
    """Numbers that head columns rise, as years and wavelengths do; a word heads only once."""
    if not is_number(target):
        return any(names_target(row, target) for row in below(rows, number))
    values = [found.value for found in map(either_quantity, rows[number]) if found]
    return not all(a < b and a.is_integer() and b.is_integer() for a, b in pairwise(values))


def numbered_columns(rows: Rows, first: int) -> Header:
    headings = [str(j + 1) for j in range(len(rows[first]))]
    note = "The file has no header, so its columns are called 1, 2, 3…"
    return Header(headings, first - 1, [note, *skipped_above(rows, first)])


def header_at(rows: Rows, number: int, target: str) -> Header:
    """One row of names, or two if groups of columns have a name above their own."""
    for first in (number, number - 1):
        upper, lower = rows.get(first, []), rows.get(first + 1, [])
        if is_two_row_header(upper, lower):
            stays = folded(target) if first == number else None
            pairs = zip_longest(upper, lower, fillvalue="")
            headings = [a if folded(a) == stays else b or a for a, b in pairs]
            note = f"Took rows {first} and {first + 1} as the header, with the lower row's names."
            return Header(headings, first + 1, [note, *skipped_above(rows, first)])
    return Header(rows[number], number, skipped_above(rows, number))


def is_two_row_header(upper: list[str], lower: list[str]) -> bool:
    """Whether the lower row has only words, and each row names a column that the other does not."""
    if sum(map(bool, upper)) < 2 or any(c and (c in MISSING or is_number(c)) for c in lower):
        return False
    pairs = list(zip(upper, lower, strict=False))
    spans_columns = any(b and not a for a, b in pairs[1:])
    return spans_columns and any(a and b in ("", a) for a, b in pairs)


def skipped_above(rows: Rows, number: int) -> list[str]:
    skipped = sum(other < number for other in rows)
    note = f"The table begins at row {number}; skipped {counted(skipped, 'row')} above it."
    return [note] if skipped else []
