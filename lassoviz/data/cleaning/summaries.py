"""Know totals, subtotals and averages by their arithmetic.

A row is a summary if its numbers are the sums, means, medians or counts of a run of rows beside
it, and data would hardly ever do that by chance.
"""

from collections.abc import Iterator

import numpy as np

from lassoviz.maths.checks import Array, Indices, Mask

CHANCE = 1e-4  # a coincidence less likely than this is none
MISFIT = 5  # how much a number that sums up nothing counts against its row
ODD_LOOK, ONLY_A_TARGET = 0.02, 0.001  # the most that a row's look counts for it
END_ROWS = 8  # a table may end in this many summaries
LONGEST_RUNS = (200, 20_000)  # for a subtotal, the first and the last that are searched
MOST_TRIED = 6  # of the rows in a run that may end it


def summary_rows(numbers: Array, labels: Indices) -> Mask:
    """The rows that sum up those above them, or those below.

    `numbers` has the target first, and NaN for any other kind of cell. `labels` has a code for
    each cell of the text columns: −1 if it is blank or unlike every other.
    """
    found = np.zeros(len(numbers), dtype=bool)
    for direction in (1, -1):
        rows = np.flatnonzero(~found) if found.any() else slice(None)
        with np.errstate(all="ignore"):
            search = Search(numbers[rows][::direction], labels[rows][::direction])
            found[rows] = search.summaries()[::direction]
    return found


class Search:
    """Looks down a table for rows that sum up rows above them."""

    def __init__(self, numbers: Array, labels: Indices) -> None:
        self.numbers, self.labels, self.n = numbers, labels, len(numbers)
        oddness = np.isnan(numbers).sum(axis=1) + (labels < 0).sum(axis=1)
        # For each row, the share of rows with as many blank cells and unique labels, or more.
        self.rarity = np.bincount(oddness)[::-1].cumsum()[::-1][oddness] / self.n
        self.is_odd = self.rarity <= 0.5

    def summaries(self) -> Mask:
        """The first run begins at the top, or just under an odd row there, such as a total."""
        tops = [0, *(np.flatnonzero(self.is_odd[:2]) + 1).tolist()]
        return max((self.summaries_from(top) for top in tops), key=np.count_nonzero)

    def summaries_from(self, top: int) -> Mask:
        found = np.zeros(self.n, dtype=bool)
        starts = [top]  # of the present run, of the run of runs that it is in, and so on
        while (i := self.end_of_run(starts[0], top, found)) is not None:
            found[i], depth = True, 1
            while i + depth < self.n and self.follows(i + depth, {*starts, top}, found):
                found[i + depth], depth = True, depth + 1
            starts[:depth] = [i + depth] * depth
        return found

    def end_of_run(self, start: int, top: int, found: Mask) -> int | None:
        is_expected = start > top
        for i in self.candidates(start):
            if self.sums_up(i, self.numbers[start:i], is_expected):
                return i
            if is_expected and i >= self.n - END_ROWS and self.follows(i, {top}, found):
                return i
        return None

    def follows(self, i: int, starts: set[int], found: Mask) -> bool:
        """Whether a row that comes after a summary is one more, of that run or a longer one."""
        is_last = i >= self.n - END_ROWS
        grows = np.mean(abs(self.numbers[i]) >= abs(self.numbers[i - 1])) > 0.5
        if not (is_last or grows or self.is_odd[i]):
            return False
        runs = [self.numbers[start:i][~found[start:i]] for start in sorted(starts, reverse=True)]
        if is_last:
            runs.append(self.numbers[:i])  # a careless sum counts the subtotals too
        return any(self.sums_up(i, run, is_expected=True) for run in runs)

    def candidates(self, start: int) -> Iterator[int]:
        """In order, the few rows that are worth testing as the end of the run from `start`."""
        tried, first_last = start, self.n - END_ROWS
        for length in LONGEST_RUNS:
            rows = slice(start, start + length)
            numbers, labels = self.numbers[rows], self.labels[rows]
            filled = np.nan_to_num(numbers)
            above = filled.cumsum(axis=0) - filled
            is_sum = (abs(filled - above) < abs(filled) / 100).any(axis=1)
            is_sum[:2] = False
            ends_group = (labels != labels[:1]).any(axis=1) | np.isnan(numbers).any(axis=1)
            ends = np.flatnonzero(ends_group & self.is_odd[rows])[:2]
            for i in np.union1d(np.flatnonzero(is_sum)[:MOST_TRIED], ends) + start:
                if tried < i < first_last:
                    yield (tried := int(i))
            if start + length >= self.n:
                break
        yield from filter(self.stands_out, range(max(tried + 1, first_last), self.n))

    def stands_out(self, i: int) -> bool:
        """Whether a row looks unlike the data: odd, far out, or with many numbers mid-way."""
        sample = self.numbers[:: max(1, self.n // LONGEST_RUNS[0])]
        share_below = np.mean(sample < self.numbers[i], axis=0)
        is_far = np.mean(abs(self.numbers[i]) >= abs(sample), axis=0).max() > 0.95
        is_central = np.mean(abs(share_below - 0.5) < 0.2) > 0.7
        return bool(self.is_odd[i] or is_far or is_central or i == self.n - 1)

    def sums_up(self, i: int, run: Array, is_expected: bool) -> bool:
        """Once a table has shown a summary, another odd row needs only to fit."""
        row, filled = self.numbers[i], np.flatnonzero(~np.isnan(self.numbers[i]))
        if not len(filled) or len(run) < (1 if is_expected else 2):
            return False
        only_target = len(filled) == 1 < len(row) and (self.labels[i] < 0).all()
        chance = self.rarity[i] * ONLY_A_TARGET if only_target else max(self.rarity[i], ODD_LOOK)
        fits: dict[int, str] = {}
        for n_tried, j in enumerate(filled.tolist(), 1):
            if fit := statistic_met(row[j], run[:, j]):
                fits[j], luck = fit
                chance *= max(luck, min(1, 2 * np.mean(self.numbers[:, j] == row[j]) - 2 / self.n))
            elif n_tried - len(fits) > len(filled) / 2:
                return False
            else:
                chance *= MISFIT
        # Features that were filled with their means do not make a summary.
        if not (0 in fits or "sum" in fits.values()):
            return False
        return chance < CHANCE or (is_expected and self.is_odd[i] and len(fits) == len(filled))


def statistic_met(value: float, cells: Array) -> tuple[str, float] | None:
    """The statistic of the cells that `value` is, and about how often one more cell would be."""
    cells = cells[~np.isnan(cells)]
    if not (n := len(cells)):
        return None
    step, mean, spread = last_place(value), cells.mean(), cells.std()
    telling = {"sum": n * mean, "mean": mean, "count": n, "median": np.median(cells)}
    for name, exact in telling.items():
        # Cells may have been rounded after they were added up.
        slack = {"sum": n**0.5 * step, "count": 0}.get(name, 0.51 * step)
        if (miss := abs(value - exact)) <= slack:
            width, spread = max(2 * miss, step), max(spread, step)
            by_spread = 3 * width * spread / (spread**2 + (value - mean) ** 2)  # with long tails
            by_sequence = (width / max(abs(value - cells[-1]), width)) ** 2
            return name, min(1, max(by_spread, by_sequence))
    others = [cells.min(), cells.max(), spread, spread * (n / max(n - 1, 1)) ** 0.5]
    return ("other", 1) if any(abs(value - other) <= 0.51 * step for other in others) else None


def last_place(value: float) -> float:
    """What the last digit of a number is worth: 0.01 for 2.75, and 1 for any whole number."""
    decimals = next((k for k in range(6) if round(float(value), k) == value), 6)
    return max(10.0**-decimals, 1e-12 * abs(value))
