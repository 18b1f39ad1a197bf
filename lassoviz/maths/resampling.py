"""The bootstrap: how would the path have come out on slightly different rows?"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from lassoviz.maths.checks import checked_count, checked_shapes
from lassoviz.maths.exact.knots import Knots
from lassoviz.maths.models import fit_path


def bootstrap_paths(
    X: ArrayLike,
    y: ArrayLike,
    count: int = 50,
    standardize: bool = False,
    seed: int = 0,
    *,
    intercept: bool = True,
) -> Iterator[Knots]:
    """The path of each of `count` resamples: as many rows as X has, drawn with replacement."""
    X, y = checked_shapes(X, y)
    rng = np.random.default_rng(seed)
    for _ in range(checked_count(count, "count", least=1)):
        rows = np.sort(rng.integers(len(y), size=len(y)))
        path = fit_path(X[rows], y[rows], standardize, intercept=intercept).path
        # Bare knots, since a Path would keep its copy of the rows alive.
        yield Knots(path.lambdas, path.support, path.support_weights, path.n_features)
