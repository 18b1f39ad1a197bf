"""What users kept from release 0.1.0 still works."""

import hashlib
import json
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbformat
import pytest

import lassoviz as lv
from lassoviz.cli import main
from lassoviz.publish import book
from lassoviz.publish.chapters import chapter_files, run_chapter

CODE = tomllib.loads(Path(__file__).with_name("code.toml").read_text(encoding="utf-8"))
HOUSES = lv.diabetes().table.rename(columns={"progression": "price", "s4": "garden"})


@pytest.mark.slow
@pytest.mark.parametrize("name", CODE)
def test_its_code_runs_unchanged_and_without_a_warning(name, tmp_path):
    HOUSES.to_csv(tmp_path / "houses.csv", index=False)
    sources = [f"import os; os.chdir({str(tmp_path)!r})", *CODE[name]]
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, sources)])
    with ThreadPoolExecutor() as pool:  # Playwright may have an event loop running in this thread
        pool.submit(run_chapter, notebook).result()
    outputs = [output for cell in notebook.cells for output in cell.outputs]
    assert not [output.text for output in outputs if output.get("name") == "stderr"]


def test_its_command_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    HOUSES.to_csv("houses.csv", index=False)
    main(["explain", "houses.csv", "--target", "price", "--csv", "out.csv", "--html", "out.html"])
    for name in ("out.csv", "out.html"):
        assert "garden" in Path(name).read_text(encoding="utf-8")


def test_a_site_that_it_built_is_rebuilt_in_place(tmp_path, no_network):
    built = {name: name.encode() for name in ("index.html", "book.css", "00_start_here.html")}
    digests = sorted(hashlib.sha256(content).hexdigest() for content in built.values())
    (tmp_path / ".lassoviz-site.json").write_text(json.dumps({"format": 1, "sha256": digests}))
    for name, content in (built | {"notes.txt": b"mine"}).items():
        (tmp_path / name).write_bytes(content)
    book.build(tmp_path, paths=chapter_files()[:1])
    assert all((tmp_path / name).read_bytes() != content for name, content in built.items())
    assert (tmp_path / "notes.txt").read_bytes() == b"mine"
