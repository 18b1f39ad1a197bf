"""A folder that we write to without ever replacing a file that someone else made or changed."""

import hashlib
import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path

LEDGER = ".lassoviz-site.json"  # the digest of every file that we have written here


def refuse_to_overwrite(folder: Path, names: Iterable[str]) -> None:
    """Raise unless each name is free, or holds a file exactly as we left it."""
    if folder.exists() and not folder.is_dir():
        raise NotADirectoryError(f"{folder} is a file, not a folder")
    ours = _digests(folder)
    for path in (folder / name for name in names):
        untouched = path.is_file() and not path.is_symlink() and _digest(path.read_bytes()) in ours
        if os.path.lexists(path) and not untouched:
            raise FileExistsError(
                f"{path} was not made by lassoviz, or has been changed since. "
                "Nothing was written: move it, or choose another folder"
            )


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write them all, or none if any is in the way."""
    refuse_to_overwrite(folder, files)
    folder.mkdir(parents=True, exist_ok=True)
    # The ledger goes first and keeps the old digests, so an interrupted build can be repeated.
    digests = _digests(folder) | {_digest(content) for content in files.values()}
    (folder / LEDGER).write_text(json.dumps({"format": 1, "sha256": sorted(digests)}))
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content)


def _digests(folder: Path) -> set[str]:
    if not os.path.lexists(ledger := folder / LEDGER):
        return set()
    try:
        return set(json.loads(ledger.read_bytes())["sha256"])
    except (ValueError, KeyError, TypeError):
        raise FileExistsError(f"{ledger} is not a record that lassoviz made; move it") from None


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
