"""How a figure shows itself in a notebook: as a still, and as a live widget that hides it."""

import base64
import pickle
from typing import Any

import ipywidgets
from IPython.core.getipython import get_ipython
from IPython.display import publish_display_data

from lassoviz.live import cells
from lassoviz.live.widget import LiveFigure
from lassoviz.publish import images, standalone
from lassoviz.scenes.controls import State
from lassoviz.scenes.scene import Stage


class Displayable(ipywidgets.DOMWidget):  # type: ignore[misc]
    """A widget, so that it can sit in a box; but each display gets a `LiveFigure` to stand for it.

    A figure that is only saved therefore opens no channel to a browser.
    """

    _stage: Stage
    _state: State

    def __init__(self) -> None:
        self._displays: list[LiveFigure] = []
        self._boxed: LiveFigure | None = None

    @property
    def model_id(self) -> str:
        """How a box of widgets refers to this figure."""
        self._boxed = self._boxed or self._new_display(layout=self.layout)
        return str(self._boxed.model_id)

    def close(self) -> None:
        """Take every live display of this figure off the page."""
        for display in self._displays:
            display.close()

    def __del__(self) -> None:
        """Unlike other widgets, it has no channel of its own to close."""

    def _move(self, state: State, source: LiveFigure | None = None) -> None:
        state = self._stage.state(state)
        if state != self._state:
            self._state = state
            for display in self._displays:
                if display is not source and display.comm:
                    display.show(state)

    def _new_display(self, **traits: Any) -> LiveFigure:
        display = LiveFigure(self._stage, self._state, self._move, **traits)
        self._displays = [*(older for older in self._displays if older.comm), display]
        return display

    def _display_(self) -> LiveFigure:
        """What marimo shows."""
        return self._new_display()

    def _ipython_display_(self) -> None:
        if standalone.wanted():
            return self._display_for_the_site()
        shell, picture = get_ipython(), self._stage.first_picture(self._state)
        hint = images.RUN_ITS_CELL if cells.stands_alone(shell) else images.RUN_ALL
        png, width = images.still(self._stage, picture, hint)
        shown_as = {"width": width // images.STILL_SCALE, "alt": picture.summary}
        still = {"image/png": base64.b64encode(png).decode()}
        publish_display_data(still, {"lassoviz": "still", "image/png": shown_as})
        display = self._new_display(still_width=width)
        cells.on_rerun(shell, self, display.retire)
        data, metadata = display._repr_mimebundle_() or ({}, {})  # Colab needs the metadata
        words = {"text/plain": picture.summary}
        publish_display_data(data | words, metadata | {"lassoviz": "live"})
        display.preload()

    def _display_for_the_site(self) -> None:
        html = standalone.embedded(self._stage, self._state, standalone.SITE_COMBINATIONS)
        pickled = base64.b64encode(pickle.dumps((self._stage, self._state))).decode()
        publish_display_data({"text/html": html}, {"lassoviz": "site", "pickled": pickled})
