"""Whatever the user hands over, be it a path, a DataFrame or arrays, as one Table."""

import os
from collections.abc import Hashable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from lassoviz.data.limits import check_size
from lassoviz.data.options import Options
from lassoviz.data.reading.files import read_file
from lassoviz.data.reading.table import Table
from lassoviz.data.wording import distinct, tidy

Data = pd.DataFrame | str | os.PathLike[str] | ArrayLike
Target = Hashable | ArrayLike

NO_ROW_LABELS = "no row labels"  # marks a frame whose index is ours, not the user's


def table_with_target(data: Data, target: Target, options: Options) -> tuple[Table, str]:
    """The table, and the name of its target. A target given as values becomes its last column."""
    if np.isscalar(target):
        return whole_table(data, str(target), options), str(target)
    if isinstance(data, str | os.PathLike):
        raise ValueError("With a file, the target must be the name of one of its columns")
    table = whole_table(data, "", options)
    frame, headings = table.cells, table.headings
    y = series_of(target, frame)
    name = "y" if y.name is None else tidy(y.name)
    if name in headings and frame.iloc[:, headings.index(name)].equals(y):
        return table, name
    name = distinct([*headings, name])[-1]
    cells = pd.concat([frame, y], axis=1)
    cells.attrs = frame.attrs
    return Table(cells, [*headings, name], options.decimal), name


def whole_table(data: Data, known_name: str, options: Options) -> Table:
    """The table in a file or in memory. The name of one of its columns helps to read a file."""
    if isinstance(data, str | os.PathLike):
        table = read_file(Path(data).expanduser(), known_name, options)
        table.cells.attrs[NO_ROW_LABELS] = True
        return table
    frame = frame_of(data)
    return Table(frame, [tidy(column) for column in frame.columns], options.decimal)


def frame_of(data: Data) -> pd.DataFrame:
    """A DataFrame as it is; an array with its columns named x0, x1, ... as scikit-learn does."""
    if isinstance(data, pd.Series | dict) or (isinstance(data, np.ndarray) and data.dtype.names):
        data = pd.DataFrame(data)
    if isinstance(data, pd.DataFrame):
        check_size(*data.shape)
        return data
    if hasattr(data, "toarray"):
        sparse: Any = data
        check_size(*sparse.shape)
        data = sparse.toarray()
    array = np.asanyarray(data)
    if array.ndim not in (1, 2):
        raise ValueError(f"The data must be a path, a DataFrame or a matrix, not {array.ndim}-D")
    array = array[:, None] if array.ndim == 1 else array
    check_size(*array.shape)
    names = getattr(data, "columns", [f"x{j}" for j in range(array.shape[1])])
    frame = pd.DataFrame(array, columns=names, copy=False)
    frame.attrs[NO_ROW_LABELS] = True
    return frame


def series_of(values: Target, frame: pd.DataFrame, role: str = "target") -> "pd.Series[Any]":
    """One value for each of the frame's rows, matched by position if their labels allow it."""
    if isinstance(values, pd.DataFrame) and values.shape[1] == 1:
        values = values.iloc[:, 0]
    array = np.asanyarray(values)
    if array.shape not in [(len(frame),), (len(frame), 1)]:
        raise ValueError(
            f"The {role} must be a column's name, or one value for each of the {len(frame):,} "
            f"rows; it has shape {array.shape}"
        )
    if not isinstance(values, pd.Series):
        return pd.Series(array.ravel(), index=frame.index)
    if not frame.attrs.get(NO_ROW_LABELS) and labels_disagree(frame.index, values.index):
        i = next(
            i for i, (a, b) in enumerate(zip(frame.index, values.index, strict=True)) if a != b
        )
        raise ValueError(
            f"The data and the {role} have different row labels, or a different order: row "
            f"{tidy(frame.index[i])} would be paired with row {tidy(values.index[i])}. Align "
            f"them, or pass the {role} as `.to_numpy()` to pair them by position"
        )
    return values.set_axis(frame.index)


def labels_disagree(first: "pd.Index[Any]", second: "pd.Index[Any]") -> bool:
    """Whether two sets of labels seem to name rows of one table, and not the same rows."""
    if first.equals(second) or not (shared := first.isin(second)).any():
        return False
    # After a shuffled split, one side has often been through an array and been numbered afresh.
    for fresh, other in [(first, second), (second, first)]:
        if fresh.equals(pd.RangeIndex(len(fresh))) and not other.is_monotonic_increasing:
            return bool(shared.all())
    return True
