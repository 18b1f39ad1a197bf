"""An answer for a colleague: two sentences that need no Lasso, and then the working."""

from lassoviz.data.variables import Variable
from lassoviz.data.wording import counted, listed
from lassoviz.verdicts import overview
from lassoviz.verdicts.judgement import Judgement
from lassoviz.verdicts.performance import doubt
from lassoviz.verdicts.phrases import correlation
from lassoviz.verdicts.reasons import allowance
from lassoviz.verdicts.variables import (
    baseline_levels,
    leading_feature,
    level_of,
    step,
    variable_reason,
    variable_verdict,
)


def paragraph(
    judgement: Judgement, variable: Variable, resampled: bool, cautions: list[str]
) -> str:
    """All that there is to say of one variable, or of one feature."""
    j = leading_feature(judgement, variable)
    plain = [*Opening(judgement, variable).sentences(), other_forms(judgement, variable)]
    working = [variable_reason(judgement, variable)]
    if not judgement.fitting.terms.unexplained:
        if judgement.is_kept[j] and judgement.refit.may_be_luck[j]:
            plain.append("That may be luck: a column of noise could have done as well.")
        plain.append(tried_without_rivals(judgement, variable))
        if resampled and is_up_to_the_rows(judgement, variable):
            plain.append(steadiness(judgement, variable))
        plain.append(doubt(judgement))
        working.append(overview.pull_rule(judgement))
    working.append(overview.setting(judgement))
    if not (judgement.is_kept[j] or judgement.is_baseline[j]):
        working.append(overview.CAVEAT)
    parts = [" ".join(filter(None, plain)), " ".join(["The working.", *working])]
    if cautions:
        parts.append(" ".join(["Take care.", *cautions]))
    return "\n\n".join(parts)


def other_forms(judgement: Judgement, variable: Variable) -> str:
    """A column may reach the model more than once, say as itself and as its square."""
    column = judgement.fitting.variable_of[variable.features[0]]
    others = [k for k in column.features if judgement.is_kept[k] and k not in variable.features]
    if column.levels or not others:
        return ""
    names = listed((judgement.fitting.names[k] for k in others), most=3)
    return f"That is not the whole story of the column: the model uses {names}, made from it."


def is_up_to_the_rows(judgement: Judgement, variable: Variable) -> bool:
    """Whether a resample's keeping it says anything of it, rather than of a rule or a tie."""
    j = leading_feature(judgement, variable)
    column = judgement.fitting.variable_of[j]
    if len(variable.features) == 1 and judgement.has_tied_baseline(column):
        return False
    return judgement.verdicts[j] not in ("unpenalized", "baseline", "constant")


def steadiness(judgement: Judgement, variable: Variable) -> str:
    kept = judgement.kept_in_resamples[:, list(variable.features)].any(axis=1)
    has_twin = any(j in judgement.fitting.twins for j in variable.features)
    who = "it or a copy" if has_twin else "it"
    return (
        f"When the rows are drawn again at random, {kept.size} times over, {who} is kept in "
        f"{kept.mean():.0%} of resamples."
    )


def tried_without_rivals(judgement: Judgement, variable: Variable) -> str:
    j = leading_feature(judgement, variable)
    if judgement.verdicts[j] != "covered":
        return ""
    removed, is_kept = judgement.blockers(j)
    if not removed:
        return ""
    who = "it" if len(variable.features) == 1 else judgement.fitting.names[j]
    if is_kept:
        return f"Refitted without {listed(removed)}, the model does keep {who}."
    return f"Even without {listed(removed)} the model leaves {who} out, as others step in."


class Opening:
    """The two opening sentences, in which there is no λ and no pull."""

    def __init__(self, judgement: Judgement, variable: Variable) -> None:
        self.judgement, self.fitting, self.variable = judgement, judgement.fitting, variable
        self.j = leading_feature(judgement, variable)
        self.name, self.target = variable.name, self.fitting.target
        self.is_whole = len(variable.features) > 1
        self.it = self.fitting.names[self.j] if self.is_whole else "It"

    def sentences(self) -> tuple[str, str]:
        verdict = variable_verdict(self.judgement, self.variable)
        model = f"The model that predicts {self.target.subject}"
        if verdict == "baseline":
            return f"{model} treats {self.name} as a starting point.", self.baseline()
        if verdict == "unpenalized":
            return f"{model} was told to include {self.name}, useful or not.", self.effect()
        if self.judgement.is_kept[self.j]:
            also = f", and could as well have used {self.twins()}" if verdict == "twin" else ""
            return f"{model} uses {self.name}{also}.", self.effect()
        because = {
            "constant": lambda: (
                "It is the same in every row, so there is nothing to learn from it."
            ),
            "unknown": lambda: "The reason cannot be worked out for this model.",
            "twin": self.twin,
            "overlooked": self.overlooked,
            "scale": self.scale,
            "covered": self.covered,
            "weak": self.weak,
        }
        return f"{model} leaves out {self.name}.", because[verdict]()

    def effect(self) -> str:
        judgement, variable = self.judgement, self.fitting.variable_of[self.j]
        weights = judgement.own_weights
        change, size = step(self.fitting, self.j), float(weights[self.j])
        if not size:
            return "It adds nothing to the others that were included, and gets no weight."
        if not variable.levels:
            change = f"each extra {change}"
        elif others := baseline_levels(judgement, variable):
            rest = listed(others, "or") if len(others) <= 3 else f"one of {len(others)} others"
            change = f"{change} rather than {rest}"
        else:  # every level has a weight, and only their differences mean anything
            farthest = max(variable.features, key=lambda k: abs(weights[k] - size))
            change = f"{change} rather than {level_of(variable, farthest)}"
            size -= float(weights[farthest])
        opening = "For example, with" if self.is_whole else "With"
        return f"{opening} all else equal, {change} {self.target.effect(size)}."

    def baseline(self) -> str:
        variable = self.fitting.variable_of[self.j]
        words = f"It needs no weight, as the other values of {variable.name} are measured from it"
        if len(baseline_levels(self.judgement, variable)) > 1:
            words = (
                f"It is pooled with the other values of {variable.name} that do not stand out, "
                "and those that do are measured from that pool"
            )
        if self.judgement.has_tied_baseline(variable):
            return f"{words}; the choice is a tie, and another value would have done as well."
        return f"{words}."

    def twins(self) -> str:
        return listed((self.fitting.names[k] for k in self.fitting.twins[self.j]), "or", most=3)

    def twin(self) -> str:
        twins, it = self.fitting.twins[self.j], self.it
        if kept := [self.fitting.names[k] for k in twins if self.judgement.is_kept[k]]:
            return f"{it} says exactly what {kept[0]} says, and the model happened to take that."
        return self.covered() if self.judgement.is_covered[self.j] else self.weak()

    def overlooked(self) -> str:
        return "It would improve the fit to these rows, so the fitting seems to be unfinished."

    def scale(self) -> str:
        return (
            "Its numbers vary far less than those of other columns, and as the columns were not "
            "put on a common scale, that counts against it."
        )

    def covered(self) -> str:
        names = [self.fitting.names[k] for k in self.judgement.rivals(self.j)]
        if not names or not self.judgement.all_rivals.suffice[self.j]:
            names.append("other kept features" if names else "the kept features")
        return (
            f"{self.it} is related to {self.link()}, but adds "
            f"too little to what the model already learns from {listed(names)}."
        )

    def weak(self) -> str:
        opening = f"Even for {self.it}, the" if self.is_whole else "On its own, its"
        link = f"{opening} link with {self.link()}"
        if self.fitting.is_chance[self.j]:
            rows = counted(self.judgement.problem.n, "row")
            return f"{link} is no more than chance could give in {rows}."
        if not self.judgement.is_empty:
            return f"{link} is too slight for a model this sparing."
        if self.judgement.rule:
            return f"{link} did not clearly help to predict new rows."
        nothing = "only what it must" if self.judgement.kept.size else "nothing"
        return (
            f"{self.it} is related to {self.link()}, but the model "
            f"was set so strictly that it keeps {nothing}."
        )

    def link(self) -> str:
        """'price (correlation 0.43)'."""
        size = correlation(float(self.judgement.problem.target_correlations[self.j]))
        return f"{self.target.subject} (correlation {size}{allowance(self.judgement)})"
