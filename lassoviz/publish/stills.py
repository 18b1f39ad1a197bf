"""`make stills`: run the chapters, and store their outputs as they should be committed."""

import sys
from pathlib import Path

import nbformat

from lassoviz.live.saving import keep_stills
from lassoviz.publish.chapters import chapter_files, drop_widgets, read_chapter, run_chapter


def refresh(path: Path) -> None:
    """Replace one notebook's outputs with fresh ones, free of widgets and of this machine."""
    notebook = read_chapter(path)
    run_chapter(notebook)
    keep_stills(notebook)
    drop_widgets(notebook)
    notebook.metadata.language_info = {"name": "python"}
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for chapter in [*map(Path, sys.argv[1:])] or chapter_files():
        refresh(chapter)
        print(f"refreshed {chapter.name}")
