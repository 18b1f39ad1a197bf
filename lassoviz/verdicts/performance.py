"""Whether a fit predicts anything, which is the first thing to know about it."""

import numpy as np

from lassoviz.maths.checks import Array
from lassoviz.maths.digits import brief, digits_to_differ
from lassoviz.verdicts.fitting import Fitting
from lassoviz.verdicts.judgement import Judgement

RECENT = 0.9  # the recent past starts this far through the past
UNLIKE = 0.05  # of the held-out error: a fit whose error differs by more has other scores


def held_out(judgement: Judgement) -> dict[str, float]:
    """Scores on rows that were held out in turn; none if they cannot be had, or trusted."""
    fitting = judgement.fitting
    if fitting.terms.unexplained or obstacle_to_scores(judgement):
        return {}
    cv = fitting.cv
    return dict(cv.scores(min(judgement.lam, float(cv.fold_lambda_max.max()))))


def obstacle_to_scores(judgement: Judgement) -> str:
    """The folds are fitted exactly, so they cannot speak for a model that is far from exact."""
    fitting, problem = judgement.fitting, judgement.problem
    if fitting.obstacle_to_validation or not fitting.terms.is_of_model:
        return fitting.obstacle_to_validation
    gap = abs(problem.deviance(judgement.solution) - fitting.fitted.deviance(judgement.lam))
    error = np.interp(judgement.lam, fitting.cv.lambdas[::-1], fitting.cv.error[::-1])
    if gap <= UNLIKE * problem.n * error:
        return ""
    return f"it is far from the exact {fitting.method} on these rows, which is what folds can test"


def performance(judgement: Judgement, scores: dict[str, float]) -> str:
    """Whether the model predicts anything; or, if nothing is kept, why that is so."""
    fitting = judgement.fitting
    if fitting.terms.unexplained:
        return ""
    if judgement.is_empty and not (judgement.kept.size and scores):
        return emptiness(judgement)
    if not scores:
        return f"Whether it predicts new rows is not known: {obstacle_to_scores(judgement)}."
    sentences = [f"On held-out rows {fitting.target.performance(scores)}.", doubt(judgement)]
    if fitting.target.is_nearly_perfect(scores) and not fitting.design.cautions:
        sentences.append("That is all but perfect: check that no column gives the answer away.")
    return " ".join(filter(None, sentences))


def guess(fitting: Fitting) -> str:
    """What the penalized features have to beat."""
    has_exempt = fitting.objective.unpenalized.size
    return "using the unpenalized features alone" if has_exempt else fitting.target.guess


def beats_guessing(fitting: Fitting, lam: float) -> bool:
    """Whether the folds do better at λ than at λmax, by more than a standard error of the gain."""
    cv = fitting.cv
    errors = [np.interp(lam, cv.lambdas[::-1], fold[::-1]) for fold in cv.fold_errors]
    gains = cv.fold_errors[:, 0] - errors
    return bool(gains.mean() > gains.std(ddof=1) / len(gains) ** 0.5)


def beats_carrying_forward(fitting: Fitting, lam: float, times: Array) -> bool:
    """Whether ordered folds do better at λ than by the latest value, recent mean or trend of y."""
    y, weights, predictions = (
        fitting.design.y,
        fitting.problem.row_weights,
        fitting.cv.held_out(lam),
    )
    steps, errors = np.unique(times, return_inverse=True)[1], np.zeros(4)
    for split in fitting.cv.splits:
        past, test = split.train_rows(len(y)), split.test
        now, centred = steps[past].max(), steps[past] - steps[past].mean()
        latest, recent = (y[past[steps[past] >= share * now]].mean() for share in (1, RECENT))
        slope = centred @ y[past] / (centred @ centred or 1.0)
        guesses = [predictions[test], latest, recent, latest + slope * (steps[test] - now)]
        errors += [weights[test] @ (y[test] - guess) ** 2 for guess in guesses]
    return bool(errors[0] < errors[1:].min())


def doubt(judgement: Judgement) -> str:
    """A warning, if the model has chosen no features, or cannot be shown to predict by them."""
    fitting, lam = judgement.fitting, judgement.lam
    if judgement.is_empty:
        return emptiness(judgement)
    if obstacle_to_scores(judgement):
        return ""
    if not beats_guessing(fitting, lam):
        return (
            f"The model does not clearly beat {guess(fitting)} on held-out rows, "
            "so what it keeps may be noise."
        )
    times = fitting.splitting.times
    if times is not None and not beats_carrying_forward(fitting, lam, times):
        return (
            f"Carrying forward the latest values of {fitting.target.name}, or their trend, "
            "predicts better than the model does, so what it keeps may only be drifting alongside."
        )
    return ""


def emptiness(judgement: Judgement) -> str:
    fitting, lam, top = judgement.fitting, judgement.lam, judgement.problem.lam_max
    if judgement.kept.size and not (fitting.penalized_spreads * ~judgement.is_baseline).any():
        return "Every feature is unpenalized, so there was nothing to choose."
    if judgement.rule:
        margin = " by more than a standard error" if fitting.cv.lam_best < lam else ""
        return f"Nothing beat {guess(fitting)} on held-out rows{margin}."
    if not top:
        return "No feature has any straight-line link with the target, so none is kept at any λ."
    if judgement.is_overlooked.any():
        return f"The model keeps nothing, though the exact {fitting.method} on these rows does."
    setting = fitting.terms.setting
    digits = digits_to_differ(setting.value(lam), setting.value(top), least=3)
    side = "below" if setting.runs_backwards else "above"
    place = (
        f"is {side} {brief(setting.value(top), digits)}," if lam > top * (1 + 1e-9) else "is just"
    )
    every = "every penalized weight" if fitting.objective.unpenalized.size else "everything"
    words = f"{setting.words(lam, digits)} {place} where {every} is zero."
    if fitting.obstacle_to_validation:
        return words
    if beats_guessing(fitting, fitting.cv.lam_1se):
        return f"{words} Cross-validation would choose {setting.words(fitting.cv.lam_1se)}."
    return f"{words} With a lighter penalty too, nothing clearly beat {guess(fitting)}."
