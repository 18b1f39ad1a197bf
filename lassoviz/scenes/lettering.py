"""How much room text takes, in the one font that every picture uses."""

import json
from functools import cache, lru_cache
from pathlib import Path

# DejaVu Sans's advances, as runs from a first code point, so that no font need be opened.
WIDTHS = Path(__file__).with_name("glyph_widths.json")
UNITS_PER_EM = 2048


@cache
def advances(bold: bool) -> dict[str, float]:
    """The width in ems of each character that the font has."""
    runs = json.loads(WIDTHS.read_bytes())["bold" if bold else "regular"]
    return {
        chr(code): width / UNITS_PER_EM
        for first, widths in runs.items()
        for code, width in enumerate(widths, int(first))
    }


@lru_cache(maxsize=4096)
def text_width(text: str, size: float, bold: bool = False) -> float:
    """The width of one line, in points. Characters from other fonts count as square."""
    known = advances(bold)
    return size * sum(known.get(character, 1.0) for character in text)


def wrapped(text: str, width: float, size: float, bold: bool = False) -> list[str]:
    """`text` broken at spaces into lines no wider than `width`."""
    lines: list[str] = []
    for word in text.split(" "):
        if lines and text_width(f"{lines[-1]} {word}", size, bold) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(shortened(word, width, size, bold))
    return lines


def shortened(text: str, width: float, size: float, bold: bool = False) -> str:
    """`text`, with its middle left out if need be: names often differ only at the end."""
    if text_width(text, size, bold) <= width:
        return text
    cuts = (f"{text[:k]}…{text[-k:]}" for k in range(min(len(text), int(width)) // 2, 0, -1))
    return next((cut for cut in cuts if text_width(cut, size, bold) <= width), "…")
