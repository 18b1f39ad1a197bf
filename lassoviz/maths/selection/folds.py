"""The ways to say how rows are split for cross-validation."""

from collections.abc import Iterable
from typing import Any, NamedTuple, Protocol, runtime_checkable

import numpy as np
from numpy.typing import ArrayLike

from lassoviz.maths.checks import Indices, Mask, checked_count
from lassoviz.maths.problem import Problem

FOLDS = 10


@runtime_checkable
class Splitter(Protocol):
    """Any of scikit-learn's, such as `GroupKFold` or `TimeSeriesSplit`."""

    def split(self, X: Any, y: Any, groups: Any) -> Iterable[tuple[ArrayLike, ArrayLike]]: ...

    def get_n_splits(self) -> int: ...


class Ordered:
    """Folds that train on the past and test on what comes next. Equal `times` stay together."""

    def __init__(self, times: ArrayLike | None = None, count: int = FOLDS) -> None:
        """Without `times`, the rows are in order already."""
        self.times, self.count = times, checked_count(count, "folds", least=2)


Folds = int | str | Ordered | Splitter | ArrayLike | Iterable[tuple[ArrayLike, ArrayLike]]


class Split(NamedTuple):
    """The rows to test on, and those to train on: None for all of the others."""

    test: Indices
    train: Indices | None = None

    def train_rows(self, n: int) -> Indices:
        return np.delete(np.arange(n), self.test) if self.train is None else self.train


def splits_of(problem: Problem, folds: Folds, seed: int, groups: ArrayLike | None) -> list[Split]:
    """Splits that each have rows that count on both sides, and every class to learn from."""
    counts, classes = problem.row_weights > 0, problem.objective.loss.classes(problem.y)
    if isinstance(folds, Splitter):
        folds, groups = list(folds.split(problem.X, problem.y, groups)), None
    strata = classes
    if not counts.all():  # rows of no weight are a class of their own, so that the rest are even
        strata = np.where(counts, 0 if classes is None else classes, -1)
    found = [
        split
        for split in splits(folds, problem.n, seed, groups, strata)
        if counts[split.test].any()
    ]

    def can_learn(split: Split) -> bool:
        train = split.train_rows(problem.n)
        seen = train[counts[train]]
        return bool(seen.size) if classes is None else set(classes[seen].tolist()) == every_class

    if classes is None and counts.all():
        return found
    every_class = set() if classes is None else set(classes[counts].tolist())
    usable = [split for split in found if can_learn(split)]
    # The earliest rows may simply not have seen every class yet.
    if len(usable) < (2 if is_ordered(folds) else max(2, len(found))):
        raise ValueError(too_rare(classes, counts))
    return usable


def too_rare(classes: Indices | None, counts: Mask) -> str:
    if classes is None:
        return "too few rows have any sample weight to fill these folds"
    rare = int(np.bincount(classes[counts]).min())
    return (
        f"a fold would have only one class to learn from: the rarer class has just {rare} "
        f"{'row' if rare == 1 else 'rows'}, and must be in at least two folds. Use other folds, "
        "or give λ as a number"
    )


def is_ordered(folds: Folds) -> bool:
    return isinstance(folds, Ordered) or (isinstance(folds, str) and folds == "ordered")


def splits(
    folds: Folds,
    n: int,
    seed: int,
    groups: ArrayLike | None = None,
    strata: Indices | None = None,
) -> list[Split]:
    """From a number of shuffled folds, "ordered", (train, test) pairs, or a label per row."""
    members = None if groups is None else numbered(groups, n, "groups")
    if is_ordered(folds):
        return in_order(folds if isinstance(folds, Ordered) else Ordered(), n, members)
    if isinstance(folds, str):
        raise ValueError(f'folds must be a whole number, labels or "ordered", not {folds!r}')
    if not isinstance(folds, Iterable):
        count = checked_count(folds, "folds", least=2)  # type: ignore[arg-type]
        if count > n:
            raise ValueError(f"{count} folds need at least {count} rows, but there are {n}")
        rng = np.random.default_rng(checked_count(seed, "seed"))
        strata = np.zeros(n, np.intp) if strata is None else strata
        if members is None:
            return from_labels(dealt_rows(count, strata, rng))
        return from_labels(dealt_groups(count, strata, members, rng))
    items: Any = folds if isinstance(folds, np.ndarray) else list(folds)
    if len(items) and isinstance(items[0], tuple | list | np.ndarray):
        found = [from_pair(pair, n) for pair in items]
    else:
        found = from_labels(numbered(items, n, "folds"))
    if len(found) < 2:
        raise ValueError(f"cross-validation needs at least 2 folds, not {len(found)}")
    if members is not None:
        check_groups_whole(found, members)
    return found


def numbered(labels: ArrayLike, n: int, name: str) -> Indices:
    """Each row's label as its place among the sorted labels."""
    labels = np.asarray(labels)
    if labels.shape != (n,):
        raise ValueError(f"{name} has {labels.size} labels, but there are {n} rows")
    try:
        missing = np.flatnonzero((labels != labels) | (labels == np.array(None)))
        if not missing.size:
            return np.unique(labels, return_inverse=True)[1]
    except TypeError:
        raise ValueError(f"{name} must have a label of one kind in every row") from None
    raise ValueError(f"{name} has no label for row {missing[0]}")


def from_labels(labels: Indices) -> list[Split]:
    order = labels.argsort(kind="stable")
    return [Split(rows) for rows in np.split(order, np.flatnonzero(np.diff(labels[order])) + 1)]


def fold_count(count: int, members_of_classes: Indices) -> int:
    """As many folds as were asked for, if each can then test a member of the rarest class."""
    return max(2, min(count, int(members_of_classes[members_of_classes > 0].min())))


def dealt_rows(count: int, strata: Indices, rng: np.random.Generator) -> Indices:
    """Each row's fold: the rows are shuffled, and dealt out one class after another."""
    count = fold_count(count, np.bincount(strata[strata >= 0]))
    shuffled = rng.permutation(len(strata))
    labels = np.empty(len(strata), np.intp)
    labels[shuffled[strata[shuffled].argsort(kind="stable")]] = np.arange(len(strata)) % count
    return labels


def dealt_groups(
    count: int, strata: Indices, members: Indices, rng: np.random.Generator
) -> Indices:
    """Each row's fold: the largest groups first, each to the fold with the least of its classes."""
    sizes = np.zeros((members.max() + 1, strata.max() + 1))
    np.add.at(sizes, (members[strata >= 0], strata[strata >= 0]), 1)
    if np.count_nonzero(sizes.any(axis=1)) < 2:
        raise ValueError("cross-validation needs at least 2 groups, but every row is in one")
    shares = sizes / sizes.sum(axis=0)
    held = np.zeros((fold_count(count, np.count_nonzero(sizes, axis=0)), sizes.shape[1]))
    shuffled, labels = rng.permutation(len(sizes)), np.empty(len(sizes), np.intp)
    for group in shuffled[np.argsort(-shares.max(axis=1)[shuffled], kind="stable")].tolist():
        labels[group] = fold = (held @ shares[group]).argmin()
        held[fold] += shares[group]
    return labels[members]


def in_order(ordered: Ordered, n: int, members: Indices | None) -> list[Split]:
    """Cut the rows into one more block than folds. Each fold tests a block, on all before it."""
    times = np.arange(n) if ordered.times is None else numbered(ordered.times, n, "times")
    if members is not None:  # a group goes with its earliest row
        earliest = np.full(members.max() + 1, n)
        np.minimum.at(earliest, members, times)
        times = earliest[members]
    rows_before = np.sort(times).searchsorted(times)
    blocks = [block.test for block in from_labels(rows_before * (ordered.count + 1) // n)]
    if len(blocks) <= 2:
        raise ValueError("ordered folds need rows from at least 3 different times")
    return [Split(blocks[k], np.sort(np.concatenate(blocks[:k]))) for k in range(1, len(blocks))]


def check_groups_whole(found: list[Split], members: Indices) -> None:
    for split in found:
        cut = np.isin(members[split.test], members[split.train_rows(len(members))])
        if cut.any():
            raise ValueError(
                f"a fold both trains and tests on the group of row {split.test[cut.argmax()]}. "
                "Give `folds` as a count, or leave out `groups`"
            )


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
