"""An outline for a notebook or a web page."""

import html

from lassoviz.verdicts.formats.outline import Outline, Row, Shortlist

NO_MATHS = "tex2jax_ignore mathjax_ignore"  # or Jupyter would typeset "cost $ per $"
STYLE = """<style>
.lassoviz-why { max-width: 72em; line-height: 1.45; overflow-wrap: anywhere }
div.lassoviz-why .cautions { border-left: 4px solid #f2b705; padding-left: 1.6em }
div.lassoviz-why table { border-collapse: collapse; table-layout: auto; margin: 1em 0 }
div.lassoviz-why table tr { background: none !important; border-top: 1px solid #8884 }
div.lassoviz-why table :is(td, th) {
  padding: .35em .6em; text-align: right; vertical-align: top; white-space: nowrap }
div.lassoviz-why table :is(td, th):is(:first-child, :nth-last-child(-n+2)) { text-align: left }
div.lassoviz-why table td:is(:first-child, :last-child) {
  white-space: normal; overflow-wrap: break-word; max-width: none }
div.lassoviz-why table td:first-child { max-width: 13em }
div.lassoviz-why table td:last-child { overflow-wrap: anywhere; min-width: 14em }
div.lassoviz-why table tr th { white-space: normal; overflow-wrap: normal }
div.lassoviz-why .kept td:nth-child(-n+2) { font-weight: bold }
div.lassoviz-why pre { overflow-x: auto; margin: .5em 0 }
@media (max-width: 980px) {
  div.lassoviz-why table :is(thead, td:empty) { display: none }
  div.lassoviz-why table tr:not([hidden]) {
    display: flex; flex-wrap: wrap; gap: 0 1em; padding: .5em 0 }
  div.lassoviz-why table tr td { padding: 0; border: 0 }
  div.lassoviz-why table tr td:is(:first-child, :last-child) {
    width: 100%; max-width: none; overflow-wrap: anywhere }
  div.lassoviz-why table td:first-child { font-weight: bold }
  div.lassoviz-why table td[title]::before {
    content: attr(title) " "; font-weight: normal; opacity: .7 }
}
</style>"""


class Paragraph(str):
    """Text that a notebook shows as paragraphs, rather than as one long quoted line."""

    def _repr_html_(self) -> str:
        style = "max-width: 48em; white-space: pre-line"
        return f'<p class="{NO_MATHS}" style="{style}">{escaped(self)}</p>'


def escaped(text: str) -> str:
    # A dollar sign in an element of its own cannot open a formula, in any notebook viewer.
    return html.escape(text).replace("$", "<span>$</span>")


def tagged(tag: str, *texts: str) -> str:
    return "".join(f"<{tag}>{escaped(text)}</{tag}>" for text in texts if text)


def as_html(outline: Outline) -> str:
    return styled(opening(outline), table(outline.listing), closing(outline))


def styled(*parts: str) -> str:
    return f'{STYLE}<div class="lassoviz-why {NO_MATHS}">{"".join(parts)}</div>'


def opening(outline: Outline) -> str:
    parts = [f"<p><strong>{escaped(outline.title)}.</strong> {escaped(outline.performance)}</p>"]
    if outline.cautions:
        parts.append(f'<ul class="cautions">{tagged("li", *outline.cautions)}</ul>')
    parts.append(tagged("p", outline.setting))
    if outline.notes:
        parts.append(f"<ul>{tagged('li', *outline.notes)}</ul>")
    return "".join(parts)


def table(listing: Shortlist) -> str:
    head = f"<thead><tr>{tagged('th', *listing.headings, 'reason')}</tr></thead>"
    body = "".join(table_row(row, listing.headings) for row in listing.rows)
    return f"<table>{head}<tbody>{body}</tbody></table>{tagged('p', listing.rest)}"


def table_row(row: Row, headings: list[str]) -> str:
    """Each cell carries its heading, which a narrow screen shows beside it."""
    name, *cells = map(escaped, row.cells)
    middle = "".join(
        f'<td title="{heading}">{cell}</td>'
        for heading, cell in zip(headings[1:], cells, strict=True)
    )
    start = '<tr class="kept">' if row.is_kept else "<tr>"
    return f"{start}<td>{name}</td>{middle}<td>{escaped(row.reason)}</td></tr>"


def closing(outline: Outline) -> str:
    if not outline.recipe:
        return tagged("p", outline.key)
    summary = tagged("summary", f"The same fit in {outline.recipe.library}")
    code = tagged("pre", outline.recipe.code)
    return f"{tagged('p', outline.key)}<details>{summary}{code}</details>"
