"""What a user should know about a fit before trusting its zeros."""

from collections.abc import Iterator

import numpy as np

from lassoviz.data.wording import listed
from lassoviz.maths.checks import Mask
from lassoviz.maths.digits import brief
from lassoviz.maths.optimality import excess
from lassoviz.verdicts.estimators import Estimator
from lassoviz.verdicts.fit import Fit
from lassoviz.verdicts.judgement import Judgement
from lassoviz.verdicts.phrases import in_lambdas


def difference(fit: Fit, before: Mask, after: Mask) -> str:
    """'would add a and drop b', or 'would keep the same features' if only copies swap."""
    added, dropped = after & ~fit.with_copies(before), before & ~fit.with_copies(after)
    changes = [
        f"{verb} {listed(fit.names[j] for j in np.flatnonzero(changed))}"
        for verb, changed in [("add", added), ("drop", dropped)]
        if changed.any()
    ]
    return "would " + (", and ".join(changes) or "keep the same features")


def scale_cautions(judgement: Judgement) -> Iterator[str]:
    fit = judgement.fit
    if not fit.has_intercept:
        yield (
            "The model has no intercept (fit_intercept=False), so standard deviations and "
            "correlations are measured about zero here, not about the means."
        )
    if not fit.has_one_scale:
        least, most = np.where(fit.spreads, fit.spreads, np.inf).argmin(), fit.spreads.argmax()
        yield (
            "The columns are on different scales, and the penalty favours the large ones: "
            f"standard deviations run from {brief(fit.spreads[least])} ({fit.names[least]}) to "
            f"{brief(fit.spreads[most])} ({fit.names[most]}). Standardized, a Lasso that fits as "
            f"closely {difference(fit, judgement.is_kept, judgement.standardized.is_kept)}."
        )


def model_cautions(judgement: Judgement, lasso: Estimator) -> Iterator[str]:
    if not is_training_data(judgement, lasso):
        yield (
            "These seem not to be the rows that the model was fitted on (or it was fitted with "
            "sample weights), so the pulls and reasons may not be those that decided its zeros."
        )
    elif shortfall := stopped_short(judgement):
        yield shortfall
    if edge := grid_edge(lasso):
        yield edge
    if (judgement.fit.units.slopes != 1).any():
        yield "Where the pipeline only rescaled a column, its weight is per unit of the original."
    if judgement.fit.has_one_scale:
        yield "The columns reach the Lasso on one scale, so standardizing would change nothing."


def is_training_data(judgement: Judgement, lasso: Estimator) -> bool:
    """On its own rows a model's residuals average zero, and its duality gap bounds its error."""
    fit, fitted, weights = judgement.fit, judgement.fit.fitted, judgement.weights
    precision = float(np.finfo(lasso.coef_.dtype).eps) ** 0.5
    mean_residual = fitted.problem.y_mean - weights @ fitted.means - np.sum(lasso.intercept_)
    size = fit.design.y.std() + precision * 100 * (
        abs(fitted.problem.y_mean) + abs(weights) @ abs(fitted.means)
    )
    if lasso.fit_intercept and abs(mean_residual) > precision * size:
        return False
    if not hasattr(lasso, "dual_gap_") or not judgement.lam:
        return True
    gap = 2 * fit.n * abs(float(np.sum(lasso.dual_gap_)))
    slack = precision * fit.n * float(fit.design.y.var())
    return bool(objective(judgement) - objective(Judgement(fit, judgement.lam)) <= 2 * gap + slack)


def objective(judgement: Judgement) -> float:
    """RSS + λ‖w‖₁, less the RSS of the empty model, on columns that were not standardized."""
    w, alone = judgement.weights, judgement.fit.alone
    return float(judgement.lam * abs(w).sum() - w @ (alone + judgement.pulls) / 2)


def stopped_short(judgement: Judgement) -> str:
    fit, lam, exact = judgement.fit, judgement.lam, judgement.exact_weights != 0
    breach = float(excess(judgement.pulls, judgement.weights, lam).max())
    differs = (fit.with_copies(exact) != judgement.kept_up_to_copies).any()
    if breach <= (1e-4 if differs else 0.05) * (lam or 1e-3 * fit.lam_max):
        return ""
    return (
        f"The solver stopped short of the optimum: a pull is off by {in_lambdas(breach, lam)}. "
        f"The exact Lasso at this λ {difference(fit, judgement.is_kept, exact)}. "
        "Refit with a smaller tol or a larger max_iter."
    )


def grid_edge(lasso: Estimator) -> str:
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
