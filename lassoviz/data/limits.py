"""How large a table may be."""

MIN_ROWS = 3
MAX_ROWS = 2_000_000
MAX_COLUMNS = 25_000
MAX_CELLS = 60_000_000
MAX_BYTES = 2_000_000_000
MAX_EXACT_WORK, MAX_CURVED_WORK = 4e10, 2e10  # at worst, some minutes on two cores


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


def check_work(rows: int, features: int, is_exact: bool) -> None:
    """Refuse a table that might take hours to fit. The exact path reads a tall one only once."""
    shorter, limit = min(rows, features), MAX_EXACT_WORK if is_exact else MAX_CURVED_WORK
    if features * shorter * (shorter if is_exact else rows) <= limit:
        return
    most_when_tall = limit ** (1 / 3) if is_exact else (limit / rows) ** 0.5
    most = int(most_when_tall if most_when_tall < rows else limit / rows**2)
    raise ValueError(
        f"Cross-validating {features:,} features on {rows:,} rows could take hours. With that "
        f"many rows the limit is {most:,} features; lv.cross_validate itself has none"
    )


def check_bytes(size: int) -> None:
    """Refuse a file that is too large to be worth opening."""
    if size > MAX_BYTES:
        raise ValueError(
            f"The file, or what it unpacks to, is past the limit of {MAX_BYTES:,} bytes"
        )
