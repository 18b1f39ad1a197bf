import hashlib
import re
import sys

import nbformat
import pytest

from lassoviz.cli import main
from lassoviz.live.saving import WIDGET
from lassoviz.publish import book, runtime
from lassoviz.publish.article import split_before
from lassoviz.publish.chapters import chapter_files, copy_chapters, read_chapter
from lassoviz.publish.folder import write_files


@pytest.mark.parametrize("path", chapter_files(), ids=lambda path: path.stem)
def test_a_committed_chapter_has_stills_and_links_and_no_widget(path):
    notebook, text = read_chapter(path), path.read_text(encoding="utf-8")
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    stills = [output for output in outputs if "lassoviz" in output.get("metadata", {})]
    assert stills
    assert all("image/png" in still.data for still in stills)
    assert WIDGET not in text
    assert "widgets" not in notebook.metadata
    names = [chapter.name for chapter in chapter_files()]
    place, links = names.index(path.name), set(re.findall(r"\((\w+\.ipynb)", text))
    assert {*names[max(0, place - 1) : place + 2]} - {path.name} <= links <= {*names}
    if "## Exercises" in text:
        assert text.count('"answer"') >= 3


@pytest.mark.parametrize("path", chapter_files(), ids=lambda path: path.stem)
def test_a_figures_cell_works_as_the_first_one_run(path):
    for cell in read_chapter(path).cells:
        if any("lassoviz" in output.get("metadata", {}) for output in cell.get("outputs", [])):
            exec(cell.source, {})


def test_copies_never_replace_a_file(tmp_path):
    edited = tmp_path / chapter_files()[1].name
    edited.write_text("my own work")
    copies = copy_chapters(tmp_path)
    assert edited.read_text() == "my own work"
    assert [path for path, written in copies.items() if not written] == [edited]
    assert nbformat.read(min(copies), as_version=4) == read_chapter(chapter_files()[0])


def test_a_student_copy_has_the_exercises_but_no_answers(tmp_path, no_network):
    text = "".join(p.read_text(encoding="utf-8") for p in copy_chapters(tmp_path, answers=False))
    assert "## Exercises" in text
    assert "<summary>Answer" not in text
    assert not re.search(r"[Uu]nfold", text)
    assert ".check(" in text
    book.build(tmp_path, answers=False, paths=[p for p in chapter_files() if p.name < "02"][-1:])
    page = (tmp_path / "01_no_compromise.html").read_text(encoding="utf-8")
    assert "Exercises" in page
    assert "<summary>Answer" not in page


def test_a_site_replaces_only_its_own_untouched_files(tmp_path):
    write_files(tmp_path, {"a.html": b"one", "b.html": b"one"})
    write_files(tmp_path, {"a.html": b"two", "b.html": b"two"})
    (tmp_path / "b.html").write_bytes(b"edited")
    with pytest.raises(FileExistsError, match=r"b\.html was not made by lassoviz"):
        write_files(tmp_path, {"a.html": b"three", "b.html": b"three"})
    assert [(tmp_path / name).read_bytes() for name in ("a.html", "b.html")] == [b"two", b"edited"]


def test_the_command_refuses_someone_elses_page_before_any_work(tmp_path, monkeypatch, no_network):
    monkeypatch.delattr(book, "run_chapter")
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(SystemExit, match=r"index\.html was not made by lassoviz"):
        main(["site", str(tmp_path)])
    assert [path.name for path in tmp_path.iterdir()] == ["index.html"]


def test_with_no_network_the_site_has_stored_pictures_and_says_so(tmp_path, no_network, capsys):
    page = book.build(tmp_path, paths=chapter_files()[:1], url="https://example.org/book")
    assert "stored pictures only" in capsys.readouterr().err
    text = page.read_text(encoding="utf-8")
    assert 'data-worker=""' in text
    assert 'og:image" content="https://example.org/book/00_start_here.png"' in text
    assert (tmp_path / "00_start_here.png").is_file()


def test_a_download_is_checked_and_then_cached(tmp_path, monkeypatch):
    monkeypatch.setattr(runtime.platformdirs, "user_cache_path", lambda name: tmp_path)
    writes = sys.executable, "-c", "open('a.txt', 'w').write('one')"
    genuine = runtime.Download("a.txt", hashlib.sha256(b"one").hexdigest(), writes)
    with pytest.raises(ValueError, match="SHA-256 differs"):
        runtime.fetched(genuine._replace(sha256="0"))
    assert not list(tmp_path.iterdir())
    assert runtime.fetched(genuine) == b"one"
    assert runtime.fetched(genuine._replace(command=("no-such-program",))) == b"one"
    (tmp_path / "a.txt").write_text("spoiled")
    assert runtime.fetched(genuine) == b"one"


def test_a_formula_breaks_only_outside_its_groups():
    grouped = r"\begin{cases} a \qquad b \end{cases} + \left( c \qquad d \right) \{"
    assert split_before(rf"{grouped}, \qquad e", {r"\qquad"}) == [f"{grouped}, ", r"\qquad e"]
