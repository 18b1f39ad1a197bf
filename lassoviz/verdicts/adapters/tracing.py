"""Follow each column through a pipeline: its name, where it came from, and what it measures."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from lassoviz.data.wording import distinct
from lassoviz.maths.checks import Indices
from lassoviz.verdicts.adapters.matrices import (
    Matrix,
    labels_of,
    some_columns,
    transformed,
    width_of,
)
from lassoviz.verdicts.adapters.probing import NO_PARENT, parents_of, straight_lines
from lassoviz.verdicts.adapters.wrappers import Estimator, function_of, is_a, steps_of


class Column(NamedTuple):
    """Its values are slope × quantity + offset."""

    name: str  # as scikit-learn has it: num__income
    quantity: str  # log(income)
    source: int | None  # which of the user's columns it was made from, if from just one
    slope: float = 1.0
    offset: float = 0.0

    @property
    def formula(self) -> str:
        """What a further step is given."""
        return self.quantity if (self.slope, self.offset) == (1, 0) else f"scaled {self.quantity}"

    def times(self, slope: float, offset: float = 0.0) -> "Column":
        return self._replace(slope=slope * self.slope, offset=slope * self.offset + offset)


class Flow(NamedTuple):
    """The rows at some point in a pipeline."""

    values: Matrix
    columns: list[Column]
    fitted_steps: tuple[Estimator, ...] = ()  # those so far that were fitted along with the model


def traced(steps: Iterable[Estimator], flow: Flow) -> Flow:
    for step in (step for part in steps for step in steps_of(part)):
        if is_a(step, "FrozenEstimator"):
            flow = traced([step.estimator], flow)._replace(fitted_steps=flow.fitted_steps)
        elif is_a(step, "ColumnTransformer", "FeatureUnion"):
            flow = through_branches(step, flow)
        else:
            values = transformed(step, flow.values)
            flow = Flow(values, columns_after(step, flow, values), (*flow.fitted_steps, step))
    return flow


def through_branches(step: Estimator, flow: Flow) -> Flow:
    values, columns, fitted_steps = transformed(step, flow.values), [], flow.fitted_steps
    for name, branch, given in branches_of(step, flow):
        result, weight = traced([branch], given), (step.transformer_weights or {}).get(name, 1)
        for column in result.columns:
            columns.append(column.times(weight)._replace(name=prefixed(step, name, column.name)))
        fitted_steps += result.fitted_steps
    return Flow(values, columns, fitted_steps)


def branches_of(step: Estimator, flow: Flow) -> Iterator[tuple[str, Estimator, Flow]]:
    """Each branch that makes something: its name, its transformer, and what that is given."""
    if is_a(step, "FeatureUnion"):
        for name, branch in step.transformer_list:
            if branch != "drop":
                yield name, branch, Flow(flow.values, flow.columns)
        return
    for name, branch, chosen in selections_of(step):
        if branch != "drop" and np.size(chosen):
            columns = [flow.columns[j] for j in np.ravel(chosen)]
            yield name, branch, Flow(some_columns(flow.values, chosen), columns)


def selections_of(step: Estimator) -> Iterator[tuple[str, Estimator, Any]]:
    """A ColumnTransformer's branches, each with the position of its column or of its columns."""
    positions: Any = pd.Series(range(step.n_features_in_), getattr(step, "feature_names_in_", None))
    is_left = np.ones(len(positions), bool)
    for name, branch, key in step.transformers_:
        if name == "remainder":
            yield name, branch, np.flatnonzero(is_left)
            continue
        parts = [key.start, key.stop] if isinstance(key, slice) else np.ravel(key)
        by_name = any(isinstance(part, str) for part in parts)
        key = key if np.isscalar(key) or isinstance(key, slice) else list(key)
        chosen = np.asarray(positions.loc[key] if by_name else positions.iloc[key])
        is_left[chosen] = False
        yield name, branch, chosen if chosen.ndim else int(chosen)


def prefixed(step: Estimator, branch: str, name: str) -> str:
    style = getattr(step, "verbose_feature_names_out", True)
    if callable(style):
        return str(style(branch, name))
    if isinstance(style, str):
        return style.format(transformer_name=branch, feature_name=name)
    return f"{branch}__{name}" if style else name


def columns_after(step: Estimator, flow: Flow, values: Matrix) -> list[Column]:
    """An output that keeps its input's name is that column, changed. Any other is a new one."""
    inputs = labels_of(flow.values) or distinct(column.name for column in flow.columns)
    place = {label: j for j, label in enumerate(inputs)}
    declared = declared_names(step, inputs, width_of(values))
    if is_a(step, "CountVectorizer"):
        return [Column(word, measure_of(step, word), flow.columns[0].source) for word in declared]
    if declared and place.keys() >= set(declared):
        parents = np.array([place[name] for name in declared])
    else:
        parents = parents_of(step, flow.values, values)
    names = declared or labels_of(values) or inherited_names(step, inputs, parents)
    namesakes = np.array([place.get(name, NO_PARENT) for name in names])
    slopes, offsets = straight_lines(flow.values, values, namesakes)
    powers = step.powers_ if is_a(step, "PolynomialFeatures") else None
    columns = []
    for k, name in enumerate(names):
        source = None if parents[k] == NO_PARENT else flow.columns[parents[k]].source
        if namesakes[k] == NO_PARENT:
            quantity = name if powers is None else product_of(flow.columns, powers[k])
            columns.append(Column(name, quantity, source))
        elif np.isnan(slopes[k]):
            old = flow.columns[namesakes[k]]
            columns.append(Column(old.name, f"{function_of(step)}({old.formula})", source))
        else:
            columns.append(flow.columns[namesakes[k]].times(slopes[k], offsets[k]))
    return columns


def declared_names(step: Estimator, inputs: list[str], count: int) -> list[str]:
    """What a step says that it makes; nothing if it does not say, or is wrong about how many."""
    try:
        names = step.get_feature_names_out(getattr(step, "feature_names_in_", inputs))
    except (AttributeError, TypeError):
        return []
    return [str(name) for name in names] if names is not None and len(names) == count else []


def inherited_names(step: Estimator, inputs: list[str], parents: Indices) -> list[str]:
    """An only child takes its parent's name. The rest are numbered."""
    children, function = Counter(parents.tolist()), function_of(step).lower()
    names = []
    for k, parent in enumerate(parents.tolist()):
        if parent == NO_PARENT:
            names.append(f"{function}{k}")
        else:
            suffix = "" if children[parent] == 1 else f"_{function}{k}"
            names.append(inputs[parent] + suffix)
    return names


def measure_of(vectorizer: Estimator, word: str) -> str:
    if is_a(vectorizer, "TfidfVectorizer"):
        return f"the tf-idf of {word!r}"
    return f"the {'presence' if vectorizer.binary else 'count'} of {word!r}"


def product_of(columns: list[Column], powers: Indices) -> str:
    """'age^2 × (scaled income)'."""
    factors = []
    for j in np.flatnonzero(powers):
        formula = columns[j].formula
        formula = f"({formula})" if " " in formula else formula
        factors.append(formula if powers[j] == 1 else f"{formula}^{powers[j]}")
    return " × ".join(factors) or "the constant 1"
