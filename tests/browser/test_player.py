"""One figure in JupyterLab, used gently."""

import ast

import pytest
from playwright.sync_api import expect

from lassoviz import figures
from tests.browser.lab import PANEL
from tests.browser.reader import HANDLE, Card

IMPORTS = "import lassoviz as lv\nfrom lassoviz import figures"


def test_python_and_the_browser_agree_on_the_values(lab, browser):
    figure = figures.two_parabolas()
    name = lab.write(IMPORTS, "fig = figures.two_parabolas()\nfig", "fig.lam = 351.5")
    with lab.open(browser, name) as tab:
        tab.run_all(1)
        card = Card(tab.figures)
        card.shows(figure, lam=351.5)
        expect(card.row("lam").locator(HANDLE)).to_have_attribute("aria-valuetext", "351.5")
        card.type("lam", 625)
        card.row("lam").locator(HANDLE).press("ArrowRight")
        expect(card.caption).to_contain_text("exactly at the threshold")
        tab.wait_for("fig.lam == lv.blue_dots().threshold")
        card.type("lam", -5)
        card.shows(figure, lam=figure.scene.dots.threshold)
        for words, key, lam in (("800", "Enter", 800), ("0", "Space", 0)):
            card.row("lam").get_by_role("button", name=words, exact=True).press(key)
            card.shows(figure, lam=lam)
        expect(card.root.locator(".lv-spoken")).to_have_text(card.caption.inner_text())
        assert not tab.errors


def test_plain_keys_stay_in_the_figure_and_chords_reach_jupyter(lab, browser):
    with lab.open(browser, lab.write(IMPORTS, "figures.two_parabolas()", "")) as tab:
        tab.run_all(1)
        Card(tab.figures).row("lam").locator(HANDLE).click()
        tab.page.keyboard.type("dd")
        tab.page.keyboard.press("Control+s")
        tab.page.wait_for_function(f"!{PANEL}.context.model.dirty")
        assert tab.page.evaluate(f"{PANEL}.content.widgets.length") == 3


def test_play_shows_every_step_and_stops_when_he_does(lab, browser):
    figure = figures.little_guy(start=-0.3)
    with lab.open(browser, lab.write(IMPORTS, "figures.little_guy(start=-0.3)")) as tab:
        tab.run_all(1)
        card = Card(tab.figures)
        card.caption.evaluate("""caption => {
            window.seen = [];
            new MutationObserver(() => seen.push(caption.textContent))
                .observe(caption, {childList: true});
        }""")
        card.press("step", "Play")
        expect(card.caption).to_contain_text("staying at exactly zero")
        expect(card.row("step").locator(".lv-play")).to_have_text("Play")
        count = len(figure.scene.footsteps(800, -0.3))
        assert tab.page.evaluate("seen") == [
            figure.picture(step=k).caption for k in range(1, count)
        ]
        card.press("step", "Step back")
        card.shows(figure, step=count - 2)


def test_the_steps_are_those_of_the_walk_and_a_new_walk_plays_from_its_start(lab, browser):
    figure = figures.little_guy(lam=800, step="end")
    with lab.open(browser, lab.write(IMPORTS, "figures.little_guy(lam=800, step='end')")) as tab:
        tab.run_all(1)
        card = Card(tab.figures)
        box, last = card.row("step").locator(".lv-box"), figure.step
        assert last < figure.scene.controls[1].stops[-1]
        expect(box).to_have_value(str(last))
        expect(card.row("step").locator(HANDLE)).to_have_attribute("max", str(last))
        card.press("step", "Step back")
        card.shows(figure, step=last - 1)
        card.press("step", "Step forward")
        card.press("lam", "0")
        card.shows(figure, lam=0, step="end")  # a finished walk stays finished
        card.type("step", 3)
        card.press("lam", "350")
        card.press("step", "Play")
        card.shows(figure, lam=350, step=0)
        card.shows(figure, lam=350, step=1)


def test_arrow_keys_move_the_slider_whose_landmark_was_pressed(lab, browser):
    figure = figures.two_parabolas()
    with lab.open(browser, lab.write(IMPORTS, "figures.two_parabolas()")) as tab:
        tab.run_all(1)
        card = Card(tab.figures)
        card.row("lam").get_by_role("button", name="800").click()
        tab.page.keyboard.press("ArrowRight")
        card.shows(figure, lam=805)
        tab.page.keyboard.press("ArrowDown")
        tab.page.keyboard.press("ArrowLeft")
        card.shows(figure, lam=795)


def test_typed_values_at_the_edges(lab, browser):
    cells = "figures.two_parabolas()", "figures.missed_zero()"
    with lab.open(browser, lab.write(IMPORTS, *cells)) as tab:
        tab.run_all(2)
        first, second = Card(tab.figures.first), Card(tab.figures.last)
        first.type("lam", 629.3)
        expect(first.caption).to_contain_text("threshold 629.302")
        first.type("lam", "1e200")
        first.shows(figures.two_parabolas(), lam=1e200)
        second.choose("method", "coordinate descent")
        second.press("lam", "threshold")
        second.shows(figures.missed_zero(), lam="threshold", method="coordinate descent")
        expect(second.caption).to_contain_text("exactly zero")
        assert not tab.errors


def test_figures_sit_in_a_box_of_widgets(lab, browser):
    cell = """from ipywidgets import Label, VBox
fig = figures.two_parabolas()
VBox([Label("above"), fig, figures.crowbar()])"""
    with lab.open(browser, lab.write(IMPORTS, cell)) as tab:
        tab.run_all(2)
        card = Card(tab.page.locator(".widget-vbox .lv-figure").first)
        card.type("lam", 123.456)
        card.shows(figures.two_parabolas(), lam=123.456)
        tab.wait_for("fig.lam == 123.456")
        assert not tab.errors


def test_a_dot_follows_the_pointer_and_the_keys_and_the_threshold_follows_it(lab, browser):
    cell = "fig = figures.drag_the_dots(lv.Univariate([-1, 2], [-1, 2]), lam=1)\nfig"
    with lab.open(browser, lab.write(IMPORTS, cell)) as tab:
        tab.run_all(1)
        card, tile = Card(tab.figures), tab.page.locator(".lv-draggable")
        dots = tile.locator("path[stroke='#7fb2e5']").bounding_box()
        middle = dots["x"] + dots["width"] / 2, dots["y"] + dots["height"] / 2
        tab.page.mouse.move(dots["x"] + dots["width"] - 4, dots["y"] + 4)
        tab.page.mouse.down()
        tab.page.mouse.move(*middle, steps=8)
        tab.page.mouse.up()
        tab.wait_for("fig.points[1][0] < 0.55")
        points = ast.literal_eval(tab.ask("fig.points"))
        assert [*points[0], *points[1]] == pytest.approx([-1, -1, 0.5, 0.5], abs=0.05)
        tab.page.keyboard.press("n")
        tab.page.keyboard.press("ArrowUp")
        tab.wait_for("fig.points[0][1] > -1")
        tab.wait_until_ready(1)
        assert tab.ask("fig.lam") == "1.0"
        card.press("lam", "threshold")
        expect(card.caption).to_contain_text("exactly at the threshold")
        assert not tab.errors


def test_an_error_while_drawing_takes_the_figures_place(lab, browser):
    broken = """
from lassoviz.figure import Figure
from lassoviz.scenes.chapters.ch2_two_parabolas import TwoParabolas
class Brittle(TwoParabolas):
    def draw(self, *panels, lam):
        if lam == 800:
            raise RuntimeError("<b>snapped</b>")
        return super().draw(*panels, lam)
Figure(Brittle())"""
    with lab.open(browser, lab.write(broken)) as tab:
        tab.run_all(1)
        card = Card(tab.figures)
        card.press("lam", "800")
        expect(card.root.locator(".lv-error")).to_contain_text("RuntimeError: <b>snapped</b>")
        assert any("snapped" in error for error in tab.errors)
        card.press("lam", "0")
        expect(card.root.locator(".lv-error")).to_be_hidden()


def test_running_a_cell_again_lets_go_of_its_old_figure(lab, browser):
    census = """
import gc, ipywidgets
from lassoviz.figure import Figure
def census():
    gc.collect()
    kinds = (ipywidgets.Widget, Figure)
    return [sum(issubclass(type(it), kind) for it in gc.get_objects()) for kind in kinds]"""
    with lab.open(browser, lab.write(IMPORTS + census, "figures.little_guy()")) as tab:
        tab.run_all(1)
        expect(tab.page.locator(".jp-RenderedImage img")).to_be_hidden()
        counts = []
        for _ in range(2):
            for _ in range(4):
                tab.run_cell(1)
                tab.wait_until_ready(1)
            counts.append(ast.literal_eval(tab.ask("census()")))
        assert counts[0] == counts[1]
        assert not tab.errors
