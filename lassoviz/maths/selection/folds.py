"""The ways to say how rows are split for cross-validation."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lassoviz.maths.checks import Indices, checked_count

Folds = int | ArrayLike | Iterable[tuple[ArrayLike, ArrayLike]]


class Split(NamedTuple):
    """The rows to test on, and those to train on: None for all of the others."""

    test: Indices
    train: Indices | None = None

    def train_rows(self, n: int) -> Indices:
        return np.delete(np.arange(n), self.test) if self.train is None else self.train


def splits(folds: Folds, n: int, seed: int) -> list[Split]:
    """Splits from a number of shuffled folds, from (train, test) pairs, or from a label per row."""
    if not isinstance(folds, Iterable) or isinstance(folds, str):
        count = checked_count(folds, "folds", least=2)  # type: ignore[arg-type]
        if count > n:
            raise ValueError(f"{count} folds need at least {count} rows, but there are {n}")
        shuffled = np.random.default_rng(seed).permutation(n)
        return [Split(np.sort(shuffled[fold::count])) for fold in range(count)]
    items: Any = folds if isinstance(folds, np.ndarray) else list(folds)
    pairs = len(items) and isinstance(items[0], tuple | list | np.ndarray)
    found = [from_pair(pair, n) for pair in items] if pairs else from_labels(items, n)
    if len(found) < 2:
        raise ValueError(f"cross-validation needs at least 2 folds, not {len(found)}")
    return found


def from_labels(labels: ArrayLike, n: int) -> list[Split]:
    labels = np.asarray(labels)
    if labels.shape != (n,):
        raise ValueError(f"folds has {labels.size} labels, but there are {n} rows")
    if labels.dtype.kind == "f" and np.isnan(labels).any():
        raise ValueError(f"folds has no label for row {np.isnan(labels).argmax()}")
    return [Split(np.flatnonzero(labels == label)) for label in np.unique(labels)]


def from_pair(pair: Any, n: int) -> Split:
    if len(pair) != 2:
        raise ValueError("each fold must be a pair: (train rows, test rows)")
    train, test = (checked_rows(rows, n) for rows in pair)
    uses = np.bincount(np.concatenate([train, test]), minlength=n)
    if (uses == 1).all():
        return Split(test)
    if (shared := np.intersect1d(train, test)).size:
        raise ValueError(f"a fold both trains and tests on row {shared[0]}")
    return Split(test, train)


def checked_rows(rows: ArrayLike, n: int) -> Indices:
    rows = np.asarray(rows)
    if rows.dtype == bool and rows.shape == (n,):
        rows = np.flatnonzero(rows)
    if rows.size == 0:
        raise ValueError("each fold needs rows to train on and rows to test on")
    if rows.ndim != 1 or rows.dtype.kind not in "iu" or rows.min() < 0 or rows.max() >= n:
        raise ValueError(f"a fold's rows must be whole numbers from 0 to {n - 1}")
    return rows.astype(np.intp)
