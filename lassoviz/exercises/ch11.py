"""Chapter 11: the pulls of a model of chances."""

import math
from collections.abc import Iterator

import numpy as np

from lassoviz.exercises.checking import Case, Exercise

X = np.array([[1.0, 2.0], [0.0, -1.0], [-1.0, 3.0]])
Y = np.array([1.0, 1.0, 0.0])
THREE_TO_ONE = math.log(3)  # the score of a chance of 3/4


def _cases() -> Iterator[Case]:
    yield Case(
        "a model that gives everybody a chance of ½",
        {"X": X, "y": Y, "w": np.zeros(2), "b": 0.0},
        [2, -2],
        hint="Go from scores to chances, from chances to residuals, and from those to pulls.",
        mistakes=[
            ([1, -1], "You are out by a factor of 2: the deviance is twice chapter 3's loss."),
            ([-2, 2], "That is the slope of the deviance. A pull points downhill."),
            ([2, 2], "The residual is y less the chance, and not y less the score."),
        ],
    )
    yield Case(
        "a model that has only an intercept",
        {"X": X, "y": Y, "w": np.zeros(2), "b": THREE_TO_ONE},
        [2, -4],
        hint="The chance here is 3/4 for everybody.",
        mistakes=[
            ([2, -2], "The intercept b is part of every score."),
            ([2, 0], "A higher score should give a higher chance. Check the sign in the exponent."),
        ],
    )
    yield Case(
        "a model with a weight",
        {"X": X, "y": Y, "w": np.array([THREE_TO_ONE, 0.0]), "b": 0.0},
        [1, -1.5],
        hint="Each row has its own score, and so its own chance: here 3/4, 1/2 and 1/4.",
    )


logistic_pulls = Exercise(_cases, praise="One line differs from chapter 4's.")
