"""The explorer's last panel: what would have to change for a verdict to change."""

from functools import cache, cached_property, lru_cache

import numpy as np

from lassoviz.data.wording import counted, listed
from lassoviz.maths.checks import Array
from lassoviz.maths.knots import Knots
from lassoviz.maths.resampling import RESAMPLES
from lassoviz.scenes.axis import Axis
from lassoviz.scenes.explorer.rows import Bar, FeatureRows, pull_bar
from lassoviz.scenes.panel import Panel
from lassoviz.scenes.parts.path_view import draw_walls
from lassoviz.scenes.style import number
from lassoviz.verdicts.judgement import Judgement
from lassoviz.verdicts.overview import difference

REMEMBERED_CELLS = 100_000_000  # each table without some rivals is a copy


class WhatIfs:
    """Each option draws its own title and bars, and returns a sentence."""

    def __init__(self, opening: Judgement, rows: FeatureRows, low: float, resample: bool) -> None:
        self.opening, self.fitting, self.rows, self.low = opening, opening.fitting, rows, low
        self.options = {}
        if opening.problem.p > 1:
            self.options["remove its rival"] = self.draw_removed
        rescale = "don't standardize" if self.fitting.standardize else "standardize"
        self.options[rescale] = self.draw_rescaled
        if resample:
            self.options["resample"] = self.draw_resampled
        remembered = lru_cache(max(2, min(16, REMEMBERED_CELLS // self.fitting.design.X.size)))
        self.without = remembered(self.fitting.without)
        self.rivals = cache(self.opening_rivals)

    def opening_rivals(self, j: int) -> tuple[int, ...]:
        """Those whose removal lets j in; failing that, its chief rivals, or the most like it."""
        opening, names = self.opening, self.fitting.names
        if opening.verdicts[j] == "covered":
            removed, is_kept = opening.blockers(j)
            if is_kept:
                return tuple(names.index(name) for name in removed)
        if rivals := opening.rivals(j):
            return tuple(rivals)
        # To remove a zero would change nothing, so any kept feature comes first.
        likeness = abs(opening.problem.correlations(j)) + opening.is_kept
        likeness[j] = -1
        return (int(likeness.argmax()),)

    def draw_removed(self, panel: Panel, now: Judgement, j: int) -> str:
        """The rivals are those at the opening λ, so that they hold still while λ moves."""
        rivals, names = self.rivals(j), self.fitting.names
        then = Judgement.at(self.without(rivals), now.lam)
        places = {k: k - sum(r < k for r in rivals) for k in self.rows.rows(j) if k not in rivals}
        who = names[rivals[0]] if len(rivals) == 1 else counted(len(rivals), "rival")
        self.draw_supposed(panel, f"If {who} were left out", now, then, j, places)
        if weight := then.own_weights[places[j]]:
            fate = f"have weight {number(weight)}"
        else:
            fate = "be zero" if now.is_kept[j] else "still be zero"
        return f"Without {listed(names[k] for k in rivals)}, {names[j]} would {fate}."

    def draw_rescaled(self, panel: Panel, now: Judgement, j: int) -> str:
        """λ means something else on other scales, so compare at the same quality of fit."""
        then, places = now.rescaled, {k: k for k in self.rows.rows(j)}
        title = "Standardized" if then.fitting.standardize else "Not standardized"
        self.draw_supposed(panel, f"If {title.lower()}", now, then, j, places)
        change = difference(self.fitting, now.is_kept, then.is_kept)
        model = f"the {self.fitting.method} that fits as closely (λ = {number(then.lam)})"
        return f"{title}, {model} {change}."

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
        self.rows.pull_axes(panel, title)
        bars = [
            pull_bar(then, places[k], bool(then.is_kept[places[k]] != now.is_kept[k]))
            if k in places
            else Bar(0, False, "removed", False)
            for k in self.rows.rows(j)
        ]
        self.rows.draw_bars(panel, j, bars, "supposed")
        draw_walls(panel, 1)

    def draw_resampled(self, panel: Panel, now: Judgement, j: int) -> str:
        shares = self.shares_kept(now)
        across = Axis("share that keep it", 0, 1, ticks={0: "0", 0.5: "½", 1: "1"})
        self.rows.axes(panel, f"In {RESAMPLES} resamples of the rows", across)
        bars = [
            Bar(shares[k], bool(now.is_kept[k]), f"{shares[k]:.0%}", k == j)
            for k in self.rows.rows(j)
        ]
        self.rows.draw_bars(panel, j, bars, "share")
        return f"It is kept in {round(RESAMPLES * shares[j])} of {RESAMPLES} resamples of the rows."

    def shares_kept(self, now: Judgement) -> Array:
        """Along the slider these are read off whole paths, which is quicker than solving afresh."""
        if now is self.opening or now.lam < self.low:
            return np.asarray(now.kept_in_resamples.mean(axis=0))
        kept = np.array([knots.at(now.lam) != 0 for knots in self.paths])
        return np.asarray(self.fitting.with_twins(kept).mean(axis=0))

    @cached_property
    def paths(self) -> list[Knots]:
        return self.fitting.resampled_paths(self.low)
