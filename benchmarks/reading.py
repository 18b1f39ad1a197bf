"""`python -m benchmarks.reading`: from a file to X and y, beside pandas' reading of it alone."""

import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import openpyxl
import pandas as pd

from benchmarks.designs import correlated
from benchmarks.measure import Report, Row, seconds
from lassoviz.data.designing import design_of
from lassoviz.data.options import Options

BLANK_ROWS = 1_000_000


def table(n: int, p: int) -> pd.DataFrame:
    X, y = correlated(n, p)
    return pd.DataFrame(X).add_prefix("x").assign(y=y).round(4)


def with_blank_rows(path: Path) -> None:
    text = table(40, 4).to_csv(index=False) + ",,,,\n" * BLANK_ROWS
    path.write_text(text, encoding="utf-8")


def with_a_formatted_last_row(path: Path) -> None:
    table(40, 59).to_excel(path, index=False)
    book = openpyxl.load_workbook(path)
    book.worksheets[0]["A1048576"].number_format = "0.0"
    book.save(path)


def plain(n: int, p: int) -> Callable[[Path], None]:
    def save(path: Path) -> None:
        data = table(n, p)
        (data.to_excel if path.suffix == ".xlsx" else data.to_csv)(path, index=False)

    return save


FILES = [
    ("40 rows, then a million of `,,,,`", "csv", with_blank_rows),
    ("40 rows, and a format in row 1,048,576", "xlsx", with_a_formatted_last_row),
    ("100,000 × 20", "csv", plain(100_000, 20)),
    ("1,000,000 × 20", "csv", plain(1_000_000, 20)),
    ("200 × 10,000", "csv", plain(200, 10_000)),
    ("20,000 × 20", "xlsx", plain(20_000, 20)),
]
READERS = {"csv": pd.read_csv, "xlsx": partial(pd.read_excel, engine="calamine")}


def timed(name: str, path: Path) -> Row:
    work = partial(design_of, path, "y", None, Options())
    return {
        "file": f"{path.suffix[1:]}: {name}",
        "rows used": f"{len(work().y):,}",
        "read and cleaned (s)": seconds(work),
        "pandas, only read (s)": seconds(partial(READERS[path.suffix[1:]], path)),
    }


def main() -> None:
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for name, ending, save in FILES:
            save(path := Path(folder, f"table.{ending}"))
            rows.append(timed(name, path))
    Report("reading").headline("Reading a table", rows)


if __name__ == "__main__":
    main()
