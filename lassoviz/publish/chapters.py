"""The notebooks: where they are, how to run them, and how to hand out copies."""

import asyncio
import os
import re
import tempfile
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from lassoviz.live.saving import WIDGET

PACKAGE = Path(__file__).parent.parent
# A wheel carries the notebooks inside the package; a checkout has them beside it.
FOLDER = PACKAGE / "notebooks" if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent / "notebooks"


def chapter_files() -> list[Path]:
    """The chapters, in reading order."""
    return sorted(FOLDER.glob("[0-9][0-9]_*.ipynb"))


def read_chapter(path: Path, answers: bool = True) -> NotebookNode:
    """One chapter, with or without the cells tagged "answer"."""
    notebook: NotebookNode = nbformat.read(path, as_version=4)
    if not answers:
        drop_passages(notebook, "answer")
        drop_passages(notebook, "with-answers")
    return notebook


def drop_passages(notebook: NotebookNode, kind: str) -> None:
    """Remove the cells tagged `kind`, and the words inside <span class="kind">."""
    notebook.cells = [cell for cell in notebook.cells if kind not in cell.metadata.get("tags", [])]
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = re.sub(f'<span class="{kind}">.*?</span>', "", cell.source, flags=re.S)


def drop_widgets(notebook: NotebookNode) -> None:
    """Remove outputs that need a kernel, such as the progress bar that a slow machine shows."""
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = [out for out in cell.outputs if WIDGET not in out.get("data", {})]


def run_chapter(notebook: NotebookNode, **environment: str) -> None:
    """Fill in a notebook's outputs from a fresh kernel of this very Python."""
    from jupyter_client.kernelspec import KernelSpecManager
    from jupyter_client.manager import AsyncKernelManager
    from nbclient import NotebookClient

    kernel = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as private:
        if os.name == "posix":  # a socket file, where a TCP port would be open to other users
            kernel.transport, kernel.ip = "ipc", f"{private}/kernel"
        client = NotebookClient(
            notebook, kernel, record_timing=False, store_widget_state=False, coalesce_streams=True
        )
        asyncio.run(
            client.async_execute(cleanup_kc=True, env=os.environ | environment, cwd=private)
        )


def copy_chapters(folder: Path, answers: bool = True) -> dict[Path, bool]:
    """Copy out each chapter that `folder` lacks. Says of each path whether it was written."""
    folder.mkdir(parents=True, exist_ok=True)
    copies = {}
    for path in chapter_files():
        text = nbformat.writes(read_chapter(path, answers)) + "\n"
        try:
            with open(folder / path.name, "x", encoding="utf-8") as file:
                file.write(text)
            copies[folder / path.name] = True
        except FileExistsError:
            copies[folder / path.name] = False
    return copies
