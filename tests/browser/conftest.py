import os

import pytest

from lassoviz.cli import main
from tests.browser.lab import CHROMIUM, NO_CHROMIUM, chromium, jupyter
from tests.browser.site import Site, served


@pytest.fixture(scope="session")
def browser():
    if not CHROMIUM:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_CHROMIUM)
    with chromium() as running:
        yield running


@pytest.fixture(scope="session")
def lab(browser, tmp_path_factory):
    with jupyter(tmp_path_factory.mktemp("lab")) as server:
        yield server


@pytest.fixture(scope="session")
def site(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    (folder / "notes.txt").write_text("mine")
    main(["site", str(folder)])
    assert (folder / "notes.txt").read_text() == "mine"
    if not (folder / "python").is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("the site was built without Python")
    with served(folder) as address:
        yield Site(browser, folder, address)
