"""What the explorer draws and says, against algebra done on the table itself."""

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import Lasso

import lassoviz as lv
from lassoviz.scenes.explorer.waterfall import waterfall
from lassoviz.scenes.scene import Stage
from tests.scenes.survey import every_stop, faults_in_rooms, mentions, out_of_view, untidiness
from tests.verdicts.clinic import MIXTURES
from tests.verdicts.clinic import TABLE as CLINIC

TABLE = lv.diabetes().table
X, y = TABLE.iloc[:, :-1], TABLE.progression
Z = (X - X.mean()) / X.std(ddof=0)


def fitted(Z, lam):
    return Lasso(lam / (2 * len(Z)), tol=1e-12, max_iter=10**6).fit(Z, y)


@pytest.fixture(scope="module")
def figure():
    return lv.explore(TABLE, "progression", feature="S4")


def test_every_stop_draws_the_pulls_of_the_fit(figure):
    for state, picture in every_stop(figure):
        lam, j = state["lam"], list(X).index(state["feature"])
        w = figure.scene.fitting.fitted.path.at(lam) * X.std(ddof=0)
        pull = 2 * Z.iloc[:, j] @ (y - y.mean() - Z @ w)
        assert picture.drawn(f"pull {j}")[1, 0] == pytest.approx(pull / lam, abs=1e-6)
        assert picture.drawn("now")[1, 0] == pytest.approx(pull, abs=1e-4)
        assert bool(len(picture.drawn("exactly zero"))) == (w.iloc[j] == 0)
        assert f"keeps {np.count_nonzero(w)} of 10" in picture.caption


@pytest.mark.parametrize("feature", ["s4", "bmi"])
@pytest.mark.parametrize("lam", [300, 5000])
def test_the_waterfall_leads_from_alone_to_now_by_each_rivals_amount(figure, feature, lam):
    w = fitted(Z, lam).coef_
    alone, *steps, now = waterfall(figure.scene.judged(lam), list(X).index(feature))
    assert alone.end == pytest.approx(2 * Z[feature] @ y)
    assert steps[-1].end == pytest.approx(now.end)
    for _, start, end, k in steps:
        if k is not None:
            assert start - end == pytest.approx(2 * Z[feature] @ Z.iloc[:, k] * w[k], rel=1e-5)


def test_each_what_if_says_what_a_refit_finds(figure):
    without = pd.Series(fitted(Z.drop(columns="s5"), figure.lam).coef_, X.columns.drop("s5"))
    ending = figure.caption.partition("Without s5, s4 would")[2]
    assert mentions(ending, without["s4"] / X.s4.std(ddof=0))
    often = lv.explain(TABLE, "progression").how_often_kept()
    picture = figure.picture(what_if="resample")
    assert picture.drawn("share 1")[1, 0] == pytest.approx(often["sex"])
    assert 0 < often["sex"] < 1
    raw = fitted(X, figure.scene.opening.rescaled.lam).coef_
    dropped = X.columns[(raw == 0) & figure.scene.opening.is_kept]
    said = figure.picture(what_if="don't standardize").caption.rpartition("drop")[2]
    assert len(dropped)
    assert all(name in said for name in dropped)


def random_table(n, names):
    rng = np.random.default_rng(1)
    table = pd.DataFrame(rng.normal(size=(n, len(names))) + rng.normal(size=(n, 1)), columns=names)
    return table.assign(y=table.iloc[:, :3].sum(axis=1) + rng.normal(size=n))


ODD = ["<b>x</b>", "cost $ per $", "_id", "=A1", "体重", "a very long name " * 6 + "indeed"]
AWKWARD = {
    "one feature": (random_table(30, ["a"]), {}),
    "too few rows to cross-validate": (random_table(6, ["a", "b"]), {"lam": 0}),
    "nothing kept": (random_table(30, ["a", "b"]), {"lam": 1e6}),
    "only a constant": (random_table(30, ["a"]).assign(a=1), {}),
    "wide": (random_table(20, [f"wavelength {j}" for j in range(90)]), {"resample": False}),
    "odd": (random_table(40, ODD).assign(same=1, twin=lambda t: -t["_id"]), {"standardize": False}),
}


@pytest.mark.parametrize("kind", AWKWARD)
def test_awkward_tables_stay_legible(kind):
    table, settings = AWKWARD[kind]
    figure = lv.explore(table, "y", **settings)
    for state, picture in every_stop(figure, every=2 if kind == "odd" else 7):
        assert state["feature"] in picture.caption


def test_a_users_model_opens_on_its_own_weights():
    model = Lasso(5, tol=0.1).fit(X, y)
    figure = lv.explore(X, y, model=model, feature="bmi")
    assert figure.lam == 5 * 2 * len(X)
    assert f"bmi has weight {model.coef_[2]:.3g}." in figure.caption


def test_resampling_is_not_offered_where_it_would_stall_the_kernel():
    why = lv.explain(random_table(130, range(130)), "y", alpha=0.5)
    with pytest.raises(ValueError, match="what_if must be one of"):
        lv.explore(why).what_if = "resample"


@pytest.mark.parametrize("mixture", ["logistic", "logistic+l1_ratio+unpenalized+sample_weight"])
def test_other_objectives_are_drawn_truly_and_tidily(mixture):
    target, settings = MIXTURES[mixture]
    why = lv.explain(CLINIC, target, **settings)
    figure, j = lv.explore(why, feature="dose"), list(why.table.index).index("dose")
    for state, picture in every_stop(figure, every=9):
        is_kept = "dose" in why.at(state["lam"]).kept
        assert (picture.drawn(f"pull {j}")[1, 0] == pytest.approx(1, abs=1e-4)) >= is_kept
    assert "Its two curves" in figure.picture().words
    assert not faults_in_rooms(lv.figures.one_case(why), shortened=why.table.index)


@pytest.mark.parametrize("mixture", ["squared", "logistic+l1_ratio+unpenalized"])
def test_any_lambda_at_all_keeps_the_walls_in_view(mixture):
    target, settings = MIXTURES[mixture]
    for opening in (10, 1e308):
        figure = lv.explore(CLINIC, target, lam=opening, **settings)
        for what_if in figure.scene.controls[-1].options:
            picture = figure.picture(lam=1e308, what_if=what_if)
            assert not untidiness(picture) + out_of_view(picture)


def test_the_slider_reaches_the_lambda_at_which_any_feature_enters():
    table = random_table(40, [f"x{j}" for j in range(25)])
    why = lv.explain(table, "y")
    figure = lv.explore(why)
    stage = Stage(figure.scene)
    for name, entry in why.table.enters_at.items():
        assert entry in stage.stops(figure.scene.slider, figure.state | {"feature": name})
    assert figure.scene.view.low < why.table.enters_at.min()


def test_the_question_has_the_answer_that_the_waterfall_shows():
    figure = lv.figures.one_case()
    steps = waterfall(figure.scene.opening, list(X).index("s4"))[1:-1]
    assert figure.scene.prediction().guess.right == max(steps, key=lambda s: s.start - s.end).name
