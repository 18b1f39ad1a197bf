from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--installed", help="the bin/ of an environment to try")


@pytest.fixture
def programs(request):
    return Path(request.config.getoption("--installed")).resolve()
