"""The prose checks can fail: on a wrong number, a changed sentence, and a new number."""

import pytest

from tests.prose.reading import Prose, checked_prose

SENTENCE = r"At $\lambda = 350$ the weight of `s4` is **−0.46**, and six of 1,899 rows pull."


def faults(markdown):
    text = Prose(markdown)
    text.says("At λ = 350 the weight of s4 is {}, and {} of {} rows", -0.4606, 6, 1898.9)
    return text.faults()


def test_right_numbers_pass_at_any_precision():
    assert faults(SENTENCE) == faults(SENTENCE.replace("0.46", "0.461")) == []


@pytest.mark.parametrize(
    ("old", "new"),
    [("0.46", "0.47"), ("0.46", "0.460"), ("−", ""), ("six", "five"), ("1,899", "1,898")],
)
def test_a_wrong_number_fails(old, new):
    (fault,) = faults(SENTENCE.replace(old, new))
    assert "should be" in fault


def test_a_changed_setting_fails_and_so_does_a_wrong_repeat():
    assert "nothing says" in faults(SENTENCE.replace("350", "3500"))[0]
    assert len(faults(SENTENCE + "\n" + SENTENCE.replace("six", "ten"))) == 1


@pytest.mark.parametrize("new", ["It takes 12 steps.", "Only 5% do.", r"So $w \approx 0.3$."])
def test_a_new_number_is_noticed(new):
    (fault,) = faults(f"{SENTENCE} {new}")
    assert "nothing checks" in fault


def test_code_links_chapters_years_and_settings_need_no_check():
    text = Prose(
        "# 11. Yes\n[10. Wins](10_wins.ipynb) See chapters 10 to 12, `f(0.25)`, Efron (2004), 800."
        "\n```python\nw = 0.5\n```"
    )
    assert len(text.faults()) == 1
    text.given(800)
    assert text.faults() == []


def test_skipped_words_are_not_checked_and_bounds_are():
    text = Prose("It needs over 400 sweeps, or 77 strides, to reach 0.25.")
    text.says("over {} sweeps … reach {}", lambda n: n < 431, pytest.approx(0.26, abs=0.02))
    (fault,) = text.faults()
    assert "nothing checks 77" in fault
    text.says("over {} sweeps", lambda n: n < 399)
    assert len(text.faults()) == 2


def test_a_real_chapter_fails_when_nothing_is_checked():
    with pytest.raises(AssertionError, match=r"nothing checks 629\.3"), checked_prose(1):
        pass
