"""A notebook that has been run, as the HTML of an article: formulas in MathML, code folded."""

import re
from pathlib import Path

from math_core import LatexToMathML
from nbconvert import TemplateExporter
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode

from lassoviz.publish.chapters import drop_widgets

ASSETS = Path(__file__).parent / "assets"
RICHEST_FIRST = ["text/html", "text/markdown", "text/plain"]
CHAPTER_LINK = r"\[[^]]*\]\(\w+\.ipynb\)"
SIGNPOSTS = re.compile(rf"^{CHAPTER_LINK}( · {CHAPTER_LINK})*$", re.MULTILINE)
FORMULA_AND_STOP = re.compile(r"<math>(?:(?!</math>).)*</math>[.,;:?)]+")  # never break these
GAP = r"\qquad"  # between the parts of a display, which may each take a line on a phone
RELATIONS = {"=", r"\approx"}
LONGEST_UNBROKEN = 40  # characters of a formula within a line


class Typesetter(IPythonRenderer):
    """Markdown for a page with no network. Whatever can scroll sideways can take the focus."""

    def inline_math(self, body: str) -> str:
        # No browser breaks a line inside MathML, so a long formula is set in pieces.
        pieces = split_before(body, RELATIONS) if len(body) > LONGEST_UNBROKEN else [body]
        pieces[1:] = ["{}" + piece for piece in pieces[1:]]  # keeps the space before a relation
        convert = LatexToMathML().convert_with_local_state
        return "<wbr>".join(convert(piece, displaystyle=False) for piece in pieces)

    def block_math(self, body: str) -> str:
        convert = LatexToMathML().convert_with_local_state
        pieces = [piece.removeprefix(GAP) for piece in split_before(body, {GAP})]
        parts = "".join(convert(piece, displaystyle=True) for piece in pieces)
        return f'<span class="formula" tabindex="0">{parts}</span>'

    def block_code(self, code: str, info: str | None = None) -> str:
        return super().block_code(code, info).replace("<pre>", '<pre tabindex="0">', 1)

    def table(self, text: str) -> str:
        return f'<div class="table" tabindex="0"><table>{text}</table></div>'

    def link(self, text: str, url: str, title: str | None = None) -> str:
        return super().link(text, re.sub(r"^(\w+)\.ipynb", r"\1.html", url), title)


def split_before(formula: str, tokens: set[str]) -> list[str]:
    """A formula, cut wherever one of these stands outside any group."""
    parts, depth = [""], 0
    for token in re.findall(r"\\[a-zA-Z]+|\\.|.", formula, re.DOTALL):
        depth += (token in ("{", r"\begin", r"\left")) - (token in ("}", r"\end", r"\right"))
        if token in tokens and not depth:
            parts.append("")
        parts[-1] += token
    return parts


def prose(markdown: str) -> str:
    """Markdown as HTML, less the lines of links to other chapters: the page has its own."""
    typesetter = Typesetter(escape=False, exclude_anchor_links=True)
    html = MarkdownWithMath(renderer=typesetter).render(SIGNPOSTS.sub("", markdown))
    return FORMULA_AND_STOP.sub(r'<span class="tied">\g<0></span>', html)


def figure_outputs(notebook: NotebookNode) -> list[NotebookNode]:
    """The figures that the page opens with. An exercise draws its own when it is run."""
    cells = [cell for cell in notebook.cells if "exercise" not in cell.metadata.get("tags", [])]
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    return [output for output in outputs if "lassoviz" in output.get("metadata", {})]


def article(notebook: NotebookNode) -> str:
    """The body of a chapter's page."""
    drop_widgets(notebook)
    for number, output in enumerate(figure_outputs(notebook), 1):
        output.metadata.id = f"figure-{number}"
    exporter = TemplateExporter(
        raw_template=(ASSETS / "cells.html.j2").read_text(encoding="utf-8"),
        template_name="base",
        filters={"prose": prose, "function_name": _function_name},
    )
    exporter.register_filter("filter_data_type", _richest)
    return str(exporter.from_notebook_node(notebook)[0])


def _function_name(code: str) -> str:
    return str(re.findall(r"^def (\w+)", code, re.MULTILINE)[-1])


def _richest(data: dict[str, str]) -> list[str]:
    return [kind for kind in RICHEST_FIRST if kind in data][:1]
