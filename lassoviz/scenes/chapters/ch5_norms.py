"""Norms and their balls: a round one has no corners to catch a weight on."""

from functools import lru_cache

import numpy as np

from lassoviz.data.pairs import correlated_pair
from lassoviz.maths.checks import Array
from lassoviz.maths.least_squares import ridge
from lassoviz.maths.norms import lp_norm
from lassoviz.maths.paths import Path, lasso_path
from lassoviz.scenes.axis import Axis
from lassoviz.scenes.controls import (
    Choice,
    Coordinates,
    Points,
    Slider,
    State,
    even_stops,
    lambda_slider,
    log_stops,
)
from lassoviz.scenes.panel import Panel
from lassoviz.scenes.parts.contours import CIRCLE, draw_contours, draw_cross, pair, plane_axes
from lassoviz.scenes.parts.one_feature import draw_best
from lassoviz.scenes.prediction import Pick, Prediction
from lassoviz.scenes.scene import Landmarks, Scene
from lassoviz.scenes.style import (
    BLUE,
    FAINT,
    INK,
    MUTED,
    PENALTY,
    RIDGE,
    SMALL,
    number,
)

PALE_GOLD = "#fdf2d2"  # opaque, so that two traps are no darker where they cross
FAR_AWAY = 50
DIAMOND = np.array([(1, 0), (0, 1), (-1, 0), (0, -1), (1, 0)])
BALLS = {"Lasso": (DIAMOND, 1, PENALTY), "ridge": (CIRCLE[::2], 2, RIDGE)}  # outline, p, colour


def unit_ball(p: float) -> Array:
    """The outline of the points with |w₁|ᵖ + |w₂|ᵖ = 1."""
    if p < 2:  # crowd the points towards the tips, where the outline bends most
        return np.asarray(np.sign(CIRCLE) * abs(CIRCLE.round(15)) ** (2 / p))
    return np.asarray(CIRCLE / lp_norm(CIRCLE, p)[:, None])


class UnitBall(Scene):
    """The vectors of size one as p varies, and a vector to measure."""

    title = "Only p = 1 is both convex and sharp at zero"
    size = (760, 370)
    layout = ((5, 4),)
    controls = (
        Slider("p", "p", 1, log_stops(0.4, 20), {"0.5": 0.5, "1": 1, "2": 2, "20": 20}),
        Points("vector", "vector", 0, {
            "(1.2, 0.5)": ((1.2, 0.5),),
            "on an axis": ((1.3, 0.0),),
            "on the diagonal": ((0.5, 0.5),),
        }),
    )  # fmt: skip

    def backdrop(self, plane: Panel, cost: Panel) -> None:
        plane_axes(plane, "The unit ball", (-1.8, 1.8), (-1.8, 1.8))
        draw_cross(plane)
        for outline in (DIAMOND, CIRCLE, DIAMOND @ [(1, 1), (-1, 1)]):
            plane.line(*outline.T, color=FAINT, width=1)
        plane.text(1, -1, "p = ∞", dx=4, dy=-5, color=MUTED, size=SMALL, backing=False)
        cost.axes("What one weight costs", Axis("w", -1.2, 1.2), Axis("|w| to the p", -0.05, 1.3))
        cost.vline(0)
        cost.line([-1.2, 0, 1.2], [1.2, 0, 1.2], color=FAINT, width=1)
        cost.parabola(np.square, -1.2, 1.2, color=FAINT, width=1)

    def draw(self, plane: Panel, cost: Panel, p: float, vector: Coordinates) -> str:
        w, ball = vector[0], unit_ball(p)
        size = float(lp_norm(w, p))
        plane.area(*ball.T, color=PENALTY, alpha=0.16)
        plane.line(*ball.T, color=PENALTY, width=2.4, name="ball")
        plane.line(*(size * ball).T, color=PENALTY, width=1.2, dash="dashed", name="scaled ball")
        if p < 1:
            plane.line([-1, 0], [0, -1], width=1.6, dash="dotted", name="shortcut")
            plane.text(-0.5, -0.5, "not convex", dx=-6, dy=-8, size=SMALL, align="right")
        plane.arrow(0, 0, *w, width=2)
        plane.marker(*w, color=BLUE, width=11, name="vector")
        plane.text(*w, f"size {number(size)}", dx=6, dy=15, color=BLUE, bold=True)
        ws = 1.2 * np.linspace(-1, 1, 161) ** (3 if p < 2 else 1)  # crowded where it bends
        cost.line(ws, abs(ws) ** p, color=PENALTY, width=2.4, name="cost")
        cost.dots(0.1, 0.1**p, width=8, name="a tenth")
        cost.note(0.5, 0.95, f"0.1 costs\n{number(0.1**p, 2)}", align="center", valign="top")
        if p < 1:
            shape = (
                "The ball has sharp tips but caves in: it is not convex, and this is not a norm."
            )
        elif p == 1:
            shape = "The ball is convex, and has corners on the axes."
        else:
            shape = "The ball is convex, but has no corners: the cost is level at zero."
        return f"With p = {number(p, 5)}, the size of {pair(w)} is {number(size)}. {shape}"


@lru_cache(maxsize=1)
def centred_on(least_squares: tuple[float, float]) -> tuple[Array, Array, Path]:
    """Two correlated features with these least squares weights, and their path."""
    X, y = correlated_pair(0.5, least_squares)
    return X, y, lasso_path(X, y)


def draw_ball(panel: Panel, method: str, w: Array) -> None:
    """The method's ball, at the size that has w on its rim."""
    outline, p, color = BALLS[method]
    rim = lp_norm(w, p) * outline
    panel.area(*rim.T, color=color, alpha=0.2)
    panel.line(*rim.T, color=color, name=f"{method} ball")


def draw_least_squares(panel: Panel, w: tuple[float, float]) -> None:
    panel.marker(*w, color=BLUE, width=11, name="centre")
    panel.text(*w, "least\nsquares", dx=11, dy=11, color=BLUE, size=SMALL)


class DiamondAndCircle(Scene):
    """The loss's contours meet each penalty's ball. Drag the least squares weights."""

    title = "The contours can catch on a corner, but not on a circle"
    size = (760, 380)
    n_rows = 4
    controls = (
        lambda_slider(3.5, even_stops(0, 8), {"0": 0, "1.5": 1.5, "3.5": 3.5}),
        Points("centre", "least squares", (0, 1), {
            "(2.5, 1)": ((2.5, 1.0),),
            "on the diagonal": ((2.0, 2.0),),
            "near an axis": ((0.2, 2.4),),
        }),
        Choice("traps", "the trap", "hide", ("hide", "show")),
    )  # fmt: skip

    def landmarks(self, state: State) -> Landmarks:
        *_, path = centred_on(state["centre"][0])
        knots = path.lambdas.tolist()
        return {"lam": ({"corner": knots[1]} if len(knots) > 2 else {}) | {"λmax": knots[0]}}

    def backdrop(self, diamond: Panel, circle: Panel) -> None:
        for panel, title in ((diamond, "The Lasso's diamond"), (circle, "Ridge's circle")):
            plane_axes(panel, title, (-2.6, 4.1), (-2.9, 3.2))
            draw_cross(panel)

    def draw(
        self, diamond: Panel, circle: Panel, lam: float, centre: Coordinates, traps: str
    ) -> str:
        X, y, path = centred_on(centre[0])
        # Round values of λ are knots here, which the made-up data can miss by rounding.
        w_lasso, w_ridge = path.at(lam).round(12), ridge(X, y, lam)
        if traps == "show":
            self.shade_traps(diamond, X, lam)
            draw_cross(diamond)
        for panel, name, w in ((diamond, "Lasso", w_lasso), (circle, "ridge", w_ridge)):
            draw_contours(panel, X, y, [0.3, 1.2])
            draw_ball(panel, name, w)
            rss = ((y - X @ w) ** 2).sum()
            draw_contours(panel, X, y, rss, color=INK, width=1.6, name=f"{name} contour")
            draw_least_squares(panel, centre[0])
            draw_best(panel, w[0], w[1], abs(w).min(), name=name)
            panel.note(1, 0.05, pair(w), bold=True, align="right")
        where = (
            "the diamond has shrunk to a point, and both weights are exactly zero",
            "the contour touches a corner, and one weight is exactly zero",
            "the contour touches an edge, and both features are kept",
        )[np.count_nonzero(w_lasso)]
        where = where if lam else "there is no penalty"
        return f"At λ = {number(lam, 4)} {where}: {pair(w_lasso)}. Ridge gives {pair(w_ridge)}."

    def prediction(self) -> Prediction:
        lam, centre = 1.5, (2.5, 1.0)
        X, y, path = centred_on(centre)
        w = path.at(lam)

        def draw(diamond: Panel, circle: Panel) -> None:
            self.backdrop(diamond, circle)
            for panel, name, answer in ((diamond, "Lasso", w), (circle, "ridge", ridge(X, y, lam))):
                draw_ball(panel, name, answer)
                draw_least_squares(panel, centre)
                draw_contours(panel, X, y, 0.05, color=INK, width=1.6)

        replies = {
            "At a corner": "That is how the picture is usually drawn, but nothing forces it.",
            "On an edge": "Yes. A corner can catch a contour, but it does not always.",
        }
        return Prediction(
            f"This is the diamond for λ = {lam}. The black contour swells, keeping its shape. "
            "Where will it first touch the diamond?",
            draw,
            Pick(replies, "On an edge" if w.all() else "At a corner"),
            f"It touches at {pair(w)}, so the Lasso keeps both features at this λ.",
            {"lam": lam, "centre": (centre,)},
        )

    def shade_traps(self, panel: Panel, X: Array, lam: float) -> None:
        """Every place for least squares from which this λ gives a zero weight.

        The pulls are 2XᵀX(least squares − w). So from any w on an axis, least squares lies
        (2XᵀX)⁻¹·pulls away, where the zero weight's pull may be anywhere between the walls.
        """
        offsets = np.linalg.inv(2 * X.T @ X) * min(lam, FAR_AWAY)
        for along, aside in (np.eye(2), np.eye(2)[::-1]):
            ahead, behind = (along + aside) @ offsets, (aside - along) @ offsets
            edge = np.array([ahead + FAR_AWAY * along, ahead, behind, behind - FAR_AWAY * along])
            panel.area(*np.r_[edge, -edge].T, color=PALE_GOLD, name="traps")
