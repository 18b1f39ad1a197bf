"""Timing, peak memory and tables, for every benchmark."""

import json
import math
import statistics
import time
import tracemalloc
from collections.abc import Callable, Iterator, Mapping, Sequence
from operator import itemgetter
from pathlib import Path
from typing import Any

RESULTS = Path(__file__).with_name("results")

Row = Mapping[str, object]


def seconds(work: Callable[[], object], budget: float = 0.5, most: int = 200) -> float:
    """The best wall-clock time of up to `most` runs, started until `budget` seconds are spent."""
    best, deadline = math.inf, time.perf_counter() + budget
    for _ in range(most):
        start = time.perf_counter()
        work()
        end = time.perf_counter()
        best = min(best, end - start)
        if end > deadline:
            break
    return best


def peak_bytes(work: Callable[[], object]) -> int:
    """The most that Python and numpy held at once during `work`, beyond what they held before."""
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def cell(value: object) -> str:
    """Three significant digits for a float, and a dash for nothing."""
    if isinstance(value, bool):
        return "yes" if value else "**no**"
    if isinstance(value, float):
        return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
    return "–" if value is None else str(value)


def markdown(rows: Sequence[Row]) -> str:
    """A table with a column for each key."""
    keys = list(dict.fromkeys(key for row in rows for key in row))
    lines = [keys, ["---"] * len(keys), *([cell(row.get(key)) for key in keys] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


class Report:
    """Prints tables as they come, and keeps the headline ones in results/NAME.json for the docs."""

    def __init__(self, name: str) -> None:
        self.file = RESULTS / f"{name}.json"
        self.headlines: dict[str, Sequence[Row]] = {}

    def table(self, title: str, rows: Sequence[Row]) -> None:
        print(f"\n### {title}\n\n{markdown(rows)}", flush=True)

    def headline(self, title: str, rows: Sequence[Row]) -> None:
        self.table(title, rows)
        self.headlines[title] = rows
        RESULTS.mkdir(exist_ok=True)
        self.file.write_text(json.dumps(self.headlines, ensure_ascii=False), encoding="utf-8")


def ranges(rows: Sequence[dict[str, Any]]) -> Iterator[Row]:
    """Of a table with a row for each chapter, every column's median and largest."""
    for key in [key for key in rows[0] if key != "chapter"]:
        worst, median = max(rows, key=itemgetter(key)), statistics.median(row[key] for row in rows)
        yield {"what": key, "median": median, "worst": worst[key], "in": worst["chapter"]}


def race(ours: float, peer: str, theirs: float | str, target: float) -> dict[str, object]:
    """Both times in milliseconds, and whether we are `target` times as fast."""
    if isinstance(theirs, str):
        return {"lassoviz": 1e3 * ours, peer: theirs}
    verdict = {"speed-up": theirs / ours, "target": target, "met": bool(theirs / ours >= target)}
    return {"lassoviz": 1e3 * ours, peer: 1e3 * theirs, **verdict}
