"""The numbers and claims of chapter 8 that no cell computes, exercises included."""

import numpy as np
from pytest import approx  # noqa: PT013

import lassoviz as lv
from lassoviz import figures
from lassoviz.maths.resampling import bootstrap_paths
from lassoviz.maths.selection.folds import splits
from lassoviz.maths.simulation import TRUTH, Simulation
from tests.prose.reading import checked_prose

X, y = lv.diabetes()
NAMES = np.array(lv.diabetes().names)
CV = lv.cross_validate(X, y)
WORLD = Simulation()


def window(world):
    ((low, high),) = world.right_ranges
    return high / low


def test_the_numbers():
    top = lv.lambda_max(X, y)
    grid = np.count_nonzero(CV.path.at(np.geomspace(100_000, 100, 20)), axis=1)
    best, true = WORLD.path.at([WORLD.lam_best, figures.known_truth(lam="true features").lam])
    worlds = [Simulation(seed=seed) for seed in range(300)]
    luck = np.array([2 * (w.y - w.X @ TRUTH) @ w.X[:, 3:] for w in worlds])
    shrinkage = np.mean([TRUTH - world.path.at(60) for world in worlds], axis=0)[:3].mean()
    kept = np.array([path.at(CV.lam_1se) != 0 for path in bootstrap_paths(X, y)])
    votes, chosen = dict(zip(NAMES, kept.sum(axis=0), strict=True)), CV.path.at(CV.lam_1se) != 0
    refit = WORLD.path.at(90)
    refit[refit != 0] = lv.ridge(WORLD.X[:, refit != 0], WORLD.y, 0)
    with checked_prose(8) as text:
        text.given(10, 30, 40, 60, 90, 100, 200, 100_000, len(y), len(y) - 30)
        text.says("Only {} of the twenty … The other {} work", (grid > 0).sum(), (grid == 0).sum())
        text.says("more than {} features", grid.max())
        text.says(
            "{} of the twenty fits land above", (np.linspace(top, top / 1000, 20) > 100).sum()
        )
        text.says("round the {} of the whole table", top)
        text.says("and {} features go, yet the error rises by just {}%",
                  np.count_nonzero(CV.path.at(CV.lam_best)) - chosen.sum(),
                  100 * (CV.error[CV.lambdas == CV.lam_1se][0] / CV.error.min() - 1))  # fmt: skip
        text.says("best, {} false features have", np.count_nonzero(best[3:]))
        text.says(
            "is {} times what it was", WORLD.avoidable_error(true) / WORLD.avoidable_error(best)
        )
        text.says(r"\sqrt{n} ≈ {}", approx(luck.std(), rel=0.03))
        text.says("out takes λ ≈ {}", approx(abs(luck).max(axis=1).mean(), rel=0.1))
        text.says("takes about {} off each", shrinkage)
        text.says("By 0.5 the decoy")
        text.says("with no others, in only {}.", (kept == chosen).all(axis=1).sum())
        text.says("{} features never miss", (kept.sum(axis=0) == 50).sum())
        text.says("sex is dropped {} times", 50 - votes["sex"])
        text.says("You chose λ = {}", CV.lam_1se)
        text.says("she needs λ = {}", 3 * round(CV.lam_1se, 1))
        text.says(
            "= {}/{} ≈ {}", CV.lam_1se, 2 * len(y), lv.to_convention(CV.lam_1se, "sklearn", len(y))
        )
        text.says(r"At λ_{\max} = {}", top)
        text.says("Only {} are. … above {},", (CV.fold_lambda_max <= top).sum(), top)
        text.says("It takes λ ≈ {} to empty", CV.fold_lambda_max.max())
        text.says("best Lasso, {}", float(WORLD.avoidable_error(best)))
        text.says("about {}, against {} before", *WORLD.avoidable_error([refit, WORLD.path.at(90)]))
    assert (votes["s3"], abs(votes["s6"] - 25) < 4, chosen[NAMES == "s6"].any()) == (
        49,
        True,
        False,
    )
    assert np.flatnonzero(true).tolist() == [0, 1, 2]
    assert np.mean([world.path.at(world.lam_best)[3:].any() for world in worlds[:100]]) > 0.9
    assert 60 < CV.lam_1se / CV.lam_best < 70


def test_the_questions_are_answered_as_the_figures_show():
    for make, words in (
        (figures.cross_validation, "keeps {} of 10"),
        (figures.known_truth, "and {} of the 17"),
        (figures.resampled, "comes up in {} of 50"),
    ):
        asked = make().scene.prediction()
        assert words.format(asked.guess.right) in make(**asked.reveal).caption


def test_four_times_the_rows_about_doubles_the_best_lambda():
    bests = [
        np.median([Simulation(2, n, 0, k).lam_best for k in range(80)]) for n in (60, 240, 960)
    ]
    assert np.divide(bests[1:], bests[:-1]) == approx(2, abs=0.3)


def test_thirty_patients():
    path = lv.fit_path(X[:30], y[:30]).path
    assert not path.at(300).any()
    cv = lv.cross_validate(X[:30], y[:30])
    assert cv.error[-1] > 2 * cv.error.min()


def test_the_folds_disagree():
    assert np.ptp(CV.fold_errors[:, -1]) > CV.error.min() / 2
    choices = CV.lambdas[CV.fold_errors.argmin(axis=1)]
    assert choices.max() > 50 * choices.min()


def test_doubling_the_rows_halves_the_bite():
    dots = lv.blue_dots()
    twice = lv.Univariate(np.tile(dots.x, 2), np.tile(dots.y, 2))
    assert twice.weight(350) == approx((2 * dots.Dxy - 350 / 2) / (2 * dots.Sx))


def test_noise_narrows_the_window_and_rows_widen_it():
    assert window(Simulation(noise=4)) < window(WORLD) < window(Simulation(rows=200))
    assert not Simulation(rows=40).right_ranges


def test_the_decoy_feels_three_rho_lambda():
    for rho in (0.1, 0.3):
        world = Simulation(rows=100_000, correlation=rho)
        assert world.path.pulls(100_000)[3] == approx(3 * rho * 100_000, abs=3000)
        assert world.right_ranges
    assert not Simulation(rows=200, correlation=0.35).right_ranges
    ((low, high),) = Simulation(rows=200).right_ranges
    w = Simulation(rows=200, correlation=0.5).path.at((low * high) ** 0.5)
    assert np.flatnonzero(w).tolist() == [0, 1, 3]


def test_rows_defeat_a_weak_decoy_but_not_a_strong_one():
    def successes(rho):
        return sum(bool(Simulation(2, 5000, rho, seed).right_ranges) for seed in range(20))

    assert successes(0.25) == 20
    assert successes(0.4) < 10


def test_a_good_decoy_survives_resampling():
    world = Simulation(rows=200, correlation=0.55)
    assert all(path.at(200)[3] for path in bootstrap_paths(world.X, world.y))


def test_three_copies_of_each_row():
    X3, y3, patients = np.tile(X, (3, 1)), np.tile(y, 3), np.tile(np.arange(442), 3)
    assert lv.lasso_path(X3, y3).at(639.3) == approx(CV.path.at(213.1))
    leaks = [np.isin(patients[s.test], patients[s.train_rows(1326)]) for s in splits(10, 1326, 0)]
    assert np.concatenate(leaks).mean() > 0.98
    honest = lv.cross_validate(X3, y3, groups=patients)
    assert lv.cross_validate(X3, y3).error.min() < honest.error.min()
