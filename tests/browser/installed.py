"""Try an installation as a user would, away from the checkout.

pytest tests/browser/installed.py --installed ENVIRONMENT/bin

The environment needs Notebook 7 as well as lassoviz.
"""

import subprocess

from playwright.sync_api import expect

import lassoviz as lv
from lassoviz import figures
from lassoviz.publish.chapters import chapter_files, copy_chapters
from tests.browser.lab import jupyter
from tests.browser.reader import Card, figures_in
from tests.browser.site import offline


def drag_the_first_slider(tab):
    tab.run_all(len(figures_in(chapter_files()[2])))
    Card(tab.figures.first).work_every_control(figures.two_parabolas())
    Card(tab.figures.first).type("lam", 123.456)
    Card(tab.figures.first).shows(figures.two_parabolas(), lam=123.456)


def test_lab(programs, browser, tmp_path):
    with jupyter(tmp_path, [programs / "lassoviz", "lab", tmp_path]) as server:
        assert sorted(tmp_path.glob("*.ipynb")) == [tmp_path / p.name for p in chapter_files()]
        with server.open(browser, "", route="") as tab:
            expect(tab.page.get_by_role("heading", name="Start here")).to_be_visible()
        with server.open(browser, "02_two_parabolas.ipynb") as tab:
            drag_the_first_slider(tab)
            assert str(programs.parent) in tab.ask("lv.__file__")
            assert not tab.errors


def test_notebook_7(programs, browser, tmp_path):
    copy_chapters(tmp_path)
    command = [programs / "jupyter-notebook", "--allow-root", f"--ServerApp.root_dir={tmp_path}"]
    with (
        jupyter(tmp_path, command) as server,
        server.open(browser, "02_two_parabolas.ipynb", route="notebooks/") as tab,
    ):
        drag_the_first_slider(tab)


def test_explain(programs, tmp_path):
    lv.diabetes().table.to_excel(tmp_path / "mine.xlsx", index=False)
    command = [programs / "lassoviz", "explain", "mine.xlsx", "--target", "progression"]
    assert "bmi" in subprocess.check_output(command, cwd=tmp_path, text=True)


def test_site(programs, browser, tmp_path):
    subprocess.run([programs / "lassoviz", "site", "book"], cwd=tmp_path, check=True)
    with offline(browser, tmp_path / "book/02_two_parabolas.html") as page:
        Card(page.locator(".lv-figure").first).work_every_control(figures.two_parabolas())
