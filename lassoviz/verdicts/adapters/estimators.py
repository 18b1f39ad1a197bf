"""Take over a fitted scikit-learn model as it is, without importing scikit-learn."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from lassoviz.data.design import Design
from lassoviz.data.encoding import as_rows
from lassoviz.data.limits import check_size
from lassoviz.data.sources import Data, Target, frame_of, series_of
from lassoviz.data.variables import Variable, variables_among
from lassoviz.data.wording import distinct, listed, position_of, tidy
from lassoviz.maths.checks import Array, checked_data
from lassoviz.maths.conventions import from_convention
from lassoviz.maths.objective import Objective, Solution
from lassoviz.verdicts.adapters.cautions import model_cautions
from lassoviz.verdicts.adapters.interface import Adapted, Given
from lassoviz.verdicts.terms import Setting, Terms, Units

Estimator = Any
LASSOS = {"Lasso", "LassoCV", "LassoLars", "LassoLarsCV"}


@dataclass(frozen=True, eq=False)
class ModelEncoding:
    """A pipeline's earlier steps, as the way from raw rows to features."""

    transform: Callable[[Any], Array]
    variables: Sequence[Variable]
    columns: list[int]  # of what `transform` makes, those that are features
    left_out: Mapping[str, str] = field(default_factory=dict)

    def apply(self, rows: Any) -> Array:
        return self.transform(rows)[:, self.columns]

    def without(self, removed: Iterable[int]) -> "ModelEncoding":
        rest = np.delete(np.arange(len(self.columns)), list(removed)).tolist()
        variables = variables_among(self.variables, rest)
        return replace(self, variables=variables, columns=[self.columns[j] for j in rest])


def from_estimator(given: Given) -> Adapted:
    """The model's own weights at its own λ, on the columns that reached its last step."""
    others = {"alpha": given.alpha, "sample_weight": given.sample_weight, "groups": given.groups}
    if extra := [
        f"`{name}`" for name, value in (others | dict(given.choices)).items() if value is not None
    ]:
        raise ValueError(f"`model` is explained as it was fitted; leave out {listed(extra)}")
    model, lasso = given.model, checked_lasso(given.model)
    inputs, y = training_rows(model, given.data, given.target)
    X, names = transformed(model, inputs, was_array=not hasattr(model, "feature_names_in_"))
    X, values = checked_data(X, y)
    (n, p), weights = X.shape, np.array(lasso.coef_, dtype=float).ravel()
    if len(weights) != p:
        raise ValueError(f"The model has {len(weights)} weights, but X has {p} columns")
    units = units_of(X, names, inputs) if len(steps_of(model)) > 1 else Units.unchanged(p)
    names, name = distinct(map(tidy, names)), "y" if y.name is None else tidy(y.name)
    variables = [Variable(name, [j]) for j, name in enumerate(names)]
    encoding = ModelEncoding(partial(features_of, model), variables, list(range(p)))
    alpha = lasso.alpha_ if hasattr(lasso, "alpha_") else lasso.alpha
    return Adapted(
        Design(X, values, names, name, [], encoding=encoding),
        Objective(),
        Solution(from_convention(alpha, "sklearn", n), weights, float(np.sum(lasso.intercept_))),
        Terms(Setting.alpha(n), units, is_of_model=True),
        partial(model_cautions, lasso=lasso),
        has_intercept=bool(lasso.fit_intercept),
    )


def features_of(model: Estimator, rows: Any) -> Array:
    frame, has_names = frame_of(as_rows(rows)), hasattr(model, "feature_names_in_")
    inputs = frame[list(model.feature_names_in_)] if has_names else frame
    return np.asarray(transformed(model, inputs, not has_names)[0], dtype=float)


def steps_of(model: Estimator) -> list[Estimator]:
    """The steps of a pipeline, and of any pipelines in it; a bare model is its own one step."""
    if not hasattr(model, "steps"):
        return [model]
    return [step for _, part in model.steps for step in steps_of(part)]


def checked_lasso(model: Estimator) -> Estimator:
    """The model's last step, provided that it is fitted and minimizes RSS + λ‖w‖₁."""
    lasso = steps_of(model)[-1]
    name, kinds = type(lasso).__name__, {kind.__name__ for kind in type(lasso).__mro__}
    if "ClassifierMixin" in kinds:
        raise ValueError(f"{name} is a classifier; only the Lasso's squared error is explained")
    if name.startswith("MultiTask") or np.shape(getattr(lasso, "coef_", ()))[:-1] not in [(), (1,)]:
        raise ValueError(f"This {name} has several targets; fit and explain one at a time")
    if name.startswith("ElasticNet"):
        raise ValueError(f"{name} is an elastic net, whose ridge term changes the objective")
    if not kinds & LASSOS:
        hint = "; pass its best_estimator_" if hasattr(lasso, "best_estimator_") else ""
        wanted = listed(sorted(LASSOS), "or")
        raise ValueError(f"`model` must be or end in a {wanted}, not {name}{hint}")
    for setting in ("positive", "jitter"):
        if value := getattr(lasso, setting, None):
            raise ValueError(f"{setting}={value} changes the objective; fit the {name} without it")
    if not hasattr(lasso, "coef_"):
        raise ValueError(f"This {name} has not been fitted")
    return lasso


def training_rows(model: Estimator, data: Data, target: Target) -> tuple[pd.DataFrame, Any]:
    """X with its columns in the model's order, and y."""
    if isinstance(data, str | os.PathLike):
        raise ValueError("With `model`, pass the X and y that it was fitted on, not a file")
    frame = frame_of(data)
    if np.isscalar(target):
        y = frame.iloc[:, position_of(target, [tidy(column) for column in frame.columns])]
        frame = frame.drop(columns=y.name)
    else:
        y = series_of(target, frame)
    expected = list(getattr(model, "feature_names_in_", []))
    if not expected:
        return frame, y
    if not isinstance(data, pd.DataFrame) and len(expected) == frame.shape[1]:
        return frame.set_axis(expected, axis=1), y
    if absent := [repr(name) for name in expected if name not in frame.columns]:
        raise ValueError(f"The model was fitted on {listed(absent)}, which X lacks")
    return frame[expected], y


def transformed(model: Estimator, inputs: pd.DataFrame, was_array: bool) -> tuple[Any, list[str]]:
    """What a pipeline's earlier steps make of X, and the names of those columns."""
    X: Any = inputs.to_numpy() if was_array else inputs
    names: list[str] | None = [str(column) for column in inputs.columns]
    for step in steps_of(model)[:-1]:
        if step not in (None, "passthrough"):
            X = step.transform(X.copy())  # a step with copy=False would write into the user's X
            names = names_after(step, names, X)
    check_size(*X.shape)
    names = names or [f"output {j}" for j in range(X.shape[1])]
    return (X.toarray() if hasattr(X, "toarray") else X), names


def names_after(step: Estimator, names: list[str] | None, X: Any) -> list[str] | None:
    try:
        return list(step.get_feature_names_out(getattr(step, "feature_names_in_", names)))
    except AttributeError:  # the step does not say what it made
        return list(map(str, getattr(X, "columns", []))) or None


def units_of(X: Array, names: list[str], inputs: pd.DataFrame) -> Units:
    """Undo the scaling of each column that is a straight-line function of its namesake."""
    slopes, offsets = np.ones(len(names)), np.zeros(len(names))
    numeric = {str(name): column for name, column in inputs.items() if column.dtype.kind in "iufb"}
    for j, name in enumerate(names):
        namesake = numeric.get(name, numeric.get(name.partition("__")[2]))
        if namesake is None:
            continue
        before = namesake.to_numpy(float, na_value=np.nan)
        before, after = before[~np.isnan(before)], X[~np.isnan(before), j]
        if len(before) and before.std() > 0 < after.std():
            slope = after.std() / before.std()
            offset = after.mean() - slope * before.mean()
            if abs(slope * before + offset - after).max() < 1e-5 * after.std():
                slopes[j], offsets[j] = slope, offset
    return replace(Units.unchanged(len(names)), slopes=slopes, offsets=offsets)
