"""Why did the Lasso zero my feature?"""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, Unpack

from lassoviz.data.designing import design_of
from lassoviz.data.limits import check_work
from lassoviz.data.options import Names, Options, TableOptions, as_list
from lassoviz.data.sources import Data, Target
from lassoviz.data.wording import listed
from lassoviz.maths.checks import checked_count, checked_lambda
from lassoviz.maths.conventions import from_convention
from lassoviz.maths.deviances import LOSSES
from lassoviz.maths.problem import SeparationError
from lassoviz.maths.selection.folds import splits_of
from lassoviz.verdicts.adapters import adapt
from lassoviz.verdicts.adapters.interface import Given
from lassoviz.verdicts.adapters.shortfall import keeps_others
from lassoviz.verdicts.choosing import checked_choice
from lassoviz.verdicts.explanation import Explanation, Origin
from lassoviz.verdicts.fitting import Fitting
from lassoviz.verdicts.judgement import Judgement
from lassoviz.verdicts.objectives import objective_for
from lassoviz.verdicts.splitting import are_labels, splitting_of
from lassoviz.verdicts.terms import Setting, Terms, Units


def explain(
    data: Data,
    target: Target,
    features: Names | None = None,
    lam: float | str = "1se",
    alpha: float | None = None,
    model: Any = None,
    standardize: bool = True,
    *,
    loss: str = "auto",
    positive: object = None,
    l1_ratio: float = 1,
    unpenalized: Names | None = None,
    sample_weight: Any = None,
    folds: Any = None,
    groups: Any = None,
    seed: int = 0,
    resample: bool | None = None,
    coefficients: Any = None,
    intercept: float | None = None,
    **options: Unpack[TableOptions],
) -> Explanation:
    """Fit the Lasso with an intercept, and say why each feature was kept or dropped.

    data           a DataFrame, a matrix, or the path of a table
    target         the name of the column to predict, or its values
    features       the columns to use; by default, all but names, dates and row numbers
    lam            λ in deviance + λ‖w‖₁, or "best" or "1se" to choose it by cross-validation
    alpha          λ as scikit-learn's alpha (glmnet's lambda), which is λ / (2 × rows)
    model          a fitted scikit-learn model, to explain as it is
    standardize    penalize columns scaled to unit variance; weights stay in the data's units
    loss           "squared" or "logistic"; "auto" is logistic for a target with two values
    positive       the target's value that counts as yes
    l1_ratio       below 1, the elastic net
    unpenalized    features or variables that are always in the model
    sample_weight  a weight for each row, or the name of a column of them
    folds          a count, a label for each row or their column's name, a scikit-learn splitter,
                   or "ordered"; by default 10, ordered if the target drifts over dated rows
    groups         a label for each row, or their column's name: rows that must stay together
    seed           decides the folds and the resamples
    resample       whether to say how often resamples keep each feature; by default, if quick
    coefficients   with `intercept` and `alpha`, a fit from any other program, to explain as it is
    options        sep, decimal, encoding, header_row, sheet, missing, exclude, categorical,
                   as_written and drop_incomplete settle what a table leaves ambiguous
    """
    choice, seed = checked_choice(lam), checked_count(seed, "seed", least=0)
    if alpha is not None:
        if choice != "1se":
            raise ValueError("Give `lam` or `alpha`, not both: they are one number in two units")
        checked_lambda(alpha, "alpha")
    if loss not in ("auto", *LOSSES):
        raise ValueError(
            f"`loss` must be {listed(map(repr, ['auto', *LOSSES]), 'or')}, not {loss!r}"
        )
    folds = list(folds) if isinstance(folds, Iterator) else folds
    fold_labels = folds if are_labels(folds) else None
    wanted = None if features is None else as_list(features)
    choices = changed(
        features=(wanted, None),
        loss=(loss, "auto"),
        positive=(positive, None),
        l1_ratio=(l1_ratio, 1),
        unpenalized=(as_list(unpenalized), []),
        standardize=(standardize, True),
    )
    reading, usual = Options.of(options), Options()
    choices |= changed(**{name: (getattr(reading, name), getattr(usual, name)) for name in options})
    if model is not None or coefficients is not None:
        choices |= changed(lam=(choice, "1se"))
        rows = sample_weight, groups, fold_labels
        given = Given(data, target, model, coefficients, intercept, alpha, *rows, choices)
        return explain_as_fitted(given, folds, seed, resample)
    if intercept is not None:
        raise ValueError("`intercept` goes with `coefficients`; otherwise one is always fitted")

    design = design_of(
        data,
        target,
        wanted,
        reading,
        positive=positive,
        numeric_target=loss == "squared",
        sample_weight=sample_weight,
        groups=groups,
        fold_labels=fold_labels,
    )
    n, p = design.X.shape
    choice = choice if alpha is None else from_convention(alpha, "sklearn", n)
    fitting = Fitting(
        design,
        objective_for(design, loss, l1_ratio, as_list(unpenalized)),
        Terms(Setting.alpha(n), Units.unchanged(p)),
        splitting_of(design, folds, seed),
        standardize,
        first_lambda=None if isinstance(choice, str) else choice,
    )
    check_work(n, p, fitting.objective.is_piecewise_linear)
    check_fitting(fitting, has_own_folds=folds is not None)
    by_row = {"sample_weight": sample_weight, "groups": groups, "folds": fold_labels}
    origin = origin_of(data, target, choices, by_row)
    return Explanation(Judgement.at(fitting, choice), origin, resample)


def changed(**pairs: tuple[Any, Any]) -> dict[str, Any]:
    """Of arguments given as (value, default), those that are not at their default."""
    return {name: value for name, (value, default) in pairs.items() if value != default}


def explain_as_fitted(given: Given, folds: Any, seed: int, resample: bool | None) -> Explanation:
    fit = adapt(given)
    splitting = splitting_of(fit.design, folds, seed)
    fitting = Fitting(
        fit.design,
        fit.objective,
        fit.terms,
        splitting,
        fit.standardize,
        fit.has_intercept,
        fit.solution.lam,
    )
    check_fitting(fitting, has_own_folds=folds is not None)
    judgement = Judgement(fitting, fit.solution, fit.pulls)
    if resample is None and fit.pulls is not None and keeps_others(judgement):
        resample = False  # the resamples would have a free intercept, and speak of another model
    origin = Origin(file_of(given.data))
    return Explanation(judgement, origin, resample, list(fit.cautions(judgement)))


def check_fitting(fitting: Fitting, has_own_folds: bool) -> None:
    """Refuse now, and by name, what would fail later."""
    try:
        _ = fitting.problem.alone
    except SeparationError as error:
        names = listed(repr(fitting.names[j]) for j in error.features)
        raise ValueError(
            f"Unpenalized, {names} would separate the classes, in some rows at least, and need "
            "an infinite weight. Leave the penalty on, or leave out those rows"
        ) from None
    if has_own_folds:
        splitting = fitting.splitting
        splits_of(fitting.problem, splitting.folds, splitting.seed, fitting.design.groups)


def file_of(data: Data) -> Path | None:
    return Path(data).expanduser().resolve() if isinstance(data, str | os.PathLike) else None


def origin_of(
    data: Data, target: Target, settings: Mapping[str, Any], by_row: Mapping[str, Any]
) -> Origin:
    """A file can be read again, unless values were given for its rows."""
    if not isinstance(data, str | os.PathLike):
        return Origin()
    if not all(isinstance(value, str | None) for value in by_row.values()):
        return Origin(file_of(data))
    keywords = [
        f"{name}={value!r}" for name, value in {**settings, **by_row}.items() if value is not None
    ]
    return Origin(file_of(data), ", ".join([repr(os.fspath(data)), repr(str(target)), *keywords]))
