"""What holds of every exercise in the book, and how a checker takes any kind of failure."""

import re

import numpy as np
import pytest

import lassoviz as lv
from lassoviz.exercises.checking import Exercise
from lassoviz.publish.chapters import chapter_files, read_chapter
from tests.exercises.answers import model_answer, tagged

CHECK = r"lv\.exercises\.(\w+)\.check\((\w+)\)"
CHAPTERS = {int(path.name[:2]): path for path in chapter_files()}
STARTERS = [(chapter, source) for chapter in CHAPTERS for source in tagged(chapter, "exercise")]
NAMES = [re.search(CHECK, source)[1] for _, source in STARTERS]


def test_every_checker_is_in_the_book():
    checkers = [name for name, value in vars(lv.exercises).items() if isinstance(value, Exercise)]
    assert sorted(checkers) == sorted(NAMES)


@pytest.mark.parametrize(("chapter", "source"), STARTERS, ids=NAMES)
def test_the_starter_runs_alone_and_the_answer_is_right(chapter, source, capsys):
    exec(source, {})
    assert capsys.readouterr().out.startswith("Your turn")
    checker, function = re.search(CHECK, source).groups()
    feedback = getattr(lv.exercises, checker).feedback(model_answer(chapter, function))
    assert feedback.outcome == "right", feedback.message


@pytest.mark.parametrize(("chapter", "source"), STARTERS, ids=NAMES)
def test_a_student_copy_keeps_the_checker_and_not_the_answer(chapter, source):
    sources = [cell.source for cell in read_chapter(CHAPTERS[chapter], answers=False).cells]
    definition = f"def {re.search(CHECK, source)[2]}("
    assert [text for text in sources if definition in text] == [source]


def misspelt(pull, lam):
    return pul - lam  # noqa: F821


def unwritten(pull, lam):
    raise NotImplementedError


@pytest.mark.parametrize(
    ("function", "outcome", "words"),
    [
        (lambda pull, lam: None, "unfinished", "returns nothing yet"),
        (lambda pull, lam: ..., "unfinished", "returns nothing yet"),
        (unwritten, "unfinished", "unwritten returns nothing yet"),
        (misspelt, "wrong", "misspelt(pull=7, lam=3) stops at `return pul - lam"),
        (lambda pull: pull, "wrong", "stops with TypeError"),
        (lambda pull, lam: pull - lam if pull > lam else None, "wrong", "end in a `return`"),
        (lambda pull, lam: "4", "wrong", "returns '4', where one number was expected"),
        (lambda pull, lam: pull > lam, "wrong", "returns True, where"),
        (lambda pull, lam: [4.0], "wrong", "returns an array of length 1, where"),
        (lambda pull, lam: (4, [4, 4]), "wrong", "parts of unequal sizes"),
        (lambda pull, lam: iter([4]), "wrong", "a generator"),
        (lambda pull, lam: np.nan, "wrong", "NaN"),
        (lambda pull, lam: 4.00001, "wrong", "returns 4.00001, but it should be 4"),
        (4.0, "wrong", "Pass your function itself"),
    ],
)
def test_any_failure_is_put_into_words(function, outcome, words):
    feedback = lv.exercises.soft_threshold.feedback(function)
    assert feedback.outcome == outcome
    assert words in feedback.message


def test_a_function_that_spoils_its_arguments_does_not_spoil_the_next_check():
    def spoiling(X, y, w):
        y -= X @ w
        X *= 2
        return y @ X

    assert [lv.exercises.pulls.feedback(spoiling).outcome for _ in range(2)] == ["right"] * 2


def test_an_endless_loop_can_still_be_interrupted():
    def interrupted(pull, lam):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        lv.exercises.soft_threshold.check(interrupted)
