"""Coordinate descent on many features, sweep by sweep: how to tell when it has arrived."""

from dataclasses import replace
from functools import lru_cache
from itertools import islice

import numpy as np

from lassoviz.exercises.attempts import Failure, Function, attempt
from lassoviz.maths.checks import Array
from lassoviz.maths.least_squares import unit_columns
from lassoviz.maths.optimality import excess
from lassoviz.maths.paths import lambda_max, lasso_path
from lassoviz.maths.race import sweeps
from lassoviz.scenes.axis import Axis
from lassoviz.scenes.controls import Slider, State, lambda_slider, log_stops, step_slider
from lassoviz.scenes.panel import Panel
from lassoviz.scenes.parts.contours import draw_contours, draw_cross
from lassoviz.scenes.parts.histories import draw_progress, padded, step_axis, weight_axes
from lassoviz.scenes.parts.many_features import ManyFeatures
from lassoviz.scenes.parts.named_features import NamedFeatures
from lassoviz.scenes.parts.path_view import draw_walls
from lassoviz.scenes.prediction import Estimate, Prediction
from lassoviz.scenes.style import BLUE, MUTED, RED, SMALL, number, rounded

SOLVED = 1e-4  # a violation too small to see, as a share of λ
MOST_SWEEPS, MOST_STEPS_IN_ALL = 30, 2400  # a sweep of many features is slow, so there are fewer
WIDEST_PULL = 3.2  # that the axis shows, in λs
FAR_OFF = 1e100  # a runaway weight is held at this, so that its pull is still a number


def sweep_slider(last: int, seconds_per_step: float) -> Slider:
    steps = step_slider(last, last, {"start": 0, "end": last}, seconds_per_step)
    return replace(steps, label="sweep")


def pull_axes(panel: Panel, features: NamedFeatures) -> None:
    """A row for each named feature, with pulls measured in λs so that the walls hold still."""
    across = Axis("pull", -WIDEST_PULL, WIDEST_PULL, ticks={-1: "−λ", 0: "0", 1: "+λ"})
    features.bar_axes(panel, "The pulls, and their misses in red", across)
    panel.vline(0)
    draw_walls(panel, 1)


def draw_misses(panel: Panel, features: NamedFeatures, pulls: Array, w: Array, lam: float) -> str:
    """Each pull as a bar, and its miss in red. Returns the worst miss, in words."""
    shares = (pulls / lam).clip(-2 * WIDEST_PULL, 2 * WIDEST_PULL)
    wanted = np.where(w, np.sign(w), shares.clip(-1, 1))
    for row, j in enumerate(features.named):
        features.draw_bar(panel, row, j, 0, shares[j], bool(w[j]), "pull")
    rows, named = np.arange(len(features.named)), features.named
    missed = abs(shares - wanted)[named] > SOLVED
    ends = np.c_[shares[named], wanted[named]][missed]
    panel.line(ends, rows[missed, None], color=RED, width=4, name="misses")
    misses = excess(pulls, w, lam)
    if misses.max() <= SOLVED * lam:
        return f"No pull misses by as much as {number(100 * SOLVED)}% of λ = {number(lam, 4)}."
    worst = f"{number(misses.max())}, in the pull of {features.names[misses.argmax()]}"
    return f"With λ = {number(lam, 4)}, the violation is {worst}."


class WhenToStop(ManyFeatures):
    """Tiny stairs in the valley of the two most alike features, beside every feature's pull."""

    title = "Judge the answer by its violation, not by how little it has just moved"
    size = (760, 360)
    layout = ((4, 3),)

    def prepare(self) -> None:
        X, y = self.X, self.y
        self.n_rows = len(y)
        self.last = int(np.clip(MOST_STEPS_IN_ALL // X.shape[1], 5, MOST_SWEEPS))
        top = rounded(lambda_max(X, y) or 1.0, 1)
        self.low, self.opening, *larger = (rounded(top / k, 1) for k in (1000, 400, 200, 20, 4))
        self.path = lasso_path(X, y, lam_min=self.low)
        self.features = NamedFeatures.of(self.names, self.path)
        self.pair = self.most_alike()
        # With X = QR, the few rows of R and Qᵀy have the same pulls, and are quicker to sweep.
        Q, R = np.linalg.qr(X)
        self.few_rows = R, y @ Q
        self.run = lru_cache(maxsize=4)(self.sweep_from_zero)
        landmarks = {number(lam): lam for lam in (self.opening, *larger)}
        stops = log_stops(self.low, rounded(top / 2))
        self.controls = [
            lambda_slider(self.opening, stops, landmarks, self.low),
            sweep_slider(self.last, 0.3),
        ]

    def most_alike(self) -> list[int]:
        """Of the named features that get a weight, the two most correlated: in a sweep's order."""
        named = self.features.named
        kept = [j for j in named if self.path.enters_at[j] > 0]
        chosen = kept if len(kept) > 1 else named[:2]
        U, _ = unit_columns(self.X[:, chosen])
        likeness = abs(U.T @ U) - 2 * np.eye(len(chosen))
        return sorted(chosen[k] for k in divmod(int(likeness.argmax()), len(chosen)))

    def sweep_from_zero(self, lam: float) -> tuple[Array, Array]:
        """The weights and the pulls after each sweep, for as long as a pull is seen to miss."""
        X, y = self.few_rows
        rows, pulls = [], []
        for w in islice(sweeps(X, y, lam, np.zeros(X.shape[1])), self.last + 1):
            rows.append(w)
            pulls.append(2 * (y - X @ w) @ X)
            if excess(pulls[-1], w, lam).max() <= SOLVED * lam:
                break
        return np.array(rows), np.array(pulls)

    def last_step(self, state: State) -> int:
        return len(self.run(state["lam"])[0]) - 1

    def backdrop(self, valley: Panel, pulls: Panel) -> None:
        self.plane_axes(valley, np.r_[self.run(self.low)[0], self.path.weights])
        self.draw_valley(valley)
        pull_axes(pulls, self.features)

    def plane_axes(self, panel: Panel, rows: Array) -> None:
        """The plane of the pair's weights, with room for these rows of all the weights."""
        axes = []
        for j in self.pair:
            room = 0.12 * float(np.ptp(rows[:, j])) or 1.0
            label = f"weight of {self.features.tag(j)}"
            axes.append(Axis(label, rows[:, j].min() - room, rows[:, j].max() + room))
        panel.axes("Two of the weights, from above", *axes)
        draw_cross(panel)

    def draw_valley(self, panel: Panel) -> None:
        """The contours of RSS, with the other weights at their best."""
        X, y = self.few_rows
        others = X[:, np.setdiff1d(self.path.support, self.pair)]
        both = np.c_[X[:, self.pair], y]
        left = both - others @ np.linalg.lstsq(others, both)[0]
        pair, target = left[:, :2], left[:, 2]
        lengths = unit_columns(both[:, :2])[1]
        if len(pair) > 1 and np.linalg.svd(pair / lengths, compute_uv=False)[-1] > 1e-6:
            bottom = np.linalg.lstsq(pair, target)[0]
            on_the_way = np.linspace(-0.2, 0.85, 4)[:, None] * bottom
            draw_contours(panel, pair, target, ((target - on_the_way @ pair.T) ** 2).sum(axis=1))

    def draw(self, valley: Panel, pulls: Panel, lam: float, step: int) -> str:
        (rows, all_pulls), answer = self.run(lam), self.path.at(lam)
        across, up = answer[self.pair]
        valley.ring(across, up, color=BLUE, width=13, name="answer")
        valley.text(across, up, "answer", dy=16, color=BLUE, size=SMALL, align="center")
        self.draw_stairs(valley, rows[: step + 1])
        verdict = draw_misses(pulls, self.features, all_pulls[step], rows[step], lam)
        to_go = number(float(np.linalg.norm(rows[step] - answer)))
        if step == 0:
            return f"At the start every weight is zero, {to_go} from the answer. {verdict}"
        moved = number(float(np.linalg.norm(rows[step] - rows[step - 1])))
        said = f"Sweep {step} moves the weights by {moved}. They are {to_go} from the answer."
        return f"{said} {verdict}"

    def draw_stairs(self, panel: Panel, rows: Array) -> None:
        across, up = rows[:, self.pair].repeat(2, axis=0).T
        panel.line(across[1:], up[:-1], width=1.3, name="stairs")
        panel.marker(across[-1], up[-1], width=7, name="now")

    def prediction(self) -> Prediction | None:
        rows, _ = self.run(self.opening)
        moves = np.linalg.norm(np.diff(rows, axis=0), axis=1)
        if len(moves) < self.last:
            return None
        to_go = float(np.linalg.norm(rows[-1] - self.path.at(self.opening)))

        def draw(valley: Panel, sizes: Panel) -> None:
            self.plane_axes(valley, rows)
            self.draw_stairs(valley, rows)
            upward = Axis("distance (log scale)", moves.min() / 3, 2 * moves.max(), log=True)
            sizes.axes("How far each sweep moves", step_axis(self.last, "sweep"), upward)
            sizes.dots(np.arange(1, self.last + 1), moves, color=MUTED, width=5)

        least, most = sorted((moves[-1], to_go))
        return Prediction(
            f"The first sweep moved the weights by a distance of {number(moves[0])}. Sweep "
            f"{self.last} moved them by {number(moves[-1])}. How far are they from the answer?",
            draw,
            Estimate(
                "distance",
                log_stops(rounded(least / 5, 1), rounded(5 * most, 1)),
                rounded(to_go, 3),
                tolerance=to_go / 3,
                too_low="Small moves look like arrival. In a narrow valley, every move is small.",
                too_high="You are right not to trust a small move, but it is nearer than that.",
            ),
            f"They are {number(to_go)} away: {number(to_go / moves[-1], 2)} times the last move.",
            {"lam": self.opening, "step": self.last},
        )


class YourSweep(ManyFeatures):
    """Coordinate descent on the diabetes data, by your own `sweep(X, y, w, lam)`."""

    title = "Sweep after sweep, until every pull is where it should be"
    size = (760, 360)
    layout = ((4, 3),)
    lam, last = 500.0, 12

    def __init__(self, function: Function | None = None) -> None:
        self.sweep = function
        super().__init__()

    def prepare(self) -> None:
        path = lasso_path(self.X, self.y)
        self.features, self.answer = NamedFeatures.of(self.names, path), path.at(self.lam)
        self.rows, self.failure = [np.zeros(len(self.names))], ""
        self.ours = padded(sweeps(self.X, self.y, self.lam, self.rows[0]), self.last)
        try:
            for ours in self.ours[1:]:
                given = {"X": self.X, "y": self.y, "w": self.rows[-1], "lam": self.lam}
                self.rows.append(attempt(self.sweep, given, ours.shape) if self.sweep else ours)
        except Failure as failure:
            self.failure = str(failure)
        self.controls = [sweep_slider(self.last, 0.6)]

    def last_step(self, state: State) -> int:
        return len(self.rows) - 1

    def backdrop(self, weights: Panel, pulls: Panel) -> None:
        across = step_axis(self.last, "sweep")
        kept = np.flatnonzero(self.answer).tolist()
        weight_axes(weights, self.features, "Your weights", across, self.ours, named=kept)
        for j in kept:
            color = self.features.color(j)
            weights.hline(self.answer[j], color=color, dash="dashed", alpha=0.4, name="answer")
        weights.note(1, 0.96, "dashed: the answer", color=MUTED, size=SMALL, align="right")
        pull_axes(pulls, self.features)

    def draw(self, weights: Panel, pulls: Panel, step: int) -> str:
        rows = np.array(self.rows).clip(-FAR_OFF, FAR_OFF)
        self.features.draw_lines(weights, np.arange(len(rows), dtype=float), rows)
        draw_progress(weights, self.features, step, rows[step])
        w = rows[step]
        verdict = draw_misses(pulls, self.features, 2 * (self.y - self.X @ w) @ self.X, w, self.lam)
        if self.failure and step == len(rows) - 1:
            return self.failure
        when = f"After sweep {step}" if step else "At the start"
        return f"{when} the model keeps {np.count_nonzero(w)} of {len(w)}. {verdict}"
