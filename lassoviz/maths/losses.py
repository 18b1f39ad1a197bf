"""One feature with other losses, and with the kink rounded off."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from lassoviz.maths.checks import Array, checked_lambda
from lassoviz.maths.deviances import LOGISTIC
from lassoviz.maths.roots import find_root
from lassoviz.maths.univariate import Univariate


class SmoothLoss(ABC):
    """A convex loss f(w) that has a slope everywhere, to which the Lasso adds λ|w|."""

    def __init__(self, dots: Univariate) -> None:
        self.dots = dots

    @abstractmethod
    def of_predictions(self, predicted: Array) -> Array:
        """The loss at each data point."""

    @abstractmethod
    def slope(self, w: float) -> float:
        """f′(w)."""

    def loss(self, w: ArrayLike) -> Array:
        """f(w), for a number or an array."""
        total: Array = self.of_predictions(np.multiply.outer(w, self.dots.x)).sum(axis=-1)
        return total

    @property
    def threshold(self) -> float:
        """The weight is zero exactly when λ is at least |f′(0)|."""
        return abs(self.slope(0.0))

    def weight(self, lam: float) -> float:
        """The w that minimizes f(w) + λ|w|."""
        if checked_lambda(lam) >= self.threshold:
            return 0.0
        side = -math.copysign(1, self.slope(0.0))
        far = 1 / math.sqrt(self.dots.Sx)
        return side * _rises_through_zero(lambda size: side * self.slope(side * size) + lam, far)


class Squared(SmoothLoss):
    """Σ(y − wx)², whose threshold is 2|Σxy|."""

    def of_predictions(self, predicted: Array) -> Array:
        return (self.dots.y - predicted) ** 2

    def slope(self, w: float) -> float:
        return self.dots.slopes(w, 0)[0]


class Huber(SmoothLoss):
    """r² for residuals within δ, and straight lines beyond. Threshold: 2|Σx·clip(y, −δ, δ)|."""

    def __init__(self, dots: Univariate, delta: float = 1.0) -> None:
        if not 0 < delta < math.inf:
            raise ValueError(f"δ must be a positive number, not {delta}")
        super().__init__(dots)
        self.delta = delta

    def of_predictions(self, predicted: Array) -> Array:
        size: Array = abs(self.dots.y - predicted)
        return np.where(size <= self.delta, size**2, 2 * self.delta * size - self.delta**2)

    def slope(self, w: float) -> float:
        x, y = self.dots.x, self.dots.y
        return float(-2 * x @ (y - w * x).clip(-self.delta, self.delta))


class Logistic(SmoothLoss):
    """Σ log(1 + exp(−y·wx)), for labels y of ±1. Threshold: |Σxy|/2."""

    def __init__(self, dots: Univariate) -> None:
        if (abs(dots.y) != 1).any():
            raise ValueError("the logistic loss needs every y to be −1 or +1")
        super().__init__(dots)

    def of_predictions(self, predicted: Array) -> Array:
        losses: Array = np.logaddexp(0, -self.dots.y * predicted)
        return losses

    def slope(self, w: float) -> float:
        margins = self.dots.x * self.dots.y
        return float(-margins @ LOGISTIC.mean(-w * margins))

    def weight(self, lam: float) -> float:
        margins = self.dots.x * self.dots.y
        if lam == 0 and self.threshold and (margins.min() >= 0 or margins.max() <= 0):
            return math.copysign(math.inf, self.dots.Dxy)  # separable: larger is always better
        return super().weight(lam)


def rounded_kink_weight(dots: Univariate, lam: float, epsilon: float) -> float:
    """The w that minimizes loss + λ√(w² + ε²)."""
    if checked_lambda(epsilon, "ε") == 0 or checked_lambda(lam) == 0 or dots.Dxy == 0:
        return dots.weight(lam)

    def slope(size: float) -> float:
        return 2 * dots.Sx * size - dots.threshold + lam * size / math.hypot(size, epsilon)

    return math.copysign(_rises_through_zero(slope, abs(dots.weight(0))), dots.Dxy)


def _rises_through_zero(slope: Callable[[float], float], far: float) -> float:
    """Where a rising function, negative at zero, reaches zero. `far` is a first guess."""
    while slope(far) < 0:
        far *= 2
    return find_root(slope, 0, far)
