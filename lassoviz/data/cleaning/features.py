"""The columns that are features, as X and the Encoding that made it."""

from collections import defaultdict

import numpy as np

from lassoviz.data.cleaning.cells import BARE, SAMPLE
from lassoviz.data.cleaning.columns import EMPTY, NAMES, ROW_NUMBERS, TableColumns
from lassoviz.data.cleaning.dates import are_serial_dates
from lassoviz.data.cleaning.identifiers import labels_rows
from lassoviz.data.cleaning.levels import Levels, levels_of
from lassoviz.data.encoding import Encoding, Spelling
from lassoviz.data.limits import check_size
from lassoviz.data.reading.table import is_unnamed
from lassoviz.data.variables import Variable
from lassoviz.data.wording import counted, distinct, listed
from lassoviz.maths.checks import Array

SERIAL_DATES = "dates stored as numbers"
ROUNDING = 2e-15  # a few of a float's last bits


def leave_out_numbers_that_are_no_features(columns: TableColumns) -> None:
    """A column goes only if it is empty, or if its heading and its values both say so."""
    is_empty = np.isnan(np.fmax.reduce(columns.numbers)).tolist()
    has_fraction = (columns.numbers[0] % 1 > 0).tolist()  # a quick way past most of a wide table
    for k, j in enumerate(columns.numeric):
        heading = columns.table.headings[j]
        if j == columns.target:
            continue
        if is_empty[k]:
            columns.left_out[j] = EMPTY
        elif j in columns.insisted:
            continue
        elif not has_fraction[k] and labels_rows(columns.values(j), heading):
            columns.left_out[j] = ROW_NUMBERS
        elif are_serial_dates(columns.values(j), heading):
            columns.left_out[j] = SERIAL_DATES


def levels_of_labels(columns: TableColumns) -> dict[int, Levels]:
    """The levels of each column of text, but for those whose labels are names."""
    found = {}
    for j in columns.labels:
        if j == columns.target:
            continue
        cells, is_declared = columns.cells(j), j in columns.categorical
        may_skip = not (is_declared or j in columns.insisted)
        # A million names would take seconds to tidy, only to be left out.
        if not (may_skip and cells.nunique() > max(SAMPLE, cells.count() / 2)):
            levels = levels_of(cells, columns.names[j], columns.reader, is_declared)
            if not (may_skip and levels.are_names):
                found[j] = levels
                continue
        columns.left_out[j] = NAMES
    return found


def features_of(columns: TableColumns) -> tuple[Array, list[str], Encoding]:
    """X with no gaps, the names of its columns, and the way to make more of it."""
    levels = levels_of_labels(columns)
    used = [j for j in columns.wanted if j not in columns.left_out]
    note_left_out(columns)
    if not used:
        raise ValueError(" ".join(["No column is left to use as a feature.", *columns.notes]))
    variables, names = [], list[str]()
    for j in used:
        name, start = columns.names[j], len(names)
        if found := levels.get(j):
            labels = [found.labels[level] for level in found.indicated]
            names += [f"{name}={label}" for label in labels]
            baseline = found.labels[0] if len(found.labels) == 2 else None
            variables.append(Variable(name, range(start, len(names)), labels, baseline))
        else:
            names.append(name)
            variables.append(Variable(name, range(start, start + 1)))
    X = assembled(columns, dict(zip(used, variables, strict=True)), levels)
    names = distinct(names)
    note_readings(columns, used, levels)
    columns.notes += fill_gaps(X, names) + flatten_rounding(X, names)
    readings = {
        columns.names[j]: Spelling(levels[j].labels, levels[j].is_exact)
        if j in levels
        else columns.notations.get(j, BARE)
        for j in used
    }
    left_out = {columns.names[j]: reason for j, reason in columns.left_out.items()}
    return X, names, Encoding(variables, left_out, readings, columns.options, columns.names, X)


def assembled(
    columns: TableColumns, variables: dict[int, Variable], levels: dict[int, Levels]
) -> Array:
    n, width = len(columns.rows), sum(len(variable.features) for variable in variables.values())
    if levels:
        widest = columns.names[max(levels, key=lambda j: len(levels[j].labels))]
        advice = f"{widest!r} has the most levels; list it in the option `exclude`"
        check_size(n, width, "With a column for each level, the table", advice)
    X = np.empty((n, width), order="F")
    for j, variable in variables.items():
        if j in levels:
            for k, level in zip(variable.features, levels[j].indicated, strict=True):
                X[:, k] = levels[j].codes == level
        else:
            X[:, variable.features[0]] = columns.values(j)
    return X


def note_left_out(columns: TableColumns) -> None:
    by_reason = defaultdict(list)
    for j, reason in sorted(columns.left_out.items()):
        if not (reason == EMPTY and is_unnamed(columns.table.headings[j])):
            by_reason[reason].append(columns.names[j])
    columns.notes += [f"Left out as {why}: {listed(names)}." for why, names in by_reason.items()]


def note_readings(columns: TableColumns, used: list[int], levels: dict[int, Levels]) -> None:
    """One line for each kind of decision, however many columns it was made for."""
    names, notations = columns.names, columns.notations
    with_unit = [j for j in [columns.target, *used] if notations.get(j, BARE).unit]
    n_features = sum(len(found.indicated) for found in levels.values())
    kinds = {
        "Read past the unit of": [f"{names[j]} ({notations[j].unit})" for j in with_unit],
        f"Made {counted(n_features, 'feature')} of 0 and 1 from the levels of": [
            names[j] for j in levels
        ],
        "Missing is a level of its own in": [
            f"{names[j]} ({counted(found.n_missing, 'row')})"
            for j, found in levels.items()
            if found.n_missing
        ],
        "Respelled": [
            f"{rare!r} as {usual!r} in {names[j]}"
            for j, found in levels.items()
            for rare, usual in found.respelled.items()
        ],
    }
    columns.notes += [f"{kind} {listed(items, most=4)}." for kind, items in kinds.items() if items]


def fill_gaps(X: Array, names: list[str]) -> list[str]:
    filled = {}
    for j in np.flatnonzero(np.isnan(X.min(axis=0))):
        gaps = np.isnan(X[:, j])
        X[gaps, j] = median = np.median(X[~gaps, j])
        filled[f"{gaps.sum():,} in {names[j]} ({median:g})"] = gaps.sum()
    most_first = listed(sorted(filled, key=lambda entry: -filled[entry]), most=4)
    return [f"Filled missing numbers with the column's median: {most_first}."] if filled else []


def flatten_rounding(X: Array, names: list[str]) -> list[str]:
    """Make a column such as a sum of shares constant: standardizing would blow up its noise."""
    ends_agree = np.flatnonzero(abs(X[-1] - X[0]) < ROUNDING * abs(X[0]))
    flat = [j for j in ends_agree if 0 < np.ptp(X[:, j]) < ROUNDING * abs(X[0, j])]
    X[:, flat] = X[0, flat]
    which = listed(names[j] for j in flat)
    return [f"Took as constant what varies only by rounding: {which}."] if flat else []
