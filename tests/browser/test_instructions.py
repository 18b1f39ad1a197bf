"""Do what each chapter says, on the built site, and see what the chapter says will happen."""

import re
import unicodedata
from operator import methodcaller
from typing import NamedTuple

import pytest
from playwright.sync_api import expect

from lassoviz.publish.chapters import chapter_files
from tests.browser.site import live_card
from tests.scenes.survey import numbers_in

# The stored pictures are for a wider page, so here the page's own Python draws every one.
NARROW = {"viewport": {"width": 720, "height": 900}}
CAUGHT_UP = """async (card) => {
    await new Promise(requestAnimationFrame);
    const deadline = performance.now() + 20000;
    do await new Promise(requestAnimationFrame);
    while (card.matches(".lv-behind") && performance.now() < deadline);
}"""


def press(control, words):
    return methodcaller("press", control, words)


def choose(control, option):
    return methodcaller("choose", control, option)


def enter(control, value):
    return methodcaller("type", control, value)


def drag(control, share):
    return methodcaller("drag", control, share)


def play(card):
    card.press("step", "Play")
    expect(card.root.locator(".lv-play")).to_have_text("Pause")
    expect(card.root.locator(".lv-play")).to_have_text("Play")


def drag_dot(right, down):
    """Move a dot by so many pixels, in the last panel that has one."""

    def action(card):
        before, tile = card.caption.inner_text(), card.root.locator(".lv-draggable").last
        tile.press("n")  # puts a ring on a dot, which shows where to take hold
        tile.locator(".lv-ring").hover(force=True)
        x, y, wide, tall = tile.locator(".lv-ring").bounding_box().values()
        card.page.mouse.down()
        card.page.mouse.move(x + wide / 2 + right, y + tall / 2 + down, steps=3)
        card.page.mouse.up()
        expect(card.caption).not_to_have_text(before)

    return action


def corner_is_twice_dxy(caption):
    dxy, _, _, threshold, _ = numbers_in(caption)
    return threshold == pytest.approx(2 * abs(dxy), abs=0.2)


class Instruction(NamedTuple):
    """In `prose` and `caption`, an ellipsis skips other words. Instructions build on each other."""

    chapter: int
    figure: int
    prose: str
    actions: list
    caption: object  # its words, or a test of them


# fmt: off
INSTRUCTIONS = [Instruction(*row) for row in [
    (0, 1, "Start with λ at 0, and raise it. For a while he just gives ground.",
     [press("lam", "0"), drag("lam", 0.3)], "I'm home, at 0.… short of the threshold"),
    (0, 1, "he is standing on exactly zero, and no further pressure moves him",
     [drag("lam", 1)], "I'm staying at exactly zero"),

    (1, 1, "Then press threshold … hits zero at full speed, at λ ≈ 629.3",
     [press("lam", "threshold")], "exactly at the threshold 629.3, so w* is exactly zero"),
    (1, 2, "halfway at λ … ≈ 314.7 … Type each into the box beside the slider of the second figure",
     [enter("lam", 314.7)], "λ = 314.7 is … the Lasso's w* = 0.519"),
    (1, 3, "press flipped … turns the path upside down, but leaves the corner where it was",
     [press("points", "flipped")], "threshold 629.3, so w* = −0.461"),
    (1, 3, "Drag a dot up and down … the caption reports a corner at exactly twice the size of",
     [drag_dot(0, 60)], corner_is_twice_dxy),

    (2, 1, "Now go past threshold. The RHS vertex slides on, over the border",
     [drag("lam", 1)], "the RHS vertex at −… w* is exactly zero"),
    (2, 2, "Now press end, and drag λ back and forth across the threshold",
     [press("step", "end"), enter("lam", 620)], "λ = 620 is … w* = 0.0153"),
    (2, 2, "Move his starting point too: it changes the journey, but never the destination",
     [drag("start", 0.45), play], "his last: he is at w = 0.0153 … λ = 620 is"),

    (3, 1, "Press mirrored … at the very same λ",
     [choose("trend", "mirrored"), press("lam", "threshold")], "holds zero … threshold 629.3"),
    (3, 1, "Go back to as given and 350 … Now press 800, and rock it again, or press level",
     [choose("trend", "as given"), press("lam", "800"), press("tilt", "level")], "ruler is level"),
    (3, 3, "drag ε … all the way to 0 … only ε = 0 makes it zero",
     [drag("epsilon", 0)], "With ε = 0 the kink is back … w* is exactly zero"),

    (4, 1, "At λmax and above, every weight is exactly zero", [press("lam", "λmax")], "is empty"),
    (4, 2, "Press zoom with λ to follow the chase, which lasts until s4 enters, at 40.0",
     [choose("scale", "zoom with λ"), press("lam", "s4 enters")], "39.96 … enter as λ falls: s4"),
    (4, 4, "put the length of x₂ back to 1 … At −0.5 it enters early, at 8.67",
     [press("length", "1"), press("correlation", "−0.5")], "it enters at 8.67"),
    (4, 4, "Go back to 0.7, and set the length of x₂ to 2 … At λ = 7 the verdict is reversed",
     [press("correlation", "0.7"), press("length", "2")], "At λ = 7 the model keeps only x₂"),

    (5, 2, "try 0.05, 0.55 and the limit … At the limit the descent hops from side to side",
     [press("step_size", "limit")], "0.625 is exactly at the limit: it hops across the valley"),
    (5, 3, "At corner, λ = 3, the contact reaches the tip of the diamond",
     [press("lam", "corner")], "At λ = 3 the contour touches a corner"),
    (5, 3, "Press 1.5, and show the trap … Drag the blue dot, in either panel, in and out of it",
     [press("lam", "1.5"), choose("traps", "show"), drag_dot(0, 45)], "1.5 the … touches a corner"),

    (6, 1, "Now press end, and drag λ down to 350 … all three find their way to it, at 0.461",
     [press("step", "end"), press("lam", "350"), choose("method", "gradient descent")],
     "Now w is 0.461"),
    (6, 2, "You can drag the start too; the ring does not move",
     [press("step", "start"), drag_dot(60, 60)], "The answer (ring) is (1.35, 0)"),
    (6, 2, "Now set the correlation to 0 … one sweep is enough",
     [press("correlation", "0"), press("step", "end")], "Step 2: … He is at the answer"),

    (7, 1, "Stop at step 4, and compare the offers … At step 4, s1 beats s3 by a whisker",
     [enter("step", 4)], "Step 4: s1 is added … while s3 offers"),
    (7, 5, "In step 10, plain LARS carries s3 through zero",
     [enter("step", 10)], "s3 crossed zero"),
    (7, 5, "set the rule to Lasso and step from 9 to 12. Now s3 leaves at the gold dot",
     [choose("rule", "Lasso"), enter("step", 9), press("step", "Step forward")], "Leaving: s3"),

    (8, 3, "The best λ has the lowest average error … press best, then one SE",
     [press("lam", "best")], "the lowest of any λ tried"),
    (8, 4, "with the noise at 2, set rows to 200, and press true features",
     [press("noise", "2"), press("rows", "200"), press("lam", "true features")],
     "keeps 3 of the 3 true features and 0 of the 17 false"),
    (8, 4, "Then drag the correlation up … By 0.5 the decoy has even pushed c out of the model",
     [press("correlation", "0.5")], "keeps 2 of the 3 true features and 1 of the 17 false"),

    (9, 1, "When all have had their turn, 0.58λ is left", [], "0.58λ"),
    (9, 2, "Drag λ upward … beyond λmax all ten are", [drag("lam", 1)], "keeps 0 of 10 features"),

    (10, 1, "Press least error: at λ = 37 … which makes 0.70 … in 341 redraws",
     [press("lam", "0"), press("lam", "least error")], "At λ = 37, 341 of … the error is 0.70"),
    (10, 1, "Set the true weight to 1.5, and press least error again … its floor at 0.93",
     [press("truth", "1.5"), press("lam", "least error")], "the error is 0.93"),
    (10, 3, "Now press all … The Lasso throws away true features, and its error is 1.81",
     [press("real", "all")], "the Lasso has an avoidable error of 1.81"),

    (11, 2, "Between 300 and 100 it arrives, takes over the job, and sends worst perimeter back",
     [press("lam", "300")], "keeps 2 of 30 features: worst concave points and worst perimeter"),
    (11, 3, "Press λmax, where everybody has the same score and everybody pulls",
     [press("lam", "λmax")], "The residual is under 0.01 for none"),
    (11, 4, "then 0.01 … Then press 0 … The deviance slopes downhill for ever",
     [press("lam", "0.01"), press("lam", "0")], "will never stop"),

    (12, 1, "Set the lead to 0.2, and drag μ up … At 0.5 they get 1.30 and 1.11",
     [press("lead", "0.2"), press("mu", "0.5")], "x₁ is 1.30 and that of x₂ is 1.11"),
    (12, 2, "Choose sharp MCP … and press 3 … and is lower down, at 1.5",
     [choose("penalty", "sharp MCP"), press("pull", "3")], "weight is 1.5. … second valley, at 0"),
    (12, 3, "press 3.5, and drag the dot into a corner … each too weak can get out together",
     [press("lam", "3.5"), drag_dot(-18, 0)], "weights are 0.… the Lasso's are both exactly zero"),
]]
# fmt: on


def says(text, words):
    """Whether `text` has these words, however its formulas are spaced and lettered."""
    text, *parts = (
        re.sub(r"\s", "", unicodedata.normalize("NFKC", each)) for each in (text, *words.split("…"))
    )
    return re.search(".*?".join(map(re.escape, parts)), text)


@pytest.mark.slow
@pytest.mark.parametrize("chapter", chapter_files(), ids=lambda path: path.stem)
def test_the_chapters_own_instructions(site, chapter):
    instructions = [each for each in INSTRUCTIONS if each.chapter == int(chapter.name[:2])]
    assert instructions
    with site.open(f"{chapter.stem}.html", NARROW) as page:
        text = " ".join(page.locator("main p, main li").all_text_contents())
        for _, figure, prose, actions, caption in instructions:
            assert says(text, prose), f"the chapter no longer says: {prose}"
            card = live_card(page, figure)
            card.guess()
            for action in actions:
                card.root.evaluate(CAUGHT_UP)  # a landmark may move with the last action
                action(card)
            card.root.evaluate(CAUGHT_UP)
            seen = card.caption.inner_text()
            assert caption(seen) if callable(caption) else says(seen, caption), (prose, seen)
