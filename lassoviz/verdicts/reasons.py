"""The working behind each verdict, in terms of pulls and λ."""

import math

from lassoviz.data.wording import listed
from lassoviz.maths.digits import brief
from lassoviz.verdicts.judgement import TOLERANCE, Judgement
from lassoviz.verdicts.phrases import correlation, in_lambdas


def reason(judgement: Judgement, j: int) -> str:
    """Why feature j was kept or dropped."""
    if unexplained := judgement.fitting.terms.unexplained:
        return unexplained
    case = FeatureCase(judgement, j)
    sentences = {
        "constant": [case.constant],
        "unpenalized": [case.unpenalized],
        "twin": [case.twin],
        "kept": [case.shrinkage, case.dependence, case.tie, case.close_exit],
        "overlooked": [case.overlooked],
        "baseline": [case.baseline, case.tie, case.entry_point],
        "scale": [case.scale, case.entry_point],
        "covered": [case.covered, case.entry_point],
        "weak": [case.weak, case.entry_point],
    }
    return " ".join(filter(None, (tell() for tell in sentences[judgement.verdicts[j]])))


def link(judgement: Judgement, j: int) -> str:
    """'it has a correlation of 0.43 with price'."""
    fitting, problem = judgement.fitting, judgement.problem
    size = correlation(float(problem.target_correlations[j]))
    return f"it has a correlation of {size} with {fitting.target.subject}{allowance(judgement)}"


def allowance(judgement: Judgement) -> str:
    """', allowing for age and sex' if anything is unpenalized."""
    fitting = judgement.fitting
    exempt = {fitting.variable_of[k].name: None for k in fitting.objective.unpenalized.tolist()}
    return f", allowing for {listed(exempt, most=3)}" if exempt else ""


class FeatureCase:
    """One feature at one λ. Each method is a sentence or two about it."""

    def __init__(self, judgement: Judgement, j: int) -> None:
        self.judgement, self.fitting, self.j = judgement, judgement.fitting, j
        self.lam, self.wall = judgement.lam, judgement.wall
        self.variable = self.fitting.variable_of[j]
        self.alone = float(judgement.problem.alone_pulls[j])
        self.now = float(judgement.settled_pulls[j])
        self.weight = float(judgement.own_weights[j])

    def size(self, pull: float) -> str:
        return in_lambdas(abs(pull), self.lam)

    def pull_now(self) -> str:
        size = self.size(self.now)
        return size if self.wall == self.lam else f"{size}, where it needs {self.size(self.wall)}"

    def named(self, kept: list[int]) -> str:
        """'a (correlation 0.90) and b (-0.41)'."""
        names, rows = self.fitting.names, self.judgement.correlations
        return listed(
            f"{names[k]} ({'' if place else 'correlation '}{correlation(float(rows[k][self.j]))})"
            for place, k in enumerate(kept)
        )

    def constant(self) -> str:
        return "It has the same value in every row, so it can explain nothing."

    def unpenalized(self) -> str:
        return "It is exempt from the penalty, so it is in the model at every λ, useful or not."

    def twin(self) -> str:
        names, twins = self.fitting.names, self.fitting.twins[self.j]
        holders = [names[k] for k in twins[self.judgement.is_kept[twins]]]
        if self.weight:
            holders.insert(0, "this one")
        opening = (
            f"Interchangeable with {listed((names[k] for k in twins), most=3)}: "
            "they are perfectly correlated"
        )
        if self.judgement.is_overlooked[self.j]:
            return f"{opening}. {self.overlooked()}"
        if not holders:
            cause = self.covered() if self.judgement.is_covered[self.j] else self.weak()
            return f"{opening}, and all zero. {cause}"
        if self.wall < self.lam:
            return f"{opening}, so the ridge term shares the weight equally among them."
        return (
            f"{opening}, so any choice between them is arbitrary. "
            f"The weight went to {listed(holders, most=3)}."
        )

    def overlooked(self) -> str:
        is_kept = self.fitting.fitted.path.at(self.lam)[self.j] != 0
        fate = "keeps it" if is_kept else "moves the other weights, and leaves this one at zero"
        return (
            f"Its pull is {self.size(self.now)}, more than a zero can have, so this is not the "
            f"best fit to these rows. The exact {self.fitting.method} {fate}."
        )

    def shrinkage(self) -> str:
        unshrunk, words = float(self.judgement.refit.weights[self.j]), self.fitting.target.refit
        if not self.lam:
            return f"With λ = 0 this is plain {words}, and nothing is shrunk."
        if math.isnan(unshrunk):
            return (
                f"Only the penalty settles its weight: plain {words} has no one finite answer here."
            )
        if math.copysign(1, self.weight) * unshrunk <= 0:
            change = "Its sign is fragile"
        elif (lost := 100 * (1 - self.weight / unshrunk)) < 0:
            change = "Not shrunk, as it takes up what the others lost"
        else:
            share = "under 1%" if lost < 1 else "over 99%" if lost > 99 else f"{lost:.0f}%"
            change = f"Shrunk by {share}"
        return f"{change}: {words} on the kept features gives {brief(unshrunk)}."

    def dependence(self) -> str:
        """Whether a kept feature owes its place, or its sign, to the others."""
        if self.judgement.refit.may_be_luck[self.j]:
            return "It may be luck: alone or beside the others, it does no better than noise might."
        is_strong = self.judgement.is_strong[self.j]
        if is_strong and (self.alone > 0) == (self.judgement.weights[self.j] > 0):
            return ""
        if not (helpers := self.judgement.helpers(self.j)):
            return ""
        if is_strong:
            return f"Alone it pulls the other way; its sign is due to {self.named(helpers)}."
        return (
            f"Useful only beside others, chiefly {self.named(helpers)}: "
            f"alone it pulls just {self.size(self.alone)}."
        )

    def close_exit(self) -> str:
        """Where a kept feature would go, if that is near."""
        change = self.judgement.close_change(self.j)
        if change is None:
            return ""
        is_entry = self.judgement.knots.changes[self.j].index(change) % 2 == 0
        side = "above" if is_entry else "below"
        return f"A close call: it is zero {side} {self.place(change)}{self.other_folds()}."

    def baseline(self) -> str:
        judgement, variable = self.judgement, self.variable
        kept = [self.fitting.names[k] for k in variable.features if judgement.is_kept[k]]
        measured = f"the weight{'s' if len(kept) > 1 else ''} of {listed(kept, most=3)}"
        verb = "are" if len(kept) > 1 else "is"
        if len(kept) == len(variable.features) - 1 and variable.baseline is None:
            return f"The baseline of {variable.name}: {measured} {verb} measured from it."
        return (
            f"Part of the baseline of {variable.name}, from which {measured} {verb} measured. "
            f"It stands out too little from the rest: it pulls {self.pull_now()}."
        )

    def tie(self) -> str:
        if not self.judgement.has_tied_baseline(self.variable):
            return ""
        return (
            "Which level is the baseline is a tie: another choice fits as well at the same "
            "penalty. Only the differences between levels are settled."
        )

    def scale(self) -> str:
        judgement, names = self.judgement, self.fitting.names
        spreads = judgement.problem.spreads
        fair = judgement.standardized
        largest = judgement.kept[self.fitting.penalized_spreads[judgement.kept].argmax()]
        if self.fitting.with_copies(fair.is_kept)[self.j]:
            fate = "keeps it" if fair.is_kept[self.j] else "keeps it or a copy of it"
        else:
            fate = "finds it strong enough on its own, though covered by others"
        words = (
            f"Held back by its scale: its standard deviation is {brief(spreads[self.j])}, against "
            f"{brief(spreads[largest])} for {names[largest]}. Standardized, the "
            f"{self.fitting.method} that fits as closely {fate}."
        )
        if judgement.is_strong[self.j] and (rivals := judgement.rivals(self.j)):
            stand = "stands" if len(rivals) == 1 else "stand"
            return f"{words} As it is, {self.named(rivals)} {stand} in for it."
        return words

    def covered(self) -> str:
        rivals = self.judgement.rivals(self.j)
        others = (
            ", among others" if rivals and not self.judgement.all_rivals.suffice[self.j] else ""
        )
        way = ", the other way" if self.lam and (self.now > 0) != (self.alone > 0) else ""
        return (
            f"Strong enough on its own (pull {self.size(self.alone)}), but covered by "
            f"{self.named(rivals) or 'the kept features'}{others}. "
            f"Beside the kept features it pulls only {self.pull_now()}{way}."
        )

    def weak(self) -> str:
        judgement, its_link = self.judgement, link(self.judgement, self.j)
        if self.fitting.is_chance[self.j]:
            opening = f"No more than chance on its own: {its_link}, which noise could match."
            if judgement.is_empty:
                return opening
            return f"{opening} Beside the kept features it pulls {self.pull_now()}."
        if judgement.is_empty:
            feature = "penalized feature" if judgement.kept.size else "feature"
            return f"The penalty is too high for any {feature} to be kept, though {its_link}."
        return (
            f"Not enough for this penalty, even on its own: {its_link}, "
            f"for a pull of {self.size(self.alone)}."
        )

    def entry_point(self) -> str:
        """Where along the path a dropped feature last left, and next enters."""
        judgement = self.judgement
        if judgement.is_baseline[self.j] and judgement.has_tied_baseline(self.variable):
            return ""
        changes = judgement.knots.changes.get(self.j, [])
        n_past = sum(lam > self.lam for lam in changes)
        if n_past % 2:  # only another solver's zero can lie beyond an entry
            n_past -= 1
            if changes[n_past] > (1 + TOLERANCE) * self.lam:
                return f"The exact {self.fitting.method} at this λ keeps it."
        if n_past < len(changes):
            ahead = f"{'returns' if n_past else 'enters'} below {self.place(changes[n_past])}"
        elif judgement.is_baseline[self.j]:
            return ""
        elif end := float(judgement.knots.lambdas[-1]):
            ahead = f"is still zero at {self.place(end)}"
        elif self.ends_as_baseline():
            ahead = f"ends as the baseline of {self.variable.name}, whose other levels all enter"
        else:
            ahead = "does not return" if n_past else "never enters, at any λ"
        fate = f"left at {self.place(changes[n_past - 1])} and {ahead}" if n_past else ahead
        if judgement.close_change(self.j) is None:
            return f"It {fate}."
        return f"A close call: it {fate}{self.other_folds()}."

    def ends_as_baseline(self) -> bool:
        """Whether it is the only level that is zero at the end of the path."""
        changes = self.judgement.knots.changes
        zeros = [k for k in self.variable.features if len(changes.get(k, [])) % 2 == 0]
        return len(self.variable.levels) > 1 and zeros == [self.j] and not self.variable.baseline

    def place(self, lam: float) -> str:
        return self.fitting.terms.setting.beside_lambda(lam)

    def other_folds(self) -> str:
        return ", and other folds could well choose such a λ" if self.judgement.rule else ""
