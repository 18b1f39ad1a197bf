"""An exact path as panels: every weight against λ, and the pulls between their walls."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from lassoviz.maths.checks import Array
from lassoviz.maths.knots import Knots
from lassoviz.maths.paths import lasso_path
from lassoviz.scenes.axis import Axis
from lassoviz.scenes.controls import Slider, lambda_slider, log_stops
from lassoviz.scenes.panel import Panel
from lassoviz.scenes.parts.many_features import ManyFeatures
from lassoviz.scenes.parts.named_features import NamedFeatures
from lassoviz.scenes.style import GOLD, LHS, MUTED, RHS, number, rounded

MOST_KNOT_STOPS = 120
ABOVE_THE_BARS = -0.9  # their rows count down from 0


class PathView:
    """A path on a log axis of λ, with its slider."""

    def __init__(
        self, path: Knots, names: Sequence[str], low: float | None = None, scales: ArrayLike = 1.0
    ) -> None:
        self.path, self.scales = path, np.asarray(scales)
        self.features = NamedFeatures.of(names, path)
        self.knots = path.lambdas[path.lambdas > 0]
        self.lam_max = float(path.lambdas[0])
        top = self.lam_max or 1.0
        last = float(self.knots[-1]) if len(self.knots) else top
        wanted = low or 10.0 ** math.floor(math.log10(max(last / 2, top / 1e4)))
        self.low, self.high = max(wanted, float(path.lambdas[-1])), rounded(1.4 * max(top, wanted))

    def slider(self, value: float, landmarks: Mapping[str, float] | None = None) -> Slider:
        """The λ slider. It lands on the knots, and has λmax as a landmark."""
        knots = self.knots[self.knots >= self.low][:MOST_KNOT_STOPS]
        marks = {**(landmarks or {}), "λmax": self.lam_max}
        stops = [*log_stops(self.low, self.high), *knots]
        return lambda_slider(value, stops, marks, lowest=float(self.path.lambdas[-1]))

    def weights(self, lam: ArrayLike) -> Array:
        """The weights as they are drawn."""
        scaled: Array = self.path.at(lam) * self.scales
        return scaled

    def backdrop(self, panel: Panel, title: str = "The path", label: str = "weight") -> None:
        """Every weight against λ, named at the left-hand end."""
        shown = self.knots[self.knots > self.low]
        lams = np.union1d(np.geomspace(self.low, self.high, 70), shown[:MOST_KNOT_STOPS])
        rows = self.weights(lams)
        margin = 0.08 * (float(np.ptp(rows)) or 1.0)
        room = (self.features.tag_width + 9) / (panel.width - 72)
        start = self.low * (self.low / self.high) ** (room / (1 - room))
        ticks = Axis("", self.low, self.high, log=True).tick_marks(5)
        across = Axis("λ (log scale)", start, self.high, log=True, ticks=ticks)
        panel.axes(title, across, Axis(label, rows.min() - margin, rows.max() + margin))
        panel.box(self.lam_max, self.high, panel.y.start, panel.y.end, color=GOLD, alpha=0.18)
        self.features.draw_lines(panel, lams, rows)
        self.features.label_ends(panel, self.low, rows[0])

    def draw(self, panel: Panel, lam: float) -> None:
        """The present λ on the path, with a dot on each named feature that is in the model."""
        panel.vline(lam, color=MUTED, width=1.2, name="cursor")
        w = self.weights(lam)
        for j in self.features.named:
            if w[j] and panel.shows(lam, w[j]):
                panel.dots(lam, w[j], color=self.features.color(j), width=7, name=f"weight {j}")

    def census(self, lam: float) -> str:
        """Who is in the model, in words."""
        w = self.path.at(lam)
        kept = np.flatnonzero(w)
        kept = kept[np.argsort(-self.path.enters_at[kept], kind="stable")]
        if not len(kept):
            return f"At λ = {number(lam, 4)} the model is empty."
        who = self.features.listed(kept)
        return f"At λ = {number(lam, 4)} the model keeps {len(kept)} of {len(w)} features: {who}."


class OnThePath(ManyFeatures):
    """A scene about the data's exact path."""

    def prepare(self) -> None:
        self.path = lasso_path(self.X, self.y)
        self.view = PathView(self.path, self.names)
        self.n_rows, self.features = len(self.y), self.view.features
        self.pulls_alone = 2 * self.y @ self.X
        self.half = rounded(0.53 * self.view.lam_max, 1)
        # How far below its own threshold each feature enters; the extremes are worth a visit.
        self.delays = abs(self.pulls_alone) - np.nan_to_num(self.path.enters_at)
        self.latest = max(self.features.named, key=lambda j: self.delays[j])
        self.earliest = min(self.features.named, key=lambda j: self.delays[j])

    def draw_pulls(self, panel: Panel, lam: float) -> None:
        """Each named pull as a bar between the walls ±λ: solid if it is in the model."""
        pulls, w = self.path.pulls(lam), self.path.at(lam)
        panel.vline(0)
        for row, j in enumerate(self.features.named):
            self.features.draw_bar(panel, row, j, 0, pulls[j], bool(w[j]), "pull")
        draw_named_walls(panel, lam)

    def entries(self, *features: int) -> dict[str, float]:
        """A landmark for each of these features that ever enters, from left to right."""
        knots = {f"{self.features.tag(j)} enters": float(self.path.enters_at[j]) for j in features}
        return dict(sorted(((k, v) for k, v in knots.items() if v > 0), key=lambda mark: mark[1]))


def draw_walls(panel: Panel, lam: float) -> None:
    """The walls ±λ, on an axis of pulls. An arrowhead points to one that is beyond it."""
    middle = (panel.y.start + panel.y.end) / 2
    for wall, color in ((-lam, LHS), (lam, RHS)):
        if panel.shows(wall, middle):
            panel.vline(wall, color=color, width=2, name="wall")
        else:
            panel.marker(wall, middle, color=color, width=10)


def draw_named_walls(panel: Panel, lam: float, height: float = ABOVE_THE_BARS) -> None:
    """The walls, each labelled on its outer side."""
    draw_walls(panel, lam)
    panel.text(-lam, height, "−λ", dx=-4, color=LHS, bold=True, align="right", backing=False)
    panel.text(lam, height, "+λ", dx=4, color=RHS, bold=True, backing=False)
