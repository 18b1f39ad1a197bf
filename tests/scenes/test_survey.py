"""The survey finds the faults that it is there to find, and labels step aside from lines."""

import numpy as np
import pytest

from lassoviz.figure import figure_of
from lassoviz.scenes.axis import Axis
from lassoviz.scenes.controls import Slider, even_stops
from lassoviz.scenes.marks import Box, Label, Shape
from lassoviz.scenes.scene import Scene
from lassoviz.scenes.strokes import Strokes
from lassoviz.scenes.style import MUTED, PAPER
from tests.scenes.survey import every_stop, faults_in_rooms, ink_of, out_of_view, untidiness


def figure(moving, still=lambda panel: None):
    class Sketch(Scene):
        title, size, layout = "A sketch", (600, 300), ((1,),)
        controls = (Slider("x", "x", 0.5, even_stops(0, 1, 20)),)

        def backdrop(self, panel):
            panel.axes("", Axis("", 0, 1), Axis("", 0, 1))
            still(panel)

        def draw(self, panel, x):
            moving(panel, x)
            return "A caption."

    return figure_of(Sketch)()


def pinned(panel):
    panel.write(*panel.point(0.5, 0.5), "words", align="center")


def loose(panel):
    panel.text(0.5, 0.5, "words", align="center")


def words_in(picture):
    return ink_of(next(m for m in picture.panels[0].marks if isinstance(m, Label)))


INKS = {
    "line": lambda panel, x: panel.line([x - 1, x + 1], [-0.5, 1.5], name="it"),
    "parabola": lambda panel, x: panel.parabola(lambda w: (w - x) ** 2 + 0.5, 0, 1, name="it"),
    "wall": lambda panel, x: panel.vline(x, color="#000", width=2, name="it"),
    "marker": lambda panel, x: panel.dots(x, 0.5, name="it"),
}


@pytest.mark.parametrize("ink", INKS)
def test_ink_over_a_label_is_found_and_ink_beside_it_is_not(ink):
    sketch = figure(INKS[ink], pinned)
    harm = "covers the marker" if ink == "marker" else "is crossed by the line"
    assert untidiness(sketch.picture(x=0.5)) == [f"'words' {harm} 'it'"]
    assert not untidiness(sketch.picture(x=0.1))
    with pytest.raises(AssertionError, match=harm):
        list(every_stop(sketch))


@pytest.mark.parametrize("ink", INKS)
def test_a_label_steps_aside_only_when_it_must_and_not_far(ink):
    sketch = figure(INKS[ink], loose)
    home = words_in(figure(lambda panel, x: None, loose).picture())
    moves = {s["x"]: np.subtract(words_in(picture), home) for s, picture in every_stop(sketch)}
    assert not moves[0.1].any()
    assert 0 < abs(moves[0.5]).max() < 0.7 * home.width


def test_a_cursor_may_pass_behind_a_label_but_not_over_it():
    def cursor(panel, x):
        panel.vline(x, color=MUTED, name="cursor")

    assert len({words_in(picture) for _, picture in every_stop(figure(cursor, loose))}) == 1
    assert untidiness(figure(cursor, pinned).picture())


@pytest.mark.parametrize(("ink", "faults"), [("line", 0), ("marker", 1)])
def test_a_bubble_may_hide_a_line_but_not_a_marker(ink, faults):
    def bubble(panel, x):
        INKS[ink](panel, x)
        panel.box(0.3, 0.7, 0.3, 0.7, color=PAPER)
        pinned(panel)

    assert len(untidiness(figure(bubble).picture())) == faults


@pytest.mark.parametrize(
    "draw",
    [
        lambda panel, x: panel.dots(2 * x, 0.5),
        lambda panel, x: panel.dots([0.5, 2 * x], 0.5),
        lambda panel, x: panel.vline(2 * x, name="wall"),
    ],
)
def test_a_marker_or_wall_out_of_view_is_found(draw):
    assert not out_of_view(figure(draw).picture(x=0.5))
    with pytest.raises(AssertionError, match="out of view"):
        list(every_stop(figure(draw)))


def test_a_pointer_at_the_edge_stands_for_a_marker_beyond_it():
    sketch = figure(lambda panel, x: panel.marker(4 * x, 0.5, name="it"))
    for state, picture in every_stop(sketch):
        assert picture.drawn("it").tolist() == [pytest.approx([min(1, 4 * state["x"]), 0.5])]


@pytest.mark.parametrize(
    ("words", "size", "fault"),
    [("a remark that fits a wide panel, but not a phone's", 12, "shortened"), ("a", 9, "under 10")],
)
def test_what_a_narrow_room_spoils_is_found(words, size, fault):
    sketch = figure(lambda panel, x: panel.text(0, 0.5, words, size=size))
    assert list(every_stop(sketch))
    assert fault in faults_in_rooms(sketch)[-1]
    assert not faults_in_rooms(figure(INKS["line"], loose))


def test_strokes_touch_the_boxes_that_points_along_them_do():
    rng = np.random.default_rng(0)
    corners = rng.uniform(0, 80, (200, 2))
    boxes = np.c_[corners, corners + rng.uniform(2, 30, (200, 2))]
    for ends in rng.uniform(0, 100, (20, 2, 2)):
        points = np.linspace(*ends, 2000)[:, None]
        depth = np.minimum(points - boxes[:, :2], boxes[:, 2:] - points).min(axis=2).max(axis=0)
        found = Strokes.of([Shape(ends, "line", "#000", 0)]).touching(boxes)[:, 0]
        assert (found == (depth > 0))[abs(depth) > 0.1].all()


def test_the_part_of_a_line_that_is_clipped_away_touches_nothing():
    line = Shape(np.array([(0.0, 5), (100, 5)]), "line", "#000", clip=Box(0, 0, 50, 50))
    boxes = np.array([(40, 0, 45, 10), (60, 0, 70, 10)])
    assert Strokes.of([line]).touching(boxes).ravel().tolist() == [True, False]
