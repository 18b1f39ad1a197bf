"""`lassoviz lab`: copy the chapters out and start JupyterLab on the first."""

import argparse
import os
import sys
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        default=Path("lassoviz-notebooks"),
        help="where your copies live (default: %(default)s); no file there is ever replaced",
    )
    parser.add_argument("--no-answers", action="store_true", help="leave out exercises' answers")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.add_argument("--port", type=int, help="the port that JupyterLab listens on")


def run(args: argparse.Namespace) -> None:
    from jupyterlab.labapp import LabApp

    from lassoviz.publish.chapters import copy_chapters

    copies = copy_chapters(args.folder, answers=not args.no_answers)
    if kept := [path.name for path, written in copies.items() if not written]:
        print(f"Already in {args.folder}, and left as they are: {', '.join(kept)}", flush=True)
    options = [
        f"--ServerApp.root_dir={args.folder.resolve()}",
        f"--LabApp.default_url=/lab/tree/{min(copies).name}",
    ]
    if args.no_browser:
        options.append("--no-browser")
    if args.port is not None:
        options.append(f"--port={args.port}")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.append("--allow-root")
    # The kernel must be this Python, even when its environment has not been activated.
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
    LabApp.launch_instance(options)
