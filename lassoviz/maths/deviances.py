"""The losses. Each turns a linear score η into a prediction μ, and says how bad that is.

Every deviance here has the slope −2(y − μ) in η, so a pull is 2·xⱼ·(y − μ) under all of them.
"""

from abc import ABC, abstractmethod

import numpy as np

from lassoviz.maths.checks import Array, Indices


class Loss(ABC):
    name: str
    is_quadratic: bool

    def __repr__(self) -> str:
        return f"the {self.name} loss"

    @abstractmethod
    def mean(self, eta: Array) -> Array:
        """The prediction μ."""

    @abstractmethod
    def link(self, mu: float) -> float:
        """The η that predicts μ."""

    @abstractmethod
    def slopes(self, mu: Array) -> Array:
        """dμ/dη, where the prediction is μ."""

    @abstractmethod
    def deviances(self, y: Array, eta: Array) -> Array:
        """Each row's deviance."""

    @abstractmethod
    def scores(
        self, y: Array, predictions: Array, sample_weight: Array | None = None
    ) -> dict[str, float]:
        """The usual measures of how good some predictions are."""

    @abstractmethod
    def check_target(self, y: Array) -> None:
        """Raise unless these values can be fitted."""

    def classes(self, y: Array) -> Indices | None:
        """Each row's class, if every sample of the rows must have some of each."""
        return None


class SquaredLoss(Loss):
    """For a number: the deviance is RSS."""

    name, is_quadratic = "squared", True

    def mean(self, eta: Array) -> Array:
        return eta

    def link(self, mu: float) -> float:
        return mu

    def slopes(self, mu: Array) -> Array:
        return np.ones_like(mu)

    def deviances(self, y: Array, eta: Array) -> Array:
        return (y - eta) ** 2

    def scores(
        self, y: Array, predictions: Array, sample_weight: Array | None = None
    ) -> dict[str, float]:
        error = float(np.average((y - predictions) ** 2, weights=sample_weight))
        deviations = y - np.average(y, weights=sample_weight)
        variance = float(np.average(deviations**2, weights=sample_weight))
        return {"r2": 1 - error / variance if variance else np.nan, "rmse": error**0.5}

    def check_target(self, y: Array) -> None:
        """Any finite numbers will do."""


class LogisticLoss(Loss):
    """For yes (1) or no (0): η is the log of the odds, and the deviance is −2 × log-likelihood."""

    name, is_quadratic = "logistic", False

    def mean(self, eta: Array) -> Array:
        """1/(1 + exp(−η)), in one array: making more would cost as much as the arithmetic."""
        values: Array = np.asarray(np.negative(eta, dtype=float))
        with np.errstate(over="ignore"):  # odds of infinity against are a chance of 0
            np.exp(values, out=values)
        values += 1
        np.reciprocal(values, out=values)
        return values

    def link(self, mu: float) -> float:
        return float(np.log(mu / (1 - mu)))

    def slopes(self, mu: Array) -> Array:
        return mu * (1 - mu)

    def deviances(self, y: Array, eta: Array) -> Array:
        against = (1 - 2 * y) * eta
        return np.asarray(2 * (np.maximum(against, 0) + np.log1p(np.exp(-abs(against)))))

    def scores(
        self, y: Array, predictions: Array, sample_weight: Array | None = None
    ) -> dict[str, float]:
        weights = np.ones(len(y)) if sample_weight is None else sample_weight
        chances = np.where(y, predictions, 1 - predictions).clip(min=np.finfo(float).eps)
        return {
            "auc": area_under_roc(predictions, y * weights, (1 - y) * weights),
            "log_loss": float(np.average(-np.log(chances), weights=weights)),
            "accuracy": float(np.average((predictions > 0.5) == y, weights=weights)),
        }

    def check_target(self, y: Array) -> None:
        if (others := y[(y != 0) & (y != 1)]).size:
            raise ValueError(f"the logistic loss needs every y to be 0 or 1, not {others[0]:g}")
        if y.min() == y.max():
            raise ValueError(
                f"the logistic loss needs both classes, but y is {y[0]:g} in every row that counts"
            )

    def classes(self, y: Array) -> Indices:
        return y.astype(np.intp)


def area_under_roc(predictions: Array, yes: Array, no: Array) -> float:
    """The chance that a yes is ranked above a no, given each row's weight as either."""
    ranks = np.unique(predictions, return_inverse=True)[1]
    yeses, noes = np.bincount(ranks, yes), np.bincount(ranks, no)
    pairs = yeses.sum() * noes.sum()
    return float(yeses @ (noes.cumsum() - noes / 2) / pairs) if pairs else np.nan


SQUARED, LOGISTIC = SquaredLoss(), LogisticLoss()
LOSSES: dict[str, Loss] = {loss.name: loss for loss in (SQUARED, LOGISTIC)}
