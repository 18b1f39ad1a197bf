"""Chapter 5: the largest step size for gradient descent."""

from collections.abc import Iterator

import numpy as np

from lassoviz.exercises.checking import Case, Exercise

COLUMN = np.array([[1.0], [2.0]])  # its Sx is 5
PAIR = np.array([[2.0, 1.0], [1.0, 2.0], [0.0, 0.0]])  # XᵀX has 5 on its diagonal, and S is 9 or 1


def _cases() -> Iterator[Case]:
    yield Case(
        "one feature, and no penalty",
        {"X": COLUMN, "lam": 0.0},
        1 / 5,
        hint="Each step multiplies the error by 1 − 2·η·Sx. When does that reach −1?",
        mistakes=[
            (2 / 5, "That is the limit for books with a ½ before the loss. Ours has none."),
            (1 / 10, "That step lands on the answer at once. How far may a step overshoot?"),
            (5, "That is the steepness. Does steeper ground allow longer steps, or shorter?"),
        ],
    )
    yield Case(
        "one feature, with a penalty",
        {"X": COLUMN, "lam": 3.0},
        1 / 8,
        hint="What does λw² add to the steepness of Sx·w²?",
        mistakes=[(1 / 5, "Ridge's penalty makes the ground steeper. Where is λ?")],
    )
    yield Case(
        "two correlated features",
        {"X": PAIR, "lam": 1.0},
        1 / 10,
        hint="Each axis of the ellipses has its own steepness: an eigenvalue of XᵀX.",
        mistakes=[
            (1 / 2, "That is safe along the valley. Which direction goes wrong first?"),
            (1 / 6, "That is safe for one weight at a time. The steepest way moves both."),
            (1 / 11, "That adds up the steepness in every direction. Only one sets the limit."),
        ],
    )


step_limit = Exercise(_cases, praise="Try it on the diabetes data, in exercise 2.")
