"""Choose a file's reader by the ending of its name."""

from json import JSONDecodeError
from pathlib import Path

from lassoviz.data.limits import check_bytes, check_size
from lassoviz.data.options import Options
from lassoviz.data.reading.delimited import read_delimited
from lassoviz.data.reading.table import Table
from lassoviz.data.reading.workbooks import read_workbook
from lassoviz.data.wording import tidy

WORKBOOKS = {".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"}
PARQUET = {".parquet", ".pq"}
UNREADABLE = {".numbers", ".json", ".zip", ".bz2", ".xz", ".feather", ".sav", ".dta", ".rds"}


def read_file(path: Path, target: str, options: Options) -> Table:
    """The table in a file. The target's name helps to find its sheet, separator and header."""
    if not path.is_file():
        problem = "is not a file" if path.exists() else "does not exist"
        raise FileNotFoundError(f"{str(path)!r} {problem}")
    suffix = path.suffix.lower()
    if suffix in UNREADABLE:
        raise ValueError(f"{suffix} files cannot be read. Save the table as CSV, xlsx or Parquet")
    check_bytes(path.stat().st_size)
    if suffix in WORKBOOKS:
        return read_workbook(path, target, options)
    if suffix in PARQUET:
        return read_parquet(path, options)
    return read_delimited(path, target, options)


def read_parquet(path: Path, options: Options) -> Table:
    # Slow to import, and seldom needed.
    from pyarrow import ArrowException, parquet  # type: ignore[import-untyped]

    try:
        metadata = parquet.read_metadata(path)
        check_size(metadata.num_rows, metadata.num_columns)
        cells = parquet.read_table(path).to_pandas()
    except (ArrowException, OSError, TypeError, UnicodeError, JSONDecodeError):
        raise ValueError("The file is not in Parquet format, or is damaged") from None
    if any(cells.index.names):  # pandas saved these columns as its index
        cells = cells.reset_index(allow_duplicates=True)
    return Table(cells, [tidy(column) for column in cells.columns], options.decimal)
