"""More features than rows: how high a wall keeps a crowd of bystanders out."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lassoviz.maths.bystanders import MOST_FEATURES, ROWS, Crowd, wall_for
from lassoviz.maths.simulation import REAL
from lassoviz.scenes.axis import Axis
from lassoviz.scenes.controls import Slider, even_stops
from lassoviz.scenes.panel import Panel
from lassoviz.scenes.parts.unknown import draw_unknown
from lassoviz.scenes.prediction import Estimate, Prediction
from lassoviz.scenes.scene import Scene
from lassoviz.scenes.style import BLUE, FAINT, GOLD, INK, LHS, MUTED, RED, RHS, SMALL, number

FEWEST_FEATURES = 10
WILDEST_GUESS = 500  # the question's axis runs this far, so that it gives nothing away
COUNTS = sorted({round(p) for p in np.geomspace(FEWEST_FEATURES, MOST_FEATURES, 201).tolist()})


class Scores(NamedTuple):
    """How the two methods do with some number of features."""

    least_squares: float
    lasso: float
    true_kept: int
    false_kept: int


class CrowdOfBystanders(Scene):
    """Add bystanders until there are ten features for each row, and raise the wall to match."""

    title = "A hundred times the features need a wall only about twice as high"
    size = (760, 330)

    def __init__(self) -> None:
        self.crowd = Crowd()
        self.scores = lru_cache(maxsize=MOST_FEATURES)(self.score)
        marks = {str(p): p for p in (FEWEST_FEATURES, ROWS, MOST_FEATURES)}
        self.controls = [Slider("p", "features", MOST_FEATURES, COUNTS, marks)]

    def score(self, p: int) -> Scores:
        w, error = self.crowd.lasso(p), self.crowd.avoidable_error
        kept = np.count_nonzero(w[:REAL]), np.count_nonzero(w[REAL:])
        return Scores(error(self.crowd.least_squares(p)), error(w), *map(int, kept))

    def backdrop(self, pulls: Panel, errors: Panel) -> None:
        self.set_axes(pulls, errors, strongest=105)
        squares, lasso = np.array([self.scores(p)[:2] for p in COUNTS]).T
        errors.line(ROWS, [errors.y.start, errors.y.end], color=FAINT, width=1)
        errors.text(ROWS, 0.03, "as many\nas rows", dx=5, color=MUTED, size=SMALL, backing=False)
        errors.line(COUNTS, squares, color=BLUE, dash="dashed", name="least squares")
        errors.line(COUNTS, lasso, width=2.4, name="lasso")
        for words, error, color in (("least\nsquares", squares, BLUE), ("Lasso", lasso, INK)):
            errors.text(MOST_FEATURES, error[-1], words, 8, color=color, size=SMALL, backing=False)

    def set_axes(self, pulls: Panel, errors: Panel, strongest: float) -> None:
        places = Axis("feature number (log scale)", REAL, 1.1 * MOST_FEATURES, log=True)
        sizes = Axis("pull on the noise", -strongest, strongest)
        pulls.axes("The bystanders' pulls", places, sizes, left=62)
        counts = Axis("features (log scale)", FEWEST_FEATURES, MOST_FEATURES, log=True)
        heights = Axis("avoidable error (log scale)", 0.01, 1000, log=True)
        errors.axes("Error on new rows", counts, heights, left=62, right=54)

    def draw(self, pulls: Panel, errors: Panel, p: float) -> str:
        count = round(p)
        luckiest, wall, scores = self.draw_pulls(pulls, count), wall_for(count), self.scores(count)
        for side, words, color in ((-1, "−λ", LHS), (1, "+λ", RHS)):
            pulls.hline(side * wall, color=color, width=2, name="wall")
            pulls.text(REAL, side * wall, words, 6, side * 10, color=color, bold=True)
        errors.dots(count, scores.least_squares, color=BLUE, width=9, name="on least squares")
        errors.dots(count, scores.lasso, width=9, name="on lasso")
        return (
            f"With {count} features the luckiest bystander pulls with {number(luckiest)}, and the "
            f"wall is at {number(wall)}. The Lasso keeps {scores.true_kept} true features and "
            f"{scores.false_kept} false. Its avoidable error is {number(scores.lasso, 2)}, against "
            f"{number(scores.least_squares, 2)} for least squares."
        )

    def draw_pulls(self, panel: Panel, p: int) -> float:
        """A dot for each bystander, and a ring on the luckiest. Returns the size of its pull."""
        pulls, places = self.crowd.lucky_pulls(p), np.arange(REAL, p) + 1
        panel.dots(places, pulls, color=GOLD, width=4, name="pulls")
        j = abs(pulls).argmax()
        panel.ring(places[j], pulls[j], color=RED, width=10, name="luckiest")
        return float(abs(pulls[j]))

    def prediction(self) -> Prediction:
        few, many = (abs(self.crowd.lucky_pulls(p)).max() for p in (FEWEST_FEATURES, MOST_FEATURES))
        return Prediction(
            f"Among {FEWEST_FEATURES} features, the luckiest bystander pulls with {few:.0f}. "
            f"How hard does the luckiest pull among {MOST_FEATURES}?",
            self.draw_question,
            Estimate(
                "its pull",
                even_stops(40, WILDEST_GUESS),
                right=float(many),
                tolerance=0.25 * float(many),
                too_low="A larger crowd does hold a luckier bystander.",
                too_high="It is tempting to scale with the crowd, but great luck is very rare.",
            ),
            f"It pulls with {many:.0f}.",
            {"p": MOST_FEATURES},
        )

    def draw_question(self, pulls: Panel, errors: Panel) -> None:
        self.set_axes(pulls, errors, strongest=WILDEST_GUESS)
        self.draw_pulls(pulls, FEWEST_FEATURES)
        draw_unknown(pulls, across=0.9)
        squares, lasso, *_ = self.scores(FEWEST_FEATURES)
        for words, error, color in (("least squares", squares, BLUE), ("Lasso", lasso, INK)):
            errors.dots(FEWEST_FEATURES, error, color=color, width=9)
            errors.text(FEWEST_FEATURES, error, words, dx=10, color=color, size=SMALL)
