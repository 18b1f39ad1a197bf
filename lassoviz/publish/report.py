"""An explanation as one HTML file with pictures, which needs no script and no network."""

import base64
import html
import os

from lassoviz.publish.page import Page
from lassoviz.scenes.explorer.scenes import OneCase, Overview, puzzles
from lassoviz.scenes.scene import Stage
from lassoviz.verdicts.display import as_html
from lassoviz.verdicts.explanation import Explanation

MOST_CASES = 6
MOST_ROWS = 1000
STYLE = """
body { font: 15px system-ui, sans-serif; color: #1f2430; background: white;
       max-width: 72em; margin: 2em auto; padding: 0 1em }
img { display: block; max-width: 100%; margin: 1em 0 }
h1, h2 { overflow-wrap: anywhere }
"""


def save_report(why: Explanation, path: str | os.PathLike[str]) -> None:
    """Write the verdicts, the path, and the case of each of the most surprising zeros."""
    title, case = html.escape(why.title), Stage(OneCase(why))
    names = [why.table.index[j] for j in puzzles(why.judgement)[:MOST_CASES]]
    parts = [
        '<!doctype html><html lang="en"><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{title}</title><style>{STYLE}</style><h1>Why the Lasso chose as it did</h1>",
        picture(Stage(Overview(why))),
        as_html(why, MOST_ROWS),
        *(
            f"<h2>Why {html.escape(name)} is zero</h2>{picture(case, feature=name)}"
            for name in names
        ),
    ]
    why.save(path, "\n".join(parts))


def picture(stage: Stage, **state: str) -> str:
    drawn = stage.picture(**state)
    svg = base64.b64encode(Page(stage, drawn).encoded("svg")).decode()
    return f'<img src="data:image/svg+xml;base64,{svg}" alt="{html.escape(drawn.caption)}">'
