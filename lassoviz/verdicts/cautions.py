"""What a user should know about a fit before trusting its zeros."""

from collections.abc import Iterator

import numpy as np

from lassoviz.maths.digits import brief
from lassoviz.verdicts.judgement import Judgement
from lassoviz.verdicts.overview import difference


def cautions(judgement: Judgement) -> Iterator[str]:
    """What the answer rests on, the weightiest first."""
    fitting = judgement.fitting
    yield from fitting.design.cautions
    if fitting.splitting.note:
        yield fitting.splitting.note
    yield from fitting.target.cautions()
    if not fitting.has_intercept:
        yield (
            "The model has no intercept, so standard deviations and "
            "correlations are measured about zero here, not about the means."
        )
    if not fitting.has_one_scale and not fitting.terms.unexplained:
        yield different_scales(judgement)


def different_scales(judgement: Judgement) -> str:
    fitting, spreads = judgement.fitting, judgement.fitting.penalized_spreads
    least, most = np.where(spreads, spreads, np.inf).argmin(), spreads.argmax()
    words = (
        "The columns are on different scales, and the penalty favours the large ones: "
        f"standard deviations run from {brief(spreads[least])} ({fitting.names[least]}) to "
        f"{brief(spreads[most])} ({fitting.names[most]})."
    )
    if judgement.is_empty:
        return words
    change = difference(fitting, judgement.is_kept, judgement.standardized.is_kept)
    return f"{words} Standardized, the {fitting.method} that fits as closely {change}."
