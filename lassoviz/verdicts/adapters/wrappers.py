"""Find the Lasso inside a fitted model, through pipelines, searches and other wrappers."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from lassoviz.data.wording import listed

Estimator = Any
LASSOS = ["Lasso", "LassoCV", "LassoLars", "LassoLarsCV", "ElasticNet", "ElasticNetCV"]
LASSOS += ["LogisticRegression", "LogisticRegressionCV"]


@dataclass(frozen=True)
class Parts:
    """A model taken apart."""

    lasso: Estimator
    steps: tuple[Estimator, ...] = ()  # what the rows go through on their way to it
    target_steps: tuple[Estimator, ...] = ()  # and what the target goes through
    searches: tuple[Estimator, ...] = ()
    selector: Estimator = None  # the SelectFromModel that holds it, if one does
    successor: Estimator = None  # the model that predicts from what the selector passes on


def is_a(estimator: Estimator, *kinds: str) -> bool:
    """By the names of its classes, so that scikit-learn need not be imported."""
    return any(kind.__name__ in kinds for kind in type(estimator).__mro__)


def kind_of(estimator: Estimator) -> str:
    return type(estimator).__name__


def steps_of(model: Estimator) -> list[Estimator]:
    """The steps of a pipeline, and of any pipelines in it. Anything else is its own one step."""
    if model is None or isinstance(model, str):  # "passthrough"
        return []
    if not is_a(model, "Pipeline"):
        return [model]
    return [step for _, part in model.steps for step in steps_of(part)]


def parts_of(model: Estimator) -> Parts:
    parts = unwrapped(model)
    if not is_a(parts.lasso, *LASSOS):
        wanted = listed(LASSOS, "or", most=len(LASSOS))
        raise ValueError(
            f"`model` must be or hold a {wanted}, not {kind_of(parts.lasso)}. For a fit from "
            "another library, pass its `coefficients`, `intercept` and `alpha`"
        )
    return parts


def unwrapped(model: Estimator) -> Parts:
    if is_a(model, "FrozenEstimator"):
        return unwrapped(model.estimator)
    if is_a(model, "Pipeline") and (steps := steps_of(model)):
        return unwrapped_pipeline(steps)
    if is_a(model, "BaseSearchCV"):
        if not model.refit:
            raise ValueError(f"With refit=False, {kind_of(model)} keeps no model to explain")
        parts = unwrapped(fitted(model, "best_estimator_"))
        return replace(parts, searches=(model, *parts.searches))
    if is_a(model, "TransformedTargetRegressor"):
        parts = unwrapped(fitted(model, "regressor_"))
        return replace(parts, target_steps=(model.transformer_, *parts.target_steps))
    if is_a(model, "SelectFromModel"):
        inner = model.estimator if model.prefit else fitted(model, "estimator_")
        return replace(unwrapped(inner), selector=model)
    return Parts(model)


def unwrapped_pipeline(steps: list[Estimator]) -> Parts:
    """The last step if that is a Lasso, or else the last Lasso that selects features for it."""
    place, parts = len(steps) - 1, unwrapped(steps[-1])
    if not has_kink(parts.lasso):
        for k, step in enumerate(steps[:-1]):
            if (inner := unwrapped(step)).selector is not None and has_kink(inner.lasso):
                place, parts = k, replace(inner, successor=steps[-1])
    return replace(parts, steps=(*steps[:place], *parts.steps))


def has_kink(estimator: Estimator) -> bool:
    return is_a(estimator, *LASSOS) and l1_ratio_of(estimator) > 0


def l1_ratio_of(lasso: Estimator) -> float:
    """The share of the penalty that is L1. Before 1.8, a classifier's `penalty` overrules it."""
    penalty = getattr(lasso, "penalty", "elasticnet")
    if penalty not in ("elasticnet", "deprecated"):
        return float(penalty == "l1")
    if is_a(lasso, "LogisticRegressionCV"):
        # With only one ratio to try, `l1_ratio_` is not always that one.
        tried = fitted(lasso, "l1_ratios_").tolist()
        chosen = tried[0] if len(tried) == 1 else np.ravel(lasso.l1_ratio_)[0]
        return float(chosen or 0)
    return float(getattr(lasso, "l1_ratio_", getattr(lasso, "l1_ratio", 1)) or 0)


def fitted(estimator: Estimator, attribute: str) -> Any:
    """Something that an estimator has once it is fitted."""
    if not hasattr(estimator, attribute):
        raise ValueError(f"This {kind_of(estimator)} has not been fitted")
    return getattr(estimator, attribute)


def function_of(step: Estimator) -> str:
    """What to call a step in a formula: 'log', or 'PowerTransformer'."""
    name = getattr(getattr(step, "func", None), "__name__", "")
    return name if name.isidentifier() else kind_of(step)
