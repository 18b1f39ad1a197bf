"""The Lasso with one feature, where everything follows from three sums."""

import math
from typing import Any, TypeVar, overload

import numpy as np
from numpy.typing import ArrayLike

from lassoviz.maths.checks import Array, checked_lambda, checked_lambdas, checked_vector

W = TypeVar("W", float, Array)


@overload
def soft_threshold(pull: float, lam: float) -> float: ...
@overload
def soft_threshold(pull: ArrayLike, lam: ArrayLike) -> Any: ...
def soft_threshold(pull: Any, lam: Any) -> Any:
    """What is left of a pull once λ of it has been taken away: exactly 0.0 if nothing is."""
    if not (isinstance(pull, (float, int)) and isinstance(lam, (float, int))):
        return pull - np.clip(pull, np.negative(lam), lam)  # the same, for whole arrays
    if abs(pull) <= lam:
        return 0.0
    return pull - math.copysign(lam, pull)


class Univariate:
    """Data for the model y ≈ w·x, whose loss is Σ(y − wx)² = Sx·w² − 2·Dxy·w + Sy.

    Pandas Series lend their names to the axes of figures.
    """

    def __init__(self, x: ArrayLike, y: ArrayLike) -> None:
        self.x_name, self.y_name = _name_of(x, "x"), _name_of(y, "y")
        self.x, self.y = checked_vector(x, "x").copy(), checked_vector(y, "y").copy()
        if len(self.x) != len(self.y):
            raise ValueError(f"x and y have unequal lengths: {len(self.x)} and {len(self.y)}")
        self.x.flags.writeable = self.y.flags.writeable = False  # the sums must stay true
        with np.errstate(over="ignore", invalid="ignore"):
            self.Sx = float(self.x @ self.x)
            self.Sy = float(self.y @ self.y)
            self.Dxy = float(self.x @ self.y) + 0.0
        if not math.isfinite(4 * (self.Sx + self.Sy)):
            raise ValueError("x or y is too large: its sum of squares overflows. Rescale it")
        if self.x.any() and self.Sx < np.finfo(float).tiny:
            raise ValueError("x is too small: its sum of squares underflows. Rescale it")

    def __repr__(self) -> str:
        sums = f"Sx={self.Sx:.6g}, Dxy={self.Dxy:.6g}, Sy={self.Sy:.6g}"
        return f"Univariate({len(self.x)} points, {sums})"

    @property
    def threshold(self) -> float:
        """The magic threshold: the weight is zero exactly when λ is at least this."""
        return 2 * abs(self.Dxy)

    def loss(self, w: W) -> W:
        """The residual sum of squares: a parabola."""
        return self.Sx * w * w - 2 * self.Dxy * w + self.Sy

    def penalty(self, w: W, lam: float) -> W:
        """λ|w|: a V."""
        return checked_lambda(lam) * abs(w)

    def objective(self, w: W, lam: float) -> W:
        """What the Lasso minimizes."""
        return self.loss(w) + self.penalty(w, lam)

    def parabolas(self, w: W, lam: float) -> tuple[W, W]:
        """The heights of (LHS, RHS) at w. Each equals the objective on its own side of zero."""
        lam = checked_lambda(lam)
        return self.loss(w) - lam * w, self.loss(w) + lam * w

    def vertices(self, lam: float) -> tuple[float, float]:
        """Where (LHS, RHS) are lowest. With x all zeros they are straight lines: NaN."""
        lam = checked_lambda(lam)
        if self.Sx == 0:
            return math.nan, math.nan
        return (2 * self.Dxy + lam) / (2 * self.Sx), (2 * self.Dxy - lam) / (2 * self.Sx)

    def slopes(self, w: W, lam: float) -> tuple[W, W]:
        """The slopes of (LHS, RHS) at w."""
        lam = checked_lambda(lam)
        of_loss = 2 * self.Sx * w - 2 * self.Dxy
        return of_loss - lam, of_loss + lam

    def slope(self, w: ArrayLike, lam: float) -> Array:
        """The objective's slope at w; NaN at zero if it jumps there."""
        at = np.asarray(w, dtype=float)
        left, right = self.slopes(at, lam)
        return np.select([at < 0, (at > 0) | (left == right)], [left, right], np.nan)[()]

    def slopes_at_zero(self, lam: float) -> tuple[float, float]:
        """The objective's slope just (left, right) of zero."""
        return self.slopes(0.0, lam)

    def weight(self, lam: W) -> W:
        """The Lasso's weight, for one λ or for each of many."""
        leftover: W = soft_threshold(2 * self.Dxy, _one_or_many(lam))
        return leftover / (2 * self.Sx) if self.Sx else leftover

    def ridge_weight(self, lam: W) -> W:
        """The weight that minimizes loss + λw², for one λ or for each of many."""
        price: W = _one_or_many(lam)
        return self.Dxy / (self.Sx + price) if self.Dxy else 0.0 * price

    def path(self, lams: ArrayLike) -> Array:
        """The Lasso's weight at each λ, always as a flat array."""
        return self.weight(checked_lambdas(lams).ravel())

    def ridge_path(self, lams: ArrayLike) -> Array:
        """Ridge's weight at each λ, always as a flat array."""
        return self.ridge_weight(checked_lambdas(lams).ravel())


def _one_or_many(lam: Any) -> Any:
    return checked_lambda(lam) if isinstance(lam, (float, int)) else checked_lambdas(lam)


def _name_of(values: ArrayLike, default: str) -> str:
    name = getattr(values, "name", None)
    return default if name is None else " ".join(str(name).split()) or default
