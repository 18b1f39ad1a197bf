"""The chapters as a static book: no kernel, no network, and sliders that still work."""

import os
import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import jinja2
from pygments.formatters import HtmlFormatter
from tqdm import tqdm

from lassoviz.live import bundle
from lassoviz.publish import standalone
from lassoviz.publish.article import ASSETS, article
from lassoviz.publish.chapters import chapter_files, read_chapter, run_chapter
from lassoviz.publish.folder import refuse_to_overwrite, write_files

EVERY_CHAPTER_HAS = ("What to remember", "Exercises")


class Chapter:
    """One notebook, and its place in the book."""

    def __init__(self, path: Path, answers: bool) -> None:
        self.file, self.notebook = f"{path.stem}.html", read_chapter(path, answers)
        text = "\n".join(c.source for c in self.notebook.cells if c.cell_type == "markdown")
        self.title = re.findall(r"^# (.+)", text, re.MULTILINE)[0]
        headings = re.findall(r"^## (.+)", text, re.MULTILINE)
        self.sections = [_plain(words) for words in headings if words not in EVERY_CHAPTER_HAS]

    def body(self) -> str:
        # Chapters run side by side, so each keeps to one core.
        run_chapter(self.notebook, **{standalone.SWITCH: "1", "OPENBLAS_NUM_THREADS": "1"})
        return article(self.notebook)


def build(folder: Path, answers: bool = True, paths: Sequence[Path] | None = None) -> Path:
    """Run the chapters and write the book. Returns its contents page."""
    chapters = [Chapter(path, answers) for path in paths or chapter_files()]
    layout = jinja2.Template((ASSETS / "layout.html.j2").read_text("utf-8"), autoescape=True)
    contents = layout.render(title="lassoviz", chapters=chapters, next=chapters[0])
    files = {"index.html": contents.encode(), "book.css": _stylesheet().encode()}
    files |= {path.name: path.read_bytes() for path in ASSETS.glob("*.woff2")}
    licenses = (ASSETS / "font-licenses.txt", bundle.ASSETS / "FONT_LICENSE")
    files["font-licenses.txt"] = b"\n".join(path.read_bytes() for path in licenses)
    refuse_to_overwrite(folder, [*files, *(chapter.file for chapter in chapters)])
    neighbours = [None, *chapters, None]
    for k, body in enumerate(_bodies(chapters)):
        files[chapters[k].file] = layout.render(
            title=f"{chapters[k].title} · lassoviz",
            body=body,
            previous=neighbours[k],
            next=neighbours[k + 2],
            script=bundle.script("standalone.js"),
        ).encode()
    write_files(folder, files)
    return folder / "index.html"


def _bodies(chapters: list[Chapter]) -> list[str]:
    with ThreadPoolExecutor(min(4, os.cpu_count() or 1)) as pool:
        running = pool.map(Chapter.body, chapters)
        return list(tqdm(running, "Drawing every frame", len(chapters), unit="chapter"))


def _stylesheet() -> str:
    highlighting = HtmlFormatter(style="xcode").get_style_defs(".highlight")
    own = (ASSETS / "book.css").read_text(encoding="utf-8")
    return "\n".join([bundle.stylesheet(), highlighting, ".highlight { background: none }", own])


def _plain(markdown: str) -> str:
    return re.sub(r"[$*`{}]|_(?=\{)|\\(?!lambda)", "", markdown).replace(r"\lambda", "λ")
