"""Read CSV, TSV and their relatives."""

import csv
import gzip
import io
import json
import re
import warnings
import zlib
from collections.abc import Callable
from itertools import chain, islice, zip_longest
from pathlib import Path

import pandas as pd

from lassoviz.data import limits
from lassoviz.data.numerals import decimal_mark, is_number, points_may_group, refuse_ambiguous
from lassoviz.data.options import MISSING, Options
from lassoviz.data.reading.header import ROWS_SEARCHED, Rows, below, commonest, find_header
from lassoviz.data.reading.records import SEPARATORS, Records, separator_of
from lassoviz.data.reading.table import Table
from lassoviz.data.wording import counted, folded, rows_called, tidy
from lassoviz.progress import progress_bar

SAMPLED_CHARACTERS = 20_000
LEAST_LINES_SAMPLED = 12
NO_DECIMAL_MARK = "\x01"  # so that pandas leaves 1.222 as text, for its whole column to settle
ADVICE = "If those look wrong, set the option `header_row` (0 for none), `sep` or `encoding`"
NAME_THE_ENCODING = (
    "Save it as UTF-8, or set the option `encoding`: Excel writes cp1252 in Western Europe and "
    "the Americas, and elsewhere cp1250, cp1251, cp932, gbk and others"
)


def read_delimited(path: Path, target: str, options: Options) -> Table:
    """The table in a text file, laid out as its first rows suggest."""
    try:
        return TextFile(filled_lines(path, options), target, options).table()
    except UnicodeError:
        expected = options.encoding or "UTF-8 or UTF-16"
        raise ValueError(f"The file is not text in {expected}. {NAME_THE_ENCODING}") from None
    except (gzip.BadGzipFile, zlib.error, EOFError):
        raise ValueError("The file is not in gzip format, or is damaged") from None
    except (csv.Error, pd.errors.ParserError) as error:
        raise ValueError(
            f"The file is not a regular table ({tidy(error)}). Look for a stray separator or "
            "quotation mark, or set the option `sep` or `header_row`"
        ) from None


def filled_lines(path: Path, options: Options) -> dict[int, str]:
    """Each line that holds more than separators, by its number."""
    padding = "".join([*SEPARATORS, options.sep or "", "\n"])
    with gzip.GzipFile(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
        if isinstance(file, gzip.GzipFile):
            limits.check_bytes(file.seek(limits.MAX_BYTES + 1))  # unpacks no further than that
            file.seek(0)
        # A table has too few letters to tell one code page from another, so none is guessed.
        encoding = options.encoding or json.detect_encoding(file.read(4))
        file.seek(0)
        try:
            text = io.TextIOWrapper(file, encoding)
        except LookupError:
            raise ValueError(f"There is no `encoding` called {encoding!r}") from None
        with text:
            lines = chain([text.readline().removeprefix("\ufeff")], text)
            filled = ((n, line) for n, line in enumerate(lines, 1) if line.lstrip(padding))
            found = dict(islice(filled, limits.MAX_ROWS + ROWS_SEARCHED))
            if next(filled, None):
                raise ValueError(f"The file is past the limit of {limits.MAX_ROWS:,} rows")
    return found


class TextFile:
    """Lines of text. Each is checked here, and pandas gets only those that are rows of data."""

    def __init__(self, lines: dict[int, str], target: str, options: Options) -> None:
        self.numbers, self.lines = list(lines), list(lines.values())
        self.target, self.options = target, options
        start = sum(n < (options.header_row or 0) for n in self.numbers[: options.header_row])
        top = self.lines[start : start + ROWS_SEARCHED]
        n_sampled = SAMPLED_CHARACTERS // max(map(len, top), default=1)
        sample = top[: max(LEAST_LINES_SAMPLED, n_sampled)]
        self.n_top = start + len(sample)
        self.sep = options.sep or separator_of(sample, target)
        if self.sep == " ":
            self.lines = [line.replace("\t", " ").strip(" \n") + "\n" for line in self.lines]
        self.records = Records(self.lines, self.sep, sample)

    def table(self) -> Table:
        top = self.first_rows()
        headings, last_row, notes = find_header(top, self.target, self.options.header_row)
        body = below(top, last_row)
        if not body:
            raise ValueError("The file has a header but no rows of data")
        start = self.numbers.index(min(number for number in top if number > last_row))
        if has_row_names(headings, body, self.lines[start]):
            headings = ["", *headings]
            notes.append("The header is one name short, so the first column names the rows.")
        limits.check_size(len(self.lines) - start, len(headings))
        decimal = self.options.decimal or self.decimal_in(body)
        cells = self.parsed(self.regular_rows(start, headings), headings, decimal)
        if strays := sorted(self.records.stray_quotes):
            rows = rows_called(self.numbers[i] for i in strays)
            notes.append(f"Took a quotation mark that its row never closes as text, in {rows}.")
        if decimal == "," and not self.options.decimal:
            notes.append("Read commas in numbers as decimal marks.")
        return Table(cells, headings, decimal, notes, ADVICE)

    def first_rows(self) -> Rows:
        rows: Rows = {}
        i = 0
        while i < len(self.lines) and len(rows) < self.n_top:
            cells, length = self.records.at(i)
            if any(row := [tidy(cell) for cell in cells]):
                rows[self.numbers[i]] = row
            i += length
        return rows

    def decimal_in(self, rows: list[list[str]]) -> str | None:
        """The decimal mark, if these rows give it away."""
        marked = (cell for cell in chain(*rows) if re.search(r"[.,]\d", cell))
        sample = list(islice(marked, 10 * ROWS_SEARCHED))
        mark = decimal_mark(sample)
        if mark is None and self.sep == ";":  # where semicolons are usual, so is 1.234 for 1234
            refuse_ambiguous(sample, "this file")
        if mark == ".":  # the cell that says so may be a label, such as 1.5Fin or 2.1
            for column in islice(zip_longest(*rows, fillvalue=""), ROWS_SEARCHED):
                if points_may_group(column) and decimal_mark(column) is None:
                    refuse_ambiguous(column, "this file")
        return mark

    def regular_rows(self, i: int, headings: list[str]) -> dict[int, str]:
        """Every row from line i on, by its number, as one line with a cell for each heading."""
        rows, sep, width = {}, self.sep, len(headings)
        least = n_named(headings)
        while i < len(self.lines):
            number, line, length = self.numbers[i], self.lines[i], 1
            if '"' not in line and line.count(sep) == width - 1 and sep != " ":
                rows[number] = line
            else:
                cells, length = self.records.at(i)
                if len(cells) != width or length > 1 or i in self.records.stray_quotes:
                    check_length(cells, number, least, width)
                    cells = cells[:width] + [""] * (width - len(cells))
                    line = sep.join('"' + cell.replace('"', '""') + '"' for cell in cells) + "\n"
                if any(cells):
                    rows[number] = line
            i += length
        return rows

    def parsed(
        self, rows: dict[int, str], headings: list[str], decimal: str | None
    ) -> pd.DataFrame:
        labels = set(map(folded, self.options.categorical))
        as_text = [j for j, heading in enumerate(headings) if labels and folded(heading) in labels]
        with (
            warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning),
            progress_bar("Reading the file") as report,
        ):
            cells = pd.read_csv(
                LineStream(list(rows.values()), report),
                engine="c",
                sep=self.sep,
                decimal=decimal or NO_DECIMAL_MARK,
                names=range(len(headings)),
                dtype=dict.fromkeys(as_text, "str") or None,
                na_values=MISSING,
                keep_default_na=False,
                skipinitialspace=True,
                skip_blank_lines=False,
            )
        return cells.set_axis(pd.Index(list(rows), dtype=int))


def n_named(headings: list[str]) -> int:
    """How many columns there are, up to the last that has a name."""
    return max(j for j, heading in enumerate(headings) if heading) + 1


def has_row_names(headings: list[str], body: list[list[str]], first_line: str) -> bool:
    """R writes no heading above its row names. They are quoted, or words, or 1, 2, 3..."""
    names = [row[0] for row in body if len(row) == len(headings) + 1 and row[n_named(headings)]]
    if commonest(map(len, body)) != len(headings) + 1 or not names:
        return False
    counts = names == [str(k + 1) for k in range(len(names))]
    are_words = not any(map(is_number, names))
    return len(set(names)) == len(names) and (first_line.startswith('"') or counts or are_words)


def check_length(cells: list[str], number: int, least: int, most: int) -> None:
    """Refuse a row whose cells may have slid into the wrong columns. A remark may be short."""
    filled = [cell for cell in map(str.strip, cells) if cell]
    is_short = len(cells) < least and (len(filled) > 1 or any(map(is_number, filled)))
    if is_short or any(map(str.strip, cells[most:])):
        raise ValueError(
            f"Row {number} has {counted(len(cells), 'cell')}, but the header has {most}. Mend "
            "its separators or quotation marks, or set the option `sep` or `header_row`"
        )


class LineStream(io.StringIO):
    """Lines as a file, with no copy of them all. It reports the share that has been read."""

    def __init__(self, lines: list[str], report: Callable[[float], None]) -> None:
        super().__init__()
        self.lines, self.report, self.n_read = lines, report, 0

    def read(self, size: int | None = -1) -> str:
        """About `size` characters, in whole lines."""
        start = self.n_read
        if start < len(self.lines):
            self.n_read = min(start + 1 + (size or 0) // len(self.lines[start]), len(self.lines))
        self.report(start / len(self.lines))
        return "".join(self.lines[start : self.n_read])
