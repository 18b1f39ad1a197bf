import pkgutil
import re
import runpy
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

import lassoviz as lv
from tests.scenes.survey import every_stop
from tests.scenes.test_every_figure import NAMES

ROOT = Path(__file__).parent.parent
SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
PROJECT = SETTINGS["project"]


def test_add_your_own_figure(tmp_path, monkeypatch):
    text = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    (code,) = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    monkeypatch.chdir(tmp_path)
    Path("example.py").write_text(code, encoding="utf-8")
    figure = runpy.run_path("example.py")["figure"]
    assert "<svg" in Path("shrinkers.svg").read_text(encoding="utf-8")
    for state, picture in every_stop(figure):
        assert picture.drawn("left")[2] == pytest.approx([state["lam"], 0])


@pytest.mark.parametrize("page", ["README.md", "docs/figures.md", "docs/teaching.md"])
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (ROOT / page).read_text(encoding="utf-8")
    for code in re.findall(r"```python\n(.*?)```", text, re.DOTALL):
        exec(code, {})
    saved = set(re.findall(r'\.save\("([^"]+)"', text))
    assert saved
    assert {path.name for path in tmp_path.iterdir()} == saved


def test_every_public_name_is_in_the_reference():
    text = "".join(page.read_text(encoding="utf-8") for page in (ROOT / "docs").glob("*.md"))
    missing = [name for name in [*lv.__all__, *NAMES] if not re.search(rf"[`.]{name}\b", text)]
    assert not missing


def test_links_lead_somewhere():
    for page in [*ROOT.glob("*.md"), *(ROOT / "docs").glob("*.md")]:
        for link in re.findall(r'(?:\]\(|src=")([\w./-]+)', page.read_text(encoding="utf-8")):
            assert (page.parent / link).exists(), (page.name, link)


def test_conda_gets_the_versions_that_pip_does():
    conda = re.findall(r"- (\S+>=\S+)", (ROOT / "environment.yml").read_text(encoding="utf-8"))
    assert conda
    assert {re.sub("-(base|core)", "", line) for line in conda} <= set(PROJECT["dependencies"])


def test_whatever_is_imported_is_declared():
    declared = {re.match(r"[\w-]+", line)[0] for line in PROJECT["dependencies"]}
    source = "\n".join(path.read_text("utf-8") for path in (ROOT / "lassoviz").rglob("*.py"))
    imports = re.findall(r"^ *(?:import (\w+)|from (\w+)[\w.]* import )", source, re.MULTILINE)
    providers = packages_distributions()
    for module in {"".join(names) for names in imports} - {*sys.stdlib_module_names, "lassoviz"}:
        assert declared & {name.lower().replace("_", "-") for name in providers[module]}, module


def test_the_architecture_and_the_import_contract_name_every_layer():
    modules = {module.name for module in pkgutil.iter_modules(lv.__path__)}
    assert {*SETTINGS["tool"]["importlinter"]["contracts"][0]["layers"]} == modules
    text = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    assert not [name for name in modules if not re.search(rf"`{name}(/|\.py)`", text)]
