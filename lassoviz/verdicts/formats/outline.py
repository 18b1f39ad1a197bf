"""What is shown of an explanation, in order, whatever the format."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import pandas as pd

from lassoviz.maths.digits import brief
from lassoviz.verdicts.judgement import Judgement
from lassoviz.verdicts.phrases import factor, in_lambdas
from lassoviz.verdicts.recipe import Recipe

MOST_ROWS = 30


class Row(NamedTuple):
    """A name, some numbers and a verdict; and the reason for it."""

    cells: list[str]
    reason: str
    is_kept: bool


class Shortlist(NamedTuple):
    """The rows worth reading first, and a line about any others."""

    headings: list[str]
    rows: list[Row]
    rest: str


class Outline(NamedTuple):
    title: str
    performance: str
    cautions: Sequence[str]
    setting: str
    notes: Sequence[str]
    listing: Shortlist
    key: str
    recipe: Recipe | None


def shortlist(headings: list[str], rows: list[Row], most: int | None) -> Shortlist:
    """At most `most` of the rows, which have the kept ones first. Zeros get their share of room."""
    kept, dropped = ([row for row in rows if row.is_kept == fate] for fate in (True, False))
    most = most or len(rows)
    shown = kept[: max(most // 2, most - len(dropped))]
    n_kept_hidden = len(kept) - len(shown)
    shown += dropped[: most - len(shown)]
    n_hidden = len(rows) - len(shown)
    rest = f"{n_hidden:,} more ({n_kept_hidden:,} of them kept) are in the full table."
    return Shortlist(headings, shown, rest if n_hidden else "")


def features_listing(judgement: Judgement, table: pd.DataFrame, most: int | None) -> Shortlist:
    lam, is_kept = judgement.lam, judgement.is_kept
    columns = {"feature": list(table.index), "weight": [brief(w) for w in table["weight"]]}
    for name in judgement.fitting.target.readings(judgement.own_weights):
        columns[name.replace("_", " ")] = [
            factor(value) if kept else "" for value, kept in zip(table[name], is_kept, strict=True)
        ]
    columns["refit"] = ["" if math.isnan(w) or not w else brief(w) for w in table["refit"]]
    if not judgement.fitting.terms.unexplained:
        columns["pull alone"] = [in_lambdas(pull, lam) for pull in judgement.problem.alone_pulls]
        columns["pull now"] = [in_lambdas(pull, lam) for pull in judgement.settled_pulls]
    columns["kept in"] = percentages(table["kept_share"])
    columns["verdict"] = list(table["verdict"])
    return listing(columns, table, is_kept.tolist(), judgement.ranking.tolist(), most)


def variables_listing(judgement: Judgement, table: pd.DataFrame, most: int | None) -> Shortlist:
    counts = zip(table["kept"], table["features"], strict=True)
    columns = {
        "variable": list(table.index),
        "features kept": [f"{kept:,} of {count:,}" for kept, count in counts],
        "kept in": percentages(table["kept_share"]),
        "verdict": list(table["verdict"]),
    }
    places = {name: place for place, name in enumerate(table.index)}
    ranked = (judgement.fitting.variable_of[j].name for j in judgement.ranking.tolist())
    order = [places[name] for name in dict.fromkeys(ranked)]
    return listing(columns, table, list(table["kept"] > 0), order, most)


def percentages(shares: "pd.Series[float]") -> list[str]:
    return ["" if math.isnan(share) else f"{share:.0%}" for share in shares]


def listing(
    columns: dict[str, list[str]],
    table: pd.DataFrame,
    is_kept: list[bool],
    order: list[int],
    most: int | None,
) -> Shortlist:
    """The columns that have anything in them, with their rows in this order."""
    filled = {heading: cells for heading, cells in columns.items() if any(cells)}
    reasons = list(table["reason"])
    rows = [Row([cells[i] for cells in filled.values()], reasons[i], is_kept[i]) for i in order]
    return shortlist(list(filled), rows, most)
