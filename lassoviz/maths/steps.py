"""What the taught algorithms share, so that their own source holds nothing but the idea."""

import functools
import inspect
import warnings
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, ParamSpec

import numpy as np

from lassoviz.maths.checks import (
    Array,
    checked_count,
    checked_data,
    checked_lambda,
    checked_positive,
    checked_weights,
)

P = ParamSpec("P")


class SolverStep(NamedTuple):
    """The weights after a step, and the feature it moved, if it moved just one."""

    weights: Array
    feature: int | None = None


class ConvergenceWarning(UserWarning):
    """An algorithm ran out of steps before it reached its goal."""


def warn_unfinished(message: str) -> None:
    """Tell whoever is taking an algorithm's steps that it has given up."""
    warnings.warn(message, ConvergenceWarning, stacklevel=3)


def checks_arguments(
    algorithm: Callable[P, Iterator[SolverStep]],
) -> Callable[P, Iterator[SolverStep]]:
    """Check a generator's arguments, by their names, at the call instead of at the first step."""
    signature = inspect.signature(algorithm)
    checks: dict[str, Callable[[Any, str], float]] = {
        "lam": checked_lambda,
        "tolerance": checked_lambda,
        "step_size": checked_positive,
        "steps": checked_count,
        "sweeps": checked_count,
    }

    @functools.wraps(algorithm)
    def checked(*args: P.args, **kwargs: P.kwargs) -> Iterator[SolverStep]:
        call = signature.bind(*args, **kwargs)
        given = call.arguments
        given["X"], given["y"] = checked_data(given["X"], given["y"])
        if "start" in signature.parameters:
            start = given.get("start")
            for_all = np.full(given["X"].shape[1], start) if np.isscalar(start) else start
            given["start"] = checked_weights(for_all, given["X"], "start")
        for name in checks.keys() & given.keys():
            if given[name] is not None or signature.parameters[name].default is not None:
                given[name] = checks[name](given[name], name)
        return algorithm(*call.args, **call.kwargs)

    return checked
