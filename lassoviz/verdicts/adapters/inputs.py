"""The rows that a model was fitted on, and new rows, in the form that its first step expects."""

import os
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from lassoviz.data.cleaning.side_columns import refuse_rows
from lassoviz.data.encoding import as_rows
from lassoviz.data.sources import NO_ROW_LABELS, Data, Target, frame_of, series_of
from lassoviz.data.wording import listed, position_of, tidy
from lassoviz.maths.checks import Array, Indices
from lassoviz.verdicts.adapters.matrices import Matrix, is_sparse, labels_of
from lassoviz.verdicts.adapters.tracing import selections_of
from lassoviz.verdicts.adapters.wrappers import Estimator, is_a, kind_of, steps_of


class Training:
    """The user's data, from which the target and other columns that are no features are taken."""

    def __init__(self, data: Data) -> None:
        if isinstance(data, str | os.PathLike):
            raise ValueError("With `model`, pass the X and y that it was fitted on, not a file")
        self.data, self.taken = data, list[Hashable]()
        if is_sparse(data):
            self.frame = pd.DataFrame(index=range(np.shape(data)[0]))
            self.frame.attrs[NO_ROW_LABELS] = True
        else:
            self.frame = frame_of(with_text_as_objects(data))

    def take(self, given: Target, role: str) -> "pd.Series[Any]":
        """A column by its name, or else a value for each row."""
        if not np.isscalar(given):
            return series_of(given, self.frame, role)
        column = self.frame.iloc[:, position_of(given, [tidy(name) for name in self.frame])]
        self.taken.append(column.name)
        return column

    def weights(self, given: Target | None) -> Array | None:
        if given is None:
            return None
        cells = self.take(given, "sample_weight")
        weights = pd.to_numeric(cells, errors="coerce").to_numpy(float, na_value=np.nan)
        is_bad = ~np.isfinite(weights) | (weights < 0)
        refuse_rows(cells, is_bad, "`sample_weight` is missing, negative or no number")
        return weights

    def codes(self, given: Target | None, role: str) -> Indices | None:
        if given is None:
            return None
        cells = self.take(given, role)
        codes, _ = pd.factorize(cells, sort=True)
        refuse_rows(cells, codes < 0, f"`{role}` is missing")
        return codes

    def inputs(self, first: Estimator) -> tuple["InputForm", Matrix]:
        """The way in to a model with this first step, and the data as they go in."""
        first = first_of(first)
        if is_sparse(self.data):
            expected = InputForm([f"x{j}" for j in range(np.shape(self.data)[1])], "sparse")
            return expected, self.data
        rest = self.frame.drop(columns=self.taken)
        if is_a(first, "_VectorizerMixin"):
            if rest.shape[1] != 1:
                raise ValueError(f"{kind_of(first)} reads one column of text, not {rest.shape[1]}")
            labels = labels_of(rest) if has_labels(self.data) else []
            return InputForm(labels or ["text"], "column"), rest.iloc[:, 0]
        if names := list(getattr(first, "feature_names_in_", [])):
            expected = InputForm(names, "table", frozenset(dropped_by(first)))
            return expected, expected.admit(self.frame if has_labels(self.data) else self.data, "X")
        was_array = hasattr(first, "n_features_in_") and labels_of(rest)
        form = "table" if has_labels(self.data) and not was_array else "array"
        is_column = isinstance(self.data, pd.Series) and not hasattr(first, "n_features_in_")
        expected = InputForm(list(rest.columns), "column" if is_column else form)
        return expected, expected.admit(rest, "X")


@dataclass(frozen=True)
class InputForm:
    """The columns that a model takes, as a 'table', an 'array', 'sparse', or its one 'column'."""

    labels: list[Any]
    form: str
    optional: frozenset[str] = frozenset()

    def admit(self, rows: Any, subject: str = "the new table") -> Matrix:
        """Named columns may come in any order, and among others."""
        if self.form == "column":
            return self.column_of(rows)
        if not is_sparse(rows):
            rows = as_rows(rows)
        if has_labels(rows) and self.form != "sparse":
            table = self.by_name(frame_of(rows), subject)
            return table if self.form == "table" else table.to_numpy()
        if not is_sparse(rows):
            rows = np.atleast_2d(with_text_as_objects(rows))
        if rows.shape[1] != len(self.labels):
            raise ValueError(
                f"The model was fitted on {len(self.labels):,} columns, but {subject} has "
                f"{rows.shape[1]:,}"
            )
        if self.form != "table":
            return rows
        cells = rows.toarray() if is_sparse(rows) else rows
        return pd.DataFrame(cells, columns=self.labels).infer_objects()

    def by_name(self, table: pd.DataFrame, subject: str) -> pd.DataFrame:
        absent = [label for label in self.labels if label not in table.columns]
        if needed := [repr(label) for label in absent if label not in self.optional]:
            raise ValueError(f"The model was fitted on {listed(needed)}, which {subject} lacks")
        return table.reindex(columns=self.labels) if absent else table[self.labels]

    def column_of(self, rows: Any) -> "pd.Series[Any]":
        if isinstance(rows, pd.Series):
            return rows
        rows = as_rows([rows] if isinstance(rows, str) else rows)
        table = frame_of(with_text_as_objects(rows))
        return (table if table.shape[1] == 1 else self.by_name(table, "the new table")).iloc[:, 0]


def has_labels(data: Any) -> bool:
    return hasattr(data, "columns") or isinstance(data, dict | pd.Series)


def with_text_as_objects(data: Any) -> Any:
    """numpy would make numbers beside text into text, and pad all text to the longest."""
    if not isinstance(data, list | tuple):
        return data
    return pd.DataFrame(data).to_numpy().reshape(len(data), *np.shape(data[0]) if data else ())


def first_of(step: Estimator) -> Estimator:
    """The estimator that first sees the rows."""
    if is_a(step, "FrozenEstimator"):
        return first_of(step.estimator)
    if is_a(step, "FeatureUnion"):
        return first_of(step.transformer_list[0][1])
    return first_of(steps_of(step)[0]) if is_a(step, "Pipeline") else step


def dropped_by(step: Estimator) -> set[str]:
    """The columns that a ColumnTransformer never looks at."""
    if not is_a(step, "ColumnTransformer"):
        return set()
    names = step.feature_names_in_
    used = [np.ravel(names[chosen]) for _, part, chosen in selections_of(step) if part != "drop"]
    return set(names).difference(*used)
