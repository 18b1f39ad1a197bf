"""The rules that choose λ, and how far another choice might have strayed."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from lassoviz.maths.checks import checked_lambda
from lassoviz.maths.selection.validation import CrossValidation
from lassoviz.verdicts.fitting import Fitting

NEAR = 1.1  # any λ within this factor is as good a choice


class Rule(NamedTuple):
    """With other folds it would seldom choose a λ whose error lay outside `errors`.

    Those are counted in standard errors above the lowest.
    """

    words: str
    choice: Callable[[CrossValidation], float]
    errors: tuple[float, float]

    def lam(self, fitting: Fitting) -> float:
        if obstacle := fitting.obstacle_to_validation:
            raise ValueError(
                f"λ cannot be chosen by cross-validation: {obstacle}. "
                "Give other `folds`, or `lam` or `alpha` as a number"
            )
        return self.choice(fitting.cv)


RULES = {
    "1se": Rule(
        "the largest within one standard error of the best", lambda cv: cv.lam_1se, (0.5, 1.5)
    ),
    "best": Rule("the best", lambda cv: cv.lam_best, (0, 0.1)),
}


def checked_choice(lam: float | str) -> float | str:
    """The name of a rule, or else a number."""
    if isinstance(lam, str) and lam in RULES:
        return lam
    try:
        number = float(lam)
    except (TypeError, ValueError):
        raise ValueError(f"`lam` must be a number, 'best' or '1se', not {lam!r}") from None
    return checked_lambda(number)


def nearby(fitting: Fitting, lam: float, rule: str) -> tuple[float, float]:
    """The least and the greatest λ that might as well have been chosen."""
    lams = [lam / NEAR, lam * NEAR]
    if rule:
        cv = fitting.cv
        if lam == cv.lambdas[0]:  # λmax is where a feature enters, but is chosen for keeping none
            lams = [lam]
        best = cv.error.argmin()
        least, most = cv.error[best] + np.array(RULES[rule].errors) * cv.standard_error[best]
        good_enough = np.flatnonzero(cv.error <= most)
        last = (cv.error <= least).argmax() if RULES[rule].errors[0] else good_enough[-1]
        lams += cv.lambdas[[good_enough[0], last]].tolist()
    return min(lams), max(lams)
