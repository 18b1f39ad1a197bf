"""The columns that are being worked on, and the inverse Hessian of those that are in play."""

import numpy as np

from lassoviz.maths.checks import Array, Indices, Mask
from lassoviz.maths.chunks import chunks, lines_in_cache
from lassoviz.maths.curved.quadratic import hessian
from lassoviz.maths.problem import Problem

DAMPING = 1e-7  # an inverse loses twice the digits that a solve does


class WorkingSet:
    """`design` has a row for each of `terms`. The first `size` are *members*: they may move."""

    def __init__(self, problem: Problem) -> None:
        self.problem, self.size = problem, 0
        self.terms, self.design = np.array([problem.p]), problem.design(np.arange(0))
        self.places = np.append(np.full(problem.p, -1), 0)  # of every term; −1 if it is not here
        self.inverse: Array = np.empty((0, 0))
        self.stiffnesses = np.zeros(problem.n)  # where the Hessian was taken

    @property
    def members(self) -> Indices:
        return self.terms[: self.size]

    @property
    def has_everything(self) -> bool:
        return len(self.terms) == len(self.places)

    def load(self, wanted: Indices) -> None:
        """See that these terms are here. The members and the intercept stay, and others may go."""
        if self.places[wanted].min() >= 0:
            return
        stays = np.zeros(len(self.places), bool)
        stays[wanted] = stays[-1] = True
        stays[self.members] = True
        if 2 * np.count_nonzero(stays) > len(stays):  # so near all that one load may as well do
            stays[:] = True
        old, fresh = np.flatnonzero(stays[self.terms]), np.flatnonzero(stays & (self.places < 0))
        design = np.empty((len(old) + len(fresh), self.problem.n))
        self.design.take(old, axis=0, out=design[: len(old)], mode="clip")
        self.design = design
        for some in chunks(len(fresh), lines_in_cache(self.problem.n)):
            design[len(old) :][some] = self.problem.columns.take(fresh[some])
        self.places[self.terms] = -1
        self.terms = np.concatenate([self.terms[old], fresh])
        self.places[self.terms] = np.arange(len(self.terms))

    def seat(self, terms: Indices) -> None:
        """Make these terms members too, by swapping them with whichever come next."""
        places = self.places[terms]
        places = places[places >= self.size]
        if not places.size:
            return
        start, self.size = self.size, self.size + len(places)
        is_vacant = np.ones(len(places), bool)
        is_vacant[places[places < self.size] - start] = False
        self.swap(start + np.flatnonzero(is_vacant), places[places >= self.size])

    def unseat(self, leaving: Mask) -> None:
        """Take these members out of the inverse and out of play."""
        size = self.size = self.size - int(np.count_nonzero(leaving))
        gone, places = np.flatnonzero(leaving), np.arange(size)
        near, far = gone[gone < size], size + np.flatnonzero(~leaving[size:])
        places[near] = far
        self.swap(near, far)
        inverse = self.inverse
        edge = inverse[gone][:, places]
        self.inverse = inverse[places][:, places]
        self.inverse -= edge.T @ np.linalg.solve(inverse[gone][:, gone], edge)

    def swap(self, near: Indices, far: Indices) -> None:
        for some in chunks(len(near), lines_in_cache(self.problem.n)):
            these, those = near[some], far[some]
            for rows in self.design, self.terms:
                rows[these], rows[those] = rows[those], rows[these]
        self.places[self.terms] = np.arange(len(self.terms))

    def forget(self, stiffnesses: Array) -> None:
        """Take the Hessian afresh, where the rows are this stiff."""
        self.inverse, self.stiffnesses = np.empty((0, 0)), stiffnesses

    def invert(self, ridges: Array) -> Array:
        """The members' inverse Hessian. Those that are new to it are added as a border."""
        known, inverse = len(self.inverse), self.inverse
        if known == self.size:
            return inverse
        new = self.design[known : self.size]
        corner = hessian(new, self.stiffnesses, ridges[known:], DAMPING)
        if not known:
            self.inverse = np.asarray(np.linalg.inv(corner))
            return self.inverse
        border = self.design[:known] @ (new * self.stiffnesses).T
        solved = inverse @ border
        self.inverse = grown = np.empty((self.size, self.size))
        grown[known:, known:] = np.linalg.inv(corner - border.T @ solved)
        grown[:known, known:] = edge = -solved @ grown[known:, known:]
        grown[known:, :known] = edge.T
        np.subtract(inverse, edge @ solved.T, out=grown[:known, :known])
        return grown
