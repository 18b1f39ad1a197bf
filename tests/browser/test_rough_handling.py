"""Whatever happens, a figure keeps working or says how to revive it, and no writing is lost."""

import nbformat
import pytest
from playwright.sync_api import expect

from lassoviz import figures
from lassoviz.live.saving import WIDGET
from lassoviz.publish.chapters import chapter_files
from tests.browser.lab import PANEL
from tests.browser.reader import Card, figures_in

IMPORTS = "import time\nimport lassoviz as lv\nfrom lassoviz import figures"
PARABOLAS = figures.two_parabolas()


def test_drag_while_a_cell_is_running(lab, browser):
    name = lab.write(IMPORTS, "fig = figures.two_parabolas()\nfig", "time.sleep(600)")
    with lab.open(browser, name) as tab:
        tab.run_cell(0)
        tab.run_cell(1)
        tab.wait_until_ready(1)
        tab.run_cell(2, wait=False)
        card = Card(tab.figures)
        card.drag("lam", 1.0)
        card.shows(PARABOLAS, lam=900)
        card.type("lam", 123.456)  # not cached. Some JupyterLabs answer it on another thread
        expect(card.root.get_by_text("Waiting for the kernel").or_(
            card.caption.get_by_text("λ = 123."))).to_be_visible()  # fmt: skip
        tab.command("notebook:interrupt-kernel")
        card.shows(PARABOLAS, lam=123.456)
        expect(card.notice).to_be_empty()
        tab.wait_for("fig.lam == 123.456")


def test_interrupt_while_it_draws(lab, browser):
    interrupted = """
from lassoviz.figure import Figure
from lassoviz.scenes.chapters.ch2_two_parabolas import TwoParabolas
interrupts = [KeyboardInterrupt]
class Interrupted(TwoParabolas):
    def draw(self, *panels, lam):
        if lam == 123.456 and interrupts:
            raise interrupts.pop()
        return super().draw(*panels, lam)
Figure(Interrupted())"""
    with lab.open(browser, lab.write(interrupted)) as tab:
        tab.run_all(1)
        card = Card(tab.figures)
        card.type("lam", 123.456)
        card.shows(PARABOLAS, lam=123.456)
        assert tab.ask("interrupts") == "[]"
        expect(card.notice).to_be_empty()


def test_a_request_that_the_connection_drops_is_made_again(lab, browser):
    drop_the_next = """() => {
        const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function () {
            WebSocket.prototype.send = send;
            jupyterapp.commands.execute("kernelmenu:reconnect-to-kernel");
            window.dropped = true;
        };
    }"""
    with lab.open(browser, lab.write(IMPORTS, "fig = figures.two_parabolas()\nfig")) as tab:
        tab.run_all(1)
        card = Card(tab.figures)
        tab.page.evaluate(drop_the_next)
        card.type("lam", 123.456)
        card.shows(PARABOLAS, lam=123.456)
        assert tab.page.evaluate("dropped")
        tab.wait_for("fig.lam == 123.456")


def test_a_pasted_copy_outlives_a_rerun_of_its_cell(lab, browser):
    with lab.open(browser, lab.write(IMPORTS, "figures.two_parabolas()")) as tab:
        tab.run_all(1)
        tab.page.evaluate(f"{PANEL}.content.activeCellIndex = 1")
        tab.command("notebook:duplicate-below")
        tab.wait_until_ready(2)
        tab.run_cell(1)
        tab.wait_until_ready(2)
        copy = Card(tab.figures.last)
        copy.type("lam", 123.456)
        copy.shows(PARABOLAS, lam=123.456)
        Card(tab.figures.first).shows(PARABOLAS)
        expect(tab.page.locator(".jp-RenderedImage img:visible")).to_have_count(0)


def test_restart_the_kernel(lab, browser):
    with lab.open(browser, lab.write(IMPORTS, "figures.two_parabolas()")) as tab:
        tab.run_all(1)
        tab.page.evaluate(f"{PANEL}.sessionContext.restartKernel()")
        tab.wait_until_idle()
        card = Card(tab.figures)
        card.press("lam", "800")
        card.shows(PARABOLAS, lam=800)
        card.type("lam", 123.456)
        expect(card.notice).to_contain_text("run the cell again")
        expect(card.caption).to_have_text(PARABOLAS.picture(lam=800).caption)
        tab.run_all(1)
        card.type("lam", 123.456)
        card.shows(PARABOLAS, lam=123.456)


def test_run_save_and_reload(lab, browser):
    theirs = "import ipywidgets\nipywidgets.IntSlider()  # the reader's own"
    name = lab.write(IMPORTS, "figures.two_parabolas()", theirs)
    with lab.open(browser, name, route="lab/tree/") as tab:
        tab.run_all(1)
        tab.page.evaluate(f"{PANEL}.context.save()")
        saved = nbformat.read(lab.folder / name, as_version=4).cells
        assert [set(output.data) for output in saved[1].outputs] == [{"image/png", "text/plain"}]
        assert WIDGET in saved[2].outputs[0].data
        assert saved[2].source == theirs
        tab.page.reload()
        tab.wait_until_idle()
        expect(tab.page.locator(".jp-RenderedImage img")).to_be_visible()
        expect(tab.page.locator(".jp-OutputArea").nth(1)).not_to_contain_text("Error")
        tab.run_cell(1)
        Card(tab.figures).type("lam", 123.456)
        Card(tab.figures).shows(PARABOLAS, lam=123.456)


def test_run_a_cell_again_during_play(lab, browser):
    with lab.open(browser, lab.write(IMPORTS, "figures.little_guy()")) as tab:
        tab.run_all(1)
        card = Card(tab.figures)
        card.press("step", "Play")
        expect(card.caption).to_contain_text("Step 1")
        tab.run_cell(1)
        tab.wait_until_ready(1)
        tab.page.wait_for_timeout(1200)  # long enough for a stray timer to take a step
        card.shows(figures.little_guy())
        assert not tab.errors


def test_show_one_figure_twice(lab, browser):
    with lab.open(browser, lab.write(IMPORTS, "fig = figures.two_parabolas()\nfig", "fig")) as tab:
        tab.run_all(2)
        first, second = Card(tab.figures.first), Card(tab.figures.last)
        first.drag("lam", 1.0)
        second.shows(PARABOLAS, lam=900)
        tab.run_cell(2)
        tab.wait_until_ready(2)
        second.press("lam", "0")
        first.shows(PARABOLAS, lam=0)
        first.type("lam", 123.456)
        first.shows(PARABOLAS, lam=123.456)
        assert not tab.errors


@pytest.mark.slow
def test_three_chapters_at_once(lab, browser):
    counts = {path.stem: len(figures_in(path)) for path in chapter_files()[1:4]}
    with lab.open(browser, "01_no_compromise.ipynb") as tab:
        total = 0
        for name, count in counts.items():
            tab.command("docmanager:open", path=f"{name}.ipynb")
            tab.wait_until_idle(f"{name}.ipynb")
            tab.run_all(total := total + count)
        for name in counts:
            tab.command("docmanager:open", path=f"{name}.ipynb")
            card = Card(tab.page.locator(".lv-figure:visible").first)
            card.guess()
            card.type("lam", 123.456)
            expect(card.caption).to_contain_text("λ = 123.")
        assert not tab.errors


def test_interrupt_a_long_fit(lab, browser):
    data = "import numpy as np\nX = np.random.default_rng(0).normal(size=(1500, 600))"
    fit = "lv.cross_validate(X[:, 1:], X[:, 0], folds=1500)"
    with lab.open(browser, lab.write(IMPORTS, f"{data}\nfigures.two_parabolas()", fit)) as tab:
        tab.run_cell(0)
        tab.run_cell(1)
        tab.run_cell(2, wait=False)
        expect(tab.page.locator(".jp-OutputArea").get_by_text("Cross-validation")).to_be_visible()
        tab.command("notebook:interrupt-kernel")
        expect(tab.page.locator(".jp-OutputArea").last).to_contain_text("KeyboardInterrupt")
        Card(tab.figures).type("lam", 123.456)
        Card(tab.figures).shows(PARABOLAS, lam=123.456)
        assert tab.ask("X.shape") == "(1500, 600)"
