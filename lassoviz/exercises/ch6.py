"""Chapter 6: one sweep of coordinate descent."""

from collections.abc import Iterator

import numpy as np

from lassoviz.exercises.checking import Case, Exercise

# Small enough to work by hand. The columns' sums of squares are 2 and 4, and their dot product 2.
X = np.array([[1.0, 2.0], [-1.0, 0.0], [0.0, 0.0]])
Y = np.array([4.0, -2.0, 1.0])
COLUMN = X[:, :1]  # its pull alone is 12


def _cases() -> Iterator[Case]:
    yield Case(
        "one feature, starting from zero",
        {"X": COLUMN, "y": Y, "w": np.zeros(1), "lam": 2.0},
        [2.5],
        hint="This is chapter 2's problem: find the pull, take λ off it, and divide by 2·Sx.",
        mistakes=[
            ([10], "That is what is left of the pull. Now turn it into a weight."),
            ([5], "Divide by 2·Sx. This column's Sx is not 1, and the 2 matters too."),
            ([1], "Is your pull 2·x·r, with its factor of 2?"),
            ([2], "Is your pull 2·x·r, and your divisor 2·Sx? Each needs its factor of 2."),
            ([3], "That is least squares. Where is λ?"),
            ([0], "The weight has not moved. Do you return the new weights?"),
        ],
    )
    yield Case(
        "one feature that already has a weight",
        {"X": COLUMN, "y": Y, "w": np.array([1.0]), "lam": 2.0},
        [2.5],
        hint="Where the weight starts should make no difference to where it lands.",
        mistakes=[
            (
                [1.5],
                "That uses the whole residual. You need the pull at zero: leave out wⱼ's part.",
            ),
            ([3.5], "The soft threshold gives the new weight itself, not a change to the old."),
        ],
    )
    yield Case(
        "two features that overlap",
        {"X": X, "y": Y, "w": np.zeros(2), "lam": 2.0},
        [2.5, 0.5],
        hint="Each weight in turn is fitted to what the others leave unexplained.",
        mistakes=[
            ([2.5, 1.75], "The second weight must see where the first has just moved to."),
            ([2.5, 0], "A sweep gives every feature a turn. Is your `return` inside the loop?"),
            ([0.75, 1.75], "Take the features in order, from the first to the last."),
        ],
    )
    yield Case(
        "a pull that is too weak",
        {"X": X, "y": Y, "w": np.array([0.0, 1.0]), "lam": 10.0},
        [0, 0.75],
        hint="A pull no stronger than λ leaves exactly zero.",
    )
    yield Case(
        "pulls that are negative",
        {"X": X, "y": -Y, "w": np.array([3.0, -1.0]), "lam": 2.0},
        [-1.5, -1],
        hint="The soft threshold works on the size of a pull, and keeps its sign.",
    )


sweep = Exercise(_cases, praise="Repeat it, and you have a Lasso solver.")
