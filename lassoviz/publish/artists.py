"""A picture as ordinary matplotlib: a real Axes a panel, and an artist a mark, in data units."""

import io
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patheffects import withStroke
from matplotlib.ticker import MaxNLocator

from lassoviz.publish.page import MARGIN, TITLE, Page, runs
from lassoviz.scenes.axis import Axis
from lassoviz.scenes.lettering import wrapped
from lassoviz.scenes.marks import Box, Label, Mark, Shape
from lassoviz.scenes.panel import Panel
from lassoviz.scenes.scene import Picture, Stage
from lassoviz.scenes.style import DASHES, INK, MUTED, PAPER, SMALL, TEXT

TEXT_SHARE = 0.94  # of the width: hinting, which is the user's setting, may widen a line
FIRST_LAYER = 1.0  # below matplotlib's lines and text, so that whatever is added lies on top


class NotebookFigure(Figure):
    """A figure that shows itself in a notebook, although pyplot knows nothing of it."""

    def _repr_png_(self) -> bytes:
        self.savefig(file := io.BytesIO(), format="png")
        return file.getvalue()


def as_matplotlib(stage: Stage, picture: Picture) -> Figure:
    """The picture as it would be saved, with its title and caption."""
    caption = wrapped(picture.caption, TEXT_SHARE * stage.width, TEXT)
    page = Page(stage, picture, caption_lines=len(caption))
    figure = NotebookFigure(np.array([page.width, page.height]) / 72, facecolor=PAPER)
    words: dict[str, Any] = {"color": INK, "va": "top", "ha": "left", "parse_math": False}
    title = "\n".join(wrapped(picture.title, stage.width, TITLE, bold=True))
    left, top = MARGIN / page.width, 1 - MARGIN / page.height
    figure.suptitle(title, x=left, y=top, size=TITLE, weight="bold", **words)
    figure.text(left, (page.foot - 4) / page.height, "\n".join(caption), size=TEXT, **words)
    for tile, backdrop, panel in zip(stage.tiles, picture.backdrop, picture.panels, strict=True):
        if not hasattr(panel, "plot"):
            _measure_in_points(panel)
        corner = MARGIN + tile.left + panel.plot.left, page.foot + tile.bottom + panel.plot.bottom
        place = np.array([*corner, panel.plot.width, panel.plot.height])
        axes = figure.add_axes(tuple(place / np.tile([page.width, page.height], 2)))
        drawn_by_axes = set(map(id, panel.axis_marks))
        marks = [m for m in (*backdrop.marks, *panel.marks) if id(m) not in drawn_by_axes]
        _add_marks(axes, panel, marks)
        _set_up(axes, panel)
    return figure


def _measure_in_points(panel: Panel) -> None:
    """Give invisible axes to a panel that holds only words."""
    panel.plot, panel.title = Box(0, 0, panel.width, panel.height), ""
    panel.x, panel.y = (Axis("", 0, length, ticks={}) for length in (panel.width, panel.height))


def _set_up(axes: Axes, panel: Panel) -> None:
    axes.set_title(panel.title, loc="center", size=TEXT, weight="bold", parse_math=False)
    axes.title.set(x=0, ha="left", color=INK)
    axes.set_xscale("log" if panel.x.log else "linear")
    axes.set_yscale("log" if panel.y.log else "linear")
    for theirs, ours, side in ((axes.xaxis, panel.x, "bottom"), (axes.yaxis, panel.y, "left")):
        theirs.set_label_text(ours.label, color=MUTED, size=TEXT, parse_math=False)
        if ours.ticks is not None:
            theirs.set_ticks(list(ours.ticks), list(ours.ticks.values()), parse_math=False)
            theirs.set_ticks([], minor=True)
        elif not ours.log:
            theirs.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10]))
        axes.spines[side].set(color=MUTED, visible=ours.ticks != {})
    axes.set(xlim=(panel.x.start, panel.x.end), ylim=(panel.y.start, panel.y.end), facecolor="none")
    axes.spines[["top", "right"]].set_visible(False)
    axes.tick_params(which="both", colors=MUTED, labelsize=SMALL, pad=2)


def _add_marks(axes: Axes, panel: Panel, marks: list[Mark]) -> None:
    for k, mark in enumerate(marks):
        layer = FIRST_LAYER + k / len(marks)
        if isinstance(mark, Label):
            _add_label(axes, panel, mark, layer)
        elif len(mark.points) and mark.name != "backing":  # a label's halo takes its place
            _add_shape(axes, panel, mark, layer)


def _add_label(axes: Axes, panel: Panel, label: Label, layer: float) -> None:
    ((x, y),) = panel.data(np.array([(label.x, label.y)]))
    text = axes.text(x, y, label.text, ha=label.align, rotation_mode="anchor", parse_math=False)
    text.set(color=label.color, size=label.size, zorder=layer, rotation=90 if label.upright else 0)
    text.set_fontweight("bold" if label.bold else "normal")
    if label.color != PAPER:
        text.set_path_effects([withStroke(linewidth=2.5, foreground=PAPER, alpha=0.8)])


def _add_shape(axes: Axes, panel: Panel, shape: Shape, layer: float) -> None:
    points = panel.data(shape.traced(65))
    style: dict[str, Any] = {"alpha": shape.alpha, "zorder": layer, "gid": shape.name or None}
    style["clip_on"] = shape.clip is not None
    if shape.form == "dots":
        axes.plot(*points.T, "o", color=shape.stroke, ms=shape.width, mew=0, **style)
    elif shape.form == "polygon":
        for run in runs(points):
            axes.fill(*run.T, fc=shape.fill, ec=shape.stroke or "none", lw=shape.width, **style)
    else:
        (line,) = axes.plot(*points.T, color=shape.stroke, lw=shape.width, **style)
        line.set(solid_capstyle="round", dash_capstyle="round")
        if dashes := DASHES[shape.dash]:
            line.set_dashes([length / shape.width for length in dashes])
