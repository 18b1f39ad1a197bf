"""Visit every stop of a figure, and hold each picture to the standard of a book."""

import itertools
import re
from functools import lru_cache

import numpy as np

from lassoviz.scenes.controls import Choice, Slider
from lassoviz.scenes.layout import Room
from lassoviz.scenes.lettering import text_width
from lassoviz.scenes.marks import SHARE_LEFT_OF_ANCHOR, Box, Label, Shape
from lassoviz.scenes.scene import Stage
from lassoviz.scenes.strokes import Strokes, is_guide

ROOMS = (Room(500, 300), Room(290, 300))
SMALLEST_TEXT = 10
COARSELY = 37  # the stride, in stops, between the notable states of a slider


def states(figure, every=1):
    """Each control through its stops, then combinations of everyone's landmarks and ends."""
    stage, opening = Stage(figure.scene), figure.state
    for name in opening:
        yield from (opening | {name: value} for value in values(stage, name, opening)[::every])
    first, *others = opening
    corners = list(itertools.product(*(notable_values(stage, name, opening) for name in others)))
    for corner in corners[:: every * (1 + len(corners) // 30)]:
        state = opening | dict(zip(others, corner, strict=True))
        yield from (state | {first: value} for value in notable_values(stage, first, state))


def values(stage, name, state):
    control = stage.controls[name]
    if isinstance(control, Slider):
        return stage.stops(control, state)
    return list(control.options if isinstance(control, Choice) else control.presets.values())


def notable_values(stage, name, state):
    control, all_values = stage.controls[name], values(stage, name, state)
    if not isinstance(control, Slider):
        return all_values[:5]
    return sorted({all_values[0], all_values[-1], *stage.landmarks(control, state).values()})


def every_stop(figure, every=1):
    """(state, picture) for each state, once the picture has been found tidy and all in view."""
    for state in states(figure, every):
        picture = figure.picture(**state)
        faults = untidiness(picture) + out_of_view(picture)
        assert not faults, (faults, str(state)[:200])
        yield state, picture


def notable_states(figure):
    """The opening state; each control at its ends, landmarks and a few stops; some mixtures."""
    stage, opening = Stage(figure.scene), figure.state
    yield opening
    for name in opening:
        yield from (opening | {name: value} for value in notable_values(stage, name, opening))
    yield from states(figure, COARSELY)


def faults_in_rooms(figure, rooms=ROOMS, shortened=()):
    """Each fault of a figure's notable states, and of its question, with where it is first seen.

    A label may have lost its middle only if it begins as one of `shortened` does: a user's name.
    """
    found = {}
    for room in rooms:
        stage = Stage(figure.scene, room=room)
        pictures = [(state, stage.picture(**state)) for state in notable_states(figure)]
        if prediction := figure.scene.prediction():
            pictures.append(("the question", stage.question(prediction)))
        for state, picture in pictures:
            faults = untidiness(picture) + out_of_view(picture) + illegibility(picture, shortened)
            for fault in faults:
                found.setdefault((fault, room), f"{fault}, in {room}, at {str(state)[:120]}")
    return list(found.values())


def untidiness(picture):
    """Text that is clipped, overlaps text, lines or markers, or lets a programming value show."""
    words = "\n".join([picture.caption, *picture.words])
    faults = [f"{leak!r} shows" for leak in re.findall(r"\b(?:nan|inf|None|np\.\w+)\b", words)]
    for backdrop, panel in zip(picture.backdrop, picture.panels, strict=True):
        marks = [*backdrop.marks, *panel.marks]
        labels = [(k, m) for k, m in enumerate(marks) if isinstance(m, Label) and m.text]
        if not labels:
            continue
        boxes = np.array([ink_of(label) for _, label in labels])
        clipped = ((boxes < 0) | (boxes > (panel.width, panel.height) * 2)).any(axis=1)
        faults += [f"{labels[i][1].text!r} is clipped" for i in np.flatnonzero(clipped)]
        before = (boxes[:, None, :2] + 0.01 < boxes[:, 2:]).all(axis=2)
        for i, j in zip(*(before & before.T).nonzero(), strict=True):
            if i < j:
                faults.append(f"{labels[i][1].text!r} overlaps {labels[j][1].text!r}")
        strokes = strokes_of(backdrop) + Strokes.of(panel.marks)
        touching = strokes.touching(boxes)
        for i in np.flatnonzero(touching.any(axis=1)):
            k = labels[i][0]
            if not (has_backing(marks, k) and strokes.guide[touching[i]].all()):
                faults += crossings(marks, k)
    return faults


@lru_cache(maxsize=8)
def strokes_of(backdrop):
    return Strokes.of(backdrop.marks)


def has_backing(marks, k):
    """Whether the label `marks[k]` lies on a backing of its own, with no line drawn over it."""
    before = next((mark for mark in marks[k::-1] if isinstance(mark, Shape)), None)
    is_last = all(isinstance(mark, Label) or mark.form == "polygon" for mark in marks[k:])
    return is_last and before and before.name == "backing" and covers(before, ink_of(marks[k]))


def crossings(marks, k):
    """What spoils the label `marks[k]`.

    A guide may pass behind its backing, and any line behind something opaque, such as a bubble.
    """
    label, box = marks[k], ink_of(marks[k])
    faults, backed, hidden = [], False, False
    for i in reversed(range(len(marks))):
        mark = marks[i]
        if not isinstance(mark, Shape) or not len(mark.points):
            continue
        if mark.form == "polygon":
            if i < k and (mark.name == "backing" or mark.alpha == 1) and covers(mark, box):
                backed, hidden = True, hidden or mark.alpha == 1
            continue
        excused = (backed and is_guide(mark)) or (hidden and mark.form != "dots")
        if not excused and touches(mark, box):
            harm = "covers the marker" if mark.form == "dots" else "is crossed by the line"
            faults.append(f"{label.text!r} {harm} {mark.name or mark.stroke!r}")
    return faults


def touches(shape, box):
    return Strokes.of([shape]).touching(np.array([box])).any()


def covers(shape, box):
    (left, bottom), (right, top) = np.nanmin(shape.points, 0), np.nanmax(shape.points, 0)
    across = left <= box.left and box.right <= right
    return across and bottom <= box.bottom + 0.5 and box.top - 0.5 <= top


def out_of_view(picture):
    """Markers that fall outside their axes, and lines named as walls that do."""
    faults = []
    for panel in (*picture.backdrop, *picture.panels):
        for shape in (mark for mark in panel.marks if isinstance(mark, Shape)):
            if shape.left_out:
                faults.append(f"the marker {shape.name or shape.stroke!r} is out of view")
            if "wall" in shape.name and shape.form == "line" and not touches(shape, panel.plot):
                faults.append(f"the {shape.name!r} is out of view")
    return faults


def illegibility(picture, shortened=()):
    """Labels that are too small to read, or have lost their middles."""
    marks = [mark for panel in (*picture.backdrop, *picture.panels) for mark in panel.marks]
    faults = []
    for label in (mark for mark in marks if isinstance(mark, Label)):
        if label.size < SMALLEST_TEXT:
            faults.append(f"{label.text!r} is under {SMALLEST_TEXT} points")
        start, cut, _ = label.text.partition("…")
        if cut and not any(name.startswith(start) for name in shortened):
            faults.append(f"{label.text!r} is shortened")
    return faults


def ink_of(label):
    width = text_width(label.text, label.size, label.bold)
    back, above, below = (
        SHARE_LEFT_OF_ANCHOR[label.align] * width,
        0.76 * label.size,
        0.2 * label.size,
    )
    if label.upright:
        return Box(label.x - above, label.y - back, label.x + below, label.y - back + width)
    return Box(label.x - back, label.y - below, label.x - back + width, label.y + above)


def numbers_in(text):
    """The numbers that a reader would see in a caption."""
    plain = re.sub(r"(×?)10(?=[⁻¹²³⁴⁵⁶⁷⁸⁹])", lambda m: "e" if m[1] else "1e", text)
    plain = plain.translate(str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", ","))
    return np.array([float(n) for n in re.findall(r"(?<![\w.])-?\d+\.?\d*(?:e-?\d+)?", plain)])


def mentions(text, value, tolerance=6e-3):
    """Whether `text` states `value`, to three significant digits."""
    return np.isclose(numbers_in(text), value, rtol=tolerance, atol=0).any()
