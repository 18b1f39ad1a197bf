"""Least angle regression on many features, from knot to knot."""

import math
from itertools import islice
from typing import NamedTuple

import numpy as np

from lassoviz.maths.checks import Array
from lassoviz.maths.paths import lars, lasso_path
from lassoviz.scenes.axis import Axis
from lassoviz.scenes.canvas import Lettering
from lassoviz.scenes.controls import Choice, State, step_slider
from lassoviz.scenes.panel import Panel
from lassoviz.scenes.parts.histories import (
    MOST_STEPS,
    cast_of,
    draw_progress,
    step_axis,
    veil_the_future,
    weight_axes,
)
from lassoviz.scenes.parts.many_features import ManyFeatures
from lassoviz.scenes.parts.one_feature import draw_best
from lassoviz.scenes.style import INK, RED, SMALL, number, rounded

ROOMY_STEPS = 20  # with more, only the feature that has just joined is named among the pulls


def crossings(values: Array) -> Array:
    """Where the line through `values`, which are one step apart, passes through zero."""
    (k,) = np.nonzero(np.sign(values[:-1]) * np.sign(values[1:]) < 0)
    return np.asarray(k + values[k] / (values[k] - values[k + 1]))


class Run(NamedTuple):
    """At each knot: λ, a row of weights, and a row of pulls."""

    lams: Array
    weights: Array
    pulls: Array

    @property
    def last(self) -> int:
        return min(len(self.lams) - 1, MOST_STEPS)

    def active(self, step: int) -> set[int]:
        """The features that have a weight on the way to this knot."""
        return set(np.flatnonzero(self.weights[max(step - 1, 0) : step + 1].any(axis=0)).tolist())


class KnotToKnot(ManyFeatures):
    """LARS, stepped, with or without the rule that turns it into the Lasso."""

    title = "The active pulls fall together, and a step ends when another catches up"
    size = (760, 360)

    def prepare(self) -> None:
        X, y = self.X, self.y
        kept = MOST_STEPS + 2  # one knot beyond the last that is shown tells who joins there

        def run(lams: Array, weights: Array) -> Run:
            return Run(lams[:kept], weights[:kept], 2 * (y - weights[:kept] @ X.T) @ X)

        plain, path = list(islice(lars(X, y), kept)), lasso_path(X, y)
        self.runs = {
            "plain LARS": run(
                np.array([k.lam for k in plain]), np.array([k.weights for k in plain])
            ),
            "Lasso": run(path.lambdas, path.at(path.lambdas[:kept])),
        }
        self.weights = np.concatenate([run.weights[: run.last + 1] for run in self.runs.values()])
        self.features = cast_of(self.names, self.weights)
        self.last = last = max(run.last for run in self.runs.values())
        self.controls = [
            step_slider(last, min(4, last), {"start": 0, "end": last}, 1.2),
            Choice("rule", "rule", "plain LARS", [*self.runs]),
        ]

    def last_step(self, state: State) -> int:
        return self.runs[state["rule"]].last

    def backdrop(self, pulls: Panel, weights: Panel) -> None:
        # On a linear scale the late knots would be too close to zero to see.
        top, across = float(self.runs["Lasso"].lams[0]) or 1.0, step_axis(self.last)
        marked = [rounded(share * rounded(top, 1), 1) for share in (0, 0.005, 0.05, 0.25, 0.5, 1)]
        ticks = {math.sqrt(pull): number(pull) for pull in marked if pull <= 1.16 * top}
        upward = Axis("size of pull (square-root scale)", 0, 1.08 * math.sqrt(top), ticks=ticks)
        pulls.axes("The pulls", across, upward)
        weight_axes(weights, self.features, "The weights", across, self.weights)

    def draw(self, pulls: Panel, weights: Panel, step: int, rule: str) -> str:
        run, features = self.runs[rule], self.features
        if not run.last:
            return "No feature has any pull, so the model stays empty."
        step, shown = min(step, run.last), run.weights[: run.last + 1]
        self.draw_pulls(pulls, run, step)
        features.draw_lines(weights, np.r_[: run.last + 1, self.last], np.r_[shown, shown[-1:]])
        draw_progress(weights, features, step, shown[step])
        for w in shown[: step + 1, features.named].T:
            for at in crossings(w):
                weights.dots(at, 0, hollow=True, color=RED, width=11, name="crosses")
            for at in np.flatnonzero((w[:-1] != 0) & (w[1:] == 0)) + 1:
                draw_best(weights, float(at), 0, 0, name="leaves")
        return self.story(run, step)

    def draw_pulls(self, panel: Panel, run: Run, step: int) -> None:
        """The size of each lead's pull, under λ, with its name where it first catches up."""
        knots = np.arange(len(run.lams))
        along = np.linspace(0, run.last, run.last * max(1, 48 // run.last) + 1)
        for j in self.features.named:
            pulls = run.pulls[: run.last + 1, j]
            xs = np.union1d(along, crossings(pulls))
            sizes = np.sqrt(abs(np.interp(xs, knots, run.pulls[:, j])))
            panel.line(xs, sizes, color=self.features.color(j), width=1.3, name=f"pull {j}")
        panel.line(
            along, np.sqrt(np.interp(along, knots, run.lams)), color=INK, width=2.6, name="λ"
        )
        veil_the_future(panel, step)
        for j in self.features.named:
            if run.weights[: step + 2, j].any():
                k = int((run.weights[:, j] != 0).argmax()) - 1
                height, color = math.sqrt(run.lams[k]), self.features.color(j)
                panel.dots(k, height, color=color, name=f"joins {j}")
                if self.last <= ROOMY_STEPS or k == step:
                    style: Lettering = {"color": color, "size": SMALL, "bold": True}
                    panel.text(k, height, self.features.tag(j), 5, 12, **style)
        panel.note(0.98, 0.95, f"λ = {number(run.lams[step], 4)}", bold=True, align="right")

    def story(self, run: Run, step: int) -> str:
        """Who moved in this step, and what ended it."""

        def who(features: set[int]) -> str:
            return self.features.listed(sorted(features, key=arrival))

        def arrival(j: int) -> int:
            return int((run.weights[:, j] != 0).argmax())

        moving, coming, lam = run.active(step), run.active(step + 1), number(run.lams[step], 4)
        if step == 0:
            return f"Step 0: the strongest pull is λmax = {lam}. First to join: {who(coming)}."
        said = f"Step {step} heads for least squares on {who(moving)}."
        if run.lams[step] == 0:
            said += " Nothing interrupts, so it gets there, and every pull is 0."
        if coming - moving:
            said += f" At λ = {lam} another pull catches up. Joining: {who(coming - moving)}."
        if run.lams[step] and moving - coming:
            said += f" At λ = {lam} a weight reaches zero. Leaving: {who(moving - coming)}."
        before, after = np.sign(run.weights[step - 1 : step + 1])
        if crossed := set(np.flatnonzero(before * after < 0).tolist()):
            said += f" On the way {who(crossed)} crossed zero, which the Lasso would not allow."
        return said
