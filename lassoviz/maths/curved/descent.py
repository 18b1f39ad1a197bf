"""Solutions at falling λs: in blocks while those settle quickly, and else one by one."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lassoviz.maths.checks import Array, Indices
from lassoviz.maths.curved.blocks import BlockSolver
from lassoviz.maths.curved.terms import ALONG_A_PATH, AT_ONE_LAMBDA, TermProblem
from lassoviz.maths.knots import Knots
from lassoviz.maths.objective import Solution
from lassoviz.maths.problem import Problem

FIRST_FALL, LONGEST_FALL = 0.4, 0.9  # of log λ, in one block
GROWTH = 1.3  # of that, after a block that took...
FEW_PASSES, MANY_PASSES = 5, 8
LARGEST_BLOCK = 20


class Block(NamedTuple):
    """A row for each of some λs, on the terms in `support`, of which one is the intercept."""

    lambdas: Array
    support: Indices
    rows: Array

    def after(self, earlier: "Block") -> "Block":
        """With the row before it, if it is a lone row on the same terms: a slope takes two."""
        if len(self.rows) > 1 or not np.array_equal(self.support, earlier.support):
            return self
        lambdas = np.append(earlier.lambdas[-1], self.lambdas)
        return Block(lambdas, self.support, np.vstack([earlier.rows[-1], self.rows]))

    def extrapolated(self, lambdas: Array) -> "Block":
        """In straight lines against log λ, each of which stops at zero."""
        used = (self.rows[-1] != 0) | (self.support == self.support.max())
        last = self.rows[-1, used]
        if len(self.rows) == 1 or not lambdas[-1]:
            return Block(lambdas, self.support[used], np.tile(last, (len(lambdas), 1)))
        ahead = np.log(lambdas / self.lambdas[-1]) / np.log(self.lambdas[-1] / self.lambdas[-2])
        rows = last + ahead[:, None] * (last - self.rows[-2, used])
        return Block(lambdas, self.support[used], rows * (rows * last > 0))

    @classmethod
    def read(cls, problem: Problem, knots: Knots, lambdas: Array) -> "Block":
        """Between the knots, or from the last of them."""
        near = knots.only_at(np.maximum(lambdas, knots.lambdas[-1]))
        sizes = near.support_weights * problem.spreads[near.support]
        rows = np.column_stack([sizes, near.levels(problem.means)])
        return cls(lambdas, np.append(near.support, problem.p), rows)


class Descent:
    def __init__(self, problem: Problem, tolerance: float) -> None:
        self.terms = TermProblem(problem, tolerance)
        self.solver, self.fall = BlockSolver(self.terms), FIRST_FALL

    def within_reach(self, lambdas: Array) -> Array:
        """The first of these λs, as many as make a block."""
        some = lambdas[:LARGEST_BLOCK]
        return some.compress(some >= some[0] * np.exp(-self.fall))

    def solve(self, guess: Block) -> Block | None:
        """None if the block was too long; the next will be shorter."""
        if len(guess.lambdas) == 1:
            start = np.zeros(self.terms.count)
            start[guess.support] = guess.rows[0]
            values = self.terms.solve(guess.lambdas[0], start)
            self.fall = min(self.fall * GROWTH, LONGEST_FALL)
            return Block(guess.lambdas, np.arange(len(values)), values[None])
        rows = self.solver.solve(*guess)
        if rows is None:
            self.fall /= 2
            return None
        if self.solver.passes <= FEW_PASSES:
            self.fall = min(self.fall * GROWTH, LONGEST_FALL)
        elif self.solver.passes >= MANY_PASSES:
            self.fall /= GROWTH
        return Block(guess.lambdas, self.solver.set.members.copy(), rows)


def curved_solutions(problem: Problem, lambdas: Array, start: Solution | None) -> Iterator[Knots]:
    """Along a path, with each block guessed from the one before."""
    descent = Descent(problem, ALONG_A_PATH)
    if not start or start.lam >= problem.lam_max:
        start = problem.alone._replace(lam=problem.lam_max)
    first = problem.terms_of(start, start.kept)
    last = Block(np.array([start.lam]), np.append(start.kept, problem.p), first[None])
    if (above := lambdas[lambdas >= start.lam]).size:
        yield descent.terms.knots(above, last.support, np.tile(first, (len(above), 1)))
    while (lambdas := lambdas[lambdas < last.lambdas[-1]]).size:
        if solved := descent.solve(last.extrapolated(descent.within_reach(lambdas))):
            yield descent.terms.knots(*solved)
            last = solved.after(last)


def polished(problem: Problem, lambdas: Array, near: Knots) -> Iterator[Knots]:
    """To the finer tolerance, from guesses on a path that has been traced."""
    descent = Descent(problem, AT_ONE_LAMBDA)
    while lambdas.size:
        if solved := descent.solve(Block.read(problem, near, descent.within_reach(lambdas))):
            yield descent.terms.knots(*solved)
            lambdas = lambdas[len(solved.lambdas) :]
