"""Least angle regression on many features, from knot to knot."""

from itertools import islice
from typing import NamedTuple

import numpy as np

from lassoviz.maths.checks import Array
from lassoviz.maths.paths import lars, lasso_path
from lassoviz.scenes.axis import Axis
from lassoviz.scenes.canvas import Lettering
from lassoviz.scenes.controls import Choice, State, step_slider
from lassoviz.scenes.lettering import wrapped
from lassoviz.scenes.panel import Ink, LineEnd, Panel
from lassoviz.scenes.parts.histories import (
    MOST_STEPS,
    draw_progress,
    in_order_of_moving,
    step_axis,
    weight_axes,
)
from lassoviz.scenes.parts.many_features import ManyFeatures
from lassoviz.scenes.parts.one_feature import draw_best
from lassoviz.scenes.prediction import Pick, Prediction
from lassoviz.scenes.style import FAINT, LHS, MUTED, RED, RHS, SMALL, number

MOST_LINES = 3  # of names beside a wall
CHOICES = 3  # in the question


def crossings(values: Array) -> Array:
    """Where the line through `values`, which are one step apart, passes through zero."""
    (k,) = np.nonzero(np.sign(values[:-1]) * np.sign(values[1:]) < 0)
    return np.asarray(k + values[k] / (values[k] - values[k + 1]))


class KnotTable(NamedTuple):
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

    title = "The active pulls ride the walls, and a step ends when another meets one"
    size = (760, 360)

    def prepare(self) -> None:
        X, y = self.X, self.y
        kept = MOST_STEPS + 2  # one knot beyond the last that is shown tells who joins there

        def run(lams: Array, weights: Array) -> KnotTable:
            return KnotTable(lams[:kept], weights[:kept], 2 * (y - weights[:kept] @ X.T) @ X)

        plain, path = list(islice(lars(X, y), kept)), lasso_path(X, y)
        self.runs = {
            "plain LARS": run(
                np.array([k.lam for k in plain]), np.array([k.weights for k in plain])
            ),
            "Lasso": run(path.lambdas, path.at(path.lambdas[:kept])),
        }
        self.weights = np.concatenate([run.weights[: run.last + 1] for run in self.runs.values()])
        self.features = in_order_of_moving(self.names, self.weights)
        self.last = last = max(run.last for run in self.runs.values())
        self.controls = [
            step_slider(last, min(4, last), {"start": 0, "end": last}, 1.2),
            Choice("rule", "rule", "plain LARS", [*self.runs]),
        ]

    def last_step(self, state: State) -> int:
        return self.runs[state["rule"]].last

    def backdrop(self, pulls: Panel, weights: Panel) -> None:
        weight_axes(weights, self.features, "The weights", step_axis(self.last), self.weights)

    def draw(self, pulls: Panel, weights: Panel, step: int, rule: str) -> str:
        run, features = self.runs[rule], self.features
        self.draw_funnel(pulls, run, max(step, 1))
        if not run.last:
            return "No feature has any pull, so the model stays empty."
        if step:
            self.draw_stride(pulls, run, step)
        shown = run.weights[: run.last + 1]
        features.draw_lines(weights, np.r_[: run.last + 1, self.last], np.r_[shown, shown[-1:]])
        draw_progress(weights, features, step, shown[step])
        for w in shown[: step + 1, features.named].T:
            for at in crossings(w):
                weights.dots(at, 0, hollow=True, color=RED, width=11, name="crosses")
            for at in np.flatnonzero((w[:-1] != 0) & (w[1:] == 0)) + 1:
                draw_best(weights, float(at), 0, 0, name="leaves")
        return self.story(run, step)

    def draw_funnel(self, panel: Panel, run: KnotTable, step: int) -> None:
        """The walls and the pulls as a step begins. Each step zooms in on what is left of λ."""
        lam, pulls, features = float(run.lams[step - 1]) or 1.0, run.pulls[step - 1], self.features
        room = min(0.6, (features.tag_width + 12) / (panel.width - 80))
        ticks = Axis("", lam, 0).tick_marks(4)
        across = Axis("λ, falling", lam / (1 - room), -0.03 * lam, ticks=ticks)
        panel.axes("The pulls, zoomed to this step", across, Axis("pull", -1.1 * lam, 1.1 * lam))
        panel.line([lam, 0], 0, color=FAINT, width=1)
        active = run.active(step)
        for sign, color, words in ((1, RHS, "+λ"), (-1, LHS, "−λ")):
            panel.line([lam, 0], [sign * lam, 0], color=color, width=2.6, name=f"wall {words}")
            riders = [j for j in features.named if j in active and sign * pulls[j] > 0]
            self.name_wall(panel, sign, words, riders, color)
        ends: list[LineEnd] = []
        for j in self.waiting(run, step):
            panel.dots(lam, pulls[j], color=features.color(j), width=5, name=f"starts {j}")
            ends.append((pulls[j], features.tag(j), {"color": features.color(j), "bold": True}))
        panel.label_ends(lam, ends, before=True)

    def name_wall(self, panel: Panel, sign: int, wall: str, riders: list[int], color: str) -> None:
        """Say, in the empty corner beyond a wall, whose pulls are on it."""
        width, names = 0.5 * panel.plot.width, ", ".join(map(self.features.tag, riders))
        lines = wrapped(f"on {wall}: {names}" if riders else wall, width, SMALL)
        if len(lines) > MOST_LINES or "…" in "".join(lines):
            lines = [f"{len(riders)} on {wall}"]
        style: Lettering = {"color": color, "size": SMALL, "align": "right", "backing": False}
        style["valign"] = "top" if sign > 0 else "bottom"
        panel.note(1, 0.5 + 0.49 * sign, "\n".join(lines), **style)

    def waiting(self, run: KnotTable, step: int) -> list[int]:
        """The named features that sit this step out."""
        active = run.active(step)
        return [j for j in self.features.named if j not in active]

    def draw_stride(self, panel: Panel, run: KnotTable, step: int) -> None:
        """Each waiting pull's straight line: solid to the step's end, and dashed to its goal."""
        (start, end), (before, after) = (
            run.lams[step - 1 : step + 1],
            run.pulls[step - 1 : step + 1],
        )
        at_goal = after + (after - before) * (end / (start - end))
        panel.vline(end, color=MUTED, name="end of step")
        for j in self.waiting(run, step):
            color, joins = self.features.color(j), j in run.active(step + 1)
            ink: Ink = {"color": color, "width": 2.8 if joins else 1.5, "name": f"pull {j}"}
            panel.line([start, end], [before[j], after[j]], **ink)
            ink |= {"width": 1.3, "dash": "dashed", "alpha": 0.4, "name": f"goal {j}"}
            panel.line([end, 0], [after[j], at_goal[j]], **ink)
            if joins:
                panel.dots(end, after[j], color=color, width=10, name=f"joins {j}")

    def prediction(self) -> Prediction | None:
        run = self.runs["plain LARS"]
        races = []  # the winner's share of the strongest waiting pull; the step; the winner
        for step in range(1, run.last):
            waiting, sizes = self.waiting(run, step), abs(run.pulls[step - 1])
            if len(waiting) >= CHOICES:
                winners = run.active(step + 1).intersection(waiting)
                races += [(sizes[j] / sizes[waiting].max(), step, j) for j in winners if sizes[j]]
        if not races:
            return None
        _, step, winner = min(races)
        sizes, name = abs(run.pulls[step - 1]), self.names[winner]
        rivals = sorted(set(self.waiting(run, step)) - {winner}, key=lambda j: -sizes[j])
        lesson = "What counts is where a pull is heading, as well as where it starts."
        replies = {
            self.names[j]: f"Yes. {lesson}"
            if j == winner
            else f"It starts at {number(run.pulls[step - 1, j])}, but is too slow. {lesson}"
            for j in sorted([winner, *rivals[: CHOICES - 1]])
        }

        def draw(pulls: Panel, weights: Panel) -> None:
            so_far, moving = run.weights[:step], sorted(run.active(step))
            self.draw_funnel(pulls, run, step)
            weight_axes(
                weights,
                self.features,
                "The weights so far",
                step_axis(step - 1),
                so_far,
                named=moving,
            )
            self.features.draw_lines(weights, np.arange(step, dtype=float), so_far)

        return Prediction(
            f"Step {step} is about to begin. The dots are the pulls of the features that are "
            "still waiting. Which will be the first to meet a wall?",
            draw,
            Pick(replies, name),
            f"It is {name}, which starts with a pull of {number(run.pulls[step - 1, winner])}.",
            {"step": step, "rule": "plain LARS"},
        )

    def story(self, run: KnotTable, step: int) -> str:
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
            said += f" At λ = {lam} another pull meets a wall. Joining: {who(coming - moving)}."
        if run.lams[step] and moving - coming:
            said += f" At λ = {lam} a weight reaches zero. Leaving: {who(moving - coming)}."
        before, after = np.sign(run.weights[step - 1 : step + 1])
        if crossed := set(np.flatnonzero(before * after < 0).tolist()):
            said += f" On the way {who(crossed)} crossed zero, which the Lasso would not allow."
        return said
