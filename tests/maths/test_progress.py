import subprocess
import sys

import numpy as np
import pytest

import lassoviz as lv
from lassoviz import progress
from tests.maths import designs


@pytest.mark.parametrize("work", [lv.lasso_path, lv.fit_path, lv.cross_validate])
@pytest.mark.parametrize("shape", [(220, 180), (30, 2400)])
def test_progress_rises_to_one_and_is_a_place_to_interrupt(work, shape):
    X, y = designs.independent(np.random.default_rng(0), *shape)
    fractions = []
    work(X, y, progress=fractions.append)
    assert np.diff([0, *fractions]).min() > -1e-12
    assert len(set(fractions)) > 2
    assert fractions[-1] == 1

    def interrupt(fraction):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        work(X, y, progress=interrupt)


@pytest.mark.parametrize(
    ("work", "label"), [(lv.lasso_path, "Lasso path"), (lv.cross_validate, "Cross-validation")]
)
@pytest.mark.parametrize(("slow", "is_terminal"), [(False, True), (True, True), (True, False)])
def test_a_bar_appears_only_once_a_second_has_passed(
    monkeypatch, capsys, work, label, slow, is_terminal
):
    clock = iter([0])
    monkeypatch.setattr(progress, "monotonic", lambda: next(clock, 1.1 if slow else 0.9))
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    work(*lv.diabetes())
    out, err = capsys.readouterr()
    assert (label in err) if slow and is_terminal else not err
    assert not out


def test_the_time_left_goes_by_the_pace_so_far():
    guesses = [progress.time_left(*done) for done in [(0.01, 50), (0.25, 60), (0.5, 12)]]
    assert guesses == ["sizing up the work", "about 3 min left", "about 15 s left"]


@pytest.mark.parametrize("work", [lv.fit_path, lv.cross_validate])
def test_a_curved_path_reports_its_progress_too(work):
    X, y = designs.independent(np.random.default_rng(0), 60, 5)
    fractions = []
    work(X, y > 0, loss="logistic", progress=fractions.append)
    assert np.diff([0, *fractions]).min() > -1e-12
    assert fractions[-1] == 1


def test_the_mathematics_loads_nothing_heavy():
    code = "import sys, lassoviz as lv; lv.cross_validate(*lv.diabetes()); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "lassoviz.maths.exact.engine" in loaded
    assert not {"pandas", "matplotlib", "ipywidgets", "scipy.optimize"} & set(loaded)
