"""No compromise: the Lasso's weight reaches zero, and ridge's never does."""

import numpy as np

from lassoviz.maths.univariate import Univariate
from lassoviz.scenes.axis import Axis
from lassoviz.scenes.controls import Coordinates, Points, State, even_stops, lambda_slider
from lassoviz.scenes.lettering import text_width
from lassoviz.scenes.panel import LineEnd, Panel
from lassoviz.scenes.parts.one_feature import (
    OneFeature,
    draw_best,
    draw_fit,
    draw_on_path,
    draw_path,
    lambda_axis,
    verdict,
)
from lassoviz.scenes.prediction import Pick, Prediction, Sketch
from lassoviz.scenes.scene import Landmarks
from lassoviz.scenes.style import DATA, INK, RIDGE, SMALL, number, rounded

MOST_DRAGGABLE = 2000


class FitAndPath(OneFeature):
    """The dots and their trendline, beside the weight at every λ."""

    title = "Turn λ up, and the weight falls to zero and stays there"

    def backdrop(self, fit: Panel, path: Panel) -> None:
        self.draw_models(fit, path)
        draw_path(path, self.dots)

    def draw_models(self, fit: Panel, path: Panel) -> None:
        """Both panels with the three landmark models, and as yet no path between them."""
        names = {lam: f"λ = {number(lam)}" for lam, _ in self.models()}
        margin = 16 + max(text_width(words, SMALL) for words in names.values())
        self.fit_backdrop(fit, "The dots and their trendline", right=margin)
        self.path_axes(path, "The regularization path")
        xs = np.array([fit.x.start, fit.x.end])
        ends: list[LineEnd] = []
        for lam, color in self.models():
            w = self.dots.weight(lam)
            fit.line(xs, w * xs, color=color, dash="dashed", width=1.6, name="landmark fits")
            ends.append((w * fit.x.end, names[lam], {"color": color}))
            path.ring(lam, w, color=color, width=15, name="landmarks")
            if lam:
                below = -18 * self.side
                path.text(lam, w, names[lam], 4, below, color=color, size=SMALL, align="right")
            else:
                path.text(lam, w, names[lam], 16, 0, color=color, size=SMALL)
        fit.label_ends(fit.x.end, ends)

    def draw(self, fit: Panel, path: Panel, lam: float) -> str:
        w = self.dots.weight(lam)
        draw_fit(fit, w)
        draw_on_path(path, lam, w)
        return f"{verdict(self.dots.threshold, lam, w)} {self.trendline(w)}"

    def trendline(self, w: float) -> str:
        x, y = self.dots.x_name, self.dots.y_name
        if w == 0:
            return f"The trendline is flat: {x} is ignored."
        return f"The trendline is {y} = {number(w)}{x if x == 'x' else f' × {x}'}."

    def prediction(self) -> Prediction | None:
        if not self.dots.threshold:
            return None
        return Prediction(
            "Here are three points on the path. Draw the whole path through them.",
            self.draw_models,
            Sketch(1, "If you drew a gentle landing, that is how a compromise would look."),
            "The path is a straight line. It hits zero at full speed, at λ ≈ "
            f"{number(self.dots.threshold, 4)}, and stays there.",
        )


class LassoAndRidge(OneFeature):
    """Both penalties on the same dots and the same axes."""

    title = "Ridge keeps on compromising; the Lasso walks away"

    def __init__(self, dots: Univariate | None = None) -> None:
        super().__init__(dots)
        self.far = 2 * self.top
        self.controls = [self.slider(self.mild, self.far)]

    def backdrop(self, fit: Panel, path: Panel) -> None:
        self.fit_backdrop(fit, "Two trendlines", right=50)
        self.path_backdrop(path, "Two paths", self.far)
        lams = np.linspace(0, path.x.end, 121)
        ridge = self.dots.ridge_weight(lams)
        path.line(lams, ridge, color=RIDGE, dash="dashed", width=2.4, name="ridge path")

    def draw(self, fit: Panel, path: Panel, lam: float) -> str:
        lasso, ridge = self.dots.weight(lam), self.dots.ridge_weight(lam)
        draw_fit(fit, ridge, RIDGE, "dashed", name="ridge fit")
        draw_fit(fit, lasso)
        draw_best(path, lam, lasso, lasso, name="on path")
        path.marker(lam, ridge, color=RIDGE, width=11, name="ridge")
        ends: list[LineEnd] = []
        for row, (name, w, color) in enumerate((("ridge", ridge, RIDGE), ("Lasso", lasso, INK))):
            ends.append((w * fit.x.end, name, {"color": color, "bold": True}))
            up = 0.5 + self.side * (0.22 - 0.1 * row)
            words = f"{name} {number(w)}"
            path.note(0.99, up, words, color=color, bold=True, align="right", backing=False)
        fit.label_ends(fit.x.end, ends)
        ending = "ever smaller, but never zero" if self.dots.Dxy else "zero only as Dxy is zero"
        said = verdict(self.dots.threshold, lam, lasso, "the Lasso's w*")
        return f"{said} Ridge's is {number(ridge)}: {ending}."


class DragTheDots(OneFeature):
    """Move the data, and see Dxy and the threshold follow."""

    title = "The data sets the threshold: it is always 2|Dxy|"

    def __init__(self, dots: Univariate | None = None) -> None:
        super().__init__(dots)
        x, y = self.dots.x, self.dots.y
        if len(x) > MOST_DRAGGABLE:
            raise ValueError(
                f"at most {MOST_DRAGGABLE} dots can be dragged, and there are {len(x)}"
            )
        strays = np.where(x > np.quantile(x, 0.92), -y, y)
        weaker = y - 0.6 * self.dots.weight(0) * x
        shapes = {"as given": y, "flipped": -y, "weaker trend": weaker, "a few strays": strays}
        self.tallest = 1.2 * float(abs(np.r_[y, weaker]).max())
        presets = {
            words: tuple(zip(x.tolist(), ys.tolist(), strict=True)) for words, ys in shapes.items()
        }
        marks = {number(lam): lam for lam in (0.0, self.mild, self.strong)}
        self.controls = [
            lambda_slider(self.mild, even_stops(0, self.top), marks),
            Points("points", "dots", 0, presets),
        ]

    def backdrop(self, fit: Panel, path: Panel, title: str = "Drag any dot") -> None:
        self.fit_axes(fit, title, y=np.array([-self.tallest, self.tallest]))
        largest = rounded(1.4 * self.unit)
        path.axes("The path", lambda_axis(self.top), Axis("best weight w*", -largest, largest))

    def landmarks(self, state: State) -> Landmarks:
        return {"lam": {"threshold": Univariate(*np.transpose(state["points"])).threshold}}

    def draw(self, fit: Panel, path: Panel, lam: float, points: Coordinates) -> str:
        dots = Univariate(*np.transpose(points))
        w = dots.weight(lam)
        fit.dots(dots.x, dots.y, color=DATA, width=7, name="data")
        draw_fit(fit, w)
        fit.note(0.03, 0.96 if dots.Dxy >= 0 else 0.04, f"Dxy = {number(dots.Dxy, 4)}", bold=True)
        draw_path(path, dots)
        draw_on_path(path, lam, w)
        sums = f"Dxy = {number(dots.Dxy, 4)}, and the threshold is twice its size."
        return f"{sums} {verdict(dots.threshold, lam, w)}"

    def prediction(self) -> Prediction | None:
        dots, lift = self.dots, rounded(self.tallest / 4, 1)
        near, far = int(abs(dots.x).argmin()), int(np.argmax(dots.x * self.side))
        if not 0 < 2 * abs(dots.x[near]) * lift < dots.threshold:
            return None
        if dots.x[far] * self.side <= abs(dots.x[near]):
            return None
        by_near, by_far = (number(2 * abs(dots.x[i]) * lift, 2) for i in (near, far))

        def draw(fit: Panel, path: Panel) -> None:
            self.backdrop(fit, path, "Lift one dot")
            fit.dots(dots.x, dots.y, color=DATA, width=7)
            for i, letter in ((far, "A"), (near, "B")):
                x, y = dots.x[i], dots.y[i]
                fit.dots(x, y, width=9)
                fit.arrow(x, y, x, y + lift, width=2)
                fit.text(x, y + lift, letter, dx=-9, bold=True, align="right")
            draw_path(path, dots)

        replies = {
            "A": "The further out a dot is, the more it says about the slope.",
            "B": "It is the most central, but near x = 0 a dot says little about a slope.",
            "Both the same": "They would count the same for an average, but not for a slope.",
        }
        return Prediction(
            f"Lift dot A or dot B by {number(lift)}. Which moves the path's corner more?",
            draw,
            Pick(replies, "A"),
            f"A moves the corner by {by_far}, and B by only {by_near}.",
        )
