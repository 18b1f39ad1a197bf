"""From one feature's pull alone to its pull now, by what each kept feature takes."""

from typing import NamedTuple

from lassoviz.maths import influences
from lassoviz.scenes.axis import Axis
from lassoviz.scenes.explorer.own_objective import drawn_lambda
from lassoviz.scenes.explorer.rows import (
    NOTE_WIDTH,
    FeatureRows,
    name_row,
    note_row,
    row_axes,
    typeset,
    wall_names,
)
from lassoviz.scenes.lettering import text_width
from lassoviz.scenes.marks import Label
from lassoviz.scenes.panel import Panel
from lassoviz.scenes.parts.path_view import draw_walls
from lassoviz.scenes.style import FAINT, GOLD, INK, LHS, MUTED, RHS, SMALL
from lassoviz.verdicts.judgement import Judgement
from lassoviz.verdicts.phrases import in_lambdas

MOST_STEPS = 4  # features with a bar of their own


class PullStep(NamedTuple):
    """One bar of a waterfall, from one pull to the next."""

    name: str
    start: float
    end: float
    feature: int | None = None


def waterfall(judgement: Judgement, j: int) -> list[PullStep]:
    kept, amounts = influences.amounts(judgement.problem, judgement.solution, j)
    alone, now = float(judgement.problem.alone_pulls[j]), float(judgement.pulls[j])
    others = [k for k in (-abs(amounts)).argsort(kind="stable") if kept[k] != j]
    named = others if len(others) <= MOST_STEPS + 1 else others[:MOST_STEPS]
    parts: list[tuple[str, float, int | None]] = [
        (judgement.fitting.names[kept[k]], amounts[k], int(kept[k])) for k in named
    ]
    if rest := others[len(named) :]:
        parts.append((f"{len(rest)} others", amounts[rest].sum(), None))
    if j in kept:
        parts.append(("its weight", amounts[kept == j].sum(), j))
    # Some solvers penalize the intercept, and so leave it a part to play.
    if abs(unaccounted := alone - now - amounts.sum()) > judgement.slack[j] > 0:
        parts.append(("intercept", unaccounted, None))
    steps = [PullStep("alone", 0.0, alone)]
    for name, amount, feature in parts:
        steps.append(PullStep(name, steps[-1].end, steps[-1].end - float(amount), feature))
    return [*steps, PullStep("now", 0.0, now)]


def draw_waterfall(
    panel: Panel, judgement: Judgement, j: int, rows: FeatureRows, opening: list[PullStep]
) -> None:
    """The axis has room for the `opening` steps, and widens only if a bar or a wall would leave."""
    steps, objective = waterfall(judgement, j), judgement.fitting.objective
    wall = objective.wall(drawn_lambda(judgement))
    levels = [-wall, wall, *(step.end for step in [*steps, *opening])]
    room = 0.08 * (max(levels) - min(levels)) or 1.0
    across = Axis("pull", min(levels) - room, max(levels) + room, ticks={})
    title = f"What moves the pull of {judgement.fitting.names[j]}"
    n_rows = max(len(steps), MOST_STEPS + 2)
    notes = [signed(step.end - step.start, judgement.lam) for step in steps]
    note_width = max(NOTE_WIDTH, *(text_width(note, SMALL, bold=True) + 7 for note in notes))
    row_axes(panel, title, across, n_rows, max(64, rows.name_width), note_width)
    panel.box(-wall, wall, panel.y.start, panel.y.end, color=GOLD, alpha=0.18)
    panel.vline(0)
    draw_walls(panel, wall)
    for row, (name, start, end, feature) in enumerate(steps):
        is_total = row in (0, len(steps) - 1)
        color = INK if is_total else MUTED if feature is None else rows.color(feature)
        if row:
            panel.line(end if is_total else start, [row - 1, row], color=FAINT, width=1)
        if is_total:
            panel.box(start, end, row - 0.22, row + 0.22, color=color, name=name)
        else:
            panel.arrow(start, row, end, row, color=color, width=2.2, name="step")
        name_row(panel, row, name, color)
        note_row(panel, row, notes[row], stressed=is_total)
    if wall:
        name_walls(panel, wall, objective.l1_ratio)


def signed(pull: float, lam: float) -> str:
    words = typeset(in_lambdas(pull, lam))
    return f"+{words}" if pull > 0 and words != "0λ" else words


def name_walls(panel: Panel, wall: float, l1_ratio: float) -> None:
    """Under each wall, or as near as leaves the two names apart."""
    zero, at = panel.place([0, wall], 0)[:, 0]
    for words, color, side in zip(wall_names(l1_ratio), (LHS, RHS), (-1, 1), strict=True):
        x = zero + side * max(text_width(words, SMALL) / 2 + 3, at - zero)
        panel.marks.append(Label(words, x, panel.plot.bottom - 15, SMALL, color, "center"))
