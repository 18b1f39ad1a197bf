"""Know totals, subtotals and averages by their arithmetic.

A row is a summary if its numbers are the sums, means, medians or counts of a run of rows beside
it, and data would hardly ever do that by chance.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lassoviz.maths.checks import Array, Indices, Mask

CHANCE = 1e-5  # a coincidence less likely than this is none
WORTH_FOLLOWING = 0.01  # the chance at which a row may be one in a series of subtotals
MISFIT = 5  # how much a number that sums up nothing counts against its row
ODD_LOOK = 0.01  # how much a row's blanks and unique labels count for it, at most
APART_LOOK = 0.003  # and each of the first two of them beyond what any other row has
REPEAT = 0.1  # about how often a number equals a given statistic by chance
ROUNDED = 0.51  # of the last place
END_ROWS = 12  # a table may end in this many summaries
LONGEST_RUNS = (500, 20_000)  # under a subtotal: as first searched, and at most
MOST_TRIED = 3  # of the rows that may end a run
SAMPLED_ROWS, NEARBY_ROWS = 200, 2_000


def summary_rows(numbers: Array, labels: Indices) -> Mask:
    """The rows that sum up those above them, or those below.

    `numbers` has the target first, and NaN for any other kind of cell. `labels` has a code for
    each cell of the text columns: −1 if it is blank or unlike every other.
    """
    found = np.zeros(len(numbers), dtype=bool)
    rows = np.flatnonzero(~np.isnan(numbers).all(axis=1))
    with np.errstate(all="ignore"):
        while len(rows) > 2:  # taking out one kind of summary may bring another to light
            kept = slice(None) if len(rows) == len(numbers) else rows
            down, up = (
                SummarySearch(numbers[kept][::step], labels[kept][::step]) for step in (1, -1)
            )
            new = rows[down.ending()].tolist() or rows[::-1][up.ending()].tolist()
            new = new or rows[down.grand_total()].tolist()
            new = new or max(rows[down.subtotals()], rows[::-1][up.subtotals()], key=len).tolist()
            if not new:
                break
            found[new], rows = True, np.setdiff1d(rows, new, assume_unique=True)
    return found


class Match(NamedTuple):
    """A cell that agrees with a statistic of a run."""

    statistic: str
    width: float  # of the band of numbers that agree as well
    chance: float  # about how often one more cell of data would fall in that band


class Run:
    """The statistics of some rows, column by column."""

    def __init__(self, numbers: Array) -> None:
        ordered, columns = np.sort(numbers, axis=0), np.arange(numbers.shape[1])  # gaps go last
        count, total = np.count_nonzero(~np.isnan(numbers), axis=0), np.nansum(numbers, axis=0)
        self.count, self.mean, self.last = count, total / count, numbers[-1]
        self.spread = np.sqrt(np.nansum((numbers - self.mean) ** 2, axis=0) / count)
        places = np.linspace(0, count - 1, 5)
        below, above = (ordered[end(places).astype(int), columns] for end in (np.floor, np.ceil))
        least, lower, median, upper, greatest = below + places % 1 * (above - below)
        self.telling = {"sum": total, "mean": self.mean, "count": count, "median": median}
        # Data often repeat these, so they prove nothing.
        self.others = [least, lower, upper, greatest, self.spread]
        self.others.append(self.spread * np.sqrt(count / (count - 1)))

    def matches(self, row: Array) -> dict[int, Match]:
        filled = np.flatnonzero(~np.isnan(row) & (self.count > 0)).tolist()
        return {j: match for j in filled if (match := self.match(float(row[j]), j))}

    def match(self, value: float, j: int) -> Match | None:
        step = last_place(value)
        # Cells may have been rounded after they were added up.
        slacks = {"sum": math.sqrt(self.count[j]) * step, "count": 0}
        for name, exact in self.telling.items():
            if (miss := abs(value - exact[j])) <= slacks.get(name, ROUNDED * step):
                width, spread = max(2 * miss, step), np.fmax(self.spread[j], step)
                with_long_tails = 3 * width * spread / (spread**2 + (value - self.mean[j]) ** 2)
                as_a_sequence = (width / np.fmax(abs(value - self.last[j]), width)) ** 2
                return Match(name, width, max(with_long_tails, as_a_sequence))
        if any(abs(value - exact[j]) <= ROUNDED * step for exact in self.others):
            return Match("other", step, 1)
        return None

    def is_one_statistic(self, row: Array) -> bool:
        """Whether all of a row's numbers are the same statistic, each of its own column."""
        filled = ~np.isnan(row)
        slack = ROUNDED * np.array([last_place(value) for value in row[filled].tolist()])
        statistics = [*self.telling.values(), *self.others]
        return any((abs(row - exact)[filled] <= slack).all() for exact in statistics)


class SummarySearch:
    """Looks down a table for rows that sum up rows above them."""

    def __init__(self, numbers: Array, labels: Indices) -> None:
        self.numbers, self.n = numbers, len(numbers)
        self.sample = numbers[:: max(1, self.n // SAMPLED_ROWS)]
        self.oddness = np.isnan(numbers).sum(axis=1) + (labels < 0).sum(axis=1)
        # For each row, the share of rows with as many blank cells and unique labels, or more.
        self.rarity = (np.bincount(self.oddness)[::-1].cumsum()[::-1] / self.n)[self.oddness]
        self.is_odd = self.rarity <= 0.5
        self.is_bare = self.oddness >= np.median(self.oddness) + 2
        self.totals = np.sum(numbers, axis=0, where=~np.isnan(numbers))

    def ending(self) -> list[int]:
        """The last rows, if they sum up the rest."""
        firsts = self.likely_endings()
        first = next((i for i in firsts if self.chance_of_ending(i) < CHANCE), self.n)
        return list(range(first, self.n))

    def chance_of_ending(self, first: int) -> float:
        """About how often the last rows of data would look like the rows from `first` on."""
        run, rows = Run(self.numbers[:first]), range(first, self.n)
        chances = np.array([self.chance(i, run) for i in rows])
        is_statistic = np.array([run.is_one_statistic(self.numbers[i]) for i in rows])
        fits = is_statistic | (chances < WORTH_FOLLOWING)
        has_target = ~np.isnan(self.numbers[:, 0])
        is_peer = has_target[:first] | ~has_target[first]
        apart = min(2, self.oddness[first:].min() - self.oddness[:first][is_peer].max(initial=0))
        # Rows that look like no other may go on from a total to anything, such as the tax on it.
        if not (fits[0] if apart > 0 else fits.all()):
            return math.inf
        chance = float(np.minimum(chances, 1).prod())
        if apart > 0 and is_statistic[0]:  # even a row of maxima, if it has a few different ones
            row = self.numbers[first]
            return APART_LOOK**apart * min(chance, REPEAT ** len(set(row[abs(row) > 0])))
        return chance

    def likely_endings(self) -> list[int]:
        """The rows from which on all are odd, or one holds sums or mostly means of the rest."""
        firsts = np.arange(max(2, self.n - END_ROWS), self.n)
        last = self.numbers[firsts]
        sums = self.totals - np.nan_to_num(last)[::-1].cumsum(axis=0)[::-1]
        scores = agreement(last, sums[:, None], (sums / firsts[:, None])[:, None])
        is_likely = np.triu(scores).any(axis=1)
        is_likely |= np.minimum.accumulate(self.is_odd[firsts][::-1])[::-1]
        is_likely[-1] |= self.n <= LONGEST_RUNS[-1]  # a median or a count, where that is cheap
        return [int(first) for first in firsts[is_likely]]

    def grand_total(self) -> list[int]:
        """The sum of all other rows, wherever sorting has put it."""
        i = int(np.nan_to_num(abs(self.numbers[:, 0])).argmax())
        if not np.isclose(2 * self.numbers[i, 0], self.totals[0], rtol=0.01):
            return []
        return [i] if self.chance(i, Run(np.delete(self.numbers, i, axis=0))) < CHANCE else []

    def subtotals(self) -> list[int]:
        """A series of rows that each sum up those since the last, if it cannot be chance."""
        found: list[int] = []
        start, chance = 0, 1.0
        while link := next(self.links(start, is_proven=chance < CHANCE), None):
            rows, link_chance = link
            found += rows
            start, chance = rows[-1] + 1, chance * min(1, link_chance / WORTH_FOLLOWING)
        # It is telling if the series takes in every bare row, but for a grand total.
        if len(found) > 1 and self.is_bare[found].all() and self.is_bare.sum() <= len(found) + 1:
            chance *= ODD_LOOK * REPEAT ** len(found)
        if chance >= CHANCE:
            return []
        # Evenly spaced data have their own means among them, but not all through a table.
        y = abs(self.numbers[: found[0] + 1, 0])
        stand_out = self.is_odd[found].any() or not (y[:-1] > y[-1]).any()
        return found if stand_out or found[-1] >= self.n / 2 else []

    def links(self, start: int, is_proven: bool) -> Iterator[tuple[list[int], float]]:
        """The next subtotal, with its chance. A higher total or a group of one may come first."""
        is_repeated = start + 1 < self.n and self.repeats(start)
        for top in range(start, start + 3):
            for i in self.candidates(top):
                run = Run(self.numbers[top:i])
                chance = self.chance(i, run)
                is_typical = self.is_odd[i] and run.is_one_statistic(self.numbers[i])
                is_expected = is_typical and (is_proven or self.is_bare[i]) and chance < math.inf
                if chance < WORTH_FOLLOWING or is_expected:
                    yield ([start + 1, i] if is_repeated and top == start + 2 else [i]), chance
        if is_repeated and is_proven:
            yield [start + 1], 1

    def repeats(self, i: int) -> bool:
        return not (abs(self.numbers[i + 1] - self.numbers[i]) > 0).any()

    def candidates(self, top: int) -> Iterator[int]:
        """The few rows that are worth testing as the end of a run from `top`."""
        tried = 2
        for length in LONGEST_RUNS:
            numbers = self.numbers[top : top + length]
            if len(numbers) <= tried:
                return
            filled = np.where(np.isnan(numbers), 0, numbers)
            sums = filled.cumsum(axis=0) - filled
            scores = agreement(numbers, sums, sums / np.arange(len(numbers))[:, None])
            scores[:tried] = 0
            best = np.argsort(-scores, kind="stable")[:MOST_TRIED]
            rarity = np.where(np.isnan(numbers[:, 0]), 1, self.rarity[top : top + length])
            rarest_yet = np.minimum.accumulate(rarity[tried:])
            is_odder = (np.diff(rarest_yet, prepend=1) < 0) & (rarest_yet <= 0.5)
            odder = tried + np.flatnonzero(is_odder)
            yield from (top + i for i in sorted({*best[scores[best] > 0], *odder}))
            tried = length

    def chance(self, i: int, run: Run) -> float:
        """About how often a row of data would look like row i and agree with the run as well."""
        row, matches = self.numbers[i], run.matches(self.numbers[i])
        statistics = {j: match.statistic for j, match in matches.items()}
        n_misfits = np.count_nonzero(~np.isnan(row)) - len(matches)
        # Features that were filled with their means do not make a summary.
        if n_misfits > len(matches) or not (
            statistics.get(0) in run.telling or "sum" in statistics.values()
        ):
            return math.inf
        chance = max(float(self.rarity[i]), ODD_LOOK) * MISFIT**n_misfits
        nearby = self.numbers[max(0, i - NEARBY_ROWS) : i + NEARBY_ROWS]
        recurs = 2 * (np.count_nonzero(nearby == row, axis=0) - 1) / len(nearby)
        for j, match in matches.items():
            chance *= min(1, max(match.chance, recurs[j], self.chance_given_others(j, matches)))
        return float(chance)

    def chance_given_others(self, j: int, matches: dict[int, Match]) -> float:
        """Where columns are in proportion, a coincidence in one brings the same in the next."""
        x, earlier = self.sample[:, [j]], self.sample[:, [k for k in matches if k < j]]
        scatters = typical(abs(x - typical(x / earlier) * earlier))
        scatter, width = np.fmin.reduce(scatters, initial=np.inf), matches[j].width
        is_tied = scatter < typical(abs(x - typical(x)))[0] / 2
        return float(width / max(scatter, width)) if is_tied else 0


def agreement(rows: Array, sums: Array, means: Array) -> Array:
    """For each row, roughly how many cells are sums or means; 0 if too few to be worth a test."""
    is_sum = abs(rows - sums) < abs(rows) / 1000
    is_mean = abs(rows - means) < np.minimum(abs(rows) / 100, ROUNDED)
    n_sums, n_either = is_sum.sum(axis=-1), (is_sum | is_mean).sum(axis=-1)
    are_enough = is_sum[..., 0] | (n_sums > 1) | (n_either > rows.shape[1] / 2)
    return np.where(are_enough, n_sums + n_either, 0)


def typical(columns: Array) -> Array:
    """Each column's median, leaving out its gaps."""
    middles = np.count_nonzero(~np.isnan(columns), axis=0) // 2
    return np.take_along_axis(np.sort(columns, axis=0), middles[None], axis=0).ravel()


def last_place(value: float) -> float:
    """What the last digit of a number is worth: 0.01 for 2.75, and 1 for any whole number."""
    decimals = next((k for k in range(6) if round(value, k) == value), 6)
    return max(10.0**-decimals, 1e-12 * abs(value))
