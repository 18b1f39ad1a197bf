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
from lassoviz.scenes.controls import Slider, State, even_stops, log_stops, step_slider
from lassoviz.scenes.panel import Panel
from lassoviz.scenes.parts.histories import (
    MOST_STEPS,
    draw_progress,
    in_order_of_moving,
    stairs,
    step_axis,
    weight_axes,
)
from lassoviz.scenes.parts.many_features import ManyFeatures
from lassoviz.scenes.parts.named_features import NamedFeatures
from lassoviz.scenes.prediction import Estimate, Prediction
from lassoviz.scenes.style import MUTED, SMALL, number, rounded

NOTHING_TO_DO = "No step would lower RSS, so the model stays empty."


def draw_bars(
    panel: Panel, features: NamedFeatures, base: float, sizes: Array, winner: int | None
) -> None:
    """A bar for each named feature, solid for the winner."""
    for row, j in enumerate(features.named):
        if sizes[j]:
            features.draw_bar(panel, row, j, base, sizes[j], j == winner, "bar")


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
        self.features, last = in_order_of_moving(self.names, self.weights), len(self.order)
        self.controls = [step_slider(last, min(4, last), {"start": 0, "end": last}, 1.2)]

    def last_step(self, state: State) -> int:
        return len(self.order)

    def offer_axes(self, panel: Panel) -> None:
        won = [float(offer.max()) for offer in self.offers[: len(self.features.named)]] or [1.0]
        across = Axis(
            "fall in RSS (log scale)", min(min(won) / 8, max(won) / 100), 2 * max(won), log=True
        )
        self.features.bar_axes(panel, "What each feature offers", across)

    def backdrop(self, offers: Panel, weights: Panel) -> None:
        self.offer_axes(offers)
        steps = np.arange(len(self.weights), dtype=float)
        weight_axes(weights, self.features, "The weights", step_axis(len(self.order)), self.weights)
        self.features.draw_lines(weights, *stairs(steps, self.weights))

    def draw(self, offers: Panel, weights: Panel, step: int) -> str:
        if not self.order:
            return NOTHING_TO_DO
        draw_progress(weights, self.features, step, self.weights[step])
        if step == 0:
            draw_bars(offers, self.features, offers.x.start, self.offers[0], None)
            return f"Step 0: the model is empty and RSS is {number(self.rss[0])}. Who offers most?"
        sizes, j, names = self.offers[step - 1], self.order[step - 1], self.features.names
        draw_bars(offers, self.features, offers.x.start, sizes, j)
        for row in range(min(step - 1, len(self.features.named))):
            offers.text(offers.x.start, row, "already in", dx=5, color=MUTED, size=SMALL)
        others = np.where(np.arange(len(sizes)) == j, 0, sizes)
        rival = int(others.argmax())
        against = (
            f"{names[rival]} offers {number(others[rival])}"
            if others[rival]
            else "no other offer is left"
        )
        return (
            f"Step {step}: {names[j]} is added, because it lowers RSS most: by {number(sizes[j])}, "
            f"while {against}. Refitting leaves RSS = {number(self.rss[step])}."
        )

    def prediction(self) -> Prediction | None:
        if len(self.order) < 2:
            return None
        j, final = self.order[0], self.weights[-1]
        first, name = float(self.weights[1, j]), self.names[j]
        widest = 1.1 * float(abs(final).max())

        def draw(offers: Panel, weights: Panel) -> None:
            self.offer_axes(offers)
            draw_bars(offers, self.features, offers.x.start, self.offers[0], j)
            self.features.bar_axes(
                weights, "The weights at the end", Axis("weight", -widest, widest)
            )
            draw_bars(weights, self.features, 0, final, j)

        ends = 1.5 * np.array([0, first, final[j]])
        alone = "Alone in the model, it is given the credit for all that it shares with the others."
        return Prediction(
            f"{name} makes the best offer, and goes in first. At the end its weight will be "
            f"{number(final[j])}. What is its weight after step 1?",
            draw,
            Estimate(
                "first weight",
                even_stops(ends.min(), ends.max()),
                rounded(first, 3),
                tolerance=abs(first) / 7,
                too_low=f"A first step sounds like a small one, but this is a full fit. {alone}",
                too_high=f"Not so high. {alone}",
            ),
            f"It leaps straight to {number(first)}.",
            {"step": 1},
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
        self.features, last = in_order_of_moving(self.names, self.weights), len(self.moved)
        self.controls = [step_slider(last, min(14, last), {"start": 0, "end": last}, 0.5)]

    def last_step(self, state: State) -> int:
        return len(self.moved)

    def backdrop(self, pulls: Panel, weights: Panel) -> None:
        widest = 1.08 * float(abs(self.pulls).max()) or 1.0
        self.features.bar_axes(pulls, "The pulls before this step", Axis("pull", -widest, widest))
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
            draw_bars(pulls, self.features, 0, self.pulls[0], None)
            return (
                f"Step 0: every weight is zero. A step will move one by {number(self.step_size)}."
            )
        j, before = self.moved[step - 1], self.pulls[step - 1]
        draw_bars(pulls, self.features, 0, before, j)
        for side in (-1, 1):
            pulls.vline(side * before[j], color=MUTED, dash="dashed", name="strongest")
        said = (
            f"Step {step}: {self.names[j]} has the strongest pull, {number(before[j], 4)}, "
            f"so its weight goes {'up' if before[j] > 0 else 'down'} by {number(self.step_size)}. "
            f"That changes its pull to {number(self.pulls[step, j], 4)}."
        )
        done = abs(self.pulls[step]).max() <= self.step_size * (1 + 1e-9)
        return f"{said} Now no step of this size would lower RSS." if done else said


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
        self.length = min(walked[-1], rounded(1.6 * float(np.linalg.norm(self.y)))) or 1.0
        self.distances = np.r_[walked[walked < self.length], self.length]
        self.lines = np.transpose([np.interp(self.distances, walked, w) for w in knots.T])
        self.features = in_order_of_moving(self.names, self.lines)
        fine, middling, coarse = (rounded(self.length / count, 1) for count in (500, 50, 13))
        landmarks = {number(size): size for size in (fine, middling, coarse)}
        self.controls = [
            Slider("step_size", "step size", middling, log_stops(fine, coarse), landmarks)
        ]

    def backdrop(self, panel: Panel) -> None:
        across = Axis("distance walked = steps × step size", 0, self.length)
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
            forward_stagewise(self.U, self.y, step_size), int(self.length / step_size) + 1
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
        stuck = ", and then none would lower RSS" if walked[-1] + step_size <= self.length else ""
        return (
            f"With steps of {number(step_size)}, stagewise takes {len(weights) - 1} of them "
            f"to walk {number(walked[-1])}{stuck}. "
            f"LARS crosses the whole picture by its step {len(self.distances) - 1}."
        )
