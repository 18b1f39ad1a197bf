import numpy as np
import pytest
from scipy.optimize import brentq

import lassoviz as lv
from lassoviz.maths.posterior import posterior_height, posterior_mean
from lassoviz.scenes.chapters.ch12_relatives import LAM, PENALTIES
from lassoviz.scenes.chapters.ch12_sharing import AVERAGE_PULL, CORRELATION, twins
from tests.prose.reading import cells_of, checked_prose
from tests.scenes.survey import numbers_in

GENTLE, SHARP = PENALTIES["gentle MCP"], PENALTIES["sharp MCP"]


def first(holds, high=20):
    """Where something becomes true, between zero and `high`."""
    return brentq(lambda at: holds(at) - 0.5, 0, high)


def adaptive(pull):
    return lv.soft_threshold(pull, 8 / (pull / 2)) / 2 if pull else 0


def test_the_numbers():
    with checked_prose(12) as text:
        text.says("a slider for it, λ = {}", LAM)
        text.says("a correlation of {}", CORRELATION)
        everything = first(lambda lead: twins(lead, 0)[1] == 0, high=1)
        text.says("A lead of just over {}, in pulls of about {}", everything, AVERAGE_PULL)
        text.says("lead to 0.2, … At 0.5 they get {} and {}", *twins(0.2, 0.5))

        for name in ("Lasso", "elastic net", "best subset"):
            leaves = first(lambda pull, name=name: PENALTIES[name].weight(pull) > 0)
            text.says("All three leave zero at P = {}", leaves)
        text.says(r"here \mu = {}", PENALTIES["elastic net"].mu)
        text.says("or small. Ours is {}", PENALTIES["best subset"].toll)
        text.says("leaps from 0 to {}", PENALTIES["best subset"].weight(4 + 1e-9))
        text.says("With {} features there are more than a billion", lambda p: 2**p > 1e9)
        text.says(r"gentle MCP, with \gamma = {}", GENTLE.gamma)
        text.says("zero at P = {} without a leap", first(lambda pull: GENTLE.weight(pull) > 0))
        caught_up = first(lambda pull: pull > 0 and GENTLE.weight(pull) == pull / 2)
        text.says("with least squares by P = {}", caught_up)
        text.says(r"sharp MCP, with \gamma = {}", SHARP.gamma)
        text.says("press 3. … lower down, at {}", SHARP.weight(3))

        group = lv.figures.round_wall()
        text.says("here are {} and {}, and at λ = {}", *group.pulls[0], group.lam)
        text.says("leave together, at {}", np.hypot(*group.pulls[0]))
        text.says("Now press {}", group.lam)

        ws = np.linspace(0, 10, 10_001)
        right, left = (np.trapezoid(posterior_height(side * ws, 4, 6)) for side in (1, -1))
        text.says("At 6 … the mean is {}", posterior_mean(4, 6))
        text.says("with {}% of the belief", 100 * right / (left + right))
        text.says("Below 0.05 … one time in {}", 1 / 0.05)
        text.says("each of 200 trials, the Lasso picks from 200 columns")

        text.says("= 16/P, which the pull passes when P > {}", first(lambda p: adaptive(p) > 0))
        text.says("and at P = 80?")
        text.says("is {} at P = 8, and {} at P = 80", 4 - adaptive(8), 40 - adaptive(80))
        text.says(r"λ = {} and \gamma = {}, at which", SHARP.lam, SHARP.gamma)
        text.says("at a height of {}. The vertex", SHARP.charge(np.array(9.0)).item())
        text.says("once P > {}", first(lambda pull: max(SHARP.valleys(pull)) > 0))
        text.says("valley while P < {}", first(lambda pull: min(SHARP.valleys(pull)) > 0))
        text.says(r"\sqrt 8 ≈ {}", first(lambda pull: SHARP.weight(pull) > 0))


def test_the_recipe_for_l1_ratio():
    X = np.linalg.cholesky([[1, CORRELATION], [CORRELATION, 1]]).T
    y, lam, mu = np.linalg.solve(X.T, [10.1 / 2, 9.9 / 2]), 4, 0.5
    fitted = lv.fit_path(X, y, l1_ratio=lam / (lam + 2 * mu), intercept=False)
    assert fitted.path.at(lam + 2 * mu) == pytest.approx(twins(0.2, mu), rel=1e-4)


def test_selection_fools_the_test_and_fresh_rows_do_not(capsys):
    (code,) = (cell.source for cell in cells_of(12) if "p_values(" in cell.source)
    exec(code, {})
    same, fresh = numbers_in(capsys.readouterr().out)
    assert same > 50
    assert 3 <= fresh <= 7
