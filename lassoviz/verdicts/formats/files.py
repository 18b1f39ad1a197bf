"""An explanation's files: what may be written where, and the table for a spreadsheet."""

import csv
import os
from pathlib import Path

import pandas as pd

ENDINGS = {"CSV": (".csv", ".txt"), "HTML": (".html", ".htm")}


def checked_output(path: str | os.PathLike[str], form: str, source: Path | None) -> Path:
    """Where to write a file of this form. Its ending, if it has one, must say what it holds."""
    output = Path(path).expanduser()
    if source and source.exists() and output.exists() and output.samefile(source):
        raise ValueError(f"{str(output)!r} is the input file, which is never overwritten")
    if output.suffix.lower() not in ("", *ENDINGS[form]):
        raise ValueError(
            f"{output.name!r} would hold {form}, so its name must end in {ENDINGS[form][0]}"
        )
    if not output.parent.is_dir():
        raise FileNotFoundError(f"The folder {str(output.parent)!r} does not exist")
    return output


def as_csv(table: pd.DataFrame) -> str:
    """The table, with the byte-order mark that tells Excel it is UTF-8."""
    safe = table.rename(index=as_no_formula).map(as_no_formula)
    return "\ufeff" + safe.to_csv(quoting=csv.QUOTE_NONNUMERIC)


def as_no_formula(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(("=", "+", "-", "@")) else cell
