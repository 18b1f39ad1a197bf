"""The Lasso path of a user's table, and all that is true of it whatever λ is."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from lassoviz.data.design import Design
from lassoviz.maths.checks import Array, Indices, Mask
from lassoviz.maths.knots import Knots
from lassoviz.maths.models import FittedPath, fit_path
from lassoviz.maths.resampling import bootstrap_paths
from lassoviz.maths.selection.validation import CrossValidation
from lassoviz.progress import cross_validate, progress_bar
from lassoviz.verdicts.twins import originals

FOLDS = 10
RESAMPLES = 50


@dataclass(frozen=True, eq=False)
class Units:
    """How a pipeline rescaled the user's columns: the Lasso saw slope × column + offset."""

    slopes: Array
    offsets: Array


class Fit:
    """Weights are per unit of X. Pulls and λ belong to the columns that were penalized."""

    def __init__(
        self, design: Design, standardize: bool, units: Units | None = None, intercept: bool = True
    ) -> None:
        """Without an `intercept`, spreads and correlations are measured about zero."""
        self.design, self.standardize, self.has_intercept = design, standardize, intercept
        self.names, (self.n, self.p) = design.names, design.X.shape
        self.units = units or Units(np.ones(self.p), np.zeros(self.p))

    @cached_property
    def cv(self) -> CrossValidation:
        if self.n < FOLDS:
            raise ValueError(
                f"Too few rows to choose λ by cross-validation: there are {self.n}, and it "
                f"needs {FOLDS}. Give `lam` or `alpha` as a number"
            )
        X, y = self.design.X, self.design.y
        return cross_validate(X, y, FOLDS, self.standardize, intercept=self.has_intercept)

    @cached_property
    def fitted(self) -> FittedPath:
        """The path on all the rows. Cross-validation has it already, if that was asked for."""
        if "cv" in vars(self):
            return self.cv
        X, y = self.design.X, self.design.y
        with progress_bar("Lasso path") as report:
            return fit_path(X, y, self.standardize, intercept=self.has_intercept, progress=report)

    @property
    def lam_max(self) -> float:
        return float(self.fitted.path.lambdas[0])

    @cached_property
    def alone(self) -> Array:
        """Each feature's pull on the empty model."""
        return self.fitted.path.pulls(self.lam_max)

    @cached_property
    def spreads(self) -> Array:
        """Each column's standard deviation: exactly 0 if it is constant."""
        if not self.standardize:
            return self.rescaled.spreads
        spreads, idle = self.fitted.scales.copy(), np.flatnonzero(self.alone == 0)
        spreads[idle[(self.design.X[:, idle] == self.fitted.means[idle]).all(axis=0)]] = 0
        return spreads

    @cached_property
    def loudness(self) -> Array:
        """Each column's standard deviation as the penalty sees it: 1 if standardized."""
        return self.spreads / self.fitted.scales

    @cached_property
    def has_one_scale(self) -> bool:
        heard = self.loudness[self.loudness > 0]
        return bool(np.allclose(heard, heard[:1], rtol=1e-3, atol=0))

    @cached_property
    def target_correlations(self) -> Array:
        y_spread = float(np.mean((self.design.y - self.fitted.problem.y_mean) ** 2)) ** 0.5
        most = 2 * self.n * y_spread * self.loudness
        return self.alone / np.where(most, most, 1)

    @cached_property
    def originals(self) -> Indices:
        return originals(self.design.X, self.fitted.means, self.spreads)

    def with_copies(self, chosen: Mask) -> Mask:
        """The chosen features, and every copy of one."""
        return np.bincount(self.originals, chosen, self.p)[self.originals] > 0

    @cached_property
    def twins(self) -> dict[int, Indices]:
        """For each feature that has any, its copies that the penalty cannot tell from it."""
        found = {}
        for original in np.flatnonzero(np.bincount(self.originals) > 1):
            copies = np.flatnonzero(self.originals == original)
            for j in copies.tolist():
                alike = abs(self.loudness[copies] / self.loudness[j] - 1) < 1e-9
                if alike.sum() > 1:
                    found[j] = copies[alike & (copies != j)]
        return found

    @cached_property
    def changes(self) -> dict[int, list[float]]:
        """For each feature that ever enters, the falling λ at which it enters, exits, enters..."""
        path = self.fitted.path
        has_weight = path.support_weights != 0
        between_knots = has_weight[:-1] | has_weight[1:]
        places, knots = np.diff(between_knots, axis=0, prepend=False).T.nonzero()
        found: dict[int, list[float]] = {}
        for j, lam in zip(path.support[places].tolist(), path.lambdas[knots].tolist(), strict=True):
            found.setdefault(j, []).append(lam)
        return found

    @cached_property
    def explained(self) -> Array:
        """At each knot, how far RSS has fallen. In between it is linear in λ²."""
        path = self.fitted.path
        weights = path.support_weights * self.fitted.scales[path.support]
        penalties = path.lambdas * abs(weights).sum(axis=1)
        return np.asarray(weights @ self.alone[path.support] / 2 + penalties / 2)

    @cached_property
    def rescaled(self) -> "Fit":
        """The same table, standardized if this is not and unstandardized if it is."""
        other = Fit(self.design, not self.standardize, self.units, self.has_intercept)
        other.rescaled = self
        return other

    def matching_lambda(self, lam: float, other: "Fit") -> float:
        """The λ at which `other` fits the rows as closely as this does at `lam`."""
        mine, theirs = self.fitted.path.lambdas, other.fitted.path.lambdas
        explained = np.interp(min(lam, self.lam_max) ** 2, mine[::-1] ** 2, self.explained[::-1])
        return float(np.interp(explained, other.explained, theirs**2) ** 0.5) if lam else 0.0

    def without(self, removed: list[int]) -> "Fit":
        """The same table with some features taken away."""
        rest = np.delete(np.arange(self.p), removed)
        if not rest.size:
            raise ValueError("No feature would be left")
        design = replace(self.design, X=self.design.X[:, rest], names=[self.names[j] for j in rest])
        units = Units(self.units.slopes[rest], self.units.offsets[rest])
        return Fit(design, self.standardize, units, self.has_intercept)

    @cached_property
    def resampled(self) -> list[Knots]:
        """The path of each bootstrap sample: as many rows, drawn with replacement."""
        X, y, found = self.design.X, self.design.y, []
        paths = bootstrap_paths(X, y, RESAMPLES, self.standardize, intercept=self.has_intercept)
        with progress_bar("Resampling") as report:
            for path in paths:
                found.append(path)
                report(len(found) / RESAMPLES)
        return found

    def share_kept(self, lam: float) -> Array:
        """The share of the bootstrap samples in which each feature is kept at λ."""
        return np.asarray(np.mean([knots.at(lam) != 0 for knots in self.resampled], axis=0))
