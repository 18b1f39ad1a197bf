"""Many features: each has a pull, and is in the model only while that pull is on a wall."""

import numpy as np

from lassoviz.data.wording import listed
from lassoviz.maths.digits import digits_to_differ
from lassoviz.scenes.axis import Axis
from lassoviz.scenes.canvas import LEADING, Lettering
from lassoviz.scenes.controls import Choice, even_stops, lambda_slider
from lassoviz.scenes.lettering import shortened, text_width
from lassoviz.scenes.marks import Label
from lassoviz.scenes.panel import Panel
from lassoviz.scenes.parts.many_features import ManyFeatures
from lassoviz.scenes.parts.named_features import NamedFeatures
from lassoviz.scenes.parts.path_view import OnThePath, draw_named_walls
from lassoviz.scenes.parts.unknown import draw_unknown
from lassoviz.scenes.prediction import Estimate, Pick, Prediction
from lassoviz.scenes.style import BLUE, FAINT, MUTED, SMALL, number, rounded

WATER = "#e3effb"
DEEPEST_ZOOM = 1e6  # times closer than the slider goes
WIDEST = 1.3  # of the axis of pulls, in multiples of the furthest that a wall goes


class Waterline(ManyFeatures):
    """A bar for each feature's own threshold, and λ as the water that covers them."""

    title = "The model is empty until λ drops below the tallest threshold"
    size = (590, 330)
    layout = ((1,),)

    def prepare(self) -> None:
        self.n_rows, self.thresholds = len(self.y), 2 * abs(self.y @ self.X)
        self.order = np.argsort(-self.thresholds, kind="stable")
        self.features, self.lam_max = (
            NamedFeatures(self.names, self.order),
            float(self.thresholds.max()),
        )
        self.top, half = rounded(1.2 * self.lam_max) or 1.0, rounded(0.53 * self.lam_max, 1)
        stops = [*even_stops(0, self.top), *self.thresholds[self.features.named]]
        self.controls = [lambda_slider(half, stops, {number(half): half, "λmax": self.lam_max})]

    def backdrop(self, panel: Panel) -> None:
        named, rest = self.features.named, self.thresholds[self.order[len(self.features.named) :]]
        names = {float(k): self.names[j] for k, j in enumerate(named)}
        slots = len(named) + 2 if len(rest) else len(named)
        if len(rest):
            names[slots - 1.5] = f"{len(rest)} more"
        room = (panel.width - 80) / slots - 4
        rows = 1 if all(text_width(name, SMALL) <= room for name in names.values()) else 2
        below = (rows - 1) * LEADING * SMALL / (panel.height - 45)
        heights = Axis("own threshold, 2|x·y|", -below * self.top, 1.05 * self.top)
        panel.axes("", Axis("", -0.6, slots - 0.4, ticks={}), heights, left=66)
        panel.hline(0, color=MUTED)
        for k, (place, name) in enumerate(names.items()):
            x, y = panel.point(place, 0)
            words = shortened(name, min(rows * room, 2 * (panel.width - x) - 2), SMALL)
            drop = 15 + LEADING * SMALL * (k % rows)
            panel.marks.append(Label(words, x, y - drop, SMALL, MUTED, "center"))
        for k, j in enumerate(named):
            height, color = self.thresholds[j], self.features.color(j)
            panel.box(k - 0.33, k + 0.33, 0, height, color=color, name=f"threshold {j}")
        if len(rest):
            edges = np.linspace(slots - 2.4, slots - 0.6, len(rest) + 1)
            panel.area(edges.repeat(2), [0, *rest.repeat(2), 0], color=FAINT)

    def draw(self, panel: Panel, lam: float) -> str:
        ends = panel.x.start, panel.x.end
        panel.box(*ends, 0, lam, color=WATER, alpha=0.72)
        panel.hline(lam, color=BLUE, width=2, name="waterline")
        heights = self.thresholds[self.features.named].tolist()
        labels = [number(height) for height in heights]
        slot = panel.plot.width / (ends[1] - ends[0])
        if all(text_width(words, SMALL, bold=True) + 4 < slot for words in labels):
            style: Lettering = {"size": SMALL, "align": "center", "backing": False}
            for k, (height, words) in enumerate(zip(heights, labels, strict=True)):
                panel.text(k, height, words, dy=9, **style | {"bold": height > lam})
        words = f"λ = {number(lam, 4)}"
        panel.text(ends[1], lam, words, dy=10, color=BLUE, bold=True, align="right", backing=False)
        return self.verdict(lam)

    def verdict(self, lam: float) -> str:
        above = [self.names[j] for j in self.order if self.thresholds[j] > lam]
        digits = max(
            digits_to_differ(lam, height, least=5)
            for height in self.thresholds[self.features.named].tolist()
        )
        lead, limit = f"At λ = {number(lam, digits)}", f"λmax = {number(self.lam_max, digits)}"
        if not above:
            return f"{lead} the water covers even {limit}, so the model is empty."
        count = f"{len(above)} of {len(self.names)} features"
        return f"{lead}, {count} would be kept if each were alone: {listed(above, most=5)}."

    def prediction(self) -> Prediction | None:
        average, total = float(self.thresholds.mean()), float(self.thresholds.sum())
        if not average < self.lam_max < total:
            return None
        replies = {
            f"The average post, {number(average)}": "A taller post would still stand clear, "
            "and that feature would gain by leaving zero.",
            f"The tallest post, {number(self.lam_max)}": "Each weight pays λ for itself.",
            f"All of them stacked, {number(total)}": "They cannot club together: "
            "each weight that leaves zero pays λ for itself.",
        }
        return Prediction(
            "How high must the water be, at the least, for the Lasso to keep nothing?",
            self.backdrop,
            Pick(replies, list(replies)[1]),
            f"The model is empty once λ covers the tallest, {self.names[self.order[0]]}.",
            {"lam": self.lam_max},
        )


class PullsAndWalls(OnThePath):
    """Each feature's pull between the walls ±λ, beside the weights."""

    title = "A feature has a weight only while its pull is on a wall"
    size = (760, 360)

    def prepare(self) -> None:
        super().prepare()
        marks = self.entries(self.latest, self.earliest) | {number(self.half): self.half}
        self.controls = [
            self.view.slider(self.half, marks),
            Choice("scale", "scale of pulls", "fixed", ("fixed", "zoom with λ")),
        ]

    def backdrop(self, pulls: Panel, path: Panel) -> None:
        across = Axis("pull (outline: its pull alone)", -1, 1, ticks={})
        self.features.bar_axes(pulls, "The pulls", across, headroom=1.3)
        self.view.backdrop(path, "The weights")

    def draw(self, pulls: Panel, path: Panel, lam: float, scale: str) -> str:
        zoomed = scale != "fixed" and lam > 0
        closest = self.view.low / DEEPEST_ZOOM
        furthest = min(max(lam, closest), self.view.high) if zoomed else self.view.high
        self.draw_ruler(pulls, furthest, furthest if zoomed else self.view.lam_max or furthest)
        if not zoomed:
            rows, own = np.arange(len(self.features.named)), self.pulls_alone[self.features.named]
            xs, ys = np.outer(own, [0, 1, 1, 0]), np.add.outer(rows, [-0.3, -0.3, 0.3, 0.3])
            pulls.line(xs, ys, color=FAINT, width=1, name="own pulls")
            if lam < self.view.lam_max / 25:
                pulls.note(0.02, 0.6, "too small\nto see:\ntry the zoom", color=MUTED, size=SMALL)
        self.draw_pulls(pulls, lam)
        self.view.draw(path, lam)
        return f"{self.view.census(lam)} {self.news(lam)}".strip()

    def draw_ruler(self, panel: Panel, furthest: float, tick: float) -> None:
        """The axis of pulls. It changes with the zoom, so it cannot be in the backdrop."""
        panel.x = Axis(panel.x.label, -WIDEST * furthest, WIDEST * furthest, ticks={})
        plot, places = panel.plot, (-tick, 0, tick)
        panel.stroke([(plot.left, plot.bottom), (plot.right, plot.bottom)], MUTED, 0.8)
        for place, (x, _) in zip(places, panel.place(places, 0), strict=True):
            panel.stroke([(x, plot.bottom), (x, plot.bottom - 4)], MUTED, 0.8)
            panel.marks.append(Label(number(place), x, plot.bottom - 15, SMALL, MUTED, "center"))

    def news(self, lam: float) -> str:
        """What happens at this knot, or else who pulls hardest among those left out."""
        for knot, entered, left in self.path.events:
            if knot == lam and entered:
                who = self.features.listed(entered)
                return f"This is a knot. On a wall, and about to enter as λ falls: {who}."
            if knot == lam and left:
                who = self.features.listed(left)
                return f"This is a knot. Back at zero, and leaving as λ falls: {who}."
        out, pulls = np.flatnonzero(self.path.at(lam) == 0), self.path.pulls(lam)
        if not len(out) or not lam:
            return "Every pull is on a wall."
        j = out[np.argmax(abs(pulls[out]))]
        digits = 3 if np.isclose(abs(pulls[j]), lam) else digits_to_differ(abs(pulls[j]), lam)
        now, alone = number(pulls[j], digits), number(self.pulls_alone[j])
        return f"Of those left out, {self.names[j]} pulls hardest: {now} (alone, {alone})."

    def prediction(self) -> Prediction | None:
        lam = self.half
        alone, kept = (
            int(np.count_nonzero(v)) for v in (abs(self.pulls_alone) > lam, self.path.at(lam))
        )
        if kept >= alone:
            return None

        def draw(pulls: Panel, weights: Panel) -> None:
            across = Axis("pull", -WIDEST * self.view.high, WIDEST * self.view.high)
            self.features.bar_axes(pulls, "The pulls alone", across, headroom=1.3)
            for row, j in enumerate(self.features.named):
                self.features.draw_bar(pulls, row, j, 0, self.pulls_alone[j], False, "pull")
            draw_named_walls(pulls, lam)
            weights.axes("The weights", Axis("", 0, 1, ticks={}), Axis("", 0, 1, ticks={}))
            draw_unknown(weights)

        too_low = "The others can take a feature's pull away, but not that often."
        too_high = "Each feature that enters explains some of what the others would have."
        return Prediction(
            f"At λ = {number(lam)}, {alone} features would be beyond a wall if each were alone. "
            "Together, how many does the Lasso keep?",
            draw,
            Estimate(
                "features kept",
                range(min(len(self.names), 2 * alone) + 1),
                kept,
                0,
                too_low,
                too_high,
            ),
            f"The Lasso keeps {kept}: {self.features.listed(np.flatnonzero(self.path.at(lam)))}.",
            {"lam": lam, "scale": "fixed"},
        )
