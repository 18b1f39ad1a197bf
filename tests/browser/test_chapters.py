import pytest

from lassoviz.publish.chapters import chapter_files
from tests.browser.reader import Card, figures_in, serious_faults


@pytest.mark.slow
@pytest.mark.parametrize("chapter", chapter_files(), ids=lambda path: path.stem)
def test_every_control_of_every_figure_in_jupyterlab(lab, browser, chapter):
    figures = figures_in(chapter)
    assert figures
    with lab.open(browser, chapter.name) as tab:
        tab.run_all(len(figures))
        for root, figure in zip(tab.figures.all(), figures, strict=True):
            Card(root).work_every_control(figure)
        assert not serious_faults(tab.page, ".lv-figure")
        assert not tab.page.locator("mjx-merror").count()
        assert not tab.errors
