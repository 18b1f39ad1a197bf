"""A progress bar for long work, and the mathematics that shows one unless told otherwise."""

import functools
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic
from typing import ParamSpec, TypeVar

from lassoviz.maths import paths
from lassoviz.maths.selection import validation

P = ParamSpec("P")
T = TypeVar("T")


@contextmanager
def progress_bar(label: str, delay: float = 1.0) -> Iterator[Callable[[float], None]]:
    """A callback for the fraction done. Until `delay` seconds pass, nothing is shown or loaded."""
    due, bar = monotonic() + delay, None

    def report(fraction: float) -> None:
        nonlocal bar
        if bar is not None:
            bar.update(fraction - bar.n)
        elif fraction < 1 and monotonic() >= due:
            from tqdm.auto import tqdm

            layout = "{l_bar}{bar}| {remaining} left"
            shown = tqdm(desc=label, total=1, initial=fraction, leave=False, bar_format=layout)
            bar = cleanup.enter_context(shown)

    with ExitStack() as cleanup:
        yield report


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
