"""Your own data: an explanation in pictures, and the explorer that joins them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from typing import TYPE_CHECKING, Any

import numpy as np

from lassoviz.data.examples import diabetes
from lassoviz.data.wording import counted
from lassoviz.scenes.controls import Choice, State
from lassoviz.scenes.explorer.own_objective import draw_objective, objective_axes
from lassoviz.scenes.explorer.question import who_takes_most
from lassoviz.scenes.explorer.rows import FeatureRows, pull_bar, typeset, wall_names
from lassoviz.scenes.explorer.waterfall import draw_waterfall, waterfall
from lassoviz.scenes.explorer.what_ifs import WhatIfs
from lassoviz.scenes.lettering import wrapped
from lassoviz.scenes.panel import Panel
from lassoviz.scenes.parts.path_view import PathView, draw_walls
from lassoviz.scenes.parts.validation_curve import CurveView
from lassoviz.scenes.prediction import Prediction
from lassoviz.scenes.scene import Landmarks, Scene
from lassoviz.scenes.style import INK, MUTED, TEXT, number, rounded
from lassoviz.verdicts.judgement import Judgement
from lassoviz.verdicts.portable import portable
from lassoviz.verdicts.reasons import reason
from lassoviz.verdicts.variables import leading_feature, named

if TYPE_CHECKING:
    from lassoviz.verdicts.explanation import Explanation

    Why = Explanation | Judgement | None

QUICK_CELLS, QUICK_RANK = 500_000, 120  # up to here, 50 whole paths take a few seconds at most
NARROWEST_SPAN, WIDEST_SPAN = 50, 1e5  # of the slider, as λmax over its lowest λ


@dataclass(frozen=True)
class FeatureMenu(Choice):
    """A menu that also takes any name that `why[...]` does."""

    find: Callable[[Any], str]

    def checked(self, value: Any) -> str:
        return value if value in self.options else self.find(value)


class Explained(Scene):
    """A scene about one Explanation, which opens at its λ."""

    def __init__(self, why: "Why" = None) -> None:
        self.opening = opening = why if isinstance(why, Judgement) else judgement_of(why)
        self.fitting = opening.fitting
        if self.fitting.terms.unexplained:
            raise ValueError(self.fitting.terms.unexplained)
        self.names, self.rows = self.fitting.names, FeatureRows(self.opening)
        self.wall = wall_names(self.fitting.objective.l1_ratio)[1].removeprefix("+")
        self.curve = None if self.fitting.obstacle_to_validation else CurveView(self.fitting.cv)
        first = (puzzles(self.opening) or self.rows.usual)[0]
        landmarks = dict(self.curve.landmarks) if self.curve else {}
        if opening.lam not in landmarks.values():
            landmarks["yours"] = opening.lam
        self.view = self.path_view(list(landmarks.values()))
        self.slider = self.view.slider(opening.lam, landmarks)
        self.menu = FeatureMenu("feature", "feature", self.names[first], self.names, self.feature)
        self.opening_steps = cache(partial(waterfall, self.opening))

    def __reduce__(self) -> tuple[Callable[..., Scene], tuple[Any, ...]]:
        return type(self), (portable(self.opening),)

    def path_view(self, landmarks: list[float]) -> PathView:
        """Far enough down to pass every landmark, and to see every feature enter."""
        knots = self.fitting.fitted.path.past(min(landmarks) / 2)
        top, entries = self.opening.problem.lam_max or 1.0, knots.enters_at
        low = min(top / NARROWEST_SPAN, min(landmarks) / 6, *entries[entries > 0] / 2)
        low = max(low, top / WIDEST_SPAN)
        low = rounded(min(low, self.opening.lam / 2 or low), 1)
        view = PathView(knots, self.names, low, self.opening.problem.spreads)
        view.features = self.rows
        return view

    def feature(self, name: object) -> str:
        """A feature's name as the menu has it. A variable is shown by its leading feature."""
        return self.names[leading_feature(self.opening, named(self.fitting.design, name))]

    def landmarks(self, state: State) -> Landmarks:
        if "feature" not in state:
            return {}
        entry = self.view.path.enters_at[self.names.index(self.menu.checked(state["feature"]))]
        return {"lam": {"it enters": float(entry)}} if 0 < entry < np.inf else {}

    def judged(self, lam: float) -> Judgement:
        """At the opening λ this may be of the user's own model, rather than the exact Lasso."""
        return self.opening if lam == self.opening.lam else Judgement.at(self.fitting, lam)

    def overview_backdrop(self, path: Panel, pulls: Panel, curve: Panel) -> None:
        self.view.backdrop(path, label="weight × standard deviation")
        count = "" if self.rows.is_everyone else f": {len(self.rows.usual)} of {len(self.names):,}"
        self.rows.pull_axes(pulls, f"Pulls and verdicts{count}")
        self.rows.name_rows(pulls)
        if self.curve:
            title = f"Error on {self.fitting.folds_words}"
            self.curve.backdrop(curve, self.view.low, self.view.high, title)
        else:
            words = f"No cross-validation: {self.fitting.obstacle_to_validation}."
            lines = "\n".join(wrapped(words, curve.width - 40, TEXT))
            curve.write(curve.width / 2, curve.height / 2, lines, color=MUTED, align="center")

    def draw_overview(
        self, path: Panel, pulls: Panel, curve: Panel, now: Judgement, chosen: int | None = None
    ) -> str:
        self.view.draw(path, now.lam)
        bars = [pull_bar(now, j, bool(now.is_kept[j])) for j in self.rows.rows(chosen)]
        self.rows.draw_bars(pulls, chosen, bars, "pull")
        draw_walls(pulls, 1)
        if self.curve:
            self.curve.draw(curve, now.lam)
        setting = self.fitting.terms.setting
        return (
            f"At λ = {number(now.lam, 4)} ({setting.name} = {number(setting.value(now.lam), 4)}) "
            f"the {self.fitting.method} keeps {len(now.kept):,} of "
            f"{counted(len(self.names), 'feature')}."
        )

    def case_backdrop(self, objective: Panel) -> None:
        objective_axes(objective, self.fitting.objective.loss.is_quadratic)

    def draw_case(self, objective: Panel, falls: Panel, now: Judgement, j: int) -> str:
        draw_objective(objective, now, j)
        draw_waterfall(falls, now, j, self.rows, self.opening_steps(j))
        fate = f"has weight {number(now.own_weights[j])}" if now.is_kept[j] else "is zero"
        return f"{self.names[j]} {fate}. {typeset(reason(now, j))}"


class Overview(Explained):
    """The path, every feature's pull and verdict, and the cross-validation curve, on one λ."""

    size, layout = (900, 290), ((1.03, 1.15, 0.82),)

    def __init__(self, why: "Why" = None) -> None:
        super().__init__(why)
        self.title = f"A feature is kept only while its pull reaches {self.wall}"
        self.controls = [self.slider]

    def backdrop(self, path: Panel, pulls: Panel, curve: Panel) -> None:
        self.overview_backdrop(path, pulls, curve)

    def draw(self, path: Panel, pulls: Panel, curve: Panel, lam: float) -> str:
        census = self.draw_overview(path, pulls, curve, self.judged(lam))
        return f"{census} {self.curve.standing(lam)}" if self.curve else census


class OneCase(Explained):
    """One feature's objective, and what each of the others does to its pull."""

    size, layout = (760, 270), ((0.85, 1.15),)

    def __init__(self, why: "Why" = None) -> None:
        super().__init__(why)
        self.title = f"A weight is zero when the others leave it a pull of less than {self.wall}"
        self.controls = [self.slider, self.menu]

    def backdrop(self, objective: Panel, falls: Panel) -> None:
        self.case_backdrop(objective)

    def draw(self, objective: Panel, falls: Panel, lam: float, feature: str) -> str:
        case = self.draw_case(objective, falls, self.judged(lam), self.names.index(feature))
        return f"At λ = {number(lam, 4)}, {case}"

    def prediction(self) -> Prediction | None:
        return who_takes_most(self.opening, self.names.index(self.menu.value), self.rows)


class Explorer(Explained):
    """Every verdict on one λ, the case of one feature, and what would change it.

    Resampling is on offer if it is quick, or if `resample` says so.
    """

    size, layout = (900, 540), ((1.03, 1.15, 0.82), (0.72, 1.15, 1.13))

    def __init__(self, why: "Why" = None, resample: bool | None = None) -> None:
        super().__init__(why)
        self.title = (
            f"A feature is kept only while the pull that the others leave it reaches {self.wall}"
        )
        n, p = self.fitting.design.X.shape
        is_quick = n * p <= QUICK_CELLS and min(n, p) <= QUICK_RANK
        self.resample = is_quick if resample is None else resample
        self.what_ifs = WhatIfs(self.opening, self.rows, self.view.low, self.resample)
        if self.resample and not is_quick:
            _ = self.what_ifs.paths  # now, while a progress bar has a cell to appear in
        options = list(self.what_ifs.options)
        self.controls = [self.slider, self.menu, Choice("what_if", "what if", options[0], options)]

    def __reduce__(self) -> tuple[Callable[..., Scene], tuple[Any, ...]]:
        return type(self), (portable(self.opening), self.resample)

    def backdrop(self, *panels: Panel) -> None:
        path, pulls, curve, objective, _, supposed = panels
        self.overview_backdrop(path, pulls, curve)
        self.case_backdrop(objective)
        # Each what-if brings its own title and ticks, so keep only the layout and the names.
        self.rows.pull_axes(supposed, "")
        supposed.marks, supposed.taken = [], []
        self.rows.name_rows(supposed)

    def draw(self, *panels: Panel, lam: float, feature: str, what_if: str) -> str:
        path, pulls, curve, objective, falls, supposed = panels
        now, j = self.judged(lam), self.names.index(feature)
        census = self.draw_overview(path, pulls, curve, now, j)
        if j not in self.rows.colors:
            self.draw_own_path(path, j)
        case = self.draw_case(objective, falls, now, j)
        return f"{census} {case} {self.what_ifs.options[what_if](supposed, now, j)}"

    def draw_own_path(self, panel: Panel, j: int) -> None:
        """Pick out a chosen feature that has no colour of its own."""
        knots, lams = self.view.path, np.geomspace(self.view.low, self.view.high, 100)
        weights = knots.support_weights[:, knots.support == j].sum(axis=1) * self.view.scales[j]
        heights = np.interp(lams, knots.lambdas[::-1], weights[::-1])
        panel.line(lams, heights, color=INK, dash="dashed", name="chosen")


def judgement_of(why: "Explanation | None") -> Judgement:
    """An explanation's judgement; by default, that of the diabetes data."""
    # These need pandas, which the site's Python lacks: there a scene is given its judgement.
    from lassoviz.verdicts.explaining import explain
    from lassoviz.verdicts.explanation import Explanation

    if not isinstance(why, Explanation | None):
        raise ValueError(f"expected the result of lv.explain, not a {type(why).__name__}")
    return (why or explain(diabetes().table, "progression")).judgement


def puzzles(judgement: Judgement) -> list[int]:
    """The zeros, most surprising first: by how closely each follows the target on its own.

    A baseline is no surprise, and nor is the twin of a kept feature, so those come last.
    """
    is_accounted_for = judgement.is_baseline | judgement.fitting.with_copies(judgement.is_kept)
    order = np.lexsort((-abs(judgement.problem.target_correlations), is_accounted_for))
    return [int(j) for j in order if not judgement.is_kept[j]]
