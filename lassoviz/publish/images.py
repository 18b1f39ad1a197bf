"""A scene as the still that a notebook stores, or as a GIF along one control."""

import io

import numpy as np
from PIL import Image, ImageOps

from lassoviz.publish.page import Page
from lassoviz.scenes.controls import Choice, Slider, State
from lassoviz.scenes.scene import Picture, Stage

RUN_ITS_CELL = "This is a still. Run its cell to bring it to life."
RUN_ALL = "This is a still. Run the cells down to here to bring it to life."
STILL_SCALE = 2  # pixels a point: sharp on dense screens
PREVIEW_SIZE = 1200, 630
MOST_GIF_FRAMES = 120
PALETTE_FRAMES = 12  # of a GIF, from which its colours are chosen


def still(stage: Stage, picture: Picture, hint: str) -> tuple[bytes, int]:
    """A small PNG, and its width in pixels."""
    pixels, file = Page(stage, picture, hint).image(STILL_SCALE), io.BytesIO()
    _in_palette(pixels).save(file, "png")
    return file.getvalue(), pixels.width


def preview(stage: Stage, state: State) -> bytes:
    """A PNG in the shape that links are shown with."""
    pixels, file = Page(stage, stage.first_picture(state)).image(STILL_SCALE), io.BytesIO()
    _in_palette(ImageOps.pad(pixels, PREVIEW_SIZE, color="white")).save(file, "png")
    return file.getvalue()


def gif(stage: Stage, state: State, along: str) -> bytes:
    """A loop through one control's stops, which lingers on its landmarks and at its end."""
    values, seconds = zip(*_stops_and_pauses(stage, state, along), strict=True)
    pictures = [stage.picture(**state | {along: value}) for value in values]
    lines = max(Page(stage, picture).caption_lines for picture in pictures)
    pages = [Page(stage, picture, caption_lines=lines) for picture in pictures]
    # One palette for all: with its own, each frame would tint the same background differently.
    sample = [*pages[:: -(-len(pages) // PALETTE_FRAMES)], pages[-1]]
    palette = _in_palette(
        Image.fromarray(np.vstack([np.asarray(page.image(1)) for page in sample]))
    )
    first, *rest = (_on_white(_matched(page.image(1.5), palette)) for page in pages)
    file, pauses = io.BytesIO(), [*(1000 * pause for pause in seconds[:-1]), 2500]
    first.save(file, "gif", save_all=True, append_images=rest, duration=pauses, loop=0)
    return file.getvalue()


def _stops_and_pauses(stage: Stage, state: State, along: str) -> list[tuple[object, float]]:
    """The values to visit, and how many seconds to stay at each."""
    control = stage.controls[along]
    if not isinstance(control, Slider):
        options = control.options if isinstance(control, Choice) else control.presets.values()
        return [(option, 1.5) for option in options]
    stops, landmarks = stage.stops(control, state), stage.landmarks(control, state).values()
    every = -(-len(stops) // MOST_GIF_FRAMES)
    visited = sorted({*stops[::every], stops[-1], *landmarks} & {*stops})
    return [(at, 1 if at in landmarks else control.seconds_per_step or 0.06) for at in visited]


def _in_palette(pixels: Image.Image) -> Image.Image:
    """The image in 256 colours, on pure white paper. The faster octree would lose pale tints."""
    return _on_white(pixels.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE))


def _matched(pixels: Image.Image, palette: Image.Image) -> Image.Image:
    return pixels.quantize(palette=palette, dither=Image.Dither.NONE)


def _on_white(reduced: Image.Image) -> Image.Image:
    """Make the colour of the first pixel, which is paper, pure white again."""
    palette, paper = reduced.getpalette() or [], 3 * reduced.tobytes()[0]
    palette[paper : paper + 3] = (255, 255, 255)
    reduced.putpalette(palette)
    return reduced
