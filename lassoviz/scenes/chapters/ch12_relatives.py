"""The Lasso's relatives: change the V, and see what the guy makes of the new ground."""

import numpy as np

from lassoviz.maths.checks import Array
from lassoviz.maths.penalties import BestSubset, ElasticNet, MinimaxConcave, Penalty
from lassoviz.scenes.axis import Axis
from lassoviz.scenes.controls import Choice, Slider, even_stops
from lassoviz.scenes.panel import Panel
from lassoviz.scenes.parts.guy import HEIGHT, Mood, draw_guy, remark_on, say
from lassoviz.scenes.parts.one_feature import draw_best
from lassoviz.scenes.parts.unknown import draw_unknown
from lassoviz.scenes.prediction import Prediction, Sketch
from lassoviz.scenes.scene import Scene
from lassoviz.scenes.style import BLUE, INK, LHS, MUTED, PENALTY, RHS, SMALL, TEXT, number

LAM = 4.0
PENALTIES: dict[str, Penalty] = {
    "Lasso": ElasticNet(LAM, mu=0),
    "elastic net": ElasticNet(LAM, mu=1),
    "best subset": BestSubset(toll=LAM**2 / 4),  # so that its threshold is the Lasso's
    "gentle MCP": MinimaxConcave(LAM, gamma=0.75),
    "sharp MCP": MinimaxConcave(LAM, gamma=0.25),
}
PULLS = np.array(even_stops(0, 7))
WEIGHTS = Axis("weight w", -1.2, 4.4)
SIDES = (LHS, np.linspace(WEIGHTS.start, -1e-9, 25)), (RHS, np.linspace(1e-9, WEIGHTS.end, 89))
GUY_SCALE = 0.8


class Relatives(Scene):
    """Choose a penalty and a pull: its charge, the ground that it makes, and the weight."""

    title = "Each relative is a change to the V"
    size, layout = (880, 320), ((0.85, 1.15, 1),)
    controls = (
        Slider("pull", "pull at zero", 5.0, PULLS.tolist(), {"3": 3.0, "4": LAM, "6": 6.0}),
        Choice("penalty", "penalty", "Lasso", [*PENALTIES]),
    )

    def __init__(self) -> None:
        self.graphs = {name: graph_of(penalty) for name, penalty in PENALTIES.items()}

    def backdrop(self, charge: Panel, ground: Panel, weights: Panel) -> None:
        charge.axes("The penalty", Axis("weight w", -2, 2), Axis("", -0.4, 8), left=32)
        charge.line([-2, 0, 2], [2 * LAM, 0, 2 * LAM], color=MUTED, width=1.4, dash="dotted")
        ground.axes("The objective", WEIGHTS, Axis("", -0.5, 5, ticks={}), left=14)
        pulls = Axis("pull at zero, P", -0.3, PULLS[-1])
        weights.axes("Weight against pull", pulls, Axis("weight", -0.25, 3.7), left=44)
        weights.line(PULLS, PULLS / 2, color=BLUE, width=1.4)
        weights.text(4.6, 2.75, "least squares", color=BLUE, size=SMALL, align="right")
        weights.line(*self.graphs["Lasso"], color=MUTED, width=1.4, dash="dotted")
        weights.text(PULLS[-1], 0.6, "Lasso", color=MUTED, size=SMALL, align="right")

    def draw(self, charge: Panel, ground: Panel, weights: Panel, pull: float, penalty: str) -> str:
        chosen = PENALTIES[penalty]
        w = chosen.weight(pull)
        other = next((valley for valley in chosen.valleys(pull) if valley != w), None)
        draw_charge(charge, chosen)
        draw_ground(ground, chosen, pull, other)
        weights.line(*self.graphs[penalty], width=2.6, name="graph")
        if other is not None:
            weights.dots(pull, other, hollow=True, color=MUTED, width=9, name="other valley")
        draw_best(weights, pull, w, w)
        found = number(w) if w else "exactly zero"
        facts = (
            f"With a pull of {number(pull)}, least squares would give {number(pull / 2)}. "
            f"The {penalty} weight is {found}."
        )
        return facts if other is None else f"{facts} There is a second valley, at {number(other)}."

    def prediction(self) -> Prediction:
        return Prediction(
            "In the last panel, the dotted line is the Lasso's weight. Draw the weight that "
            "best subset gives, with a toll of 4.",
            self.draw_question,
            Sketch(2, "Once the toll is paid, nothing holds the weight back."),
            f"It is zero as far as P = {number(LAM)}, and then leaps to least squares.",
            {"penalty": "best subset"},
        )

    def draw_question(self, charge: Panel, ground: Panel, weights: Panel) -> None:
        self.backdrop(charge, ground, weights)
        draw_charge(charge, PENALTIES["best subset"])
        draw_unknown(ground)


def graph_of(penalty: Penalty) -> tuple[Array, Array]:
    """Weight against pull, with a gap where the weight leaps."""
    ws = np.array([penalty.weight(pull) for pull in PULLS.tolist()])
    leaps = np.flatnonzero(np.diff(ws) > 0.5) + 1
    return np.insert(PULLS, leaps, np.nan), np.insert(ws, leaps, np.nan)


def draw_charge(panel: Panel, penalty: Penalty) -> None:
    """The changed V, over the Lasso's."""
    sizes = np.linspace(1e-9, panel.x.end, 21)
    panel.line([-sizes, sizes], penalty.charge(sizes), color=PENALTY, width=2.6, name="charge")
    panel.dots(0, 0, color=PENALTY, width=7)
    if isinstance(penalty, BestSubset):
        panel.dots(0, penalty.toll, hollow=True, color=PENALTY, width=9)


def draw_ground(panel: Panel, penalty: Penalty, pull: float, other: float | None) -> None:
    """The objective, measured from its lowest point, with a guy in each valley that is in view."""
    w = penalty.weight(pull)
    lowest = float(penalty.objective(np.array(w), pull))

    def height(ws: Array) -> Array:
        return penalty.objective(ws, pull) - lowest

    panel.line(0, [panel.y.start, float(height(np.array(0.0)))], color=MUTED, width=0.8)
    for color, ws in SIDES:
        panel.line(ws, height(ws), color=color, width=3, name="objective")
    if isinstance(penalty, BestSubset):  # zero is a pit, with sheer sides
        floor, rim = height(np.array([0, 1e-9])).tolist()
        panel.line(0, [floor, rim], color=INK, width=1.2, dash="dashed")
        panel.line([-0.2, 0.2], floor, width=2)

    def stand(at: float, mood: Mood) -> tuple[float, float]:
        level = float(height(np.array(at)))  # for both feet: beside a pit there is no footing
        return draw_guy(panel, lambda ws: np.full_like(ws, level), at, 0, mood, scale=GUY_SCALE)

    if other is not None and has_headroom(panel, other, float(height(np.array(other)))):
        stand(other, "peering")
    draw_best(panel, w, 0.0, w, name="lowest")
    head = stand(w, "pleased")
    if other is None:
        say(panel, head, remark_on(w), TEXT)


def has_headroom(panel: Panel, w: float, level: float) -> bool:
    """Whether a guy who stands there has room for his hat."""
    return panel.point(w, level)[1] + GUY_SCALE * HEIGHT < panel.plot.top
