"""Ridge's path beside the Lasso's, compared where the two fit equally well."""

import math

import numpy as np
from numpy.typing import ArrayLike

from lassoviz.maths.checks import Array
from lassoviz.maths.matching import RidgeFits
from lassoviz.maths.paths import Path
from lassoviz.scenes.axis import Axis
from lassoviz.scenes.panel import Panel
from lassoviz.scenes.parts.path_view import OnThePath, PathView
from lassoviz.scenes.prediction import Estimate, Prediction
from lassoviz.scenes.style import number, rounded


class RidgeView(PathView):
    """Ridge's weights, drawn as a path is. It has no knots, and no λ empties it."""

    def __init__(self, path: Path, names: list[str], fits: RidgeFits) -> None:
        super().__init__(path, names)
        lasso_low = self.low
        bends = np.log10(fits.sigma**2 if len(fits.sigma) else [1.0])
        self.fits, self.knots = fits, np.empty(0)
        self.low = 10.0 ** math.floor(max(bends[-1], bends[0] - 6) - 0.5)
        least = fits.matching(path.at(lasso_low))  # the axis must reach the Lasso's lowest match
        if 0 < least < self.low:
            self.low = 10.0 ** math.floor(math.log10(least))
        self.high = self.lam_max = 10.0 ** math.ceil(bends[0] + 2)

    def weights(self, lam: ArrayLike) -> Array:
        return self.fits.at(lam)

    def sign_changes(self) -> dict[int, Array]:
        """For each named feature, every λ at which its weight passes through zero."""
        lams = np.geomspace(self.low, self.high, 600)
        rows = self.weights(lams)
        return {j: lams[1:][rows[1:, j] * rows[:-1, j] < 0] for j in self.features.named}

    def mark_sign_changes(self, panel: Panel) -> None:
        for j, lams in self.sign_changes().items():
            color = self.features.color(j)
            panel.dots(lams, 0, hollow=True, color=color, width=8, name=f"sign change {j}")


class RidgeAndLassoPaths(OnThePath):
    """Both paths, with ridge's λ chosen so that the two models fit equally well."""

    title = "For the same fit, the Lasso keeps a few features and ridge keeps them all"
    size = (760, 360)

    def prepare(self) -> None:
        super().prepare()
        self.fits = RidgeFits(self.X, self.y)
        self.ridge = RidgeView(self.path, self.names, self.fits)
        opening = rounded(0.26 * self.view.lam_max, 1)
        self.controls = [self.view.slider(opening, {number(opening): opening})]

    def backdrop(self, lasso: Panel, ridge: Panel) -> None:
        self.view.backdrop(lasso, "The Lasso")
        self.ridge.backdrop(ridge, "Ridge")
        self.ridge.mark_sign_changes(ridge)

    def draw(self, lasso: Panel, ridge: Panel, lam: float) -> str:
        self.view.draw(lasso, lam)
        match = self.fits.matching(self.path.at(lam))
        if math.isinf(match):
            return f"{self.view.census(lam)} Ridge would need an infinite λ to shrink that far."
        self.ridge.draw(ridge, match)
        kept = f"{np.count_nonzero(self.fits.at(match))} of {len(self.names)}"
        rival = f"Ridge has the same RSS at λ = {number(match)}, and keeps {kept}."
        return f"{self.view.census(lam)} {rival}"

    def prediction(self) -> Prediction:
        changes = self.ridge.sign_changes()
        crossing, count = [j for j in changes if len(changes[j])], len(changes)

        def draw(lasso: Panel, ridge: Panel) -> None:
            self.view.backdrop(lasso, "The Lasso")
            w = self.fits.at(0)
            largest = 1.1 * float(abs(w).max()) or 1.0
            self.features.bar_axes(ridge, "Ridge at λ = 0", Axis("weight", -largest, largest))
            ridge.vline(0)
            for row, j in enumerate(self.features.named):
                self.features.draw_bar(ridge, row, j, 0, w[j], True, "least squares")

        return Prediction(
            f"Raise ridge's λ from zero, and these {count} weights all fade away. "
            "How many of them change sign on the way?",
            draw,
            Estimate(
                "change sign",
                range(count + 1),
                len(crossing),
                tolerance=count // 10,
                too_low="It is called shrinkage, but only the weights as a whole must shrink.",
                too_high="Not so many. It takes correlated features to turn a weight round.",
            ),
            f"It is {len(crossing)} of the {count}: {self.features.listed(crossing)}.",
        )
