"""A panel is a canvas with axes: it draws in the data's own coordinates."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike

from lassoviz.maths.checks import Array
from lassoviz.scenes.axis import Axis
from lassoviz.scenes.canvas import LEADING, Canvas, Lettering, corners
from lassoviz.scenes.lettering import shortened, text_width, wrapped
from lassoviz.scenes.marks import Box, Label, Mark, Shape
from lassoviz.scenes.style import FAINT, HEADING, INK, MUTED, PAPER, SMALL, TEXT, Dash

FAR = 1e5  # points; renderers misdraw coordinates that are astronomically far off
WIDEST_MARGIN = 0.4  # of a panel, for the words beside its y axis
TICK_GAP = 7  # between the y axis and its words, so that a marker on the axis clears them
UNSEEN = 0.08  # points; a line that strays by less looks the same
FEWEST_TO_SIMPLIFY = 40
NOWHERE = np.empty((0, 2))
GAP = (np.nan, np.nan)  # lifts the pen
LineEnd = tuple[float, str, Lettering]  # its height, and its name


class Ink(TypedDict, total=False):
    color: str
    width: float
    dash: Dash
    alpha: float
    name: str  # lets a test find this mark with Picture.drawn


class Panel(Canvas):
    """Call `axes` first: in the backdrop, unless the axes have to change with a control."""

    x: Axis
    y: Axis
    plot: Box
    title: str
    axis_marks: Sequence[Mark] = ()  # those of `marks` that draw the title and the axes

    def axes(
        self,
        title: str,
        x: Axis,
        y: Axis,
        *,
        left: float = 58,
        right: float = 14,
        equal: bool = False,
    ) -> None:
        """Set up and draw the axes. With `equal`, one range widens so that circles are round."""
        lines, size = self._title_lines(title)
        above = 10 + (18 + LEADING * size * (len(lines) - 1) if title else 0)
        plot = Box(left, 40 if x.label else 22, self.width - right, self.height - above)
        if equal:
            unit = max(abs(x.end - x.start) / plot.width, abs(y.end - y.start) / plot.height)
            y = _widened(y, unit * plot.height)
        upward, edge = y.tick_marks(max(2, int(plot.height / 34))), 17 if y.label else 1
        needed = (
            edge + TICK_GAP + 1 + max((text_width(w, SMALL) for w in upward.values()), default=0)
        )
        plot = plot._replace(left=max(left, min(needed, WIDEST_MARGIN * self.width)))
        if equal:
            x = _widened(x, unit * plot.width)
        self.plot, self.x, self.y, self.title = plot, x, y, title
        first = len(self.marks)
        self._ticks_across(x.tick_marks(max(2, int(plot.width / 44))))
        self._ticks_upward(upward, edge)
        if title:
            heading: Lettering = {"size": size, "bold": True, "valign": "bottom", "backing": False}
            self.write(plot.left, plot.top + 7, "\n".join(lines), **heading)
        if x.label:
            middle = (plot.left + plot.right) / 2
            self.write(middle, 11, x.label, color=MUTED, align="center", backing=False)
        if y.label:
            self._name_y_axis(y.label)
        self.axis_marks = self.marks[first:]

    def _title_lines(self, title: str) -> tuple[list[str], float]:
        """A title on one line, a little smaller if need be; or else on several."""
        room = self.width - 8
        size = min(HEADING, 0.999 * room / max(1, text_width(title, 1, bold=True)))
        return ([title], size) if size >= SMALL else (wrapped(title, room, TEXT, bold=True), TEXT)

    def _name_y_axis(self, name: str) -> None:
        room = self.plot.top + 2
        size = TEXT if text_width(name, TEXT) <= room else SMALL
        words = shortened(name, room, size)
        middle = min(
            (self.plot.bottom + self.plot.top) / 2, self.plot.top + 4 - text_width(words, size) / 2
        )
        self.marks.append(Label(words, 13, middle, size, MUTED, "center", upright=True))

    def _ticks_across(self, ticks: Mapping[float, str]) -> None:
        left, bottom, right, _ = self.plot
        self.taken.append(Box(left, bottom - 18, right, bottom - 5))
        rule, clear_from = [(left, bottom), (right, bottom)], -np.inf
        for place in sorted(ticks, key=self.x.share_of):
            at = left + self.plot.width * self.x.share_of(place)
            rule += [GAP, (at, bottom), (at, bottom - 4)]
            half = text_width(ticks[place], SMALL) / 2
            if clear_from <= at - half and at + half < self.width - 1:
                self.marks.append(Label(ticks[place], at, bottom - 15, SMALL, MUTED, "center"))
                clear_from = at + half + 6
        if ticks:
            self.stroke(rule, MUTED, 0.8)

    def _ticks_upward(self, ticks: Mapping[float, str], edge: float) -> None:
        left, bottom, _, top = self.plot
        margin, rule = (
            Box(edge, bottom - 7, left - TICK_GAP, top + 7),
            [(left, bottom), (left, top)],
        )
        style: Lettering = {"color": MUTED, "size": SMALL, "align": "right", "backing": False}
        for place, words in ticks.items():
            at = bottom + self.plot.height * self.y.share_of(place)
            rule += [GAP, (left, at), (left - 3, at)]
            self.write(margin.right, at, words, margin, **style)
        if ticks:
            self.stroke(rule, MUTED, 0.8)

    def point(self, x: float, y: float) -> tuple[float, float]:
        """Where one data point lands on the canvas."""
        left, bottom, right, top = self.plot
        across, up = self.x.share_of(float(x)), self.y.share_of(float(y))
        return left + (right - left) * across, bottom + (top - bottom) * up

    def place(self, xs: ArrayLike, ys: ArrayLike) -> Array:
        """Where data lands on the canvas: a row of (x, y) for each point."""
        across, up = self.x.share(xs), self.y.share(ys)
        points = np.empty((*np.broadcast(across, up).shape, 2))
        points[..., 0] = self.plot.left + self.plot.width * across
        points[..., 1] = self.plot.bottom + self.plot.height * up
        return points.reshape(-1, 2)

    def data(self, points: Array) -> Array:
        """The inverse of `place`."""
        xs = self.x.value((points[:, 0] - self.plot.left) / self.plot.width)
        ys = self.y.value((points[:, 1] - self.plot.bottom) / self.plot.height)
        return np.column_stack([xs, ys])

    def shows(self, x: float, y: float) -> bool:
        """Whether a point is inside the axes."""
        return bool(max(abs(self.x.share_of(x) - 0.5), abs(self.y.share_of(y) - 0.5)) <= 0.5 + 1e-9)

    def line(self, xs: ArrayLike, ys: ArrayLike, **ink: Unpack[Ink]) -> None:
        """A line through the points. NaN leaves a gap; each row of a 2-D array is its own line."""
        self._add(_simplified(self._runs(xs, ys)), "line", ink)

    def curve(self, f: Callable[[Array], Array], **ink: Unpack[Ink]) -> None:
        """The graph of a smooth function across the whole panel."""
        xs = self.x.value(np.linspace(0, 1, 121))
        self.line(xs, f(xs), **ink)

    def parabola(
        self, f: Callable[[Array], Array], start: float, end: float, **ink: Unpack[Ink]
    ) -> None:
        """The graph of a quadratic, exactly, as one Bézier curve. Both axes must be linear."""
        xs = np.array([start, (start + end) / 2, end])
        points = self.place(xs, f(xs))
        points[1] = 2 * points[1] - (points[0] + points[2]) / 2
        self._add(points, "bezier", ink)

    def hline(self, y: float, **ink: Unpack[Ink]) -> None:
        """A guide across the panel, thin and faint unless told otherwise."""
        ends = self.point(self.x.start, y), self.point(self.x.end, y)
        self._add(np.array(ends), "line", GUIDE | ink)

    def vline(self, x: float, **ink: Unpack[Ink]) -> None:
        """A guide up the panel, thin and faint unless told otherwise."""
        ends = self.point(x, self.y.start), self.point(x, self.y.end)
        self._add(np.array(ends), "line", GUIDE | ink)

    def area(self, xs: ArrayLike, ys: ArrayLike, **ink: Unpack[Ink]) -> None:
        """A filled polygon, or one for each row."""
        self._add(self._runs(xs, ys), "polygon", ink)

    def box(self, x0: float, x1: float, y0: float, y1: float, **ink: Unpack[Ink]) -> None:
        """One filled rectangle: a band, or a bar."""
        self._add(np.array(corners(Box(*self.point(x0, y0), *self.point(x1, y1)))), "polygon", ink)

    def boxes(
        self, x0: ArrayLike, x1: ArrayLike, y0: ArrayLike, y1: ArrayLike, **ink: Unpack[Ink]
    ) -> None:
        """Filled rectangles in one ink, such as a whole bar chart."""
        x0, x1, y0, y1 = np.broadcast_arrays(x0, x1, y0, y1)
        self.area(np.array([x0, x1, x1, x0]).T, np.array([y0, y0, y1, y1]).T, **ink)

    def dots(self, xs: ArrayLike, ys: ArrayLike, hollow: bool = False, **ink: Unpack[Ink]) -> None:
        """Round markers, `width` across. Those outside the axes are left out; none is cut."""
        (left, bottom, right, top), width = self.plot.grown(0.5), ink.get("width", 8.0)
        if isinstance(xs, float | int) and isinstance(ys, float | int):
            x, y = self.point(xs, ys)
            points = np.array([(x, y)]) if left <= x <= right and bottom <= y <= top else NOWHERE
            given = 1
        else:
            points = self.place(xs, ys)
            given = len(points)
            points = points[((points >= (left, bottom)) & (points <= (right, top))).all(axis=1)]
        color, alpha, name = ink.get("color", INK), ink.get("alpha", 1.0), ink.get("name", "")
        self.marks.append(
            Shape(
                points, "dots", color, width, alpha=alpha, name=name, left_out=given - len(points)
            )
        )
        if hollow:
            self.spots(points, PAPER, width - 3.4)

    def visible_dots(self, points: Array, **ink: Unpack[Ink]) -> None:
        """Dots at those rows of `points` that are in view: for a trail that may rightly leave."""
        xs, ys = points.T
        inside = np.maximum(abs(self.x.share(xs) - 0.5), abs(self.y.share(ys) - 0.5)) <= 0.5
        self.dots(xs[inside], ys[inside], **ink)

    def marker(self, x: float, y: float, **ink: Unpack[Ink]) -> None:
        """One dot; or, for a point beyond the axes, an arrowhead on their edge pointing to it."""
        if self.shows(x, y):
            self.dots(x, y, **ink)
            return
        point = np.clip(self.point(x, y), -FAR, FAR)
        tip = point.clip(self.plot[:2], self.plot[2:])
        back = ink.get("width", 8.0) * (tip - point) / np.hypot(*(tip - point))
        side, color = 0.6 * back[::-1] * (1, -1), ink.get("color", INK)
        self.patch([tip, tip + back + side, tip + back - side], color, color)
        self.marks.append(Shape(tip[None], "dots", color, name=ink.get("name", "")))

    def ring(self, x: float, y: float, **ink: Unpack[Ink]) -> None:
        """A hollow marker that later labels keep off."""
        self.dots(x, y, hollow=True, **ink)
        centre = self.point(x, y)
        self.taken.append(Box(*centre, *centre).grown(ink.get("width", 8.0) / 2))

    def arrow(self, x0: float, y0: float, x1: float, y1: float, **ink: Unpack[Ink]) -> None:
        """An arrow from (x0, y0) to (x1, y1). Its head shrinks when there is little room."""
        tail, tip = ends = np.array([self.point(x0, y0), self.point(x1, y1)])
        width = ink.setdefault("width", 1.5)
        self._add(ends, "line", ink)
        if (length := float(np.hypot(*(tip - tail)))) > 0.5:
            back = (tail - tip) * min(0.6, (4.5 + 1.5 * width) / length)
            side = 0.45 * back[::-1] * (1, -1)
            head = np.array([tip + back + side, tip, tip + back - side])
            self._add(head, "line", ink | {"name": "", "dash": "solid"})

    def text(
        self,
        x: float,
        y: float,
        text: str,
        dx: float = 0,
        dy: float = 0,
        **style: Unpack[Lettering],
    ) -> Box:
        """A label (dx, dy) points from a data point. It steps aside from ink and other labels."""
        across, up = self.point(x, y)
        return self.write_loosely(across + dx, up + dy, text, self.label_room, **style)

    @property
    def label_room(self) -> Box:
        """Where a label may go: clear of the ticks and the title."""
        return Box(self.plot.left + 2, self.plot.bottom + 1, self.width - 1, self.plot.top + 6)

    def label_ends(self, x: float, ends: Sequence[LineEnd], before: bool = False) -> None:
        """Name lines that end at x, in order: towards the nearer edge, unless `before` x."""
        ends = sorted(ends, key=lambda end: end[0])
        wanted = self.place(x, [height for height, _, _ in ends])[:, 1]
        places = _spread(wanted, LEADING * SMALL, self.plot.bottom + 8, self.plot.top - 1)
        at_start = before or self.x.share_of(x) < 0.5
        beside: Lettering = {"size": SMALL, "backing": False}
        beside["align"] = "right" if at_start else "left"
        across = self.point(x, self.y.start)[0] + (-5 if at_start else 6)
        for (_, words, style), up in zip(ends, places.tolist(), strict=True):
            self.write(across, up, words, self.label_room, **(beside | style))

    def note(self, across: float, up: float, text: str, **style: Unpack[Lettering]) -> Box:
        """A label placed by shares of the axes: (0, 1) is their top left corner."""
        return self.text(float(self.x.value(across)), float(self.y.value(up)), text, **style)

    def _runs(self, xs: ArrayLike, ys: ArrayLike) -> Array:
        points, shape = self.place(xs, ys), np.broadcast(xs, ys).shape
        if len(shape) < 2:
            return points
        gaps = np.full((shape[0], 1, 2), np.nan)
        return np.concatenate([points.reshape(*shape, 2), gaps], axis=1).reshape(-1, 2)

    def _add(self, points: Array, form: Literal["line", "polygon", "bezier"], ink: Ink) -> None:
        color = ink.get("color", INK)
        stroke, fill = (None, color) if form == "polygon" else (color, None)
        clip = self.plot.grown(1)
        width, dash, alpha = ink.get("width", 2.0), ink.get("dash", "solid"), ink.get("alpha", 1.0)
        points = np.minimum(np.maximum(points, -FAR), FAR)
        self.marks.append(
            Shape(points, form, stroke, width, fill, dash, alpha, clip, ink.get("name", ""))
        )


GUIDE: Ink = {"color": FAINT, "width": 1.0}


def _widened(axis: Axis, span: float) -> Axis:
    middle = (axis.start + axis.end) / 2
    return Axis(axis.label, middle - span / 2, middle + span / 2, ticks=axis.ticks)


def _simplified(points: Array) -> Array:
    """A long line without the points that make no visible difference to it."""
    points = points.clip(-FAR, FAR)
    while len(points) >= FEWEST_TO_SIMPLIFY:
        # Every other point may go, if it lies on the chord between its neighbours.
        line = points[:, 0] + 1j * points[:, 1]
        chord, offset = line[2::2] - line[:-2:2], line[1:-1:2] - line[:-2:2]
        relative, length = offset * chord.conj(), abs(chord)
        between = (relative.real >= 0) & (abs(offset) <= length)
        needless = between & (abs(relative.imag) <= UNSEEN * length)
        if needless.mean() < 0.25:
            break
        points = np.delete(points, 1 + 2 * np.flatnonzero(needless), axis=0)
    return points


def _spread(places: Array, gap: float, lowest: float, highest: float) -> Array:
    """Rising places, moved at least `gap` apart without changing their order."""
    room = gap * np.arange(len(places))
    slack = places - room  # they are far enough apart wherever this never falls
    raised, lowered = np.maximum.accumulate(slack), np.minimum.accumulate(slack[::-1])[::-1]
    return np.asarray(((raised + lowered) / 2).clip(lowest, highest - room.max(initial=0)) + room)
