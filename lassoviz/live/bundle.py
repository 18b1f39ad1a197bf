"""The player's script and styles, each as one piece of text that needs no other file."""

import base64
from functools import cache
from pathlib import Path

ASSETS = Path(__file__).parent / "assets"
PLAYER = (
    "controls.js",
    "dragging.js",
    "sketching.js",
    "guessing.js",
    "room.js",
    "player.js",
    "host.js",
)


def script(*more: Path) -> str:
    """The player, and then the files that put it on some kind of page, as a single ES module."""
    files = [*(ASSETS / name for name in PLAYER), *more]
    return "\n".join(file.read_text(encoding="utf-8") for file in files)


@cache
def stylesheet() -> str:
    """The player's styles, with its font built in."""
    css = (ASSETS / "player.css").read_text(encoding="utf-8")
    for font in ASSETS.glob("*.woff"):
        encoded = base64.b64encode(font.read_bytes()).decode()
        css = css.replace(font.name, f"data:font/woff;base64,{encoded}")
    return css
