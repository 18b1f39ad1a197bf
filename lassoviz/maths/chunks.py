"""Long work in chunks, so that it can report its progress, be interrupted, and stay in cache."""

from collections.abc import Callable, Iterator

Progress = Callable[[float], None]  # is told the fraction done

CELLS_IN_CACHE = 2**16


def chunks(count: int, length: int, progress: Progress | None = None) -> Iterator[slice]:
    """Slices of this length that cover `count` items."""
    for start in range(0, count, length):
        yield slice(start, start + length)
        if progress:
            progress(min((start + length) / count, 1))


def lines_in_cache(length: int) -> int:
    """How many rows or columns of this length to work on at once."""
    return 1 + CELLS_IN_CACHE // max(length, 1)


def rows_for_gram(p: int) -> int:
    """The same for summing a p × p matrix, whose own size must be worth going through."""
    enough_for_blas = 1000
    return max(lines_in_cache(p), min(2 * p, enough_for_blas))


def portion(progress: Progress | None, start: float, end: float) -> Progress | None:
    """The callback for the part of some work that lies between two fractions of the whole."""
    if progress is None:
        return None
    return lambda fraction: progress((1 - fraction) * start + fraction * end)
