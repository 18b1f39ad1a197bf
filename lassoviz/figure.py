"""What users hold: a scene that displays live, has its controls as attributes, and can be saved."""

import inspect
import os
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lassoviz.scenes.controls import State
from lassoviz.scenes.scene import Picture, Scene, Stage

if TYPE_CHECKING:
    import matplotlib.figure

# The site's own Python has neither widgets nor matplotlib, and shows figures in its own way.
if TYPE_CHECKING or find_spec("ipywidgets"):
    from lassoviz.displaying import Displayable
else:
    Displayable = object


class Figure(Displayable):
    """Live as a cell's last line. Read and set any control by name: `fig.lam = 351.5`."""

    def __init__(
        self, scene: Scene, convention: str | None = None, predict: bool = False, **values: Any
    ) -> None:
        super().__init__()
        if predict and type(scene).prediction is Scene.prediction:
            raise ValueError("this figure has nothing to predict")
        prediction = scene.prediction() if predict else None
        self._stage = Stage(scene, convention=convention, prediction=prediction)
        if convention and not (scene.n_rows and "lam" in self._stage.controls):
            raise ValueError("this figure has no Lasso λ to read out in another convention")
        self._state = self._stage.state((prediction.reveal if prediction else {}) | values)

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

    def to_matplotlib(self, **values: Any) -> "matplotlib.figure.Figure":
        """A figure to restyle or draw on: an Axes a panel, with artists in data units."""
        from lassoviz.publish.artists import as_matplotlib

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
        from lassoviz.publish.files import contents

        file, stage = Path(path).expanduser(), Stage(self.scene, text_size, self._stage.convention)
        file.write_bytes(contents(file, stage, stage.state(self._state | values), along))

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


def figure_of(scene: type[Scene]) -> Callable[..., Figure]:
    """A function that takes the scene's own arguments, and opening values for its controls."""
    signature = inspect.signature(scene.__init__)
    signature = signature.replace(parameters=[*signature.parameters.values()][1:])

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
