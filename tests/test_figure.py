import gc
import subprocess
import sys
import weakref
from types import SimpleNamespace
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from IPython.core.inputtransformer2 import TransformerManager
from PIL import Image, ImageSequence

import lassoviz as lv
from lassoviz import figures
from lassoviz.figure import Figure
from lassoviz.live.cells import stands_alone
from lassoviz.live.frames import frame
from lassoviz.scenes.chapters.ch2_two_parabolas import TwoParabolas
from lassoviz.scenes.scene import Stage
from lassoviz.scenes.style import number

AWKWARD = ["<b>x</b> & co", "cost $ per $", "_id", "体重"]


class Labelled(TwoParabolas):
    title = "</title><b>x</b>"

    def draw(self, parts, total, lam):
        for words in AWKWARD:
            parts.note(0.1, 0.2, words)
        return " ".join(AWKWARD)


def test_mathematics_alone_loads_no_plotting_tables_or_widgets():
    code = """import sys, lassoviz as lv
lv.blue_dots().weight(1), lv.lasso_path(*lv.diabetes())
print(*sorted({"matplotlib", "pandas", "ipywidgets", "IPython"} & set(sys.modules)))"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""


def test_controls_are_attributes():
    figure = figures.two_parabolas(lv.blue_dots(), lam=350)
    figure.lam = 351.5
    assert figure.state == {"lam": 351.5}
    assert "λ = 351.5" in figure.caption
    with pytest.raises(ValueError, match="negative"):
        figure.lam = -1
    with pytest.raises(AttributeError, match="try lam"):
        figure.lamda = 3
    assert figure.lam == 351.5
    figure.lam = "threshold"
    assert figure.lam == lv.blue_dots().threshold


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: figures.two_parabolas(lamda=3), "no control 'lamda'"),
        (lambda: figures.two_parabolas([1, 2]), "expected lv.Univariate"),
        (lambda: figures.little_guy(step=1.5), "whole number"),
        (lambda: figures.crowbar(trend="up"), "one of 'as given'"),
        (lambda: figures.drag_the_dots(points=[1, 2]), "pairs"),
        (lambda: figures.crowbar(convention="spss"), "convention must be"),
        (lambda: figures.unit_ball(convention="sklearn"), "no Lasso λ"),
        (lambda: figures.crowbar().save("a.bmp"), "ending"),
        (lambda: figures.crowbar().save("a.gif", along="mu"), "no control 'mu'"),
        (lambda: figures.crowbar().save("a.png", text_size=9), "text_size"),
    ],
)
def test_bad_input_is_refused_by_cause(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()


def test_lambda_in_another_convention():
    caption = figures.two_parabolas(lam=350, convention="sklearn").caption
    assert caption.endswith("scikit-learn's α = 1.75, with fit_intercept=False.")
    assert figures.pulls_and_walls(convention="glmnet").caption.endswith(
        "with standardize = FALSE."
    )
    assert figures.pulls_and_walls(convention="lars").caption.endswith("with normalize = FALSE.")


@pytest.mark.parametrize(("form", "mark"), [("svg", b"<svg"), ("png", b"PNG"), ("pdf", b"%PDF")])
def test_save_draws_the_state_asked_for_and_changes_nothing(tmp_path, form, mark):
    figure, file = figures.four_panels(), tmp_path / f"a.{form.upper()}"
    with matplotlib.rc_context({"svg.fonttype": "none", "savefig.bbox": "tight"}):
        theirs = dict(matplotlib.rcParams)
        figure.save(file, lam=800)
        assert dict(matplotlib.rcParams) == theirs
    assert mark in file.read_bytes()[:300]
    assert figure.lam == 350
    if form == "svg":
        assert "w* = 0 " in file.read_text(encoding="utf-8")


def test_larger_text_is_larger_in_the_same_width(tmp_path):
    def title_height_and_width(text_size):
        figures.crowbar().save(tmp_path / "a.png", text_size)
        with Image.open(tmp_path / "a.png") as image:
            inked = np.flatnonzero((np.asarray(image.convert("L")) < 128).any(axis=1))
            return np.flatnonzero(np.diff(inked) > 1)[0], image.width

    assert np.divide(title_height_and_width(1.3), title_height_and_width(1)) == pytest.approx(
        [1.3, 1], abs=0.06
    )


def test_a_gif_has_a_frame_for_each_step_or_option(tmp_path):
    guy = figures.little_guy()
    guy.save(tmp_path / "guy.gif")
    figures.crowbar().save(tmp_path / "bar.gif", along="trend")
    with Image.open(tmp_path / "guy.gif") as walk, Image.open(tmp_path / "bar.gif") as bar:
        assert (walk.n_frames, bar.n_frames) == (len(guy.scene.footsteps(800, -1)), 2)


def test_a_gifs_tints_hold_still(tmp_path):
    figures.fit_and_path().save(tmp_path / "a.gif")
    with Image.open(tmp_path / "a.gif") as loop:
        frames = np.array([frame.convert("RGB") for frame in ImageSequence.Iterator(loop)])
    # A pixel that no mark passes over has one colour throughout, not several that are alike.
    change = np.ptp(frames, axis=0).max(axis=-1)
    assert ((change > 0) & (change < 12)).mean() < 0.01
    assert (frames[:, 0, 0] == 255).all()


def test_save_takes_a_home_folder_and_any_buttons_words(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    figures.drag_the_dots().save("~/a.svg", points="flipped", lam="threshold")
    assert (tmp_path / "a.svg").exists()
    flipped = figures.drag_the_dots(points="flipped", lam="threshold")
    assert flipped.points == flipped.scene.controls[1].presets["flipped"]
    assert "exactly at" in flipped.caption
    assert figures.known_truth(rows="200").rows == 200


def test_to_matplotlib_gives_real_axes_and_artists_in_data_units():
    dots = lv.blue_dots()
    fit, path = figures.fit_and_path(lam=350).to_matplotlib().axes
    lines = {line.get_gid(): line.get_xydata() for line in [*fit.lines, *path.lines]}
    assert lines["data"] == pytest.approx(np.c_[dots.x, dots.y])
    assert lines["on path"][0] == pytest.approx([350, dots.weight(350)])
    assert (path.get_xlabel(), fit.get_ylabel()) == ("λ", "y")
    assert path.get_title()


@pytest.mark.parametrize("name", ["four_panels", "pulls_and_walls", "cross_validation"])
def test_to_matplotlib_keeps_its_words_on_the_page_and_apart(name):
    drawn = getattr(figures, name)().to_matplotlib()
    drawn.draw_without_rendering()
    assert all(text.get_window_extent().x1 < drawn.bbox.x1 for text in drawn.texts)
    for axes in drawn.axes:
        ours = [text.get_window_extent() for text in axes.texts]
        assert not any(t.get_window_extent().count_overlaps(ours) for t in axes.get_xticklabels())


def test_a_figure_that_is_only_saved_leaves_no_widget_behind(tmp_path):
    figure = figures.crowbar()
    figure.save(tmp_path / "a.svg")
    gone = weakref.ref(figure)
    del figure
    gc.collect()
    assert gone() is None


@pytest.mark.parametrize(
    ("cell", "alone"),
    [
        ("import lassoviz as lv\nlv.figures.crowbar(lam=abs(-1))", True),
        ("import lassoviz as lv\ndef f(x): return [v for v in x]\n%time f([])", True),
        ("lv.figures.crowbar()", False),
        ("import lassoviz as lv\ndef f(): return dots\nlv.figures.crowbar(f())", False),
    ],
)
def test_a_still_asks_for_other_cells_only_if_its_own_needs_them(cell, alone):
    running = SimpleNamespace(info=SimpleNamespace(raw_cell=cell))
    shell = SimpleNamespace(
        displayhook=SimpleNamespace(exec_result=running),
        transform_cell=TransformerManager().transform_cell,
    )
    assert stands_alone(shell) == alone


def test_text_stays_text(tmp_path):
    def texts(svg):
        return {"".join(element.itertext()) for element in ElementTree.fromstring(svg).iter()}

    tile = frame(Stage(Labelled()), {})["tiles"][0]
    assert texts(f"<svg>{tile}</svg>") >= set(AWKWARD)
    for form in ("svg", "png", "pdf", "html"):
        Figure(Labelled()).save(tmp_path / f"a.{form}")
    assert texts((tmp_path / "a.svg").read_bytes()) >= set(AWKWARD)
    assert "<b>" not in (tmp_path / "a.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (-0.0, "0"), (-0.2815, "−0.281"), (1429.3, "1429"), (999.96, "1000"), (1e-9, "10⁻⁹"),
        (-1.1e-9, "−1.1×10⁻⁹"), (6.2e10, "6.2×10¹⁰"), (np.inf, "∞"),
    ],
)  # fmt: skip
def test_numbers_for_people(value, text):
    assert number(value) == text
