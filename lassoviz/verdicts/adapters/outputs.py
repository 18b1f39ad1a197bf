"""A model's target, as its Lasso saw it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from lassoviz.data.variables import Outcomes
from lassoviz.data.wording import cell_text, listed, tidy
from lassoviz.maths.checks import Array, checked_vector
from lassoviz.verdicts.adapters.matrices import dense, transformed
from lassoviz.verdicts.adapters.penalties import is_classifier
from lassoviz.verdicts.adapters.probing import lines_through
from lassoviz.verdicts.adapters.wrappers import Estimator, Parts, function_of


@dataclass(frozen=True, eq=False)
class Output:
    """The Lasso saw slope × y + offset. `steps` made y from the user's own target."""

    y: Array
    name: str
    outcomes: Outcomes | None = None
    steps: Sequence[Estimator] = ()
    slope: float = 1.0
    offset: float = 0.0

    def to_target(self, predictions: Array) -> Array:
        column = predictions[:, None]
        for step in reversed(self.steps):
            column = dense(step.inverse_transform(column)).reshape(-1, 1)
        return column.ravel()


def output_of(parts: Parts, target: "pd.Series[Any]") -> Output:
    name = "y" if target.name is None else tidy(target.name)
    if is_classifier(parts.lasso):
        return classes_of(parts.lasso, target, name)
    y = checked_vector(target, "y")
    seen, formula = y[:, None], name
    for step in parts.target_steps:
        seen = dense(transformed(step, seen)).reshape(-1, 1)
        formula = f"{function_of(step)}({formula})"
    (slope,), (offset,) = lines_through(y[:, None], seen)
    if np.isnan(slope) or (offset and not parts.lasso.fit_intercept):
        return Output(checked_vector(seen.ravel(), formula), formula, steps=parts.target_steps)
    return Output(y, name, slope=float(slope), offset=float(offset))


def classes_of(classifier: Estimator, target: "pd.Series[Any]", name: str) -> Output:
    no, yes = classes = classifier.classes_.tolist()
    if strays := [repr(value) for value in target.drop_duplicates() if value not in classes]:
        raise ValueError(
            f"The model's classes are {no!r} and {yes!r}, but {name!r} has {listed(strays, most=3)}"
        )
    return Output((target == yes).to_numpy(float), name, Outcomes(cell_text(yes), cell_text(no)))
