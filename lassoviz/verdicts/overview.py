"""What is said of a fit as a whole: whether it predicts, and how it was made."""

import numpy as np

from lassoviz.data.wording import counted, listed
from lassoviz.maths.checks import Array, Mask
from lassoviz.maths.digits import brief, digits_to_differ
from lassoviz.verdicts.choosing import RULES
from lassoviz.verdicts.fitting import Fitting
from lassoviz.verdicts.judgement import Judgement
from lassoviz.verdicts.phrases import in_lambdas

RECENT = 0.9  # the recent past starts this far through the past
CAVEAT = (
    'A zero does not mean "unrelated": only that, beside the kept features, '
    "a straight-line effect was not worth its penalty."
)


def title(judgement: Judgement) -> str:
    fitting = judgement.fitting
    kept, features = f"{len(judgement.kept):,}", counted(judgement.problem.p, "feature")
    if 1 < len(fitting.variables) < judgement.problem.p and judgement.kept.size:
        used = {fitting.variable_of[j].name for j in judgement.kept.tolist()}
        features += f", from {len(used):,} of {counted(len(fitting.variables), 'column')},"
    return f"The {method(fitting)} keeps {kept} of {features} to predict {fitting.target.subject}"


def method(fitting: Fitting) -> str:
    return "Lasso" if fitting.objective.l1_ratio == 1 else "elastic net"


def held_out(judgement: Judgement) -> dict[str, float]:
    """Scores on rows that were held out in turn; none if they cannot be had, or trusted."""
    fitting = judgement.fitting
    if fitting.terms.unexplained or fitting.obstacle_to_validation:
        return {}
    return dict(fitting.cv.scores(judgement.lam))


def performance(judgement: Judgement, scores: dict[str, float]) -> str:
    """Whether the model predicts anything; or, if nothing is kept, why that is so."""
    fitting = judgement.fitting
    if fitting.terms.unexplained:
        return ""
    if judgement.is_empty:
        return emptiness(judgement)
    if not scores:
        return f"Whether it predicts new rows is not known: {fitting.obstacle_to_validation}."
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
    """Whether ordered folds do better at λ than by repeating the latest value, or recent mean."""
    y, weights, predictions = (
        fitting.design.y,
        fitting.problem.row_weights,
        fitting.cv.held_out(lam),
    )
    errors = np.zeros(3)
    for split in fitting.cv.splits:
        past, test = split.train_rows(len(y)), split.test
        recent = [past[times[past] >= np.quantile(times[past], start)] for start in (1, RECENT)]
        guesses = [predictions[test], *(y[rows].mean() for rows in recent)]
        errors += [weights[test] @ (y[test] - guess) ** 2 for guess in guesses]
    return bool(errors[0] < errors[1:].min())


def doubt(judgement: Judgement) -> str:
    """A warning, if the model has features but cannot be shown to predict."""
    fitting, lam = judgement.fitting, judgement.lam
    if judgement.is_empty or fitting.obstacle_to_validation:
        return ""
    if not beats_guessing(fitting, lam):
        return (
            f"The model does not clearly beat {guess(fitting)} on held-out rows, "
            "so what it keeps may be noise."
        )
    times = fitting.splitting.times
    if times is not None and not beats_carrying_forward(fitting, lam, times):
        return (
            f"Carrying forward the latest values of {fitting.target.name} predicts better than "
            "the model does, so what it keeps may only be drifting alongside."
        )
    return ""


def emptiness(judgement: Judgement) -> str:
    fitting, lam, top = judgement.fitting, judgement.lam, judgement.problem.lam_max
    if judgement.rule:
        margin = " by more than a standard error" if fitting.cv.lam_best < lam else ""
        return f"Nothing beat {guess(fitting)} on held-out rows{margin}."
    if not top:
        return "No feature has any straight-line link with the target, so none is kept at any λ."
    if judgement.is_overlooked.any():
        return "The model keeps nothing, though the exact Lasso on these rows does."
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


def setting(judgement: Judgement) -> str:
    """The rows, the scaling and λ, in a sentence."""
    fitting, objective = judgement.fitting, judgement.fitting.objective
    rows = counted(
        judgement.problem.n, "row" if objective.sample_weight is None else "weighted row"
    )
    columns = "standardized columns" if fitting.standardize else "columns that are not standardized"
    if fitting.terms.is_of_model and not fitting.standardize:
        columns = "the columns as your model saw them"
    mixture = f", with l1_ratio = {objective.l1_ratio:g}" if objective.l1_ratio < 1 else ""
    lam = fitting.terms.setting.beside_lambda(judgement.lam, 4)
    if judgement.rule:
        lam += f", {RULES[judgement.rule].words} in cross-validation on {fitting.folds_words}"
    return f"Fitted to {rows} and {columns}{mixture}, at {lam}."


def alternative(judgement: Judgement) -> str:
    """What the best λ would keep, if the cautious one was chosen."""
    fitting = judgement.fitting
    if judgement.rule != "1se" or fitting.cv.lam_best == judgement.lam:
        return ""
    best = Judgement.at(fitting, "best")
    change = difference(fitting, judgement.is_kept, best.is_kept)
    return f"The best, {fitting.terms.setting.beside_lambda(best.lam, 4)}, {change}."


def difference(fitting: Fitting, before: Mask, after: Mask) -> str:
    """'would add a and drop b', or 'would keep the same features' if only copies swap."""
    added, dropped = after & ~fitting.with_copies(before), before & ~fitting.with_copies(after)
    changes = [
        f"{verb} {listed(fitting.names[j] for j in np.flatnonzero(changed))}"
        for verb, changed in [("add", added), ("drop", dropped)]
        if changed.any()
    ]
    return "would " + (", and ".join(changes) or "keep the same features")


def pull_rule(judgement: Judgement) -> str:
    objective = judgement.fitting.objective
    wall = "λ" if objective.l1_ratio == 1 else in_lambdas(objective.l1_ratio, 1)
    return (
        f"A feature's pull is how fast the {judgement.fitting.target.error} falls as its weight "
        f"moves; the weight stays at zero until the pull reaches {wall}."
    )
