"""What passes between a pipeline's steps may be a DataFrame, an array, sparse, or one column."""

from typing import Any

import numpy as np
import pandas as pd

from lassoviz.maths.checks import Array, Indices, as_floats

Matrix = Any


def is_sparse(values: Matrix) -> bool:
    return hasattr(values, "toarray")


def transformed(step: Any, values: Matrix) -> Matrix:
    """The step is given a copy, since with copy=False it would write into the user's rows."""
    result = step.transform(values.copy() if hasattr(values, "copy") else values)
    return pd.Series(result) if isinstance(result, list) and np.ndim(result[0]) == 0 else result


def width_of(values: Matrix) -> int:
    shape = np.shape(values)
    return shape[1] if len(shape) > 1 else 1


def dense(values: Matrix) -> Array:
    return as_floats(values.toarray() if is_sparse(values) else values, "X")


def labels_of(values: Matrix) -> list[str]:
    """A table's own column names; none if they are only numbers."""
    labels = list(getattr(values, "columns", []))
    return labels if all(isinstance(label, str) for label in labels) else []


def some_columns(values: Matrix, positions: Any) -> Matrix:
    """At several positions; or at one, which gives a column with one dimension."""
    if isinstance(values, pd.DataFrame):
        return values.iloc[:, positions]
    return (values.tocsr() if is_sparse(values) else values)[:, positions]


def some_rows(values: Matrix, positions: Indices) -> Matrix:
    if isinstance(values, pd.DataFrame | pd.Series):
        return values.iloc[positions]
    return (values.tocsr() if is_sparse(values) else values)[positions]


def as_table(values: Matrix) -> pd.DataFrame:
    if isinstance(values, pd.DataFrame):
        return values
    cells = values.toarray() if is_sparse(values) else np.asarray(values)
    return pd.DataFrame(cells.reshape(len(cells), -1), copy=False)


def numbers_in(values: Matrix, positions: Indices) -> Array:
    """Some columns as floats, with NaN for each cell that is no number."""
    table = as_table(some_columns(values, positions) if np.ndim(values) > 1 else values)
    if not all(dtype.kind in "iufb" for dtype in set(table.dtypes)):
        table = table.astype(object).apply(pd.to_numeric, errors="coerce")
    return table.to_numpy(float, na_value=np.nan)
