"""Typical mistakes in chapters 1 to 4, and the figures that run on the reader's function."""

import numpy as np
import pytest

import lassoviz as lv
from lassoviz import figures
from tests.exercises.answers import model_answer
from tests.scenes.survey import every_stop, faults_in_rooms

CHAPTER_OF = {"plot_path": 1, "soft_threshold": 2, "pulls": 4, "lambda_max": 4}
MISTAKES = [
    ("plot_path", "return ax", "return fig", "Return the Axes"),
    ("plot_path", "ax.plot(", "ax.scatter(", "no line"),
    ("plot_path", "lams, dots.weight(lams)", "dots.weight(lams), lams", "swapped"),
    ("plot_path", "dots.weight", "dots.ridge_weight", "Is it the Lasso's weight"),
    ("plot_path", "plot(lams, ", "plot(", "stops at 199"),
    ("plot_path", "1.5 * ", "", "well past the threshold"),
    ("plot_path", "(0, 1.5", "(200, 1.5", "starts at 200"),
    ("plot_path", ", 200)", ", 3)", "cuts the corner"),
    ("plot_path", ', ylabel="weight"', "", "label both axes"),
    ("soft_threshold", "return pull - lam", "return pull", "has to pay"),
    ("soft_threshold", "pull - lam", "pull - lam / 2", "half of λ"),
    ("soft_threshold", "if pull > lam", "if pull > 0", "turn a pull round"),
    ("soft_threshold", "return pull + lam", "return 0.0", "it is not weak"),
    ("soft_threshold", "return pull + lam", "return -pull - lam", "Which way"),
    ("soft_threshold", "return pull + lam", "return pull - lam", "weaker, or stronger"),
    ("soft_threshold", "pull < -lam", "pull < 0", "a weak pull to the left"),
    ("soft_threshold", "return 0.0", "return 1e-12", "should be 0"),
    ("pulls", "2 * r", "r", "factor of 2"),
    ("pulls", "y - X @ w", "X @ w - y", "slope of the RSS"),
    ("pulls", "y - X @ w", "y", "already explained"),
    ("pulls", "y - X @ w", "y + X @ w", "taken away"),
    ("pulls", "2 * r @ X", "abs(2 * r @ X)", "has a direction"),
    ("pulls", "r @ X", "r @ X / len(y)", "not a mean"),
    ("pulls", "r @ X", "X @ r", "stops with ValueError"),
    ("pulls", "r @ X", "(r @ X).sum()", "returns one number, where an array of length 2"),
    ("lambda_max", "2 * y", "y", "factor of 2"),
    ("lambda_max", "abs(alone)", "alone", "two walls"),
    ("lambda_max", "abs(alone).max()", "abs(alone.max())", "two walls"),
    ("lambda_max", ".max()", ".sum()", "stacked up"),
    ("lambda_max", ".max()", ".mean()", "average post"),
    ("lambda_max", ".max()", "", "where one number was expected"),
]


@pytest.mark.parametrize(("name", "old", "new", "hint"), MISTAKES)
def test_a_typical_mistake_gets_its_own_hint(name, old, new, hint):
    wrong = model_answer(CHAPTER_OF[name], name, replace=(old, new))
    feedback = getattr(lv.exercises, name).feedback(wrong)
    assert feedback.outcome == "wrong"
    assert hint in feedback.message


def test_other_right_answers_pass():
    def by_formula(pull, lam):
        return np.sign(pull) * max(abs(pull) - lam, 0)

    def with_more_lines(dots):
        axes = model_answer(1, "plot_path")(dots)
        axes.axhline(0)
        axes.plot(np.arange(900), dots.ridge_weight(np.arange(900)))
        return axes

    answers = [("soft_threshold", by_formula), ("plot_path", with_more_lines)]
    answers += [(name, getattr(lv, name)) for name in ("soft_threshold", "pulls", "lambda_max")]
    for name, function in answers:
        assert getattr(lv.exercises, name).feedback(function).outcome == "right"


def test_their_soft_threshold_moves_the_guy():
    dots = lv.blue_dots()
    for state, picture in every_stop(figures.your_soft_threshold(lambda p, lam: p - lam), 19):
        pull, lam = state["pull"], state["lam"]
        for w, _ in picture.drawn("guy"):
            assert w == pytest.approx((pull - lam) / (2 * dots.Sx), abs=1e-9)
        assert ("not the lowest" in picture.caption) == (lam > 0 and pull < lam)
        assert (picture.drawn("wrong")[:, 0] < lam).all()
        assert bool(len(picture.drawn("wrong"))) == (lam > 0)
    for _, picture in every_stop(
        figures.your_soft_threshold(model_answer(2, "soft_threshold")), 19
    ):
        assert picture.caption.endswith("No pull is red.")


def test_their_pulls_turn_red_outside_the_walls():
    X, y = lv.diabetes()
    figure = figures.your_pulls(model_answer(4, "pulls"))
    for state, picture in every_stop(figure, 7):
        lam, weights = state["lam"], state["weights"]
        outside = (2 * abs(y @ X) > lam + 1e-6).sum() if weights == "all zero" else 0
        assert len(picture.drawn("beyond")) == 4 * outside
        is_best = {"all zero": not outside, "least squares": lam == 0, "the Lasso's": True}[weights]
        assert picture.caption.endswith("weights are the Lasso's answer.") == is_best
    forgetful = figures.your_pulls(lambda X, y, w: 2 * y @ X, weights="the Lasso's")
    assert len(forgetful.picture().drawn("beyond")) == 4 * 6
    assert forgetful.caption.endswith("not the true pulls yet.")


@pytest.mark.parametrize("figure", [figures.your_soft_threshold, figures.your_pulls])
@pytest.mark.parametrize(
    ("function", "words"),
    [(lambda *_: ..., "returns nothing"), (lambda *_: 1 / 0, "ZeroDivisionError")],
)
def test_a_figure_says_why_it_cannot_use_a_function(figure, function, words):
    assert words in figure(function).caption
    assert not faults_in_rooms(figure(function))


def test_wild_results_still_draw():
    assert "off the picture" in " ".join(
        figures.your_soft_threshold(lambda *_: 1e308).picture().words
    )
    assert "beyond a wall" in figures.your_pulls(lambda X, y, w: w + 1e308).caption
