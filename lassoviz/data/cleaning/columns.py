"""A table's columns, sorted by what they hold, and the rows that are still in use."""

from collections import Counter

import numpy as np
import pandas as pd

from lassoviz.data.cleaning.cells import (
    CellReader,
    Column,
    Notation,
    common_unit,
    decimal_mark_of,
    is_category,
    refuse_strays,
)
from lassoviz.data.cleaning.dates import holds_dates
from lassoviz.data.cleaning.identifiers import are_lettered_codes
from lassoviz.data.options import Names, Options, as_list
from lassoviz.data.reading.table import Table
from lassoviz.data.wording import counted, listed, position_of, rows_called
from lassoviz.maths.checks import Array, Mask

DATES, NAMES, ROW_NUMBERS, EMPTY = "dates or times", "names", "row numbers", "empty"


class TableColumns:
    """Columns are known by their positions in the table. Rows leave only by `leave_out`."""

    def __init__(
        self, table: Table, target: str, features: Names | None, aside: list[str], options: Options
    ) -> None:
        """The columns named in `aside` are no features, unless `features` names them too."""
        self.table, self.names, self.options = table, table.names(), options
        self.reader = CellReader(table.decimal or decimal_mark_of(table.cells), options.missing)
        self.notes, self.rows = list(table.notes), np.arange(len(table.cells))
        self.target = position_of(target, self.names, advice=table.advice)
        self.check_repeated_headings()
        self.categorical = set(self.positions(options.categorical))
        self.as_written = set(self.positions(options.as_written))
        if features is None:
            asked, unwanted = list(range(len(self.names))), [*options.exclude, *aside]
        else:
            asked, unwanted = self.positions(as_list(features)), options.exclude
        skipped = {self.target, *self.positions(unwanted)}
        self.wanted = [j for j in dict.fromkeys(asked) if j not in skipped]
        self.insisted = self.as_written | set(() if features is None else asked)
        self.check_formulas()

        self.labels: list[int] = []
        self.left_out: dict[int, str] = {}
        self.notations: dict[int, Notation] = {}  # of the columns that are not bare numbers
        self.numeric = self.sorted_out([self.target, *self.wanted])
        self.place = {j: k for k, j in enumerate(self.numeric)}
        self.numbers = self.read_numbers()  # a column for each of `numeric`

    def positions(self, names: list[str]) -> list[int]:
        exact = {name: j for j, name in enumerate(self.names)} if names else {}
        return [exact[name] if name in exact else position_of(name, self.names) for name in names]

    def check_repeated_headings(self) -> None:
        headings = self.table.headings
        repeated = [name for name, times in Counter(headings).items() if name and times > 1]
        if headings[self.target] in repeated:
            raise ValueError(f"Several columns are called {self.names[self.target]!r}; rename one")
        if repeated:
            self.notes.append(f"Numbered the columns that share a name: {listed(repeated)}.")

    def check_formulas(self) -> None:
        for j, reference in self.table.uncalculated.items():
            if j == self.target or j in self.wanted:
                raise ValueError(
                    f"The column {self.names[j]!r} holds uncalculated formulas, as in cell "
                    f"{reference}. Open the workbook in a spreadsheet and save it, or list the "
                    "column in `exclude`"
                )

    def sorted_out(self, positions: list[int]) -> list[int]:
        """The columns of numbers. The others go to `labels` or `left_out`."""
        numeric, kinds = [], [dtype.kind for dtype in self.table.cells.dtypes]
        for j in positions:
            if j in self.categorical:
                self.labels.append(j)
            elif kinds[j] in "iuf" or self.holds_written_numbers(j):
                numeric.append(j)
        return numeric

    def holds_written_numbers(self, j: int) -> bool:
        name, column, is_feature = self.names[j], self.cells(j), j != self.target
        sample = self.reader.sample(column, name)
        if is_feature and holds_dates(column, sample):
            self.left_out[j] = DATES
            return False
        unit = common_unit(sample)
        are_codes = unit == "" and are_lettered_codes(sample, self.table.headings[j])
        if unit is None or (is_feature and (are_codes or is_category(column))):
            self.labels.append(j)
            return False
        self.notations[j] = self.reader.notation(column, name, unit)
        return True

    def read_numbers(self) -> Array:
        numbers = np.empty((len(self.rows), len(self.numeric)), order="F")
        bare = [j for j in self.numeric if j not in self.notations]  # perhaps thousands: at once
        block = self.table.cells.iloc[:, bare].to_numpy(float, na_value=np.nan)
        numbers[:, [self.place[j] for j in bare]] = self.reader.without_codes(block)
        for j, notation in self.notations.items():
            numbers[:, self.place[j]] = self.reader.numbers(self.cells(j), notation)
        return numbers

    def check_strays(self) -> None:
        for k in np.flatnonzero(np.isinf(self.numbers).any(axis=0)):
            j = self.numeric[k]
            refuse_strays(self.cells(j), self.names[j], self.numbers[:, k])

    def cells(self, j: int) -> Column:
        column = self.table.cells.iloc[:, j]
        return column if len(self.rows) == len(column) else column.iloc[self.rows]

    def values(self, j: int) -> Array:
        return self.numbers[:, self.place[j]]

    @property
    def row_labels(self) -> "pd.Index[int]":
        return self.table.cells.index[self.rows]

    def leave_out(self, rows: Mask, reason: str) -> None:
        """Stop using some rows, and account for them in a note."""
        if n := int(rows.sum()):
            which = rows_called(self.row_labels[rows])
            self.notes.append(f"Left out {counted(n, 'row')} {reason}: {which}.")
            self.rows, self.numbers = self.rows[~rows], self.numbers.T[:, ~rows].T
