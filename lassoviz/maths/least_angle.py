"""Least angle regression as it is taught. `paths` takes the same steps, faster and with proof."""

from collections.abc import Iterator

import numpy as np

from lassoviz.maths.checks import Array
from lassoviz.maths.least_squares import ridge
from lassoviz.maths.steps import SolverStep, checks_arguments

ROUNDING = 1e-10


@checks_arguments
def least_angle(X: Array, y: Array, lasso: bool = False) -> Iterator[SolverStep]:
    """Head for least squares on the active features, and turn whenever the active set changes."""
    w = np.zeros(X.shape[1])
    no_pull = ROUNDING * np.linalg.norm(X, axis=0) * np.linalg.norm(y)
    active = np.arange(len(w)) == abs(y @ X).argmax()
    while True:
        yield SolverStep(w.copy())
        goal = np.zeros(len(w))
        goal[active] = ridge(X[:, active], y, lam=0)  # least squares
        pulls, at_goal = 2 * X.T @ (y - X @ w), 2 * X.T @ (y - X @ goal)
        gaps = abs(pulls).max() - np.sign(at_goal) * pulls
        t = np.ones(len(w))  # for each feature, how far we can go before it interrupts
        joining = ~active & (abs(at_goal) > no_pull)
        t[joining] = gaps[joining] / (gaps + abs(at_goal))[joining]
        if lasso:
            leaving = goal * pulls < 0
            t[leaving] = w[leaving] / (w - goal)[leaving]
        j = t.argmin()
        if t[j] > 1 - ROUNDING:  # nothing interrupts
            yield SolverStep(goal)
            return
        w += t[j] * (goal - w)
        w[j], active[j] = 0, not active[j]  # it joins or leaves, with no weight either way
