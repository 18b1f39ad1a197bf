"""Chapter 8: cross-validation, at one λ."""

from collections.abc import Iterator

import numpy as np

from lassoviz.exercises.checking import Case, Exercise
from lassoviz.maths.univariate import Univariate

# One feature, so that each round can be solved by chapter 2's formula.
X = np.array([[1.0], [2.0], [4.0], [5.0], [7.0], [11.0]])
Y = np.array([3.0, 2.0, 7.0, 6.0, 12.0, 12.0])
FOLDS = np.array([0, 1, 2, 0, 1, 2])
ROUNDS = 3
TRAINING_SHARE = (ROUNDS - 1) / ROUNDS


def _error(lam: float, intercept: bool = True, leaky: bool = False) -> float:
    """The error when each round fits at `lam` itself; or what a mistaken loop would find."""
    x, errors = X[:, 0], []
    for k in range(ROUNDS):
        train, test = (k != FOLDS) | leaky, k == FOLDS
        x_mean, y_mean = x[train].mean(), Y[train].mean()
        w = Univariate(x[train] - x_mean, Y[train] - y_mean).weight(lam)
        constant = y_mean - w * x_mean if intercept else 0
        errors.append(np.mean((Y[test] - w * x[test] - constant) ** 2))
    return float(np.mean(errors))


def _cases() -> Iterator[Case]:
    data, unpenalized = {"X": X, "y": Y, "folds": FOLDS}, _error(0)
    yield Case(
        "no penalty",
        data | {"lam": 0.0},
        unpenalized,
        hint="For each fold: fit on the other rows, and predict this fold's. Then average.",
        mistakes=[
            (_error(0, leaky=True), "That is training error. Fit without the held-out rows."),
            (_error(0, intercept=False), "Your predictions have lost the model's intercept."),
            (unpenalized * ROUNDS, "That is the sum of the rounds' errors. Average them."),
            (unpenalized * len(Y) / ROUNDS, "A round's error is the mean square, not the RSS."),
        ],
    )
    lam = 30.0
    yield Case(
        "a penalty",
        data | {"lam": lam},
        _error(lam * TRAINING_SHARE),
        hint="Use the same scaled λ for the weights and for the intercept.",
        mistakes=[
            (_error(lam), "A round trains on fewer rows, so the same λ bites harder. Scale it."),
            (_error(lam / TRAINING_SHARE), "You scale λ the wrong way. Fewer rows need less."),
            (_error(lam / ROUNDS), "Scale λ by the share of rows that train, not that test."),
            (unpenalized, "That is least squares again. Where is λ?"),
        ],
    )


cv_error = Exercise(_cases, praise="Try a list of λs, keep the lowest, and you have chosen one.")
