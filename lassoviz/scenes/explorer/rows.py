"""Panels with a row for each feature: a name, a bar, and a word at its end."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lassoviz.maths.checks import Array
from lassoviz.scenes.axis import Axis
from lassoviz.scenes.canvas import corners
from lassoviz.scenes.lettering import shortened, text_width
from lassoviz.scenes.marks import Box, Label
from lassoviz.scenes.panel import Panel
from lassoviz.scenes.parts.named_features import NamedFeatures
from lassoviz.scenes.style import HEADING, INK, MUTED, SMALL
from lassoviz.verdicts.judgement import Judgement

MOST_ROWS, MOST_LINES = 12, 30
FEWEST_ZEROS = 4  # rows that are saved for dropped features
NAME_SHARE = 0.36  # of a panel's width; a longer name loses its middle
NOTE_WIDTH = 66  # points, for the word at the end of a row
ROW_HEIGHT = 11.5  # any less, and the axis gives up its name


def typeset(text: str) -> str:
    """Words meant for a terminal, with the true minus signs that figures use."""
    return re.sub(r"(?<![^ (])-(?=\d)", "−", text)


def row_axes(
    panel: Panel, title: str, across: Axis, n_rows: int, name_width: float, note_width: float
) -> None:
    """Axes with a row for each name, first at the top. A few rows are not stretched to fill."""
    spare = max(0, 5 - n_rows) / 2
    rows = Axis("", n_rows - 0.4 + spare, -0.6 - spare, ticks={})
    if (panel.height - 68) / n_rows < ROW_HEIGHT:
        across = Axis("", across.start, across.end, ticks=across.ticks)
    left = min(name_width, NAME_SHARE * panel.width) + 12
    panel.axes("", across, rows, left=left, right=note_width)
    panel.plot = panel.plot._replace(top=panel.height - 28)
    # The title starts above the names, so that it has the whole width.
    room = panel.width - 12
    size = min(HEADING, max(SMALL, 0.999 * room / (text_width(title, 1, bold=True) or 1)))
    words = shortened(title, room, size, bold=True)
    panel.write(8, panel.height - 13, words, size=size, bold=True, backing=False)


def name_row(panel: Panel, row: int, name: str, color: str) -> None:
    """A name to the left of a row."""
    name = shortened(name, panel.plot.left - 11.9, SMALL, bold=True)
    panel.marks.append(
        Label(name, panel.plot.left - 5, text_line(panel, row), SMALL, color, "right", bold=True)
    )


def note_row(panel: Panel, row: int, note: str, stressed: bool) -> None:
    """A word or a number to the right of a row."""
    note = shortened(note, panel.width - panel.plot.right - 6, SMALL, stressed)
    place, color = (panel.plot.right + 5, text_line(panel, row)), INK if stressed else MUTED
    panel.marks.append(Label(note, *place, SMALL, color, bold=stressed))


def text_line(panel: Panel, row: int) -> float:
    return panel.point(0, row)[1] - 0.35 * SMALL


def wall_names(l1_ratio: float) -> tuple[str, str]:
    wall = "λ" if l1_ratio == 1 else f"{l1_ratio:.2g}λ"
    return f"−{wall}", f"+{wall}"


class Bar(NamedTuple):
    """One feature's row: solid if it is kept, and with a word at its end."""

    length: float
    is_solid: bool
    note: str
    stressed: bool


def pull_bar(judgement: Judgement, j: int, stressed: bool) -> Bar:
    """A pull in units of the wall, less what an elastic net's ridge term takes of it."""
    size = judgement.weights[j] * judgement.problem.scales[j] * judgement.problem.penalized[j]
    pull = judgement.pulls[j] - (judgement.lam - judgement.wall) * size
    length = float(pull) / judgement.wall if judgement.wall else 0.0
    return Bar(length, bool(judgement.is_kept[j]), judgement.verdicts[j], stressed)


class FeatureRows(NamedFeatures):
    """The features that get a row, in the same order in every panel."""

    def __init__(self, opening: Judgement) -> None:
        ranking, n_kept = opening.ranking.tolist(), len(opening.kept)
        n_kept_shown = min(n_kept, MOST_ROWS - min(FEWEST_ZEROS, len(ranking) - n_kept))
        self.usual: list[int] = (ranking[:n_kept_shown] + ranking[n_kept:])[:MOST_ROWS]
        super().__init__(opening.fitting.names, self.usual)
        self.is_everyone = len(self.usual) == len(ranking)
        self.n_fixed = len(self.usual) if self.is_everyone else len(self.usual) - 1
        self.name_width = max(44, *(text_width(self.names[j], SMALL, True) for j in self.usual))
        widest = max(text_width(verdict, SMALL, bold=True) for verdict in set(opening.verdicts))
        self.note_width = max(NOTE_WIDTH, widest + 7)
        self.l1_ratio = opening.fitting.objective.l1_ratio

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
        row_axes(panel, title, across, len(self.usual), self.name_width, self.note_width)

    def name_rows(self, panel: Panel) -> None:
        """The names that never change belong in the backdrop: moving text is slow to show."""
        for row, j in enumerate(self.usual[: self.n_fixed]):
            name_row(panel, row, self.names[j], self.color(j))

    def pull_axes(self, panel: Panel, title: str) -> None:
        lower, upper = wall_names(self.l1_ratio)
        name = "pull" if self.l1_ratio == 1 else "pull, less the ridge's part"
        self.axes(panel, title, Axis(name, -1.15, 1.15, ticks={-1: lower, 0: "0", 1: upper}))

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
