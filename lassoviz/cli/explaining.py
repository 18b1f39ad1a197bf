"""`lassoviz explain FILE --target COLUMN`."""

import argparse
import shutil
import sys
from dataclasses import fields
from pathlib import Path
from typing import Any

from lassoviz.data.options import Options

SEVERAL: dict[str, Any] = {"nargs": "+", "action": "extend"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", help="a CSV, TSV or xlsx file")
    parser.add_argument("--target", required=True, metavar="COLUMN", help="the column to predict")

    add = parser.add_argument_group("the fit").add_argument
    add("--lam", default="1se", help="lambda in RSS + lambda*|w|: a number, best or 1se (default)")
    add("--alpha", type=float, help="lambda as scikit-learn's alpha, or glmnet's lambda")
    add("--no-standardize", action="store_true", help="penalize the columns on their own scales")
    add("--features", **SEVERAL, metavar="COLUMN", help="use only these columns")
    add("--exclude", **SEVERAL, metavar="COLUMN", help="leave these columns out")

    add = parser.add_argument_group("reading the file").add_argument
    add("--sep", help="the separator: one character, tab or space")
    add("--decimal", metavar="MARK", help="the decimal mark: . or ,")
    add("--encoding", help="if not UTF-8 or UTF-16: such as cp1252, cp1251 or gbk")
    add("--header-row", type=int, metavar="N", help="the row of column names, counting from 1")
    add("--sheet", help="a sheet's name, or its number counting from 1")
    add("--missing", **SEVERAL, metavar="CELL", help="more cells that mean missing")
    add("--categorical", **SEVERAL, metavar="COLUMN", help="treat these columns' cells as labels")
    add("--as-written", **SEVERAL, metavar="COLUMN", help="trust every cell of these columns")
    add("--drop-incomplete", action="store_true", help="leave out rows that miss a number")

    add = parser.add_argument_group("output").add_argument
    add("--why", **SEVERAL, metavar="FEATURE", help="print only a paragraph on each of these")
    add("--all", action="store_true", help="print every feature, however many")
    add("--csv", type=Path, metavar="FILE", help="also write the table")
    add("--html", type=Path, metavar="FILE", help="also write a report with pictures")


def run(args: argparse.Namespace) -> None:
    from lassoviz.verdicts.display import MOST_ROWS, as_text
    from lassoviz.verdicts.explaining import explain
    from lassoviz.verdicts.explanation import check_not_input

    for output in filter(None, [args.csv, args.html]):
        check_not_input(output.expanduser(), Path(args.file).expanduser())
        if not output.expanduser().parent.is_dir():
            raise FileNotFoundError(f"The folder {str(output.parent)!r} does not exist")
    if args.csv and args.html and args.csv.resolve() == args.html.resolve():
        raise ValueError("--csv and --html name the same file")
    options = {option.name: getattr(args, option.name) for option in fields(Options)}
    options |= {"lam": args.lam, "alpha": args.alpha, "standardize": not args.no_standardize}
    why = explain(args.file, args.target, args.features, **options)
    if args.why:
        text = "\n\n".join([*(why[feature] for feature in args.why), *why.notes])
    else:
        width = max(60, min(100, shutil.get_terminal_size((88, 24)).columns))
        text = as_text(why, width, None if args.all else MOST_ROWS)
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
