"""Chapter 10: the two parts of the Lasso's error."""

from collections.abc import Iterator

import numpy as np

from lassoviz.exercises.checking import Case, Exercise

ROUNDING = 1e-12


def _cases() -> Iterator[Case]:
    yield Case(
        "λ = 0, where the weights are 0, 2, 4 and 6",
        {"pulls": np.array([0.0, 8.0, 16.0, 24.0]), "Sx": 2.0, "lam": 0.0, "truth": 1.0},
        [4, 5],
        hint="Turn each pull into a weight first. Both parts start from the weights' average.",
        mistakes=[
            ([2, 5], "That is the bias itself. The error adds its square."),
            ([5, 4], "Bias² comes first, and then the variance."),
            ([4, 9], "Distances from the truth make the whole error. Variance has another centre."),
            ([9, 5], "That is the whole error. Take the average first, and square afterwards."),
            ([4, 20 / 3], "Take a plain average of the squares: divide by their number."),
            ([25, 20], "Those weights are twice too large. What is a pull divided by?"),
        ],
    )
    yield Case(
        "pulls on both sides of both walls",
        {"pulls": np.array([-5.0, -1.0, 2.0, 13.0]), "Sx": 1.0, "lam": 3.0, "truth": 3.0},
        [4, 5.5],
        hint="Each redraw has its own soft threshold, and its zero counts like any other weight.",
        mistakes=[([3.515625, 11.171875], "Those are for least squares. Where does λ come in?")],
    )
    yield Case(
        "walls that catch every pull",
        {"pulls": np.array([-5.0, 4.0]), "Sx": 1.0, "lam": 9.0, "truth": 3.0},
        [9, 0],
        hint="Every weight is zero. How far is that from the truth, and how much does it vary?",
        zero_tolerance=ROUNDING,
    )


bias_and_variance = Exercise(_cases, praise="Their sum is the error.")
