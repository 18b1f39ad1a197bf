"""What users hold: a scene that displays live, has its controls as attributes, and can be saved."""

import base64
import inspect
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import publish_display_data

from lassoviz.live.cells import on_rerun
from lassoviz.live.saving import WIDGET
from lassoviz.live.widget import LiveFigure
from lassoviz.publish import images, standalone
from lassoviz.publish.page import Page
from lassoviz.scenes.controls import State
from lassoviz.scenes.scene import Picture, Scene, Stage

FORMATS = ("svg", "png", "pdf", "gif", "html")


class Figure:
    """Live as a cell's last line. Read and set any control by name: `fig.lam = 351.5`."""

    def __init__(
        self, scene: Scene, convention: str | None = None, predict: bool = False, **values: Any
    ) -> None:
        self._stage = Stage(scene, convention=convention)
        if convention and not (scene.n_rows and "lam" in self._stage.controls):
            raise ValueError("this figure has no Lasso λ to read out in another convention")
        self._state = self._stage.state(values)
        self._widgets: list[LiveFigure] = []

    @property
    def scene(self) -> Scene:
        """The figure's description."""
        return self._stage.scene

    @property
    def state(self) -> State:
        """The present value of every control."""
        return dict(self._state)

    @property
    def caption(self) -> str:
        """What is true now, in words."""
        return self.picture().caption

    def picture(self, **values: Any) -> Picture:
        """What is drawn now, or with some controls at other values."""
        return self._stage.picture(**self._state | values)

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
        Path(path).write_bytes(data)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name not in self._state:
            raise AttributeError(f"this figure has no attribute or control {name!r}")
        return self._state[name]

    def __setattr__(self, name: str, value: Any) -> None:
        if name.startswith("_"):
            return super().__setattr__(name, value)
        if name not in self._state:
            raise AttributeError(f"no control is called {name!r}; try {', '.join(self._state)}")
        self._move(self._state | {name: value})

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._state]

    def __repr__(self) -> str:
        return f"{self.scene.title}\n{self.caption}"

    def _move(self, state: State, source: LiveFigure | None = None) -> None:
        state = self._stage.state(state)
        if state != self._state:
            self._state = state
            for widget in self._widgets:
                if widget is not source:
                    widget.show(state)

    def _ipython_display_(self) -> None:
        png, width = images.still(self._stage, self.picture())
        words = repr(self)
        data: dict[str, Any] = {"text/plain": words, "image/png": base64.b64encode(png).decode()}
        metadata = {"lassoviz": True, "image/png": {"width": width, "alt": words}}
        if standalone.wanted():
            data["text/html"] = standalone.embedded(self._stage, self._state)
            publish_display_data(data, metadata)
            return
        widget = LiveFigure(self._stage, self._state)
        widget.observe(lambda change: self._move(change["new"], widget), "state")
        self._widgets.append(widget)
        on_rerun(get_ipython(), self, lambda: self._drop(widget))
        data[WIDGET] = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
        publish_display_data(data, metadata)
        widget.send_first_slider()

    def _drop(self, widget: LiveFigure) -> None:
        self._widgets.remove(widget)
        widget.close()


def figure_of(scene: Callable[..., Scene]) -> Callable[..., Figure]:
    """A function that takes the scene's own arguments, and opening values for its controls."""
    signature = inspect.signature(scene)

    def make(*data: Any, convention: str | None = None, **named: Any) -> Figure:
        own = {name: named.pop(name) for name in signature.parameters if name in named}
        return Figure(scene(*data, **own), convention, **named)

    controls = inspect.Parameter("controls", inspect.Parameter.VAR_KEYWORD)
    shown = signature.replace(parameters=[*signature.parameters.values(), controls])
    vars(make)["__signature__"] = shown.replace(return_annotation=Figure)
    make.__doc__ = scene.__doc__
    return make
