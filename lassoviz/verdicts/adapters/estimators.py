"""Take over a fitted scikit-learn model as it is."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from lassoviz.data.design import Design
from lassoviz.data.limits import check_size
from lassoviz.data.wording import counted, listed
from lassoviz.maths.checks import checked_data
from lassoviz.maths.objective import Objective, Solution
from lassoviz.maths.problem import Problem
from lassoviz.verdicts.adapters.cautions import model_cautions
from lassoviz.verdicts.adapters.features import Features
from lassoviz.verdicts.adapters.inputs import Training
from lassoviz.verdicts.adapters.interface import Adapted, Given
from lassoviz.verdicts.adapters.outputs import Output, output_of
from lassoviz.verdicts.adapters.penalties import (
    check_objective,
    penalizes_intercept,
    penalty_of,
    uncentred_pulls,
    with_class_weights,
)
from lassoviz.verdicts.adapters.wrappers import Parts, is_a, kind_of, parts_of
from lassoviz.verdicts.terms import Terms

NO_REASON = "No reason can be given, since TargetEncoder cross-fits."
TOO_LARGE = "Use a sample of the rows, or a model with fewer columns (for text, set max_features)"


def from_estimator(given: Given) -> Adapted:
    """The model's own weights at its own λ, on the columns that reached its Lasso."""
    refuse_choices(given)
    parts = parts_of(given.model)
    lasso = parts.lasso
    check_objective(lasso)
    design, features, output = design_for(parts, given)
    weights = np.array(lasso.coef_, dtype=float).ravel() / output.slope
    intercept = (float(np.sum(lasso.intercept_)) - output.offset) / output.slope
    penalty = penalty_of(lasso, len(design.y), design.sample_weight).times(1 / output.slope, 1)
    loss = "squared" if design.outcomes is None else "logistic"
    objective = Objective(loss, penalty.l1_ratio, sample_weight=design.sample_weight)
    solution, pulls = Solution(penalty.lam, weights, intercept), None
    if penalizes_intercept(lasso):
        pulls = uncentred_pulls(Problem(design.X, design.y, objective), solution)
    is_cross_fitted = any(
        is_a(step, "TargetEncoder") and hasattr(step, "cv") for step in features.fitted_steps
    )
    terms = Terms(
        penalty.setting,
        features.units,
        is_of_model=True,
        to_target=output.to_target if output.steps else None,
        unexplained=NO_REASON if is_cross_fitted else "",
    )
    return Adapted(
        design,
        objective,
        solution,
        terms,
        partial(model_cautions, parts=parts, features=features, output=output),
        has_intercept=bool(lasso.fit_intercept),
        pulls=pulls,
    )


def refuse_choices(given: Given) -> None:
    others = {name: getattr(given, name) for name in ("alpha", "coefficients", "intercept")}
    extra = [*given.choices, *(name for name, value in others.items() if value is not None)]
    if extra:
        names = listed(f"`{name}`" for name in extra)
        raise ValueError(f"`model` is explained as it was fitted; leave out {names}")


def design_for(parts: Parts, given: Given) -> tuple[Design, Features, Output]:
    """The rows that counted, as the Lasso saw them."""
    lasso, training = parts.lasso, Training(given.data)
    n, p = len(training.frame), np.size(lasso.coef_)
    check_size(n, p, f"The table that reaches the {kind_of(lasso)}", TOO_LARGE)
    output = output_of(parts, training.take(given.target, "target"))
    weights = training.weights(given.sample_weight)
    if weights is not None and is_a(lasso, "Lars"):
        raise ValueError(f"{kind_of(lasso)} cannot be fitted with `sample_weight`; leave it out")
    weights = with_class_weights(lasso, output.y, weights)
    groups = training.codes(given.groups, "groups")
    fold_labels = training.codes(given.fold_labels, "folds")
    features = Features(parts.steps, *training.inputs([*parts.steps, lasso][0]))
    X, y = checked_data(features.X, output.y)
    if X.shape[1] != p:
        raise ValueError(f"The model has {p:,} weights, but X has {X.shape[1]:,} columns")
    rows = np.arange(n) if weights is None else np.flatnonzero(weights)
    design = Design(
        X if len(rows) == n else X[rows],
        y[rows],
        features.names,
        output.name,
        list(notes_on(parts, output, n - len(rows))),
        outcomes=output.outcomes,
        encoding=features.encoding,
        sample_weight=None if weights is None else weights[rows],
        groups=None if groups is None else np.unique(groups[rows], return_inverse=True)[1],
        fold_labels=None if fold_labels is None else fold_labels[rows],
        rows=rows,
        row_labels=training.frame.index[rows],
    )
    return design, features, output


def notes_on(parts: Parts, output: Output, n_weightless: int) -> Iterator[str]:
    if parts.successor is not None:
        yield (
            f"This is the {kind_of(parts.lasso)} that selects the features. The weights, scores "
            f"and predictions are its own, not those of the {kind_of(parts.successor)} after it."
        )
    if output.steps:
        yield (
            f"Weights and scores are on the scale of {output.name}. `predict` turns predictions "
            "back, as your model does."
        )
    elif output.slope != 1:
        yield (
            f"The model rescales {output.name}. The weights, λ and any l1_ratio here give the "
            "same fit in its own units; alpha is as your model has it."
        )
    if getattr(parts.lasso, "class_weight", None) is not None:
        yield (
            "Each row is weighted by its class_weight, in the scores too, so the chances are "
            "those of the reweighted classes."
        )
    if n_weightless:
        yield f"Left out {counted(n_weightless, 'row')} of weight 0."
