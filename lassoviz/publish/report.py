"""An explanation as one HTML file with pictures, which needs no network."""

import base64
import html
import os

from lassoviz.publish.page import Page
from lassoviz.scenes.explorer.scenes import OneCase, Overview, puzzles
from lassoviz.scenes.layout import Room
from lassoviz.scenes.scene import Scene, Stage
from lassoviz.verdicts.explanation import Explanation
from lassoviz.verdicts.formats.files import checked_output
from lassoviz.verdicts.formats.html import closing, opening, styled, table, tagged

MOST_CASES = 6
PHONE, WIDEST_PHONE = Room(340, 300), 600
STYLE = """
body { font: 15px system-ui, sans-serif; color: #1f2430; background: white;
       max-width: 72em; margin: 2em auto; padding: 0 1em }
img { display: block; max-width: 100%; margin: 1em 0 }
search { display: block; position: sticky; top: 0; padding: .5em 0; background: white }
input { font: inherit; font-size: 16px; padding: .3em; max-width: 90% }
"""
SEARCH = """<search><label>Find a feature <input type="search" oninput="
const wanted = this.value.trim().toLowerCase();
for (const row of document.querySelectorAll('tbody tr'))
  row.hidden = !row.cells[0].textContent.toLowerCase().includes(wanted);
document.querySelector('output').value =
  document.querySelector('tbody tr:not([hidden])') ? '' : 'No name contains that.';
"></label> <output></output></search>"""


def save_report(why: Explanation, path: str | os.PathLike[str]) -> None:
    """Write every verdict, the path, and the case of each of the most surprising zeros."""
    output = checked_output(path, "HTML", why.origin.file)
    outline, has_pictures = why.outline(most=None), not why.fitting.terms.unexplained
    tables = [tagged("h2", "Every feature"), table(outline.listing)]
    if len(why.fitting.variables) < len(why.table):
        by_variable = why.outline(most=None, by_variable=True).listing
        tables = [tagged("h2", "Your columns"), table(by_variable), *tables]
    body = [
        opening(outline),
        picture(stages(Overview(why))) if has_pictures else "",
        f"<section>{SEARCH}{''.join(tables)}</section>",
        closing(outline),
        *(cases(why) if has_pictures else []),
    ]
    page = [
        '<!doctype html><html lang="en"><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{html.escape(why.title)}</title><style>{STYLE}</style>",
        f"<main><h1>Why the {why.fitting.method} chose as it did</h1>{styled(*body)}</main>",
    ]
    output.write_text("\n".join(page), encoding="utf-8", newline="")


def cases(why: Explanation) -> list[str]:
    case = stages(OneCase(why))
    names = [why.fitting.names[j] for j in puzzles(why.judgement)[:MOST_CASES]]
    return [
        tagged("h2", f"Why {name} is zero")
        + tagged("p", why[name].splitlines()[0])
        + picture(case, feature=name)
        for name in names
    ]


def stages(scene: Scene) -> tuple[Stage, Stage]:
    """A scene laid out for a desk, and for a phone."""
    return Stage(scene), Stage(scene, room=PHONE)


def picture(layouts: tuple[Stage, Stage], **state: str) -> str:
    drawn = [stage.picture(**state) for stage in layouts]
    files = (Page(stage, each).encoded("svg") for stage, each in zip(layouts, drawn, strict=True))
    wide, narrow = (f"data:image/svg+xml;base64,{base64.b64encode(svg).decode()}" for svg in files)
    return (
        f'<picture><source media="(max-width: {WIDEST_PHONE}px)" srcset="{narrow}">'
        f'<img src="{wide}" alt="{html.escape(drawn[0].caption)}"></picture>'
    )
