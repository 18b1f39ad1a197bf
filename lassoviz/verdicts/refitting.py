"""The kept features of a solution, fitted again with no penalty."""

from functools import cached_property

import numpy as np

from lassoviz.maths import influences
from lassoviz.maths.checks import Array, Mask
from lassoviz.maths.objective import Solution
from lassoviz.verdicts.chance import adds_only_chance
from lassoviz.verdicts.fitting import Fitting

DEPENDENT = 1e-10  # a column with less than this share of its variance to itself has none


class Refit:
    """What the weights would be if nothing were shrunk, and which of them might be noise's."""

    def __init__(self, fitting: Fitting, solution: Solution) -> None:
        self.fitting, self.problem, self.kept = fitting, fitting.problem, solution.kept
        self.unshrunk = influences.unshrunk(self.problem, solution)  # None if it would be infinite

    @cached_property
    def own_variances(self) -> Array:
        """The share of each kept feature's variance that no other kept one accounts for."""
        sizes, directions = np.linalg.eigh(self.problem.correlations(self.kept)[:, self.kept])
        shares = np.ones(self.problem.p)
        shares[self.kept] = 1 / (directions**2 @ (1 / sizes.clip(np.finfo(float).eps)))
        return shares

    @cached_property
    def weights(self) -> Array:
        """Per unit of the user's own columns; NaN where there is no one finite answer."""
        if self.unshrunk is None:
            return np.where(np.isin(np.arange(self.problem.p), self.kept), np.nan, 0)
        weights = self.unshrunk.weights * self.fitting.terms.units.slopes + 0.0
        return np.where(self.own_variances > DEPENDENT, weights, np.nan)

    @cached_property
    def may_be_luck(self) -> Mask:
        """The kept features that do no better than noise might, alone or beside the others."""
        if self.unshrunk is None:
            return np.zeros(self.problem.p, bool)
        is_settled = (self.unshrunk.weights != 0) & (self.own_variances > DEPENDENT)
        suspects: Mask = is_settled & self.problem.penalized & self.fitting.is_chance
        if not suspects.any():
            return suspects
        return suspects & adds_only_chance(self.problem, self.unshrunk, self.own_variances)
