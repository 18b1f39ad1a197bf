"""Verdicts on data whose truth is known, and their numbers against plain algebra."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from sklearn.linear_model import Lasso, LinearRegression

import lassoviz as lv
from lassoviz.maths.objective import Solution
from lassoviz.verdicts.chance import luckiest_share
from lassoviz.verdicts.judgement import Judgement
from lassoviz.verdicts.phrases import ratio
from lassoviz.verdicts.reasons import reason
from lassoviz.verdicts.rivals import holding_down

N = 200


def unrelated(k, seed=0):
    """k columns with mean 0, variance 1, and no correlation at all."""
    raw = np.random.default_rng(seed).normal(size=(N, k))
    return np.linalg.qr(raw - raw.mean(axis=0))[0].T * N**0.5


A, B, C, D, NOISE = unrelated(5)


def explain(y, alpha, standardize=True, **columns):
    return lv.explain(pd.DataFrame(columns), y, alpha=alpha, standardize=standardize)


def test_each_kind_of_zero_is_told_apart():
    why = explain(
        3 * A + 2 * B + 0.2 * C + NOISE,
        alpha=0.5,
        cause=10 * A + 7,
        echo=0.8 * A + 0.6 * D,
        celsius=B,
        fahrenheit=1.8 * B + 32,
        faint=C,
        fixed=np.full(N, 0.1),
    )
    assert list(why.table.verdict) == ["kept", "covered", "twin", "twin", "weak", "constant"]
    cause, echo, celsius, fahrenheit, faint, _ = why.table.itertuples()
    assert cause.weight == pytest.approx(0.25)
    assert "Shrunk by 17%: least squares on the kept features gives 0.3." in cause.reason
    assert (echo.pull_alone, echo.pull) == pytest.approx((4.8, 0.8))
    assert "covered by cause (correlation 0.80)." in echo.reason
    assert "with fahrenheit" in celsius.reason
    assert "with celsius" in fahrenheit.reason
    assert faint.enters_at == pytest.approx(2 * N * 0.2)
    assert "enters below λ = 80 (alpha = 0.2)" in faint.reason
    assert why.table.enters_at[["echo", "fixed"]].isna().all()


def test_a_feature_that_only_cancels_anothers_noise_is_useful_only_beside_it():
    why = explain(A, alpha=0.05, reading=A + B, drift=B)
    assert why.table.pull_alone["drift"] == pytest.approx(0, abs=1e-9)
    assert "Useful only beside others, chiefly reading (correlation 0.71)" in why["drift"]
    assert "Useful only" not in why["reading"]


def test_scale_is_blamed_only_where_standardizing_would_help():
    columns = {"grams": 1000 * A, "tonnes": B / 1000, "idle": C / 1000, "kilos": A}
    columns["echo"] = (2 * A + D) / 1000
    why = explain(A + B + NOISE, alpha=100, standardize=False, **columns)
    assert list(why.table.verdict) == ["kept", "scale", "weak", "scale", "scale"]
    assert "though covered by others" in why["echo"]
    assert "would add tonnes." in why.notes[0]
    assert "scale" not in list(explain(A + B + NOISE, alpha=0.1, **columns).table.verdict)


def test_calls_within_a_tenth_of_lambda_are_close():
    why = explain(1.2 * A + 1.05 * B + 0.95 * C + 0.8 * D, alpha=1, a=A, b=B, c=C, d=D)
    assert list(why.table.close_call) == [False, True, True, False]
    assert list(why.table.reason.str.contains("close call")) == [False, True, True, False]


def test_at_most_three_rivals_are_named():
    parts = unrelated(7, seed=1)
    columns = {f"part{k}": part for k, part in enumerate(parts[:6])}
    why = explain(
        parts[:6].sum(axis=0), 0.93, blur=parts[:6].sum(axis=0) + 5.8 * parts[6], **columns
    )
    assert why.table.reason["blur"].count("part") == 3
    assert "among others" in why["blur"]


def test_diabetes_entries_and_exit_are_those_of_the_published_path():
    why = lv.explain(lv.diabetes().table, "progression", lam=3.5 * 442**0.5)
    order = why.table.enters_at.sort_values(ascending=False).index
    assert " ".join(order) == "bmi s5 bp s3 sex s6 s1 s4 s2 age"
    assert (why.table.exits_at.dropna() / 442**0.5).round(2).to_dict() == {"s3": 4.36}
    assert "It left at λ = 91.8 (alpha = 0.104) and returns below λ = 55.1" in why["S3"]


@settings(max_examples=25)
@given(st.integers(0, 99), st.sampled_from([(40, 5), (12, 30)]), st.booleans(), st.floats(0.03, 2))
def test_the_numbers_agree_with_scikit_learn_and_add_up(seed, shape, standardize, alpha):
    rng = np.random.default_rng(seed)
    X = (rng.normal(size=shape) + rng.normal(size=(shape[0], 1))) * rng.uniform(0.5, 4, shape[1])
    y = X[:, 0] - X[:, 1] + rng.normal(size=len(X)) + 5
    why = lv.explain(X, y, alpha=alpha, standardize=standardize, resample=False)
    scales = X.std(axis=0) if standardize else 1
    Z = (X - X.mean(axis=0)) / scales
    theirs = Lasso(alpha, tol=1e-13, max_iter=10**6).fit(Z, y)
    assert why.table.weight.to_numpy() == pytest.approx(theirs.coef_ / scales, abs=1e-6)
    assert X @ why.table.weight + why.intercept == pytest.approx(theirs.predict(Z), abs=1e-6)
    pulls = 2 * Z.T @ (y - theirs.predict(Z))
    assert why.table.pull.to_numpy() == pytest.approx(pulls / why.lam, abs=1e-5)
    judgement, kept = why.judgement, why.judgement.kept
    amounts = 2 * (Z[:, 2] @ Z) * theirs.coef_
    assert judgement.amounts[1][:, 2] == pytest.approx(amounts[kept], abs=1e-3)
    if kept.size:
        refit = LinearRegression().fit(X[:, kept], y)
        assert why.table.refit.to_numpy()[kept] == pytest.approx(refit.coef_, rel=1e-5, abs=1e-6)
    matched = lv.explain(X, y, lam=judgement.rescaled.lam, standardize=not standardize)
    misses = [y - X @ each.table.weight - each.intercept for each in (why, matched)]
    assert misses[0] @ misses[0] == pytest.approx(misses[1] @ misses[1], rel=1e-5)


def test_the_default_is_the_cautious_lambda_and_says_what_the_best_would_keep():
    table = lv.diabetes().table
    why = lv.explain(table, "progression")
    cv = lv.cross_validate(table.iloc[:, :-1], table.progression, standardize=True)
    best = why.at("best")
    assert (why.lam, best.lam) == pytest.approx((cv.lam_1se, cv.lam_best))
    assert why.alpha == pytest.approx(why.lam / (2 * 442))
    added = set(best.kept) - set(why.kept)
    assert added
    assert all(name in why.outline().setting for name in added)


def test_removing_a_rival_lets_its_echo_in():
    why = explain(3 * A + NOISE, alpha=0.5, cause=A, echo=0.8 * A + 0.6 * D)
    assert why.without("cause").table.weight.to_dict() == pytest.approx({"echo": 2.4 - 0.5})


def test_resampling_tells_sure_things_from_toss_ups():
    why = explain(3 * A + 0.5 * B + NOISE, alpha=0.5, sure=A, edge=B, idle=C)
    assert why.how_often_kept().to_dict() == pytest.approx(
        {"sure": 1, "edge": 0.5, "idle": 0}, abs=0.2
    )


@pytest.mark.parametrize("alpha", [0, 1e6])
def test_the_two_ends_of_the_path_have_reasons_too(alpha):
    why = explain(A + B + NOISE, alpha, a=A, b=B, both=A + B, idle=C)
    assert bool(why.kept) == (alpha == 0)
    assert "nan" not in repr(why)
    assert 'A zero does not mean "unrelated"' in " ".join(repr(why).split())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"lam": "tiny"}, "'best' or '1se'"),
        ({"lam": -1}, "negative"),
        ({"alpha": np.nan}, "alpha is NaN"),
        ({"lam": 1, "alpha": 1}, "not both"),
        ({}, "cannot be chosen by cross-validation"),
    ],
)
def test_a_bad_lambda_is_refused(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        lv.explain(A[:8], B[:8], **arguments)


@given(st.floats(0.9, 1.1).filter(lambda x: abs(x - 1) > 1e-6))
def test_rounding_never_moves_a_pull_onto_the_wall(value):
    assert np.sign(float(ratio(value)) - 1) == np.sign(value - 1)


def test_a_lambda_too_large_to_square_keeps_nothing():
    why = lv.explain(lv.diabetes().table, "progression", lam=1e200, standardize=False)
    assert set(why.table.verdict) == {"weak"}


def test_noise_is_seldom_called_covered_and_a_stand_in_still_is():
    verdicts = []
    for seed in range(20):
        rng = np.random.default_rng(seed)
        table = pd.DataFrame(rng.normal(size=(N, 11))).add_prefix("x")
        y = 3 * table.x0 + 0.3 * rng.normal(size=N)
        table["stand-in"] = table.x0 + rng.normal(size=N)
        found = lv.explain(table, y.to_numpy(), alpha=0.1, resample=False).table
        assert found.verdict["stand-in"] == "covered"
        assert found.reason[found.verdict == "weak"].str.contains("No more than chance").all()
        verdicts += list(found.verdict[1:11])
    assert verdicts.count("covered") <= 0.07 * len(verdicts)


@pytest.mark.parametrize("freedom", [1, 2, 7.5, 40, 2_000_000])
@pytest.mark.parametrize("columns", [1, 9])
def test_what_noise_can_explain_is_a_beta_quantile(columns, freedom):
    chances = [0.05, 0.001, 1e-5]
    expected = stats.beta.isf(chances, columns / 2, freedom / 2)
    assert luckiest_share(columns, freedom, chances) == pytest.approx(expected, rel=1e-4)


def test_a_variable_of_noise_gets_no_more_luck_for_having_many_levels():
    covered = 0
    for seed in range(20):
        zone = np.random.default_rng(seed).choice(list("abcdefghijklmno"), N)
        why = lv.explain(pd.DataFrame({"a": A, "zone": zone}), A, alpha=0.01, resample=False)
        covered += why.variables.verdict["zone"] == "covered"
    assert covered <= 2


def test_the_rival_named_is_the_one_whose_removal_lets_a_feature_in():
    # `big` takes the most from the pull of `echo`, but would leave it to `near` to take instead.
    near = 0.8 * A + 0.6 * B
    why = explain(5 * A + near + NOISE, 0.1, big=A, near=near, echo=0.99 * near + 0.141 * C)
    takes_most = why.judgement.amounts[1][:, 2].argmax()
    assert why.table.index[takes_most] == "big"
    assert "covered by near (correlation 0.99)." in why.table.reason["echo"]
    assert "echo" in why.without("near").kept
    assert "echo" not in why.without("big").kept
    assert "Refitted without near, the model does keep it." in why["echo"]


def test_kept_neighbours_in_a_spectrum_are_named_however_small_their_weights():
    peak = 0.6 * A + 0.8 * B
    left, right = 0.99 * peak + 0.141 * C, 0.99 * peak - 0.141 * C
    why = explain(5 * A + 0.4 * peak, 0.1, far=A, left=left, right=right, mid=0.98 * peak + 0.2 * D)
    assert why.kept == ["far", "left", "right"]
    assert all(f"{name} (" in why.table.reason["mid"] for name in ("left", "right"))
    assert "mid" in why.without("left", "right").kept


def test_noise_that_is_the_same_throughout_a_group_is_still_chance():
    covered = {"rows": 0, "groups": 0}
    for seed in range(10):
        rng, group = np.random.default_rng(seed), np.arange(N) % 20
        table = pd.DataFrame(rng.normal(size=(20, 10))[group]).assign(
            y=lambda t: t[0] + 0.1 * NOISE
        )
        for name, groups in [("rows", None), ("groups", group)]:
            why = lv.explain(table, "y", alpha=0.05, groups=groups)
            covered[name] += why.judgement.verdicts.count("covered")
    assert covered["groups"] <= 8 < 30 < covered["rows"]


def test_a_kept_feature_may_be_luck_just_when_both_its_t_tests_fail():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(60, 12)) + 0.5 * rng.normal(size=(60, 1))
    y = 2 * X[:, 0] - 0.6 * X[:, 1] + rng.normal(size=60)
    why = lv.explain(X, y, alpha=0.01, resample=False)
    kept = why.judgement.kept
    design = np.c_[X[:, kept], np.ones(60)]
    weights, (squares,), *_ = np.linalg.lstsq(design, y)
    freedom = 60 - design.shape[1]
    t = weights / np.sqrt(squares / freedom * np.linalg.inv(design.T @ design).diagonal())
    fails_alone = np.array([stats.pearsonr(X[:, j], y).pvalue > 0.05 for j in kept])
    expected = fails_alone & (abs(t[:-1]) < stats.t.ppf(0.975, freedom))
    assert why.table.reason.iloc[kept].str.contains("may be luck").tolist() == expected.tolist()
    assert 0 < expected.sum() < fails_alone.sum()


def test_the_greedy_rivals_are_those_found_by_refitting():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(60, 9)) + rng.normal(size=(60, 1))
    gram, kept, sizes = X.T @ X, np.arange(5), rng.uniform(1, 2, 5)

    def gain(j, removed):
        rest = np.delete(kept, removed)
        lost = gram[:, removed] @ sizes[removed]
        return lost[j] - gram[j, rest] @ np.linalg.solve(gram[np.ix_(rest, rest)], lost[rest])

    found = holding_down(gram[kept], kept, sizes, 0, np.full(9, 1e9))
    for j in range(5, 9):
        removed = []
        for _ in range(3):
            removed.append(max(set(kept) - set(removed), key=lambda k: gain(j, [*removed, k])))
        assert found.rows[:, j].tolist() == removed
    assert not found.suffice.any()


def test_when_nothing_is_kept_that_is_the_answer():
    why = explain(0.53 * A + 0.25 * NOISE, alpha=1, a=A, b=B)
    assert "alpha = 1 is above 0.53, where everything is zero." in why.outline().performance
    assert "The penalty is too high" in why.table.reason["a"]
    assert "too weak" not in repr(why).lower()
    noise = lv.explain(pd.DataFrame({"a": A, "b": B + 0.02 * NOISE}), NOISE)
    assert not noise.kept
    assert "Nothing beat predicting the mean" in noise.outline().performance
    assert "Nothing beat predicting the mean" in noise["b"]
    assert not noise.table.close_call.any()
    assert noise.held_out["r2"] < 0


def test_a_model_of_noise_is_said_not_to_predict():
    rng = np.random.default_rng(1)
    why = lv.explain(rng.normal(size=(50, 20)), rng.normal(size=50), alpha=0.02)
    assert "does not clearly beat predicting the mean" in why.outline().performance
    assert "may be noise" in why[why.kept[0]]


@pytest.mark.parametrize("labels", ["ABCD", "DCBA", "BADC"])
def test_a_baseline_is_called_one_and_a_tie_is_called_a_tie(labels):
    group, y = np.repeat(list(labels), 50), np.repeat([0.0, 1, 4, 6], 50) + 0.1 * NOISE
    why = explain(y, 0.05, group=group)
    assert sorted(why.table.verdict) == ["baseline", "kept", "kept", "kept"]
    assert why.table.reason.str.contains("a tie").all()
    assert not why.table.reason.str.contains("never enters").any()
    assert "a tie" in why["group"]
    uneven = explain(y[20:], 0.05, group=group[20:])
    assert "baseline" in set(uneven.table.verdict)
    assert "a tie" not in uneven["group"]


def test_a_tied_level_is_not_made_to_look_unsteady():
    why = explain(np.repeat([0.0, 1, 4, 6], 50) + 0.1 * NOISE, 0.05, group=np.repeat([*"ABCD"], 50))
    assert not any("resamples" in why[name] for name in why.table.index)
    assert "100% of resamples" in why["group"]


def test_the_level_that_is_left_over_is_not_said_never_to_enter():
    group = np.repeat([*"ABC"], [60, 80, 60])
    why = explain(A + np.repeat([-0.3, 0, 0.3], [60, 80, 60]), 0.5, a=A, group=group)
    assert "ends as the baseline of group" in why.table.reason["group=B"]


def test_a_variable_is_not_called_chance_while_any_level_is_more():
    group = np.repeat([*"ABCD"], 50)
    # Beside `a`, level B pulls hardest. Alone it has no link with y, and level A has.
    is_a, is_b = (group == "A") - 0.25, (group == "B") - 0.25
    blur = B - pd.Series(B).groupby(group).transform("mean").to_numpy()
    y = 2 * blur + is_a + is_b / 3
    why = explain(y, 0.4, a=y + 0.8 * is_b, group=group)
    assert why.table.pull.iloc[1:].abs().idxmax() == "group=B"
    assert "No more than chance" in why.table.reason["group=B"]
    assert "chance" not in why["group"]


def test_a_call_is_close_by_where_a_feature_enters_and_not_by_its_pull():
    why = explain(3 * A + 0.01 * B, 0.5, cause=A, echo=0.99 * A + 0.141 * B)
    assert why.table.pull["echo"] > 0.99
    assert why.table.enters_at["echo"] < why.lam / 3
    assert not why.table.close_call["echo"]


def test_what_flips_with_the_folds_is_a_close_call():
    table = lv.diabetes().table
    why = lv.explain(table, "progression", resample=False)
    fates = [set(lv.explain(table, "progression", seed=seed).kept) for seed in range(20)]
    flips = set.union(*fates) - set.intersection(*fates)
    assert flips
    assert flips == set(why.table.index[why.table.close_call])


def test_a_weight_of_mere_rounding_is_zero():
    fitting = explain(A + 0.5 * B, 0.5, a=A, b=B).fitting
    solution = Solution(N * 1.0, np.array([0.5, 2e-14]), 0.0)
    judgement = Judgement(fitting, solution)
    assert judgement.weights.tolist() == [0.5, 0]
    assert judgement.verdicts == ["kept", "weak"]


def test_a_zero_whose_pull_is_past_the_wall_is_never_called_covered():
    fitting = explain(3 * A, 0.5, cause=A, echo=0.8 * A + 0.6 * D).fitting
    judgement = Judgement(fitting, Solution(N * 1.0, np.array([1.0, 0]), 0.0))
    assert judgement.verdicts == ["kept", "overlooked"]


def test_a_skewed_target_is_the_first_thing_said():
    assert "is skewed" in explain(np.random.default_rng(0).exponential(size=N), 0.1, a=A).notes[0]
    assert not explain(A + NOISE, 0.1, a=A).notes


def test_a_fit_too_good_to_be_true_is_questioned():
    assert "gives the answer away" in explain(A + B, 1e-3, a=A, b=B).outline().performance


def test_another_solvers_zero_is_not_said_to_enter_above_its_own_lambda():
    fitting = explain(A + 0.002 * B, 0.5, a=A, b=0.99995 * A + 0.01 * B).fitting
    exact = Judgement.at(fitting, N * 1.0)
    assert exact.is_kept.tolist() == [True, False]
    swapped = Judgement(fitting, exact.solution._replace(weights=exact.weights[::-1]))
    assert reason(swapped, 0).endswith("The exact Lasso at this λ keeps it.")
