"""What is said of a fit as a whole: what it keeps, and how it was made."""

import numpy as np

from lassoviz.data.wording import counted, listed
from lassoviz.maths.checks import Mask
from lassoviz.verdicts.choosing import RULES
from lassoviz.verdicts.fitting import Fitting
from lassoviz.verdicts.judgement import Judgement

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
    return f"The {fitting.method} keeps {kept} of {features} to predict {fitting.target.subject}"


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
    wall = "λ" if objective.l1_ratio == 1 else f"{objective.l1_ratio:g}λ"
    return (
        f"A feature's pull is how fast the {judgement.fitting.target.error} falls as its weight "
        f"moves; the weight stays at zero until the pull reaches {wall}."
    )
