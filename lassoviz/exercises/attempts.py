"""Call a function that the reader wrote, and put whatever goes wrong into one sentence."""

import copy
import reprlib
import traceback
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np

from lassoviz.maths.checks import Array

Function = Callable[..., Any]
Arguments = Mapping[str, Any]
MOST_NUMBERS_SHOWN = 8


class Failure(Exception):
    """The reader's function gave no usable result. The message is written for the reader."""

    def __init__(self, message: str, unfinished: bool = False) -> None:
        super().__init__(message)
        self.unfinished = unfinished


def attempt(function: Function, arguments: Arguments, shape: tuple[int, ...] = ()) -> Array:
    """What `function` returns for these arguments, as finite floats of the given shape."""
    result = result_of(function, arguments)
    if instead := _instead_of(shape, result):
        call = call_text(function, arguments)
        raise Failure(f"{call} returns {instead}, where {_amount(shape)} was expected.")
    return np.array(result, dtype=float)


def result_of(function: Function, arguments: Arguments) -> Any:
    """What `function` returns. It is given copies, so it cannot spoil the next call."""
    if not callable(function):
        found = reprlib.repr(function)
        raise Failure(f"Pass your function itself, with no brackets after it. This is {found}.")
    try:
        result = function(*copy.deepcopy(list(arguments.values())))
    except NotImplementedError:
        result = None
    except Exception as error:
        what = f"{type(error).__name__}: {str(error).rstrip('.')}"
        call = call_text(function, arguments)
        raise Failure(f"{call} stops{_place_of(error)} with {what}.") from error
    if result is None or result is Ellipsis:
        raise Failure(f"{call_text(function, arguments)} returns nothing.", unfinished=True)
    return result


def name_of(function: Function) -> str:
    return str(getattr(function, "__name__", "your function"))


def call_text(function: Function, arguments: Arguments) -> str:
    """The call as it might be typed. A large argument is given by its name alone."""
    parts = (
        f"{name}={written(value)}" if _is_short(value) else name
        for name, value in arguments.items()
    )
    return f"{name_of(function)}({', '.join(parts)})"


def written(values: Any, digits: int = 6) -> str:
    """A number, or the start of an array, as Python would take it."""
    if np.ndim(values) == 0:
        return f"{values + 0.0:.{digits}g}"
    shown = [written(value, digits) for value in values[:MOST_NUMBERS_SHOWN]]
    return f"[{', '.join(shown if len(shown) == len(values) else [*shown, '...'])}]"


def _is_short(value: Any) -> bool:
    if not isinstance(value, int | float | np.number | np.ndarray):
        return False
    return np.asarray(value).dtype.kind in "iuf" and np.size(value) <= MOST_NUMBERS_SHOWN


def _instead_of(shape: tuple[int, ...], result: Any) -> str | None:
    """What `result` is, unless it is finite numbers of this shape."""
    if isinstance(result, Iterator):
        return "a generator"
    try:
        values = np.asarray(result)
    except ValueError:
        return "parts of unequal sizes"
    if values.dtype.kind not in "iuf":
        return reprlib.repr(result)
    if values.shape != shape:
        return _amount(values.shape)
    if not np.isfinite(values).all():
        return "NaN (as 0/0 gives)" if np.isnan(values).any() else "an infinity"
    return None


def _amount(shape: tuple[int, ...]) -> str:
    if not shape:
        return "one number"
    if len(shape) == 1:
        return f"an array of length {shape[0]}"
    return f"an array of shape {shape}"


def _place_of(error: Exception) -> str:
    """The line of the reader's function that failed, if the call got as far as that."""
    _, *inside = traceback.extract_tb(error.__traceback__)
    return f" at `{inside[0].line}`" if inside and inside[0].line else ""
