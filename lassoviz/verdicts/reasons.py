"""Each verdict in plain words, worked out from the numbers."""

from lassoviz.data.wording import listed
from lassoviz.maths.digits import brief
from lassoviz.verdicts.judgement import Judgement, Rival
from lassoviz.verdicts.phrases import in_lambdas, ratio


def reason(judgement: Judgement, j: int) -> str:
    """Why feature j was kept or dropped."""
    case = Case(judgement, j)
    verdict = judgement.verdicts[j]
    if verdict == "constant":
        return "It has the same value in every row, so it can explain nothing."
    if verdict in ("twin", "overlooked"):
        return case.twin() if verdict == "twin" else case.overlooked()
    tell = {"kept": case.kept, "scale": case.scale, "covered": case.covered, "weak": case.weak}
    return " ".join(filter(None, [tell[verdict](), case.close_call(), case.outlook()]))


class Case:
    """One feature at one λ. Each method is a sentence or two about it."""

    def __init__(self, judgement: Judgement, j: int) -> None:
        self.judgement, self.fit, self.lam, self.j = judgement, judgement.fit, judgement.lam, j
        self.alone, self.now = float(self.fit.alone[j]), float(judgement.pulls[j])
        self.weight = float(judgement.weights[j])

    def size(self, pull: float) -> str:
        return in_lambdas(abs(pull), self.lam)

    def named(self, rivals: list[Rival]) -> str:
        """'a (correlation 0.90) and b (-0.41)'."""
        return listed(
            f"{self.fit.names[feature]} ({'' if k else 'correlation '}{ratio(correlation)})"
            for k, (feature, correlation, _) in enumerate(rivals)
        )

    def twin(self) -> str:
        twins = self.fit.twins[self.j]
        names = listed((self.fit.names[k] for k in twins), most=3)
        holders = [self.fit.names[k] for k in twins[self.judgement.is_kept[twins]]]
        if holder := listed(["this one"] * bool(self.weight) + holders, most=3):
            fate = f"The weight went to {holder}."
        else:
            fate = f"Here none is kept, at a pull of {self.size(self.now)}."
        return (
            f"Interchangeable with {names}: they are perfectly correlated, so any choice "
            f"between them is arbitrary. {fate}"
        )

    def overlooked(self) -> str:
        return (
            f"Its pull is {self.size(self.now)}, so it should not be zero: "
            "the exact Lasso on these rows keeps it."
        )

    def kept(self) -> str:
        if not self.lam:
            return "With λ = 0 this is least squares, and nothing is shrunk."
        unshrunk = float(self.judgement.unshrunk[self.j])
        if self.weight * unshrunk <= 0:
            change = "Its sign is fragile"
        elif (lost := 100 * (1 - self.weight / unshrunk)) < 0:
            change = "Not shrunk, as it takes up what the others lost"
        else:
            share = "under 1%" if lost < 1 else "over 99%" if lost > 99 else f"{lost:.0f}%"
            change = f"Shrunk by {share}"
        theirs = brief(unshrunk * self.fit.units.slopes[self.j])
        words = f"{change}: least squares on the kept features gives {theirs}. {self.company()}"
        return words.strip()

    def company(self) -> str:
        """Whether a kept feature owes its place, or its sign, to the others."""
        helpers = self.judgement.rivals(self.j)
        if not helpers or (abs(self.alone) > self.lam and self.alone * self.weight > 0):
            return ""
        if abs(self.alone) > self.lam:
            return f"Alone it pulls the other way; its sign is due to {self.named(helpers)}."
        return (
            f"Useful only beside others, chiefly {self.named(helpers)}: "
            f"alone it pulls just {self.size(self.alone)}."
        )

    def scale(self) -> str:
        spreads, kept, fair = self.fit.spreads, self.judgement.kept, self.judgement.standardized
        loudest = kept[spreads[kept].argmax()]
        if fair.kept_up_to_copies[self.j]:
            fate = "keeps it" if fair.is_kept[self.j] else "keeps it or a copy of it"
        else:
            fate = "finds it strong enough on its own, though covered by others"
        words = (
            f"Held back by its scale: its standard deviation is {brief(spreads[self.j])}, against "
            f"{brief(spreads[loudest])} for {self.fit.names[loudest]}. Standardized, a Lasso that "
            f"fits as closely {fate}."
        )
        rivals = self.judgement.rivals(self.j)
        if self.judgement.is_strong[self.j] and rivals:
            stand = "stands" if len(rivals) == 1 else "stand"
            return f"{words} As it is, {self.named(rivals)} {stand} in for it."
        return words

    def covered(self) -> str:
        rivals = self.judgement.rivals(self.j)
        left = abs(self.alone) - sum(rival.amount for rival in rivals)
        are_enough = left <= self.lam or len(rivals) in (0, len(self.judgement.kept))
        others = "" if are_enough else ", among others"
        way = " the other way" if self.now * self.alone < 0 < self.lam else ""
        close = ", a close call" if self.judgement.close[self.j] else ""
        return (
            f"Strong enough on its own (pull {self.size(self.alone)}), but covered by "
            f"{self.named(rivals) or 'the kept features'}{others}. "
            f"That leaves {self.size(self.now)}{way}{close}."
        )

    def weak(self) -> str:
        correlation = ratio(float(self.fit.target_correlations[self.j]))
        return (
            f"Too weak, even on its own: its correlation with {self.fit.design.target} is "
            f"{correlation}, for a pull of {self.size(self.alone)}."
        )

    def close_call(self) -> str:
        if not self.judgement.close[self.j] or self.judgement.verdicts[self.j] == "covered":
            return ""
        pull = self.size(float(self.judgement.partial_pulls[self.j]))
        if self.weight:
            return f"A close call: with its weight at zero it would pull only {pull}."
        return f"A close call: beside the others it pulls {pull}."

    def outlook(self) -> str:
        """Where along the path a dropped feature last left, and next enters."""
        if self.weight or self.judgement.exact_weights[self.j]:
            return ""
        changes = self.fit.changes.get(self.j, [])
        n_past = sum(lam > self.lam for lam in changes) // 2 * 2
        ahead = brief(changes[n_past]) if n_past < len(changes) else None
        if not n_past:
            return f"It enters below λ = {ahead}." if ahead else "It never enters, at any λ."
        back = f"returns below {ahead}" if ahead else "does not return"
        return f"It left at λ = {brief(changes[n_past - 1])} and {back}."
