"""A table and an objective, and all that is true of them whatever λ is. Each part waits for use."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property

import numpy as np

from lassoviz.data.design import Design
from lassoviz.data.limits import check_work
from lassoviz.data.variables import Variable
from lassoviz.maths.checks import Array, Indices, Mask
from lassoviz.maths.knots import Knots
from lassoviz.maths.models import FittedPath, fit_problem
from lassoviz.maths.objective import Objective
from lassoviz.maths.problem import Problem
from lassoviz.maths.resampling import RESAMPLES, kept_in_resamples, resampled_paths
from lassoviz.maths.selection.validation import CrossValidation, validate
from lassoviz.progress import progress_bar
from lassoviz.verdicts import twins
from lassoviz.verdicts.chance import within_chance
from lassoviz.verdicts.splitting import Splitting
from lassoviz.verdicts.targets import TargetWords, words_for
from lassoviz.verdicts.terms import Terms

OTHER_SCALE = 1.5  # columns are on different scales if one's is this many times another's


@dataclass(frozen=True, eq=False)
class Fitting:
    """Weights are per unit of the design's X. Pulls and λ belong to the columns as penalized."""

    design: Design
    objective: Objective
    terms: Terms
    splitting: Splitting
    standardize: bool = True
    has_intercept: bool = True  # without one, spreads and correlations are measured about zero
    first_lambda: float | None = math.inf  # to be traced to at once; None if the folds choose it

    def __getstate__(self) -> dict[str, object]:
        """A path that is still being traced cannot be pickled, and can be traced again."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @cached_property
    def problem(self) -> Problem:
        X, y = self.design.X, self.design.y
        return Problem(X, y, self.objective, self.standardize, self.has_intercept)

    @property
    def names(self) -> list[str]:
        return self.design.names

    @property
    def method(self) -> str:
        return "Lasso" if self.objective.l1_ratio == 1 else "elastic net"

    @cached_property
    def target(self) -> TargetWords:
        return words_for(self.objective.loss, self.design)

    @cached_property
    def variables(self) -> Sequence[Variable]:
        """The user's own columns."""
        assert self.design.encoding is not None
        return self.design.encoding.variables

    @cached_property
    def variable_of(self) -> dict[int, Variable]:
        return {j: variable for variable in self.variables for j in variable.features}

    def own_columns(self, features: Indices | slice) -> Array:
        """Columns of X in the user's own units."""
        X, units = self.design.X[:, features], self.terms.units
        return X if units.are_unchanged else (X - units.offsets[features]) / units.slopes[features]

    @cached_property
    def target_spread(self) -> float:
        return float(self.design.y.std())

    @cached_property
    def cv(self) -> CrossValidation:
        check_work(self.problem.n, self.problem.p, self.objective.is_piecewise_linear)
        folds, seed = self.splitting.folds, self.splitting.seed
        with progress_bar("Cross-validation") as report:
            return validate(self.problem, folds, seed, self.design.groups, progress=report)

    @cached_property
    def obstacle_to_validation(self) -> str:
        """Why these rows cannot be cross-validated; empty if they can."""
        try:
            _ = self.cv
        except ValueError as error:
            return str(error)
        return ""

    @property
    def folds_words(self) -> str:
        """'10 ordered folds'."""
        return f"{len(self.cv.splits):,} {self.splitting.kind}"

    @cached_property
    def fitted(self) -> FittedPath:
        """The path on all the rows, which goes further down whenever it is asked to."""
        if self.first_lambda is None:
            return self.cv
        with progress_bar("Lasso path") as report:
            fitted = fit_problem(self.problem, progress=report)
            fitted.path.traced_to(min(self.first_lambda, self.problem.lam_max))
        return fitted

    @cached_property
    def penalized_spreads(self) -> Array:
        """Standard deviations as the penalty sees them: 1 if standardized, 0 if exempt."""
        return np.asarray(self.problem.penalized * self.problem.spreads / self.problem.scales)

    @cached_property
    def has_one_scale(self) -> bool:
        spreads = self.penalized_spreads[self.penalized_spreads > 0]
        return bool((OTHER_SCALE * spreads >= spreads.max(initial=0)).all())

    @cached_property
    def is_chance(self) -> Mask:
        """Which features follow the target no more closely than noise would."""
        tries = [max(1, len(self.variable_of[j].levels)) for j in range(self.problem.p)]
        return within_chance(self.problem, np.array(tries, dtype=float), self.splitting.blocks)

    @cached_property
    def originals(self) -> Indices:
        return twins.originals(self.problem)

    @cached_property
    def twins(self) -> dict[int, Indices]:
        return twins.twins(self.problem, self.originals)

    def with_copies(self, chosen: Mask) -> Mask:
        """The chosen features, and every copy of one."""
        return np.bincount(self.originals, chosen, self.problem.p)[self.originals] > 0

    @cached_property
    def rescaled(self) -> "Fitting":
        """The same table, standardized if this is not and unstandardized if it is."""
        return replace(self, standardize=not self.standardize, first_lambda=math.inf)

    def without(self, removed: Iterable[int]) -> "Fitting":
        """The same table with some features taken away."""
        positions = sorted(set(removed))
        rest = np.delete(np.arange(self.problem.p), positions)
        if not rest.size:
            raise ValueError("No feature would be left")
        return replace(
            self,
            design=self.design.without(positions),
            objective=self.objective.on_columns(rest),
            terms=self.terms.on_columns(rest),
            first_lambda=math.inf,
        )

    def kept_in_resamples(self, lam: float) -> Mask:
        """A row for each bootstrap sample: which features it keeps at λ, itself or by a twin."""
        seed, blocks = self.splitting.seed, self.splitting.blocks
        with progress_bar("Resampling") as report:
            kept = kept_in_resamples(self.problem, lam, RESAMPLES, seed, blocks, report)
        return self.with_twins(kept)

    def resampled_paths(self, low: float) -> list[Knots]:
        """The paths of the same samples, down to `low`."""
        seed, blocks, found = self.splitting.seed, self.splitting.blocks, []
        with progress_bar("Resampling") as report:
            for knots in resampled_paths(self.problem, low, RESAMPLES, seed, blocks):
                found.append(knots)
                report(len(found) / RESAMPLES)
        return found

    def with_twins(self, kept: Mask) -> Mask:
        """Which of two twins a solver keeps is an accident, so either counts for both."""
        shared = kept.copy()
        for j, others in self.twins.items():
            shared[:, j] |= kept[:, others].any(axis=1)
        return shared
