"""A judgement that can be pickled, and read back where there is numpy and nothing else."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from lassoviz.data.variables import Variable, variables_among
from lassoviz.maths.checks import Array
from lassoviz.verdicts.judgement import Judgement


@dataclass(frozen=True)
class NamesOnly:
    """What an encoding knows of the user's columns, without the means to read new rows."""

    variables: Sequence[Variable]
    left_out: Mapping[str, str]

    def apply(self, rows: Any) -> Array:
        raise ValueError("This copy of the fit cannot read new rows")

    def without(self, removed: Iterable[int]) -> "NamesOnly":
        features = {j for variable in self.variables for j in variable.features}
        rest = sorted(features - set(removed))
        return replace(self, variables=variables_among(self.variables, rest))


def portable(judgement: Judgement) -> Judgement:
    """The same verdicts, with no table reader, splitter or model of the user's."""
    fitting, design = judgement.fitting, judgement.fitting.design
    assert design.encoding is not None
    names = NamesOnly(fitting.variables, dict(design.encoding.left_out))
    splitting = fitting.splitting
    if not fitting.obstacle_to_validation:
        pairs = [(split.train_rows(len(design.y)), split.test) for split in fitting.cv.splits]
        splitting = replace(splitting, folds=pairs)
    bare = replace(
        fitting,
        design=replace(design, encoding=names, row_labels=None),
        terms=replace(fitting.terms, to_target=None),
        splitting=splitting,
    )
    return Judgement(bare, judgement.solution, judgement.pulls, judgement.rule)
