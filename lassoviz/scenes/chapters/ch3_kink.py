"""The kink: a jump in the slope is what makes an exact zero."""

import numpy as np

from lassoviz.maths.losses import rounded_kink_weight
from lassoviz.maths.univariate import Univariate
from lassoviz.scenes.axis import Axis
from lassoviz.scenes.controls import Choice, Slider, even_stops
from lassoviz.scenes.panel import Panel
from lassoviz.scenes.parts.guy import draw_guy
from lassoviz.scenes.parts.one_feature import (
    VERTICAL,
    OneFeature,
    draw_best,
    draw_fit,
    draw_minimum,
    draw_on_path,
    draw_parabolas,
    verdict,
)
from lassoviz.scenes.parts.slope import draw_slope, gap, slope_axes
from lassoviz.scenes.prediction import Pick, Prediction
from lassoviz.scenes.style import (
    INK,
    MUTED,
    PENALTY,
    RIDGE,
    number,
    rounded,
)


class FourPanels(OneFeature):
    """The fit, the parabolas, the slope and the path, all on one λ."""

    title = "Four views of one event: at λ = 2|Dxy| the weight becomes exactly zero"
    size = (760, 480)
    layout = ((1, 1), (1, 1))

    def backdrop(self, fit: Panel, parabolas: Panel, path: Panel, slope: Panel) -> None:
        self.fit_backdrop(fit, "The fit")
        across = self.w_axis(1.2, 2.1)
        parabolas.axes("The two parabolas", across, self.height_axis(3.5, 3.4), left=66)
        self.path_backdrop(path, "The path")
        slope_axes(slope, "The slope", across, -3.1 * self.scale, 3.1 * self.scale)

    def draw(self, fit: Panel, parabolas: Panel, path: Panel, slope: Panel, lam: float) -> str:
        dots, w = self.dots, self.dots.weight(lam)
        draw_fit(fit, w)
        draw_parabolas(parabolas, dots, lam)
        draw_minimum(parabolas, dots, lam, label=False)
        draw_guy(parabolas, lambda ws: dots.objective(ws, lam), w, facing=0, scale=0.8)
        draw_on_path(path, lam, w)
        draw_slope(slope, dots, lam)
        return f"{verdict(dots.threshold, lam, w)} {gap(dots, lam)}"


class RoundedKink(OneFeature):
    """Replace |w| by something smooth, and the exact zero is gone."""

    title = "Round off the kink, however slightly, and the exact zero is gone"
    penalties = ("√(w² + ε²)", "ridge, w²")

    def __init__(self, dots: Univariate | None = None) -> None:
        super().__init__(dots)
        one = rounded(self.unit, 1)
        landmarks = {number(k * one): rounded(k * one) for k in (0, 0.01, 0.1)}
        self.controls = [
            self.slider(self.strong),
            Slider("epsilon", "ε", rounded(0.1 * one), even_stops(0, 0.3 * one), landmarks),
            Choice("penalty", "penalty", self.penalties[0], self.penalties),
        ]

    def backdrop(self, slope: Panel, path: Panel) -> None:
        slope_axes(slope, "The slope", self.w_axis(0.8, 1.3), -3.1 * self.scale, 3.1 * self.scale)
        self.draw_kinked_path(path)

    def draw_kinked_path(self, path: Panel) -> None:
        self.path_axes(path)
        lams = [0, self.dots.threshold, self.top]
        path.line(lams, self.dots.path(lams), color=MUTED, dash="dotted")
        path.text(self.top, 0, "with the kink", dy=-13 * self.side, color=MUTED, align="right")

    def weight(self, lam: float, epsilon: float | None) -> float:
        if epsilon is None:
            return self.dots.ridge_weight(lam)
        return rounded_kink_weight(self.dots, lam, epsilon)

    def draw(self, slope: Panel, path: Panel, lam: float, epsilon: float, penalty: str) -> str:
        dots, radius = self.dots, epsilon if penalty == self.penalties[0] else None
        w, color = self.weight(lam, radius), RIDGE if radius is None else INK
        if radius == 0:
            draw_slope(slope, dots, lam)
        else:
            crowded = np.linspace(-1, 1, 81) ** 3  # most of the bend is close to zero
            ws = crowded * max(-slope.x.start, slope.x.end)
            shown = min(lam, VERTICAL * self.scale)
            slope.line(ws, dots.slope(ws, shown), color=MUTED, dash="dotted")
            of_penalty = 2 * ws if radius is None else ws / np.hypot(ws, radius)
            slope.line(ws, dots.slopes(ws, 0)[0] + shown * of_penalty, color=color, name="slope")
            draw_best(slope, w, 0, w, name="level")
        lams = np.union1d(np.linspace(0, self.top, 37), dots.threshold * np.linspace(0.9, 1.1, 9))
        path.line(lams, [self.weight(at, radius) for at in lams], color=color, name="path")
        draw_on_path(path, lam, w)
        if radius == 0:
            return f"With ε = 0 the kink is back. {verdict(dots.threshold, lam, w)}"
        how = "With ridge" if radius is None else f"With ε = {number(radius)}"
        sharp = number(dots.weight(lam)) if dots.weight(lam) else "exactly zero"
        return (
            f"{how} the slope has no jump: at w = 0 it is always {number(-2 * dots.Dxy, 4)}. "
            f"At λ = {number(lam, 5)} the weight is {number(w)}; with the kink it is {sharp}."
        )

    def prediction(self) -> Prediction | None:
        if not self.dots.Dxy:
            return None
        lam, epsilon = self.strong, rounded(0.01 * rounded(self.unit, 1))
        w, ridge = self.weight(lam, epsilon), number(self.dots.ridge_weight(lam))

        def draw(penalty: Panel, path: Panel) -> None:
            ws = 50 * epsilon * np.linspace(-1, 1, 81) ** 3
            across, heights = Axis("weight w", ws[0], ws[-1]), Axis("", -ws[-1] / 8, ws[-1])
            penalty.axes("Spot the difference", across, heights)
            penalty.line(ws, abs(ws), color=PENALTY, width=5, alpha=0.35)
            penalty.line(ws, np.hypot(ws, epsilon))
            penalty.note(0.5, 0.9, "|w|", color=PENALTY, bold=True, align="center")
            penalty.note(0.5, 0.8, self.penalties[0], bold=True, align="center")
            self.draw_kinked_path(path)
            path.text(lam, 0, "?", dy=16 * self.side, bold=True, align="center")

        replies = {
            "Still exactly zero": "The curves are close, but their slopes at zero are not.",
            "Small, but not zero": "Nearly a kink gives nearly zero.",
            f"Near ridge's {ridge}": "It is smooth, as ridge is, but far steeper beside zero.",
        }
        return Prediction(
            f"At λ = {number(lam)} the V gives zero. With ε = {number(epsilon)}, the weight is…",
            draw,
            Pick(replies, "Small, but not zero"),
            f"The weight is {number(w)}, and no λ makes it zero.",
            {"lam": lam, "epsilon": epsilon, "penalty": self.penalties[0]},
        )
