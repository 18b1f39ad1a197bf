"""For every estimator and wrapper, the table gives the model's own output and its own objective."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from sklearn import linear_model as lm
from sklearn.base import clone
from sklearn.compose import TransformedTargetRegressor, make_column_transformer
from sklearn.feature_selection import SelectFromModel
from sklearn.frozen import FrozenEstimator
from sklearn.model_selection import GridSearchCV, RandomizedSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, PowerTransformer, StandardScaler
from sklearn.tree import DecisionTreeRegressor

import lassoviz as lv
from tests.verdicts.clinic import TABLE, TARGETS, WEIGHTS
from tests.verdicts.fitted import logistic, logistic_cv

SCORE, ILL = TARGETS["squared"], TARGETS["logistic"]
EXACTLY = {"tol": 1e-10, "max_iter": 10**5}
SAGA = {"solver": "saga", **EXACTLY}
REGRESSORS = [
    lm.Lasso(0.1, **EXACTLY),
    lm.Lasso(0.1, fit_intercept=False, **EXACTLY),
    lm.LassoCV(cv=2, **EXACTLY),
    lm.ElasticNet(0.2, l1_ratio=0.4, **EXACTLY),
    lm.ElasticNetCV(l1_ratio=[0.3, 0.8], cv=2, **EXACTLY),
]
CLASSIFIERS = [
    logistic(C=0.1, **SAGA),
    logistic(0.5, C=0.1, **SAGA),
    logistic(C=0.1, class_weight="balanced", **SAGA),
    logistic(C=0.1, class_weight={"Yes": 3}, **SAGA),
    logistic(C=0.1, solver="liblinear", fit_intercept=False, **EXACTLY),
    logistic_cv([1], Cs=[0.01, 0.3, 99], class_weight="balanced", **EXACTLY),
    logistic_cv([0.3, 0.9], Cs=[0.01, 0.3], **EXACTLY),
]


def piped(*steps):
    text = (OneHotEncoder(drop="first"), ["smoker", "site"])
    columns = make_column_transformer(text, remainder="passthrough")
    return make_pipeline(columns, StandardScaler(), *map(clone, steps))


def scores(why):
    return why.X @ why.table.weight.to_numpy() + why.intercept


def assert_is_the_optimum(why):
    """Our own solver, given the objective that was read from the model, finds the same weights."""
    assert why.at(why.lam).table.weight.values == pytest.approx(why.table.weight.values, abs=1e-5)
    assert why.kept
    assert not [note for note in why.notes if "stopped short" in note or "seem not" in note]


CASES = [(model, weights) for model in REGRESSORS + CLASSIFIERS for weights in (None, WEIGHTS / 3)]
CASES += [(model, None) for model in (lm.LassoLars(0.1), lm.LassoLarsCV(), lm.LassoLarsIC())]


@pytest.mark.parametrize(("estimator", "weights"), CASES)
def test_every_estimator(estimator, weights):
    model, is_classifier = piped(estimator), hasattr(estimator, "predict_proba")
    target = ILL if is_classifier else SCORE
    extra = {} if weights is None else {f"{model.steps[-1][0]}__sample_weight": weights}
    model.fit(TABLE, target, **extra)
    why = lv.explain(TABLE, target, model=model, sample_weight=weights, resample=False)
    if is_classifier:
        assert scores(why) == pytest.approx(model.decision_function(TABLE))
        assert why.predict(TABLE) == pytest.approx(model.predict_proba(TABLE)[:, 1])
        assert "whether ill is Yes" in why.title
    else:
        assert scores(why) == pytest.approx(model.predict(TABLE))
        assert why.predict(TABLE) == pytest.approx(model.predict(TABLE))
    assert_is_the_optimum(why)
    assert list(why.variables.index) == list(TABLE)


@pytest.mark.parametrize("scaling", [1, 0.5])
def test_liblinears_pulls_allow_for_its_penalized_intercept(scaling):
    X = pd.get_dummies(TABLE, dtype=float).assign(age=TABLE.age / 10)
    model = logistic(C=0.5, solver="liblinear", intercept_scaling=scaling, tol=1e-8, max_iter=10**4)
    why = lv.explain(X, ILL, model=model.fit(X, ILL), resample=False)
    assert expit(scores(why)) == pytest.approx(model.predict_proba(X)[:, 1])
    kept = why.table.weight != 0
    assert why.table.pull[kept].values == pytest.approx(np.sign(why.table.weight[kept]), abs=1e-3)
    assert (why.table.pull[~kept].abs() < 1).all()
    assert why.cautions[0].startswith("liblinear penalizes the intercept")


LASSO = REGRESSORS[0]
GRID = {"lasso__alpha": [0.001, 0.1, 9]}


@pytest.mark.parametrize(
    "make",
    [
        lambda: GridSearchCV(piped(LASSO), GRID, cv=2),
        lambda: RandomizedSearchCV(piped(LASSO), GRID, n_iter=3, cv=2),
        lambda: piped(GridSearchCV(LASSO, {"alpha": [0.1, 9]}, cv=2)),
        lambda: FrozenEstimator(piped(LASSO).fit(TABLE, SCORE)),
        lambda: make_pipeline(FrozenEstimator(piped().fit(TABLE)), clone(LASSO)),
        lambda: TransformedTargetRegressor(piped(LASSO)),
        lambda: TransformedTargetRegressor(piped(LASSO), transformer=StandardScaler()),
        lambda: piped(TransformedTargetRegressor(REGRESSORS[3], transformer=StandardScaler())),
    ],
)
def test_every_wrapper(make):
    model = make().fit(TABLE, SCORE)
    why = lv.explain(TABLE, SCORE, model=model, resample=False)
    assert scores(why) == pytest.approx(model.predict(TABLE))
    assert why.predict(TABLE) == pytest.approx(model.predict(TABLE))
    assert (why.target, why.table.unit["remainder__age"]) == ("score", "unit of age")
    assert_is_the_optimum(why)


@pytest.mark.parametrize(
    ("settings", "name"),
    [
        ({"func": np.log, "inverse_func": np.exp}, "log(cost)"),
        ({"transformer": PowerTransformer()}, "PowerTransformer(cost)"),
    ],
)
def test_a_transformed_target_is_named_and_turned_back(settings, name):
    cost = np.exp(SCORE / 3).rename("cost")
    model = TransformedTargetRegressor(piped(LASSO), **settings).fit(TABLE, cost)
    why = lv.explain(TABLE, cost, model=model, resample=False)
    assert scores(why) == pytest.approx(model.regressor_.predict(TABLE))
    assert why.predict(TABLE) == pytest.approx(model.predict(TABLE))
    assert f"the predicted {name} by" in why["dose"]
    assert_is_the_optimum(why)


@pytest.mark.parametrize("after", [[], [DecisionTreeRegressor()], [lm.Ridge()]])
def test_a_selectors_lasso_is_explained(after):
    model = piped(SelectFromModel(LASSO), *after).fit(TABLE, SCORE)
    why = lv.explain(TABLE, SCORE, model=model, resample=False)
    assert scores(why) == pytest.approx(model[2].estimator_.predict(model[:2].transform(TABLE)))
    assert why.kept == list(model[:3].get_feature_names_out())
    assert ("that selects the features" in str(why.notes)) == bool(after)
    assert_is_the_optimum(why)


def test_a_selector_may_be_given_its_lasso_ready_fitted():
    X = TABLE[["dose", "echo", "noise"]]
    lasso = lm.Lasso(0.5).fit(X, SCORE)
    why = lv.explain(X, SCORE, model=SelectFromModel(lasso, prefit=True))
    assert why.table.weight.tolist() == lasso.coef_.tolist()
