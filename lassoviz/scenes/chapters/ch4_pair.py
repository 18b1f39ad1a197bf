"""Two features whose own thresholds stay put while their overlap, or one's units, changes."""

from functools import lru_cache

import numpy as np

from lassoviz.data.pairs import correlated_pair
from lassoviz.maths.checks import Array
from lassoviz.maths.digits import digits_to_differ
from lassoviz.maths.paths import Path, lasso_path
from lassoviz.scenes.axis import Axis
from lassoviz.scenes.controls import Slider, State, even_stops, lambda_slider
from lassoviz.scenes.panel import Panel
from lassoviz.scenes.parts.one_feature import draw_best
from lassoviz.scenes.prediction import Pick, Prediction
from lassoviz.scenes.scene import Landmarks, Scene
from lassoviz.scenes.style import LHS, MUTED, PAIR, RHS, Dash, number

PULLS_ALONE = np.array([10.0, 8.0])  # at length one
TOP = 18.0
LOOKS: tuple[tuple[str, str, Dash], ...] = (
    ("x₁", PAIR[0], "solid"),
    ("x₂", PAIR[1], "dashed"),
)


@lru_cache(maxsize=1)  # a frame and its landmarks share it, as does every λ
def pair_path(correlation: float, length: float) -> Path:
    """The path when x₂ has this length, and this correlation with x₁."""
    weights = np.linalg.solve([[1, correlation], [correlation, 1]], PULLS_ALONE / 2)
    X, y = correlated_pair(correlation, weights)
    return lasso_path(X * (1, length), y)


class CoveringPair(Scene):
    """Two features, their correlation, and the units of the second."""

    title = "Whichever feature gets in first can cover for the other"
    size = (760, 330)
    n_rows = 4
    controls = (
        Slider("correlation", "correlation", 0.7, even_stops(-0.6, 0.9), {
            "−0.5": -0.5, "0": 0, "0.7": 0.7, "0.8": 0.8,
        }),
        lambda_slider(7, even_stops(0, TOP), {"7": 7}),
        Slider("length", "length of x₂", 1, even_stops(0.5, 2), {"1": 1, "2": 2}),
    )  # fmt: skip

    def landmarks(self, state: State) -> Landmarks:
        entries = pair_path(state["correlation"], state["length"]).enters_at
        named = zip(LOOKS, entries.tolist(), strict=True)
        return {"lam": {f"{name} enters": lam for (name, _, _), lam in named if lam > 1e-9}}

    def backdrop(self, pulls: Panel, weights: Panel) -> None:
        pulls.axes("The pulls", Axis("λ", -1.5, TOP), Axis("pull", -5, TOP), left=50)
        sizes = Axis("weight × length", -3, 12)
        weights.axes("The weights", Axis("λ", -2.5, TOP), sizes, left=50)
        pulls.area([0, TOP, TOP], [0, TOP, -TOP], color=MUTED, alpha=0.06)
        for sign, color in ((1, RHS), (-1, LHS)):
            pulls.line([0, TOP], [0, sign * TOP], color=color, width=6, alpha=0.3)
        pulls.text(14, 14, "wall +λ", dx=-10, dy=6, color=RHS, align="right", backing=False)
        pulls.text(3.6, -3.6, "wall −λ", dx=12, color=LHS, backing=False)
        pulls.hline(0)
        weights.hline(0)

    def draw(
        self, pulls: Panel, weights: Panel, correlation: float, lam: float, length: float
    ) -> str:
        path, lengths = pair_path(correlation, length), np.array([1, length])
        lams = np.r_[TOP, path.lambdas]
        tracks, sizes = path.pulls(lams), path.at(lams) * lengths
        # Round numbers such as 10 are knots here, which the made-up data can miss by rounding.
        w, pull = path.at(lam).round(12), path.pulls(lam)
        for panel in (pulls, weights):
            panel.vline(lam, color=MUTED, width=1.2, name="cursor")
        for j, (name, color, dash) in enumerate(LOOKS):
            pulls.line(lams, tracks[:, j], color=color, dash=dash, name=f"pulls {j}")
            weights.line(lams, sizes[:, j], color=color, dash=dash, width=2.4, name=f"path {j}")
            pulls.text(TOP, tracks[0, j], name, dy=-10, color=color, bold=True, align="right")
            weights.text(0, sizes[-1, j], name, dx=-19, color=color, bold=True, backing=False)
        for j, (_, color, _) in enumerate(LOOKS):
            if lam <= TOP:
                pulls.dots(lam, pull[j], hollow=not w[j], color=color, width=10, name=f"pull {j}")
            if w[j]:
                weights.dots(lam, w[j] * lengths[j], color=color, width=10, name=f"weight {j}")
            else:
                draw_best(weights, lam, 0, 0, name=f"weight {j}")
        return self.verdict(path, lam, w, PULLS_ALONE * lengths)

    def verdict(self, path: Path, lam: float, w: Array, thresholds: Array) -> str:
        kept = [name for (name, _, _), weight in zip(LOOKS, w, strict=True) if weight]
        who = "both" if len(kept) == 2 else f"only {kept[0]}" if kept else "neither"
        second = int(thresholds[1] <= thresholds[0])
        entry = round(float(path.enters_at[second]), 12)
        digits = digits_to_differ(round(lam, 12), entry)
        fate = f"it enters at {number(entry, digits)}" if entry > 1e-9 else "it never enters"
        own = f"Alone, {LOOKS[second][0]} would enter at {number(thresholds[second])}"
        return f"At λ = {number(lam, digits)} the model keeps {who}. {own}; in company, {fate}."

    def prediction(self) -> Prediction:
        before = {"correlation": 0.7, "lam": 7.0, "length": 1.0}
        replies = {
            "Only x₁, as before": "Least squares would not care. But the penalty is on the "
            "weight, and x₂ now needs half as much.",
            "Both": "x₂ does get in. But it gets in first, and then covers for x₁.",
            "Only x₂": "Its pull has doubled, so it gets in first and covers for x₁.",
        }

        def draw(pulls: Panel, weights: Panel) -> None:
            self.backdrop(pulls, weights)
            self.draw(pulls, weights, **before)

        return Prediction(
            "At λ = 7 only x₁ is kept. Now measure x₂ in units half as big, so that all its "
            "numbers double. Which is kept?",
            draw,
            Pick(replies, "Only x₂"),
            "The verdict is reversed, by a change of units alone.",
            before | {"length": 2.0},
        )
