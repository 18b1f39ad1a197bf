"""Find the features that another program's coefficients are for."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from lassoviz.data.design import Design
from lassoviz.data.encoding import Encoding
from lassoviz.data.variables import Variable
from lassoviz.data.wording import counted, distinct, folded, listed, tidy
from lassoviz.maths.checks import Array, checked_vector

INTERCEPTS = ["(Intercept)", "Intercept", "intercept", "const"]  # R's, and statsmodels'
FORMULA_MARKS = re.compile(r"^(?:C|Q|factor|as\.factor)\(|\[T\.")

Term = tuple[str, str | None]  # a variable, and one of its levels unless it is a number


def matched(design: Design, coefficients: Any) -> tuple[Design, Array, float | None]:
    """The design of just the features that have a coefficient; their weights; any intercept."""
    if isinstance(coefficients, pd.DataFrame) and coefficients.shape[1] == 1:
        coefficients = coefficients.iloc[:, 0]
    if isinstance(coefficients, Mapping):
        coefficients = pd.Series(coefficients)
    values = checked_vector(coefficients, "coefficients")
    if not isinstance(coefficients, pd.Series) or isinstance(coefficients.index, pd.RangeIndex):
        if len(values) != len(design.names):
            raise ValueError(
                f"There are {counted(len(values), 'coefficient')} with no names, and "
                f"{counted(len(design.names), 'feature')}: {listed(design.names)}. Give them as "
                "a Series or a dict, by name"
            )
        return design, values, None
    names = [tidy(name) for name in coefficients.index]
    varying = {design.names[j] for j in np.flatnonzero(np.ptp(design.X, axis=0))}
    is_intercept = np.array([name in INTERCEPTS and name not in varying for name in names])
    if is_intercept.all():
        raise ValueError("`coefficients` names no feature. List those that are zero too")
    terms = terms_named(design, [name for j, name in enumerate(names) if not is_intercept[j]])
    weights = dict(zip(terms, values[~is_intercept], strict=True))
    design, order = with_terms(design, set(terms))
    intercept = float(values[is_intercept].sum()) if is_intercept.any() else None
    return design, np.array([weights[term] for term in order]), intercept


def terms_of(variable: Variable) -> list[Term]:
    """Every level, with or without a column."""
    if not variable.levels:
        return [(variable.name, None)]
    baselines = [] if variable.baseline is None else [variable.baseline]
    return [(variable.name, level) for level in [*baselines, *variable.levels]]


def name_of(term: Term) -> str:
    variable, level = term
    return variable if level is None else f"{variable}={level}"


def key_of(name: str) -> str:
    """What regionWest, region_West, C(region)[T.West] and region=West have in common."""
    return "".join(filter(str.isalnum, folded(FORMULA_MARKS.sub("", name))))


def terms_named(design: Design, names: list[str]) -> list[Term]:
    assert design.encoding is not None
    known = [term for variable in design.encoding.variables for term in terms_of(variable)]
    exact, alike = {name_of(term): term for term in known}, defaultdict(list)
    for term in known:
        alike[key_of(name_of(term))].append(term)
    found: dict[Term, str] = {}
    for name in names:
        candidates = [exact[name]] if name in exact else alike[key_of(name)]
        if not candidates:
            raise ValueError(unknown(design, name))
        if len(candidates) > 1:
            choices = listed((repr(name_of(term)) for term in candidates), "or")
            raise ValueError(f"The coefficient {name!r} could be for {choices}; name it exactly")
        if (term := candidates[0]) in found:
            raise ValueError(f"The coefficients {found[term]!r} and {name!r} are for one feature")
        found[term] = name
    return list(found)


def unknown(design: Design, name: str) -> str:
    assert design.encoding is not None
    if reason := design.encoding.left_out.get(name):
        return f"{name!r} has a coefficient, but was left out as {reason}. List it in `features`"
    return (
        f"The coefficient {name!r} is for no feature. The features are "
        f"{listed(map(repr, design.names), most=10)}. Add any derived column to the table, and "
        "list numbers that were used as levels in `categorical`"
    )


def with_terms(design: Design, terms: set[Term]) -> tuple[Design, list[Term]]:
    """The design that has a column for each of these terms, and their order in it."""
    encoding = design.encoding
    assert isinstance(encoding, Encoding)
    order, columns, variables, left_out = list[Term](), list[Array](), [], {}
    for variable in encoding.variables:
        every = terms_of(variable)
        if not (chosen := [term for term in every if term in terms]):
            if np.ptp(design.X[:, variable.features], axis=0).any():
                left_out[variable.name] = "a column with no coefficient"
            continue
        levels = [level for _, level in chosen if level is not None]
        rest = [level for term in every if term not in terms and (level := term[1])]
        features = range(len(order), len(order) + len(chosen))
        variables.append(Variable(variable.name, features, levels, listed(rest, "or") or None))
        order += chosen
        columns += [column_of(design.X, variable, level) for _, level in chosen]
    X, cautions = np.array(columns).T, list(design.cautions)
    if left_out:
        cautions.append(
            f"No coefficient was given for {listed(left_out)}, taken therefore as never offered "
            "to the model. If the fit set a weight to zero, list it with a 0."
        )
    left_out = {**encoding.left_out, **left_out}
    encoding = replace(encoding, variables=variables, left_out=left_out, training=X)
    names = distinct(map(name_of, order))
    return replace(design, X=X, names=names, cautions=cautions, encoding=encoding), order


def column_of(X: Array, variable: Variable, level: str | None) -> Array:
    if level is None:
        return X[:, variable.features[0]]
    if level == variable.baseline:
        return 1 - X[:, variable.features[0]]
    return X[:, variable.features[list(variable.levels).index(level)]]
