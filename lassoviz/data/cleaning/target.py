"""The target as numbers, or as 1 for yes and 0 for no."""

import numpy as np

from lassoviz.data.cleaning.columns import TableColumns
from lassoviz.data.cleaning.levels import Levels, levels_of, word_of
from lassoviz.data.limits import MIN_ROWS
from lassoviz.data.numerals import either_quantity
from lassoviz.data.variables import Outcomes
from lassoviz.data.wording import cell_text, counted, listed, position_of
from lassoviz.maths.checks import Array, Mask

# The words for yes that sort before their word for no. Of any other two, the later is yes.
EARLY_YES = {"ja", "j", "evet", "igen", "da", "да", "ano", "ναι", "はい", "case", "bad", "dead"}


def rows_without_target(columns: TableColumns) -> Mask:
    if columns.target in columns.place:
        return np.isnan(columns.values(columns.target))
    return target_levels(columns).is_missing


def target_levels(columns: TableColumns) -> Levels:
    j = columns.target
    return levels_of(columns.cells(j), columns.names[j], columns.reader, j in columns.categorical)


def check_enough_rows(columns: TableColumns) -> None:
    if (n := len(columns.rows)) < MIN_ROWS:
        name = columns.names[columns.target]
        raise ValueError(f"Too few rows: {n} can be used, and {name!r} needs {MIN_ROWS}")


def target_of(
    columns: TableColumns, positive: object, numeric: bool
) -> tuple[Array, Outcomes | None]:
    """y, and what its 1 and 0 stand for unless it is a plain number."""
    name = columns.names[columns.target]
    if columns.target in columns.place:
        y = columns.values(columns.target).copy()
        if (low := y.min()) == (high := y.max()):
            raise ValueError(f"The target {name!r} is constant ({low:g}): nothing to predict")
        if positive is None and (numeric or not ((y == low) | (y == high)).all()):
            return y, None
        values, codes = np.unique(y, return_inverse=True)
        labels = [cell_text(value) for value in values.tolist()]
        if positive is not None:
            number = either_quantity(str(int(positive) if isinstance(positive, bool) else positive))
            positive = cell_text(number.value) if number else positive
    else:
        levels = target_levels(columns)
        labels, codes = levels.labels, levels.codes
    yes = position_of_yes(labels, positive, name)
    outcomes = Outcomes(labels[yes], labels[1 - yes] if len(labels) == 2 else "anything else")
    y = (codes == yes).astype(float)
    columns.notes.append(
        f"Counted {name} = {outcomes.yes} as yes ({counted(int(y.sum()), 'row')} of {len(y):,}), "
        f"and {outcomes.no} as no."
    )
    return y, None if numeric else outcomes


def position_of_yes(labels: list[str], positive: object, name: str) -> int:
    if len(labels) == 1:
        raise ValueError(f"The target {name!r} is constant ({labels[0]}): nothing to predict")
    if positive is not None:
        advice = f"`positive` must be one that {name!r} has"
        return position_of(cell_text(positive), labels, "value", advice)
    if len(labels) > 2:
        raise ValueError(
            f"The target {name!r} must hold numbers or two values, but has {len(labels):,}: "
            f"{listed(map(repr, labels), most=4)}. Name the one that counts as yes with `positive`"
        )
    first, second = map(word_of, labels)
    is_negation = second.endswith(first) and second.startswith(("no", "un", "in", "not"))
    return 0 if first in EARLY_YES or is_negation or second in ("no", "none") else 1
