"""A picture on a page of its own, with its title and caption, as matplotlib draws it."""

import io
import threading
import warnings
from functools import cache
from typing import Any

import matplotlib
import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, fontManager
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Bbox
from PIL import Image

from lassoviz.maths.checks import Array
from lassoviz.scenes.canvas import LEADING, Canvas
from lassoviz.scenes.lettering import advances, text_width, wrapped
from lassoviz.scenes.marks import SHARE_LEFT_OF_ANCHOR, Label, Mark, Shape
from lassoviz.scenes.scene import Picture, Stage
from lassoviz.scenes.style import DASHES, INK, MUTED, PAPER, SMALL, TEXT

MARGIN, TITLE = 10.0, 15.0
OTHER_SCRIPTS = ("Noto Sans CJK SC", "Noto Sans CJK JP", "Microsoft YaHei", "Arial Unicode MS")
_RC_LOCK = threading.Lock()  # rcParams is global, and widgets may be served on another thread


class Page(Artist):
    """Every mark of one picture. `caption_lines` reserves room, so that a GIF holds still."""

    def __init__(self, stage: Stage, picture: Picture, hint: str = "", caption_lines: int = 0):
        super().__init__()
        title = wrapped(picture.title, stage.width, TITLE, bold=True)
        caption = wrapped(picture.caption, stage.width, TEXT)
        self.caption_lines = max(caption_lines, len(caption))
        foot = MARGIN + 4 + LEADING * (TEXT * self.caption_lines + SMALL * bool(hint))
        head = MARGIN + 4 + LEADING * TITLE * len(title)
        self.text_size, self.foot = stage.text_size, foot
        self.width, self.height = stage.width + 2 * MARGIN, foot + stage.height + head
        words = Canvas(self.width, self.height)
        top = self.height - MARGIN
        words.write(MARGIN, top, "\n".join(title), size=TITLE, bold=True, valign="top")
        words.write(MARGIN, foot - 4, "\n".join(caption), color=INK, valign="top")
        if hint:
            words.write(MARGIN, MARGIN - 4, hint, size=SMALL, color=MUTED, valign="bottom")
        self.marks: list[tuple[float, float, Mark]] = [(0, 0, mark) for mark in words.marks]
        for panels in (picture.backdrop, picture.panels):
            for tile, panel in zip(stage.tiles, panels, strict=True):
                self.marks += [(MARGIN + tile.left, foot + tile.bottom, m) for m in panel.marks]

    def draw(self, renderer: RendererBase) -> None:
        scale = float(np.asarray(renderer.points_to_pixels(self.text_size)))
        for left, bottom, mark in self.marks:
            to_pixels = Affine2D().translate(left, bottom).scale(scale)
            if isinstance(mark, Label):
                self._draw_label(renderer, mark, to_pixels)
            elif len(mark.points):
                self._draw_shape(renderer, mark, to_pixels)

    def _draw_shape(self, renderer: RendererBase, shape: Shape, to_pixels: Affine2D) -> None:
        pen = renderer.new_gc()
        pen.set_foreground(to_rgba(shape.stroke or PAPER, shape.alpha))
        pen.set_linewidth(shape.width * self.text_size if shape.stroke else 0)
        pen.set_capstyle("round")
        pen.set_joinstyle("round")
        pen.set_snap(False)
        if dashes := DASHES[shape.dash]:
            pen.set_dashes(0, [length * self.text_size for length in dashes])
        if shape.clip:
            pen.set_clip_rectangle(Bbox.from_extents(*shape.clip).transformed(to_pixels))
        fill = to_rgba(shape.fill, shape.alpha) if shape.fill else None
        renderer.draw_path(pen, _path(shape), to_pixels, fill)
        pen.restore()

    def _draw_label(self, renderer: RendererBase, label: Label, to_pixels: Affine2D) -> None:
        back = SHARE_LEFT_OF_ANCHOR[label.align] * text_width(label.text, label.size, label.bold)
        start = (label.x, label.y - back) if label.upright else (label.x - back, label.y)
        x, y = to_pixels.transform(start)
        y = renderer.get_canvas_width_height()[1] - y if renderer.flipy() else y
        pen = renderer.new_gc()
        pen.set_foreground(label.color)
        font = _font(label.size * self.text_size, label.bold)
        if label.text.strip():
            renderer.draw_text(pen, x, y, label.text, font, 90 * label.upright, ismath=False)
        pen.restore()

    def as_figure(self, figure: Figure | None = None) -> Figure:
        """A matplotlib figure that holds this page and nothing else."""
        figure = figure or Figure()
        figure.set_size_inches(self.width * self.text_size / 72, self.height * self.text_size / 72)
        figure.add_artist(self)
        return figure

    def encoded(self, form: str, scale: float = 2, **options: Any) -> bytes:
        """The page as a file. `scale` is pixels per point."""
        text = "".join(mark.text for *_, mark in self.marks if isinstance(mark, Label))
        ours = set(text) <= advances(False).keys()
        file = io.BytesIO()
        with _RC_LOCK, matplotlib.rc_context(), warnings.catch_warnings():
            matplotlib.rcdefaults()
            # In SVG, characters that our font lacks stay text, for the viewer's fonts to draw.
            matplotlib.rcParams["svg.fonttype"] = "path" if ours else "none"
            matplotlib.rcParams["svg.hashsalt"] = "lassoviz"
            matplotlib.rcParams["text.hinting"] = "no_hinting"
            warnings.filterwarnings("ignore", "Glyph .* missing from font")
            self.as_figure().savefig(file, format=form, dpi=72 * scale, **options)
        self.remove()
        return file.getvalue()

    def image(self, scale: float) -> Image.Image:
        """The page in pixels."""
        uncompressed = self.encoded("tiff", scale)
        return Image.open(io.BytesIO(uncompressed)).convert("RGB")


def _path(shape: Shape) -> Path:
    if shape.form == "bezier":
        return Path(shape.points, [Path.MOVETO, Path.CURVE3, Path.CURVE3])
    if shape.form == "dots":  # each is a very short line with round ends
        ends = np.stack([shape.points, shape.points + 0.02], axis=1).reshape(-1, 2)
        return Path(ends, [Path.MOVETO, Path.LINETO] * len(shape.points))
    closed = shape.form == "polygon"
    pieces = [Path(np.r_[r, r[:1]] if closed else r, closed=closed) for r in runs(shape.points)]
    return Path.make_compound_path(*pieces)


def runs(points: Array) -> list[Array]:
    """The stretches of a line between its gaps."""
    stretches = np.split(points, np.flatnonzero(np.isnan(points).any(axis=1)))
    whole = [stretch[~np.isnan(stretch).any(axis=1)] for stretch in stretches]
    return [stretch for stretch in whole if len(stretch) > 1]


@cache
def _font(size: float, bold: bool) -> FontProperties:
    installed = fontManager.get_font_names()
    families = ["DejaVu Sans", *(family for family in OTHER_SCRIPTS if family in installed)]
    return FontProperties(family=families, size=size, weight="bold" if bold else "normal")
