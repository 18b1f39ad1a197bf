"""What an adapter is given, and what it gives back."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from lassoviz.data.design import Design
from lassoviz.data.sources import Data, Target
from lassoviz.maths.checks import Array
from lassoviz.maths.objective import Objective, Solution
from lassoviz.verdicts.judgement import Judgement
from lassoviz.verdicts.terms import Terms


@dataclass(frozen=True, eq=False)
class Given:
    """The arguments of `explain`. `choices` has each of the others that is not at its default."""

    data: Data
    target: Target
    model: Any
    coefficients: Any
    intercept: float | None
    alpha: float | None
    sample_weight: Any
    groups: Any
    fold_labels: Any
    choices: Mapping[str, Any]


@dataclass(frozen=True, eq=False)
class Adapted:
    """The design's X, and the solution's weights, are those of the columns that the Lasso saw."""

    design: Design
    objective: Objective
    solution: Solution
    terms: Terms
    cautions: Callable[[Judgement], Iterable[str]]  # about this very solution
    standardize: bool = False
    has_intercept: bool = True
    pulls: Array | None = None  # given only if the intercept was penalized, which changes them
