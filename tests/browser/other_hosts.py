"""Figures outside JupyterLab in Chromium.

pytest tests/browser/other_hosts.py --installed ENVIRONMENT/bin

The environment needs marimo and Voila as well as lassoviz.
firefox and geckodriver must be on the PATH.
"""

import subprocess

import nbformat
import pytest
from playwright.sync_api import expect

from lassoviz import figures
from lassoviz.publish import book
from lassoviz.publish.chapters import chapter_files
from tests.browser.firefox import Firefox
from tests.browser.lab import PANEL, Server, jupyter, serving
from tests.browser.reader import Card
from tests.browser.site import served

CELL = "import lassoviz as lv\nlv.figures.two_parabolas()"
MARIMO = """import marimo
app = marimo.App()

@app.cell
def _():
    import lassoviz as lv
    lv.figures.little_guy()
"""


def is_live(root, figure):
    card = Card(root)
    card.work_every_control(figure)
    card.type("lam", 123.456)
    card.shows(figure, lam=123.456)


def test_marimo(programs, browser, tmp_path):
    (tmp_path / "guy.py").write_text(MARIMO)
    command = [programs / "marimo", "run", "guy.py", "--headless"]
    with (
        serving(command, tmp_path, MARIMO_SERVER_SKIP_UPDATE_CHECK="1") as address,
        browser.new_page() as page,
    ):
        page.goto(address)
        is_live(page.locator(".lv-figure"), figures.little_guy())
        assert page.evaluate("[...document.fonts].some((font) => font.family === 'lassoviz')")


def test_voila_with_two_identical_cells(programs, browser, tmp_path):
    name = Server("", "", tmp_path).write(CELL, CELL)
    command = [programs / "voila", name, "--no-browser"]
    with serving(command, tmp_path) as address, browser.new_page() as page:
        page.goto(address)
        expect(page.locator(".lv-figure[data-ready]")).to_have_count(2)
        for root in page.locator(".lv-figure").all():
            is_live(root, figures.two_parabolas())
        expect(page.locator(".jp-RenderedImage img:visible")).to_have_count(0)


def test_jupyterlab_in_firefox(programs, tmp_path):
    figure = figures.drag_the_dots()
    with jupyter(tmp_path, [programs / "lassoviz", "lab", tmp_path]) as server, Firefox() as page:
        name = server.write("import lassoviz as lv\nlv.figures.drag_the_dots()")
        page.get(f"{server.address}/lab/tree/{name}?token={server.token}")
        session = f"window.{PANEL.replace('.', '?.')}?.sessionContext"
        page.wait_for(f"{session}?.kernelDisplayStatus === 'idle'")
        page.wait_for(f"{session}.isReady && !document.querySelector('#jupyterlab-splash')")
        page.execute_script("jupyterapp.commands.execute('notebook:run-all-cells')")
        page.wait_for("document.querySelector('.lv-figure[data-ready]')")
        page.work_the_dots(figure)


def test_a_chapter_of_the_site_in_firefox(tmp_path):
    book.build(tmp_path, paths=[chapter := chapter_files()[1]])
    with served(tmp_path) as address, Firefox() as page:
        page.get(f"{address}{chapter.stem}.html#figure-3")
        page.wait_for("document.querySelector('#figure-3 [data-live]')")
        page.work_the_dots(figures.drag_the_dots(predict=True), index=2)


@pytest.mark.parametrize("missing", ["anywidget", "@jupyter-widgets/jupyterlab-manager"])
def test_a_server_that_lacks_widgets_shows_the_still(programs, browser, tmp_path, missing):
    with (
        jupyter(tmp_path, [programs / "lassoviz", "lab", tmp_path], without=[missing]) as server,
        server.open(browser, server.write(CELL), route="lab/tree/") as tab,
    ):
        tab.command("notebook:run-all-cells")
        tab.page.wait_for_timeout(2000)  # long enough for a widget to have hidden it
        expect(tab.page.locator(".jp-RenderedImage img")).to_be_visible()
        expect(tab.figures).to_have_count(0)


def test_nbconvert_keeps_a_picture_that_needs_no_network(programs, browser, tmp_path):
    name = Server("", "", tmp_path).write(CELL)
    for form in ("html", "notebook"):
        command = [programs / "jupyter-nbconvert", "--execute", "--to", form, "--output=out", name]
        subprocess.run(command, cwd=tmp_path, check=True)
    assert "image/png" in nbformat.read(tmp_path / "out.ipynb", 4).cells[0].outputs[0].data
    with browser.new_page(offline=True) as page:
        page.goto((tmp_path / "out.html").as_uri())
        expect(page.locator(".jp-RenderedImage img")).to_be_visible()
