"""The numbers and claims of chapter 8 that no cell computes, exercises included."""

import numpy as np
from pytest import approx  # noqa: PT013

import lassoviz as lv
from lassoviz import figures
from lassoviz.maths.resampling import bootstrap_paths
from lassoviz.maths.selection.folds import splits
from lassoviz.maths.simulation import TRUTH, Simulation

X, y = lv.diabetes()
NAMES = np.array(lv.diabetes().names)
CV = lv.cross_validate(X, y)
WORLD = Simulation()


def window(world):
    ((low, high),) = world.right_ranges
    return high / low


def test_thirty_patients():
    path = lv.fit_path(X[:30], y[:30]).path
    assert not path.at(300).any()
    cv = lv.cross_validate(X[:30], y[:30])
    assert cv.error[-1] > 2 * cv.error.min()


def test_grids():
    sizes = np.count_nonzero(CV.path.at(np.geomspace(100_000, 100, 20)), axis=1)
    assert (np.count_nonzero(sizes), sizes.max()) == (9, 7)
    top = 2 * abs(y @ X).max()
    assert round(top) == 1899
    assert (np.linspace(top, top / 1000, 20) > 100).sum() == 19


def test_the_folds_disagree():
    assert np.ptp(CV.fold_errors[:, -1]) > CV.error.min() / 2
    choices = CV.lambdas[CV.fold_errors.argmin(axis=1)]
    assert choices.max() > 50 * choices.min()


def test_doubling_the_rows_halves_the_bite():
    dots = lv.blue_dots()
    twice = lv.Univariate(np.tile(dots.x, 2), np.tile(dots.y, 2))
    assert twice.weight(350) == approx((2 * dots.Dxy - 350 / 2) / (2 * dots.Sx))


def test_the_two_choices():
    best, simple = CV.path.at([CV.lam_best, CV.lam_1se]) != 0
    assert best.sum() == 9
    assert set(NAMES[simple]) == {"bmi", "s5", "bp", "s3", "sex"}
    assert 60 < CV.lam_1se / CV.lam_best < 70
    assert CV.error[CV.lambdas == CV.lam_1se] / CV.error.min() == approx(1.05, abs=0.005)


def test_the_oracle_keeps_false_features():
    figure = figures.known_truth()
    marks = figure.scene.landmarks(figure.state)["lam"]
    best, true = WORLD.path.at([marks["predicts best"], marks["true features"]])
    assert np.count_nonzero(best[3:]) == 6
    assert np.flatnonzero(true).tolist() == [0, 1, 2]
    assert round(float(WORLD.avoidable_error(true)) / WORLD.avoidable_error(best)) == 6
    worlds = [Simulation(seed=seed) for seed in range(100)]
    assert np.mean([world.path.at(world.lam_best)[3:].any() for world in worlds]) > 0.9


def test_the_wall_and_the_shrinkage():
    worlds = [Simulation(seed=seed) for seed in range(300)]
    pulls = np.array([2 * (w.y - w.X @ TRUTH) @ w.X[:, 3:] for w in worlds])
    assert pulls.std() == approx(31, rel=0.05)
    assert abs(pulls).max(axis=1).mean() == approx(60, rel=0.1)
    shrinkage = np.mean([TRUTH - world.path.at(60) for world in worlds], axis=0)
    assert shrinkage[:3] == approx(0.5, abs=0.08)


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


def test_resamples():
    kept = np.array([path.at(CV.lam_1se) != 0 for path in bootstrap_paths(X, y)])
    assert (kept == (CV.path.at(CV.lam_1se) != 0)).all(axis=1).sum() == 15
    votes = dict(zip(NAMES, kept.sum(axis=0), strict=True))
    expected = {"bmi": 50, "s5": 50, "bp": 50, "s3": 49, "sex": 40, "s6": 24}
    assert {name: votes[name] for name in expected} == expected


def test_a_good_decoy_survives_resampling():
    world = Simulation(rows=200, correlation=0.55)
    assert all(path.at(200)[3] for path in bootstrap_paths(world.X, world.y))


def test_three_copies_of_each_row():
    X3, y3, patients = np.tile(X, (3, 1)), np.tile(y, 3), np.tile(np.arange(442), 3)
    assert round(CV.lam_1se, 1) == 213.1
    assert lv.lasso_path(X3, y3).at(639.3) == approx(CV.path.at(213.1))
    assert round(lv.to_convention(639.3, "sklearn", len(y3)), 3) == 0.241
    leaks = [np.isin(patients[s.test], patients[s.train_rows(1326)]) for s in splits(10, 1326, 0)]
    assert np.concatenate(leaks).mean() > 0.98
    honest = lv.cross_validate(X3, y3, folds=patients % 10)
    assert lv.cross_validate(X3, y3).error.min() < honest.error.min()


def test_half_of_the_rounds_are_not_empty_at_lambda_max():
    assert (CV.fold_lambda_max > lv.lambda_max(X, y)).sum() == 5
    assert round(CV.fold_lambda_max.max()) == 1993


def test_refitting_undoes_the_shrinkage():
    w = WORLD.path.at(90)
    before, kept = WORLD.avoidable_error(w), w != 0
    w[kept] = lv.ridge(WORLD.X[:, kept], WORLD.y, 0)
    assert (round(float(before), 1), round(float(WORLD.avoidable_error(w)), 3)) == (1.5, 0.016)
    assert WORLD.avoidable_error(WORLD.path.at(WORLD.lam_best)) == approx(0.247, abs=5e-4)
