"""The Python that the site runs: Pyodide from npm, numpy from pip, and this package."""

import hashlib
import io
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import lazy_loader
import platformdirs

from lassoviz.publish.chapters import PACKAGE

FOLDER = "python"  # of the site
SECONDS_TO_FETCH = 300


class Download(NamedTuple):
    """A file that `command` leaves in the folder where it is run."""

    name: str
    sha256: str
    command: tuple[str, ...]


PYODIDE = Download(
    "pyodide-314.0.8.tgz",
    "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
    ("npm", "pack", "pyodide@314.0.8", "--ignore-scripts", "--fetch-retries=0"),
)
NUMPY = Download(
    "numpy-2.6.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl",
    "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
    (
        sys.executable, "-m", "pip", "download", "numpy==2.6.0", "--no-deps", "--retries=0",
        "--only-binary=:all:", "--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14",
    ),
)  # fmt: skip
PYODIDE_FILES = (
    "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip"
)  # fmt: skip
UNUSED_FOLDERS = {"tests", "f2py", "include", "_examples", "assets", "notebooks"}
USED_ENDINGS = {".py", ".so", ".json", ".csv"}
CREDIT = """This folder holds Pyodide (Mozilla Public License 2.0; github.com/pyodide/pyodide),
which includes CPython (Python Software Foundation License). packages.zip holds NumPy and
lazy-loader (BSD licences) and lassoviz (MIT licence). NumPy's licences are inside it.
"""


class Unavailable(Exception):
    """A download could not be had. The site can do without."""


def runtime_files() -> dict[str, bytes]:
    """Every file that the page's worker needs, by its place in the site."""
    with tarfile.open(fileobj=io.BytesIO(fetched(PYODIDE))) as archive:
        members = {name: archive.extractfile(f"package/{name}") for name in PYODIDE_FILES}
        files = {name: member.read() for name, member in members.items() if member}
    files["packages.zip"] = _zipped(dict([*_numpy(), *_ours()]))
    files["worker.js"] = Path(__file__).with_name("assets").joinpath("worker.js").read_bytes()
    files["CREDIT.txt"] = CREDIT.encode()
    return {f"{FOLDER}/{name}": content for name, content in files.items()}


def fetched(download: Download) -> bytes:
    """The file, from the user's cache or else from its makers; in either case, checked."""
    cached = platformdirs.user_cache_path("lassoviz") / download.name
    if cached.is_file() and _is_genuine(content := cached.read_bytes(), download):
        return content
    content = _downloaded(download)
    if not _is_genuine(content, download):
        raise ValueError(f"{download.name} is not the file expected: its SHA-256 differs")
    cached.parent.mkdir(parents=True, exist_ok=True)
    cached.write_bytes(content)
    return content


def _is_genuine(content: bytes, download: Download) -> bool:
    return hashlib.sha256(content).hexdigest() == download.sha256


def _downloaded(download: Download) -> bytes:
    program, *arguments = download.command
    # An environment's own programs are found even if it has not been activated.
    path = os.pathsep.join([*os.get_exec_path(), str(Path(sys.executable).parent)])
    if not (found := shutil.which(program, path=path)):
        raise Unavailable(f"{download.name} is fetched by {program}, which is not installed")
    with tempfile.TemporaryDirectory() as folder:
        try:
            subprocess.run(
                [found, *arguments], cwd=folder, env=os.environ | {"PATH": path},
                capture_output=True, check=True, timeout=SECONDS_TO_FETCH,
            )  # fmt: skip
        except subprocess.SubprocessError:
            raise Unavailable(
                f"{download.name} could not be fetched; is there a network?"
            ) from None
        return Path(folder, download.name).read_bytes()


def _is_used(name: str) -> bool:
    path = PurePosixPath(name)
    return path.suffix in USED_ENDINGS and UNUSED_FOLDERS.isdisjoint(path.parts)


def _numpy() -> Iterator[tuple[str, bytes]]:
    with zipfile.ZipFile(io.BytesIO(fetched(NUMPY))) as wheel:
        for name in wheel.namelist():
            if _is_used(name) or (".dist-info/licenses/" in name and not name.endswith("/")):
                yield name, wheel.read(name)


def _ours() -> Iterator[tuple[str, bytes]]:
    yield "lazy_loader.py", Path(lazy_loader.__file__).read_bytes()
    for file in sorted(PACKAGE.rglob("*")):
        name = file.relative_to(PACKAGE.parent).as_posix()
        if _is_used(name) or file.suffix == ".pyi":
            yield name, file.read_bytes()


def _zipped(files: dict[str, bytes]) -> bytes:
    """With no dates in it, so that the same files always make the same archive."""
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
