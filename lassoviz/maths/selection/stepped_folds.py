"""Folds under any objective: solved at the λs of a grid, one stop after another.

Between spells of work a fold holds only those solutions, so ten folds need the memory of one.
"""

from collections.abc import Iterator

import numpy as np

from lassoviz.maths.checks import Array
from lassoviz.maths.chunks import chunks, lines_in_cache
from lassoviz.maths.knots import Knots, joined
from lassoviz.maths.models import solutions
from lassoviz.maths.objective import Solution
from lassoviz.maths.problem import Problem, Sample
from lassoviz.maths.selection.folds import Split


class SteppedFold:
    """Its λs are on the scale of all the rows."""

    def __init__(self, problem: Problem, split: Split, grid: Array) -> None:
        self.problem, self.split, self.grid = problem, split, grid
        self.errors, self.lam_max = np.empty(0), np.nan  # errors: at the stops reached so far
        self.solved: list[Knots] = []

    def training(self) -> Sample:
        return Sample(
            self.problem, *np.unique(self.split.train_rows(self.problem.n), return_counts=True)
        )

    def steps(self, stops: int) -> Iterator[tuple[Sample, Solution]]:
        """Go on down the grid to this many stops, giving the latest solution now and then."""
        if stops <= len(self.errors):
            return
        train = self.training()
        self.lam_max = train.lam_max / train.share
        start = last_of(self.solved[-1]) if self.solved else None
        for knots in solutions(train, self.grid[len(self.errors) : stops] * train.share, start):
            self.solved.append(knots)
            self.errors = np.append(self.errors, self.held_out_errors(knots))
            yield train, last_of(knots)

    def scores(self, knots: Knots, some: slice = slice(None)) -> Array:
        """η for the held-out rows, at each λ."""
        problem, test, support = self.problem, self.split.test[some], knots.support
        centred = problem.X[np.ix_(test, support)] - problem.means[support]
        levels = knots.levels(problem.means)
        return np.asarray(knots.support_weights @ centred.T + levels[:, None])

    def held_out_errors(self, knots: Knots) -> Array:
        """The mean deviance of the held-out rows, at each λ."""
        problem, test, totals = self.problem, self.split.test, np.zeros(len(knots.lambdas))
        for some in chunks(len(test), lines_in_cache(sum(knots.support_weights.shape))):
            deviances = problem.objective.loss.deviances(
                problem.y[test[some]], self.scores(knots, some)
            )
            totals += deviances @ problem.row_weights[test[some]]
        return np.asarray(totals / problem.row_weights[test].sum())

    def predictions(self, lam: float) -> Array:
        """For the held-out rows. A λ that is not on the grid is solved for from the one above."""
        solved, reached = joined(self.solved), self.grid[: len(self.errors)]
        stop = max(int(np.count_nonzero(reached >= lam)) - 1, 0)
        knots = solved.only_at(solved.lambdas[stop : stop + 1])
        if lam != reached[stop]:
            train, start = self.training(), last_of(knots) if lam < reached[stop] else None
            knots = next(solutions(train, np.array([lam * train.share]), start))
        return self.problem.objective.loss.mean(self.scores(knots)[0])


def last_of(knots: Knots) -> Solution:
    return knots.solution(float(knots.lambdas[-1]))
