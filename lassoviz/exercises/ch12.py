"""Chapter 12: the group Lasso's soft threshold."""

from collections.abc import Iterator

import numpy as np

from lassoviz.exercises.checking import Case, Exercise


def _cases() -> Iterator[Case]:
    yield Case(
        "pulls beyond the circle",
        {"pulls": np.array([8.0, 6.0]), "lam": 5.0},
        [2, 1.5],
        hint="Take λ off the length of the pulls, and keep their direction.",
        mistakes=[
            ([4, 3], "That is what is left of the pulls. A weight is that divided by 2·Sx."),
            ([1.5, 0.5], "That is the Lasso, which takes λ off each pull by itself."),
            ([3.8, 2.85], "A length is the square root of the sum of the squares."),
        ],
    )
    yield Case(
        "pulls inside the circle",
        {"pulls": np.array([3.0, 4.0]), "lam": 10.0},
        [0, 0],
        hint="Can the penalty take away more length than there is?",
    )
    yield Case(
        "three levels, each too weak alone",
        {"pulls": np.array([2.0, -4.0, 4.0]), "lam": 4.5},
        [0.25, -0.5, 0.5],
        hint="Every level counts towards the length, and each weight keeps its pull's sign.",
        mistakes=[([0, 0, 0], "They are inside the square, but are they inside the circle?")],
    )
    yield Case(
        "no pull at all",
        {"pulls": np.zeros(2), "lam": 1.0},
        [0, 0],
        hint="Compare the length with λ before you divide by it.",
    )


group_weights = Exercise(_cases, praise="That is the soft threshold, in the round.")
