"""The objective that the arguments of `explain` ask for."""

import numpy as np

from lassoviz.data.design import Design
from lassoviz.maths.objective import Objective
from lassoviz.verdicts.variables import named


def objective_for(design: Design, loss: str, l1_ratio: float, unpenalized: list[str]) -> Objective:
    exempt = unpenalized_features(design, unpenalized)
    return Objective(loss_for(design, loss), l1_ratio, exempt, design.sample_weight)


def loss_for(design: Design, loss: str) -> str:
    if loss == "logistic" and design.outcomes is None:
        raise ValueError(
            f"The logistic loss needs a target with two values, and {design.target!r} has "
            f"{len(np.unique(design.y)):,}. Say which counts as yes with `positive`"
        )
    return "squared" if design.outcomes is None else "logistic"


def unpenalized_features(design: Design, names: list[str]) -> list[int]:
    """Of a variable with a column for every level, the commonest is left to be the baseline."""
    found: set[int] = set()
    for variable in (named(design, name) for name in names):
        features = list(variable.features)
        if len(variable.levels) > 1 and variable.baseline is None:
            del features[design.X[:, features].sum(axis=0).argmax()]
        found.update(features)
    return sorted(found)
