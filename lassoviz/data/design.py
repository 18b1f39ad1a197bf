"""A table made ready to fit. Like `variables`, this loads with numpy alone."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from lassoviz.data.variables import Encoder, Outcomes
from lassoviz.maths.checks import Array, Indices

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False)
class Design:
    """Finite numbers in the data's own units: a named column of X for each feature."""

    X: Array
    y: Array
    names: list[str]
    target: str
    notes: list[str]  # routine decisions
    cautions: list[str] = field(default_factory=list)  # what may change the answer, worst first
    outcomes: Outcomes | None = None  # if y is 1 for yes and 0 for no
    encoding: Encoder | None = None
    # Each of the rest has an entry for every row of X.
    sample_weight: Array | None = None
    groups: Indices | None = None
    fold_labels: Indices | None = None
    dates: Array | None = None  # only their order means anything
    dated_by: str = ""
    rows: Indices | None = None  # positions in the table as it was given
    row_labels: "pd.Index[Any] | None" = None

    def without(self, removed: Sequence[int]) -> "Design":
        """The same rows, with some features taken away."""
        rest = np.delete(np.arange(len(self.names)), list(removed))
        names = [self.names[j] for j in rest]
        encoding = self.encoding and self.encoding.without(removed)
        return replace(self, X=self.X[:, rest], names=names, encoding=encoding)
