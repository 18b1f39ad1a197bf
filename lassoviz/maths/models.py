"""The Lasso as it is used in practice: with an intercept, and under any objective."""

from collections.abc import Iterator
from typing import overload

from numpy.typing import ArrayLike

from lassoviz.maths.checks import Array, as_floats, checked_lambda
from lassoviz.maths.chunks import Progress
from lassoviz.maths.curved.descent import curved_solutions
from lassoviz.maths.curved.path import CurvedPath
from lassoviz.maths.exact.path import ExactPath, exact_solutions
from lassoviz.maths.knots import Knots
from lassoviz.maths.objective import Objective, Solution
from lassoviz.maths.problem import Problem
from lassoviz.maths.roots import find_root
from lassoviz.maths.tracing import FURTHER, Path

LOWEST_EXACT, LOWEST_CURVED = 1e-9, 1e-6  # shares of λmax
MATCHED = 1e-6  # of λ


class FittedPath:
    """A path in the data's own units: `X @ path.at(lam) + intercept(lam)` is each row's score.

    Its λ and its pulls are those of the problem that was solved, on (X − means) / scales.
    """

    def __init__(self, path: Path) -> None:
        self.path, self.problem = path, path.problem
        self.means, self.scales = self.problem.means, self.problem.scales

    def __repr__(self) -> str:
        return f"FittedPath({self.path})"

    @overload
    def intercept(self, lam: float) -> float: ...
    @overload
    def intercept(self, lam: ArrayLike) -> float | Array: ...
    def intercept(self, lam: ArrayLike) -> float | Array:
        """The score where every feature is zero, at one λ or at each of many."""
        intercepts = self.path.intercept_at(lam)
        return intercepts if intercepts.ndim else float(intercepts)

    def solution(self, lam: float) -> Solution:
        return self.path.solution(lam)

    def predict(self, X: ArrayLike, lam: float) -> Array:
        """For each row a number, or under the logistic loss the chance of a 1."""
        return self.problem.objective.loss.mean(self.solution(lam).linear(as_floats(X, "X")))

    def deviance(self, lam: float) -> float:
        return self.problem.deviance(self.solution(lam))

    def lambda_with_deviance(self, deviance: float) -> float:
        """The λ at which the rows are fitted this closely, or as nearly so as any λ can."""
        path = self.path
        high = low = path.lam_max
        floor = max(path.lam_min, lowest_lambda(self.problem))
        while low > floor and self.deviance(low) > deviance:
            high, low = low, max(low / FURTHER, floor)
        if low == high or self.deviance(low) > deviance:
            return low
        return find_root(lambda lam: self.deviance(lam) - deviance, low, high, low * MATCHED)


def lowest_lambda(problem: Problem) -> float:
    """Below this no penalty tells, even on the column with the smallest scale."""
    prices = problem.prices[problem.penalized & (problem.spreads > 0)]
    share = LOWEST_EXACT if problem.objective.is_piecewise_linear else LOWEST_CURVED
    return float(problem.lam_max * share * prices.min() / prices.max()) if prices.size else 0.0


def fit_problem(
    problem: Problem, lam_min: float = 0, progress: Progress | None = None
) -> FittedPath:
    """The path of a problem. It is traced only as far down as it is asked for."""
    engine = ExactPath if problem.objective.is_piecewise_linear else CurvedPath
    return FittedPath(engine(problem, checked_lambda(lam_min, "lam_min"), progress))


def solutions(problem: Problem, lambdas: Array, start: Solution | None = None) -> Iterator[Knots]:
    """Only the solutions at these falling λs, a few at a time, going on from one above them."""
    engine = exact_solutions if problem.objective.is_piecewise_linear else curved_solutions
    return engine(problem, lambdas, start)


def fit_path(
    X: ArrayLike,
    y: ArrayLike,
    standardize: bool = False,
    lam_min: float = 0,
    *,
    loss: str = "squared",
    l1_ratio: float = 1,
    unpenalized: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
    intercept: bool = True,
    progress: Progress | None = None,
) -> FittedPath:
    """The path of deviance + λ·(ρ‖w‖₁ + (1 − ρ)‖w‖²/2), with an unpenalized intercept.

    standardize    penalize columns scaled to unit variance; weights stay in the data's units
    loss           "squared", whose deviance is RSS, or "logistic", for a y of zeros and ones
    l1_ratio       ρ, above 0 and at most 1
    unpenalized    the numbers of the columns that pay no penalty, or a mask
    sample_weight  how much each row counts; scaled to mean 1
    intercept      if False, nothing is centred, and scales are measured about zero
    """
    objective = Objective(loss, l1_ratio, unpenalized, sample_weight)
    fitted = fit_problem(Problem(X, y, objective, standardize, intercept), lam_min, progress)
    fitted.path.traced_to(None)
    return fitted
