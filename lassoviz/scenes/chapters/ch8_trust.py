"""How far to trust the features that a λ keeps: against a known truth, and against resamples."""

import math
from functools import lru_cache, partial

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lassoviz.maths.checks import Array
from lassoviz.maths.resampling import RESAMPLES, bootstrap_paths
from lassoviz.maths.simulation import DECOY, REAL, TRUTH, Simulation
from lassoviz.scenes.axis import Axis
from lassoviz.scenes.canvas import Lettering
from lassoviz.scenes.controls import (
    FEWEST_STOPS,
    Slider,
    State,
    even_stops,
    lambda_slider,
    log_stops,
)
from lassoviz.scenes.panel import Panel
from lassoviz.scenes.parts.unknown import draw_unknown
from lassoviz.scenes.parts.validation_curve import Validated
from lassoviz.scenes.prediction import Estimate, Prediction
from lassoviz.scenes.scene import Landmarks, Scene
from lassoviz.scenes.style import (
    BLUE,
    FAINT,
    GOLD,
    INK,
    LHS,
    MUTED,
    PURPLE,
    RED,
    RHS,
    SMALL,
    number,
)

LOW, HIGH = 1.0, 2000.0  # of λ: wide enough for any setting of the other sliders
# Each of these stops needs a path of its own, so there are no more than a smooth drag takes.
ROW_COUNTS = [*range(15, 130), *range(130, 201, 2)]
CORRELATIONS = [k * 375 / 100_000 for k in range(150)]  # short of 1/√3, the most there can be
TINY = 1e-9  # a λ so small that the pulls are lost in rounding
PLACES = np.r_[np.arange(REAL), 5.5, 8 + np.arange(len(TRUTH) - DECOY - 1)]  # of the stems


class KnownTruth(Scene):
    """Made-up data, on which both the predictions and the kept features can be marked."""

    title = "The λ that predicts best is seldom one that finds the true features"
    size, layout = (880, 300), ((1.1, 1, 1),)

    def __init__(self, seed: int = 0) -> None:
        self.simulation = lru_cache(maxsize=128)(
            lambda noise, rows, correlation: Simulation(noise, round(rows), correlation, seed)
        )
        opening = self.simulation(2.0, 60, 0.0)
        self.controls = [
            lambda_slider(opening.lam_best, log_stops(LOW, HIGH, FEWEST_STOPS), {}),
            Slider("noise", "noise", 2.0, even_stops(1, 4), {"2": 2}),
            Slider("rows", "rows", 60, ROW_COUNTS, {"40": 40, "60": 60, "200": 200}),
            Slider(
                "correlation", "correlation", 0.0, CORRELATIONS, {"0": 0, "1/3": 1 / 3, "0.5": 0.5}
            ),
        ]

    def landmarks(self, state: State) -> Landmarks:
        world = self.simulation(state["noise"], state["rows"], state["correlation"])
        marks = {"predicts best": world.lam_best}
        for low, high in world.right_ranges[:1]:
            marks["true features"] = math.sqrt(max(low, high / 100) * high)
        return {"lam": marks}

    def backdrop(self, errors: Panel, weights: Panel, pulls: Panel) -> None:
        upward = Axis("avoidable error (log scale)", 1e-3, 1000, log=True)
        errors.axes("Error on new rows", Axis("λ (log scale)", LOW, HIGH, log=True), upward)
        across = Axis("feature", -1, 24, ticks={1: "a b c", 5.5: "decoy", 15.5: "16 bystanders"})
        weights.axes("The weights", across, Axis("weight", -1.5, 4), left=48, right=6)
        weights.hline(0)
        weights.dots(PLACES[:REAL], TRUTH[:REAL], hollow=True, color=MUTED, width=12, name="truth")
        weights.text(0, TRUTH[0], "true weight", dx=11, color=MUTED, size=SMALL)
        walls = Axis("pull", -1.25, 1.25, ticks={-1: "−λ", 0: "0", 1: "+λ"})
        pulls.axes("The pulls", across, walls, left=48, right=6)
        pulls.hline(0)
        pulls.hline(-1, color=LHS, width=2, name="wall")
        pulls.hline(1, color=RHS, width=2, name="wall")

    def draw(
        self, errors: Panel, weights: Panel, pulls: Panel,
        lam: float, noise: float, rows: float, correlation: float,
    ) -> str:  # fmt: skip
        world = self.simulation(noise, rows, correlation)
        w = world.path.at(lam)
        error, least = errors_at(world, [lam, world.lam_best]).tolist()
        draw_errors(errors, world, lam)
        mark_best(errors, world.lam_best, least)
        errors.marker(lam, error, width=8, name="on curve")
        draw_weights(weights, w)
        draw_pulls(pulls, w, world.path.pulls(lam) / lam if lam > TINY else np.zeros_like(w))
        real, false = np.count_nonzero(w[:REAL]), np.count_nonzero(w[REAL:])
        cost = (
            f"No λ has a smaller avoidable error than this, {number(least)}."
            if lam == world.lam_best
            else f"The avoidable error is {number(error)}, against {number(least)} at best."
        )
        ranges = " or ".join(f"{number(a)} and {number(b)}" for a, b in world.right_ranges[::-1])
        hope = f"Any λ between {ranges} keeps" if world.right_ranges else "No λ keeps"
        return (
            f"λ = {number(lam, 4)} keeps {real} of the {REAL} true features and {false} of the "
            f"{len(TRUTH) - REAL} false. {cost} {hope} exactly the true ones."
        )

    def prediction(self) -> Prediction:
        world, falses = self.simulation(2.0, 60, 0.0), len(TRUTH) - REAL
        false = np.count_nonzero(world.path.at(world.lam_best)[REAL:])

        def draw(errors: Panel, weights: Panel, pulls: Panel) -> None:
            self.backdrop(errors, weights, pulls)
            errors.curve(partial(errors_at, world), width=2.2)
            mark_best(errors, world.lam_best, float(errors_at(world, world.lam_best)))
            draw_unknown(pulls)

        return Prediction(
            f"The oracle names the λ that predicts best. How many of the {falses} false features "
            "does the Lasso keep there?",
            draw,
            Estimate(
                "false features kept",
                range(falses + 1),
                int(false),
                tolerance=1,
                too_low="A false feature can only hurt, so it seems that the best λ must shut "
                "them out. But shutting them out has a price.",
                too_high="That would be nearer to least squares, which fits the noise.",
            ),
            f"It keeps {false} of them.",
            {"lam": world.lam_best, "noise": 2.0, "rows": 60, "correlation": 0.0},
        )


def errors_at(world: Simulation, lams: ArrayLike) -> Array:
    return world.avoidable_error(world.path.at(lams))


def mark_best(panel: Panel, best: float, least: float) -> None:
    """Ring the λ that predicts best, if it is in view."""
    if panel.shows(best, least):
        panel.dots(best, least, hollow=True, color=BLUE, width=14, name="best")
        panel.text(best, least, "predicts best", dy=-17, color=BLUE, size=SMALL, align="center")


def draw_errors(panel: Panel, world: Simulation, lam: float) -> None:
    """The avoidable error against λ, over the ranges that keep exactly the true features."""
    for low, high in world.right_ranges:
        panel.box(low, high, panel.y.start, panel.y.end, color=PURPLE, alpha=0.14, name="right")
    panel.vline(lam, color=MUTED, width=1.2, name="cursor")
    panel.curve(partial(errors_at, world), width=2.2, name="error")
    if world.right_ranges:
        low, high = world.right_ranges[0]
        middle = math.sqrt(max(low, LOW) * high)
        panel.text(
            middle, 200, "exactly the\ntrue features", color=PURPLE, size=SMALL, align="center"
        )
    else:
        panel.note(0.5, 0.94, "no λ finds the true features", color=RED, size=SMALL, align="center")


def draw_weights(panel: Panel, w: Array) -> None:
    """A stem for each weight: ink if the feature is real, red if it is false, gold if zero."""
    shown = w.clip(panel.y.start, panel.y.end)
    for name, color, group in (("real", INK, TRUTH != 0), ("false", RED, TRUTH == 0)):
        kept = group & (w != 0)
        if kept.any():
            panel.line(PLACES[kept, None], shown[kept, None] * [0, 1], color=color)
            panel.visible_dots(np.c_[PLACES, w][kept], color=color, width=6.5, name=name)
    panel.dots(PLACES[w == 0], 0, color=GOLD, width=6.5, name="zero")
    false = np.count_nonzero(w[REAL:])
    words = f"false ones kept: {false}"
    panel.note(1, 0.95, words, color=RED if false else MUTED, bold=True, align="right")


def draw_pulls(panel: Panel, w: Array, shares: Array) -> None:
    """A bar for each pull, as a share of λ, in the colour of its weight's stem."""
    groups = {INK: (w != 0) & (TRUTH != 0), RED: (w != 0) & (TRUTH == 0), GOLD: w == 0}
    for color, group in groups.items():
        places = PLACES[group]
        panel.boxes(places - 0.35, places + 0.35, 0, shares[group], color=color, name="pulls")


class Resampled(Validated):
    """The path on all the rows, beside the features that each of fifty resamples keeps."""

    title = "One fit says in or out; fifty resamples say how firmly"
    size = (760, 340)

    def prepare(self) -> None:
        super().prepare()
        self.paths = list(bootstrap_paths(self.X, self.y, RESAMPLES))
        stops = self.view.slider(0).stops  # one call for all of them is far quicker than one each
        self.at_stops = dict(zip(stops, self.kept(stops).swapaxes(0, 1), strict=True))

    def kept(self, lams: ArrayLike) -> NDArray[np.bool_]:
        """For each resample, whether it keeps each feature."""
        return np.array([knots.at(lams) != 0 for knots in self.paths])

    def backdrop(self, path: Panel, tally: Panel) -> None:
        self.view.backdrop(path, "The path, on all the rows")
        ticks = {float(k): str(k) for k in (1, *range(10, RESAMPLES + 1, 10))}
        across = Axis("resample", 0, 1.16 * RESAMPLES, ticks=ticks)
        self.view.features.bar_axes(tally, "Who is kept in each resample", across, headroom=1.3)
        rows = np.arange(len(self.view.features.named))
        tally.boxes(0.5, RESAMPLES + 0.5, rows - 0.32, rows + 0.32, color=FAINT, alpha=0.3)
        tally.text(across.end, -0.9, f"of {RESAMPLES}", color=MUTED, size=SMALL, align="right")

    def draw(self, path: Panel, tally: Panel, lam: float) -> str:
        self.view.draw(path, lam)
        features, chosen = self.view.features, self.cv.path.at(lam) != 0
        kept = self.at_stops[lam] if lam in self.at_stops else self.kept(lam)
        votes = kept.sum(axis=0)
        changes = np.diff(kept[:, features.named], axis=0, prepend=False, append=False)
        for row, j in enumerate(features.named):
            edges = np.flatnonzero(changes[:, row]) + 0.5
            starts, ends, color = edges[::2], edges[1::2], features.color(j)
            tally.boxes(starts, ends, row - 0.32, row + 0.32, color=color, name=f"kept {j}")
            style: Lettering = {"color": color, "size": SMALL, "align": "right", "backing": False}
            style["bold"] = bool(chosen[j])
            tally.write(*tally.point(tally.x.end, row), str(votes[j]), **style)
        agree, torn = (kept == chosen).all(axis=1).sum(), abs(votes - RESAMPLES / 2).argmin()
        said = f"{self.view.census(lam)} The same set comes up in {agree} of {RESAMPLES} resamples."
        if votes[torn] in (0, RESAMPLES):
            return said
        return f"{said} The closest call is {features.names[torn]}, kept in {votes[torn]}."

    def prediction(self) -> Prediction:
        lam = self.cv.lam_1se
        chosen = self.cv.path.at(lam) != 0
        agree = int((self.kept(lam) == chosen).all(axis=1).sum())

        def draw(path: Panel, tally: Panel) -> None:
            self.backdrop(path, tally)
            self.view.draw(path, lam)
            draw_unknown(tally)

        return Prediction(
            f"{self.view.census(lam)} How many of {RESAMPLES} resamples will keep just that set?",
            draw,
            Estimate(
                "resamples",
                range(RESAMPLES + 1),
                agree,
                tolerance=RESAMPLES // 10,
                too_low="The choice is steadier than that.",
                too_high="An exact zero looks like a firm decision. But one close call, going "
                "the other way, is enough to change the set.",
            ),
            f"It comes up in {agree}.",
            {"lam": lam},
        )
