"""Chapter 8's figures at every stop, against scikit-learn and the optimality conditions."""

import numpy as np
import pytest
from pytest import approx  # noqa: PT013
from sklearn.linear_model import lars_path

import lassoviz as lv
from lassoviz import figures
from lassoviz.maths.selection.folds import splits
from lassoviz.maths.simulation import TRUTH, Simulation
from lassoviz.scenes.chapters.ch8_trust import PLACES
from lassoviz.scenes.panel import Panel
from lassoviz.scenes.parts.validation_curve import CurveView
from lassoviz.scenes.scene import Picture
from tests.exercises.answers import model_answer
from tests.scenes.survey import every_stop, mentions

X, y = lv.diabetes()
NAMES = lv.diabetes().names


class Oracle:
    """scikit-learn's path on some rows, with λ on the scale of the whole table."""

    def __init__(self, rows=slice(None)):
        self.means, self.y_mean = X[rows].mean(axis=0), y[rows].mean()
        alphas, _, W = lars_path(X[rows] - self.means, y[rows] - self.y_mean, method="lasso")
        self.knots, self.W = 2 * len(y) * alphas[::-1], W[:, ::-1]

    def at(self, lam):
        w = np.transpose([np.interp(lam, self.knots, weights) for weights in self.W])
        return np.where(abs(w) < 1e-7, 0, w)

    def predict(self, rows, lam):
        return self.at(lam) @ (X[rows] - self.means).T + self.y_mean

    def error(self, rows, lam):
        return ((self.predict(rows, lam) - y[rows]) ** 2).mean(axis=-1)


WHOLE = Oracle()
ROUNDS = [(Oracle(split.train_rows(442)), split.test) for split in splits(10, 442, 0)]


def errors(lam):
    return np.array([oracle.error(test, lam) for oracle, test in ROUNDS])


def test_wasted_grid():
    for state, picture in every_stop(figures.wasted_grid()):
        spaced = np.geomspace if state["spacing"] == "equal ratios" else np.linspace
        lams = spaced(state["top"], state["top"] / 1000, 20)
        kept = WHOLE.at(lams) != 0
        assert picture.drawn("fits") == approx(np.c_[lams, kept.sum(axis=1)])
        empty = (~kept.any(axis=1)).sum()
        assert len(picture.drawn("empty")) == empty
        said = {0: "none is empty", 1: " 1 is the", 20: "every one"}.get(empty, f" {empty} are the")
        assert said in picture.caption
        if 0 < empty < 20 and (sets := len({tuple(row) for row in kept}) - 1) > 1:
            assert f" {sets} different sets" in picture.caption


def test_the_staircase_counts_the_features_between_knots():
    corners = figures.wasted_grid().picture().drawn("sizes")
    middles = (corners[::2] + corners[1::2]) / 2
    assert middles[:, 1] == approx(np.count_nonzero(WHOLE.at(middles[:, 0]), axis=1))


def test_fold_by_fold():
    for state, picture in every_stop(figures.fold_by_fold()):
        step = state["step"]
        assert len(picture.drawn("held out")) == 4 * min(step, 10)
        if step:
            lams, heights = np.r_[picture.drawn("lowest"), picture.drawn("curve")].T
            expected = errors(lams)[step - 1] if step <= 10 else errors(lams).mean(axis=0)
            assert heights == approx(expected)
            assert heights[0] == approx(expected.min())
            assert mentions(picture.caption, lams[0])
        if 1 <= step <= 10:
            oracle, test = ROUNDS[step - 1]
            assert f"{442 - len(test)} rows, and score it on the {len(test)} " in picture.caption
            assert mentions(picture.caption, oracle.knots[-1], 5e-4)
            assert mentions(picture.caption, oracle.knots[-1] * (1 - len(test) / 442), 5e-4)


def test_the_curve_its_band_and_its_two_choices():
    picture = figures.cross_validation().picture()
    lams, heights = picture.drawn("band").T
    lams, heights = lams[lams > 1], heights[lams > 1]
    mean, spread = errors(lams).mean(axis=0), errors(lams).std(axis=0, ddof=1) / 10**0.5
    assert abs(heights - mean) == approx(spread)
    allowed = (mean + spread)[mean.argmin()]
    assert picture.drawn("allowed")[:, 1] == approx(allowed)
    assert picture.drawn("best")[0] == approx([lams[mean.argmin()], mean.min()])
    assert picture.drawn("one SE")[0, 0] == approx(lams[mean <= allowed].max())


def test_cross_validation():
    for state, picture in every_stop(figures.cross_validation()):
        lam, predicted = state["lam"], np.empty(442)
        for oracle, test in ROUNDS:
            predicted[test] = oracle.predict(test, lam)
        assert picture.drawn("predictions") == approx(np.c_[y, predicted][::2], abs=1e-6)
        if lam > WHOLE.knots[-1] + 1e-6:
            assert "model is empty" in picture.caption
            assert not len(picture.drawn("on curve"))
            continue
        ((_, height),) = picture.drawn("on curve")
        assert height == approx(errors(lam).mean(), rel=3e-3)
        assert mentions(picture.caption, height)
        assert ("too large" in picture.caption) == (height > picture.drawn("allowed")[0, 1])


def test_known_truth():
    for state, picture in every_stop(figures.known_truth()):
        lam, rho, caption = state["lam"], state["correlation"], picture.caption
        world = Simulation(state["noise"], int(state["rows"]), rho)
        w = world.path.at(lam)
        pulls = 2 * (world.y - world.X @ w) @ world.X / lam
        assert abs(pulls).max() <= 1 + 1e-6
        assert abs(pulls - np.sign(w))[w != 0].max(initial=0) < 1e-6
        stems = np.concatenate([picture.drawn(name) for name in ("real", "false", "zero")])
        shown = np.c_[PLACES, w][(w > -1.51) & (w < 4.01)]
        assert np.allclose(stems[stems[:, 0].argsort()], shown)
        tips = picture.drawn("pulls")[2::4]
        assert np.allclose(tips[tips[:, 0].argsort(), 1], pulls, atol=1e-6)
        miss = w - TRUTH
        error = miss @ miss + 2 * rho * miss[3] * miss[:3].sum()
        assert picture.drawn("on curve")[0] == approx([lam, error])
        assert mentions(caption, error)
        real, false = np.count_nonzero(w[:3]), np.count_nonzero(w[3:])
        assert f"keeps {real} of the 3 true features and {false} of the 17" in caption
        windows = picture.drawn("right")[:, 0].reshape(-1, 4)
        assert ("No λ keeps" in caption) == (not len(windows))
        assert any(low < lam < high for low, high, *_ in windows) == ((real, false) == (3, 0))


def test_resampled():
    rng = np.random.default_rng(0)
    oracles = [Oracle(rng.integers(442, size=442)) for _ in range(50)]
    for state, picture in every_stop(figures.resampled()):
        kept = np.array([oracle.at(state["lam"]) != 0 for oracle in oracles])
        for j in range(10):
            runs = picture.drawn(f"kept {j}")[:, 0].reshape(-1, 4)
            covered = [k for a, b, *_ in runs for k in range(round(a - 0.5), round(b - 0.5))]
            assert covered == np.flatnonzero(kept[:, j]).tolist()
            assert str(len(covered)) in picture.words
        agree = (kept == (WHOLE.at(state["lam"]) != 0)).all(axis=1).sum()
        assert f" {agree} of 50 resamples" in picture.caption
        votes = kept.sum(axis=0)
        if (votes % 50).any():
            j = abs(votes - 25).argmin()
            assert f"{NAMES[j]}, kept in {votes[j]}." in picture.caption


def own_data():
    rng = np.random.default_rng(1)
    A = rng.normal(size=(30, 400))
    target, few = A[:, 0] - 2 * A[:, 1] + rng.normal(size=30), A[:, :4]
    return {
        "two features": (A[:, :2], target),
        "400 features, wide": (A, target),
        "a zero column and twins": (np.c_[few, np.zeros(30), few[:, 1]], target),
        "y all zeros": (few, np.zeros(30)),
        "pure noise": (A[:, 5:9], target),
        "no noise": (few, few[:, 0] - few[:, 1]),
        "far-apart scales": (few * [1e-6, 1, 1e6, 1e3], 1e5 + target),
        "awkward names": (few, target, ["<b>x</b>", "cost $ per $", "体重", "long " * 30]),
    }


@pytest.mark.parametrize("case", own_data())
@pytest.mark.parametrize("name", ["wasted_grid", "fold_by_fold", "cross_validation", "resampled"])
def test_any_data_makes_a_tidy_picture(name, case):
    figure = getattr(figures, name)(*own_data()[case])
    visits = every_stop(figure, every=1 if name == "fold_by_fold" else 25)
    assert len({picture.caption for _, picture in visits}) > 1


def test_the_readers_loop_drives_its_figure():
    for state, picture in every_stop(figures.your_folds(model_answer(8, "cv_error"))):
        assert "all 12" in picture.caption
        rows = np.arange(int(state["rows"]))
        lams, heights = picture.drawn("yours").T
        rounds = [(Oracle(rows[rows % 10 != k]), rows[k::10]) for k in range(10)]
        ours = [oracle.error(test, lams * 442 / len(rows)) for oracle, test in rounds]
        assert heights == approx(np.mean(ours, axis=0))
    unscaled = model_answer(8, "cv_error", replace=(" * train.sum() / len(y)", ""))
    assert "missed the curve" in figures.your_folds(unscaled).caption
    assert "ZeroDivisionError" in figures.your_folds(lambda *_: 1 / 0).caption


def test_a_curve_that_stopped_early_is_not_drawn_further():
    A = np.random.default_rng(0).normal(size=(60, 40))
    cv = lv.cross_validate(A[:, 1:], A[:, 0] + A[:, 1], l1_ratio=0.9)
    assert cv.stopped_early
    curve, panel, end = CurveView(cv), Panel(300, 250), cv.lambdas[-1]
    curve.backdrop(panel, end / 10, 2 * curve.lam_max)
    curve.draw(panel, end / 2)
    picture = Picture([], [panel], curve.standing(end / 2), "", {})
    assert picture.drawn("curve")[:, 0].min() == approx(end)
    assert not len(picture.drawn("on curve"))
    assert mentions(picture.caption, end)


def test_overfitting_is_called_by_its_name():
    assert "too small" in figures.cross_validation(X[:30], y[:30], lam=0).caption


def test_too_few_rows_are_refused():
    with pytest.raises(ValueError, match="10 folds need 10 rows, but there are 6"):
        figures.cross_validation(X[:6], y[:6])
