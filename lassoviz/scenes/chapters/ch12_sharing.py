"""Other walls: the elastic net's, which give way, and the group Lasso's, which is round."""

import math

import numpy as np

from lassoviz.maths.checks import Array
from lassoviz.maths.sharing import group_weights, twin_weights
from lassoviz.maths.univariate import soft_threshold
from lassoviz.scenes.axis import Axis
from lassoviz.scenes.controls import Coordinates, Points, Slider, State, even_stops, lambda_slider
from lassoviz.scenes.panel import LineEnd, Panel
from lassoviz.scenes.parts.contours import CIRCLE
from lassoviz.scenes.prediction import Pick, Prediction
from lassoviz.scenes.scene import Landmarks, Scene
from lassoviz.scenes.style import BLUE, DATA, GOLD, INK, MUTED, PAIR, RHS, SMALL, Dash, number

LAM, CORRELATION, AVERAGE_PULL, LEAD = 4.0, 0.99, 10.0, 0.2
NAMES = "x₁", "x₂"
LEADS = -0.4, 0.4
DASHES: tuple[Dash, Dash] = "solid", "dashed"


def pulls_alone(lead: float) -> Array:
    return np.array([AVERAGE_PULL + lead / 2, AVERAGE_PULL - lead / 2])


def twins(lead: float, mu: float) -> Array:
    return twin_weights(pulls_alone(lead), CORRELATION, LAM, mu)


class NearTwins(Scene):
    """Two features that are nearly the same, under the Lasso (μ = 0) and the elastic net."""

    title = "A rigid wall picks one twin, and a wall that gives way lets them share"
    size = (760, 320)
    controls = (
        Slider("lead", "lead of x₁", LEAD, even_stops(*LEADS), {"−0.2": -LEAD, "0.2": LEAD}),
        Slider("mu", "μ", 0.0, even_stops(0, 1), {"Lasso": 0.0, "0.1": 0.1, "0.5": 0.5}),
    )

    def backdrop(self, wall: Panel, weights: Panel) -> None:
        heights = Axis("weight", -0.3, 3.6)
        wall.axes("The wall", Axis("pull", 0, 8), heights, left=46)
        wall.line([0, LAM], 0, color=GOLD, width=3.5)
        leads = Axis("lead of x₁", 1.06 * LEADS[0], LEADS[1])
        weights.axes("The weights", leads, heights, left=46, right=30)

    def draw(self, wall: Panel, weights: Panel, lead: float, mu: float) -> str:
        w, top = twins(lead, mu), wall.y.end
        pulls = pulls_alone(lead) - 2 * (w + CORRELATION * w[::-1])
        wall.line([LAM, LAM + 2 * mu * top], [0, top], color=RHS, width=2.4, name="wall")
        wall.text(LAM, 0, "λ + 2μw" if mu else "λ", dx=14, color=RHS, bold=True)
        # The lines bend where a twin's weight reaches zero.
        all_or_nothing = 2 * (AVERAGE_PULL - LAM) * (1 + mu - CORRELATION) / (1 + mu + CORRELATION)
        leads = np.clip([-1, -all_or_nothing, all_or_nothing, 1], *LEADS)
        rows = np.array([twins(each, mu) for each in leads])
        ends: list[LineEnd] = []
        for j, (name, color) in enumerate(zip(NAMES, PAIR, strict=True)):
            weights.line(leads, rows[:, j], color=color, dash=DASHES[j], name=f"weights {j}")
            weights.dots(lead, w[j], color=color, width=11 - 3 * j, name=f"weight {j}")
            wall.dots(pulls[j], w[j], color=color, width=11 - 3 * j, name=f"twin {j}")
            wall.text(pulls[j], w[j], name, -12, 11, color=color, bold=True, align="right")
            ends.append((rows[-1, j], name, {"color": color, "bold": True}))
        weights.label_ends(LEADS[-1] + 0.01, ends)
        first, second = (f"{weight:.2f}" if weight else "exactly zero" for weight in w)
        alone = " and ".join(number(pull, 5) for pull in pulls_alone(lead))
        return (
            f"Alone, the twins pull with {alone}. At λ = {number(LAM)} and μ = {number(mu)}, "
            f"the weight of x₁ is {first} and that of x₂ is {second}."
        )

    def prediction(self) -> Prediction:
        first, second = (number(pull) for pull in pulls_alone(LEAD))
        return Prediction(
            f"Alone, the twins pull with {first} and {second}. How does the Lasso divide the "
            "weight between them?",
            self.draw_question,
            Pick(
                {
                    "all to x₁": "Yes. The V gives no reward for sharing.",
                    "two to one": "It is harsher than that: the V gives no reward for sharing.",
                    "about evenly": "That would be fair, but the V gives no reward for sharing.",
                },
                right="all to x₁",
            ),
            f"x₁ gets {twins(LEAD, 0)[0]:.2f}, and x₂ exactly zero.",
            {"lead": LEAD, "mu": 0.0},
        )

    def draw_question(self, scatter: Panel, pulls: Panel) -> None:
        first, own = np.random.default_rng(0).standard_normal((2, 60))
        second = CORRELATION * first + math.sqrt(1 - CORRELATION**2) * own
        across, up = (Axis(name, -3, 3, ticks={0: "0"}) for name in NAMES)
        scatter.axes("The twins", across, up, left=46)
        scatter.dots(first, second, color=DATA, width=5.5)
        names = Axis("", -0.8, 1.8, ticks=dict(enumerate(NAMES)))
        pulls.axes("Their pulls, alone", names, Axis("pull", 0, 11), left=50)
        for j, pull in enumerate(pulls_alone(LEAD)):
            pulls.box(j - 0.3, j + 0.3, 0, pull, color=PAIR[j])
        pulls.hline(LAM, color=RHS, width=2, name="wall")
        pulls.text(names.end, LAM, "λ", dy=11, color=RHS, bold=True, align="right")


TOP = 6.0  # of λ's slider, and of the pulls


class RoundWall(Scene):
    """Two levels of one variable: the group Lasso's circle against the Lasso's square."""

    title = "Behind a round wall, the levels leave zero together"
    size = (760, 350)
    controls = (
        lambda_slider(3.5, even_stops(0, TOP), {"3.5": 3.5}),
        Points("pulls", "pulls", 0, {"4, 3": ((4, 3),), "3, 3": ((3, 3),), "4, −1": ((4, -1),)}),
    )

    def landmarks(self, state: State) -> Landmarks:
        return {"lam": {"threshold": min(math.hypot(*state["pulls"][0]), TOP)}}

    def backdrop(self, plane: Panel, path: Panel) -> None:
        across, up = (Axis(f"pull of level {k}", -1.08 * TOP, 1.08 * TOP) for k in (1, 2))
        plane.axes("The walls", across, up, left=48, equal=True)
        plane.hline(0)
        plane.vline(0)
        path.axes("The paths", Axis("λ", 0, TOP), Axis("size of weight", -0.3, 3.3), left=48)
        path.hline(0)

    def draw(self, plane: Panel, path: Panel, lam: float, pulls: Coordinates) -> str:
        if len(pulls) != 1:
            raise ValueError("pulls must be a list of one pair, such as [(4, 3)]")
        pull = np.array(pulls[0])
        strength, w = math.hypot(*pull), group_weights(pull, lam)
        lasso = soft_threshold(pull, lam) / 2
        draw_plane(plane, pull, min(lam, 10 * TOP))
        for j, color in enumerate(PAIR):
            whole, ends = [abs(pull[j]) / 2, 0, 0], max(TOP, strength)
            path.line([0, abs(pull[j]), ends], whole, color=color, width=1.4, dash="dotted")
            path.line(
                [0, strength, ends], whole, color=color, width=3.4 - 1.4 * j, name=f"path {j}"
            )
            path.marker(lam, abs(w[j]), color=color if w[j] else GOLD, width=9, name=f"weight {j}")
            path.note(1, 0.96 - 0.09 * j, f"level {j + 1}", color=color, bold=True, align="right")
        path.note(1, 0.76, "dotted: the Lasso", color=MUTED, size=SMALL, align="right")
        return (
            f"Together the pulls have length {number(strength)}. At λ = {number(lam, 4)} the group "
            f"Lasso's weights are {in_words(w)}; the Lasso's are {in_words(lasso)}."
        )


def in_words(w: Array) -> str:
    if not w.any():
        return "both exactly zero"
    return " and ".join(number(weight) if weight else "exactly zero" for weight in w)


def draw_plane(panel: Panel, pull: Array, lam: float) -> None:
    """The two walls, and the pull as an arrow: what lies beyond the circle becomes the weights."""
    circle = lam * CIRCLE.T
    panel.area(*circle, color=GOLD, alpha=0.3)
    panel.line(*circle, color=RHS, name="circle")
    square = lam * np.array([[1, -1, -1, 1, 1], [1, 1, -1, -1, 1]])
    panel.line(*square, color=MUTED, width=1.4, dash="dotted", name="square")
    on_wall = pull - 2 * group_weights(pull, lam)
    panel.line([0, on_wall[0]], [0, on_wall[1]], color=MUTED, width=1.4)
    panel.line([on_wall[0], pull[0]], [on_wall[1], pull[1]], color=INK, width=3.5, name="left over")
    panel.marker(pull[0], pull[1], color=BLUE, width=12, name="pull")
