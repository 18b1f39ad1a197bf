"""The opening page: its map is whole, and its reading times follow from the chapters."""

import re
from pathlib import Path

from pytest import approx  # noqa: PT013

import lassoviz as lv
from lassoviz.publish.chapters import chapter_files
from tests.prose.reading import cells_of, checked_prose

WORDS_A_MINUTE, MINUTES_A_FIGURE = 130, 2
ROUNDING = 3.5  # to the nearest five minutes, with a minute's room for edits


def minutes(chapter, section=""):
    """The time to read a chapter up to its exercises, or the one section with this heading."""
    read = []
    for cell in cells_of(chapter):
        if cell.metadata.get("tags", []) in (["answer"], ["exercise"]):
            continue
        if cell.cell_type == "markdown":
            read.append(cell.source)
        elif re.search(r"figures\.\w+\(|lv\.explore\(", cell.source):
            read.append("figure " * WORDS_A_MINUTE * MINUTES_A_FIGURE)
    sections = "\n".join(read).split("## Exercises")[0].split("\n## ")
    chosen = [words for words in sections if section in words.partition("\n")[0].lower()]
    assert chosen
    return len(" ".join(chosen).split()) / WORDS_A_MINUTE


def test_the_numbers():
    with checked_prose(0) as text:
        text.says("Press {} and then Play", lambda lam: lv.blue_dots().weight(lam) == 0)
        text.says("{} words a minute and {} minutes for", WORDS_A_MINUTE, MINUTES_A_FIGURE)
        for path in chapter_files()[1:]:
            chapter = int(path.name[:2])
            title = cells_of(chapter)[0].source.splitlines()[0].removeprefix("# ")
            row = f"| [{title}]({path.name}) | … | {{}} |"
            text.says(row, approx(minutes(chapter), abs=ROUNDING))
        short = sum(map(minutes, (1, 2, 3, 4, 8))) + minutes(5, "diamond")
        text.says("and chapter 8: about {} minutes", approx(short, abs=2 * ROUNDING))


def test_the_guy_is_the_first_code_and_is_never_covered():
    first = next(cell for cell in cells_of(0) if cell.cell_type == "code")
    assert "predict" not in first.source
    assert "exactly zero" in "".join(first.outputs[0].data["text/plain"])


def test_every_chapter_has_its_prose_checked():
    tests = "".join(path.read_text("utf-8") for path in Path(__file__).parent.glob("test_*.py"))
    checked = {int(chapter) for chapter in re.findall(r"checked_prose\((\d+)\) as", tests)}
    assert checked == {int(path.name[:2]) for path in chapter_files()}
