"""What is wrong, or may be, with a model that was fitted elsewhere."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from lassoviz.maths.digits import brief
from lassoviz.verdicts.judgement import Judgement
from lassoviz.verdicts.overview import difference
from lassoviz.verdicts.phrases import in_lambdas


def model_cautions(judgement: Judgement, lasso: Any) -> Iterator[str]:
    if not is_training_data(judgement, lasso):
        yield (
            "These seem not to be the rows that the model was fitted on (or it was fitted with "
            "sample weights), so the pulls and reasons may not be those that decided its zeros."
        )
    elif shortfall := stopped_short(judgement):
        yield shortfall
    if edge := grid_edge(lasso):
        yield edge


def is_training_data(judgement: Judgement, lasso: Any) -> bool:
    """On its own rows a model's residuals average zero, and its duality gap bounds its error."""
    problem, y = judgement.problem, judgement.problem.y
    precision = float(np.finfo(lasso.coef_.dtype).eps) ** 0.5
    mean_residual = np.mean(y - problem.predictions(judgement.solution))
    size = y.std() + precision * 100 * (abs(y.mean()) + abs(judgement.weights) @ abs(problem.means))
    if lasso.fit_intercept and abs(mean_residual) > precision * size:
        return False
    if not hasattr(lasso, "dual_gap_") or not judgement.lam:
        return True
    gap = 2 * problem.n * abs(float(np.sum(lasso.dual_gap_)))
    slack = precision * problem.n * float(y.var())
    exact = Judgement.at(judgement.fitting, judgement.lam)
    return bool(objective(judgement) - objective(exact) <= 2 * gap + slack)


def objective(judgement: Judgement) -> float:
    problem = judgement.problem
    penalty = problem.objective.penalty(judgement.weights * problem.scales, judgement.lam)
    return problem.deviance(judgement.solution) + float(penalty.sum())


def stopped_short(judgement: Judgement) -> str:
    fitting, lam, problem = judgement.fitting, judgement.lam, judgement.problem
    exact = Judgement.at(fitting, lam).is_kept
    breach = float(problem.excess(judgement.solution).max())
    differs = (fitting.with_copies(exact) != fitting.with_copies(judgement.is_kept)).any()
    if breach <= (1e-4 if differs else 0.05) * (lam or 1e-3 * problem.lam_max):
        return ""
    return (
        f"The solver stopped short of the optimum: a pull is off by {in_lambdas(breach, lam)}. "
        f"The exact Lasso at this λ {difference(fitting, judgement.is_kept, exact)}. "
        "Refit with a smaller tol or a larger max_iter."
    )


def grid_edge(lasso: Any) -> str:
    grid = getattr(lasso, "cv_alphas_", getattr(lasso, "alphas_", None))
    if grid is None or not hasattr(lasso, "mse_path_") or not lasso.alpha_:
        return ""
    if lasso.alpha_ <= min(grid):
        end, remedy = "smallest", "Extend the grid downward, or standardize the columns"
    elif lasso.alpha_ >= max(grid) and lasso.coef_.any():
        end, remedy = "largest", "Extend the grid upward"
    else:
        return ""
    return (
        f"alpha_ = {brief(lasso.alpha_)} is the {end} value that cross-validation tried: it sits "
        f"at the end of its grid, and a better one may lie beyond. {remedy}."
    )
