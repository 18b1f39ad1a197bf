"""Bare coefficients are explained as they are, and a misreading of them is named."""

import re

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import Lasso

import lassoviz as lv
from tests.verdicts.clinic import TABLE, TARGETS

X = lv.diabetes().table
y = X.pop("progression")
# coef(glmnet(x, y, thresh = 1e-14, ...)) from glmnet 5.0 in R, with these further arguments.
GLMNET = {
    "lambda = 3": "-221.981 0 -11.6575 5.53218 0.887886 -0.0172078 0 -0.734113 0 41.9221 0.0713093",
    "lambda = 3, standardize = FALSE": (
        "-100.627 -0.00515127 -7.52526 6.15044 1.0547 1.24397 -1.34923 -2.18486 0 0 0.342562"
    ),
    "lambda = 6, alpha = 0.5": (
        "-214.396 0 -11.0283 5.3509 0.874049 0 -0.00484647 -0.74512 0 40.0138 0.118343"
    ),
    "lambda = 3, penalty.factor = c(0, 0, rep(1, 8))": (
        "-201.162 0.0646193 -18.4988 5.35252 0.899003 0 0 -0.824262 0 40.2476 0.057976"
    ),
    "lambda = 6, alpha = 0.5, penalty.factor = c(0, 0, rep(1, 8))": (
        "-193.11 0.0850807 -18.3106 5.14022 0.879728 0 0 -0.821756 0 38.5964 0.119801"
    ),
    "y = y > 140, family = 'binomial', lambda = 0.05, alpha = 0.5": (
        "-8.26897 0 -0.336957 0.111603 0.0231921 0 0 -0.0239725 0 1.04085 0"
    ),
}
PLAIN, RAW, NET, EXEMPT, EXEMPT_NET, BINOMIAL = (
    pd.Series(text.split(), ["(Intercept)", *X]).astype(float) for text in GLMNET.values()
)


def explained(coefficients, X=X, y=y, **settings):
    return lv.explain(X, y, coefficients=coefficients, resample=False, **settings)


@pytest.mark.parametrize(
    ("fit", "settings"),
    [
        (PLAIN, {"alpha": 3}),
        (PLAIN, {"lam": 3 * 2 * 442}),
        (RAW, {"alpha": 3, "standardize": False}),
        (NET, {"alpha": 6, "l1_ratio": 0.5}),
        (EXEMPT, {"alpha": 3, "unpenalized": ["age", "sex"]}),
        (EXEMPT_NET, {"alpha": 6, "l1_ratio": 0.5, "unpenalized": ["age", "sex"]}),
        (BINOMIAL, {"alpha": 0.05, "l1_ratio": 0.5, "y": y > 140}),
    ],
)
def test_glmnets_fits_are_read_as_glmnet_meant_them(fit, settings):
    why = explained(fit[::-1], **settings)
    assert [why.intercept, *why.table.weight] == fit.tolist()
    assert why.at(why.lam).table.weight.values == pytest.approx(fit.values[1:], rel=1e-4, abs=1e-5)
    assert "These coefficients" not in str(why.cautions)
    assert ("follow glmnet" in str(why.notes)) == any(fit is f for f in (NET, EXEMPT, EXEMPT_NET))


@pytest.mark.parametrize(
    ("fit", "settings", "advice"),
    [
        (RAW, {"alpha": 3}, "the other scaling.*pass standardize=False\\."),
        (PLAIN, {"alpha": 3, "standardize": False}, "the other scaling.*pass standardize=True\\."),
        (PLAIN, {"alpha": 3 * 442}, "pass alpha=3\\."),
        (RAW, {"alpha": 6}, "pass standardize=False and alpha=3\\."),
        (PLAIN[1:] * X.std(ddof=0), {"alpha": 3}, "per standard deviation"),
        (-BINOMIAL, {"alpha": 0.05, "l1_ratio": 0.5, "y": y > 140}, "the other outcome"),
        (PLAIN.round(1), {"alpha": 3}, "only near the optimum"),
        (PLAIN, {"alpha": 3, "X": X[:99], "y": y[:99]}, "these are its rows and settings"),
    ],
)
def test_a_misreading_is_named(fit, settings, advice):
    assert re.search(advice, explained(fit, **settings).cautions[0])


def test_our_own_elastic_net_is_not_taken_for_glmnets():
    ours = lv.explain(X, y, alpha=1, l1_ratio=0.5, resample=False)
    why = explained(ours.table.weight.to_numpy(), alpha=1, l1_ratio=0.5)
    assert why.intercept == pytest.approx(ours.intercept)
    assert list(why.table.verdict) == list(ours.table.verdict)
    assert why.notes == [
        "No `intercept` was given, so it is the one that suits these weights best."
    ]


def test_an_intercept_that_is_penalized_or_absent_is_recognized():
    rows = X.assign(const=1.0) / np.r_[X.std(), 1] - np.r_[X.mean() / X.std() - 1, 0]
    fit = pd.Series(Lasso(2, fit_intercept=False, tol=1e-12).fit(rows, y).coef_, rows.columns)
    why = explained(fit, rows, alpha=2, standardize=False)
    assert why.cautions[0].startswith("The intercept seems to be penalized")
    assert why.table.pull[why.kept].abs().values == pytest.approx(1)
    rows = rows.drop(columns="const")
    weights = Lasso(2, fit_intercept=False, tol=1e-12).fit(rows, y).coef_
    why = explained(weights, rows, intercept=0, alpha=2, standardize=False)
    assert why.cautions[0].startswith("The model has no intercept")


@pytest.mark.parametrize("style", ["{}{}", "{}_{}", "{}[T.{}]", "C({})[T.{}]", "{}={}"])
def test_levels_are_matched_however_they_are_spelled(style):
    score, levels = TARGETS["squared"], [("smoker", "no"), ("site", "north"), ("site", "west")]
    dummies = {style.format(name, level): TABLE[name] == level for name, level in levels}
    columns = TABLE[["age", "dose"]].assign(**dummies).astype(float)
    model = Lasso(0.05, tol=1e-10).fit(columns, score)
    fit = dict(zip(columns, model.coef_, strict=True))
    why = explained(fit, TABLE, score, intercept=model.intercept_, alpha=0.05, standardize=False)
    assert why.X @ why.table.weight + why.intercept == pytest.approx(model.predict(columns))
    assert why.predict(TABLE) == pytest.approx(model.predict(columns))
    assert "site being west rather than east" in why["site"]
    assert "smoker being no rather than yes" in why["smoker"]
    assert why.cautions[0].startswith("No coefficient was given for echo and noise")


@pytest.mark.parametrize(
    ("fit", "settings", "cause"),
    [
        (PLAIN, {}, "give the `alpha`"),
        (PLAIN.to_numpy(), {"alpha": 3}, "11 coefficients with no names, and 10 features"),
        ({"height": 1}, {"alpha": 3}, "'height' is for no feature"),
        ({"bmi": 1, "BMI": 2}, {"alpha": 3}, "are for one feature"),
        ({"bmi": np.nan}, {"alpha": 3}, "finite"),
        ({"const": 1}, {"alpha": 3}, "names no feature"),
        (PLAIN, {"alpha": 3, "intercept": 5}, "`intercept` is 5, but"),
        (PLAIN, {"model": Lasso()}, "leave out `coefficients`"),
    ],
)
def test_what_cannot_be_matched_is_refused(fit, settings, cause):
    with pytest.raises(ValueError, match=cause):
        explained(fit, **settings)
