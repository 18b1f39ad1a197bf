"""Two greedy ways to grow a model: in leaps, and in tiny steps."""

from collections.abc import Sequence
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

from lassoviz.maths.checks import Array, checked_positive
from lassoviz.maths.forward import best_offers, forward_selection, forward_stagewise
from lassoviz.maths.least_squares import unit_columns
from lassoviz.maths.paths import lars
from lassoviz.scenes.axis import Axis
from lassoviz.scenes.controls import Slider, log_stops, step_slider
from lassoviz.scenes.panel import Panel
from lassoviz.scenes.parts.histories import (
    MOST_STEPS,
    cast_of,
    draw_progress,
    stairs,
    step_axis,
    weight_axes,
)
from lassoviz.scenes.parts.many_features import ManyFeatures
from lassoviz.scenes.parts.named_features import NamedFeatures
from lassoviz.scenes.style import MUTED, SMALL, number, rounded

NOTHING_TO_DO = "No step would lower RSS, so the model stays empty."


def draw_bids(
    panel: Panel, features: NamedFeatures, base: float, bids: Array, winner: int | None
) -> None:
    """A bar for each lead, solid for the winner."""
    for row, j in enumerate(features.named):
        if bids[j]:
            features.draw_bar(panel, row, j, base, bids[j], j == winner, "bid")


def unit_label(lengths: Array) -> str:
    """What to call a weight on a column that has been scaled to length one."""
    return "weight" if np.allclose(lengths, 1) else "weight × column length"


class GreedyLeaps(ManyFeatures):
    """Forward selection, stepped: every feature's offer, and the weights after each refit."""

    title = "Forward selection takes the best offer, and leaps all the way"
    size = (760, 330)
    layout = ((2, 3),)

    def prepare(self) -> None:
        X, y = self.X, self.y
        steps = list(islice(forward_selection(X, y), MOST_STEPS + 1))
        self.order = [step.feature for step in steps if step.feature is not None]
        self.weights = np.array([step.weights for step in steps])
        self.rss = ((y - self.weights @ X.T) ** 2).sum(axis=1)
        self.offers = [offers for _, offers in islice(best_offers(X, y), MOST_STEPS)]
        self.features, last = cast_of(self.names, self.weights), len(self.order)
        self.controls = [step_slider(last, min(4, last), {"start": 0, "end": last}, 1.2)]

    def backdrop(self, offers: Panel, weights: Panel) -> None:
        won = [float(offer.max()) for offer in self.offers[: len(self.features.named)]] or [1.0]
        across = Axis(
            "fall in RSS (log scale)", min(min(won) / 8, max(won) / 100), 2 * max(won), log=True
        )
        self.features.bar_axes(offers, "What each feature offers", across)
        steps = np.arange(len(self.weights), dtype=float)
        weight_axes(weights, self.features, "The weights", step_axis(len(self.order)), self.weights)
        self.features.draw_lines(weights, *stairs(steps, self.weights))

    def draw(self, offers: Panel, weights: Panel, step: int) -> str:
        if not self.order:
            return NOTHING_TO_DO
        draw_progress(weights, self.features, step, self.weights[step])
        if step == 0:
            draw_bids(offers, self.features, offers.x.start, self.offers[0], None)
            return f"Step 0: the model is empty and RSS is {number(self.rss[0])}. Who offers most?"
        bids, j, names = self.offers[step - 1], self.order[step - 1], self.features.names
        draw_bids(offers, self.features, offers.x.start, bids, j)
        for row in range(min(step - 1, len(self.features.named))):
            offers.text(offers.x.start, row, "already in", dx=5, color=MUTED, size=SMALL)
        others = np.where(np.arange(len(bids)) == j, 0, bids)
        rival = int(others.argmax())
        against = (
            f"{names[rival]} offers {number(others[rival])}"
            if others[rival]
            else "no other offer is left"
        )
        return (
            f"Step {step}: {names[j]} is added, because it lowers RSS most: by {number(bids[j])}, "
            f"while {against}. Refitting leaves RSS = {number(self.rss[step])}."
        )


class TinySteps(ManyFeatures):
    """Forward stagewise, stepped: the pulls that choose each step, and the weights so far."""

    title = "Forward stagewise nudges the feature that pulls hardest, and looks again"
    size = (760, 330)
    layout = ((2, 3),)

    def __init__(
        self,
        X: ArrayLike | None = None,
        y: ArrayLike | None = None,
        names: Sequence[str] | None = None,
        step_size: float | None = None,
    ) -> None:
        self.wanted_size = step_size
        super().__init__(X, y, names)

    def prepare(self) -> None:
        (U, self.lengths), y, step_size = unit_columns(self.X), self.y, self.wanted_size
        if step_size is None:
            step_size = rounded(float(abs(y @ U).max()) / 20, 1) or 1.0
        self.step_size = checked_positive(step_size, "step_size")
        steps = list(islice(forward_stagewise(U, y, self.step_size), MOST_STEPS + 1))
        self.moved = [step.feature for step in steps if step.feature is not None]
        self.weights = np.array([step.weights for step in steps])
        self.pulls = 2 * (y - self.weights @ U.T) @ U
        self.features, last = cast_of(self.names, self.weights), len(self.moved)
        self.controls = [step_slider(last, min(14, last), {"start": 0, "end": last}, 0.5)]

    def backdrop(self, pulls: Panel, weights: Panel) -> None:
        reach = 1.08 * float(abs(self.pulls).max()) or 1.0
        self.features.bar_axes(pulls, "The pulls before this step", Axis("pull", -reach, reach))
        pulls.vline(0)
        across, label = step_axis(len(self.moved)), unit_label(self.lengths)
        weight_axes(weights, self.features, "The weights", across, self.weights, label)
        self.features.draw_lines(
            weights, *stairs(np.arange(len(self.weights), dtype=float), self.weights)
        )

    def draw(self, pulls: Panel, weights: Panel, step: int) -> str:
        if not self.moved:
            return NOTHING_TO_DO
        draw_progress(weights, self.features, step, self.weights[step])
        if step == 0:
            draw_bids(pulls, self.features, 0, self.pulls[0], None)
            return (
                f"Step 0: every weight is zero. A step will move one by {number(self.step_size)}."
            )
        j, before = self.moved[step - 1], self.pulls[step - 1]
        draw_bids(pulls, self.features, 0, before, j)
        for side in (-1, 1):
            pulls.vline(side * before[j], color=MUTED, dash="dashed", name="strongest")
        said = (
            f"Step {step}: {self.features.names[j]} has the strongest pull, {number(before[j], 4)}, "
            f"so its weight goes {'up' if before[j] > 0 else 'down'} by {number(self.step_size)}. "
            f"That changes its pull to {number(self.pulls[step, j], 4)}."
        )
        done = abs(self.pulls[step]).max() <= self.step_size * (1 + 1e-9)
        return said + " Now no step of this size would lower RSS." * bool(done)


class SmoothingStairs(ManyFeatures):
    """Forward stagewise with any step size, over the straight lines of LARS."""

    title = "Shrink the step, and the staircases turn into straight lines"
    size = (590, 400)
    layout = ((1,),)

    def prepare(self) -> None:
        self.U, self.lengths = unit_columns(self.X)
        knots = np.array([knot.weights for knot in islice(lars(self.U, self.y), MOST_STEPS + 1)])
        walked = np.r_[0, abs(np.diff(knots, axis=0)).sum(axis=1).cumsum()]
        # Further on, correlated weights grow large and cancel, and would squash the picture.
        self.reach = min(walked[-1], rounded(1.6 * float(np.linalg.norm(self.y)))) or 1.0
        self.distances = np.r_[walked[walked < self.reach], self.reach]
        self.lines = np.transpose([np.interp(self.distances, walked, w) for w in knots.T])
        self.features = cast_of(self.names, self.lines)
        fine, middling, coarse = (rounded(self.reach / count, 1) for count in (500, 50, 13))
        landmarks = {number(size): size for size in (fine, middling, coarse)}
        self.controls = [
            Slider("step_size", "step size", middling, log_stops(fine, coarse), landmarks)
        ]

    def backdrop(self, panel: Panel) -> None:
        across = Axis("distance walked = steps × step size", 0, self.reach)
        weight_axes(
            panel, self.features, "", across, self.lines, unit_label(self.lengths), margin=0.12
        )
        for j in self.features.named:
            color, w = self.features.color(j), self.lines[:, j]
            begun = slice(max(0, (w != 0).argmax() - 1), None if w.any() else 1)
            panel.line(
                self.distances[begun], w[begun], color=color, width=6, alpha=0.22, name=f"LARS {j}"
            )
        panel.note(0.02, 0.97, "thin: stagewise\npale: LARS", color=MUTED, valign="top")

    def draw(self, panel: Panel, step_size: float) -> str:
        steps = islice(
            forward_stagewise(self.U, self.y, step_size), int(self.reach / step_size) + 1
        )
        weights = np.array([step.weights[self.features.named] for step in steps])
        walked = np.arange(len(weights), dtype=float) * step_size
        for j, w in zip(self.features.named, weights.T, strict=True):
            corners = np.r_[0, np.flatnonzero(np.diff(w)) + 1, -1]
            panel.line(
                *stairs(walked[corners], w[corners]),
                color=self.features.color(j),
                width=1.4,
                name=f"stairs {j}",
            )
        panel.hline(0, width=2.4)  # zero belongs to no one feature
        if len(weights) == 1:
            return NOTHING_TO_DO
        stuck = ", and then none would lower RSS" if walked[-1] + step_size <= self.reach else ""
        return (
            f"With steps of {number(step_size)}, stagewise takes {len(weights) - 1} of them "
            f"to walk {number(walked[-1])}{stuck}. "
            f"LARS crosses the whole picture by its step {len(self.distances) - 1}."
        )
