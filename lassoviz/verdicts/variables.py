"""Verdicts on the user's own columns, each of which may have become many features."""

from lassoviz.data.design import Design
from lassoviz.data.variables import Variable
from lassoviz.data.wording import counted, listed, position_of, tidy
from lassoviz.maths.digits import brief
from lassoviz.verdicts.fitting import Fitting
from lassoviz.verdicts.judgement import Judgement
from lassoviz.verdicts.reasons import FeatureCase, reason

# A variable has the first of these verdicts that any of its features has.
PRECEDENCE = ["unpenalized", "kept", "overlooked", "twin", "scale", "covered", "weak"]


def named(design: Design, name: object) -> Variable:
    """The variable of this name, in any letter case. A feature counts as a variable of its own."""
    assert design.encoding is not None
    choices = {variable.name: variable for variable in design.encoding.variables}
    for j, feature in enumerate(design.names):
        choices[feature] = Variable(feature, [j])
    left_out = design.encoding.left_out
    if tidy(name) in left_out.keys() - choices.keys():
        raise ValueError(f"{name!r} is no feature: it was left out as {left_out[tidy(name)]}")
    names = list(choices)
    return choices[names[position_of(name, names, "feature")]]


def leading_feature(judgement: Judgement, variable: Variable) -> int:
    """The feature that speaks for a variable: its most telling, or its nearest to being kept.

    A variable is no weaker than the feature that follows the target most closely.
    """
    problem = judgement.problem

    def standing(j: int) -> tuple[float, int, float]:
        verdict = judgement.verdicts[j]
        rank = PRECEDENCE.index(verdict) if verdict in PRECEDENCE else len(PRECEDENCE)
        claims = problem.target_correlations if verdict == "weak" else judgement.pulls
        return abs(judgement.weights[j]) * problem.spreads[j], -rank, abs(claims[j])

    return max(variable.features, key=standing)


def variable_verdict(judgement: Judgement, variable: Variable) -> str:
    j = leading_feature(judgement, variable)
    has_own_weight = judgement.is_kept[j] and len(variable.features) > 1
    return "kept" if has_own_weight and judgement.verdicts[j] == "twin" else judgement.verdicts[j]


def variable_reason(judgement: Judgement, variable: Variable) -> str:
    j, count = leading_feature(judgement, variable), len(variable.features)
    if count == 1 and judgement.is_kept[j]:
        return f"Its weight is {brief(judgement.own_weights[j])}. {reason(judgement, j)}"
    if count == 1 or judgement.fitting.terms.unexplained:
        return reason(judgement, j)
    part = "level" if variable.levels else "feature"
    if not judgement.is_kept[j]:
        example = f"Take {judgement.fitting.names[j]}. {reason(judgement, j)}"
        return f"Not one of its {counted(count, part)} is kept. {example}"
    labels = dict(zip(variable.features, map(quoted, variable.levels), strict=False))
    name = {k: labels.get(k, judgement.fitting.names[k]) for k in variable.features}
    kept = [k for k in judgement.ranking[: len(judgement.kept)].tolist() if k in name]
    weights = listed(f"{name[k]} ({brief(judgement.own_weights[k])})" for k in kept)
    have = "has" if len(kept) == 1 else "have"
    sentences = [f"{len(kept):,} of its {counted(count, part)} {have} a weight: {weights}."]
    if variable.levels and (zeros := baseline_levels(judgement, variable)):
        sentences.append(f"The baseline is {listed(map(quoted, zeros), most=4)}.")
    case = FeatureCase(judgement, j)
    sentences.append(case.tie() if judgement.problem.penalized[j] else case.unpenalized())
    return " ".join(filter(None, sentences))


def quoted(level: str) -> str:
    return f'"{level}"'


def baseline_levels(judgement: Judgement, variable: Variable) -> list[str]:
    """The levels from which a variable's weights are measured."""
    pairs = zip(variable.features, variable.levels, strict=True)
    zeros = [level for j, level in pairs if not judgement.is_kept[j]]
    return zeros if variable.baseline is None else [variable.baseline, *zeros]


def level_of(variable: Variable, j: int) -> str:
    return variable.levels[list(variable.features).index(j)]


def step(fitting: Fitting, j: int) -> str:
    """What feature j's weight is for: 'unit of age', or 'sex being male'."""
    variable = fitting.variable_of[j]
    if variable.levels:
        return f"{variable.name} being {level_of(variable, j)}"
    return fitting.terms.units.steps[j] or f"unit of {fitting.names[j]}"
