"""What a reader does to a figure on any page, and what Python says they should then see."""

import ast
import contextlib
import io
import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from lassoviz.figure import Figure
from lassoviz.publish.chapters import read_chapter
from lassoviz.scenes.controls import Choice, Slider
from lassoviz.scenes.layout import Room
from lassoviz.scenes.scene import Stage

expect.set_options(timeout=30_000)
ROUNDING = r"[\d.]+×10⁻¹[⁵⁶⁷⁸⁹]"  # which differs between the site's Python and this one
HANDLE = "input[type=range]"
SHOWN = """async (card, caption) => {
    const [shown, deadline] = [card.querySelector(".lv-caption"), performance.now() + 20000];
    const there = () => shown.textContent === caption && !card.matches(".lv-behind");
    do await new Promise(requestAnimationFrame);
    while (!there() && performance.now() < deadline);
    const words = [shown, ...card.querySelectorAll(".lv-moving text")].map((it) => it.textContent);
    return [...words, card.dataset.layout.split("×").map(Number)];
}"""


def figures_in(chapter, exercises=True):
    """The figures that a chapter shows, made here by running its cells."""
    names, shown = {}, []
    for cell in read_chapter(chapter).cells:
        if not exercises and "exercise" in cell.metadata.get("tags", []):
            continue
        if cell.cell_type == "code" and (body := ast.parse(cell.source).body):
            last = body.pop().value if isinstance(body[-1], ast.Expr) else ast.Constant(None)
            ending = ast.fix_missing_locations(ast.Expression(last))
            with contextlib.redirect_stdout(io.StringIO()):
                exec(compile(ast.Module(body, []), "cell", "exec"), names)
                shown.append(eval(compile(ending, "cell", "eval"), names))
    return [value for value in shown if isinstance(value, Figure)]


class Card:
    """One figure on a page."""

    def __init__(self, root):
        self.root, self.page = root, root.page
        self.caption, self.notice = root.locator(".lv-caption"), root.locator(".lv-notice")

    def row(self, name):
        return self.root.locator(f"[data-control={name}]")

    def press(self, name, words):
        self.row(name).get_by_role("button", name=words, exact=True).dispatch_event("click")

    def type(self, name, value):
        self.row(name).locator(".lv-box").fill(str(value))
        self.row(name).locator(".lv-box").press("Enter")

    def choose(self, name, option):
        if self.row(name).locator("select").count():
            self.row(name).locator("select").select_option(option)
        else:
            self.press(name, option)

    def drag(self, name, share):
        handle, slot = self.row(name).locator(HANDLE), self.row(name).locator(".lv-slot")
        handle.hover()
        box = slot.bounding_box()
        self.page.mouse.down()
        self.page.mouse.move(box["x"] + share * box["width"], box["y"] + box["height"] / 2, steps=3)
        self.page.mouse.up()

    def picture(self):
        return self.root.locator(".lv-moving").evaluate_all("all => all.map(e => e.innerHTML)")

    def shows(self, figure, **values):
        """Wait for Python's caption, and check that the picture is the one that goes with it."""
        picture = figure.picture(**values)
        *shown, size = self.root.evaluate(SHOWN, picture.caption)
        if tuple(size) != figure.scene.size:  # in less room, its labels may be broken differently
            picture = Stage(figure.scene, room=Room(*size)).picture(**picture.state)
        words = [m.text for panel in picture.panels for m in panel.marks if hasattr(m, "text")]
        shown[0], caption = (re.sub(ROUNDING, "ε", text) for text in (shown[0], picture.caption))
        assert shown == [caption, *words], (shown, picture.caption, values)

    def guess(self):
        """Commit to a guess, if one is asked for."""
        if not self.root.locator(".lv-guess").count():
            return
        expect(self.caption).to_be_hidden()
        if (sheet := self.root.locator(".lv-sketching")).count():
            sheet.press("ArrowRight")
        self.root.locator(".lv-guess .lv-buttons button").first.dispatch_event("click")
        expect(self.root.locator(".lv-reply")).to_be_visible()

    def work_every_control(self, figure):
        """Press every landmark and some options, and move every slider by key and by mouse."""
        stage, opening = Stage(figure.scene), figure.state
        self.guess()
        self.shows(figure)
        for name, control in stage.controls.items():
            if isinstance(control, Slider):
                for words, place in stage.landmarks(control, opening).items():
                    self.press(name, words)
                    self.shows(figure, **{name: place})
                if len(stops := stage.stops(control, opening)) > 1:  # an unwritten walk has one
                    self.slide(figure, name, stops)
                self.type(name, repr(opening[name]))
            elif isinstance(control, Choice):
                for option in [*control.options[:4], opening[name]]:
                    self.choose(name, option)
                    self.shows(figure, **{name: option})
            else:
                for words, points in reversed(control.presets.items()):
                    self.press(name, words)
                    self.shows(figure, **{name: points})
            self.shows(figure)

    def slide(self, figure, name, stops):
        self.type(name, repr(stops[0]))
        self.shows(figure, **{name: stops[0]})
        first = self.picture()
        self.row(name).locator(HANDLE).press("ArrowRight")
        box = self.row(name).locator(".lv-box").element_handle()
        moved = "([box, was]) => box.valueAsNumber > Number(was.toPrecision(7))"
        self.page.wait_for_function(moved, arg=[box, stops[0]])
        self.drag(name, 1.0)
        self.shows(figure, **{name: stops[-1]})
        ends = [figure.picture(**{name: at}).caption for at in (stops[0], stops[-1])]
        assert self.picture() != first or ends[0] == ends[1]


def serious_faults(page, within=None):
    """What axe-core finds serious or critical."""
    options = {"resultTypes": ["violations"], "preload": False}  # it cannot fetch from file://
    found = Axe().run(page, context=within, options=options).response["violations"]
    grave = [fault for fault in found if fault["impact"] in ("serious", "critical")]
    return [(fault["id"], fault["nodes"][0]["html"][:150]) for fault in grave]
