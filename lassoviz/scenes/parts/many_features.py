"""The data that a many-feature figure is about: the reader's own, or the diabetes data."""

from abc import abstractmethod
from collections.abc import Sequence

from numpy.typing import ArrayLike

from lassoviz.data.examples import diabetes
from lassoviz.maths.checks import Array, checked_data
from lassoviz.scenes.scene import Scene

ROUNDING = 1e-12


def named_data(
    X: ArrayLike | None, y: ArrayLike | None, names: Sequence[str] | None
) -> tuple[Array, Array, list[str]]:
    """The reader's X and y, centred, or else the diabetes data; and the columns' names."""
    if X is None and y is None:
        X, y = diabetes()
    elif X is None or y is None:
        raise ValueError("give both X and y, or neither for the diabetes data")
    names = getattr(X, "columns", None) if names is None else names
    X, y = checked_data(X, y)
    if names is None:
        ours = diabetes()
        is_ours = {row.tobytes() for row in X} <= {row.tobytes() for row in ours.X}
        names = ours.names if is_ours else [f"x{j}" for j in range(X.shape[1])]
    words = [" ".join(str(name).split()) for name in names]
    if len(set(words)) != X.shape[1] or len(words) != X.shape[1]:
        raise ValueError(f"X has {X.shape[1]} columns, so it needs that many different names")
    return centred(X), centred(y), words


def centred(values: Array) -> Array:
    """Each column less its mean, which stands for an intercept. Centred data is left untouched."""
    means = values.mean(axis=0)
    return values if (abs(means) <= ROUNDING * values.std(axis=0)).all() else values - means


class ManyFeatures(Scene):
    """A scene about the reader's X and y, or else about the diabetes data."""

    intercept = True

    def __init__(
        self,
        X: ArrayLike | None = None,
        y: ArrayLike | None = None,
        names: Sequence[str] | None = None,
    ) -> None:
        self.X, self.y, self.names = named_data(X, y, names)
        name = getattr(y, "name", None)
        self.target = "y" if name is None else " ".join(str(name).split())
        self.prepare()

    @abstractmethod
    def prepare(self) -> None:
        """Declare the controls, and work out whatever does not depend on them."""
