"""`lassoviz explain FILE --target COLUMN`."""

import argparse
import shutil
import sys
from dataclasses import fields
from pathlib import Path
from typing import Any

from lassoviz.data.options import Options

SEVERAL: dict[str, Any] = {"nargs": "+", "action": "extend"}
PASSED_ON = [  # the flags that `explain` takes as they are
    *("features", "lam", "alpha", "loss", "positive", "l1_ratio", "unpenalized", "sample_weight"),
    *("folds", "groups", "seed", "resample"),
]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", help="a table: CSV, TSV, gzipped text, xlsx, xls, ods or parquet")
    parser.add_argument("--target", required=True, metavar="COLUMN", help="the column to predict")

    add = parser.add_argument_group("the fit").add_argument
    add("--lam", default="1se", help="the penalty's lambda: a number, best or 1se (default)")
    add("--alpha", type=float, help="lambda as scikit-learn's alpha, or glmnet's lambda")
    add("--no-standardize", action="store_true", help="penalize the columns on their own scales")
    add("--features", **SEVERAL, metavar="COLUMN", help="use only these columns")
    add("--exclude", **SEVERAL, metavar="COLUMN", help="leave these columns out")
    add("--loss", default="auto", help="squared or logistic; by default, logistic for two values")
    add("--positive", metavar="VALUE", help="the target's value that counts as yes")
    add("--l1-ratio", type=float, default=1, metavar="SHARE", help="below 1, the elastic net")
    add("--unpenalized", **SEVERAL, metavar="COLUMN", help="always keep these in the model")
    add("--sample-weight", metavar="COLUMN", help="how much each row counts")

    add = parser.add_argument_group("cross-validation and resampling").add_argument
    add("--folds", type=count_or_name, help="a count, ordered, or a column that labels the folds")
    add("--groups", metavar="COLUMN", help="keep together the rows that share a value of this")
    add("--seed", type=int, default=0, metavar="N", help="decides the folds and the resamples")
    add("--resample", action=argparse.BooleanOptionalAction, help="by default, only if quick")

    add = parser.add_argument_group("reading the file").add_argument
    add("--sep", help="the separator: one character, tab or space")
    add("--decimal", metavar="MARK", help="the decimal mark: . or ,")
    add("--encoding", help="if not UTF-8 or UTF-16: such as cp1252, cp1251 or gbk")
    add("--header-row", type=int, metavar="N", help="the row of names, from 1; or 0 for none")
    add("--sheet", help="a sheet's name, or its number counting from 1")
    add("--missing", **SEVERAL, metavar="CELL", help="more cells that mean missing")
    add("--categorical", **SEVERAL, metavar="COLUMN", help="treat these columns' cells as labels")
    add("--as-written", **SEVERAL, metavar="COLUMN", help="trust every cell of these columns")
    add("--drop-incomplete", action="store_true", help="leave out rows that miss a number")

    add = parser.add_argument_group("output").add_argument
    add("--why", **SEVERAL, metavar="NAME", help="print only a paragraph on each of these")
    add("--variables", action="store_true", help="print a row for each column, not for each level")
    add("--all", action="store_true", help="print every row, however many")
    add("--csv", type=Path, metavar="FILE", help="also write the table")
    add("--html", type=Path, metavar="FILE", help="also write a report with pictures")


def count_or_name(text: str) -> int | str:
    return int(text) if text.removeprefix("-").isdecimal() else text


def run(args: argparse.Namespace) -> None:
    from lassoviz.verdicts.explaining import explain
    from lassoviz.verdicts.formats.files import checked_output
    from lassoviz.verdicts.formats.outline import MOST_ROWS
    from lassoviz.verdicts.formats.text import as_text

    source = Path(args.file).expanduser()
    asked = {"CSV": args.csv, "HTML": args.html}
    outputs = [checked_output(path, form, source) for form, path in asked.items() if path]
    if len({output.resolve() for output in outputs}) < len(outputs):
        raise ValueError("--csv and --html name the same file")
    names = [*PASSED_ON, *(option.name for option in fields(Options))]
    keywords = {name: getattr(args, name) for name in names}
    why = explain(args.file, args.target, standardize=not args.no_standardize, **keywords)
    if args.why:
        text = "\n\n".join([*(why[name] for name in args.why), *why.fitting.design.notes])
    else:
        width = max(60, min(100, shutil.get_terminal_size((88, 24)).columns))
        text = as_text(why.outline(None if args.all else MOST_ROWS, args.variables), width)
    if args.csv:
        why.to_csv(args.csv)
    if args.html:
        from lassoviz.publish.report import save_report

        save_report(why, args.html)
    print(printable(text, sys.stdout.encoding or "utf-8"))


def printable(text: str, encoding: str) -> str:
    """The text in characters that this terminal has."""
    if not "λ".encode(encoding, "ignore"):
        text = text.replace("λ", "lambda")
    return text.encode(encoding, "backslashreplace").decode(encoding)
