"""The command, and what an explanation prints and writes."""

import base64
import csv
import re
import subprocess
import sys
from html.parser import HTMLParser
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

import lassoviz as lv
from lassoviz.cli import main
from lassoviz.cli.explaining import printable
from tests.verdicts.clinic import TABLE, TARGETS, WEIGHTS

NAMES = ["<b>x</b>", "cost $ per $", "_id", "=A1", "体重", 'it\'s "so"']


@pytest.fixture
def file(tmp_path):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(60, len(NAMES))), columns=NAMES)
    table["kind"] = rng.choice(["<script>a()</script>", "b\x1b[2J", None], 60)
    table["<i>y</i>"] = 3 * table[NAMES[0]] + table["体重"] + rng.normal(size=60)
    table.to_csv(path := tmp_path / "it's.csv", index=False)
    return path


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


def assert_names_are_text(html):
    page = Page(html)
    assert not page.tags & {"b", "i", "script", "link"}
    assert all(name in page.text for name in NAMES)


def test_names_stay_text_in_a_notebook_and_a_terminal(file):
    why = lv.explain(file, "<i>y</i>")
    assert_names_are_text(why._repr_html_())
    assert Page(why[NAMES[0]]._repr_html_()).text == why[NAMES[0]]
    assert all(name in repr(why) for name in NAMES)
    assert "\x1b" not in repr(why)


def test_the_report_is_one_file_with_pictures_and_names_as_text(file, tmp_path):
    main(["explain", str(file), "--target", "<i>y</i>", "--html", str(out := tmp_path / "a.html")])
    html = out.read_text(encoding="utf-8")
    assert_names_are_text(html)
    sources = re.findall(r'(?:src|href)="([^"]*)"', html)
    assert len(sources) > 1
    for source in sources:
        svg = base64.b64decode(source.removeprefix("data:image/svg+xml;base64,"), validate=True)
        tags = {element.tag.partition("}")[2] for element in ElementTree.fromstring(svg).iter()}
        assert "path" in tags
        assert not tags & {"b", "i", "script"}


def test_the_csv_holds_the_table_and_no_formula(file, tmp_path):
    main(["explain", str(file), "--target", "<I>Y</I>", "--csv", str(out := tmp_path / "out.csv")])
    with out.open(encoding="utf-8-sig", newline="") as written:
        rows = list(csv.DictReader(written))
    assert [row["feature"] for row in rows[:6]] == [name.replace("=", "'=") for name in NAMES]
    assert not [cell for row in rows for cell in row.values() if cell.startswith("=")]
    weights = lv.explain(file, "<i>y</i>").table.weight
    assert [float(row["weight"]) for row in rows] == weights.tolist()


@pytest.mark.parametrize("settings", [{}, {"standardize": False}, {"lam": 0, "exclude": "kind"}])
def test_the_printed_code_reproduces_the_fit(file, settings):
    why = lv.explain(file, "<i>y</i>", **settings)
    assert why.code in repr(why)
    exec(why.code, made := {})
    assert made["weights"] == pytest.approx(why.table.weight.to_numpy(), abs=1e-6)


def test_the_code_for_a_dataframe_reproduces_the_fit():
    why = lv.explain(lv.diabetes().table, "progression", lam="best")
    exec(why.code, made := {"why": why})
    assert made["weights"] == pytest.approx(why.table.weight.to_numpy(), abs=1e-6)


def test_each_flag_reaches_the_fit_and_the_printed_code(tmp_path, capsys):
    table = TABLE.assign(ill=TARGETS["logistic"], size=WEIGHTS, ward=np.arange(len(TABLE)) % 16)
    table.to_csv(path := tmp_path / "clinic.csv", index=False)
    settings = {"positive": "No", "l1_ratio": 0.5, "unpenalized": "site", "sample_weight": "size"}
    settings |= {"groups": "ward", "folds": 4, "seed": 2}
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in settings.items()]
    main(["explain", str(path), "--target", "ill", "--variables", *flags])
    printed, why = capsys.readouterr().out, lv.explain(path, "ill", **settings)
    assert "whether ill is No" in " ".join(printed.split())
    assert "4 folds of whole groups" in " ".join(printed.split())
    assert re.search(r"\nsite +2 of 3 +100% +unpenalized", printed)
    exec(printed.partition("The same fit in scipy:")[2], made := {})
    assert made["weights"] == pytest.approx(why.table.weight.to_numpy(), abs=1e-5)


def test_the_report_holds_every_feature(tmp_path):
    rng = np.random.default_rng(0)
    why = lv.explain(rng.normal(size=(6, 1100)), rng.normal(size=6), alpha=0.3, resample=False)
    lv.save_report(why, path := tmp_path / "wide.html")
    names = re.findall(r"<td>(x\d+)</td>", path.read_text(encoding="utf-8"))
    assert sorted(names) == sorted(why.table.index)
    with pytest.raises(ValueError, match="must end in"):
        lv.save_report(why, tmp_path / "wide.pdf")
    assert [file.name for file in tmp_path.iterdir()] == ["wide.html"]


def test_a_long_table_is_cut_short_and_says_so(tmp_path, capsys):
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(20, 51))).add_prefix("f")
    table.to_csv(path := tmp_path / "wide.csv", index=False)
    main(command := ["explain", str(path), "--target", "f50", "--alpha", "0.2"])
    assert "20 more (0 of them kept)" in capsys.readouterr().out
    main([*command, "--all"])
    printed = capsys.readouterr().out
    assert all(f"\nf{j} " in printed for j in range(50))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--target", "<i>z</i>"], "Did you mean '<i>y</i>'"),
        (["--target", "kind", "--positive", "maybe"], "maybe"),
        (["--target", "_id", "--why", "nothing"], "no feature 'nothing'"),
        (["--target", "_id", "--encoding", "klingon"], "no `encoding`"),
        (["--target", "_id", "--csv", "book.xlsx"], "must end in .csv"),
        (["--target", "_id", "--html", "report.pdf"], "must end in .html"),
        (["--target", "_id", "--loss", "huber"], "`loss` must be"),
        (["--target", "_id", "--loss", "logistic"], "two values"),
        (["--target", "_id", "--l1-ratio", "0"], "l1_ratio"),
        (["--target", "_id", "--folds", "1"], "folds"),
        (["--target", "_id", "--unpenalized", "nothing"], "no feature 'nothing'"),
        (["--target", "_id", "--csv", "nowhere/out.csv"], "does not exist"),
    ],
)
def test_bad_input_ends_in_one_line(file, arguments, cause):
    with pytest.raises(SystemExit, match=cause) as stop:
        main(["explain", str(file), *arguments])
    assert str(stop.value).isprintable()


@pytest.mark.parametrize("option", ["--csv", "--html"])
def test_the_input_is_never_overwritten(file, option):
    before = file.read_bytes()
    (link := file.with_name("link.csv")).hardlink_to(file)
    with pytest.raises(SystemExit, match="input file"):
        main(["explain", str(file), "--target", "_id", option, str(link)])
    with pytest.raises(ValueError, match="input file"):
        lv.explain(file, "_id").to_csv(link)
    assert file.read_bytes() == before


def test_a_terminal_without_greek_gets_words():
    assert printable("λ for 体", "cp1252") == r"lambda for \u4f53"


def test_the_command_loads_neither_scikit_learn_nor_the_figures(file):
    script = "import sys, lassoviz.cli as c; c.main(sys.argv[1:]); print(*sys.modules)"
    command = [sys.executable, "-c", script, "explain", file, "--target", "_id"]
    loaded = subprocess.run(command, capture_output=True, check=True).stdout.splitlines()[-1]
    assert b"pandas" in loaded.split()
    assert not {b"sklearn", b"matplotlib", b"IPython", b"openpyxl"} & set(loaded.split())
