"""Each typical mistake in chapters 10 to 12 is caught, and gets its own hint."""

import pytest

import lassoviz as lv
from tests.exercises.answers import model_answer

MISTAKES = {
    (10, "bias_and_variance"): [
        ("(w.mean() - truth) ** 2", "w.mean() - truth", "bias itself"),
        ("(w.mean() - truth) ** 2", "((w - truth) ** 2).mean()", "square afterwards"),
        ("(w - w.mean())", "(w - truth)", "another centre"),
        ("((w - w.mean()) ** 2).mean()", "w.var(ddof=1)", "divide by their number"),
        ("(2 * Sx)", "Sx", "twice too large"),
        ("lv.soft_threshold(pulls, lam)", "pulls", "Where does λ come in"),
        ("lv.soft_threshold(pulls, lam)", "(pulls - lam).clip(0)", "its own soft threshold"),
    ],
    (11, "logistic_pulls"): [
        ("2 * (y - p)", "(y - p)", "factor of 2"),
        ("(y - p)", "(p - y)", "points downhill"),
        ("(y - p)", "(y - b - X @ w)", "less the chance"),
        ("b + X @ w", "X @ w", "part of every score"),
        ("np.exp(-", "np.exp(", "sign in the exponent"),
        ("b + X @ w", "b + 0 * y", "its own score"),
    ],
    (12, "group_weights"): [
        (" / 2", "", "divided by 2·Sx"),
        ("np.sqrt(pulls @ pulls)", "pulls @ pulls", "square root"),
        ("pulls / length * (length - lam)", "np.sign(pulls) * (abs(pulls) - lam)", "the Lasso"),
        ("length <= lam", "length == 0", "more length than there is"),
        ("length <= lam", "abs(pulls).max() <= lam", "inside the circle"),
        ("return pulls /", "return abs(pulls) /", "keeps its pull's sign"),
    ],
}


@pytest.mark.parametrize(
    ("chapter", "name", "right", "wrong", "hint"),
    [(*exercise, *mistake) for exercise, mistakes in MISTAKES.items() for mistake in mistakes],
)
def test_a_mistake_gets_its_hint(chapter, name, right, wrong, hint):
    function = model_answer(chapter, name, replace=(right, wrong))
    feedback = getattr(lv.exercises, name).feedback(function)
    assert feedback.outcome == "wrong"
    assert hint in feedback.message
