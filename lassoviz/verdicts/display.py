"""An explanation as terminal text, as HTML and as CSV. In each, the user's names stay text."""

import csv
import html
import math
import textwrap
import unicodedata
from typing import TYPE_CHECKING, NamedTuple

from lassoviz.maths.digits import brief
from lassoviz.verdicts.phrases import in_lambdas

if TYPE_CHECKING:
    from lassoviz.verdicts.explanation import Explanation

PULL = (
    "A feature's pull is how fast the squared error falls as its weight moves; "
    "the weight stays at zero until the pull reaches λ."
)
CAVEAT = (
    'A zero does not mean "unrelated": only that, beside the kept features, '
    "a straight-line effect was not worth its penalty."
)
HEADINGS = ["feature", "weight", "pull alone", "pull now", "enters at λ", "verdict"]
MOST_ROWS = 30
NO_MATHS = "tex2jax_ignore mathjax_ignore"  # or Jupyter would typeset "cost $ per $"
STYLE = """<style>
.lassoviz-why { max-width: 72em; line-height: 1.45; overflow-wrap: anywhere }
div.lassoviz-why table { border-collapse: collapse; table-layout: auto; margin: 1em 0 }
div.lassoviz-why table tr { background: none !important; border-top: 1px solid #8884 }
div.lassoviz-why table :is(td, th) {
  padding: .35em .6em; text-align: right; vertical-align: top; white-space: nowrap }
div.lassoviz-why table :is(td, th):is(:first-child, :nth-child(n+6)) { text-align: left }
div.lassoviz-why table td:is(:first-child, :last-child) {
  white-space: normal; overflow-wrap: break-word; max-width: none }
div.lassoviz-why .kept td:nth-child(-n+2) { font-weight: bold }
div.lassoviz-why pre { overflow-x: auto; margin: .5em 0 }
@media (max-width: 600px) {
  div.lassoviz-why table tr { display: grid; grid-template-columns: repeat(6, 1fr); font-size: 90% }
  div.lassoviz-why table tr :is(td, th) {
    min-width: 0; padding: .3em .2em; border: 0; white-space: normal }
  div.lassoviz-why table td:last-child { grid-column: 1 / -1 }
  div.lassoviz-why table th:last-child { display: none } }
</style>"""


class Paragraph(str):
    """Text that a notebook shows as a paragraph, rather than as one long quoted line."""

    def _repr_html_(self) -> str:
        return f'<p class="{NO_MATHS}" style="max-width: 48em">{escaped(self)}</p>'


class Row(NamedTuple):
    cells: list[str]
    reason: str
    is_kept: bool


def shown_rows(why: "Explanation", most: int | None) -> tuple[list[Row], str]:
    """The rows worth reading first, and a line about the rest. Zeros get their share of room."""
    judgement, ranking = why.judgement, why.judgement.ranking.tolist()
    kept, dropped = ranking[: len(why.kept)], ranking[len(why.kept) :]
    most = most or len(ranking)
    shown = kept[: max(most // 2, most - len(dropped))]
    n_kept_hidden = len(kept) - len(shown)
    shown += dropped[: most - len(shown)]
    rows = []
    for j, row in zip(shown, why.table.iloc[shown].to_dict("records"), strict=True):
        now = judgement.pulls[j]
        if row["weight"] and why.lam:  # another solver's last digits are of no interest
            now = round(row["pull"], 3) * why.lam
        pulls = [in_lambdas(pull, why.lam) for pull in (judgement.fit.alone[j], now)]
        entry = "never" if math.isnan(row["enters_at"]) else brief(row["enters_at"])
        cells = [judgement.fit.names[j], brief(row["weight"]), *pulls, entry, row["verdict"]]
        rows.append(Row(cells, row["reason"], bool(row["weight"])))
    n_hidden = len(ranking) - len(shown)
    rest = f"{n_hidden:,} more ({n_kept_hidden:,} of them kept) are in the full table and the CSV."
    return rows, rest if n_hidden else ""


def as_text(why: "Explanation", width: int = 88, most: int | None = MOST_ROWS) -> str:
    def wrapped(text: str, first: str = "", rest: str = "") -> str:
        return textwrap.fill(
            text, width, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False
        )

    rows, rest = shown_rows(why, most)
    heading, *lines = aligned([HEADINGS, *(row.cells for row in rows)])
    entries = [
        f"{line}\n{wrapped(row.reason, '    ', '    ')}"
        for line, row in zip(lines, rows, strict=True)
    ]
    blocks = [
        f"{wrapped(why.title + '.')}\n{wrapped(why.summary)}",
        "\n".join(wrapped(note, "* ", "  ") for note in why.notes),
        "\n".join([heading, "-" * min(width, len(heading)), *entries]),
        wrapped(rest),
        wrapped(f"The intercept is {brief(why.intercept, 4)}. {PULL} {CAVEAT}"),
        why.code and f"The same fit in scikit-learn:\n\n{why.code}",
    ]
    return "\n\n".join(filter(None, blocks))


def aligned(rows: list[list[str]]) -> list[str]:
    """Words to the left and numbers to the right. A very long name pushes only its own row."""
    widths = [min(32, max(map(columns_taken, cells))) for cells in zip(*rows, strict=True)]
    lines = []
    for name, *numbers, verdict in rows:
        padded = [cell.rjust(width) for cell, width in zip(numbers, widths[1:], strict=False)]
        lines.append("  ".join([name + " " * (widths[0] - columns_taken(name)), *padded, verdict]))
    return lines


def columns_taken(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(character) in "WF") for character in text)


def escaped(text: str) -> str:
    # A dollar sign in an element of its own cannot open a formula, in any notebook viewer.
    return html.escape(text).replace("$", "<span>$</span>")


def as_html(why: "Explanation", most: int | None = MOST_ROWS) -> str:
    def tagged(tag: str, *texts: str) -> str:
        return "".join(f"<{tag}>{escaped(text)}</{tag}>" for text in texts if text)

    rows, rest = shown_rows(why, most)
    opening = {True: '<tr class="kept">', False: "<tr>"}
    body = "".join(
        f"{opening[row.is_kept]}{tagged('td', *row.cells, row.reason)}</tr>" for row in rows
    )
    code = f"{tagged('summary', 'The same fit in scikit-learn')}{tagged('pre', why.code)}"
    parts = [
        f"<p><strong>{escaped(why.title)}.</strong> {escaped(why.summary)}</p>",
        f"<ul>{tagged('li', *why.notes)}</ul>" if why.notes else "",
        f"<table><thead><tr>{tagged('th', *HEADINGS, 'reason')}</tr></thead>",
        f"<tbody>{body}</tbody></table>",
        tagged("p", rest, f"The intercept is {brief(why.intercept, 4)}. {PULL} {CAVEAT}"),
        f"<details>{code}</details>" if why.code else "",
    ]
    return f'{STYLE}<div class="lassoviz-why {NO_MATHS}">{"".join(parts)}</div>'


def as_csv(why: "Explanation") -> str:
    """The table, with the byte-order mark that tells Excel it is UTF-8."""
    table = why.table.rename(index=lambda name: f"'{name}" if name[0] in "=+-@" else name)
    return "\ufeff" + table.to_csv(quoting=csv.QUOTE_NONNUMERIC)
