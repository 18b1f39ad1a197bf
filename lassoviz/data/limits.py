"""How large a table may be."""

MIN_ROWS = 3
MAX_ROWS = 2_000_000
MAX_COLUMNS = 25_000
MAX_CELLS = 60_000_000
MAX_BYTES = 2_000_000_000


def check_size(rows: int, columns: int, subject: str = "The table", advice: str = "") -> None:
    """Refuse a table that is past a limit."""
    for size, limit, unit in [
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (rows * columns, MAX_CELLS, "cells"),
    ]:
        if size > limit:
            advice = advice or "Use a sample of the rows, or fewer columns"
            raise ValueError(f"{subject} has {size:,} {unit}; the limit is {limit:,}. {advice}")


def check_bytes(size: int) -> None:
    """Refuse a file that is too large to be worth opening."""
    if size > MAX_BYTES:
        raise ValueError(
            f"The file, or what it unpacks to, is past the limit of {MAX_BYTES:,} bytes"
        )
