"""The player's script and styles, each as one piece of text that needs no other file."""

import base64
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

ASSETS = Path(__file__).parent / "assets"
IMPORT = re.compile(r'^import [^;]* from "(.+)";$', re.MULTILINE)
NAMED_EXPORT = re.compile(r"^export (?!default)", re.MULTILINE)


def script(entry: Path) -> str:
    """An ES module and all that it imports, as one: a widget or a saved page can fetch nothing."""
    return "\n".join(NAMED_EXPORT.sub("", IMPORT.sub("", text)) for text in _modules(entry, set()))


def _modules(file: Path, seen: set[Path]) -> Iterator[str]:
    """The text of each module, after those that it needs."""
    if file not in seen:
        seen.add(file)
        text = file.read_text(encoding="utf-8")
        for address in IMPORT.findall(text):
            yield from _modules((file.parent / address).resolve(), seen)
        yield text


@cache
def stylesheet() -> str:
    """The player's styles, with its font built in."""
    css = (ASSETS / "player.css").read_text(encoding="utf-8")
    for font in ASSETS.glob("*.woff"):
        encoded = base64.b64encode(font.read_bytes()).decode()
        css = css.replace(font.name, f"data:font/woff;base64,{encoded}")
    return css
