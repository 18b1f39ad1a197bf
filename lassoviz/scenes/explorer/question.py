"""The question that one feature's case asks first: who takes the most from its pull?"""

from lassoviz.maths import influences
from lassoviz.scenes.axis import Axis
from lassoviz.scenes.explorer.rows import NOTE_WIDTH, FeatureRows, name_row, note_row, row_axes
from lassoviz.scenes.panel import Panel
from lassoviz.scenes.prediction import Pick, Prediction
from lassoviz.scenes.style import number
from lassoviz.verdicts.judgement import Judgement

MOST_CHOICES = 4


def who_takes_most(judgement: Judgement, j: int, rows: FeatureRows) -> Prediction | None:
    """There is no question unless j is zero, and several kept features take from it."""
    problem, names = judgement.problem, judgement.fitting.names
    kept, amounts = influences.amounts(problem, judgement.solution, j)
    if judgement.is_kept[j] or len(kept) < 2 or not judgement.lam:
        return None
    way = -1 if problem.alone_pulls[j] < 0 else 1
    taken = dict(zip(kept.tolist(), (way * amounts / judgement.lam).tolist(), strict=True))
    alike, sizes = problem.correlations(j), judgement.weights * problem.spreads
    most = sorted(taken, key=lambda k: -taken[k])[:MOST_CHOICES]
    choices = sorted(most, key=lambda k: -abs(alike[k]))

    def draw(*panels: Panel) -> None:
        charts = [
            (f"Correlation with {names[j]}", alike, 1.0),
            ("Weight × standard deviation", sizes, 1.1 * abs(sizes[choices]).max()),
        ]
        for panel, (title, values, end) in zip(panels, charts, strict=True):
            across = Axis("", -end, end, ticks={0: "0"})
            row_axes(panel, title, across, len(choices), rows.name_width, NOTE_WIDTH)
            for row, k in enumerate(choices):
                rows.draw_bar(panel, row, k, 0, values[k], True, "clue")
                name_row(panel, row, names[k], rows.color(k))
                note_row(panel, row, number(values[k], 2), stressed=False)
            panel.vline(0)

    def reply(k: int) -> str:
        takes = f"{names[k]} takes {number(taken[k])}λ"
        if k == most[0]:
            return f"{takes}, the most of all."
        if abs(alike[k]) > abs(alike[most[0]]):
            return f"{takes}. It is more like {names[j]} than {names[most[0]]} is, but weighs less."
        return f"{takes}. It is less like {names[j]} than {names[most[0]]} is."

    return Prediction(
        question=f"Which of these kept features takes the most from the pull of {names[j]}?",
        draw=draw,
        guess=Pick({names[k]: reply(k) for k in choices}, right=names[most[0]]),
        truth="What a feature takes grows with both its likeness and its weight.",
        reveal={"feature": names[j], "lam": judgement.lam},
    )
