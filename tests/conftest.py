import sys
from pathlib import Path

import pytest
from hypothesis import settings

from lassoviz.publish import runtime

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--installed", help="the bin/ of an environment to try")


@pytest.fixture
def no_network(monkeypatch, tmp_path_factory):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
    failing = runtime.PYODIDE._replace(name="absent", command=(sys.executable, "-c", "exit(1)"))
    monkeypatch.setattr(runtime, "PYODIDE", failing)


@pytest.fixture
def programs(request):
    return Path(request.config.getoption("--installed")).resolve()
