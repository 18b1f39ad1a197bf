"""Answer the player's requests for frames. A kernel and the site's own Python both do."""

import time
import traceback
from collections.abc import Iterable
from typing import Any

from lassoviz.live import frames
from lassoviz.scenes.controls import State
from lassoviz.scenes.layout import Room
from lassoviz.scenes.scene import Stage

Message = dict[str, Any]


class FrameServer:
    """A stage, kept laid out for the room that the player last said it had."""

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.room: Room | None = None

    def answer(self, request: Message) -> Message:
        """The frames asked for, after the layout if the player has another."""
        reply = {"id": request["id"]}
        if (room := request["room"] and Room(*request["room"])) != self.room:
            self.stage, self.room = self.stage.in_room(room), room
        if request["layoutId"] != frames.layout_id(self.stage):
            reply["layout"] = frames.layout(self.stage)
        wanted = request["state"], request["name"], request["values"]
        return reply | self.sweep(*wanted, request["seconds"])

    def only(self, state: State) -> Message:
        """A sweep of just one state."""
        name = next(iter(state))
        return self.sweep(state, name, [state[name]], 0)

    def frame(self, state: State) -> Message:
        return frames.frame(self.stage, state)

    def sweep(self, state: State, name: str, values: Iterable[Any], seconds: float) -> Message:
        """Frames for as many `values` of one control as there is time for; at least one."""
        start, drawn = time.perf_counter(), []
        for value in values:
            try:
                frame = self.frame(state | {name: value})
            except Exception:  # or the figure would just freeze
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
