"""A user's own scikit-learn model is explained as it is, with what is wrong with it."""

import re

import numpy as np
import pandas as pd
import pytest
from sklearn import linear_model as lm
from sklearn.compose import make_column_transformer
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_selection import SelectFromModel, SelectKBest, f_regression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, OneHotEncoder, PolynomialFeatures, StandardScaler

import lassoviz as lv
from tests.verdicts.fitted import logistic, logistic_cv

X = lv.diabetes().table
y = X.pop("progression")


def notes_on(model, X=X, y=y):
    return " ".join(lv.explain(X, y, model=model).notes)


@pytest.mark.parametrize(
    "model",
    [
        lm.Lasso(5, tol=1e-8, max_iter=10**5),
        lm.LassoCV(alphas=[0.01, 0.05, 0.2, 5, 50], tol=1e-9, max_iter=10**5),
        lm.LassoLars(5),
        lm.LassoLarsCV(),
    ],
)
def test_that_very_fit_is_explained(model):
    why = lv.explain(X, y, model=model.fit(X, y))
    assert why.table.weight.tolist() == model.coef_.tolist()
    assert why.intercept == model.intercept_
    assert why.alpha == pytest.approx(model.alpha_ if "CV" in repr(model) else model.alpha)
    assert "stopped short" not in str(why.notes)
    assert "seem not" not in str(why.notes)


@pytest.mark.parametrize("scaler", [StandardScaler(), MinMaxScaler(copy=False)])
@pytest.mark.parametrize("rows", [X, X.to_numpy(), X.astype("float32")])
def test_a_pipelines_weights_are_in_the_datas_own_units(scaler, rows):
    model = make_pipeline(scaler, lm.Lasso(0.5)).fit(rows.copy(), y)
    why = lv.explain(rows, y, model=model)
    predictions = np.asarray(rows) @ why.table.weight + why.intercept
    assert predictions == pytest.approx(model.predict(rows.copy()), rel=1e-4)
    assert "seem not" not in str(why.notes)


def test_a_pipelines_own_columns_are_the_features():
    table = X[["bmi", "bp"]].assign(sex=X.sex.map({1: "a", 2: "b"}), row=range(len(X)))
    steps = make_column_transformer(
        (OneHotEncoder(), ["sex"]), (PolynomialFeatures(), ["bmi", "row"])
    )
    model = make_pipeline(steps, StandardScaler(), lm.LassoLars(1)).fit(table, y)
    why = lv.explain(table.assign(y=y).iloc[:, ::-1], "y", model=model)
    assert list(why.table.index) == list(model[:-1].get_feature_names_out())
    assert list(why.table.weight != 0) == list(model[-1].coef_ != 0)
    assert list(why.table.verdict[:3]) == ["twin", "twin", "constant"]


def test_a_solver_that_stopped_early_is_caught():
    with pytest.warns(ConvergenceWarning):
        assert "stopped short" in notes_on(lm.Lasso(0.5, max_iter=2).fit(X, y))
    why = lv.explain(X, y, model=lm.LassoLars(0.5, max_iter=2).fit(X, y))
    assert "stopped short" in why.notes[0]
    assert why.table.verdict["s5"] == "overlooked"


def test_other_rows_are_caught():
    model = lm.Lasso(5).fit(X, y)
    assert "seem not" in notes_on(model, X[:300], y[:300])
    assert "seem not" in notes_on(model, X, y.to_numpy()[::-1])


def test_a_grid_that_raw_scales_push_too_high_is_caught():
    rng = np.random.default_rng(0)
    wealth, student, blur, noise = rng.normal(size=(4, 400))
    table = pd.DataFrame(
        {"limit": 3000 * wealth, "rating": 100 * wealth + 10 * blur, "student": student / 3}
    )
    balance = 400 * wealth + 40 * blur + 100 * student + noise
    table["income"] = 40 * (extra := rng.normal(size=400))
    balance += 200 * extra
    why = lv.explain(table, balance, model=lm.LassoCV().fit(table, balance))
    assert "end of its grid" in why.notes[0]
    assert "different scales" in why.notes[-1]
    assert why.table.verdict["rating"] == "scale"
    assert "limit (correlation 0.99" in why["rating"]
    wide_enough = lm.LassoCV(alphas=[0.01, 0.1, 1, 3, 99], tol=1e-3).fit(scaled := X / X.std(), y)
    assert 0.01 < wide_enough.alpha_ < 99
    assert "end of its grid" not in notes_on(wide_enough, scaled)


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        (lm.Lasso(positive=True), "positive=True"),
        (lm.LogisticRegression(solver="liblinear").fit(X[["sex"]], y > 140), "no L1 penalty"),
        (logistic(solver="saga", tol=0.1).fit(X[["sex"]], y // 150), "3 classes"),
        (GridSearchCV(lm.Lasso(), {"alpha": [1]}), "GridSearchCV has not been fitted"),
        (GridSearchCV(lm.Lasso(), {"alpha": [1]}, refit=False), "keeps no model"),
        (lm.Lasso().fit(X, np.c_[y, y]), "several targets"),
        (lm.Ridge(), "not Ridge"),
        (lm.MultiTaskLasso(), "several targets"),
        (lm.Lasso(), "not been fitted"),
        (lm.Lasso().fit(X.to_numpy()[:, :3], y), "3 weights"),
        (lm.Lasso().fit(X.assign(more=1), y), "'more', which X lacks"),
    ],
)
def test_what_is_not_this_lasso_is_refused_by_name(model, cause):
    with pytest.raises(ValueError, match=cause):
        lv.explain(X, y, model=model)


def test_nothing_is_cleaned_or_chosen_for_a_model():
    model = lm.Lasso().fit(X, y)
    with pytest.raises(ValueError, match="leave out `lam`"):
        lv.explain(X, y, model=model, lam=3)
    with pytest.raises(ValueError, match="finite"):
        lv.explain(X.mask(X == 59), y, model=model)


@pytest.mark.parametrize("n_rows", [442, 8])
def test_a_model_without_an_intercept_is_explained_without_one(n_rows):
    rows, labels = X[:n_rows].assign(one=1.0, more=X.bp[:n_rows] + 5), y[:n_rows]
    model = lm.LassoLars(3, fit_intercept=False).fit(rows, labels)
    why = lv.explain(rows, labels, model=model)
    assert why.table.pull.values * why.lam == pytest.approx(lv.pulls(rows, labels, model.coef_))
    assert why.table.pull_alone.values * why.lam == pytest.approx(2 * labels.values @ rows.values)
    assert not {"constant", "twin", "overlooked"} & set(why.table.verdict)
    assert why.notes[0].startswith("The model has no intercept")
    exact, script = why.at(why.lam), {"why": why}
    exec(exact.code, script)
    assert exact.intercept == why.intercept == 0
    assert exact.table.weight.values == pytest.approx(model.coef_)
    assert script["weights"] == pytest.approx(model.coef_, abs=1e-4)


def test_a_pipeline_of_pipelines_is_explained_like_a_flat_one():
    flat = make_pipeline(MinMaxScaler(), StandardScaler(), lm.LassoLars(2)).fit(X, y)
    nested = make_pipeline(flat[:1], flat[1:])
    assert lv.explain(X, y, model=nested).table.equals(lv.explain(X, y, model=flat).table)


SCALED = (X - X.mean()) / X.std(ddof=0)
IS_HIGH = y > 140


def test_a_correct_fit_on_a_knot_is_left_in_peace():
    knots = lm.lars_path(SCALED.to_numpy(), (y - y.mean()).to_numpy(), method="lasso")[0]
    for alpha in knots[:8]:
        model = lm.LassoCV(alphas=[alpha], cv=2).fit(SCALED, y)
        why = lv.explain(SCALED, y, model=model, resample=False)
        assert "overlooked" not in set(why.table.verdict)
        assert why.cautions == []


def test_a_weight_that_is_only_rounding_is_not_kept():
    model = lm.LassoLars(20).fit(SCALED, y)
    model.coef_[0] = 2e-14
    why = lv.explain(SCALED, y, model=model)
    assert (why.table.weight["age"], why.table.verdict["age"]) == (0, "weak")
    assert why.cautions == []


def test_an_empty_model_is_told_where_everything_is_zero():
    target = y / 85
    top = abs(SCALED.T @ target).max() / len(y)
    why = lv.explain(SCALED, target, model=lm.Lasso().fit(SCALED, target))
    assert f"alpha = 1 is above {top:.3g}, where everything is zero" in " ".join(repr(why).split())
    least = 1 / abs(SCALED.T @ IS_HIGH).max()
    model = logistic(C=0.001, solver="saga").fit(SCALED, IS_HIGH)
    text = " ".join(repr(lv.explain(SCALED, IS_HIGH, model=model)).split())
    assert f"C = 0.001 is below {least:.3g}, where everything is zero" in text


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize(
    ("model", "target", "advised"),
    [
        (lm.LassoLars(0.5, max_iter=2), y, "max_iter"),
        (lm.Lasso(0.5, tol=0.2), y, "tol"),
        (lm.ElasticNet(0.5, max_iter=1), y, "max_iter"),
        (logistic(solver="saga", max_iter=3), IS_HIGH, "max_iter"),
        (logistic(solver="saga", tol=0.1), IS_HIGH, "tol"),
    ],
)
def test_only_settings_that_the_model_has_are_advised(model, target, advised):
    why = lv.explain(X, target, model=model.fit(X, target), resample=False)
    words = set(re.findall(r"\w+", " ".join([repr(why), *why.table.reason, why["s5"]])))
    assert advised in words
    assert words & {"tol", "max_iter", "alpha", "C", "lam", "exclude"} <= model.get_params().keys()


def test_the_end_of_any_grid_is_caught():
    search = GridSearchCV(make_pipeline(StandardScaler(), lm.Lasso()), {"lasso__alpha": [20, 30]})
    assert "lasso__alpha = 20 is the smallest" in notes_on(search.fit(X, y))
    net = lm.ElasticNetCV(l1_ratio=[0.5, 1], eps=0.5).fit(SCALED, y)
    assert "smallest value" in notes_on(net, SCALED)
    model = logistic_cv([1], Cs=[0.001, 0.02]).fit(SCALED, IS_HIGH)
    notes = notes_on(model, SCALED, IS_HIGH)
    assert "C_ = 0.02 is the largest" in notes
    assert "standardize" not in notes


def test_forgotten_sample_weights_are_caught():
    model = lm.Lasso(5).fit(SCALED, y, sample_weight=y)
    assert "or not its `sample_weight`" in notes_on(model, SCALED)
    with pytest.raises(ValueError, match="negative or no number in row 0"):
        lv.explain(SCALED, y, model=model, sample_weight=y.mask(y.index == 0, -1))


def test_side_columns_may_be_named_and_weightless_rows_are_left_out():
    table = SCALED.assign(y=y, w=np.arange(len(y)) % 3, ward=np.arange(len(y)) % 7)
    model = lm.Lasso(5, tol=1e-10).fit(SCALED.to_numpy(), y, sample_weight=table.w)
    why = lv.explain(table, "y", model=model, sample_weight="w", groups="ward")
    assert why.at(why.lam).table.weight.values == pytest.approx(model.coef_, abs=1e-6)
    assert why.notes[-1] == "Left out 148 rows of weight 0."
    assert why.fitting.folds_words == "7 folds of whole groups"


def test_a_selectors_threshold_is_told_from_the_zeros():
    selector = SelectFromModel(lm.Lasso(5), max_features=3).fit(SCALED, y)
    lost = SCALED.columns[(selector.estimator_.coef_ != 0) & ~selector.get_support()]
    assert f"drops the kept {lost[0]} and {lost[1]}." in notes_on(selector, SCALED)


def test_a_step_that_saw_the_target_is_said_to_flatter_the_scores():
    model = make_pipeline(SelectKBest(f_regression, k=4), lm.Lasso()).fit(SCALED, y)
    assert "SelectKBest saw the target" in notes_on(model, SCALED)


def test_a_target_that_is_not_the_classifiers_is_refused():
    model = logistic(solver="liblinear").fit(SCALED, IS_HIGH)
    with pytest.raises(ValueError, match="classes are False and True, but 'y' has 'yes' and 'no'"):
        lv.explain(SCALED, np.where(IS_HIGH, "yes", "no"), model=model)


def test_a_model_far_from_the_exact_fit_is_not_given_its_scores():
    model = lm.Lasso(0.1, max_iter=10**4).fit(X, y)
    assert lv.explain(X, y, model=model, resample=False).held_out["r2"] > 0.4
    model.coef_, model.intercept_ = model.coef_ / 10, y.mean() - X.mean() @ model.coef_ / 10
    why = lv.explain(X, y, model=model, resample=False)
    assert why.held_out == {}
    assert "not known: it is far from the exact Lasso" in why.outline().performance


def test_a_level_is_measured_from_another_when_all_have_weights():
    sex = X[["sex"]].replace({1: "a", 2: "b"})
    model = make_pipeline(OneHotEncoder(sparse_output=False), lm.ElasticNet(0.1)).fit(sex, y)
    assert model[-1].coef_.all()
    gap = np.ptp(model.predict(sex))
    assert (
        f"sex being b rather than a raises the predicted progression by {gap:.3g}."
        in (lv.explain(sex, y, model=model, resample=False)["sex_b"])
    )


def test_a_column_is_not_simply_left_out_while_its_square_is_kept():
    rows = pd.DataFrame({"dose": np.linspace(-1, 1, 41)})
    model = make_pipeline(PolynomialFeatures(include_bias=False), lm.Lasso(0.01))
    why = lv.explain(rows, rows.dose**2, model=model.fit(rows, rows.dose**2), resample=False)
    assert "the model uses dose^2" in why["dose"]


def test_a_scaler_that_ignored_the_weights_is_not_blamed_for_scales():
    weights = np.random.default_rng(0).exponential(size=len(y))
    model = make_pipeline(StandardScaler(), lm.Lasso()).fit(X, y, lasso__sample_weight=weights)
    assert not lv.explain(X, y, model=model, sample_weight=weights, resample=False).notes
