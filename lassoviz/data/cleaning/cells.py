"""Decide what one column holds, and read its numbers."""

import math
import re
from collections import Counter
from decimal import Decimal
from numbers import Real
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import pandas as pd

from lassoviz.data.numerals import (
    Quantity,
    decimal_mark,
    either_quantity,
    points_may_group,
    quantity,
    refuse_ambiguous,
)
from lassoviz.data.options import MISSING
from lassoviz.data.wording import cell_text, folded, tidy
from lassoviz.maths.checks import Array

Column: TypeAlias = "pd.Series[Any]"
Sample: TypeAlias = Counter[str | float]  # what a column's cells mean, and how often

SAMPLE = 1_000  # cells enough to tell what kind of column this is
PLAIN = {mark: re.compile(rf"-?[0-9]+([{mark}][0-9]+)?") for mark in ".,"}
STRAY = math.inf  # stands for a cell that is neither missing nor one of its column's numbers


class Notation(NamedTuple):
    """How a column writes its numbers."""

    unit: str = ""
    decimal: str | None = None
    codes: tuple[float, ...] = ()  # numbers that stand for missing


BARE = Notation()


class CellReader:
    """Reads columns, knowing the table's decimal mark and its words for a missing cell."""

    def __init__(self, decimal: str | None, missing: list[str]) -> None:
        self.decimal = decimal
        self.missing = {folded(marker) for marker in MISSING + missing}
        codes = [quantity(marker, decimal or ".") for marker in missing]
        self.missing_numbers = [code.value for code in codes if code and not code.unit]
        self.missing_numbers += [x for x in (math.inf, -math.inf) if str(x) in self.missing]

    def meaning(self, cell: object) -> str | float | None:
        """A cell as tidy text, as a number if it was stored as one, or None if it is missing."""
        if isinstance(cell, float | Real | Decimal) and not isinstance(cell, bool):
            return None if cell in self.missing_numbers else float(cell)
        text = tidy(cell)
        return None if folded(text) in self.missing else text

    def sample(self, column: Column, name: str) -> Sample:
        """Filled cells from all along the column."""
        filled = column.dropna()
        try:
            times = Counter(filled.iloc[:: max(1, len(filled) // SAMPLE)].tolist())
        except TypeError:
            raise ValueError(
                f"The column {name!r} holds lists or the like; list it in `exclude`"
            ) from None
        sample: Sample = Counter()
        for cell, count in times.items():
            if isinstance(cell, complex):
                raise ValueError(f"The column {name!r} holds complex numbers")
            if (meant := self.meaning(cell)) is not None:
                sample[meant] += count
        return sample

    def notation(self, column: Column, name: str, unit: str) -> Notation:
        """The column's unit with its decimal mark, which must not be a guess."""
        if self.decimal or is_numeric(column):
            return Notation(unit, self.decimal)
        texts = [cell.strip() for cell in column.dropna().unique() if isinstance(cell, str)]
        marked = [text for text in texts if "." in text or "," in text]
        decimal = decimal_mark(marked[:SAMPLE]) or decimal_mark(marked)
        if marked and decimal is None:
            if not points_may_group(texts[:SAMPLE] + marked[:SAMPLE]):
                marked = [text for text in marked if "," in text]
            refuse_ambiguous(marked, f"the column {name!r}")
        return Notation(unit, decimal)

    def numbers(self, column: Column, notation: Notation) -> Array:
        """A column's numbers: NaN for a missing cell, and infinite for a stray."""
        if is_numeric(column):
            return self.without_codes(column.to_numpy(float, na_value=np.nan), notation.codes)
        codes, cells = pd.factorize(column)
        values = np.array([self.value(cell, notation) for cell in cells.tolist()] + [np.nan])
        return self.without_codes(values, notation.codes)[codes]

    def without_codes(self, values: Array, codes: tuple[float, ...] = ()) -> Array:
        missing = [*self.missing_numbers, *codes]
        return np.where(np.isin(values, missing), np.nan, values) if missing else values

    def value(self, cell: object, notation: Notation) -> float:
        decimal = notation.decimal or "."
        if isinstance(cell, str) and not notation.unit and PLAIN[decimal].fullmatch(cell):
            return float(cell.replace(",", "."))  # as below, but ten times as fast
        if (meant := self.meaning(cell)) is None:
            return math.nan
        number = quantity(meant, decimal) if isinstance(meant, str) else Quantity(meant, "")
        return number.value if number and number.unit == notation.unit else STRAY


def is_numeric(column: Column) -> bool:
    return column.dtype.kind in "iuf"


def is_category(column: Column) -> bool:
    return isinstance(column.dtype, pd.CategoricalDtype)


def decimal_mark_of(cells: pd.DataFrame) -> str | None:
    """The decimal mark that the text in a table's first rows gives away, if any."""
    texts = [j for j, dtype in enumerate(cells.dtypes) if dtype.kind == "O"][:SAMPLE]
    if not texts:
        return None
    top = cells.iloc[:100, texts].to_numpy().ravel()[: 5 * SAMPLE]
    return decimal_mark(tidy(c) for c in top if isinstance(c, str) and ("." in c or "," in c))


def common_unit(sample: Sample) -> str | None:
    """The unit of a column of numbers ("" if they are bare), or None for any other column."""
    # Either mark will do here: a number with the wrong one is a stray, not a reason to see text.
    found = {c: either_quantity(c) if isinstance(c, str) else Quantity(c, "") for c in sample}
    units = {cell: number.unit for cell, number in found.items() if number}
    if sum(sample[cell] for cell, unit in units.items() if not unit) >= sample.total() / 2:
        return ""
    most = Counter(units.values()).most_common(1)
    return most[0][0] if most and most[0][1] > len(sample) / 2 else None


def refuse_strays(column: Column, name: str, values: Array) -> None:
    """Name the first cell that does not fit, and a cell of the other kind if they are many."""
    strays, fitting = np.flatnonzero(np.isinf(values)), np.flatnonzero(np.isfinite(values))
    if not len(strays):
        return

    def shown(i: int) -> str:
        return f"row {tidy(column.index[i])} has {cell_text(column.iloc[i])[:60]!r}"

    stray = either_quantity(tidy(column.iloc[strays[0]]))
    usual = either_quantity(tidy(column.iloc[fitting[0]])) if len(fitting) else None
    problem, option = shown(strays[0]), "`missing`"
    if stray and usual and stray.unit == usual.unit:
        option = "`decimal`"
    elif stray and usual and usual.unit:  # a flag on most cells looks just like a unit
        problem = f"{shown(fitting[0])} where {problem}"
    elif len(strays) > 2:
        problem += f" (and {len(strays) - 1:,} more rows are as odd)"
    raise ValueError(
        f"The column {name!r} holds numbers, but {problem}. Mend the cells, settle it with the "
        f"option {option}, or list the column in `categorical` or `exclude`"
    )
