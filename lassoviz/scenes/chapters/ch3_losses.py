"""Change the loss: the path bends, and the exact zero stays."""

import math

import numpy as np

from lassoviz.data.dots import coin_labels
from lassoviz.maths.checks import Array
from lassoviz.maths.losses import Huber, Logistic, SmoothLoss, Squared
from lassoviz.maths.univariate import Univariate
from lassoviz.scenes.axis import Axis
from lassoviz.scenes.controls import Choice, State, even_stops, lambda_slider
from lassoviz.scenes.panel import Panel
from lassoviz.scenes.parts.one_feature import (
    VERTICAL,
    OneFeature,
    draw_best,
    draw_on_path,
    draw_zero_region,
    lambda_axis,
    verdict,
)
from lassoviz.scenes.parts.unknown import draw_unknown
from lassoviz.scenes.prediction import Pick, Prediction
from lassoviz.scenes.scene import Landmarks
from lassoviz.scenes.style import (
    FAINT,
    LHS,
    MUTED,
    RHS,
    SMALL,
    number,
    rounded,
)


class OtherLosses(OneFeature):
    """Any smooth convex loss has a threshold: the size of its slope at zero."""

    title = "Any smooth convex loss gives exactly zero once λ ≥ |f′(0)|"

    def __init__(self, dots: Univariate | None = None, delta: float | None = None) -> None:
        super().__init__(dots)
        if delta is None:
            delta = rounded(0.55 * math.sqrt(self.dots.Sy / len(self.dots.y)), 1) or 1.0
        self.losses: dict[str, SmoothLoss] = {
            "logistic": Logistic(coin_labels(self.dots)),
            "Huber": Huber(self.dots, delta),
            "squared": Squared(self.dots),
        }
        self.tops = {name: rounded(1.4 * f.threshold) or 1 for name, f in self.losses.items()}
        self.paths = {name: self.path_of(name) for name in self.losses}
        opening = rounded(self.losses["logistic"].threshold / 2, 1)
        self.controls = [
            lambda_slider(opening, self.stops(), {"0": 0.0}),
            Choice("loss", "loss", "logistic", [*self.losses]),
        ]

    def stops(self) -> list[float]:
        """Fine where the smallest threshold is, and coarser up to the largest."""
        stops = [0.0]
        for top in sorted(self.tops.values()):
            stops += [lam for lam in even_stops(0, top, 80) if lam > stops[-1]]
        return stops

    def path_of(self, name: str) -> tuple[Array, Array]:
        f = self.losses[name]
        lams = f.threshold * np.sin(np.linspace(0, np.pi / 2, 41)) ** 2
        ws = np.array([f.weight(lam) for lam in lams])
        return lams[np.isfinite(ws)], ws[np.isfinite(ws)]

    def landmarks(self, state: State) -> Landmarks:
        return {"lam": {"threshold": self.losses[state["loss"]].threshold}}

    def draw(self, curve: Panel, path: Panel, lam: float, loss: str) -> str:
        f, (lams, ws) = self.losses[loss], self.paths[loss]
        w, shown = f.weight(lam), min(lam, VERTICAL * self.tops[loss])
        grid, alone = self.draw_loss(curve, loss, "The objective")
        for own, color in ((grid <= 0, LHS), (grid >= 0, RHS)):
            heights = (alone + shown * abs(grid))[own]
            curve.line(grid[own], heights, color=color, width=3, name="objective")
        if math.isfinite(w):
            draw_best(curve, w, float(f.loss(w)) + lam * abs(w), w)
        # One slider serves thresholds that are far apart, so the axis stretches to follow it.
        top = min(max(self.tops[loss], lam), max(self.tops.values()))
        self.weight_axes(path, loss, top)
        draw_zero_region(path, f.threshold)
        path.line([*lams, path.x.end], [*ws, 0], width=2.4, name="path")
        draw_on_path(path, lam, w)
        slope_there = f"The {loss} loss has slope {number(f.slope(0), 4)} at zero."
        return f"{slope_there} {verdict(f.threshold, lam, w)}"

    def furthest(self, loss: str) -> float:
        """The weight at the start of this loss's path."""
        return float(self.paths[loss][1][0]) or self.unit

    def draw_loss(self, panel: Panel, loss: str, title: str) -> tuple[Array, Array]:
        """The loss and its tangent at zero. Returns the weights that were drawn, and their loss."""
        f, far = self.losses[loss], self.furthest(loss)
        start = float(f.loss(0))
        fall = 2 * (start - float(f.loss(far))) if f.threshold else start or 1.0
        across = Axis.between("weight w", -0.7 * far, 1.5 * far)
        panel.axes(title, across, Axis("", start - 0.7 * fall, start + fall), left=46)
        panel.vline(0)
        grid = np.union1d(across.value(np.linspace(0, 1, 45)), [0])
        alone = f.loss(grid)
        panel.line(grid, start + f.slope(0) * grid, color=FAINT, width=1.4, name="tangent")
        panel.line(grid, alone, color=MUTED, dash="dashed", width=1.6, name="loss")
        edge = 1.25 * far
        panel.text(edge, float(f.loss(edge)), "loss f", dy=-14, color=MUTED, align="center")
        words = f"f′(0) = {number(f.slope(0), 4)}"
        panel.text(-0.1 * far, start - 0.45 * fall, words, color=MUTED, size=SMALL, align="center")
        return grid, alone

    def weight_axes(self, panel: Panel, loss: str, top: float) -> None:
        far = self.furthest(loss)
        weights = Axis.between("best weight w*", -0.2 * far, 1.15 * far)
        panel.axes("The path", lambda_axis(top), weights)

    def prediction(self) -> Prediction | None:
        f = self.losses["logistic"]
        if not f.threshold:
            return None

        def draw(curve: Panel, path: Panel) -> None:
            self.draw_loss(curve, "logistic", "The logistic loss")
            self.weight_axes(path, "logistic", self.tops["logistic"])
            path.hline(0)
            path.marker(0, f.weight(0), width=11)
            draw_unknown(path)

        replies = {
            "Straight down to zero": "The line was straight because a parabola's slope is.",
            "Bends, and never hits zero": "The loss is smooth, but the penalty still has its kink.",
            "Bends, and hits zero": "The bend comes from the loss, and the zero from the kink.",
        }
        return Prediction(
            "Keep the penalty λ|w|, and use the logistic loss. What does the path do?",
            draw,
            Pick(replies, "Bends, and hits zero"),
            f"The path bends, and is exactly zero from λ ≈ {number(f.threshold, 4)} up.",
            {"loss": "logistic"},
        )
