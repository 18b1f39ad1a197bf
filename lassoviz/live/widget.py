"""A stage joined to the browser: it draws frames when asked, and hears where the controls are."""

import time
import traceback
from collections.abc import Callable, Iterable
from typing import Any

import anywidget
import traitlets

from lassoviz.live import bundle, frames
from lassoviz.scenes.controls import Slider, State
from lassoviz.scenes.layout import Room
from lassoviz.scenes.scene import Stage

PRELOAD_SECONDS = 0.2  # spent on the first slider before the cell ends, in case the kernel is busy


class LiveFigure(anywidget.AnyWidget):
    """One display of a figure. The browser asks for frames; `pushed` holds some that it did not.

    The browser's moves come with its requests, which it repeats until they are answered. A synced
    trait would not do: ipywidgets stops syncing for good once one reply is lost.
    """

    _esm = bundle.script("kernel.js", "notebook.js")
    _css = bundle.stylesheet()
    description = traitlets.Dict().tag(sync=True)
    pushed = traitlets.Dict().tag(sync=True)
    still_width = traitlets.Int(0).tag(sync=True)  # in pixels, of the still just above, if any

    def __init__(
        self,
        stage: Stage,
        state: State,
        moved: Callable[[State, "LiveFigure"], None],
        **traits: Any,
    ) -> None:
        self.stage, self.moved = stage, moved
        self.room: Room | None = None
        self.pushes = 0  # how often Python has moved the controls
        self.views: int | None = None  # unknown until a browser shows it
        self.retired = False
        super().__init__(description=frames.description(stage), pushed=self._push(state), **traits)
        self.on_msg(LiveFigure._hear)

    def show(self, state: State) -> None:
        """Move the browser to a state, with its frame, so that it need not wait to ask."""
        self.pushes += 1
        self.pushed = self._push(state)

    def preload(self) -> None:
        """Give the browser the first slider's frames, nearest first."""
        state = self.pushed["state"]
        for slider in [c for c in self.stage.controls.values() if isinstance(c, Slider)][:1]:
            here = state[slider.name]
            stops = sorted(self.stage.stops(slider, state), key=lambda at: abs(at - here))
            sweep = self._sweep(state, slider.name, [here, *stops], PRELOAD_SECONDS)
            self.pushed = self.pushed | sweep

    def retire(self) -> None:
        """Its cell was run again. Close as soon as no copy of the old output is on show."""
        self.retired = True
        if self.views == 0 and self.comm:
            self.close()
            self.layout.close()

    def _hear(self, message: dict[str, Any], _buffers: object) -> None:
        if "views" not in message:
            self.send(self._answer(message))
            return
        self.views = message["views"]
        if self.retired:
            self.retire()

    def _answer(self, request: dict[str, Any]) -> dict[str, Any]:
        reply, state = {"id": request["id"]}, request["state"]
        if request["movedSince"] == self.pushes:  # or else Python has moved it since
            self.moved(state, self)
        if (room := request["room"] and Room(*request["room"])) != self.room:
            self.stage, self.room = self.stage.in_room(room), room
        if request["layoutId"] != frames.layout_id(self.stage):
            reply["layout"] = frames.layout(self.stage)
        return reply | self._sweep(state, request["name"], request["values"], request["seconds"])

    def _push(self, state: State) -> dict[str, Any]:
        name = next(iter(state))
        return self._sweep(state, name, [state[name]], 0) | {"count": self.pushes}

    def _sweep(self, state: State, name: str, values: Iterable[Any], seconds: float) -> State:
        """Frames for as many `values` of one control as there is time for; at least one."""
        start, drawn = time.perf_counter(), []
        for value in values:
            try:
                frame = frames.frame(self.stage, state | {name: value})
            except Exception:  # ipywidgets would swallow it, and the figure would just freeze
                frame = {"error": f"This figure could not be drawn.\n\n{traceback.format_exc()}"}
            drawn.append((value, frame))
            if time.perf_counter() >= start + seconds:
                break
        return {
            "state": state,
            "name": name,
            "frames": drawn,
            "layoutId": frames.layout_id(self.stage),
            "msPerFrame": 1000 * (time.perf_counter() - start) / max(1, len(drawn)),
        }
