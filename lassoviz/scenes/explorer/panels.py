"""The panels that show a judgement: every feature's pull and verdict, and one feature's case."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lassoviz.maths.checks import Array
from lassoviz.scenes.axis import Axis
from lassoviz.scenes.canvas import corners
from lassoviz.scenes.lettering import shortened, text_width
from lassoviz.scenes.marks import Align, Box, Label
from lassoviz.scenes.panel import Panel
from lassoviz.scenes.parts.named_features import NamedFeatures
from lassoviz.scenes.parts.own_parabolas import OwnProblem, draw_own_parabolas
from lassoviz.scenes.parts.path_view import draw_walls
from lassoviz.scenes.style import FAINT, GOLD, HEADING, INK, LHS, MUTED, RHS, SMALL, number
from lassoviz.verdicts.judgement import Judgement
from lassoviz.verdicts.phrases import in_lambdas

MOST_ROWS, MOST_LINES = 12, 30
MOST_STEPS = 4  # rivals with a bar of their own in the waterfall
NAME_WIDTH, NOTE_WIDTH = 124, 66  # points, for the words at the two ends of a row


def typeset(text: str) -> str:
    """Words meant for a terminal, with the true minus signs that figures use."""
    return re.sub(r"(?<![^ (])-(?=\d)", "−", text)


def row_axes(panel: Panel, title: str, across: Axis, n_rows: int, name_width: float) -> None:
    """Axes with a row for each name, first at the top. A few rows are not stretched to fill."""
    spare = max(0, 5 - n_rows) / 2
    rows = Axis("", n_rows - 0.4 + spare, -0.6 - spare, ticks={})
    panel.axes("", across, rows, left=name_width + 12, right=NOTE_WIDTH)
    panel.plot = panel.plot._replace(top=panel.height - 28)
    # The title starts above the names, so that it has the whole width.
    words = shortened(title, panel.width - 12, HEADING, bold=True)
    panel.write(8, panel.height - 13, words, size=HEADING, bold=True, backing=False)


def name_row(panel: Panel, row: int, name: str, color: str) -> None:
    """A name to the left of a row."""
    name = shortened(name, panel.plot.left - 11.9, SMALL, bold=True)
    panel.marks.append(
        Label(name, panel.plot.left - 5, baseline(panel, row), SMALL, color, "right", bold=True)
    )


def note_row(panel: Panel, row: int, note: str, stressed: bool) -> None:
    """A word or a number to the right of a row."""
    note, color = shortened(note, NOTE_WIDTH - 6, SMALL, stressed), INK if stressed else MUTED
    panel.marks.append(
        Label(note, panel.plot.right + 5, baseline(panel, row), SMALL, color, bold=stressed)
    )


def baseline(panel: Panel, row: int) -> float:
    return panel.point(0, row)[1] - 0.35 * SMALL


class Bar(NamedTuple):
    """One feature's row: solid if it is kept, and with a word at its end."""

    length: float
    is_solid: bool
    note: str
    stressed: bool


class Roster(NamedFeatures):
    """The features that get a row, in the same order in every panel."""

    def __init__(self, opening: Judgement) -> None:
        ranking, n_kept = opening.ranking.tolist(), len(opening.kept)
        n_kept_shown = min(n_kept, max(MOST_ROWS - 4, MOST_ROWS - len(ranking) + n_kept))
        self.usual: list[int] = (ranking[:n_kept_shown] + ranking[n_kept:])[:MOST_ROWS]
        super().__init__(opening.fit.names, self.usual)
        self.n_fixed = len(self.usual) - (len(self.usual) < opening.fit.p)
        widest = max(text_width(self.names[j], SMALL, bold=True) for j in self.usual)
        self.name_width = min(max(44, widest), NAME_WIDTH)

    def draw_lines(self, panel: Panel, xs: Array, rows: Array, name: str = "path") -> None:
        """With few unnamed lines, as the panel is small and the browser repaints them all."""
        shown = np.union1d(self.named, abs(rows).max(axis=0).argsort()[-MOST_LINES:])
        super().draw_lines(panel, xs, rows * np.isin(np.arange(rows.shape[1]), shown), name)

    def named_ends(self, panel: Panel, heights: Array) -> list[int]:
        """Only the lines that end clear of one another: the rows name every colour."""
        places: dict[int, float] = {}
        for j in sorted(self.named, key=lambda j: -abs(heights[j])):
            place = panel.plot.height * panel.y.share_of(heights[j])
            if heights[j] and all(abs(place - other) > SMALL for other in places.values()):
                places[j] = place
        return list(places)

    def rows(self, chosen: int | None) -> list[int]:
        """The usual rows, of which the last gives way to a chosen feature that has none."""
        return self.usual if chosen is None or chosen in self.usual else [*self.usual[:-1], chosen]

    def color(self, j: int) -> str:
        return self.colors.get(j, MUTED)

    def axes(self, panel: Panel, title: str, across: Axis) -> None:
        row_axes(panel, title, across, len(self.usual), self.name_width)

    def name_rows(self, panel: Panel) -> None:
        """The names that never change belong in the backdrop: moving text is slow to show."""
        for row, j in enumerate(self.usual[: self.n_fixed]):
            name_row(panel, row, self.names[j], self.color(j))

    def pull_axes(self, panel: Panel, title: str) -> None:
        self.axes(panel, title, Axis("pull", -1.15, 1.15, ticks={-1: "−λ", 0: "0", 1: "+λ"}))

    def draw_bars(self, panel: Panel, chosen: int | None, bars: Sequence[Bar], name: str) -> None:
        for row, (j, bar) in enumerate(zip(self.rows(chosen), bars, strict=True)):
            length, is_solid, note, stressed = bar
            if j == chosen:
                (_, low), (_, high) = panel.point(0, row + 0.5), panel.point(0, row - 0.5)
                panel.patch(corners(Box(4, low, panel.width - 5, high)), INK, alpha=0.07)
            self.draw_bar(panel, row, j, 0, length, is_solid, name)
            note_row(panel, row, note, stressed)
            if row >= self.n_fixed:
                name_row(panel, row, self.names[j], self.color(j))
        panel.vline(0)


def parabola_axes(panel: Panel) -> None:
    """Axes without numbers: the picture is scaled so that both vertices stay in view at any λ."""
    across = Axis("its weight", -1.75, 1.75, ticks={0: "0"})
    panel.axes("Its two parabolas", across, Axis("objective", -1.85, 1.6, ticks={}), left=26)


def draw_scaled_parabolas(panel: Panel, judgement: Judgement, j: int) -> None:
    """Chapter 2 for one feature, fitted to what the others leave unexplained."""
    if not judgement.fit.spreads[j]:
        panel.note(0.5, 0.5, "A constant has none.", color=MUTED, align="center")
        return
    pull = float(judgement.partial_pulls[j])
    size = abs(pull) + judgement.lam or 1.0
    own, lam = OwnProblem([1], [pull / size]), 2 * judgement.lam / size
    weight = float(judgement.own_weights[j])
    draw_own_parabolas(panel, own, lam, own.weight(lam) if weight else 0.0)
    align: Align = "left" if pull >= 0 else "right"  # the corner away from both vertices
    panel.note(pull < 0, 0.06, f"w* = {number(weight)}", bold=True, align=align)


class Step(NamedTuple):
    """One bar of a waterfall, from one pull to the next."""

    name: str
    start: float
    end: float
    feature: int | None = None


def waterfall(judgement: Judgement, j: int) -> list[Step]:
    """From j's pull alone to its pull now, less 2(xⱼ·xₖ)wₖ for each kept feature k."""
    amounts, kept = judgement.amounts(j), judgement.kept
    others = [k for k in (-abs(amounts)).argsort(kind="stable") if kept[k] != j]
    named = others if len(others) <= MOST_STEPS + 1 else others[:MOST_STEPS]
    rest = others[len(named) :]
    parts: list[tuple[str, float, int | None]] = [
        (judgement.fit.names[kept[k]], amounts[k], int(kept[k])) for k in named
    ]
    if rest:
        parts.append((f"{len(rest)} others", amounts[rest].sum(), None))
    if judgement.is_kept[j]:
        parts.append(("its weight", amounts[kept == j].sum(), j))
    steps = [Step("alone", 0.0, float(judgement.fit.alone[j]))]
    for name, amount, feature in parts:
        steps.append(Step(name, steps[-1].end, steps[-1].end - float(amount), feature))
    return [*steps, Step("now", 0.0, float(judgement.pulls[j]))]


def draw_waterfall(
    panel: Panel, judgement: Judgement, j: int, roster: Roster, opening: Judgement
) -> None:
    """The axis is that of the opening λ, and widens only if a bar would leave it."""
    steps, lam = waterfall(judgement, j), judgement.lam
    levels: Array = np.array([step.end for step in [*steps, *waterfall(opening, j)]])
    low, high = min(levels.min(), -opening.lam), max(levels.max(), opening.lam)
    room = 0.06 * (high - low) or 1.0
    across = Axis("pull", low - room, high + room, ticks={0: "0"})
    title = f"What moves the pull of {judgement.fit.names[j]}"
    row_axes(panel, title, across, max(len(steps), MOST_STEPS + 2), max(64, roster.name_width))
    panel.box(-lam, lam, panel.y.start, panel.y.end, color=GOLD, alpha=0.18)
    panel.vline(0)
    draw_walls(panel, lam)
    for row, (name, start, end, feature) in enumerate(steps):
        is_total = row in (0, len(steps) - 1)
        color = INK if is_total else MUTED if feature is None else roster.color(feature)
        if row:
            level = end if is_total else start
            panel.line(level, [row - 1, row], color=FAINT, width=1)
        if is_total:
            panel.box(start, end, row - 0.22, row + 0.22, color=color, name=name)
        else:
            panel.arrow(start, row, end, row, color=color, width=2.2, name="step")
        amount = ("+" if end > start else "") + typeset(in_lambdas(end - start, lam))
        name_row(panel, row, name, color)
        note_row(panel, row, amount, stressed=is_total)
    for wall, words, color, side in (-lam, "−λ", LHS, -1), (lam, "+λ", RHS, 1):
        if lam and panel.shows(wall, 0):
            zero, at = panel.place([0, wall], 0)[:, 0]
            x = zero + side * max(14, abs(at - zero))
            panel.marks.append(Label(words, x, panel.plot.bottom - 15, SMALL, color, "center"))
