"""Dragged points in JupyterLab, each figure alone in its notebook. No such picture is cached."""

import tempfile

from benchmarks.controls import time_points, watch
from benchmarks.measure import Report
from tests.browser.lab import chromium, jupyter

NAMES = ("drag_the_dots", "unit_ball", "diamond_and_circle", "staircase", "round_wall")


def row(lab, browser, name):
    with lab.open(browser, lab.write(f"import lassoviz as lv\nlv.figures.{name}()")) as tab:
        tab.run_all(1)
        watch(tab.figures)
        timing = time_points(tab.figures)
    return {"figure": name, "pictures/s": timing["rate"], "response, ms": float(timing["ms"])}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, jupyter(folder) as lab, chromium() as browser:
        rows = [row(lab, browser, name) for name in NAMES]
    Report("dragging").headline("Dragged points, with no other cell on the page", rows)
