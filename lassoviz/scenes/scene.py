"""A scene is the one description of a figure; a stage lays it out and makes its pictures."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Self

import numpy as np

from lassoviz.maths.checks import Array
from lassoviz.scenes.controls import Control, Slider, State
from lassoviz.scenes.layout import Room, tiles
from lassoviz.scenes.marks import Label, Shape
from lassoviz.scenes.other_programs import PROGRAMS, their_lambda
from lassoviz.scenes.panel import Panel
from lassoviz.scenes.prediction import Prediction

Landmarks = Mapping[str, Mapping[str, float]]


class Scene(ABC):
    """Declare the controls, draw what never moves, and draw the rest for any state."""

    title: str  # states the figure's point
    controls: Sequence[Control]
    size: tuple[float, float] = (760, 300)  # in points
    layout: Sequence[Sequence[float]] = ((1, 1),)  # the relative widths of each row's panels
    n_rows: int | None = None  # rows of data, if λ is the Lasso's: other conventions need it
    intercept = False  # whether the model has one, as it does if the data was centred
    standardized = False  # whether λ is for columns that were scaled to unit variance

    _arguments: tuple[tuple[Any, ...], dict[str, Any]]

    def __new__(cls, *arguments: Any, **named: Any) -> Self:
        scene = super().__new__(cls)
        scene._arguments = arguments, named
        return scene

    def __init__(self) -> None:  # noqa: B027
        """A scene that takes data takes it here."""

    def __reduce__(self) -> tuple[Callable[..., "Scene"], tuple[Any, ...]]:
        """A scene travels to the site's Python as the call that made it."""
        arguments, named = self._arguments
        return partial(type(self), **named), arguments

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
    title: str
    state: State

    def drawn(self, name: str) -> Array:
        """The points of every shape called `name`, read back from the page into data units."""
        found = [np.empty((0, 2))]
        for panel in (*self.backdrop, *self.panels):
            for mark in panel.marks:
                if isinstance(mark, Shape) and mark.name == name:
                    points = mark.traced(9)
                    found.append(panel.data(points[~np.isnan(points).any(axis=1)]))
        return np.concatenate(found)

    @property
    def summary(self) -> str:
        """What stands for the picture where there can only be text."""
        return f"{self.title}\n{self.caption}"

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
        prediction: Prediction | None = None,
    ) -> None:
        if not 0.5 <= text_size <= 1.5:
            raise ValueError(f"text_size must be from 0.5 to 1.5, not {text_size!r}")
        if convention not in (None, *PROGRAMS):
            raise ValueError(f"convention must be one of {list(PROGRAMS)}, not {convention!r}")
        self.scene, self.text_size, self.convention = scene, text_size, convention
        self.prediction = prediction
        self.controls = {control.name: control for control in scene.controls}
        size = scene.size[0] / text_size, scene.size[1] / text_size**0.5
        self.tiles = tiles(size, scene.layout, room or Room(*size))
        self.width, self.height = self.tiles[-1].right, self.tiles[0].top
        self.backdrop = self._blank_panels()
        scene.backdrop(*self.backdrop)

    def __reduce__(self) -> tuple[Callable[..., "Stage"], tuple[Any, ...]]:
        return _unpickled_stage, (self.scene, self.convention, self.prediction is not None)

    def in_room(self, room: Room | None) -> "Stage":
        """The same stage laid out afresh; with no room given, at the scene's own size."""
        return Stage(self.scene, self.text_size, self.convention, room, self.prediction)

    def state(self, values: Mapping[str, Any]) -> State:
        """A full, checked state: `values`, and each other control at its opening value.

        The words on any button will do for a value, such as "threshold".
        """
        if unknown := values.keys() - self.controls.keys():
            known = ", ".join(self.controls)
            raise ValueError(f"this figure has no control {min(unknown)!r}; it has {known}")
        state = {name: values.get(name, control.value) for name, control in self.controls.items()}
        named: list[tuple[Slider, str]] = []
        for name, control in self.controls.items():
            if isinstance(control, Slider) and isinstance(state[name], str):
                named.append((control, state[name]))
                state[name] = control.landmarks.get(state[name], control.value)
            state[name] = control.checked(state[name])
        for slider, words in named:  # last, since a landmark may move with the other controls
            places = self.landmarks(slider, state)
            if words not in places:
                known = ", ".join(map(repr, places)) or "none"
                wanted = f"a number or a landmark ({known})"
                raise ValueError(f"{slider.name} must be {wanted}, not {words!r}")
            state[slider.name] = slider.checked(places[words])
        return state

    def shown(self, state: State) -> State:
        """`state` as it is drawn: a step past the end of a short walk stands for its last step."""
        last = self.scene.last_step(state)
        return state if last is None else state | {"step": min(state["step"], last)}

    def picture(self, **values: Any) -> Picture:
        """The scene at one state."""
        state = self.shown(self.state(values))
        panels = [panel.overlay() for panel in self.backdrop]
        caption = self.scene.draw(*panels, **state)
        for panel in panels:
            panel.place_labels()
        if self.convention and self.scene.n_rows and "lam" in state:
            model = self.scene.n_rows, self.scene.intercept, self.scene.standardized
            caption += " " + their_lambda(state["lam"], self.convention, *model)
        return Picture(self.backdrop, panels, caption, self.scene.title, state)

    def question(self, prediction: Prediction) -> Picture:
        """What is shown before the reader has guessed."""
        panels = self._blank_panels()
        prediction.draw(*panels)
        overlays = [panel.overlay() for panel in panels]
        for overlay in overlays:
            overlay.place_labels()
        return Picture(panels, overlays, prediction.guess.prompt, prediction.question, {})

    def first_picture(self, state: State) -> Picture:
        """What a reader meets: the question, if one is asked."""
        return self.question(self.prediction) if self.prediction else self.picture(**state)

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


def _unpickled_stage(scene: Scene, convention: str | None, predict: bool) -> Stage:
    return Stage(scene, convention=convention, prediction=scene.prediction() if predict else None)
