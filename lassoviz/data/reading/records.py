"""Split lines of text into rows of cells, so that no row is lost inside another's cell."""

import csv
from collections.abc import Iterable
from functools import cached_property

from lassoviz.data.numerals import is_number
from lassoviz.data.reading.header import commonest, names_target

SEPARATORS = ["\t", ";", "|", ",", " "]  # each is likelier than the last to occur within a cell
COLUMNS_COMPARED = 20


def separator_of(lines: list[str], target: str) -> str:
    """The separator that sets the target's name apart, and gives most lines the same width."""

    def merit(sep: str) -> tuple[bool, bool, int]:
        rows = [row for line in lines if len(row := cells_alone(line, sep)) > 1]
        if not rows or len(rows) < min(2, len(lines)):
            return False, False, 0
        widths = [len(row) for row in rows]
        is_named = any(names_target(row, target) for row in rows)
        # Spaces pad the cells of any file, so they separate only where nothing else does.
        return is_named, sep != " ", widths.count(commonest(widths))

    return max(SEPARATORS, key=merit)


def split(lines: Iterable[str], sep: str, strict: bool = False) -> tuple[list[str], int]:
    """The cells of the first row in some lines, and how many lines it takes."""
    reader = csv.reader(lines, delimiter=sep, skipinitialspace=True, strict=strict)
    return next(reader), reader.line_num


def cells_alone(line: str, sep: str) -> list[str]:
    """The cells of one line, or none if this separator leaves its quotation marks out of place."""
    try:
        return split([line.strip(" \n").replace(f'" {sep}', f'"{sep}')], sep, strict=True)[0]
    except csv.Error:
        return []


class Records:
    """A file's lines as rows. A quoted cell may hold line breaks, but never other rows."""

    def __init__(self, lines: list[str], sep: str, sample: list[str]) -> None:
        self.lines, self.sep, self.sample = lines, sep, sample
        self.stray_quotes: set[int] = set()

    def at(self, i: int) -> tuple[list[str], int]:
        """The cells of the row that begins on line i, and how many lines it takes."""
        try:
            cells, length = split(self.unless_rows(i), self.sep)
        except SwallowedRow:
            self.stray_quotes.add(i)
            return self.literal_cells(self.lines[i]), 1
        return cells, length

    def unless_rows(self, first: int) -> Iterable[str]:
        """The lines from `first` on, as long as a quotation asks for more and they are no rows."""
        yield self.lines[first]
        n_rows = int(self.is_row(self.lines[first]))
        for i in range(first + 1, len(self.lines)):
            n_rows += self.is_row(self.lines[i])
            if n_rows > 1:
                break
            yield self.lines[i]
        raise SwallowedRow

    def literal_cells(self, line: str) -> list[str]:
        reader = csv.reader(
            [line], delimiter=self.sep, skipinitialspace=True, quoting=csv.QUOTE_NONE
        )
        return next(reader)

    def is_row(self, line: str) -> bool:
        """Whether a line has as many cells as the usual row, and numbers where that has them."""
        width, numeric = self.usual_row
        cells = cells_alone(line, self.sep) or self.literal_cells(line)
        if len(cells) != width:
            return False
        return not numeric or sum(is_number(cells[j].strip()) for j in numeric) > len(numeric) / 2

    @cached_property
    def usual_row(self) -> tuple[int, list[int]]:
        """Its width, and the places of some of its numbers."""
        rows = [row for line in self.sample if len(row := cells_alone(line, self.sep)) > 1]
        width = commonest([*map(len, rows), 1])
        rows = [row[:COLUMNS_COMPARED] for row in rows if len(row) == width]
        counts = [sum(is_number(c.strip()) for c in column) for column in zip(*rows, strict=True)]
        return width, [j for j, count in enumerate(counts) if count > len(rows) / 2]


class SwallowedRow(Exception):
    """A quotation mark opens a cell that runs on over other rows, or to the end of the file."""
