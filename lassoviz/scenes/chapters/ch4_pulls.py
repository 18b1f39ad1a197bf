"""Many features: each has a pull, and is in the model only while that pull is on a wall."""

from functools import partial

import numpy as np

from lassoviz.data.wording import listed
from lassoviz.scenes.axis import Axis
from lassoviz.scenes.controls import Choice, State, even_stops, lambda_slider
from lassoviz.scenes.lettering import shortened
from lassoviz.scenes.marks import Label
from lassoviz.scenes.panel import Panel
from lassoviz.scenes.parts.guy import HEIGHT, draw_guy, say
from lassoviz.scenes.parts.many_features import ManyFeatures
from lassoviz.scenes.parts.named_features import NamedFeatures
from lassoviz.scenes.parts.one_feature import draw_fit
from lassoviz.scenes.parts.own_parabolas import OwnProblem, draw_own_parabolas
from lassoviz.scenes.parts.path_view import OnThePath
from lassoviz.scenes.scene import Landmarks
from lassoviz.scenes.style import BLUE, DATA, FAINT, INK, MUTED, SMALL, TEXT, Dash, number, rounded

WATER = "#e3effb"
MOST_DOTS = 120  # they move, so each one is in every frame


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
        leads, rest = self.features.named, self.thresholds[self.order[len(self.features.named) :]]
        slots = len(leads) + 2 * bool(len(rest))
        room = (panel.width - 80) / slots - 7
        ticks = {float(k): shortened(self.names[j], room, SMALL) for k, j in enumerate(leads)}
        if len(rest):
            ticks[slots - 1.5] = f"{len(rest)} more"
        heights = Axis("own threshold, 2|x·y|", 0, 1.05 * self.top)
        panel.axes("", Axis("", -0.6, slots - 0.4, ticks=ticks), heights, left=66)
        for k, j in enumerate(leads):
            height, color = self.thresholds[j], self.features.color(j)
            panel.box(k - 0.33, k + 0.33, 0, height, color=color, name=f"threshold {j}")
        if len(rest):
            edges = np.linspace(slots - 2.4, slots - 0.6, len(rest) + 1)
            panel.area(edges.repeat(2), [0, *rest.repeat(2), 0], color=FAINT)

    def draw(self, panel: Panel, lam: float) -> str:
        ends = panel.x.start, panel.x.end
        panel.box(*ends, 0, lam, color=WATER, alpha=0.72)
        panel.hline(lam, color=BLUE, width=2, name="waterline")
        for k, height in enumerate(self.thresholds[self.features.named]):
            dry = bool(height > lam)
            panel.text(
                k, height, number(height, 4 if height >= 1000 else 3), dy=9, size=SMALL,
                align="center", bold=dry, backing=False,
            )  # fmt: skip
        words = f"λ = {number(lam, 4)}"
        panel.text(ends[1], lam, words, dy=10, color=BLUE, bold=True, align="right", backing=False)
        return self.verdict(lam)

    def verdict(self, lam: float) -> str:
        above = [self.names[j] for j in self.order if self.thresholds[j] > lam]
        lead, limit = f"At λ = {number(lam, 5)}", f"λmax = {number(self.lam_max, 5)}"
        if not above:
            return f"{lead} the water covers even {limit}, so the model is empty."
        count = f"{len(above)} of {len(self.names)} features"
        return f"{lead}, {count} would be kept if each were alone: {listed(above, most=5)}."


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
        self.features.bar_axes(pulls, "The pulls", Axis("pull", -1, 1, ticks={}), headroom=1.3)
        self.view.backdrop(path, "The weights")

    def draw(self, pulls: Panel, path: Panel, lam: float, scale: str) -> str:
        zoomed = scale != "fixed" and lam > 0
        reach = lam if zoomed else self.view.lam_max or 1.0
        pulls.x = Axis("pull", -1.3 * reach, 1.3 * reach)
        self.draw_ruler(pulls, reach)
        if not zoomed:
            rows, own = np.arange(len(self.features.named)), self.own_pulls[self.features.named]
            xs, ys = np.outer(own, [0, 1, 1, 0]), np.add.outer(rows, [-0.3, -0.3, 0.3, 0.3])
            pulls.line(xs, ys, color=FAINT, width=1, name="own pulls")
            if lam < reach / 25:
                pulls.note(0.02, 0.6, "too small\nto see:\ntry the zoom", color=MUTED, size=SMALL)
            pulls.note(0.02, 0.02, "outlines:\nalone", color=MUTED, size=SMALL, backing=False)
        self.view.draw_pulls(pulls, lam)
        self.view.draw(path, lam)
        return f"{self.view.census(lam)} {self.news(lam)}".strip()

    def draw_ruler(self, panel: Panel, reach: float) -> None:
        """The axis of pulls. It changes with the zoom, so it cannot be in the backdrop."""
        plot, places = panel.plot, (-reach, 0, reach)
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
        now, alone = number(pulls[j]), number(self.own_pulls[j])
        return f"Of those left out, {self.names[j]} pulls hardest: {now} (alone, {alone})."


class OneAmongMany(OnThePath):
    """Choose a feature, and see its own two parabolas on what the others leave unexplained."""

    title = "Every feature has its own two parabolas"
    size = (760, 350)

    def prepare(self) -> None:
        super().prepare()
        X, view = self.X, self.view
        self.Sx = (X**2).sum(axis=0)
        # Between knots everything is linear in λ, so the extremes are at the knots.
        at_zero = self.path.pulls(self.path.lambdas) + 2 * self.Sx * self.path.weights
        hardest = np.maximum(abs(at_zero).max(axis=0), view.lam_max / 8) + (view.lam_max == 0)
        self.units = hardest / (2 * np.where(self.Sx, self.Sx, 1))
        stops = [*even_stops(0, rounded(1.1 * view.lam_max) or 1), *view.knots[:20]]
        marks = {number(self.half): self.half, "λmax": view.lam_max}
        self.controls = [
            lambda_slider(self.half, stops, marks),
            Choice("feature", "feature", self.names[self.latest], self.names),
        ]

    def landmarks(self, state: State) -> Landmarks:
        return {"lam": self.entries(self.names.index(state["feature"]))}

    def draw(self, fit: Panel, objective: Panel, lam: float, feature: str) -> str:
        j, weights = self.names.index(feature), self.path.at(lam)
        own, w, tag = (
            OwnProblem.of(self.X, self.y, weights, j),
            float(weights[j]),
            self.features.tag(j),
        )
        self.draw_leftovers(fit, own, w, tag, self.own_pulls[j])
        own_axes(objective, "Its two parabolas", own.Sx, self.units[j], f"weight of {tag}")
        draw_own_parabolas(objective, own, lam, w, headroom=HEIGHT)
        head = draw_guy(objective, partial(own.objective, lam=lam), w, facing=0, scale=0.9)
        say(objective, head, f"Home, at {number(w)}!" if w else "Staying at exactly zero!", TEXT)
        pull, alone = number(2 * own.Dxy, 4), number(self.own_pulls[j], 4)
        facts = f"On what the others leave, {feature} pulls with {pull} at zero (alone, {alone})."
        if w:
            return f"{facts} That beats λ = {number(lam, 4)}, so its weight is {number(w)}."
        return f"{facts} That does not beat λ = {number(lam, 4)}, so its weight is exactly zero."

    def draw_leftovers(
        self, panel: Panel, own: OwnProblem, w: float, tag: str, pull: float
    ) -> None:
        """The blue dots again, with the trend that the feature had alone and the one it has now."""
        wide, tall = (1.1 * float(abs(v).max()) or 1.0 for v in (own.x, self.y))
        heights = Axis("partial residual", -tall, tall)
        panel.axes("What the others leave", Axis(tag, -wide, wide), heights, right=72)
        every = -(-len(own.x) // MOST_DOTS)
        panel.dots(own.x[::every], own.y[::every], color=DATA, width=5, name="data")
        alone = pull / (2 * own.Sx) if own.Sx else 0.0
        trends: list[tuple[str, float, str, Dash]] = [
            ("Lasso", w, INK, "solid"),
            ("in company", own.weight(0), BLUE, "dashed"),
            ("alone", alone, MUTED, "dotted"),
        ]
        for words, slope, color, dash in trends:
            draw_fit(panel, slope, color, dash, name=words)
            panel.text(wide, slope * wide, words, dx=4, color=color, size=SMALL, backing=False)


def own_axes(panel: Panel, title: str, Sx: float, unit: float, label: str = "weight w") -> None:
    """Axes for a feature whose least squares weight is never much larger than ±`unit`."""
    depth = (Sx or 1.0) * unit**2
    heights = Axis("objective", -2.4 * depth, 3.2 * depth, ticks={})
    panel.axes(title, Axis(label, -1.7 * unit, 1.7 * unit), heights, left=28)
