"""How a table's rows are split for cross-validation, and drawn for resampling."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from lassoviz.data.design import Design
from lassoviz.maths.checks import Array, Indices
from lassoviz.maths.selection.folds import FOLDS, Folds, Ordered
from lassoviz.verdicts.chance import luckiest_share

PERIODS = 10  # drift is looked for among this many runs of consecutive dates
FALSE_ALARMS = 0.001  # how often a target that does not drift may be said to
LEAST_DRIFT = 0.1  # a smaller share of the variance than this makes no odds to the folds
BLOCKS = 20  # ordered rows are resampled in this many runs


@dataclass(frozen=True, eq=False)
class Splitting:
    """`kind` describes the folds, as in '10 ordered folds'. `blocks` are resampled whole."""

    folds: Folds
    seed: int
    kind: str
    blocks: Indices | None
    times: Array | None = None  # if the folds are ordered
    note: str = ""


def are_labels(folds: Any) -> bool:
    """Whether `folds` gives each row a label, by naming a column or by listing them."""
    if isinstance(folds, str):
        return folds != "ordered"
    if not isinstance(folds, Iterable):
        return False
    return all(np.isscalar(item) for _, item in zip(range(1), folds, strict=False))


def splitting_of(design: Design, folds: Any, seed: int) -> Splitting:
    """The folds that were asked for; with None, ordered ones if the target drifts over time."""
    if isinstance(folds, str) and folds == "ordered":
        return ordered(design, seed)
    is_open = folds is None and design.groups is None
    if is_open and design.dates is not None and (drift := share_of_drift(design.y, design.dates)):
        note = (
            f"{design.target} drifts over {design.dated_by}: the period alone accounts for "
            f"{drift:.0%} of its variance, and anything else that drifts will seem related to "
            "it. So each fold is fitted to earlier rows and tested on later ones. To shuffle "
            f"the rows instead, set `folds` to {FOLDS}."
        )
        return ordered(design, seed, note)
    if folds is None or isinstance(folds, int | np.integer):
        kind = "folds" if design.groups is None else "folds of whole groups"
        return Splitting(FOLDS if folds is None else int(folds), seed, kind, design.groups)
    if hasattr(folds, "test_fold"):  # a PredefinedSplit counts the rows that were left out too
        folds = list(folds.split())
    if design.fold_labels is not None:
        folds = design.fold_labels
    elif isinstance(folds, list | tuple) and not are_labels(folds) and design.rows is not None:
        folds = [among_used_rows(pair, design.rows) for pair in folds]
    return Splitting(folds, seed, "folds of yours", design.groups)


def ordered(design: Design, seed: int, note: str = "") -> Splitting:
    times = np.arange(len(design.y), dtype=float) if design.dates is None else design.dates
    blocks = periods(times, BLOCKS) if design.groups is None else design.groups
    return Splitting(Ordered(times), seed, "ordered folds", blocks, times, note)


def periods(times: Array, count: int) -> Indices:
    """Which of up to `count` runs of about equal length each row is in. Equal times share one."""
    earlier = np.sort(times).searchsorted(times)
    return np.unique(earlier * count // len(times), return_inverse=True)[1]


def share_of_drift(y: Array, times: Array) -> float:
    """The share of y's variance that lies between periods; 0 if that is slight, or may be luck."""
    period = periods(times, PERIODS)
    sizes, n = np.bincount(period), len(y)
    if len(sizes) < 3 or n < 2 * PERIODS:
        return 0.0
    centred = (y - y.mean()) / y.std()
    share = float((np.bincount(period, centred) ** 2 / sizes).sum() / n)
    by_luck = float(luckiest_share(len(sizes) - 1, n - len(sizes), FALSE_ALARMS))
    return share if share > max(LEAST_DRIFT, by_luck) else 0.0


def among_used_rows(pair: Any, used: Indices) -> tuple[Any, ...]:
    """A fold's (train, test) rows of the original table, renumbered among those that were used."""
    renumbered = []
    for rows in map(np.asarray, pair):
        chosen = np.flatnonzero(rows) if rows.dtype == bool else rows
        renumbered.append(np.flatnonzero(np.isin(used, chosen)))
    return tuple(renumbered)
