"""The numbers and claims of chapter 9 that no cell computes, exercises included."""

import numpy as np
from pytest import approx  # noqa: PT013
from sklearn.linear_model import LassoCV

import lassoviz as lv

TABLE = lv.diabetes().table
WHY = lv.explain(TABLE, "progression")
X, y = TABLE.drop(columns="progression"), TABLE.progression


def test_the_puzzle():
    correlations = X.corrwith(y).abs().sort_values(ascending=False).round(2)
    assert list(correlations.items())[3::6] == [("s4", 0.43), ("sex", 0.04)]
    assert ("sex" in WHY.kept, "s4" in WHY.kept) == (True, False)


def test_units():
    assert round(WHY.table.weight["bmi"], 2) == 5.49
    assert round(WHY.table.enters_at["bmi"]) == 39_921
    assert WHY.table.enters_at["bmi"] / 442**0.5 == approx(1898.87, abs=0.005)


def test_verdicts_turn_weak_as_lambda_grows():
    def weak(lam):
        return list(WHY.at(lam).table.query("verdict == 'weak'").index)

    assert weak(WHY.lam) == []
    assert weak(1.001 * WHY.table.enters_at["sex"]) == ["sex"]
    assert WHY.at(12_000).table.verdict["age"] == "covered"
    assert "age" in weak(13_000)
    assert len(weak(40_000)) == 10


def test_who_takes_the_pull_of_s4():
    correlations, spreads = X.corr()["s4"], X.std(ddof=0)
    assert correlations.drop("s4").abs().idxmax() == "s3"
    assert round(correlations["s3"], 2) == -0.74
    amounts = 2 * 442 * correlations * spreads * WHY.table.weight / WHY.lam
    assert amounts.nlargest(3).round(2).to_dict() == {"s5": 2.59, "bmi": 1.98, "s3": 1.01}
    s4 = WHY.table.loc["s4"]
    assert (round(s4.pull_alone, 2), round(s4.pull, 2), round(s4.enters_at)) == (6.54, 0.58, 840)
    assert WHY.at(839).table.weight["s4"] > 0
    assert WHY.table.loc["sex", ["pull_alone", "pull"]].tolist() == approx([0.65, -1], abs=0.005)


def test_the_what_ifs():
    assert "s4" in WHY.without("s5").kept
    lam = WHY.judgement.rescaled.lam
    assert lv.explain(X, y, lam=lam, standardize=False).table.verdict["s5"] == "scale"
    assert round(X.s5.std(), 2) == 0.52
    often = WHY.how_often_kept()
    assert often[["bmi", "s5", "s6"]].tolist() == [1, 1, 0.44]
    assert often["s4"] < 0.05
    assert round(WHY.table.pull["s6"], 2) == 0.93


def test_a_plain_lasso_cv_earns_two_notes():
    edge, scales = lv.explain(X, y, model=LassoCV().fit(X, y)).notes
    assert "smallest value" in edge
    assert "different scales" in scales


def test_exercises():
    a, b = np.tile([[1, 1, -1, -1], [1, -1, 1, -1]], 10)
    pair = lv.explain(np.c_[a, 0.8 * a + 0.6 * b], 5 * a + b / 6, alpha=1).table
    assert [*pair.pull_alone, *pair.pull] == approx([5, 4.1, 1, 0.9])
    assert list(pair.verdict) == ["kept", "covered"]

    twice = lv.explain(TABLE.assign(again=TABLE.s5 / 2.3), "progression")
    twins = twice.table.loc[["s5", "again"]]
    assert (list(twins.verdict), list(twins.pull)) == (["twin"] * 2, approx([1, 1]))
    assert np.count_nonzero(twins.weight) == 1
    predictions = [why.X @ why.table.weight + why.intercept for why in (WHY, twice)]
    assert predictions[0] == approx(predictions[1])

    x = np.linspace(-1, 1, 101)
    assert lv.explain(x, x**2, lam=1).table.verdict.item() == "weak"
