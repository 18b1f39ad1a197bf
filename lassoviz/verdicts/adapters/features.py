"""The columns that reach a model's Lasso, as features of the user's own variables."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from lassoviz.data.limits import check_size
from lassoviz.data.variables import Variable, variables_among
from lassoviz.data.wording import cell_text, distinct, listed, tidy
from lassoviz.maths.checks import Array, Mask, check_finite
from lassoviz.maths.digits import brief
from lassoviz.verdicts.adapters.inputs import InputForm
from lassoviz.verdicts.adapters.matrices import (
    Matrix,
    as_table,
    dense,
    some_columns,
    transformed,
    width_of,
)
from lassoviz.verdicts.adapters.tracing import Column, Flow, traced
from lassoviz.verdicts.adapters.wrappers import Estimator
from lassoviz.verdicts.terms import Units

NEARLY = 1e-4  # an indicator is this close to 0 or 1, even after scaling in single precision
MOST_VALUES = 3  # named in one level


@dataclass(frozen=True, eq=False)
class ModelEncoding:
    """A pipeline's earlier steps, as the way from raw rows to features."""

    expected: InputForm
    steps: Sequence[Estimator]
    variables: Sequence[Variable]
    left_out: Mapping[str, str]
    columns: list[int]  # of what the steps make, those that are features

    def apply(self, rows: Any) -> Array:
        values = self.expected.admit(rows)
        for step in self.steps:
            values = transformed(step, values)
        check_size(np.shape(values)[0], width_of(values), "What the model makes of these rows")
        X = dense(values)
        check_finite(X)
        return X[:, self.columns]

    def without(self, removed: Iterable[int]) -> "ModelEncoding":
        rest = np.delete(np.arange(len(self.columns)), list(removed)).tolist()
        variables = variables_among(self.variables, rest)
        return replace(self, variables=variables, columns=[self.columns[j] for j in rest])


class Features:
    """What some steps make of the training rows."""

    def __init__(self, steps: Sequence[Estimator], expected: InputForm, inputs: Matrix) -> None:
        self.inputs, self.sources = inputs, distinct(map(tidy, expected.labels))
        start = [Column(name, name, j) for j, name in enumerate(self.sources)]
        values, self.columns, self.fitted_steps = traced(steps, Flow(inputs, start))
        self.X = dense(values)
        self.names = distinct(tidy(column.name) for column in self.columns)
        self.units = Units(
            np.array([column.slope for column in self.columns], dtype=float),
            np.array([column.offset for column in self.columns], dtype=float),
            [f"unit of {tidy(column.quantity)}" for column in self.columns],
        )
        used = {column.source for column in self.columns}
        fate = "drops, or blends with others" if None in used else "drops"
        left_out = {
            name: f"a column that the pipeline {fate}"
            for j, name in enumerate(self.sources)
            if j not in used
        }
        everything = list(range(len(self.names)))
        self.encoding = ModelEncoding(expected, steps, self.variables(), left_out, everything)

    @property
    def is_blend(self) -> Mask:
        """Which features were not made from just one of the user's columns."""
        return np.array([column.source is None for column in self.columns])

    def variables(self) -> list[Variable]:
        """One for each of the user's columns that was used, and then one for each blend."""
        children: dict[int, list[int]] = {}
        for j, column in enumerate(self.columns):
            if column.source is not None:
                children.setdefault(column.source, []).append(j)
        found = [self.variable(source, children[source]) for source in sorted(children)]
        found += [Variable(self.names[j], [j]) for j in np.flatnonzero(self.is_blend).tolist()]
        names = distinct(variable.name for variable in found)
        return [replace(variable, name=name) for variable, name in zip(found, names, strict=True)]

    def variable(self, source: int, features: list[int]) -> Variable:
        """It has levels if its features are indicators, of which at most one is on in any row."""
        plain = Variable(self.sources[source], features)
        if any(self.columns[j].quantity == plain.name for j in features):
            return plain
        is_on = []
        for j in features:
            own = (self.X[:, j] - self.units.offsets[j]) / self.units.slopes[j]
            is_on.append(abs(own - 1) < NEARLY)
            if not (is_on[-1] | (abs(own) < NEARLY)).all():
                return plain
        counts = np.sum(is_on, axis=0)
        if counts.max() != 1:
            return plain
        raw = self.inputs if np.ndim(self.inputs) == 1 else some_columns(self.inputs, [source])
        cells = as_table(raw).iloc[:, 0]
        pairs = zip(features, is_on, strict=True)
        levels = [values_in(cells, rows) or self.names[j] for j, rows in pairs]
        return replace(plain, levels=levels, baseline=values_in(cells, counts == 0) or None)


def values_in(cells: "pd.Series[Any]", rows: Mask) -> str:
    """What a column holds in some rows: 'West', 'male or missing', '18 to 35'."""
    chosen = cells[rows]
    values = chosen.dropna().drop_duplicates()
    words = sorted(map(cell_text, values.tolist()))
    if cells.dtype.kind in "iuf" and len(values) > 2:
        low, high = values.min(), values.max()
        if not cells[~rows].between(low, high).any():
            words = [f"{brief(low, 4)} to {brief(high, 4)}"]
    return listed([*words, "missing"] if chosen.hasnans else words, "or", most=MOST_VALUES)
