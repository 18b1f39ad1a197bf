"""What was learned from a table about its columns, so that new rows can be read alike."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from lassoviz.data.cleaning.cells import (
    CellReader,
    Column,
    Notation,
    decimal_mark_of,
    refuse_strays,
)
from lassoviz.data.cleaning.levels import MISSING_LEVEL, levels_of, word_of
from lassoviz.data.cleaning.missing_codes import SURE_BELOW, far_codes
from lassoviz.data.options import Options
from lassoviz.data.sources import whole_table
from lassoviz.data.variables import Variable, variables_among
from lassoviz.data.wording import folded, listed, tidy
from lassoviz.maths.checks import Array


class Spelling(NamedTuple):
    """The labels that a column of text was seen to have."""

    labels: list[str]
    is_exact: bool


@dataclass(frozen=True, eq=False)
class Encoding:
    """How the columns of one table became X."""

    variables: list[Variable]
    left_out: dict[str, str]
    readings: dict[str, Notation | Spelling]  # by the variable's name
    options: Options
    columns: list[str]  # all of the table's, whether or not they were used
    training: Array  # X itself: a column's median is only worked out if a new row needs it

    def apply(self, rows: Any) -> Array:
        """The features of new rows, whose columns may come in any order. No row is left out."""
        table = whole_table(self.as_table(rows), self.variables[0].name, self.options)
        reader = CellReader(table.decimal or decimal_mark_of(table.cells), self.options.missing)
        X = np.empty((len(table.cells), self.training.shape[1]), order="F")
        for variable, j in zip(self.variables, self.positions_among(table.names()), strict=True):
            cells, reading = table.cells.iloc[:, j], self.readings[variable.name]
            if j in table.uncalculated:
                raise ValueError(f"Cell {table.uncalculated[j]} holds an uncalculated formula")
            if isinstance(reading, Spelling):
                X[:, variable.features] = indicators(cells, variable, reading, reader)
            else:
                X[:, variable.features[0]] = self.numbers(cells, variable, reading, reader)
        return X

    def as_table(self, rows: Any) -> Any:
        """A matrix has no names to go by, so it must be as wide as the one that was fitted."""
        rows, width = as_rows(rows), sum(name == f"x{j}" for j, name in enumerate(self.columns))
        if width and isinstance(rows, list | np.ndarray) and not np.asarray(rows).dtype.names:
            rows = np.atleast_2d(rows) if width > 1 else np.reshape(rows, (len(rows), -1))
            if rows.shape[1] != width:
                raise ValueError(f"The rows have {rows.shape[1]} columns; the model's had {width}")
        return rows

    def positions_among(self, names: list[str]) -> list[int]:
        known = {folded(name): j for j, name in enumerate(names)}
        exact = {name: j for j, name in enumerate(names)}
        found = {v.name: exact.get(v.name, known.get(folded(v.name))) for v in self.variables}
        if absent := [repr(name) for name, j in found.items() if j is None]:
            raise ValueError(
                f"The rows have no column {listed(absent, 'or')}, which the model uses. "
                f"They have {listed(map(repr, names))}"
            )
        return [j for j in found.values() if j is not None]

    def numbers(
        self, cells: Column, variable: Variable, notation: Notation, reader: CellReader
    ) -> Array:
        """A new number may be written with the column's unit, or without it."""
        notation = notation._replace(decimal=reader.decimal or notation.decimal)
        if notation.decimal is None:
            notation = notation._replace(decimal=reader.notation(cells, variable.name, "").decimal)
        values = reader.numbers(cells, notation)
        if notation.unit:
            bare = reader.numbers(cells, notation._replace(unit=""))
            values = np.where(np.isinf(values), bare, values)
        refuse_strays(cells, variable.name, values)
        gaps, seen = np.isnan(values), self.training[:, variable.features[0]]
        is_trusted = folded(variable.name) in map(folded, self.options.as_written)
        if (values < SURE_BELOW).any() and not is_trusted:
            codes, _ = far_codes(np.append(seen, values), is_wide=False)
            gaps |= np.isin(values, np.setdiff1d(codes, seen))
        return np.where(gaps, np.median(seen), values) if gaps.any() else values

    def without(self, removed: Iterable[int]) -> "Encoding":
        """The encoding of X with some of its columns taken away."""
        rest = np.delete(np.arange(self.training.shape[1]), list(removed))
        variables = variables_among(self.variables, rest.tolist())
        return replace(self, variables=variables, training=self.training[:, rest])


def as_rows(rows: Any) -> Any:
    """One row given by its cells, or a list of such rows, as a table. Anything else as it is."""
    if isinstance(rows, pd.Series):
        rows = rows.to_dict()
    if isinstance(rows, dict) and not any(map(np.ndim, rows.values())):
        rows = [rows]
    is_list_of_rows = isinstance(rows, list) and rows and isinstance(rows[0], dict)
    return pd.DataFrame(rows) if is_list_of_rows else rows


def indicators(cells: Column, variable: Variable, seen: Spelling, reader: CellReader) -> Array:
    """For each row, a 1 under its level."""
    levels = levels_of(cells, variable.name, reader, declared=True)
    spelling = str if seen.is_exact else word_of
    usual = {spelling(label): label for label in seen.labels}
    labels = [usual.get(spelling(label)) for label in levels.labels]
    if None in labels:
        unseen = labels.index(None)
        row, label = cells.index[(levels.codes == unseen).argmax()], levels.labels[unseen]
        what = "is missing" if label == MISSING_LEVEL else f"has the level {label!r}"
        raise ValueError(
            f"In row {tidy(row)}, {variable.name!r} {what}, which the model has never seen. "
            f"It knows {listed(map(repr, seen.labels))}"
        )
    table = [[label == level for level in variable.levels] for label in labels]
    return np.array(table, dtype=float).reshape(-1, len(variable.levels))[levels.codes]
