"""Other programs' settings, as our λ and objective."""

import inspect
from dataclasses import replace
from importlib import import_module
from typing import NamedTuple

import numpy as np

from lassoviz.maths.checks import Array
from lassoviz.maths.objective import Solution
from lassoviz.maths.problem import Problem
from lassoviz.verdicts.adapters.wrappers import Estimator, fitted, is_a, kind_of, l1_ratio_of
from lassoviz.verdicts.terms import Setting


class GivenPenalty(NamedTuple):
    """`setting` is what the other program calls λ, and `value` is what it was set to."""

    setting: Setting
    value: float
    l1_ratio: float

    @property
    def lam(self) -> float:
        factor = self.setting.factor
        return factor / self.value if self.setting.runs_backwards else factor * self.value

    def times(self, l1: float, ridge: float) -> "GivenPenalty":
        """The penalty whose two terms are these multiples of this one's, at the same value."""
        total = l1 * self.l1_ratio + ridge * (1 - self.l1_ratio)
        setting = replace(self.setting, factor=self.setting.factor * total)
        return GivenPenalty(setting, self.value, l1 * self.l1_ratio / total)


def is_classifier(lasso: Estimator) -> bool:
    return is_a(lasso, "LogisticRegression")


def check_objective(lasso: Estimator) -> None:
    """Refuse a model whose weights do not minimize our objective."""
    name = kind_of(lasso)
    if name.startswith("MultiTask"):
        raise ValueError(f"This {name} has several targets; fit and explain one at a time")
    for setting in ("positive", "jitter"):
        if value := getattr(lasso, setting, None):
            raise ValueError(f"{setting}={value} changes the objective; fit the {name} without it")
    weights = fitted(lasso, "coef_")
    if is_classifier(lasso):
        check_classifier(lasso)
    elif np.shape(weights)[:-1] not in [(), (1,)]:
        raise ValueError(f"This {name} has several targets; fit and explain one at a time")
    if not l1_ratio_of(lasso) or getattr(lasso, "C", None) == np.inf:
        raise ValueError(f"This {name} has no L1 penalty, so it sets no weight to zero")


def check_classifier(lasso: Estimator) -> None:
    name = kind_of(lasso)
    if (count := len(lasso.classes_)) > 2:
        raise ValueError(f"This {name} has {count} classes; fit one class against the rest")
    if getattr(lasso, "multi_class", None) == "multinomial":
        raise ValueError(
            f"multi_class='multinomial' changes the objective; fit the {name} without it"
        )
    if not getattr(lasso, "refit", True):
        raise ValueError(
            f"With refit=False, {name} averages the weights of its folds, and the average is "
            "not the best fit at any C. Fit it with refit=True"
        )


def penalty_of(lasso: Estimator, n: int, sample_weight: Array | None) -> GivenPenalty:
    """The regressors scale sample weights to a mean of 1. In a classifier, they add to C."""
    setting = Setting.alpha(n)
    if is_classifier(lasso):
        mean_weight = 1.0 if sample_weight is None else float(sample_weight.mean())
        setting = Setting("C", 2 / mean_weight, runs_backwards=True)
    chosen = f"{setting.name}_"
    value = getattr(lasso, chosen if hasattr(lasso, chosen) else setting.name)
    return GivenPenalty(setting, float(np.ravel(value)[0]), l1_ratio_of(lasso))


def with_class_weights(lasso: Estimator, y: Array, sample_weight: Array | None) -> Array | None:
    """Each row's weight times its class's. y is 0 for the first class and 1 for the second."""
    if getattr(lasso, "class_weight", None) is None:
        return sample_weight
    compute = import_module("sklearn.utils.class_weight").compute_class_weight
    # Early versions balance the classes by their rows, and later ones by their sample weights.
    is_later = "sample_weight" in inspect.signature(compute).parameters
    extra = {"sample_weight": sample_weight} if is_later else {}
    codes = y.astype(int)
    by_class = compute(lasso.class_weight, classes=lasso.classes_, y=lasso.classes_[codes], **extra)
    return np.asarray(by_class[codes] * (1.0 if sample_weight is None else sample_weight))


def intercept_pull(problem: Problem, solution: Solution) -> float:
    """How fast the deviance falls as the intercept grows: 0 at the optimum, if it is free."""
    return float(2 * problem.row_weights @ (problem.y - problem.predictions(solution)))


def uncentred_pulls(problem: Problem, solution: Solution) -> Array:
    """The pulls that settle the weights where the intercept is penalized, and cannot give way."""
    shares = problem.means / problem.scales
    return np.asarray(problem.pulls(solution) + shares * intercept_pull(problem, solution))


def penalizes_intercept(lasso: Estimator) -> bool:
    return getattr(lasso, "solver", None) == "liblinear" and bool(lasso.fit_intercept)
