"""`lassoviz site`: build the static book."""

import argparse
import shlex
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, help="where to put it; your own files are left alone")
    parser.add_argument("--no-answers", action="store_true", help="leave out exercises' answers")
    parser.add_argument("--url", default="", help="where it will be served, for links' pictures")


def run(args: argparse.Namespace) -> None:
    from lassoviz.publish.book import build

    front_page = build(args.folder, answers=not args.no_answers, url=args.url)
    print(f"Built {front_page}. Its Python runs only when the folder is served, as by")
    print(f"    python -m http.server --bind 127.0.0.1 --directory {shlex.quote(str(args.folder))}")
