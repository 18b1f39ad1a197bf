"""Learn by experiment what a step did: which column each output came from, and how it changed."""

import warnings

import numpy as np
import pandas as pd

from lassoviz.data.limits import MAX_CELLS
from lassoviz.maths.checks import Array, Indices, Mask
from lassoviz.maths.chunks import chunks
from lassoviz.verdicts.adapters.matrices import (
    Matrix,
    as_table,
    is_sparse,
    numbers_in,
    some_rows,
    transformed,
    width_of,
)
from lassoviz.verdicts.adapters.wrappers import Estimator

NO_PARENT = -1
PROBED_ROWS = 50
BLOCK = 1_000_000  # cells
ROUNDINGS = 32  # a straight line may be missed by this many units in the last place


def parents_of(step: Estimator, before: Matrix, after: Matrix) -> Indices:
    """For each output, the input that it depends on, or NO_PARENT if that is not just one.

    Each trial moves half of the columns down by a row, and sees which outputs change. The halves
    are chosen by the binary digits of a column's position, so the trials spell out the parent's.
    """
    (p, q), n = (width_of(before), width_of(after)), np.shape(after)[0]
    if p == 1:
        return np.zeros(q, np.intp)
    parents, is_single = np.zeros(q, np.intp), np.ones(q, bool)
    if n * max(p, q) > MAX_CELLS:
        return parents + NO_PARENT
    outputs = cells_of(after)
    varies = differs(outputs, outputs[:1])
    sample = some_rows(before, np.union1d(np.arange(min(n, PROBED_ROWS)), varies.argmax(axis=0)))
    try:
        usual = tried(step, sample, q)
        for digit in (1 << place for place in range((p - 1).bit_length())):
            has_digit = np.arange(p) & digit > 0
            with_it, without_it = (
                differs(tried(step, shifted(sample, half), q), usual).any(axis=0)
                for half in (has_digit, ~has_digit)
            )
            parents += digit * with_it
            is_single &= with_it != without_it
    except Exception:  # the user's own code may refuse the made-up rows in any way
        is_single[:] = False
    if p == q and is_single.any() and (parents == np.arange(q))[is_single].all():
        # No trial moves a constant output, but it will have kept its place as the others did.
        parents, is_single = np.arange(q), is_single | ~varies.any(axis=0)
    return np.where(is_single & (parents < p), parents, NO_PARENT)


def tried(step: Estimator, rows: Matrix, width: int) -> np.ndarray:
    with warnings.catch_warnings(action="ignore"):
        return cells_of(transformed(step, rows)).reshape(np.shape(rows)[0], width)


def cells_of(values: Matrix) -> np.ndarray:
    cells = as_table(values).to_numpy()
    return np.where(pd.isna(cells), np.nan, cells) if cells.dtype == object else cells


def differs(first: np.ndarray, second: np.ndarray) -> Mask:
    return np.asarray((first != second) & ~(pd.isna(first) & pd.isna(second)))


def shifted(rows: Matrix, moves: Mask) -> Matrix:
    """The rows with some of their columns moved down by one, the last cell going to the top."""
    moved = some_rows(rows, np.roll(np.arange(rows.shape[0]), 1))
    if is_sparse(rows):
        return (moved.multiply(moves) + rows.multiply(~moves)).tocsr()
    if not isinstance(rows, pd.DataFrame):
        return np.where(moves, moved, rows)
    both = pd.concat([rows, moved.set_axis(rows.index)], axis=1)
    return both.iloc[:, np.arange(len(moves)) + len(moves) * moves]


def straight_lines(before: Matrix, after: Matrix, parents: Indices) -> tuple[Array, Array]:
    """Slopes and offsets that make each output from its parent; a slope of NaN if none does.

    Only rising lines count. Text that is still text counts as unchanged.
    """
    slopes, offsets = np.full(len(parents), np.nan), np.zeros(len(parents))
    outputs, n = np.flatnonzero(parents != NO_PARENT), np.shape(after)[0]
    if n * len(outputs) <= MAX_CELLS:
        for part in chunks(len(outputs), max(1, BLOCK // n)):
            chosen = outputs[part]
            x, y = numbers_in(before, parents[chosen]), numbers_in(after, chosen)
            slopes[chosen], offsets[chosen] = lines_through(x, y)
    return slopes, offsets


def lines_through(x: Array, y: Array) -> tuple[Array, Array]:
    """For each pair of columns, the line through its two ends, if every known point is on it."""
    is_known, is_text = np.isfinite(x) & np.isfinite(y), np.isnan(y).all(axis=0)
    ends = np.array([np.where(is_known, way * x, np.inf).argmin(axis=0) for way in (1, -1)])
    x, y = np.where(is_known, x, 0), np.where(is_known, y, 0)
    (x0, x1), (y0, y1) = np.take_along_axis(x, ends, 0), np.take_along_axis(y, ends, 0)
    slopes = np.divide(y1 - y0, x1 - x0, out=np.ones(len(x0)), where=x1 > x0)
    offsets = y0 - slopes * x0
    misses = np.where(is_known, abs(slopes * x + offsets - y), 0).max(axis=0)
    with np.errstate(over="ignore"):
        is_single = (y == y.astype(np.float32)).all(axis=0)
    precision = np.where(is_single, np.finfo(np.float32).eps, np.finfo(float).eps)
    size = abs(y0) + abs(y1) + abs(offsets)
    is_straight = is_known.any(axis=0) & (slopes > 0) & (misses <= ROUNDINGS * precision * size)
    return np.where(is_straight | is_text, slopes, np.nan), offsets
