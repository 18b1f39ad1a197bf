"""Where a scene's panels go in the room that there is. They shrink or stack; text never shrinks."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from lassoviz.scenes.marks import Box

NARROWEST = 250  # of the average panel in a row; any less, and some go on a row below
SHORTEST_SHARE = 0.7  # of a row's full height


class Room(NamedTuple):
    """The space for a figure's panels, in points."""

    width: float
    height: float


def tiles(size: tuple[float, float], rows: Sequence[Sequence[float]], room: Room) -> list[Box]:
    """A box for each panel of `rows`, which hold relative widths and would like to fill `size`."""
    width, full_height = min(size[0], room.width), size[1] / len(rows)
    abreast = max(1, int(width // NARROWEST))
    if width < size[0] and abreast < max(map(len, rows)):
        count = sum(map(len, rows))
        rows = [[1] * min(abreast, count - first) for first in range(0, count, abreast)]
    tall = min(full_height, max(room.height / len(rows), SHORTEST_SHARE * full_height))
    boxes = []
    for k, shares in enumerate(rows):
        top = tall * (len(rows) - k)
        edges = [width * edge / sum(shares) for edge in accumulate(shares, initial=0)]
        boxes += [Box(left, top - tall, right, top) for left, right in pairwise(edges)]
    return boxes
