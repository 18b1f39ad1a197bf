"""The features that get a name and a colour, and their lines and bars."""

from collections.abc import Iterable, Sequence

import numpy as np

from lassoviz.data.wording import listed
from lassoviz.maths.checks import Array
from lassoviz.maths.knots import Knots
from lassoviz.scenes.axis import Axis
from lassoviz.scenes.lettering import shortened, text_width
from lassoviz.scenes.panel import LineEnd, Panel
from lassoviz.scenes.style import FAINT, FEATURES, SMALL

NAME_WIDTH = 84  # points; a longer name loses its middle
MOST_FAINT_LINES = 150


class NamedFeatures:
    """The features that get a name and a colour: the first ten of `order`. The rest are faint."""

    def __init__(self, names: Sequence[str], order: Iterable[int]) -> None:
        self.names = list(names)
        self.named = [int(j) for j in order][: len(FEATURES)]
        self.colors = dict(zip(sorted(self.named), FEATURES, strict=False))

    @classmethod
    def of(cls, names: Sequence[str], path: Knots) -> "NamedFeatures":
        """Features in the order that they enter the path."""
        return cls(names, np.argsort(-np.nan_to_num(path.enters_at, nan=-1), kind="stable"))

    def color(self, j: int) -> str:
        return self.colors.get(j, FAINT)

    def tag(self, j: int) -> str:
        """A name short enough for a picture."""
        return shortened(self.names[j], NAME_WIDTH, SMALL, bold=True)

    def listed(self, features: Iterable[int]) -> str:
        """Their names as a caption lists them: all of five, or else four "and 7 more"."""
        return listed((self.names[j] for j in features), most=4) or "none"

    @property
    def tag_width(self) -> float:
        return max(text_width(self.tag(j), SMALL, bold=True) for j in self.named)

    def draw_lines(self, panel: Panel, xs: Array, rows: Array, name: str = "path") -> None:
        """A line for each column of `rows`: the named in colour, over the largest of the rest."""
        sizes = abs(rows).max(axis=0)
        others = [j for j in np.argsort(-sizes) if sizes[j] and j not in self.colors]
        if others:
            panel.line(xs, rows[:, others[:MOST_FAINT_LINES]].T, color=FAINT, width=1)
        for j in self.named:
            panel.line(xs, rows[:, j], color=self.color(j), width=1.8, name=f"{name} {j}")
        panel.line([xs[0], xs[-1]], 0, color=FAINT, width=2.4)  # zero belongs to no one feature

    def label_ends(self, panel: Panel, x: float, heights: Array) -> None:
        """Label the named lines where they end at x, in the room left by `right=tag_width + 12`."""
        ends: list[LineEnd] = [
            (heights[j], self.tag(j), {"color": self.color(j), "bold": True})
            for j in self.named_ends(panel, heights)
        ]
        panel.label_ends(x, ends)

    def named_ends(self, panel: Panel, heights: Array) -> list[int]:
        """The lines whose ends get a name."""
        return self.named

    def bar_axes(self, panel: Panel, title: str, across: Axis, headroom: float = 0.6) -> None:
        """Axes with a row for each named feature, first at the top."""
        ticks = {float(row): self.tag(j) for row, j in enumerate(self.named)}
        rows = Axis("", len(ticks) - 0.4, -headroom, ticks=ticks)
        panel.axes(title, across, rows, left=self.tag_width + 14)

    def draw_bar(
        self, panel: Panel, row: int, j: int, start: float, end: float, solid: bool, name: str
    ) -> None:
        """Feature j's bar, in its colour: solid, or else pale."""
        color, alpha = self.color(j), 1.0 if solid else 0.35
        panel.box(start, end, row - 0.3, row + 0.3, color=color, alpha=alpha, name=f"{name} {j}")
