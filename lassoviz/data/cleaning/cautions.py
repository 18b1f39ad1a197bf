"""Ask what the answer rests on: a copy of the target, a few rows, or codes used as amounts."""

from collections.abc import Iterator
from itertools import compress

import numpy as np

from lassoviz.data.cleaning.columns import TableColumns
from lassoviz.data.cleaning.identifiers import may_be_codes
from lassoviz.data.wording import listed, rows_called
from lassoviz.maths.checks import Array, Indices, Mask

LEAST_ROWS = 20  # with fewer, chance alone would raise these
COPY = 0.999  # a correlation
SAMPLED_ROWS = 200
FEW_ROWS, FEW_SHARE = 3, 0.05
FAR = 6  # standard deviations of the other rows
YEARS = (1800, 2100)
MOVED = 0.15  # a change in a correlation
BLOCK = 200_000  # cells


def cautions_of(columns: TableColumns, X: Array, y: Array, names: list[str]) -> list[str]:
    """What may change the answer, worst first."""
    with np.errstate(all="ignore"):  # a constant column has no correlation
        correlations, kurtoses = moments(X, y)
        return [
            *leaks(X, y, correlations, names, columns.names[columns.target]),
            *far_rows_in_target(columns, y),
            *far_rows_in_features(columns, X, y, correlations, kurtoses, names),
            *codes_as_amounts(columns),
        ]


def moments(X: Array, y: Array) -> tuple[Array, Array]:
    """Each column's correlation with y, and its kurtosis."""
    (n, p), y = X.shape, y - y.mean()
    correlations, kurtoses, width = np.empty(p), np.empty(p), max(1, BLOCK // n)
    for start in range(0, p, width):
        part = slice(start, start + width)
        centred = X[:, part] - X[:, part].mean(axis=0)
        products = y @ centred
        squares = np.square(centred, out=centred)
        sums = squares.sum(axis=0)
        correlations[part] = products / np.sqrt(sums * (y @ y))
        kurtoses[part] = n * np.einsum("ij,ij->j", squares, squares) / sums**2
    return correlations, kurtoses


def leaks(X: Array, y: Array, correlations: Array, names: list[str], target: str) -> Iterator[str]:
    if len(y) < LEAST_ROWS:
        return
    copies = []
    for j in np.flatnonzero(abs(correlations) > 0.5):
        x = X[:, j] * np.sign(correlations[j])
        rises_at_first = rises_with(x[:SAMPLED_ROWS], y[:SAMPLED_ROWS])
        if abs(correlations[j]) > COPY or (rises_at_first and rises_with(x, y)):
            copies.append(j)
    if copies:
        yield (
            f"{target} can be read almost exactly from {listed(names[j] for j in copies)}. If "
            f"that was worked out from {target}, it is a leak that hides every other feature: "
            "list it in `exclude`."
        )


def rises_with(x: Array, y: Array) -> bool:
    """Whether x always rises with y, as its logarithm does."""
    order = np.lexsort((x, y))
    rises = np.diff(y[order]) > 0
    return bool((np.diff(x[order])[rises] > 0).all())


def far_rows(values: Array) -> Mask | None:
    """The few rows, or rows of one repeated value, that carry most of a column's variance."""
    squares = (values - values.mean()) ** 2
    for edge in np.sort(np.partition(squares, -FEW_ROWS)[-FEW_ROWS:])[::-1]:
        far: Mask = squares >= edge
        if far.mean() <= FEW_SHARE + 1 / len(values) and squares[far].sum() > squares.sum() / 2:
            rest = values[~far]
            return far if 0 < FAR * rest.std() < abs(values[far] - rest.mean()).min() else None
    return None


def described(columns: TableColumns, name: str, values: Array, far: Mask) -> str:
    shown = listed(f"{value:g}" for value in np.unique(values[far]))
    return (
        f"Most of the variance of {name} comes from {rows_called(columns.row_labels[far])} "
        f"({shown}, where the rest run from {values[~far].min():g} to {values[~far].max():g})"
    )


def far_rows_in_target(columns: TableColumns, y: Array) -> Iterator[str]:
    if len(y) >= LEAST_ROWS and (far := far_rows(y)) is not None:
        where = described(columns, columns.names[columns.target], y, far)
        yield f"{where}, so the whole answer rests on that. Check for a slip, a total or a code."


def far_rows_in_features(
    columns: TableColumns,
    X: Array,
    y: Array,
    correlations: Array,
    kurtoses: Array,
    names: list[str],
) -> Iterator[str]:
    """Only where the rows decide how the feature goes with the target."""
    moved = []
    # Half of the variance in a share s of the rows makes the kurtosis at least 1/(4s).
    for j in np.flatnonzero(kurtoses > 1 / (4 * FEW_SHARE)) if len(y) >= LEAST_ROWS else []:
        if (far := far_rows(X[:, j])) is not None:
            without = np.corrcoef(X[~far, j], y[~far])[0, 1]
            if (change := abs(without - correlations[j])) > max(MOVED, 2 / len(y) ** 0.5):
                moved.append((change, j, far, without))
    if moved:
        moved.sort(key=lambda entry: -entry[0])
        (_, j, far, without), others = moved[0], [names[entry[1]] for entry in moved[1:]]
        yield (
            f"{described(columns, names[j], X[:, j], far)}. Its correlation with the target is "
            f"{correlations[j]:.2f}, but {without:.2f} in the rest. Check for a slip or a code"
            + (f", and likewise in {listed(others, most=3)}." if others else ".")
        )


def codes_as_amounts(columns: TableColumns) -> Iterator[str]:
    trusted = {columns.target, *columns.left_out, *columns.as_written}
    counters = [j for j in counting_columns(columns) if j not in trusted]
    counters = [j for j in counters if not YEARS[0] < columns.values(j)[0] < YEARS[1]]
    if counters:
        yield (
            f"Used {listed(columns.names[j] for j in counters)}, which rises by 1 in every row. "
            "If that only numbers the rows, list it in `exclude`."
        )
    trusted.update(counters)
    codes = [
        columns.names[j]
        for j in compress(columns.numeric, ~(columns.numbers[0] % 1 > 0))
        if j not in trusted and may_be_codes(columns.values(j), columns.table.headings[j])
    ]
    if codes:
        yield (
            f"Used as amounts, though they may be codes: {listed(codes)}. List a code in "
            "`categorical` or `exclude`."
        )


def counting_columns(columns: TableColumns) -> list[int]:
    """Those that rise by 1 from each row to the next, whether or not rows left out count."""
    numbers, steps = columns.numbers, np.diff(columns.rows)
    places: Indices = np.flatnonzero(np.isin(numbers[1] - numbers[0], (1, steps[0])))
    return [
        columns.numeric[k]
        for k in places
        if ((rises := np.diff(numbers[:, k])) == 1).all() or (rises == steps).all()
    ]
