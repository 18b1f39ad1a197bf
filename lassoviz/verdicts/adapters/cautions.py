"""What is wrong, or may be, with a scikit-learn model."""

from collections.abc import Iterator

import numpy as np

from lassoviz.data.wording import listed
from lassoviz.maths.checks import Array
from lassoviz.maths.digits import brief
from lassoviz.verdicts.adapters.features import Features
from lassoviz.verdicts.adapters.outputs import Output
from lassoviz.verdicts.adapters.penalties import is_classifier, penalizes_intercept
from lassoviz.verdicts.adapters.shortfall import falls_short, penalized_intercept, shortfall
from lassoviz.verdicts.adapters.wrappers import Estimator, Parts, is_a, kind_of
from lassoviz.verdicts.judgement import Judgement

CROSS_FITTED = (
    "TargetEncoder cross-fits: the model was fitted on other numbers than its pipeline now makes "
    "of these rows, and those cannot be rebuilt. The weights and predictions are the model's own, "
    "but there are no pulls, reasons or held-out scores."
)
LEARNED_FROM_TARGET = ["scores_", "estimator_", "n_features_to_select_", "y_weights_", "encodings_"]


def model_cautions(
    judgement: Judgement, parts: Parts, features: Features, output: Output
) -> list[str]:
    unexplained = judgement.fitting.terms.unexplained
    cautions = [
        *([CROSS_FITTED] if unexplained else solver_cautions(judgement, parts.lasso, output.slope)),
        grid_edge(judgement, parts),
        threshold(judgement, parts.selector),
        "" if unexplained else target_leak(features),
        blends(judgement, features),
    ]
    return list(filter(None, cautions))


def solver_cautions(judgement: Judgement, lasso: Estimator, target_slope: float) -> Iterator[str]:
    is_lars = is_a(lasso, "Lars")
    weights = "" if is_lars else ", or not its `sample_weight`"
    if not may_be_training_data(judgement, lasso, target_slope):
        yield (
            f"These seem not to be the rows that the model was fitted on{weights}, so the pulls "
            "and reasons may not be those that decided its zeros."
        )
    elif falls_short(judgement, has_free_intercept=not penalizes_intercept(lasso)):
        evidence = shortfall(judgement)
        if np.max(lasso.n_iter_) >= lasso.max_iter:
            yield (
                f"The solver stopped short of the optimum: {evidence} Refit with a larger max_iter."
            )
        elif hasattr(lasso, "dual_gap_"):
            yield f"The solver stopped short of the optimum: {evidence} Refit with a smaller tol."
        else:
            remedy = "a Lasso may do better" if is_lars else "refit with a smaller tol"
            yield (
                "Either the solver stopped short of the optimum, or these are not the rows that "
                f"it was fitted on{weights}: {evidence} If they are the same, {remedy}."
            )
    if penalizes_intercept(lasso):
        opening = "liblinear penalizes the intercept too, as solver='saga' does not."
        yield from penalized_intercept(judgement, opening)


def may_be_training_data(judgement: Judgement, lasso: Estimator, target_slope: float) -> bool:
    """On its own rows a regressor's residuals average 0, and its duality gap bounds its error."""
    if is_classifier(lasso):
        return True
    problem, y = judgement.problem, judgement.problem.y
    precision = float(np.finfo(lasso.coef_.dtype).eps) ** 0.5
    mean_residual = np.mean(problem.row_weights * (y - problem.predictions(judgement.solution)))
    size = y.std() + precision * 100 * (abs(y.mean()) + abs(judgement.weights) @ abs(problem.means))
    if lasso.fit_intercept and abs(mean_residual) > precision * size:
        return False
    if not hasattr(lasso, "dual_gap_") or not judgement.lam:
        return True
    gap = 2 * problem.n * abs(float(np.sum(lasso.dual_gap_))) / target_slope**2
    slack = precision * problem.n * float(y.var())
    exact = Judgement.at(judgement.fitting, judgement.lam)
    return bool(objective(judgement) - objective(exact) <= 2 * gap + slack)


def objective(judgement: Judgement) -> float:
    problem = judgement.problem
    penalty = problem.objective.penalty(judgement.weights * problem.scales, judgement.lam)
    return problem.deviance(judgement.solution) + float(penalty.sum())


def grid_edge(judgement: Judgement, parts: Parts) -> str:
    """A best value at the end of its grid may not be the best."""
    fitting, setting = judgement.fitting, judgement.fitting.terms.setting
    value = setting.value(judgement.lam)
    for name, grid in grids_of(parts, setting.name):
        is_least, is_most = np.isclose(value, [grid.min(), grid.max()], rtol=1e-6, atol=0)
        is_lightest = is_most if setting.runs_backwards else is_least
        if is_least == is_most or not judgement.lam or (judgement.is_empty and not is_lightest):
            continue
        end, way = ("smallest", "downward") if is_least else ("largest", "upward")
        may_be_scale = is_lightest and not fitting.has_one_scale
        scaling = ", or standardize the columns" if may_be_scale else ""
        return (
            f"{name} = {brief(value)} is the {end} value that cross-validation tried: it sits at "
            f"the end of its grid, and a better one may lie beyond. Extend the grid {way}{scaling}."
        )
    return ""


def grids_of(parts: Parts, setting: str) -> Iterator[tuple[str, Array]]:
    """The values of alpha or C that were tried. Least angle regression has no grid to extend."""
    lasso = parts.lasso
    if is_a(lasso, "LassoCV", "ElasticNetCV"):
        grids = np.atleast_2d(lasso.alphas_)  # one for each l1_ratio
        yield "alpha_", grids[(grids == lasso.alpha_).any(axis=1).argmax()]
    elif is_a(lasso, "LogisticRegressionCV"):
        yield "C_", np.asarray(lasso.Cs_)
    else:
        for search in parts.searches:
            for name, best in search.best_params_.items():
                if name.split("__")[-1] == setting and best == getattr(lasso, setting, None):
                    tried = [each.get(name, best) for each in search.cv_results_["params"]]
                    yield name, np.array(tried)


def threshold(judgement: Judgement, selector: Estimator) -> str:
    """A selector goes by a threshold, which need not part the zeros from the rest."""
    if selector is None or len(is_passed := selector.get_support()) != len(judgement.is_kept):
        return ""
    names, is_kept = np.array(judgement.fitting.names), judgement.is_kept
    changes = [
        f"{verb} {listed(names[changed].tolist())}"
        for verb, changed in [
            ("drops the kept", is_kept & ~is_passed),
            ("passes on the zeroed", is_passed & ~is_kept),
        ]
        if changed.any()
    ]
    if not changes:
        return ""
    return (
        "SelectFromModel goes by its threshold and max_features, not by the zeros: it "
        f"{', and '.join(changes)}."
    )


def target_leak(features: Features) -> str:
    names = {
        kind_of(step): None
        for step in features.fitted_steps
        if any(hasattr(step, attribute) for attribute in LEARNED_FROM_TARGET)
    }
    if not names:
        return ""
    return (
        f"{listed(names)} saw the target of every row, and is not refitted in the folds or "
        "resamples, so held-out scores flatter the model, and a chance link may pass for real."
    )


def blends(judgement: Judgement, features: Features) -> str:
    is_blend = features.is_blend
    if is_blend.all() or not (kept := np.flatnonzero(is_blend & judgement.is_kept)).size:
        return ""
    return (
        "The model also uses features that are not made from any one column "
        f"({listed((features.names[j] for j in kept), most=3)}). What is said of a column leaves "
        "out its part in those."
    )
