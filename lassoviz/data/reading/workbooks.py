"""Read one sheet of an Excel or OpenDocument workbook."""

import zipfile
import zlib
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError

import pandas as pd
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetVisibleEnum,
)

from lassoviz.data.limits import MIN_ROWS, check_bytes, check_size
from lassoviz.data.numerals import is_number
from lassoviz.data.options import Options
from lassoviz.data.reading.header import ROWS_SEARCHED, Rows, below, find_header
from lassoviz.data.reading.table import Table
from lassoviz.data.reading.workbook_xml import Span, ods_merges, uncalculated_formulas
from lassoviz.data.wording import cell_text, folded, listed, position_of, tidy

BROKEN_ARCHIVE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError)
ADVICE = "If those look wrong, set the option `header_row` (0 for none) or `sheet`"


def read_workbook(path: Path, target: str, options: Options) -> Table:
    """The table on the chosen sheet, or else on the one sheet that has the target's values."""
    try:
        parts = checked_parts(path) if zipfile.is_zipfile(path) else []
        # Given an open file, calamine goes by its content: the ending is often wrong.
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            return Workbook(path, parts, book, target, options).table()
    except (CalamineError, ParseError, KeyError, *BROKEN_ARCHIVE) as error:
        raise ValueError(
            f"The file is damaged or encrypted, or is not an {path.suffix[1:].lower()} workbook "
            f"({tidy(error)[:100]})"
        ) from None


def checked_parts(path: Path) -> list[str]:
    """The names in an archive, unless it would unpack past the limit or any part is damaged."""
    with zipfile.ZipFile(path) as archive:
        check_bytes(sum(part.file_size for part in archive.infolist()))
        if part_name := archive.testzip():
            raise zipfile.BadZipFile(f"bad checksum in {part_name}")
        return archive.namelist()


class Workbook:
    """An open workbook, and what the user said of the table in it."""

    def __init__(
        self, path: Path, parts: list[str], book: CalamineWorkbook, target: str, options: Options
    ) -> None:
        self.path, self.book, self.target, self.options = path, book, target, options
        self.is_ods, self.is_xlsx = "content.xml" in parts, "xl/workbook.xml" in parts

    def table(self) -> Table:
        sheet = self.chosen_sheet()
        rows = dict(filled_rows(sheet))
        merges = ods_merges(self.path, sheet.name) if self.is_ods else sheet.merged_cell_ranges
        fill_merged(rows, merges)
        top = self.first_rows(iter(rows.items()))
        headings, last_row, notes = find_header(top, self.target, self.options.header_row)
        body = {number: row for number, row in rows.items() if number > last_row}
        check_size(len(body), sum(map(bool, headings)))
        uncalculated = self.blank_uncalculated(sheet, body)
        cells = pd.DataFrame(list(body.values()), list(body), range(len(headings)))
        if (n_sheets := len(self.book.sheet_names)) > 1:
            notes.insert(0, f"Read the sheet {tidy(sheet.name)}, one of {n_sheets}.")
        return Table(cells, headings, self.options.decimal, notes, ADVICE, uncalculated)

    def blank_uncalculated(
        self, sheet: CalamineSheet, rows: dict[int, list[Any]]
    ) -> dict[int, str]:
        """Blank the formulas that have no value, and give each column's first in a row of data."""
        if not self.is_xlsx:
            return {}
        found = uncalculated_formulas(self.path, self.book.sheet_names.index(sheet.name))
        formulas = [(rows[number], j, cell) for number, j, cell in found if number in rows]
        for row, j, _ in formulas:
            if j < len(row):
                row[j] = None
        return {j: cell for row, j, cell in reversed(formulas) if float in map(type, row)}

    def sheet(self, name: str) -> CalamineSheet:
        return self.book.get_sheet_by_name(name, load_merged_cells=not self.is_ods)

    def chosen_sheet(self) -> CalamineSheet:
        names = self.book.sheet_names
        if self.options.sheet is not None:
            shown = [tidy(name) for name in names]
            by_number = {str(number): name for number, name in enumerate(shown, 1)}
            wanted = str(self.options.sheet)
            wanted = wanted if wanted in shown else by_number.get(wanted, wanted)
            return self.sheet(names[position_of(wanted, shown, "sheet")])
        sheets = [sheet for sheet in map(self.sheet, names) if sheet.start is not None]
        if not sheets:
            raise ValueError("The file is empty")
        having = [sheet for sheet in sheets if self.has_target(sheet)]
        hidden = {
            s.name for s in self.book.sheets_metadata if s.visible != SheetVisibleEnum.Visible
        }
        having = [sheet for sheet in having if sheet.name not in hidden] or having
        if len(having) > 1:
            raise ValueError(
                f"The sheets {listed(repr(tidy(sheet.name)) for sheet in having)} each have a "
                f"column {self.target!r}. Choose one with the option `sheet`"
            )
        return having[0] if having else max(sheets, key=lambda sheet: sheet.height)

    def has_target(self, sheet: CalamineSheet) -> bool:
        """Whether the target's name stands above values, rather than in a list of names."""
        top, target = self.first_rows(filled_rows(sheet)), folded(self.target)
        for number, row in top.items():
            if target in (keys := [folded(cell) for cell in row]):
                j = keys.index(target)
                values = [lower[j] for lower in below(top, number) if lower[j]]
                repeat = len(set(values)) < len(values)
                return len(values) >= MIN_ROWS and (repeat or any(map(is_number, values)))
        return False

    def first_rows(self, rows: Iterator[tuple[int, list[Any]]]) -> Rows:
        top = islice(rows, ROWS_SEARCHED + (self.options.header_row or 0))
        return {n: ["" if cell is None else cell_text(cell) for cell in row] for n, row in top}


def filled_rows(sheet: CalamineSheet) -> Iterator[tuple[int, list[Any]]]:
    """Each row that is not blank, with its number, from column A on."""
    if sheet.start is None:
        return
    margin = [None] * sheet.start[1]
    for number, row in enumerate(sheet.iter_rows(preserve_errors=True, empty_as_none=True), 1):
        if row.count(None) < len(row) and any(c is not None and str(c).strip() for c in row):
            if CellError in map(type, row):
                row = [cell.value if isinstance(cell, CellError) else cell for cell in row]
            yield number, [*margin, *row]


def fill_merged(rows: dict[int, list[Any]], merges: list[Span]) -> None:
    """Give a merged cell's value to each of its rows, and a number to each of its columns too."""
    last_row = max(rows, default=0)
    for (top, left), (bottom, right) in merges:
        first = rows.get(top + 1, [])
        if left >= len(first):
            continue
        width = min(right + 1, len(first)) - left if isinstance(first[left], float) else 1
        for row in filter(None, map(rows.get, range(top + 1, min(bottom + 1, last_row) + 1))):
            if row is not first and row[left] is not None:
                break  # pandas declares too many rows for a merged cell in ods
            row[left : left + width] = [first[left]] * width
