"""Which methods reach the exact zero, and which step over it."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from lassoviz.maths.checks import Array
from lassoviz.maths.descent import (
    coordinate_descent,
    proximal_gradient,
    safe_step_size,
    subgradient_descent,
)
from lassoviz.maths.digits import digits_to_differ
from lassoviz.maths.least_squares import ridge
from lassoviz.maths.newton import bfgs, newton
from lassoviz.maths.steps import SolverStep
from lassoviz.maths.univariate import Univariate
from lassoviz.scenes.axis import Axis
from lassoviz.scenes.canvas import Lettering
from lassoviz.scenes.controls import Choice, step_slider
from lassoviz.scenes.panel import LineEnd, Panel
from lassoviz.scenes.parts.histories import padded, step_axis
from lassoviz.scenes.parts.one_feature import OneFeature, draw_best, draw_parabolas, drawable
from lassoviz.scenes.parts.unknown import draw_unknown
from lassoviz.scenes.prediction import Pick, Prediction
from lassoviz.scenes.style import FEATURES, GOLD, INK, MUTED, SMALL, Dash, number, rounded


class Look(NamedTuple):
    tag: str
    color: str
    dash: Dash = "solid"


METHODS = {
    "normal equations": Look("normal eq.", MUTED, "dotted"),
    "gradient descent": Look("gradient", FEATURES[4]),
    "Newton": Look("Newton", FEATURES[1]),
    "BFGS": Look("BFGS", FEATURES[7]),
    "proximal gradient": Look("proximal", FEATURES[2], "dashed"),
    "coordinate descent": Look("coordinate", INK),
}
OFF_THE_MAP = 1e9  # in units of the picture: a weight beyond this looks no different


def until_overflow(steps: Iterable[SolverStep]) -> list[Array]:
    """The weights at each step; and then infinity, if a huge λ is too much for the method."""
    rows = []
    try:
        with np.errstate(over="raise", invalid="raise"):
            for step in steps:
                rows.append(step.weights)
    except FloatingPointError:
        rows.append(np.array([np.inf]))
    return rows


class MissedZero(OneFeature):
    """Six methods, run for real on one feature: where each steps, and how small its weight gets."""

    title = "Methods made for smooth ground step over the zero"
    size = (760, 350)
    layout = ((5, 6),)
    last = 20

    def __init__(self, dots: Univariate | None = None) -> None:
        super().__init__(dots)
        self.one = rounded(self.unit, 1)
        # Heights on the log axis: of the smallest weight that it shows, and of an exact zero.
        self.floor, self.zero_level = 2e-9 * self.one, 3e-11 * self.one
        self.step_size = rounded(safe_step_size(self.dots.x[:, None]) / 2.5, 1)
        self.runs = lru_cache(maxsize=1)(self.run_all)
        self.controls = [
            self.slider(self.strong),
            step_slider(self.last, self.last, {"start": 0, "end": self.last}, 0.8),
            Choice("method", "method", "Newton", [*METHODS]),
        ]

    def run_all(self, lam: float) -> dict[str, Array]:
        """Each method's weight at each step. Once one overflows, it stays at infinity."""
        X, y, start = self.dots.x[:, None], self.dots.y, np.array([-self.side * self.one])
        runs = (
            [SolverStep(start), SolverStep(ridge(X, y, lam=0))],
            subgradient_descent(X, y, lam, self.step_size, start=start),
            newton(X, y, lam, start=start),
            bfgs(X, y, lam, start=start),
            proximal_gradient(X, y, lam, self.step_size, start=start),
            coordinate_descent(X, y, lam, start=start),
        )
        return {
            method: padded(until_overflow(islice(run, self.last + 1)), self.last)[:, 0]
            for method, run in zip(METHODS, runs, strict=True)
        }

    def backdrop(self, ground: Panel, sizes: Panel) -> None:
        across = self.w_axis(1.5, 2.75)
        ground.axes("The steps of one method", across, self.height_axis(6.8, 9.5))
        ticks = {self.one * 10.0**k: number(self.one * 10.0**k) for k in range(0, -9, -2)}
        ticks[self.zero_level] = "0"
        upward = Axis("|w| (log scale)", self.zero_level / 5, 8 * self.one, log=True, ticks=ticks)
        sizes.axes("The size of the weight", step_axis(self.last), upward, right=76)
        sizes.box(0, self.last, upward.start, 12 * self.zero_level, color=GOLD, alpha=0.4)
        style: Lettering = {"size": SMALL, "align": "right", "backing": False}
        sizes.text(self.last, self.zero_level, "exactly zero", -8, 10, **style)

    def draw(self, ground: Panel, sizes: Panel, lam: float, step: int, method: str) -> str:
        runs = {name: ws[: step + 1] for name, ws in self.runs(lam).items()}
        ws, best = runs[method], self.dots.weight(lam)
        self.draw_sizes(sizes, runs, method)
        self.draw_hops(ground, lam, ws, METHODS[method].color)
        if not np.isfinite(ws).all():
            return f"Step {step}: at λ = {number(lam)}, {method} has overflowed. The answer is 0."
        reason = self.reason(method, lam, *ws[-2:].tolist()) if step else "all start here."
        now, answer = (number(w) if w else "exactly zero" for w in (ws[-1], best))
        digits = digits_to_differ(lam, self.dots.threshold, least=5)
        where = "the threshold" if lam == self.dots.threshold else f"λ = {number(lam, digits)}"
        lassos = f"at {where} the Lasso's is {answer}"
        return f"Step {step}: {reason} Now w is {now}; {lassos}."

    def prediction(self) -> Prediction | None:
        if not self.dots.threshold:
            return None
        lam = self.strong
        ws = self.runs(lam)["Newton"]

        def draw(ground: Panel, sizes: Panel) -> None:
            self.backdrop(ground, sizes)
            self.draw_hops(ground, lam, ws[:1], METHODS["Newton"].color)
            draw_unknown(sizes)

        replies = {
            "It lands on the kink": "It would, if it knew of both parabolas. But slope and "
            "curvature tell it only about the one underfoot.",
            "It closes in on the kink": "So it seems, since each jump is exact. But each is to a "
            "vertex, and the vertices stay where they are.",
            "It never settles": "Yes. Each vertex lies on the other parabola's side.",
        }
        return Prediction(
            "Newton's method reaches the bottom of any parabola in one jump. "
            f"Here are two, at λ = {number(lam)}. What will it do?",
            draw,
            Pick(replies, "It never settles"),
            f"It jumps between {number(ws[1])} and {number(ws[2])} for ever.",
            {"lam": lam, "step": self.last, "method": "Newton"},
        )

    def draw_sizes(self, panel: Panel, runs: dict[str, Array], chosen: str) -> None:
        """Each method's |w|. However small, only a true zero is drawn in the gold strip."""
        ends: list[LineEnd] = []
        for name, ws in runs.items():
            (tag, color, dash), bold = METHODS[name], name == chosen
            sizes = np.where(ws, np.fmin(abs(ws), panel.y.end).clip(self.floor), self.zero_level)
            width, end = 3 if bold else 1.4, sizes[-1]
            panel.line(range(len(ws)), sizes, color=color, dash=dash, width=width, name=name)
            panel.dots(len(ws) - 1, end, color=color, width=width + 4)
            ends.append((end, tag, {"color": color, "bold": bold}))
        panel.label_ends(self.last, ends)

    def draw_hops(self, panel: Panel, lam: float, ws: Array, color: str) -> None:
        """One method's weights on the objective, with an arrow for its latest step."""
        lam, far = drawable(lam, panel), OFF_THE_MAP * self.one
        ws = ws[np.isfinite(ws)].clip(-far, far)
        heights, best = self.dots.objective(ws, lam), self.dots.weight(lam)
        draw_parabolas(panel, self.dots, lam)
        panel.line(ws, heights, color=color, width=1, alpha=0.6, name="hops")
        panel.visible_dots(np.c_[ws, heights][:-1], color=color, width=6)
        panel.marker(ws[-1], heights[-1], color=color, width=7, name="now")
        if len(ws) > 1:
            panel.arrow(ws[-2], heights[-2], ws[-1], heights[-1], color=color, width=2)
        draw_best(panel, best, self.dots.objective(best, lam), best)

    def reason(self, method: str, lam: float, before: float, after: float) -> str:
        """Why the method went from `before` to `after`."""
        pull = 2 * (self.dots.Dxy - self.dots.Sx * before)
        slope = number(lam * float(np.sign(before)) - pull)
        way = "right" if after > before else "left"
        if method == "normal equations":
            return "the normal equations know nothing of λ, and give least squares."
        if abs(after - before) <= 1e-14 * self.one:
            return f"{method} finds no reason to move."
        if method == "coordinate descent":
            return "coordinate descent knows both parabolas, and applies the soft threshold."
        if method == "proximal gradient":
            moved, toll = number(before + self.step_size * pull), number(self.step_size * lam)
            return f"the loss alone leads to {moved}; the soft threshold takes up to {toll} off."
        if before == 0:
            return f"on the kink, {method} sees only the loss's slope, {slope}, and steps off."
        if method == "Newton":
            side = "RHS" if before > 0 else "LHS"
            return f"Newton was on the {side}, so it jumps to that parabola's vertex."
        how = (
            "by a fixed multiple of that"
            if method == "gradient descent"
            else "as far as its line search allows"
        )
        return f"the slope was {slope}, so {method} goes {way}, {how}."
