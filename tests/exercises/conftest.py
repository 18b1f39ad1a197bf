import matplotlib
import pytest
from matplotlib import pyplot


@pytest.fixture(autouse=True)
def no_windows():
    """A model answer may plot as a reader would, through pyplot."""
    matplotlib.use("agg")
    yield
    pyplot.close("all")
