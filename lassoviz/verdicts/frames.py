"""A judgement as DataFrames: a row for each feature, or for each of the user's own columns."""

import math
from typing import Any

import numpy as np
import pandas as pd

from lassoviz.verdicts.judgement import Judgement
from lassoviz.verdicts.reasons import reason
from lassoviz.verdicts.variables import step, variable_reason, variable_verdict


def features_frame(judgement: Judgement, resampled: bool) -> pd.DataFrame:
    fitting, features = judgement.fitting, range(judgement.problem.p)
    lam, setting = judgement.lam or math.nan, fitting.terms.setting
    unknown = np.full(len(features), math.nan)
    enters_at, exits_at = unknown.copy(), unknown.copy()
    if fitting.terms.unexplained:
        lam, refit, is_close = math.nan, unknown, [False for _ in features]
    else:
        for j, changes in judgement.knots.changes.items():
            enters_at[j], exits_at[j] = [*changes, math.nan][:2]
        enters_at[fitting.objective.unpenalized] = math.inf
        refit = judgement.refit.weights
        is_close = [judgement.close_change(j) is not None for j in features]
    columns: dict[str, Any] = {
        "weight": judgement.own_weights,
        "pull_alone": judgement.problem.alone_pulls / lam,
        "pull": judgement.pulls / lam,
        "enters_at": enters_at,
        "exits_at": exits_at,
        "verdict": judgement.verdicts,
        "close_call": is_close,
        "reason": [reason(judgement, j) for j in features],
        **fitting.target.readings(judgement.own_weights),
        "refit": refit,
        "kept_share": judgement.kept_in_resamples.mean(axis=0) if resampled else unknown,
        f"enters_at_{setting.name}": [setting.value(entry) for entry in enters_at.tolist()],
        "variable": [fitting.variable_of[j].name for j in features],
        "unit": [step(fitting, j) for j in features],
    }
    return pd.DataFrame(columns, pd.Index(fitting.names, name="feature"))


def variables_frame(judgement: Judgement, resampled: bool) -> pd.DataFrame:
    variables = judgement.fitting.variables
    groups = [list(variable.features) for variable in variables]
    columns: dict[str, Any] = {
        "verdict": [variable_verdict(judgement, variable) for variable in variables],
        "features": [len(group) for group in groups],
        "kept": [int(judgement.is_kept[group].sum()) for group in groups],
        "kept_share": [
            judgement.kept_in_resamples[:, group].any(axis=1).mean() if resampled else math.nan
            for group in groups
        ],
        "reason": [variable_reason(judgement, variable) for variable in variables],
    }
    return pd.DataFrame(columns, pd.Index([each.name for each in variables], name="variable"))
