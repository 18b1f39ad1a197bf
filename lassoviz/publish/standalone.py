"""A figure with no kernel: its frames are drawn beforehand and packed into the page."""

import base64
import gzip
import json
import os
from html import escape
from typing import Any

from lassoviz.live import bundle, frames
from lassoviz.publish.stored_states import stored_states
from lassoviz.scenes.controls import State
from lassoviz.scenes.scene import Stage

SWITCH = "LASSOVIZ_STANDALONE"  # set for the kernels that build the site
FILE_COMBINATIONS = 1100  # of the controls, stored in a figure saved as one file
SITE_COMBINATIONS = 400  # on the site, whose own Python draws the rest


def wanted() -> bool:
    """Whether figures should display for a page that will have no kernel."""
    return SWITCH in os.environ


def embedded(stage: Stage, state: State, combinations: int, along: str | None = None) -> str:
    """The element that stored.js brings to life."""
    grid, states = stored_states(stage, state, combinations, along)
    pieces: dict[str, int] = {}

    def numbered(markup: str) -> list[int]:
        # Most elements recur in many frames, further apart than gzip can see.
        return [pieces.setdefault(piece, len(pieces)) for piece in markup.split("><")]

    def packed(state: State) -> dict[str, Any]:
        frame = frames.frame(stage, state)
        return frame | {"tiles": [numbered(tile) for tile in frame["tiles"]]}

    values = {name: list(dict.fromkeys(s[name] for s in states)) for name in state}
    index = {name: {value: k for k, value in enumerate(values[name])} for name in state}
    content = {
        "description": frames.description(stage),
        "state": state,
        "grid": grid,
        "values": values,
        "states": [[index[name][s[name]] for name in state] for s in states],
        "frames": [packed(s) for s in states],
        "pieces": list(pieces),
    }
    text = json.dumps(content, separators=(",", ":"), ensure_ascii=False, allow_nan=False)
    data = base64.b64encode(gzip.compress(text.encode(), 8, mtime=0)).decode()
    words = escape(stage.first_picture(state).summary).replace("\n", "<br>")
    room = f"min-height: {stage.height + 150:.0f}px"
    return f'<div class="lv-embedded" style="{room}" data-frames="{data}"><p>{words}</p></div>'


def page(stage: Stage, state: State, along: str | None = None) -> str:
    """One figure as a whole page that needs nothing else. `along` gets the finest stops."""
    title = escape(stage.scene.title)
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8"><title>{title}</title>
<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">
<style>{bundle.stylesheet()} main {{ max-width: 860px; margin: auto; }}</style></head>
<body><main>{embedded(stage, state, FILE_COMBINATIONS, along)}</main>
<script type="module">{bundle.script(bundle.ASSETS / "one_file.js")}</script></body></html>
"""
