"""A stage joined to the browser: it draws frames when asked, and hears where the controls are."""

from collections.abc import Callable
from typing import Any

import anywidget
import traitlets

from lassoviz.live import bundle, frames
from lassoviz.live.serving import FrameServer, Message
from lassoviz.scenes.controls import Slider, State
from lassoviz.scenes.scene import Stage

PRELOAD_SECONDS = 0.2  # spent on the first slider before the cell ends, in case the kernel is busy


class LiveFigure(anywidget.AnyWidget):
    """One display of a figure. The browser asks for frames; `pushed` holds some that it did not.

    The browser's moves come with its requests, which it repeats until they are answered. A synced
    trait would not do: ipywidgets stops syncing for good once one reply is lost.
    """

    _esm = bundle.script(bundle.ASSETS / "notebook.js")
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
        self.server, self.moved = FrameServer(stage), moved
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
        stage, state = self.server.stage, self.pushed["state"]
        for slider in [c for c in stage.controls.values() if isinstance(c, Slider)][:1]:
            here = state[slider.name]
            stops = sorted(stage.stops(slider, state), key=lambda at: abs(at - here))
            sweep = self.server.sweep(state, slider.name, [here, *stops], PRELOAD_SECONDS)
            self.pushed = self.pushed | sweep

    def retire(self) -> None:
        """Its cell was run again. Close as soon as no copy of the old output is on show."""
        self.retired = True
        if self.views == 0 and self.comm:
            self.close()
            self.layout.close()

    def _hear(self, message: Message, _buffers: object) -> None:
        if "views" in message:
            self.views = message["views"]
            if self.retired:
                self.retire()
            return
        if message["movedSince"] == self.pushes:  # or else Python has moved it since
            self.moved(message["state"], self)
        self.send(self.server.answer(message))

    def _push(self, state: State) -> Message:
        return self.server.only(state) | {"count": self.pushes}
