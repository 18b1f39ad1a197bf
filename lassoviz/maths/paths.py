"""The exact Lasso path, and plain LARS."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lassoviz.maths.checks import Array, checked_data, checked_lambda
from lassoviz.maths.chunks import Progress
from lassoviz.maths.exact.path import ExactPath, trace
from lassoviz.maths.exact.problems import unit_problem
from lassoviz.maths.problem import Problem
from lassoviz.maths.tracing import Path as Path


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
    problem = Problem(X, y, intercept=False)
    return ExactPath(problem, checked_lambda(lam_min, "lam_min"), progress).traced_to(None)


def lars(X: ArrayLike, y: ArrayLike) -> Iterator[LarsStep]:
    """Least angle regression: the Lasso path without the rule that a weight of zero leaves."""
    knots = trace(unit_problem(Problem(X, y, intercept=False)), 0, exits=False)
    return (
        LarsStep(knots.at(lam), lam, tuple(np.flatnonzero(knots.enters_at == lam).tolist()))
        for lam in knots.lambdas.tolist()
    )
