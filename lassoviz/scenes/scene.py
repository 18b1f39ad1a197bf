"""A scene is the one description of a figure; a stage lays it out and makes its pictures."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from lassoviz.maths.checks import Array
from lassoviz.maths.conventions import to_convention
from lassoviz.scenes.controls import Control, Slider, State
from lassoviz.scenes.layout import Room, tiles
from lassoviz.scenes.marks import Label, Shape
from lassoviz.scenes.panel import Panel
from lassoviz.scenes.prediction import Prediction
from lassoviz.scenes.style import number

Landmarks = Mapping[str, Mapping[str, float]]
CONVENTIONS = {"sklearn": "scikit-learn's α", "glmnet": "glmnet's lambda", "lars": "lars' lambda"}


class Scene(ABC):
    """Declare the controls, draw what never moves, and draw the rest for any state."""

    title: str  # states the figure's point
    controls: Sequence[Control]
    size: tuple[float, float] = (760, 300)  # in points
    layout: Sequence[Sequence[float]] = ((1, 1),)  # the relative widths of each row's panels
    n_rows: int | None = None  # rows of data, if λ is the Lasso's: other conventions need it

    def backdrop(self, *panels: Any, **_: Any) -> None:  # noqa: B027
        """Draw what never moves. Takes one Panel for each place in `layout`."""

    @abstractmethod
    def draw(self, *panels: Any, **state: Any) -> str:
        """Draw the rest on fresh panels, given each control by name. Return the caption."""

    def landmarks(self, state: State) -> Landmarks:
        """For each slider, the landmarks that move with the other controls."""
        return {}

    def prediction(self) -> Prediction | None:
        """The question to ask first, when the figure is made with `predict=True`."""
        return None

    def last_step(self, state: State) -> int | None:
        """The last step there is with the other controls at `state`, if that depends on them."""
        return None


@dataclass(frozen=True)
class Picture:
    """A scene at one state. The caption travels with the marks, so the two cannot disagree."""

    backdrop: Sequence[Panel]
    panels: Sequence[Panel]
    caption: str

    def drawn(self, name: str) -> Array:
        """The points of every shape called `name`, read back from the page into data units."""
        found = [np.empty((0, 2))]
        for panel in (*self.backdrop, *self.panels):
            for mark in panel.marks:
                if isinstance(mark, Shape) and mark.name == name:
                    points = mark.points[~np.isnan(mark.points).any(axis=1)]
                    if mark.form == "bezier":
                        t = np.linspace(0, 1, 9)
                        points = np.c_[(1 - t) ** 2, 2 * t * (1 - t), t**2] @ points
                    found.append(panel.data(points))
        return np.concatenate(found)

    @property
    def words(self) -> list[str]:
        """Every line of text in the picture."""
        marks = [mark for panel in (*self.backdrop, *self.panels) for mark in panel.marks]
        return [mark.text for mark in marks if isinstance(mark, Label)]


class Stage:
    """A scene laid out. Larger text is the same drawing on a smaller page, then enlarged."""

    def __init__(
        self,
        scene: Scene,
        text_size: float = 1.0,
        convention: str | None = None,
        room: Room | None = None,
    ) -> None:
        if not 0.5 <= text_size <= 1.5:
            raise ValueError(f"text_size must be from 0.5 to 1.5, not {text_size!r}")
        if convention not in (None, *CONVENTIONS):
            raise ValueError(f"convention must be one of {list(CONVENTIONS)}, not {convention!r}")
        self.scene, self.text_size, self.convention = scene, text_size, convention
        self.controls = {control.name: control for control in scene.controls}
        size = scene.size[0] / text_size, scene.size[1] / text_size**0.5
        self.tiles = tiles(size, scene.layout, room or Room(*size))
        self.width, self.height = self.tiles[-1].right, self.tiles[0].top
        self.backdrop = self._blank_panels()
        scene.backdrop(*self.backdrop)

    def state(self, values: Mapping[str, Any]) -> State:
        """A full, checked state: `values`, and each other control at its opening value.

        A slider's value may be the name of one of its landmarks, such as "threshold".
        """
        if unknown := values.keys() - self.controls.keys():
            known = ", ".join(self.controls)
            raise ValueError(f"this figure has no control {min(unknown)!r}; it has {known}")
        state = {name: values.get(name, control.value) for name, control in self.controls.items()}
        for name, control in self.controls.items():
            if isinstance(control, Slider) and isinstance(state[name], str):
                state[name] = self.landmarks(control, state).get(state[name], state[name])
        return {name: control.checked(state[name]) for name, control in self.controls.items()}

    def shown(self, state: State) -> State:
        """`state` as it is drawn: a step past the end of a short walk stands for its last step."""
        last = self.scene.last_step(state)
        return state if last is None else state | {"step": min(state["step"], last)}

    def picture(self, **values: Any) -> Picture:
        """The scene at one state."""
        state = self.shown(self.state(values))
        panels = [panel.overlay() for panel in self.backdrop]
        caption = self.scene.draw(*panels, **state)
        if self.convention and self.scene.n_rows and "lam" in state:
            theirs = number(to_convention(state["lam"], self.convention, self.scene.n_rows), 4)
            caption += f" For the Lasso, this λ is {CONVENTIONS[self.convention]} = {theirs}."
        return Picture(self.backdrop, panels, caption)

    def question(self, prediction: Prediction) -> Picture:
        """What is shown before the reader has guessed."""
        panels = self._blank_panels()
        prediction.draw(*panels)
        return Picture(panels, [panel.overlay() for panel in panels], "")

    def landmarks(self, slider: Slider, state: State) -> dict[str, float]:
        """A slider's landmarks, fixed and moving, with the other controls at `state`."""
        return {**slider.landmarks, **self.scene.landmarks(state).get(slider.name, {})}

    def stops(self, slider: Slider, state: State) -> list[float]:
        """Everywhere a slider's handle can land, with the other controls at `state`."""
        places = (*slider.stops, *self.landmarks(slider, state).values())
        last = self.scene.last_step(state) if slider.name == "step" else None
        return sorted({slider.checked(at) for at in places if last is None or at <= last})

    def _blank_panels(self) -> list[Panel]:
        return [Panel(tile.width, tile.height) for tile in self.tiles]
