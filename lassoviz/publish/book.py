"""The chapters as a static book that runs its own Python, and asks nothing of any other host."""

import base64
import hashlib
import html
import os
import pickle
import re
import sys
import textwrap
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import jinja2
from pygments.formatters import HtmlFormatter
from tqdm import tqdm

from lassoviz.live import bundle
from lassoviz.publish import images, runtime, standalone
from lassoviz.publish.article import ASSETS, article, figure_outputs
from lassoviz.publish.chapters import chapter_files, drop_passages, read_chapter, run_chapter
from lassoviz.publish.folder import refuse_to_overwrite, write_files

EVERY_CHAPTER_HAS = ("What to remember", "Exercises")
QUESTION = "Why does the Lasso set weights to exactly zero?"
ANSWER = (
    "Its penalty has a sharp corner at zero, and once λ outweighs the data's pull, "
    "every step away from that corner is uphill."
)
LONGEST_DESCRIPTION = 200  # characters


class Chapter:
    """One notebook, and its place in the book."""

    def __init__(self, path: Path, answers: bool) -> None:
        self.file, self.preview_file = f"{path.stem}.html", f"{path.stem}.png"
        self.notebook = read_chapter(path, answers)
        drop_passages(self.notebook, "notebook-only")
        text = "\n".join(c.source for c in self.notebook.cells if c.cell_type == "markdown")
        self.title = re.findall(r"^# (.+)", text, re.MULTILINE)[0]
        headings = re.findall(r"^## (.+)", text, re.MULTILINE)
        self.sections = [_plain(words) for words in headings if words not in EVERY_CHAPTER_HAS]

    def body(self) -> str:
        # Chapters run side by side, so each keeps to one core.
        run_chapter(self.notebook, **{standalone.SWITCH: "1", "OPENBLAS_NUM_THREADS": "1"})
        return article(self.notebook)

    def preview(self) -> bytes:
        """The picture for a link to this chapter, once it has been run: its first figure."""
        pickled = figure_outputs(self.notebook)[0].metadata.pickled
        return images.preview(*pickle.loads(base64.b64decode(pickled)))


def build(
    folder: Path, answers: bool = True, paths: Sequence[Path] | None = None, url: str = ""
) -> Path:
    """Run the chapters and write the book, to be served at `url`. Returns its front page."""
    chapters = [Chapter(path, answers) for path in paths or chapter_files()]
    python = _python_files()
    files = _shared_files() | python
    names = [name for chapter in chapters for name in (chapter.file, chapter.preview_file)]
    refuse_to_overwrite(folder, ["index.html", *files, *names])
    layout = jinja2.Template((ASSETS / "layout.html.j2").read_text("utf-8"), autoescape=True)
    script = bundle.script(ASSETS / "site.js")
    page = partial(layout.render, script=script, worker=_worker_address(python))
    base, neighbours = url and url.rstrip("/") + "/", [None, *chapters, None]
    for k, (chapter, body) in enumerate(zip(chapters, _bodies(chapters), strict=True)):
        files[chapter.preview_file] = chapter.preview()
        files[chapter.file] = page(
            title=f"{chapter.title} · lassoviz",
            description=_opening_words(body),
            preview=base + chapter.preview_file,
            body=body,
            previous=neighbours[k],
            next=neighbours[k + 2],
        ).encode()
    files["index.html"] = page(
        title=QUESTION,
        description=ANSWER,
        preview=base + chapters[0].preview_file,
        figure=figure_outputs(chapters[0].notebook)[0],
        chapters=chapters,
        next=chapters[0],
    ).encode()
    write_files(folder, files)
    return folder / "index.html"


def _python_files() -> dict[str, bytes]:
    try:
        return runtime.runtime_files()
    except runtime.Unavailable as why:
        print(f"Building with stored pictures only, and no Python: {why}", file=sys.stderr)
        return {}


def _worker_address(python: dict[str, bytes]) -> str:
    """It changes whenever the files do, so that a new page never meets an old cache."""
    version = hashlib.sha256(b"".join(python.values())).hexdigest()[:12]
    return f"{runtime.FOLDER}/worker.js?{version}" if python else ""


def _shared_files() -> dict[str, bytes]:
    licenses = (ASSETS / "font-licenses.txt", bundle.ASSETS / "FONT_LICENSE")
    return {path.name: path.read_bytes() for path in ASSETS.glob("*.woff2")} | {
        "book.css": _stylesheet().encode(),
        "font-licenses.txt": b"\n".join(path.read_bytes() for path in licenses),
    }


def _opening_words(body: str) -> str:
    """The start of an article's first paragraph, as plain text."""
    paragraphs = (re.sub("<[^>]+>", "", p) for p in re.findall("<p>(.*?)</p>", body, re.DOTALL))
    first = html.unescape(next(filter(str.strip, paragraphs)))
    return textwrap.shorten(first, LONGEST_DESCRIPTION, placeholder="…")


def _bodies(chapters: list[Chapter]) -> list[str]:
    with ThreadPoolExecutor(min(4, os.cpu_count() or 1)) as pool:
        running = pool.map(Chapter.body, chapters)
        return list(tqdm(running, "Running the chapters", len(chapters), unit="chapter"))


def _stylesheet() -> str:
    highlighting = HtmlFormatter(style="xcode").get_style_defs(".highlight")
    own = (ASSETS / "book.css").read_text(encoding="utf-8")
    return "\n".join([bundle.stylesheet(), highlighting, ".highlight { background: none }", own])


def _plain(markdown: str) -> str:
    return re.sub(r"[$*`{}]|_(?=\{)|\\(?!lambda)", "", markdown).replace(r"\lambda", "λ")
