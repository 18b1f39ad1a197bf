"""What is minimized: deviance + λ·(ρ‖w‖₁ + (1 − ρ)‖w‖²/2), over the penalized features."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lassoviz.maths.checks import Array, Indices, Mask, checked_lambda, checked_vector
from lassoviz.maths.deviances import LOSSES, Loss


class Solution(NamedTuple):
    """A model at one λ, from any solver. Its weights are per unit of X."""

    lam: float
    weights: Array
    intercept: float

    @property
    def kept(self) -> Indices:
        return np.flatnonzero(self.weights)

    def linear(self, X: Array) -> Array:
        """Each row's score η, which the loss turns into a prediction."""
        return X @ self.weights + self.intercept


class Objective:
    """A loss, the share ρ of the penalty that has a kink, and who is exempt or counts for more."""

    def __init__(
        self,
        loss: str | Loss = "squared",
        l1_ratio: float = 1,
        unpenalized: ArrayLike | None = None,
        sample_weight: ArrayLike | None = None,
    ) -> None:
        """`unpenalized` is column numbers or a mask. Sample weights are scaled to mean 1."""
        self.loss, self.l1_ratio = checked_loss(loss), checked_ratio(l1_ratio)
        marked = np.atleast_1d([] if unpenalized is None else unpenalized)
        self.unpenalized = checked_columns(marked)
        self._mask_length = len(marked) if marked.dtype == bool else None
        self.sample_weight = None if sample_weight is None else checked_shares(sample_weight)

    def __repr__(self) -> str:
        settings = f"l1_ratio={self.l1_ratio:g}, unpenalized={self.unpenalized.tolist()}"
        weighted = "" if self.sample_weight is None else ", with sample weights"
        return f"Objective({self.loss.name!r}, {settings}{weighted})"

    @property
    def is_piecewise_linear(self) -> bool:
        return self.loss.is_quadratic and self.l1_ratio == 1

    def wall(self, lam: float) -> float:
        """The pull that a weight of zero can withstand."""
        return lam * self.l1_ratio

    def penalty(self, sizes: ArrayLike, lam: float) -> Array:
        """What each of these penalized weights costs."""
        sizes = np.abs(sizes)
        return np.asarray(self.wall(lam) * sizes + (lam - self.wall(lam)) * sizes**2 / 2)

    def penalized(self, p: int) -> Mask:
        """Which of p features pay the penalty."""
        if self._mask_length not in (None, p):
            raise ValueError(f"unpenalized has {self._mask_length} entries, but X has {p} columns")
        if self.unpenalized.size and self.unpenalized[-1] >= p:
            raise ValueError(
                f"unpenalized names column {self.unpenalized[-1]}, but X has only {p} columns"
            )
        mask = np.ones(p, bool)
        mask[self.unpenalized] = False
        return mask

    def on_rows(self, rows: Indices, repeats: Indices | int = 1) -> "Objective":
        """The same for some rows, each of which may count several times over."""
        weights = None
        if self.sample_weight is not None or np.max(repeats) > 1:
            weights = repeats * (1.0 if self.sample_weight is None else self.sample_weight[rows])
        return Objective(self.loss, self.l1_ratio, self.unpenalized, weights)

    def on_columns(self, columns: Indices) -> "Objective":
        unpenalized = np.flatnonzero(np.isin(columns, self.unpenalized))
        return Objective(self.loss, self.l1_ratio, unpenalized, self.sample_weight)


def checked_loss(loss: str | Loss) -> Loss:
    if isinstance(loss, Loss):
        return loss
    if not isinstance(loss, str) or loss not in LOSSES:
        raise ValueError(f"unknown loss {loss!r}; choose from {', '.join(LOSSES)}")
    return LOSSES[loss]


def checked_ratio(l1_ratio: float) -> float:
    ratio = checked_lambda(l1_ratio, "l1_ratio")
    if ratio == 0:
        raise ValueError("l1_ratio must be above 0: at 0 this is ridge, which zeroes nothing")
    if ratio > 1:
        raise ValueError(f"l1_ratio must be at most 1, not {ratio:g}")
    return ratio


def checked_columns(marked: np.ndarray) -> Indices:
    """Sorted column numbers, from numbers or from a mask."""
    if not marked.size:
        return np.arange(0)
    if marked.ndim != 1 or marked.dtype.kind not in "biu" or marked.min() < 0:
        raise ValueError("unpenalized must be column numbers from 0 up, or a mask of the columns")
    return np.flatnonzero(marked) if marked.dtype == bool else np.unique(marked).astype(np.intp)


def checked_shares(sample_weight: ArrayLike) -> Array:
    weights = checked_vector(sample_weight, "sample_weight")
    if weights.min() < 0:
        row = weights.argmin()
        raise ValueError(f"sample_weight must not be negative, but row {row} is {weights[row]:g}")
    if not weights.any():
        raise ValueError("sample_weight is zero in every row")
    weights = weights / weights.max()  # so that their sum cannot overflow
    return np.asarray(weights / weights.mean())
