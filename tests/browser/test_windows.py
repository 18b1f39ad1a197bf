"""Every figure in small windows: legible, and with its controls and caption in view."""

import pytest

from tests.browser.lab import PANEL
from tests.browser.reader import Card
from tests.scenes.test_every_figure import NAMES

MEASURE = f"""cards => cards.map((card) => {{
    const pixels = (text) => (text.getAttribute("font-size") * text.getScreenCTM().d)
        || text.getAttribute("font-size") * Math.abs(text.getScreenCTM().b);
    const pane = card.querySelector(".lv-window");
    const showsWithPicture = (part) => part.getBoundingClientRect().bottom
        <= pane.getBoundingClientRect().top + {PANEL}.content.node.clientHeight;
    return {{
        title: card.querySelector(".lv-title").textContent,
        smallest: Math.min(...[...card.querySelectorAll("text")].map(pixels)),
        spill: card.scrollWidth - card.clientWidth,
        captionShows: showsWithPicture(card.querySelector(".lv-caption")),
        controlShows: showsWithPicture(card.querySelector(".lv-row")),
        hidden: pane.scrollHeight - pane.clientHeight,
        panels: card.querySelectorAll(".lv-tile").length,
        controls: card.querySelectorAll(".lv-row").length,
    }};
}})"""
WINDOWS = [(1366, 768), (1024, 768), (960, 970), (683, 768), (360, 740)]


@pytest.fixture(scope="module")
def tab(lab, browser):
    cells = [f"from lassoviz import figures\nfigures.{name}()" for name in NAMES]
    hurry = "from lassoviz.live import widget\nwidget.PRELOAD_SECONDS = 0"
    with lab.open(browser, lab.write(hurry, *cells), route="lab/tree/") as tab:
        # As if a hand were always moving, so that no figure fetches frames ahead.
        tab.page.evaluate("window.lassovizMovedAt = Infinity")
        tab.command("notebook:run-all-cells")
        Card(tab.figures.nth(len(NAMES) - 1)).caption.wait_for()
        yield tab


@pytest.mark.parametrize(("width", "height"), WINDOWS)
def test_every_figure_is_legible_and_in_view(tab, width, height):
    tab.page.set_viewport_size({"width": width, "height": height})
    if width < 900:
        tab.page.evaluate("jupyterapp.shell.collapseLeft()")
    tab.wait_until_laid_out()
    measured = tab.figures.evaluate_all(MEASURE)
    assert not [it for it in measured if it["smallest"] < 9.99 or it["spill"] > 0]
    assert not [it for it in measured if not it["controlShows"]]
    if width > 360:
        assert not [it for it in measured if not it["captionShows"]]
    if width >= 960:  # only the largest figures may have to scroll their panels
        assert not [
            it for it in measured if it["hidden"] > 0 and it["panels"] <= 3 and it["controls"] <= 3
        ]
