"""A scene as the still that a notebook stores, or as a GIF along one control."""

import io

from PIL import Image

from lassoviz.publish.page import Page
from lassoviz.scenes.controls import Choice, Slider, State
from lassoviz.scenes.scene import Picture, Stage

HINT = "This is a still. Run the cell to bring it to life."
MOST_GIF_FRAMES = 120


def still(stage: Stage, picture: Picture) -> tuple[bytes, int]:
    """A small PNG that is sharp on dense screens, and the width to show it at."""
    page, file = Page(stage, picture, HINT), io.BytesIO()
    pixels = page.image(scale=2)
    _in_palette(pixels).save(file, "png")
    return file.getvalue(), pixels.width // 2


def gif(stage: Stage, state: State, along: str) -> bytes:
    """A loop through one control's stops, which lingers on its landmarks and at its end."""
    pictures, pauses = [], []
    for value, seconds in _itinerary(stage, state, along):
        pictures.append(stage.picture(**state | {along: value}))
        pauses.append(1000 * seconds)
    pauses[-1] = 2500
    lines = max(Page(stage, picture).caption_lines for picture in pictures)
    pages = (Page(stage, picture, caption_lines=lines) for picture in pictures)
    first, *rest = (_in_palette(page.image(scale=1.5)) for page in pages)
    file = io.BytesIO()
    first.save(file, "gif", save_all=True, append_images=rest, duration=pauses, loop=0)
    return file.getvalue()


def _itinerary(stage: Stage, state: State, along: str) -> list[tuple[object, float]]:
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
    reduced = pixels.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    palette, paper = reduced.getpalette() or [], 3 * reduced.tobytes()[0]
    palette[paper : paper + 3] = (255, 255, 255)
    reduced.putpalette(palette)
    return reduced
