"""A progress bar for long work, and the mathematics that shows one unless told otherwise."""

import functools
import math
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic
from typing import ParamSpec, TypeVar

from lassoviz.maths import paths
from lassoviz.maths.selection import validation

P = ParamSpec("P")
T = TypeVar("T")

ENOUGH_TO_GO_BY = 0.1  # of the work: about the first fold, which finds out how far all must go
IN_WEB_PAGE = sys.platform == "emscripten"  # where there is no tqdm, and nowhere to show it
MINUTE, SECONDS_STEP = 60, 5


@contextmanager
def progress_bar(label: str, delay: float = 1.0) -> Iterator[Callable[[float], None]]:
    """A callback for the fraction done. Until `delay` seconds pass, nothing is shown or loaded.

    The time left is judged by the pace of all the work so far, once there is enough to go by.
    """
    start, bar = monotonic(), None

    def report(fraction: float) -> None:
        nonlocal bar
        elapsed = monotonic() - start
        if bar is None:
            if fraction >= 1 or elapsed < delay or IN_WEB_PAGE:
                return
            from tqdm.auto import tqdm

            layout = "{l_bar}{bar}| {unit}"
            shown = tqdm(
                desc=label, total=1, unit="", miniters=0, leave=False, bar_format=layout,
                disable=None,  # in a log or a pipe
            )  # fmt: skip
            bar = cleanup.enter_context(shown)
        bar.unit = time_left(fraction, elapsed)
        bar.update(fraction - bar.n)

    with ExitStack() as cleanup:
        yield report


def time_left(fraction: float, elapsed: float) -> str:
    """In words that are no more precise than the guess is."""
    if fraction < ENOUGH_TO_GO_BY:
        return "sizing up the work"
    left = elapsed * (1 - fraction) / fraction
    if left > 1.5 * MINUTE:
        return f"about {round(left / MINUTE)} min left"
    return f"about {math.ceil(left / SECONDS_STEP) * SECONDS_STEP} s left"


def with_progress_bar(work: Callable[P, T], label: str) -> Callable[P, T]:
    """`work`, with a bar for its `progress` argument if the caller gives none."""

    @functools.wraps(work)
    def shown(*args: P.args, **kwargs: P.kwargs) -> T:
        with progress_bar(label) as report:
            kwargs["progress"] = kwargs.get("progress") or report
            return work(*args, **kwargs)

    return shown


lasso_path = with_progress_bar(paths.lasso_path, "Lasso path")
cross_validate = with_progress_bar(validation.cross_validate, "Cross-validation")
