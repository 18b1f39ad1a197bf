"""What the browser's player is told: a description of the figure, and a frame for each state."""

import base64
import math
from functools import cache
from pathlib import Path
from typing import Any

from lassoviz.live.svg import markup, view_box
from lassoviz.scenes.controls import Choice, Control, Points, State
from lassoviz.scenes.scene import Stage

ASSETS = Path(__file__).parent / "assets"


def script(adapter: str) -> str:
    """The player and one adapter, as a single ES module."""
    names = ("controls.js", "dragging.js", "player.js", adapter)
    return "\n".join((ASSETS / name).read_text(encoding="utf-8") for name in names)


@cache
def stylesheet() -> str:
    """The player's styles, with its font built in."""
    css = (ASSETS / "player.css").read_text(encoding="utf-8")
    for font in ASSETS.glob("*.woff"):
        encoded = base64.b64encode(font.read_bytes()).decode()
        css = css.replace(font.name, f"data:font/woff;base64,{encoded}")
    return css


def description(stage: Stage) -> dict[str, Any]:
    """Everything about a figure that does not depend on its state."""
    tiles = [
        {
            "share": panel.width / stage.width,
            "viewBox": view_box(panel.width, panel.height),
            "backdrop": markup(panel.marks),
        }
        for panel in stage.backdrop
    ]
    controls = [_described(control, stage) for control in stage.scene.controls]
    width = stage.scene.size[0]
    return {"title": stage.scene.title, "width": width, "tiles": tiles, "controls": controls}


def frame(stage: Stage, state: State) -> dict[str, Any]:
    """The moving marks of each panel, with the caption that belongs to them."""
    state = stage.state(state)
    picture = stage.picture(**state)
    return {
        "tiles": [markup(panel.marks) for panel in picture.panels],
        "caption": picture.caption,
        "landmarks": {
            name: [[words, float(place)] for words, place in places.items()]
            for name, places in stage.scene.landmarks(state).items()
        },
        "finished": state.get("step", -1) >= (stage.scene.last_step(state) or math.inf),
    }


def _described(control: Control, stage: Stage) -> dict[str, Any]:
    named = {"name": control.name, "label": control.label}
    if isinstance(control, Choice):
        return named | {"kind": "choice", "options": list(control.options)}
    if isinstance(control, Points):
        panel = stage.backdrop[control.panel]
        return named | {
            "kind": "points",
            "panel": control.panel,
            "presets": [[words, control.checked(at)] for words, at in control.presets.items()],
            "plot": list(panel.plot),
            "range": [float(v) for v in (panel.x.start, panel.y.start, panel.x.end, panel.y.end)],
        }
    return named | {
        "kind": "slider",
        "stops": [float(stop) for stop in control.stops],
        "landmarks": [[words, float(place)] for words, place in control.landmarks.items()],
        "bounds": [float(bound) if math.isfinite(bound) else None for bound in control.bounds],
        "secondsPerStep": control.seconds_per_step,
    }
