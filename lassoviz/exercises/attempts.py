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
    result, call = result_of(function, arguments), call_text(function, arguments)
    wanted = _amount(shape)
    if isinstance(result, Iterator):
        raise Failure(f"{call} returns a generator, where {wanted} was expected. Make it a list.")
    try:
        values = np.asarray(result)
    except ValueError:
        raise Failure(f"{call} returns parts of unequal sizes, not {wanted}.") from None
    if values.dtype.kind not in "iuf":
        raise Failure(f"{call} returns {reprlib.repr(result)}, where {wanted} was expected.")
    if values.shape != shape:
        raise Failure(f"{call} returns {_amount(values.shape)}, where {wanted} was expected.")
    if not np.isfinite(values).all():
        kind = "NaN (not a number)" if np.isnan(values).any() else "an infinity"
        raise Failure(f"{call} returns {kind}. Is something divided by zero, or far too large?")
    return values.astype(float)


def result_of(function: Function, arguments: Arguments) -> Any:
    """What `function` returns. It is given copies, so it cannot spoil the next call."""
    if not callable(function):
        found = reprlib.repr(function)
        raise Failure(f"Pass your function itself, with no brackets after it. This is {found}.")
    call = call_text(function, arguments)
    try:
        result = function(*copy.deepcopy(list(arguments.values())))
    except NotImplementedError:
        result = None
    except Exception as error:
        what = f"{type(error).__name__}: {str(error).rstrip('.')}"
        raise Failure(f"{call} stops{_place_of(error)} with {what}.") from error
    if result is None or result is Ellipsis:
        raise Failure(f"{call} returns nothing.", unfinished=True)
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
