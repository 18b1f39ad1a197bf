"""Which methods reach the exact zero, and how to tell when a method has arrived."""

import numpy as np

from lassoviz.maths.checks import Array
from lassoviz.maths.descent import (
    coordinate_descent,
    proximal_gradient,
    safe_step_size,
    subgradient_descent,
)
from lassoviz.maths.least_squares import ridge
from lassoviz.maths.newton import bfgs, newton
from lassoviz.maths.optimality import excess
from lassoviz.maths.paths import lasso_path
from lassoviz.maths.race import sweeps
from lassoviz.maths.steps import SolverStep
from lassoviz.maths.univariate import Univariate
from lassoviz.scenes.axis import Axis
from lassoviz.scenes.controls import Choice, lambda_slider, log_stops, step_slider
from lassoviz.scenes.panel import LineEnd, Panel
from lassoviz.scenes.parts.histories import padded, step_axis
from lassoviz.scenes.parts.many_features import ManyFeatures
from lassoviz.scenes.parts.one_feature import OneFeature, draw_best, draw_parabolas
from lassoviz.scenes.style import FEATURES, GOLD, INK, MUTED, SMALL, Dash, number, rounded

METHODS: dict[str, tuple[str, Dash]] = {
    "normal equations": (MUTED, "dotted"),
    "gradient descent": (FEATURES[4], "solid"),
    "Newton": (FEATURES[1], "solid"),
    "BFGS": (FEATURES[0], "solid"),
    "proximal gradient": (FEATURES[2], "dashed"),
    "coordinate descent": (INK, "solid"),
}
TRACES: dict[str, tuple[str, Dash]] = {
    "proximal gradient": METHODS["proximal gradient"],
    "cold start": METHODS["coordinate descent"],
    "warm start": (FEATURES[9], "dotted"),
    "still to go": (INK, "solid"),
    "last move": (MUTED, "dashed"),
}


class MissedZero(OneFeature):
    """Six methods, run for real on one feature: where each steps, and how small its weight gets."""

    title = "Methods made for smooth ground step over the zero"
    size = (760, 350)
    layout = ((5, 6),)
    last = 20

    def __init__(self, dots: Univariate | None = None) -> None:
        super().__init__(dots)
        self.one = rounded(self.unit, 1)
        self.floor, self.basement = 2e-9 * self.one, 3e-11 * self.one  # of the log axis
        self.step_size = rounded(safe_step_size(self.dots.x[:, None]) / 8, 1)
        self.latest: tuple[float, dict[str, Array]] = (-1, {})
        self.controls = [
            self.slider(self.strong),
            step_slider(self.last, self.last, {"start": 0, "end": self.last}, 0.8),
            Choice("method", "method", "Newton", [*METHODS]),
        ]

    def runs(self, lam: float) -> dict[str, Array]:
        """Each method's weight at each step."""
        known, runs = self.latest
        if lam != known:
            X, y, start = self.dots.x[:, None], self.dots.y, np.array([-self.side * self.one])
            steps = (
                [SolverStep(start), SolverStep(ridge(X, y, lam=0))],
                subgradient_descent(X, y, lam, self.step_size, start=start),
                newton(X, y, lam, start=start),
                bfgs(X, y, lam, start=start),
                proximal_gradient(X, y, lam, self.step_size, start=start),
                coordinate_descent(X, y, lam, start=start),
            )
            runs = {
                method: padded((step.weights for step in run), self.last)[:, 0]
                for method, run in zip(METHODS, steps, strict=True)
            }
            self.latest = lam, runs
        return runs

    def backdrop(self, ground: Panel, sizes: Panel) -> None:
        across = self.w_axis(1.5, 2.75)
        ground.axes("The steps of one method", across, self.height_axis(6.8, 9.5))
        ticks = {self.one * 10.0**k: number(self.one * 10.0**k) for k in range(0, -9, -2)}
        ticks[self.basement] = "0"
        upward = Axis("|w| (log scale)", self.basement / 5, 8 * self.one, log=True, ticks=ticks)
        sizes.axes("The size of the weight", step_axis(self.last), upward, right=122)
        sizes.box(0, self.last, upward.start, 12 * self.basement, color=GOLD, alpha=0.4)
        sizes.text(
            self.last,
            self.basement,
            "exactly zero",
            -8,
            10,
            size=SMALL,
            align="right",
            backing=False,
        )

    def draw(self, ground: Panel, sizes: Panel, lam: float, step: int, method: str) -> str:
        runs = {name: ws[: step + 1] for name, ws in self.runs(lam).items()}
        ws, best = runs[method], self.dots.weight(lam)
        self.draw_sizes(sizes, runs, method)
        self.draw_hops(ground, lam, ws, METHODS[method][0])
        reason = self.reason(method, lam, *ws[-2:]) if step else "every method starts here."
        now, answer = (number(w) if w else "exactly zero" for w in (ws[-1], best))
        lassos = f"at λ = {number(lam, 5)} the Lasso's is {answer}"
        return f"Step {step}: {reason} Now w is {now}; {lassos}."

    def draw_sizes(self, panel: Panel, runs: dict[str, Array], chosen: str) -> None:
        """Each method's |w|. However small, only a true zero is drawn in the basement."""
        ends: list[LineEnd] = []
        for name, ws in runs.items():
            (color, dash), bold = METHODS[name], name == chosen
            sizes = np.where(ws, abs(ws).clip(self.floor, panel.y.end), self.basement)
            width, end = 3 if bold else 1.4, sizes[-1]
            panel.line(range(len(ws)), sizes, color=color, dash=dash, width=width, name=name)
            panel.dots(len(ws) - 1, end, color=color, width=width + 4)
            ends.append((end, name, {"color": color, "bold": bold}))
        panel.label_ends(self.last, ends)

    def draw_hops(self, panel: Panel, lam: float, ws: Array, color: str) -> None:
        """One method's weights on the objective, with an arrow for its latest step."""
        heights, best = self.dots.objective(ws, lam), self.dots.weight(lam)
        draw_parabolas(panel, self.dots, lam)
        panel.line(ws, heights, color=color, width=1, alpha=0.6, name="hops")
        panel.dots(ws, heights, color=color, width=6)
        if len(ws) > 1:
            panel.arrow(ws[-2], heights[-2], ws[-1], heights[-1], color=color, width=2)
        draw_best(panel, best, self.dots.objective(best, lam), best)

    def reason(self, method: str, lam: float, before: float, after: float) -> str:
        """Why the method went from `before` to `after`."""
        pull = 2 * (self.dots.Dxy - self.dots.Sx * before)
        slope, way = number(lam * np.sign(before) - pull), "right" if after > before else "left"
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


class WhenToStop(ManyFeatures):
    """The violation of the pull conditions, sweep by sweep; and how little a small move proves."""

    title = "Judge the answer by its violation, not by how little it has just moved"
    size = (760, 340)
    layout = ((8, 7),)
    warmer = 1.1  # a warm start is the answer for this many times λ

    def prepare(self) -> None:
        X, y = self.X, self.y
        self.n_rows, self.step_size = len(y), safe_step_size(X)
        self.last = int(np.clip(2400 // X.shape[1], 5, 30))  # a sweep of many features is slow
        self.top = rounded(2 * float(abs(y @ X).max()) or 1.0, 1)
        low, small, large = (rounded(self.top / k, 1) for k in (1000, 200, 4))
        self.path = lasso_path(X, y, lam_min=low)
        self.longest = float(np.linalg.norm(self.path.at(low))) or 1.0
        # With X = QR, the few rows of R and Qᵀy have the same pulls, and are quicker to sweep.
        Q, R = np.linalg.qr(X)
        self.few_rows = R, y @ Q
        landmarks = {number(lam): lam for lam in (small, rounded(10 * small), large)}
        self.controls = [
            lambda_slider(small, log_stops(low, rounded(self.top / 2)), landmarks, low)
        ]

    def backdrop(self, violations: Panel, distances: Panel) -> None:
        across = step_axis(self.last, "sweep, or gradient step")
        upward = Axis("violation (log scale)", 1e-8 * self.top, 3 * self.top, log=True)
        violations.axes("How wrong are the pulls?", across, upward, left=64, right=118)
        upward = Axis("distance (log scale)", 1e-7 * self.longest, 3 * self.longest, log=True)
        distances.axes(
            "The cold start: is it nearly there?",
            step_axis(self.last, "sweep"),
            upward,
            left=64,
            right=68,
        )

    def draw(self, violations: Panel, distances: Panel, lam: float) -> str:
        (X, y), zeros = self.few_rows, np.zeros(self.X.shape[1])
        cold = padded(sweeps(X, y, lam, zeros), self.last)
        warm = padded(sweeps(X, y, lam, self.path.at(self.warmer * lam)), self.last)
        proximal = padded(
            (s.weights for s in proximal_gradient(X, y, lam, self.step_size)), self.last
        )
        worst = [excess(2 * (y - W @ X.T) @ X, W, lam).max(axis=1) for W in (proximal, cold, warm)]
        self.trace(
            violations,
            {"proximal gradient": worst[0], "cold start": worst[1], "warm start": worst[2]},
        )
        to_go = np.linalg.norm(cold - self.path.at(lam), axis=1)
        moved = np.r_[np.nan, np.linalg.norm(np.diff(cold, axis=0), axis=1)]
        self.trace(distances, {"still to go": to_go, "last move": moved})
        lead = f"At λ = {number(lam, 4)}, coordinate descent from a cold start has a violation"
        if (solved := worst[1] <= violations.y.start).any():
            return f"{lead} below {number(violations.y.start)} by sweep {solved.argmax()}."
        return (
            f"{lead} of {number(worst[1][-1])} after {self.last} sweeps. The last sweep moved the "
            f"weights by {number(moved[-1])}, and they are {number(to_go[-1])} from the answer."
        )

    def trace(self, panel: Panel, lines: dict[str, Array]) -> None:
        """Named lines, each of which runs along the floor once it is too small to matter."""
        ends: list[LineEnd] = []
        for name, values in lines.items():
            (color, dash), shown = TRACES[name], np.maximum(values, panel.y.start)
            panel.line(range(len(shown)), shown, color=color, dash=dash, width=2.2, name=name)
            ends.append((shown[-1], name, {"color": color, "bold": True}))
        panel.label_ends(self.last, ends)
