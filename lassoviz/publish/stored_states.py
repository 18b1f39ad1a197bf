"""Which of a scene's states to store, when there is no room for them all."""

import itertools
import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from lassoviz.scenes.controls import Choice, Slider, State
from lassoviz.scenes.scene import Stage

MOST_STOPS = 210  # along one slider
MOST_OPTIONS = 24  # of one menu
MOST_FAVOURITES = 4  # other settings at which the first slider keeps its fine stops

Grid = dict[str, list[Any]]


def stored_states(
    stage: Stage, opening: State, most: int, along: str | None
) -> tuple[Grid, list[State]]:
    """A grid of about `most` combinations of the controls, and the states to store.

    These are the grid's combinations, with every landmark, and each slider's fine stops with the
    other controls as they open. `along` is the last to be made coarser.
    """
    sliders = _sliders(stage)
    grid = _grid(stage, opening, most, along)
    combinations = [dict(zip(grid, at, strict=True)) for at in itertools.product(*grid.values())]
    states = [opening, *combinations]
    for name, slider in sliders.items():
        for state in (s for s in combinations if s[name] == opening[name]):
            states += [state | {name: at} for at in stage.landmarks(slider, state).values()]
        states += [opening | {name: at} for at in _spread(stage.stops(slider, opening), MOST_STOPS)]
    for name in list(sliders)[:1]:
        for state in _favourites(stage, opening, grid)[:MOST_FAVOURITES]:
            states += [state | {name: at} for at in _spread(stage.stops(sliders[name], state), 100)]
    distinct = {tuple(state.values()): state for state in map(stage.state, states)}
    return grid, list(distinct.values())


def _sliders(stage: Stage) -> dict[str, Slider]:
    return {name: c for name, c in stage.controls.items() if isinstance(c, Slider)}


def _favourites(stage: Stage, opening: State, grid: Grid) -> list[State]:
    """States one press of a button away from the opening, most likely first."""
    presses = []
    for name, control in stage.controls.items():
        if not isinstance(control, Slider):
            presses += [opening | {name: option} for option in grid[name]]
        elif control.seconds_per_step and name != next(iter(opening)):
            presses.insert(0, opening | {name: grid[name][-1]})
    return [state for state in presses if state != opening]


def _grid(stage: Stage, opening: State, most: int, along: str | None) -> Grid:
    sliders = _sliders(stage)

    def values(name: str) -> list[Any]:
        control = stage.controls[name]
        if isinstance(control, Slider):
            kept = {opening[name], *control.landmarks.values()}
            return sorted(map(control.checked, kept | {*_spread(control.stops, counts[name])}))
        if isinstance(control, Choice):
            return list(dict.fromkeys([opening[name], *control.options[:MOST_OPTIONS]]))
        return list(dict.fromkeys([opening[name], *map(control.checked, control.presets.values())]))

    def slack(name: str) -> float:
        """Skipping a step of an algorithm loses more than skipping a stop of a number."""
        worth = 50 if name == along else 20 if sliders[name].seconds_per_step else 1
        return counts[name] / worth / (4 if name == "lam" else 1) if counts[name] > 2 else 0

    counts = {name: min(len(slider.stops), MOST_STOPS) for name, slider in sliders.items()}
    while math.prod(len(values(name)) for name in opening) > most:
        if not any(map(slack, counts)):
            break
        finest = max(counts, key=slack)
        counts[finest] = int(0.9 * counts[finest])
    return {name: values(name) for name in opening}


def _spread(stops: Sequence[float], count: int) -> list[float]:
    """At most `count` of the stops, evenly spread, with both ends."""
    return [stops[k] for k in np.unique(np.linspace(0, len(stops) - 1, count).round().astype(int))]
