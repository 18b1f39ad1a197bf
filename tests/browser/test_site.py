"""The static book, with its own Python and without."""

import re

import pytest
from playwright.sync_api import expect

from lassoviz import figures
from lassoviz.publish.chapters import chapter_files
from lassoviz.scenes.controls import Choice, Slider
from lassoviz.scenes.scene import Stage
from tests.browser.reader import HANDLE, Card, figures_in, serious_faults
from tests.browser.site import PHONE, live_card, offline
from tests.exercises.answers import answer_code, tagged

pytestmark = pytest.mark.slow

JUPYTERS_WORDS = r"Run All|[Rr]un all|(next|this|that|first|last) cell|cell (above|below)|\+Enter"
CUT_OFF = """() => [document.documentElement, ...document.querySelectorAll(".formula")]
    .filter((it) => it.scrollWidth > it.clientWidth + 1).map((it) => it.textContent.slice(0, 60))"""
TRAIL_WIDTH = "card => card.querySelector('.lv-trail').getBoundingClientRect().width"
SMALLEST_LABEL = """card => Math.min(...[...card.querySelectorAll("text")].map((text) =>
    text.getAttribute("font-size") * Math.hypot(text.getScreenCTM().a, text.getScreenCTM().b)))"""


def press_every_landmark(card, figure):
    """On a phone no stored picture fits, so each is drawn by the page's own Python."""
    stage, moved = Stage(figure.scene), {}
    for name, control in stage.controls.items():
        if isinstance(control, Slider):
            for words, place in stage.landmarks(control, figure.state | moved).items():
                card.press(name, words)
                moved[name] = place
                card.shows(figure, **moved)
    return moved


def make_an_odd_mixture(card, figure, values):
    """Move every control at once, each slider to a value between its stops."""
    # Steps go last, since the others decide how many there are
    for control in sorted(figure.scene.controls, key=lambda control: control.name == "step"):
        if isinstance(control, Slider):
            low, high = control.stops[len(control.stops) // 3 :][:2]
            values[control.name] = high if control.seconds_per_step else 0.37 * low + 0.63 * high
            card.type(control.name, repr(float(values[control.name])))
        elif isinstance(control, Choice):
            values[control.name] = control.options[-1]
            card.choose(control.name, control.options[-1])
        card.shows(figure, **values)


@pytest.mark.parametrize("chapter", chapter_files(), ids=lambda path: path.stem)
def test_any_mixture_of_controls_gives_the_notebooks_caption_on_a_phone(site, chapter):
    with site.open(f"{chapter.stem}.html", PHONE) as page:
        shown = figures_in(chapter, exercises=False)
        expect(page.locator(".figure")).to_have_count(len(shown))
        assert not re.findall(JUPYTERS_WORDS, page.locator("main").inner_text())
        assert "\\" not in "".join(page.locator("main > p").all_inner_texts())
        for link in page.locator("a:not([href^=http])").all():
            assert (site.folder / link.get_attribute("href").partition("#")[0]).is_file()
        page.evaluate("document.querySelectorAll('details').forEach((it) => (it.open = true))")
        assert not page.evaluate(CUT_OFF)
        for number, figure in enumerate(shown, 1):
            card = live_card(page, number)
            card.guess()
            card.shows(figure)
            make_an_odd_mixture(card, figure, press_every_landmark(card, figure))
            assert card.root.evaluate(SMALLEST_LABEL) >= 9.99
        assert not serious_faults(page)


def test_the_front_page_has_the_live_guy_and_leads_through_every_chapter(site):
    with site.open("index.html") as page:
        card = live_card(page, 1)
        assert card.root.bounding_box()["y"] < 450
        card.type("lam", 620)
        expect(card.root).to_contain_text("0.0153")
        assert not serious_faults(page)
    with offline(site.browser, site.folder / "index.html") as page:
        for title in page.locator(".contents a").all_inner_texts():
            page.locator("a[rel=next]").click()
            expect(page.locator("h1")).to_have_text(title)
            assert len(page.locator("meta[name=description]").get_attribute("content")) > 40
            preview = page.locator("meta[property='og:image']").get_attribute("content")
            assert (site.folder / preview).is_file()


def test_a_link_carries_a_figures_state(site):
    guy = figures.little_guy()
    with site.open("02_two_parabolas.html") as page:
        card = live_card(page, 2)
        card.guess()
        for name, value in (("lam", 620), ("start", 0.77), ("step", 2)):
            card.type(name, value)
        page.locator("#figure-2 .link").click()
        link = page.url.removeprefix(site.address)
    with site.open(link) as page:
        card = Card(page.locator("#figure-2 .lv-figure"))
        card.shows(guy, lam=620, start=0.77, step=2)
        expect(card.root).to_be_in_viewport()
        page.evaluate("location.hash = 'figure-2?lam=-5&start=<b>&step=1'")
        card.shows(guy, lam=620, start=0.77, step=1)


def test_a_finger_sketches_the_path_and_drags_a_dot(site):
    with site.open("01_no_compromise.html", PHONE) as page:
        touch = page.context.new_cdp_session(page)

        def swipe(*places):
            for kind, (x, y) in zip(["Start"] + ["Move"] * 9, places, strict=False):
                event = {"type": f"touch{kind}", "touchPoints": [{"x": x, "y": y}]}
                touch.send("Input.dispatchTouchEvent", event)
            page.wait_for_timeout(200)  # a finger lifted at speed would swallow the next tap
            touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

        card = live_card(page, 1)
        assert figures.fit_and_path().scene.title not in card.root.inner_text()
        expect(card.root.locator(".lv-commit")).to_be_disabled()
        expect(page.locator("#figure-1 + p")).to_have_css("filter", "blur(4px)")
        card.root.locator(".lv-sketching").scroll_into_view_if_needed()
        x, y, wide, tall = card.root.locator(".lv-sketching").bounding_box().values()
        swipe(*((x + wide * share, y + tall * (share - 0.1)) for share in (0.3, 0.5, 0.7, 0.8)))
        card.root.locator(".lv-commit").tap()
        expect(card.root.locator(".lv-reply")).to_contain_text("The dashed line is yours")
        expect(page.locator("#figure-1 + p")).to_have_css("filter", "none")
        assert card.root.evaluate(TRAIL_WIDTH) > 0.4 * wide
        card.shows(figures.fit_and_path(predict=True))

        card = live_card(page, 3)
        card.root.get_by_role("button", name="Just show me").tap()
        expect(card.root).to_have_attribute("data-ready", "")  # laid out afresh for its controls
        before, tile = card.caption.inner_text(), card.root.locator(".lv-draggable")
        tile.press("n")
        tile.scroll_into_view_if_needed()
        x, y, *_ = tile.locator(".lv-ring").bounding_box().values()
        scrolled = page.evaluate("scrollY")
        swipe((x + 10, y + 10), (x + 20, y - 10), (x + 30, y - 50))
        expect(card.caption).not_to_have_text(before)
        assert page.evaluate("scrollY") == scrolled


def test_no_slider_shifts_when_a_landmark_vanishes(site):
    with site.open("08_choosing_lambda.html", PHONE) as page:
        shown = [type(figure.scene) for figure in figures_in(chapter_files()[8], exercises=False)]
        card = live_card(page, 1 + shown.index(type(figures.known_truth().scene)))
        card.guess()
        places = """card => [...card.querySelectorAll(".lv-slot")].map((slot) =>
            [slot.offsetLeft, slot.offsetTop - slot.closest(".lv-controls").offsetTop,
             slot.offsetWidth])"""
        before = card.root.evaluate(places)
        card.drag("correlation", 1.0)
        expect(card.root.get_by_role("button", name="true features")).to_be_disabled()
        assert card.root.evaluate(places) == before


def test_an_exercise_is_edited_run_stopped_and_remembered(site):
    with site.open("02_two_parabolas.html") as page:
        exercise = page.locator("#write-soft_threshold")
        editor, printed = exercise.locator(".editor"), exercise.locator(".printed")
        starter = editor.input_value()

        def run(body):
            editor.fill(starter.replace("...  # your code here", body))
            exercise.get_by_role("button", name="Run").click()

        run("return pull - lam")
        expect(printed).to_contain_text("Not yet", timeout=60_000)
        run("return (")
        expect(printed).to_contain_text("SyntaxError")
        run("while True: pass")
        expect(printed).to_have_text("Running…")
        exercise.get_by_role("button", name="Stop").click()
        expect(printed).to_contain_text("Stopped")
        run(right := "return max(abs(pull) - lam, 0) * (1 if pull > 0 else -1)")
        expect(printed).to_contain_text("is right in every case", timeout=60_000)
        theirs = Card(exercise.locator(".lv-figure"))
        theirs.type("lam", 123.456)
        theirs.shows(figures.your_soft_threshold(), lam=123.456)
        first = live_card(page, 1)
        first.type("lam", 123.456)
        first.shows(figures.two_parabolas(), lam=123.456)
        page.reload()
        assert right in editor.input_value()


def test_every_model_answer_passes_in_the_page(site):
    """One page's Python will do for all: an exercise depends on nothing else in its chapter."""
    with site.open("02_two_parabolas.html") as page:
        exercise = page.locator(".exercise")
        for number, chapter in enumerate(chapter_files()):
            html = (site.folder / f"{chapter.stem}.html").read_text(encoding="utf-8")
            for name in re.findall(r'class="exercise" id="write-(\w+)"', html):
                (starter,) = (code for code in tagged(number, "exercise") if f"def {name}(" in code)
                checking = starter[starter.index("lv.exercises") :]
                code = f"import lassoviz as lv\n{answer_code(number, name)}\n{checking}"
                exercise.locator(".editor").fill(code)
                exercise.get_by_role("button", name="Run").click()
                expect(exercise.locator(".printed")).to_contain_text(f"{name} is right")
                expect(exercise.locator(".lv-figure")).to_have_count(checking.count("lv.figures"))


@pytest.mark.parametrize("chapter", chapter_files()[1:6:2], ids=lambda path: path.stem)
def test_from_disk_every_control_works_on_stored_pictures(site, chapter):
    with offline(site.browser, site.folder / f"{chapter.stem}.html") as page:
        shown = figures_in(chapter, exercises=False)
        for root, figure in zip(page.locator(".lv-figure").all(), shown, strict=True):
            Card(root).work_every_control(figure)


def test_from_disk_the_page_says_what_it_cannot_do(site):
    with offline(site.browser, site.folder / "01_no_compromise.html") as page:
        card = Card(page.locator("#figure-3 .lv-figure"))
        card.guess()
        expect(card.row("points")).to_contain_text("cannot be dragged")
        page.goto((site.folder / "02_two_parabolas.html").as_uri())
        expect(page.locator(".exercise .printed").first).to_contain_text("cannot be run here")


def test_touch_and_play_on_stored_pictures(site):
    guy = figures.little_guy()
    with offline(site.browser, site.folder / "02_two_parabolas.html", **PHONE) as page:
        card = Card(page.locator("#figure-2 .lv-figure"))
        card.guess()
        card.row("lam").locator(HANDLE).tap(position={"x": 1, "y": 14})
        card.row("lam").get_by_role("button", name="350").tap()
        card.row("start").get_by_role("button", name="0", exact=True).tap()
        card.row("step").get_by_role("button", name="Play").tap()
        card.shows(guy, lam=350, start=0, step="end")


def test_one_file_never_moves_a_control_without_a_word(browser, tmp_path):
    guy = figures.little_guy()
    guy.save(tmp_path / "guy.html")
    with offline(browser, tmp_path / "guy.html") as page:
        card = Card(page.locator(".lv-figure"))
        remark = card.root.locator(".lv-remark")
        card.type("lam", 620)
        expect(remark).to_be_empty()
        card.type("step", 3)
        expect(remark).to_contain_text("moves λ to 629.3024")
        card.shows(guy, lam="threshold", step=3)
        assert not serious_faults(page)
