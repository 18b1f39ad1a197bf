"""The numbers and claims of chapter 9, exercises included."""

import numpy as np
from pytest import approx  # noqa: PT013
from sklearn.linear_model import LassoCV
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import lassoviz as lv
from tests.prose.reading import checked_prose

TABLE = lv.diabetes().table
WHY = lv.explain(TABLE, "progression")
X, y = TABLE.drop(columns="progression"), TABLE.progression
CORRELATIONS = X.corrwith(y)
AMOUNTS = 2 * len(y) * X.corr()["s4"] * X.std(ddof=0) * WHY.table.weight / WHY.lam


def walk(seed):
    """The chapter's three steps: the model, its training rows, and its test score."""
    X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.25, random_state=seed)
    model = make_pipeline(StandardScaler(), LassoCV(cv=10)).fit(X_train, y_train)
    return model, (X_train, y_train), model.score(X_test, y_test)


def test_the_numbers():
    table, (s4, sex) = WHY.table, (WHY.table.loc[name] for name in ("s4", "sex"))
    scores = np.array([walk(seed)[2] for seed in range(20)])
    a, b = np.tile([[1, 1, -1, -1], [1, -1, 1, -1]], 10)
    pair = lv.explain(np.c_[a, 0.8 * a + 0.6 * b], 5 * a + b / 6, alpha=1).table
    with checked_prose(9) as text:
        text.says("progress of the disease, {}", CORRELATIONS["s4"])
        text.says("has the weakest, {}", CORRELATIONS["sex"])
        text.says("more than {} times as hard", int(s4.pull_alone))
        text.says(
            "s4 pulls {}λ. Then s5 takes {}λ and bmi takes {}λ. … takes only {}λ. … turn, {}λ is",
            *(s4.pull_alone, *AMOUNTS[["s5", "bmi", "s3"]], s4.pull),
        )
        text.says("drag λ below {}", s4.enters_at)
        text.says("a feeble +{}λ", sex.pull_alone)
        text.says("explains {}% of the variance", 100 * WHY.held_out["r2"])
        text.says("predicts {} more points", table.weight["bmi"])
        text.says("≈ {} times as long", len(y) ** 0.5)
        text.given(len(y))
        text.says(
            "entered at {}, and now enters at {}",
            *(lv.lambda_max(*lv.diabetes()), table.enters_at["bmi"]),
        )
        text.says("deviation is only {}", X.s5.std())
        text.says("with replacement, {} times", len(WHY.judgement.kept_in_resamples))
        text.says("kept in {}% of them", 100 * table.kept_share["s6"])
        text.says("{} patients are a small jury", len(y) - len(walk(0)[1][1]))
        text.says("The second pulls {}λ alone", pair.pull_alone.iloc[1])
        text.says("it takes {}λ from the second", pair.pull_alone.iloc[1] - pair.pull.iloc[1])
        text.says("That leaves {}λ", pair.pull.iloc[1])
        text.given(0.8)
        text.says("from 0 to {}. How", len(scores) - 1)
        text.says(
            "runs from {} to {}, with a mean of {}", scores.min(), scores.max(), scores.mean()
        )
    assert list(pair.verdict) == ["kept", "covered"]
    assert scores.argmin() == 0


def test_the_puzzle():
    assert list(CORRELATIONS.abs().sort_values(ascending=False).index[3::6]) == ["s4", "sex"]
    assert ("sex" in WHY.kept, "s4" in WHY.kept) == (True, False)
    assert X.corr()["s4"].drop("s4").abs().idxmax() == "s3"
    assert WHY.at(839).table.weight["s4"] > 0 > WHY.table.weight["sex"]


def test_verdicts_turn_weak_as_lambda_grows():
    def weak(lam):
        return list(WHY.at(lam).table.query("verdict == 'weak'").index)

    assert set(WHY.table.verdict) == {"kept", "covered"}
    assert weak(1.001 * WHY.table.enters_at["sex"]) == ["sex"]
    assert len(weak(13_000)) < len(weak(30_000)) < len(weak(40_000)) == 10


def test_the_what_ifs():
    assert "s4" in WHY.without("s5").kept
    raw = lv.explain(X, y, lam=WHY.judgement.rescaled.lam, standardize=False)
    assert raw.table.verdict["s5"] == "scale"
    often = WHY.how_often_kept()
    assert often[["bmi", "s5"]].tolist() == [1, 1]
    assert often["s4"] < 0.05
    assert WHY.table.close_call["s6"]
    assert any("s6" in lv.explain(X, y, seed=seed).kept for seed in range(20))


def test_scikit_learns_fit_gives_another_reason():
    model, rows, _ = walk(0)
    why = lv.explain(*rows, model=model)
    assert why.alpha < WHY.alpha
    assert "covered by s3 " in why.table.reason["s4"]
    assert why.table.kept_share["s4"] > 0.25


def test_exercises():
    twice = lv.explain(TABLE.assign(again=TABLE.s5 / 2.3), "progression")
    twins = twice.table.loc[["s5", "again"]]
    assert (list(twins.verdict), list(twins.pull)) == (["twin"] * 2, approx([1, 1]))
    assert np.count_nonzero(twins.weight) == 1
    assert twice.predict(TABLE.assign(again=TABLE.s5 / 2.3)) == approx(WHY.predict(TABLE))

    x = np.linspace(-1, 1, 101)
    assert lv.explain(x, x**2, lam=1).table.verdict.item() == "weak"
