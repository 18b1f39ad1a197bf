"""Refuse bad input with a message that names the cause."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]

LARGEST_SQUARES = 1e280
TINY_VALUE = 1e-120  # a column of larger values whose squares vanish is merely constant


def checked_lambda(lam: float, name: str = "λ") -> float:
    """`lam` as a float, provided that it is finite and not negative."""
    try:
        lam = float(lam)
    except (TypeError, ValueError):
        raise ValueError(f"{name} must be a number, not {lam!r}") from None
    if math.isnan(lam):
        raise ValueError(f"{name} is NaN; it must be a number, zero or more")
    if lam < 0:
        raise ValueError(f"{name} is negative ({lam:g}); it must be zero or more")
    if math.isinf(lam):
        raise ValueError(f"{name} is infinite; it must be a finite number")
    return lam + 0.0  # turns -0.0 into 0.0


def checked_lambdas(lams: ArrayLike) -> Array:
    """One λ or many as a float array, provided that each is finite and not negative."""
    try:
        values = np.asarray(lams, dtype=float)
    except (TypeError, ValueError):
        raise ValueError(f"λ must be a number or an array of numbers, not {lams!r}") from None
    checked_lambda(values.min(initial=0))
    checked_lambda(values.max(initial=0))
    return values


def as_floats(values: ArrayLike, name: str) -> Array:
    """`values` as a float array, with NaN for any that a masked array hides."""
    if np.iscomplexobj(values):
        raise ValueError(f"{name} must hold real numbers, not complex ones")
    try:
        floats = np.asarray(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must hold numbers: {error}") from None
    if isinstance(values, np.ma.MaskedArray):
        return np.where(values.mask, np.nan, floats)
    return floats


def checked_vector(values: ArrayLike, name: str) -> Array:
    """`values` as a non-empty, finite, one-dimensional float array."""
    vector = as_floats(values, name)
    if vector.ndim != 1:
        raise ValueError(f"{name} must be one-dimensional, but has shape {vector.shape}")
    if vector.size == 0:
        raise ValueError(f"{name} is empty")
    if not np.isfinite(vector).all():
        row = np.flatnonzero(~np.isfinite(vector))[0]
        raise ValueError(f"{name} must be finite, but row {row} is {vector[row]}")
    return vector


def checked_shapes(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """X and y as float arrays with a row for each example. X's values are not yet looked at."""
    if hasattr(X, "toarray"):
        raise ValueError("X must be dense, not a sparse matrix. Pass X.toarray()")
    matrix = as_floats(X, "X")
    if matrix.ndim != 2:
        raise ValueError(f"X must have rows and columns, but has shape {matrix.shape}")
    if matrix.size == 0:
        raise ValueError(f"X is empty: it has shape {matrix.shape}")
    vector = checked_vector(y, "y")
    if len(matrix) != len(vector):
        raise ValueError(f"X has {len(matrix)} rows, but y has {len(vector)}")
    return matrix if matrix.flags.forc else matrix.copy(), vector  # BLAS wants no gaps


def check_finite(X: Array) -> None:
    """Raise if X holds a NaN or an infinity, and say where."""
    if not np.isfinite(X).all():
        row, column = np.argwhere(~np.isfinite(X))[0]
        raise ValueError(f"X must be finite, but row {row}, column {column} is {X[row, column]}")


def checked_data(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """X and y as finite float arrays with a row for each example."""
    X, y = checked_shapes(X, y)
    check_finite(X)
    return X, y


def check_squares(values: Array, squares: Array) -> None:
    """Raise unless the sum of squares of y, or of each column of X, is safe to multiply and divide.

    A NaN or an infinity spoils its column's sum, so sound data need no pass of their own.
    """
    if squares.min() > 1 / LARGEST_SQUARES and squares.max() < LARGEST_SQUARES:
        return
    is_y = values.ndim == 1
    if not is_y and not squares.max() < LARGEST_SQUARES:
        check_finite(values)
    for j in np.flatnonzero(~((squares > 1 / LARGEST_SQUARES) & (squares < LARGEST_SQUARES))):
        name, column = ("y", values) if is_y else (f"column {j} of X", values[:, j])
        if not squares[j] < LARGEST_SQUARES:
            raise ValueError(f"{name} is too large: its sum of squares overflows. Rescale it")
        if 0 < abs(column).max() < TINY_VALUE:
            raise ValueError(f"{name} is too small: its sum of squares underflows. Rescale it")


def checked_weights(w: ArrayLike | None, X: Array, name: str) -> Array:
    """A fresh array with one weight for each column of X; all zeros if `w` is None."""
    weights = np.zeros(X.shape[1]) if w is None else checked_vector(w, name).copy()
    if len(weights) != X.shape[1]:
        raise ValueError(f"{name} has {len(weights)} weights, but X has {X.shape[1]} columns")
    return weights


def checked_positive(value: float, name: str) -> float:
    """`value` as a float, provided that it is finite and above zero."""
    if checked_lambda(value, name) == 0:
        raise ValueError(f"{name} must be more than zero")
    return float(value)


def checked_count(value: int, name: str, least: int = 0) -> int:
    """`value`, provided that it is a whole number and at least `least`."""
    if not isinstance(value, int | np.integer) or value < least:
        raise ValueError(f"{name} must be a whole number, {least} or more, not {value!r}")
    return int(value)
