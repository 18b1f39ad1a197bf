"""What the browser's player is told: a figure's description, its layout, and a frame a state."""

import math
from typing import Any

from lassoviz.live.svg import markup, view_box
from lassoviz.scenes.controls import Choice, Control, Points, State
from lassoviz.scenes.panel import Panel
from lassoviz.scenes.prediction import Estimate, Prediction, Sketch
from lassoviz.scenes.scene import Stage


def description(stage: Stage) -> dict[str, Any]:
    """Everything about a figure that does not depend on its state."""
    return {
        "title": stage.scene.title,
        "controls": [_control(control) for control in stage.scene.controls],
        "prediction": _prediction(stage.prediction) if stage.prediction else None,
        "layout": layout(stage),
    }


def layout(stage: Stage) -> dict[str, Any]:
    """Everything that depends on the room alone: each panel's place and backdrop."""
    tiles = [_tile(panel, stage) for panel in stage.backdrop]
    if stage.prediction:
        question = stage.question(stage.prediction)
        for tile, panel, overlay in zip(tiles, question.backdrop, question.panels, strict=True):
            tile["question"] = _tile(panel, stage)
            tile["question"]["backdrop"] += markup(overlay.marks)
    return {"id": layout_id(stage), "width": stage.width, "height": stage.height, "tiles": tiles}


def layout_id(stage: Stage) -> str:
    """The same for any two rooms that lay a scene out alike, so that frames suit both."""
    return f"{stage.width:g}×{stage.height:g}"


def frame(stage: Stage, state: State) -> dict[str, Any]:
    """The moving marks of each panel, with the caption that belongs to them."""
    picture = stage.picture(**state)
    return {
        "tiles": [markup(panel.marks) for panel in picture.panels],
        "caption": picture.caption,
        "landmarks": {
            name: [[words, float(place)] for words, place in places.items()]
            for name, places in stage.scene.landmarks(picture.state).items()
        },
        "lastStep": stage.scene.last_step(picture.state),
    }


def _tile(panel: Panel, stage: Stage) -> dict[str, Any]:
    tile: dict[str, Any] = {
        "share": panel.width / stage.width,
        "viewBox": view_box(panel.width, panel.height),
        "backdrop": markup(panel.marks),
    }
    if hasattr(panel, "plot"):  # the pointer is reported against the axes
        ends = panel.x.start, panel.y.start, panel.x.end, panel.y.end
        tile |= {"plot": [*map(float, panel.plot)], "range": [*map(float, ends)]}
    return tile


def _control(control: Control) -> dict[str, Any]:
    named = {"name": control.name, "label": control.label}
    if isinstance(control, Choice):
        return named | {"kind": "choice", "options": list(control.options)}
    if isinstance(control, Points):
        presets = [[words, control.checked(at)] for words, at in control.presets.items()]
        panels = [control.panel] if isinstance(control.panel, int) else list(control.panel)
        return named | {"kind": "points", "panels": panels, "presets": presets}
    return named | {
        "kind": "steps" if control.seconds_per_step else "slider",
        "stops": [float(stop) for stop in control.stops],
        "landmarks": [[words, float(place)] for words, place in control.landmarks.items()],
        "bounds": [float(bound) if math.isfinite(bound) else None for bound in control.bounds],
        "secondsPerStep": control.seconds_per_step,
    }


def _prediction(prediction: Prediction) -> dict[str, Any]:
    guess = prediction.guess
    asked = {
        "question": prediction.question,
        "truth": prediction.truth,
        "kind": type(guess).__name__.lower(),
        "answers": [answer._asdict() for answer in guess.answers()],
    }
    if isinstance(guess, Sketch):
        return asked | {"panel": guess.panel}
    if isinstance(guess, Estimate):
        return asked | {"label": guess.label}
    return asked
