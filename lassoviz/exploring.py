"""The explorer: `explain`, live."""

from typing import Any

from lassoviz.data.sources import Data, Target
from lassoviz.figure import Figure
from lassoviz.scenes.explorer.scenes import Explorer
from lassoviz.verdicts.explaining import explain
from lassoviz.verdicts.explanation import Explanation


def explore(
    data: Data | Explanation,
    target: Target = None,
    *arguments: Any,
    feature: object = None,
    resample: bool | None = None,
    **keywords: Any,
) -> Figure:
    """Drag λ and watch every verdict. Takes the arguments of `explain`, or its result.

    feature   the feature or variable to open on; by default, the most surprising zero
    resample  whether to offer resampling; by default, only if it is quick
    """
    if not isinstance(data, Explanation):
        data = explain(data, target, *arguments, resample=resample, **keywords)
    elif target is not None or arguments or keywords:
        raise ValueError("An Explanation is explored as it is; give only `feature` or `resample`")
    chosen: dict[str, Any] = {} if feature is None else {"feature": feature}
    return Figure(Explorer(data, data.resample if resample is None else resample), **chosen)
