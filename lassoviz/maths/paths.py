"""The exact Lasso path, and plain LARS."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lassoviz.maths.checks import Array, checked_data, checked_lambda, checked_shapes
from lassoviz.maths.exact.engine import trace
from lassoviz.maths.exact.knots import Knots
from lassoviz.maths.exact.problems import Problem, problem_as_given
from lassoviz.maths.work import Progress, phases


class Path(Knots):
    """The Lasso's weights, and each feature's pull, at every λ down to the last knot."""

    def __init__(self, problem: Problem, lam_min: float, progress: Progress | None = None) -> None:
        knots = trace(problem, checked_lambda(lam_min, "lam_min"), progress)
        super().__init__(knots.lambdas, knots.support, knots.support_weights, problem.p)
        self._problem = problem

    def pulls(self, lam: ArrayLike) -> Array:
        """Each feature's pull 2·xⱼ·r at λ; for an array of λ, a row for each."""
        problem = self._problem
        weights = self.support_at(lam) * (problem.lengths[self.support] / problem.y_length)
        return problem.pulls(self.support, weights) / problem.prices

    def correlations(self, features: ArrayLike) -> Array:
        """The cosine of a feature with every feature; for an array of features, a row for each.

        For centred columns that is their correlation. A column of zeros has 0 throughout.
        """
        chosen = np.asarray(features, dtype=np.intp)
        return self._problem.cosines(chosen.ravel()).reshape(*chosen.shape, self.n_features)


class LarsStep(NamedTuple):
    """A knot of LARS, with the features that join there and move in the next step."""

    weights: Array
    lam: float
    entered: tuple[int, ...]


def lambda_max(X: ArrayLike, y: ArrayLike) -> float:
    """The smallest λ at which every weight is zero: the strongest pull on the empty model."""
    X, y = checked_data(X, y)
    return 2 * float(abs(y @ X).max())


def lasso_path(
    X: ArrayLike, y: ArrayLike, lam_min: float = 0, *, progress: Progress | None = None
) -> Path:
    """The weights that minimize RSS + λ‖w‖₁, exactly, for every λ from `lam_min` up."""
    X, y = checked_shapes(X, y)
    reading, tracing = phases(progress, *X.shape)
    return Path(problem_as_given(X, y, reading), lam_min, tracing)


def lars(X: ArrayLike, y: ArrayLike) -> Iterator[LarsStep]:
    """Least angle regression: the Lasso path without the rule that a weight of zero leaves."""
    knots = trace(problem_as_given(*checked_shapes(X, y)), 0, exits=False)
    return (
        LarsStep(knots.at(lam), lam, tuple(np.flatnonzero(knots.enters_at == lam).tolist()))
        for lam in knots.lambdas.tolist()
    )
