"""The browser's SVG and matplotlib's page are drawn by different code, and must look alike."""

import io

import numpy as np
import pytest
from PIL import Image
from scipy.ndimage import uniform_filter

from lassoviz import figures
from lassoviz.live import bundle, frames
from lassoviz.publish.page import MARGIN, Page
from lassoviz.scenes.scene import Stage
from tests.scenes.test_every_figure import NAMES

pytestmark = pytest.mark.slow

SCALE = 2  # pixels a point
BLUR = 9, 21  # pixels down and across, to forgive smoothing, and matplotlib's kerning
ALLOWED = 45  # of 255, in any colour at any place


@pytest.fixture(scope="module")
def page(browser):
    with browser.new_page(viewport={"width": 900, "height": 800}, device_scale_factor=SCALE) as it:
        it.set_content(f"<style>{bundle.stylesheet()} body {{ margin: 0 }}</style><main></main>")
        yield it


def by_browser(page, stage, state):
    html, moving = "", frames.frame(stage, state)["tiles"]
    for box, tile, marks in zip(stage.tiles, frames.layout(stage)["tiles"], moving, strict=True):
        place = f"translate: {box.left}px {stage.height - box.top}px; width: {box.width}px"
        drawing = f'<svg viewBox="{tile["viewBox"]}">{tile["backdrop"]}{marks}</svg>'
        html += f'<div class="lv-tile" style="position: absolute; {place}">{drawing}</div>'
    page.locator("main").evaluate("(main, html) => (main.innerHTML = html)", html)
    page.evaluate("document.body.offsetHeight && document.fonts.ready.then(() => 0)")
    clip = {"x": 0, "y": 0, "width": int(stage.width), "height": int(stage.height)}
    return Image.open(io.BytesIO(page.screenshot(clip=clip))).convert("RGB")


def by_matplotlib(stage, state, size):
    sheet = Page(stage, stage.picture(**state))
    pixels = sheet.image(SCALE)
    left, top = SCALE * MARGIN, round(pixels.height - SCALE * (sheet.foot + stage.height))
    return pixels.crop((left, top, left + size[0], top + size[1]))


def difference(one, other):
    gap = np.asarray(one, dtype=float) - np.asarray(other, dtype=float)
    return abs(uniform_filter(gap, (*BLUR, 1))).max()


@pytest.mark.parametrize("name", NAMES)
def test_both_draw_the_same_picture(page, name):
    figure = getattr(figures, name)()
    stage = Stage(figure.scene)
    live = by_browser(page, stage, figure.state)
    assert difference(live, by_matplotlib(stage, figure.state, live.size)) < ALLOWED


def test_the_comparison_sees_a_small_change(page):
    stage = Stage(figures.two_parabolas().scene)
    live = by_browser(page, stage, {"lam": 350})
    assert difference(live, by_matplotlib(stage, {"lam": 365}, live.size)) > ALLOWED
