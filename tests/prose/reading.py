"""Hold the numbers in a notebook's own text to computed values, and notice any left unchecked."""

import numbers
import re
from contextlib import contextmanager

from lassoviz.publish.chapters import chapter_files, read_chapter

WORDS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"),
    *("nineteen", "twenty"),
)
DIGITS = r"(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?"
NUMBER = rf"(?<![\d.])([-+]?{DIGITS}|\b(?i:{'|'.join(WORDS)})\b)"
SYMBOLS = {"lambda": "λ", "rho": "ρ", "approx": "≈", "times": "×", "le": "≤", "ge": "≥"}
NOT_MEASURED = re.compile(
    r"""
      (?s:```.*?```) | `[^`\n]*`                                # code
    | \[[^]\n]*\]\(\w+\.ipynb\) | \]\([^)\n]*\)                 # links
    | [Cc]hapters?\ \d+(?:(?:,|,?\ and|\ to|\ or)\ \d+)*
    | ^\#+\ \d+\.                                               # a chapter's heading
    | \\[dt]?frac\d\d                                           # two digits, as in a half
    | \((?:1[89]|20)\d\d\)                                      # a year
    """,
    re.VERBOSE | re.MULTILINE,
)


def cells_of(chapter):
    (path,) = (path for path in chapter_files() if int(path.name[:2]) == chapter)
    return read_chapter(path).cells


def simplified(markdown):
    """Text without the markup that would make a phrase hard to quote. Backticks stay."""
    text = re.sub(r"\$|\*\*|\\[,;]", "", markdown).replace("{,}", ",").replace("−", "-")
    text = re.sub(r"\\([a-z]+)", lambda command: SYMBOLS.get(command[1], command[0]), text)
    return re.sub(r"[^\S\n]+", " ", text)


class Prose:
    """Markdown, and an account of which of its numbers have been checked."""

    def __init__(self, markdown):
        marked = simplified(markdown)
        self.text, self.wrong, self.settings = marked.replace("`", ""), [], set()
        self.covered = set()
        for found in NOT_MEASURED.finditer(marked):
            self.covered.update(range(*(at - marked.count("`", 0, at) for at in found.span())))

    def says(self, phrase, *values):
        """The text has `phrase`, with each value at its {}. An ellipsis skips other words."""
        parts = re.split(r"(\{\}| ?… ?)", simplified(phrase).replace("`", ""))
        assert parts.count("{}") == len(values), f"{phrase!r} needs one value for each {{}}"
        pieces = [NUMBER if p == "{}" else "(.*?)" if "…" in p else _literal(p) for p in parts]
        matches = list(re.finditer("".join(pieces), self.text))
        if not matches:
            self.wrong.append(f"nothing says {phrase!r}; its values are {values}")
        for match in matches:
            places, remaining = set(range(*match.span())), iter(values)
            for group, part in enumerate(parts[1::2], start=1):
                if part != "{}":
                    places -= set(range(*match.span(group)))
                elif not _agrees(match[group], value := next(remaining)):
                    self.wrong.append(f"{match[group]} should be {value} in {match[0]!r}")
            self.covered |= places

    def given(self, *settings):
        """Numbers that the author chose and did not measure, which may stand anywhere."""
        self.settings.update(map(abs, settings))

    def faults(self):
        """Every wrong number, and every number that nothing has checked."""
        faults = list(self.wrong)
        for found in re.finditer(rf"(?<![\d.])({DIGITS})(%?)", self.text):
            small = len(found[0]) == 1
            if not (small or found.start() in self.covered or _value(found[1]) in self.settings):
                around = self.text[max(0, found.start() - 40) : found.end() + 25]
                faults.append(f"nothing checks {found[0]} in {around!r}")
        return faults


@contextmanager
def checked_prose(chapter):
    """A chapter's prose, every number of which must be accounted for by the end of the block."""
    cells = cells_of(chapter)
    prose = Prose("\n\n".join(cell.source for cell in cells if cell.cell_type == "markdown"))
    yield prose
    faults = prose.faults()
    assert not faults, "\n".join([f"In chapter {chapter}:", *faults])


def _literal(words):
    """A pattern for these words, in which a number cannot match part of a longer one."""
    before = r"(?<![\d.])" if words[:1].isdigit() else ""
    after = r"(?![.,]?\d)" if words[-1:].isdigit() else ""
    return before + re.escape(words) + after


def _value(written):
    word = written.lower()
    return WORDS.index(word) if word in WORDS else float(written.replace(",", ""))


def _agrees(written, value):
    """Whether `value`, rounded as `written` is, gives it. Or else it is an approx or a test."""
    if callable(value):
        return value(_value(written))
    if not isinstance(value, numbers.Real):
        return _value(written) == value
    decimals = len(written.partition(".")[2])
    return abs(_value(written) - value) <= 0.5 * 10.0**-decimals * (1 + 1e-9)
