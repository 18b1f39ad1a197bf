"""Chapter 4: the pulls, and λmax."""

from collections.abc import Iterator

import numpy as np

from lassoviz.exercises.checking import Case, Exercise

# Small enough to work by hand. The columns differ in length, and X is not square.
X = np.array([[1.0, 2.0], [0.0, -1.0], [-1.0, 1.0]])
Y = np.array([3.0, 1.0, -1.0])
PULL = "A pull is how fast the RSS falls as that weight grows."
FACTOR = "You are out by a factor of 2. What does differentiating a square bring down?"


def _pull_cases() -> Iterator[Case]:
    yield Case(
        "the empty model",
        {"X": X, "y": Y + np.array([0, 0, 2]), "w": np.zeros(2)},
        [4, 12],
        hint=f"{PULL} Each column of X has its own, and the residual here is y itself.",
        mistakes=[
            ([2, 6], FACTOR),
            ([-4, -12], f"That is the slope of the RSS. {PULL}"),
            ([4 / 3, 4], "This book's RSS is a sum, and not a mean."),
            ([0, 0], "With no weights the predictions are zero. What do they miss?"),
        ],
    )
    yield Case(
        "a model with a weight",
        {"X": X, "y": Y, "w": np.array([3.0, 0.0])},
        [-4, 2],
        hint="Start from the residual: what the model's predictions miss.",
        mistakes=[
            ([8, 8], "Those are the pulls in the empty model. What has w already explained?"),
            ([4, 2], "A pull has a direction: this weight is too large, and is pulled back."),
            ([20, 14], "The residual is what is left once the predictions are taken away."),
            ([8, 2], "That leaves out the feature's own weight. A pull uses the whole residual."),
        ],
    )
    yield Case(
        "a model with two weights",
        {"X": X, "y": Y, "w": np.array([0.5, -1.0])},
        [8, 19],
        hint="Every weight has a part in the predictions, whatever its sign.",
    )


def _lambda_max_cases() -> Iterator[Case]:
    yield Case(
        "two features that both pull upward",
        {"X": X, "y": np.array([3.0, 1.0, 1.0])},
        12,
        hint="How far apart must the walls be to hold every pull of the empty model?",
        mistakes=[
            (6, FACTOR),
            (16, "That is the posts stacked up. Each pull meets the wall by itself."),
            (8, "That is the average post. Would the taller one be covered?"),
            (4, "Would walls that close hold the stronger pull? (And the RSS is not a mean.)"),
        ],
    )
    yield Case(
        "a strongest pull that is negative",
        {"X": X, "y": np.array([-1.0, 2.0, -3.0])},
        14,
        hint="There are two walls. Which pull is furthest from zero?",
    )


pulls = Exercise(_pull_cases, praise="You can now check any Lasso solver's work.")
lambda_max = Exercise(_lambda_max_cases, praise="Every path starts there.")
