"""What users hold: a scene that displays live, has its controls as attributes, and can be saved."""

import base64
import inspect
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import ipywidgets
import matplotlib.figure
from IPython.core.getipython import get_ipython
from IPython.display import publish_display_data

from lassoviz.live import cells
from lassoviz.live.widget import LiveFigure
from lassoviz.publish import images, standalone
from lassoviz.publish.artists import as_matplotlib
from lassoviz.publish.page import Page
from lassoviz.scenes.controls import State
from lassoviz.scenes.scene import Picture, Scene, Stage

FORMATS = ("svg", "png", "pdf", "gif", "html")


class Figure(ipywidgets.DOMWidget):  # type: ignore[misc]
    """Live as a cell's last line. Read and set any control by name: `fig.lam = 351.5`.

    It is a widget so that it can sit in a box, but each display gets a `LiveFigure` to stand for
    it. A figure that is only saved therefore opens no channel to a browser.
    """

    def __init__(
        self, scene: Scene, convention: str | None = None, predict: bool = False, **values: Any
    ) -> None:
        if predict and type(scene).prediction is Scene.prediction:
            raise ValueError("this figure has nothing to predict")
        prediction = scene.prediction() if predict else None
        self._stage = Stage(scene, convention=convention, prediction=prediction)
        if convention and not (scene.n_rows and "lam" in self._stage.controls):
            raise ValueError("this figure has no Lasso λ to read out in another convention")
        self._state = self._stage.state((prediction.reveal if prediction else {}) | values)
        self._displays: list[LiveFigure] = []
        self._boxed: LiveFigure | None = None

    @property
    def scene(self) -> Scene:
        """The figure's description."""
        return self._stage.scene

    @property
    def state(self) -> State:
        """The present value of every control."""
        return dict(self._stage.shown(self._state))

    @property
    def caption(self) -> str:
        """What is true now, in words."""
        return self.picture().caption

    def picture(self, **values: Any) -> Picture:
        """What is drawn now, or with some controls at other values."""
        return self._stage.picture(**self._state | values)

    def to_matplotlib(self, **values: Any) -> matplotlib.figure.Figure:
        """A figure to restyle or draw on: an Axes a panel, with artists in data units."""
        stage = Stage(self.scene, convention=self._stage.convention)
        return as_matplotlib(stage, stage.picture(**self._state | values))

    def save(
        self,
        path: str | os.PathLike[str],
        text_size: float = 1.0,
        along: str | None = None,
        **values: Any,
    ) -> None:
        """Write an SVG, PNG or PDF; a GIF `along` a control; or an interactive HTML page.

        Controls given by name apply to the file alone. `text_size=1.3` suits a projector.
        """
        form = Path(path).suffix.lower().removeprefix(".")
        if form not in FORMATS:
            raise ValueError(f"cannot save {Path(path).name!r}: its ending must be in {FORMATS}")
        if along and form not in ("gif", "html"):
            raise ValueError(f"only GIF and HTML can be saved along a control, not {form.upper()}")
        stage = Stage(self.scene, text_size, self._stage.convention)
        state = stage.state(self._state | values)
        if along:
            stage.state({along: state.get(along)})  # refuses an unknown control by name
        if form == "gif":
            data = images.gif(
                stage, state, along or ("step" if "step" in state else next(iter(state)))
            )
        elif form == "html":
            data = standalone.page(stage, state, along).encode()
        else:
            data = Page(stage, stage.picture(**state)).encoded(form, scale=3)
        Path(path).expanduser().write_bytes(data)

    @property
    def model_id(self) -> str:
        """How a box of widgets refers to this figure."""
        self._boxed = self._boxed or self._new_display(layout=self.layout)
        return str(self._boxed.model_id)

    def close(self) -> None:
        """Take every live display of this figure off the page."""
        for display in vars(self).get("_displays", []):
            display.close()

    def __del__(self) -> None:
        """Unlike other widgets, it has no channel of its own to close."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name not in self._state:
            raise AttributeError(f"this figure has no attribute or control {name!r}")
        return self.state[name]

    def __setattr__(self, name: str, value: Any) -> None:
        if name.startswith("_") or name == "layout":
            super().__setattr__(name, value)
        elif name in self._state:
            self._move(self._state | {name: value})
        else:
            raise AttributeError(f"no control is called {name!r}; try {', '.join(self._state)}")

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._state]

    def __repr__(self) -> str:
        return self._stage.first_picture(self._state).summary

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
        """Show a still, and under it the live figure, which hides the still wherever it runs."""
        shell, picture = get_ipython(), self._stage.first_picture(self._state)
        words = {"text/plain": picture.summary}
        if standalone.wanted():
            page = standalone.embedded(self._stage, self._state)
            publish_display_data(words | {"text/html": page}, {"lassoviz": "page"})
            return
        hint = images.RUN_ITS_CELL if cells.stands_alone(shell) else images.RUN_ALL
        png, width = images.still(self._stage, picture, hint)
        shown_as = {"width": width // images.STILL_SCALE, "alt": picture.summary}
        still = {"image/png": base64.b64encode(png).decode()}
        publish_display_data(still, {"lassoviz": "still", "image/png": shown_as})
        display = self._new_display(still_width=width)
        cells.on_rerun(shell, self, display.retire)
        data, metadata = display._repr_mimebundle_() or ({}, {})  # Colab needs the metadata
        publish_display_data(data | words, metadata | {"lassoviz": "live"})
        display.preload()


def figure_of(scene: Callable[..., Scene]) -> Callable[..., Figure]:
    """A function that takes the scene's own arguments, and opening values for its controls."""
    signature = inspect.signature(scene)

    def make(
        *data: Any, convention: str | None = None, predict: bool = False, **named: Any
    ) -> Figure:
        own = {name: named.pop(name) for name in signature.parameters if name in named}
        return Figure(scene(*data, **own), convention, predict, **named)

    controls = inspect.Parameter("controls", inspect.Parameter.VAR_KEYWORD)
    shown = signature.replace(parameters=[*signature.parameters.values(), controls])
    vars(make)["__signature__"] = shown.replace(return_annotation=Figure)
    make.__doc__ = scene.__doc__
    return make
