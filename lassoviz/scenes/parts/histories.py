"""An algorithm's weights, drawn step by step."""

from collections.abc import Iterable, Sequence
from itertools import islice

import numpy as np

from lassoviz.maths.checks import Array
from lassoviz.scenes.axis import Axis
from lassoviz.scenes.panel import LineEnd, Panel
from lassoviz.scenes.parts.named_features import NamedFeatures
from lassoviz.scenes.style import MUTED, PAPER

MOST_STEPS = 60  # of a longer run, a figure shows the beginning


def padded(rows: Iterable[Array], last: int) -> Array:
    """Rows 0 to `last`. A method that stops early stays where it is."""
    taken = np.array(list(islice(rows, last + 1)))
    return np.asarray(taken[np.minimum(np.arange(last + 1), len(taken) - 1)])


def in_order_of_moving(names: Sequence[str], weights: Array) -> NamedFeatures:
    """Features in the order that they first move, given a row of weights for each step."""
    first = np.where(weights.any(axis=0), (weights != 0).argmax(axis=0), len(weights))
    return NamedFeatures(names, np.argsort(first, kind="stable"))


def step_axis(last: int, label: str = "step") -> Axis:
    """From 0 to `last`, with ticks on whole numbers."""
    every = 1 if last < 8 else 2 if last < 16 else 5 if last < 36 else 10
    return Axis(label, 0, max(last, 1), ticks={k: str(k) for k in range(0, last + 1, every)})


def stairs(xs: Array, heights: Array) -> tuple[Array, Array]:
    """The corners of a staircase that jumps to each height at its x."""
    return xs.repeat(2)[1:], heights.repeat(2, axis=0)[:-1]


def weight_axes(
    panel: Panel,
    features: NamedFeatures,
    title: str,
    across: Axis,
    weights: Array,
    label: str = "weight",
    margin: float = 0.05,
    named: Sequence[int] | None = None,
) -> None:
    """Axes that hold every row of `weights`, with names (or just those `named`) at the last."""
    room = margin * (float(np.ptp(weights)) or 1.0)
    upward = Axis(label, weights.min() - room, weights.max() + room)
    panel.axes(title, across, upward, right=features.tag_width + 12)
    ends: list[LineEnd] = [
        (weights[-1, j], features.tag(j), {"color": features.color(j), "bold": True})
        for j in named or features.named
    ]
    panel.label_ends(across.end, ends)


def veil_the_future(panel: Panel, step: float) -> None:
    """Fade whatever has been drawn beyond this step."""
    if step < panel.x.end:
        floor = float(panel.y.value(0.008))  # spares the axis
        panel.box(step, 2 * panel.x.end, floor, panel.y.end, color=PAPER, alpha=0.78)
    panel.vline(step, color=MUTED, name="cursor")


def draw_progress(panel: Panel, features: NamedFeatures, step: int, w: Array) -> None:
    """The present step, with a dot on each named feature that has a weight."""
    veil_the_future(panel, step)
    for j in features.named:
        if w[j]:
            panel.marker(step, w[j], color=features.color(j), width=7, name=f"weight {j}")
