"""Every number of an explanation under every mixture of objective, against plain algebra."""

import pickle

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from sklearn import metrics
from sklearn.linear_model import LinearRegression, LogisticRegression

import lassoviz as lv
from lassoviz.scenes.explorer.own_objective import PLACES, branches
from lassoviz.scenes.explorer.waterfall import waterfall
from tests.verdicts.clinic import MIXTURES, TABLE, TARGETS


@pytest.fixture(scope="module", params=MIXTURES)
def mixture(request):
    return request.param


@pytest.fixture(scope="module")
def why(mixture):
    target, settings = MIXTURES[mixture]
    return lv.explain(TABLE, target, alpha=0.04, resample=False, **settings)


def row_weights(why):
    return np.ones(why.n_rows) if why.sample_weight is None else why.sample_weight


def standardized(why):
    centred = why.X - np.average(why.X, axis=0, weights=row_weights(why))
    spreads = np.average(centred**2, axis=0, weights=row_weights(why)) ** 0.5
    return centred / spreads, spreads


def pulls(why, predictions):
    return 2 * (row_weights(why) * (why.y - predictions)) @ standardized(why)[0] / why.lam


def plain_fit(why, columns):
    """The weights and predictions of a fit with no penalty."""
    X, s = why.X[:, columns], row_weights(why)
    if not X.size:
        return [], np.average(why.y, weights=s)
    if why.loss == "squared":
        model = LinearRegression().fit(X, why.y, s)
        return model.coef_, model.predict(X)
    model = LogisticRegression(C=1e12, solver="newton-cholesky", tol=1e-12).fit(X, why.y, s)
    return model.coef_[0], model.predict_proba(X)[:, 1]


def test_the_pulls_obey_the_pull_rule_and_agree_with_the_verdicts(why):
    table, ratio = why.table, why.fitting.objective.l1_ratio
    eta = why.X @ table.weight + why.intercept
    assert why.predict(TABLE) == pytest.approx(eta if why.loss == "squared" else expit(eta))
    now, free = pulls(why, why.predict(TABLE)), (table.verdict == "unpenalized").to_numpy()
    assert table.pull.to_numpy() == pytest.approx(now, abs=1e-5)
    alone = pulls(why, plain_fit(why, free)[1])
    assert table.pull_alone.to_numpy() == pytest.approx(alone, abs=1e-5)
    sizes, kept = table.weight.to_numpy() * standardized(why)[1], table.verdict == "kept"
    assert now[kept] == pytest.approx((ratio * np.sign(sizes) + (1 - ratio) * sizes)[kept])
    assert now[free] == pytest.approx(0, abs=1e-6)
    assert (abs(now[sizes == 0]) <= ratio).all()
    assert (abs(alone[table.verdict == "covered"]) > ratio).all()
    assert table.verdict["dose"] == "kept"


def test_the_refit_is_the_fit_with_no_penalty(why):
    kept = (why.table.weight != 0).to_numpy()
    unsettled = (why.table.variable == "site").to_numpy() & (why.variables.kept["site"] == 3)
    assert why.table.refit.isna().tolist() == unsettled.tolist()
    kept = kept & ~(unsettled & (why.table.index == "site=east"))
    weights, settled = plain_fit(why, kept)[0], ~unsettled[kept]
    assert why.table.refit[kept].to_numpy()[settled] == pytest.approx(weights[settled], rel=1e-4)


def test_the_code_reproduces_the_fit(why):
    exec(why.code, made := {"why": why})
    assert made["weights"] == pytest.approx(why.table.weight.to_numpy(), abs=2e-5)


@pytest.mark.parametrize("name", ["squared+l1_ratio+unpenalized", "logistic+sample_weight"])
def test_the_code_reproduces_a_fit_on_raw_scales(name):
    target, settings = MIXTURES[name]
    table = TABLE.assign(dose=1000 * TABLE.dose)
    test_the_code_reproduces_the_fit(
        lv.explain(table, target, alpha=0.04, standardize=False, **settings)
    )


def test_every_waterfall_adds_up(why):
    for j in range(len(why.table)):
        _, *steps, now = waterfall(why.judgement, j)
        assert steps[-1].end == pytest.approx(now.end, abs=1e-5 * why.lam)
        assert "intercept" not in [step.name for step in steps]


def test_the_curve_drawn_is_the_objective_itself(why):
    j, ratio = why.fitting.names.index("dose"), why.fitting.objective.l1_ratio
    (Z, spreads), drawn = standardized(why), branches(why.judgement, j)
    size = why.table.weight["dose"] * spreads[j]
    sizes = PLACES * size / drawn.best[0]
    eta = why.X @ why.table.weight + why.intercept + (sizes - size)[:, None] * Z[:, j]
    misses = (
        (why.y - eta) ** 2 if why.loss == "squared" else 2 * (np.logaddexp(0, eta) - why.y * eta)
    )
    true = misses @ row_weights(why) + why.lam * (ratio * abs(sizes) + (1 - ratio) * sizes**2 / 2)
    shown = np.where(PLACES < 0, drawn.lhs, drawn.rhs)
    assert np.corrcoef(true, shown)[0, 1] == pytest.approx(1, abs=1e-10)
    assert drawn.best[1] <= shown.min()


def test_entries_are_where_the_weights_leave_zero(why):
    for name, entry in why.table.enters_at[np.isfinite(why.table.enters_at)].items():
        assert name not in why.at(1.002 * entry).kept
        assert name in why.at(0.998 * entry).kept


def test_without_is_a_fresh_fit_on_the_other_columns(why, mixture):
    fewer = why.without("dose", "smoker")
    target, settings = MIXTURES[mixture]
    fresh = lv.explain(TABLE.drop(columns=["dose", "smoker"]), target, alpha=0.04, **settings)
    assert fewer.kept == fresh.kept
    assert "echo" in fewer.kept
    assert fewer.predict(TABLE.drop(columns="dose")) == pytest.approx(fresh.predict(TABLE))


def test_every_paragraph_opens_with_two_plain_sentences(why):
    for name in {*why.table.index, *why.variables.index}:
        plain, working, *_ = why[name].split("\n\n")
        assert plain.count(". ") >= 1
        assert not any(jargon in plain for jargon in ("λ", "pull", "alpha", "nan", "Lasso"))
        assert "λ" in working


def test_an_explanation_can_be_pickled_once_it_has_been_read():
    why = lv.explain(TABLE, TARGETS["logistic"], standardize=False)
    text = repr(why) + why["echo"]
    copy = pickle.loads(pickle.dumps(why))
    assert repr(copy) + copy["echo"] == text
    assert copy.predict(TABLE).tolist() == why.predict(TABLE).tolist()


def test_held_out_scores_are_those_of_refitting_each_fold():
    labels = np.arange(len(TABLE)) % 4
    why = lv.explain(TABLE, TARGETS["logistic"], alpha=0.03, folds=labels, resample=False)
    chances = np.empty(len(TABLE))
    for test in (labels == fold for fold in range(4)):
        model = lv.explain(TABLE[~test], TARGETS["logistic"][~test], alpha=0.03)
        chances[test] = model.predict(TABLE[test])
    expected = {
        "auc": metrics.roc_auc_score(why.y, chances),
        "log_loss": metrics.log_loss(why.y, chances),
        "accuracy": metrics.accuracy_score(why.y, chances > 0.5),
    }
    assert why.held_out == pytest.approx(expected, rel=1e-3)


def test_a_target_with_two_values_is_yes_or_no_unless_told_otherwise():
    is_ill = TARGETS["logistic"] == "Yes"
    text, *others = (
        lv.explain(TABLE, target, alpha=0.03, resample=False)
        for target in (TARGETS["logistic"], is_ill, is_ill.astype(int))
    )
    assert [why.loss for why in (text, *others)] == ["logistic"] * 3
    assert all(why.table.weight.equals(text.table.weight) for why in others)
    assert text.table.odds_ratio.to_numpy() == pytest.approx(np.exp(text.table.weight))
    assert "the predicted odds that ill is Yes" in text["dose"]
    flipped = lv.explain(TABLE, TARGETS["logistic"], alpha=0.03, positive="No")
    assert flipped.predict(TABLE) == pytest.approx(1 - text.predict(TABLE), abs=1e-6)
    assert lv.explain(TABLE, is_ill.astype(int), loss="squared").held_out.keys() == {"r2", "rmse"}


def test_classes_that_can_be_separated_get_a_finite_answer_or_a_message():
    table = pd.DataFrame({"x": np.linspace(-1, 1, 40) ** 3, "z": np.sin(np.arange(40))})
    why = lv.explain(table, table.x.to_numpy() > 0)
    assert np.isfinite(why.table.weight).all()
    assert why.table.refit.isna().all()
    with pytest.raises(ValueError, match=r"'x'.* separate"):
        lv.explain(table, table.x.to_numpy() > 0, unpenalized="x")
    with pytest.raises(ValueError, match="separa"):
        why.at(0)


def test_a_rare_class_is_the_first_thing_said_or_a_clear_refusal():
    few = lv.explain(TABLE, np.arange(len(TABLE)) < 4)
    assert "in only 4 rows of 160" in few.notes[0]
    with pytest.raises(ValueError, match="rarer class has just 1 row"):
        lv.explain(TABLE, np.arange(len(TABLE)) < 1)


def test_under_the_elastic_net_twins_share():
    why = lv.explain(TABLE.assign(again=TABLE.dose), TARGETS["squared"], alpha=0.1, l1_ratio=0.5)
    assert why.table.weight["again"] == pytest.approx(why.table.weight["dose"], rel=1e-5)
    assert "arbitrary" not in why["again"]


def test_a_link_that_the_unpenalized_account_for_is_no_link():
    table = TABLE.assign(months=12 * TABLE.age + np.sin(np.arange(len(TABLE))))
    why = lv.explain(table, TARGETS["squared"], alpha=0.1, unpenalized="age")
    assert why.table.verdict["months"] == "weak"
    assert "allowing for age" in why["months"]


def test_a_copy_of_an_unpenalized_feature_is_not_overlooked_even_at_lambda_zero():
    table = TABLE[["age"]].assign(months=12 * TABLE.age)
    why = lv.explain(table, TARGETS["squared"], lam=0, l1_ratio=0.5, unpenalized="age")
    assert list(why.table.verdict) == ["unpenalized", "weak"]


def test_a_correlation_with_yes_or_no_says_which_is_yes():
    why = lv.explain(TABLE, TARGETS["logistic"], positive="No", alpha=0.05, resample=False)
    assert "is related to whether ill is No (correlation -0." in why["echo"]
    assert "with whether ill is No" in why.table.reason["noise"]


@pytest.mark.parametrize(
    ("settings", "ending"),
    [
        ({"unpenalized": "dose", "alpha": 50}, "where every penalized weight is zero"),
        ({"unpenalized": list(TABLE)}, "there was nothing to choose"),
    ],
)
def test_a_model_of_unpenalized_features_alone_is_still_scored(settings, ending):
    opening = lv.explain(TABLE, TARGETS["squared"], **settings).outline().performance
    assert opening.startswith("On held-out rows it explains")
    assert ending in opening
