"""A few lines of scikit-learn, or failing that of scipy, that reproduce a fit."""

from typing import NamedTuple

from lassoviz.verdicts.judgement import Judgement

CLEANED = "X, y = why.X, why.y  # the cleaned table"


class Recipe(NamedTuple):
    library: str
    code: str


def recipe(judgement: Judgement, arguments: str | None) -> Recipe:
    """Code that sets `weights`, given the explanation as `why` or the `arguments` that make it."""
    fitting = judgement.fitting
    would_stall = fitting.target.needs_standardizing and not fitting.standardize
    if would_stall or fitting.objective.unpenalized.size:  # scikit-learn can exempt no feature
        library, (imports, lines) = "scipy", with_scipy(judgement)
    else:
        library, (imports, lines) = "scikit-learn", with_scikit_learn(judgement)
    if arguments:
        alpha = fitting.terms.setting.value(judgement.lam)
        imports.insert(0, "import lassoviz as lv")
        lines.insert(0, f"why = lv.explain({arguments}, alpha={alpha:.10g})")
    return Recipe(library, "\n".join([*imports, *lines]))


def with_scikit_learn(judgement: Judgement) -> tuple[list[str], list[str]]:
    fitting = judgement.fitting
    name, settings = fitting.target.estimator(judgement.lam, fitting.objective.l1_ratio)
    if not fitting.has_intercept:
        settings.append("fit_intercept=False")
    weighted = (
        "" if fitting.objective.sample_weight is None else ", sample_weight=why.sample_weight"
    )
    imports = [f"from sklearn.linear_model import {name}"]
    lines = [CLEANED, f"model = {name}({', '.join(settings)})"]
    if not fitting.standardize:
        return imports, [*lines, f"weights = model.fit(X, y{weighted}).coef_.ravel()"]
    return [*imports, "from sklearn.preprocessing import StandardScaler"], [
        *lines,
        f"scaler = StandardScaler().fit(X{weighted})",
        f"model.fit(scaler.transform(X), y{weighted})",
        "weights = model.coef_.ravel() / scaler.scale_",
    ]


def with_scipy(judgement: Judgement) -> tuple[list[str], list[str]]:
    fitting, objective = judgement.fitting, judgement.fitting.objective
    rows = "np.ones(len(y))" if objective.sample_weight is None else "why.sample_weight"
    scales = "1" if fitting.standardize else "1 / sd"
    means = "np.average(X, axis=0, weights=s)" if fitting.has_intercept else "0"
    intercept = "(None, None)" if fitting.has_intercept else "(0, 0)"
    code = f"""{CLEANED}
s, p = {rows}, X.shape[1]
Z = X - {means}
sd = np.where(np.ptp(X, axis=0), np.sqrt(s @ Z**2 / len(y)), 1)
Z, scales = Z / sd, {scales}
lam = np.full(p, {judgement.lam:.10g})
lam[{objective.unpenalized.tolist()}] = 0  # unpenalized
l1, l2 = lam * {objective.l1_ratio:.10g} * scales, lam * {1 - objective.l1_ratio:.10g} * scales**2

def objective(v):  # the intercept, then the weights' positive parts, then their negative parts
    up, down = v[1:].reshape(2, p)
    eta = v[0] + Z @ (w := up - down)
    misses = 2 * s * (y - {fitting.target.prediction_code})
    slopes = l2 * w - misses @ Z
    value = s @ ({fitting.target.deviance_code}) + l1 @ (up + down) + l2 @ w**2 / 2
    return value, np.r_[-misses.sum(), l1 + slopes, l1 - slopes]

bounds, exactly = [{intercept}] + [(0, None)] * 2 * p, {{"ftol": 0, "gtol": 0}}
v = optimize.minimize(objective, np.zeros(2 * p + 1), jac=True, bounds=bounds, options=exactly).x
weights = (v[1 : p + 1] - v[p + 1 :]) / sd"""
    return ["import numpy as np", "from scipy import optimize, special"], [code]
