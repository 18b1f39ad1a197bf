"""Your own data: an explanation in pictures, and the explorer that joins them."""

from functools import lru_cache

import numpy as np

from lassoviz.data.examples import diabetes
from lassoviz.data.wording import counted
from lassoviz.maths.conventions import to_convention
from lassoviz.scenes.axis import Axis
from lassoviz.scenes.controls import Choice
from lassoviz.scenes.explorer.panels import (
    Bar,
    Roster,
    draw_scaled_parabolas,
    draw_waterfall,
    parabola_axes,
    typeset,
)
from lassoviz.scenes.panel import Panel
from lassoviz.scenes.parts.path_view import PathView, draw_walls
from lassoviz.scenes.parts.validation_curve import CurveView
from lassoviz.scenes.scene import Scene
from lassoviz.scenes.style import INK, MUTED, number, rounded
from lassoviz.verdicts.cautions import difference
from lassoviz.verdicts.explaining import explain
from lassoviz.verdicts.explanation import Explanation
from lassoviz.verdicts.fit import FOLDS, RESAMPLES
from lassoviz.verdicts.judgement import Judgement
from lassoviz.verdicts.reasons import reason

REMOVE, RESAMPLE = "remove its rival", "resample"
QUICK_CELLS, QUICK_RANK = 500_000, 120  # up to here, resampling takes a few seconds at most
REMEMBERED_CELLS = 100_000_000  # each table without a rival is a copy


class Explained(Scene):
    """A scene about one Explanation, which opens at its λ."""

    def __init__(self, why: Explanation | None = None) -> None:
        if not isinstance(why, Explanation | None):
            raise ValueError(f"expected the result of lv.explain, not a {type(why).__name__}")
        self.why = why = why or explain(diabetes().table, "progression")
        self.opening, self.fit = why.judgement, why.judgement.fit
        self.roster = Roster(self.opening)
        self.curve = CurveView(self.fit.cv) if self.fit.n >= FOLDS else None
        landmarks = dict(self.curve.landmarks) if self.curve else {}
        if why.lam not in landmarks.values():
            landmarks["yours"] = why.lam
        top = self.fit.lam_max or 1.0
        low = max(top / 1e5, min(top / 50, *(lam / 6 for lam in landmarks.values())))
        low = rounded(min(low, why.lam / 2 or low), 1)
        self.view = PathView(self.fit.fitted.path, self.fit.names, low, self.fit.spreads)
        self.view.features = self.roster
        self.slider = self.view.slider(why.lam, landmarks)
        first = self.fit.names[(puzzles(self.opening) or self.roster.usual)[0]]
        self.menu = Choice("feature", "feature", first, self.fit.names)

    def judged(self, lam: float) -> Judgement:
        """At the opening λ this may be of the user's own model, rather than the exact Lasso."""
        return self.opening if lam == self.opening.lam else Judgement(self.fit, lam)

    def overview_backdrop(self, path: Panel, pulls: Panel, curve: Panel) -> None:
        self.view.backdrop(path, label="weight × standard deviation")
        shown, p = len(self.roster.usual), self.fit.p
        self.roster.pull_axes(pulls, "Pulls and verdicts" + f": {shown} of {p:,}" * (shown < p))
        self.roster.name_rows(pulls)
        if self.curve:
            self.curve.backdrop(curve, self.view.low, self.view.high)
        else:
            words = f"Cross-validation\nneeds {FOLDS} rows."
            curve.write(curve.width / 2, curve.height / 2, words, color=MUTED, align="center")

    def draw_overview(
        self, path: Panel, pulls: Panel, curve: Panel, now: Judgement, chosen: int | None = None
    ) -> str:
        self.view.draw(path, now.lam)
        bars = [pull_bar(now, j, bool(now.is_kept[j])) for j in self.roster.rows(chosen)]
        self.roster.draw_bars(pulls, chosen, bars, "pull")
        draw_walls(pulls, 1)
        if self.curve:
            self.curve.draw(curve, now.lam)
        alpha = to_convention(now.lam, "sklearn", self.fit.n)
        return (
            f"At λ = {number(now.lam, 4)} (alpha = {number(alpha, 4)}) the Lasso keeps "
            f"{len(now.kept):,} of {counted(self.fit.p, 'feature')}."
        )

    def draw_case(self, parabolas: Panel, falls: Panel, now: Judgement, j: int) -> str:
        draw_scaled_parabolas(parabolas, now, j)
        draw_waterfall(falls, now, j, self.roster, self.opening)
        fate = f"has weight {number(now.own_weights[j])}" if now.is_kept[j] else "is zero"
        return f"{self.fit.names[j]} {fate}. {typeset(reason(now, j))}"


class Overview(Explained):
    """The path, every feature's pull and verdict, and the cross-validation curve, on one λ."""

    title = "A feature is kept only while its pull reaches λ"
    size, layout = (900, 290), ((1.03, 1.15, 0.82),)

    def __init__(self, why: Explanation | None = None) -> None:
        super().__init__(why)
        self.controls = [self.slider]

    def backdrop(self, path: Panel, pulls: Panel, curve: Panel) -> None:
        self.overview_backdrop(path, pulls, curve)

    def draw(self, path: Panel, pulls: Panel, curve: Panel, lam: float) -> str:
        census = self.draw_overview(path, pulls, curve, self.judged(lam))
        return f"{census} {self.curve.standing(lam)}" if self.curve else census


class OneCase(Explained):
    """One feature's two parabolas, and what each of the others does to its pull."""

    title = "A weight is zero when the others leave it a pull of less than λ"
    size, layout = (760, 270), ((0.85, 1.15),)

    def __init__(self, why: Explanation | None = None) -> None:
        super().__init__(why)
        self.controls = [self.slider, self.menu]

    def backdrop(self, parabolas: Panel, falls: Panel) -> None:
        parabola_axes(parabolas)

    def draw(self, parabolas: Panel, falls: Panel, lam: float, feature: str) -> str:
        case = self.draw_case(parabolas, falls, self.judged(lam), self.fit.names.index(feature))
        return f"At λ = {number(lam, 4)}, {case}"


class Explorer(Explained):
    """Every verdict on one λ, the case of one feature, and what would change it.

    Resampling is on offer if it is quick, or if `resample` says so.
    """

    title = "A feature is kept only while the pull that the others leave it reaches λ"
    size, layout = (900, 540), ((1.03, 1.15, 0.82), (0.72, 1.15, 1.13))

    def __init__(self, why: Explanation | None = None, resample: bool | None = None) -> None:
        super().__init__(why)
        fit = self.fit
        if resample:
            fit.share_kept(self.opening.lam)  # now, while a progress bar has a cell to appear in
        is_quick = fit.n * fit.p <= QUICK_CELLS and min(fit.n, fit.p) <= QUICK_RANK
        options = [REMOVE] * (fit.p > 1) + [
            "don't standardize" if fit.standardize else "standardize"
        ]
        options += [RESAMPLE] * (is_quick if resample is None else resample)
        self.controls = [self.slider, self.menu, Choice("what_if", "what if", options[0], options)]
        remembered = lru_cache(max(2, min(16, REMEMBERED_CELLS // (fit.n * fit.p))))
        self.without = remembered(lambda rival: fit.without([rival]))

    def backdrop(self, *panels: Panel) -> None:
        path, pulls, curve, parabolas, _, supposed = panels
        self.overview_backdrop(path, pulls, curve)
        parabola_axes(parabolas)
        # Each what-if brings its own title and ticks, so keep only the layout and the names.
        self.roster.pull_axes(supposed, "")
        supposed.marks, supposed.taken = [], []
        self.roster.name_rows(supposed)

    def draw(self, *panels: Panel, lam: float, feature: str, what_if: str) -> str:
        path, pulls, curve, parabolas, falls, supposed = panels
        now, j = self.judged(lam), self.fit.names.index(feature)
        census = self.draw_overview(path, pulls, curve, now, j)
        if j not in self.roster.colors:
            self.draw_own_path(path, j)
        case = self.draw_case(parabolas, falls, now, j)
        suppose = {REMOVE: self.draw_removed, RESAMPLE: self.draw_resampled}
        return f"{census} {case} {suppose.get(what_if, self.draw_rescaled)(supposed, now, j)}"

    def draw_own_path(self, panel: Panel, j: int) -> None:
        """Pick out a chosen feature that has no colour of its own."""
        path, lams = self.view.path, np.geomspace(self.view.low, self.view.high, 100)
        weights = path.support_weights[:, path.support == j].sum(axis=1) * self.fit.spreads[j]
        heights = np.interp(lams, path.lambdas[::-1], weights[::-1])
        panel.line(lams, heights, color=INK, dash="dashed", name="chosen")

    def draw_removed(self, panel: Panel, now: Judgement, j: int) -> str:
        """The rival is the one at the opening λ, so that it holds still while λ moves."""
        rival = chief_rival(self.opening, j)
        then, name = Judgement(self.without(rival), now.lam), self.fit.names[rival]
        places = {k: k - (k > rival) for k in self.roster.rows(j) if k != rival}
        self.draw_supposed(panel, f"If {name} were left out", now, then, j, places)
        weight = then.own_weights[places[j]]
        fate = f"have weight {number(weight)}" if weight else "be zero"
        still = "still " * (not weight and not now.is_kept[j])
        return f"Without {name}, {self.fit.names[j]} would {still}{fate}."

    def draw_rescaled(self, panel: Panel, now: Judgement, j: int) -> str:
        """λ means something else on other scales, so compare at the same quality of fit."""
        other = self.fit.rescaled
        then = Judgement(other, self.fit.matching_lambda(now.lam, other))
        title = "Standardized" if other.standardize else "Not standardized"
        self.draw_supposed(
            panel, f"If {title.lower()}", now, then, j, {k: k for k in self.roster.rows(j)}
        )
        change = difference(self.fit, now.is_kept, then.is_kept)
        return f"{title}, a Lasso that fits as closely (λ = {number(then.lam)}) {change}."

    def draw_supposed(
        self,
        panel: Panel,
        title: str,
        now: Judgement,
        then: Judgement,
        j: int,
        places: dict[int, int],
    ) -> None:
        """The pulls as they would be, stressing each feature whose fate would change."""
        self.roster.pull_axes(panel, title)
        bars = [
            pull_bar(then, places[k], bool(then.is_kept[places[k]] != now.is_kept[k]))
            if k in places
            else Bar(0, False, "removed", False)
            for k in self.roster.rows(j)
        ]
        self.roster.draw_bars(panel, j, bars, "supposed")
        draw_walls(panel, 1)

    def draw_resampled(self, panel: Panel, now: Judgement, j: int) -> str:
        shares = self.fit.share_kept(now.lam)
        across = Axis("share that keep it", 0, 1, ticks={0: "0", 0.5: "½", 1: "1"})
        self.roster.axes(panel, f"In {RESAMPLES} resamples of the rows", across)
        bars = [
            Bar(shares[k], bool(now.is_kept[k]), f"{shares[k]:.0%}", k == j)
            for k in self.roster.rows(j)
        ]
        self.roster.draw_bars(panel, j, bars, "share")
        return f"It is kept in {round(RESAMPLES * shares[j])} of {RESAMPLES} resamples of the rows."


def pull_bar(judgement: Judgement, j: int, stressed: bool) -> Bar:
    share = judgement.pulls[j] / judgement.lam if judgement.lam else 0.0
    return Bar(share, bool(judgement.is_kept[j]), judgement.verdicts[j], stressed)


def puzzles(judgement: Judgement) -> list[int]:
    """The zeros, most surprising first: by how closely each follows the target on its own."""
    order = (-abs(judgement.fit.target_correlations)).argsort(kind="stable")
    return [int(j) for j in order if not judgement.is_kept[j]]


def chief_rival(judgement: Judgement, j: int) -> int:
    """The feature that does most to hold j at zero; failing that, the one most like it."""
    if not judgement.is_kept[j] and (rivals := judgement.rivals(j)):
        return rivals[0].feature
    likeness = abs(judgement.fit.fitted.path.correlations(j))
    return int(np.where(np.arange(len(likeness)) == j, -1, likeness).argmax())
