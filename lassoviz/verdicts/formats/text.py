"""An outline for a terminal."""

import textwrap
import unicodedata

from lassoviz.verdicts.formats.outline import Outline

NARROWEST_NAME = 8


def as_text(outline: Outline, width: int = 88) -> str:
    listing = outline.listing
    heading, *lines = aligned([listing.headings, *(row.cells for row in listing.rows)], width)
    entries = [
        f"{line}\n{wrapped(row.reason, width, '    ')}"
        for line, row in zip(lines, listing.rows, strict=True)
    ]
    blocks = [
        wrapped(f"{outline.title}. {outline.performance}", width),
        "\n".join(wrapped(caution, width, "! ") for caution in outline.cautions),
        wrapped(outline.setting, width),
        "\n".join(wrapped(note, width, "* ") for note in outline.notes),
        "\n".join([heading, "-" * min(width, len(heading)), *entries]),
        wrapped(listing.rest, width),
        wrapped(outline.key, width),
    ]
    if outline.recipe:
        blocks.append(f"The same fit in {outline.recipe.library}:\n\n{outline.recipe.code}")
    return "\n\n".join(filter(None, blocks))


def wrapped(text: str, width: int, bullet: str = "") -> str:
    indent = " " * len(bullet)
    return textwrap.fill(
        text, width, initial_indent=bullet, subsequent_indent=indent, break_on_hyphens=False
    )


def aligned(rows: list[list[str]], width: int) -> list[str]:
    """Words to the left and numbers to the right. A name too long for its column stands above."""
    widest, *widths = (max(map(columns_taken, cells)) for cells in zip(*rows, strict=True))
    room = min(widest, max(NARROWEST_NAME, width - sum(widths) - 2 * len(widths)))
    lines = []
    for name, *numbers, verdict in rows:
        spare = room - columns_taken(name)
        start = name + " " * spare if spare >= 0 else f"{name}\n{' ' * room}"
        padded = [cell.rjust(size) for cell, size in zip(numbers, widths, strict=False)]
        lines.append("  ".join([start, *padded, verdict]))
    return lines


def columns_taken(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in text)
