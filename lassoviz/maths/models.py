"""The Lasso as it is used in practice: with an intercept, and perhaps on unit-variance columns."""

from numpy.typing import ArrayLike

from lassoviz.maths.checks import Array, checked_shapes
from lassoviz.maths.exact.centring import Rows
from lassoviz.maths.paths import Path
from lassoviz.maths.work import Progress, phases


class FittedPath:
    """A path in the data's own units: `X @ path.at(lam) + intercept(lam)` predicts y.

    Its λ and its pulls are those of the problem that was solved, on (X − means) / scales.
    """

    def __init__(self, path: Path, means: Array, y_mean: float, scales: Array) -> None:
        self.path, self.means, self.y_mean, self.scales = path, means, y_mean, scales

    def __repr__(self) -> str:
        return f"FittedPath({self.path})"

    def intercept(self, lam: float) -> float:
        """The prediction where every feature is zero."""
        return self.y_mean - float(self.path.support_at(lam) @ self.means[self.path.support])


def fit_path(
    X: ArrayLike,
    y: ArrayLike,
    standardize: bool = False,
    lam_min: float = 0,
    *,
    intercept: bool = True,
    progress: Progress | None = None,
) -> FittedPath:
    """The exact path with an unpenalized intercept; `standardize` scales to unit variance.

    With `intercept=False` nothing is centred, and scales are measured about zero.
    """
    X, y = checked_shapes(X, y)
    reading, tracing = phases(progress, *X.shape)
    return fit_rows(Rows(X, y, intercept, progress=reading), standardize, lam_min, tracing)


def fit_rows(
    rows: Rows, standardize: bool, lam_min: float, progress: Progress | None
) -> FittedPath:
    """`fit_path` for data that have been checked."""
    problem, means = rows.problem(standardize)
    path = Path(problem, lam_min, progress)
    return FittedPath(path, means[:-1], float(means[-1]), problem.scales)
