"""Every figure in a real JupyterLab, and the four-panel figure beside `interact` and ipympl."""

import ast
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.controls import rows_for, time_every_control, time_slider, watch, worst_cases
from benchmarks.measure import Report, ranges
from lassoviz.publish.chapters import chapter_files, read_chapter
from tests.browser.lab import PANEL, chromium, jupyter
from tests.browser.reader import HANDLE

PEERS = (
    f"import sys; sys.path.insert(0, {str(Path(__file__).parent)!r}); from widget_peers import *"
)
RIVALS = {
    "lassoviz": ("from lassoviz import figures", "figures.four_panels()"),
    "ipympl": (f"%matplotlib widget\n{PEERS}", "by_ipympl(on_axes)"),
    "interact": (f"%matplotlib inline\n{PEERS}", "by_interact(on_axes)"),
    "ipympl, our marks": (f"%matplotlib widget\n{PEERS}", "by_ipympl(from_marks)"),
    "interact, our marks": (f"%matplotlib inline\n{PEERS}", "by_interact(from_marks)"),
}
TABLE = """import numpy as np, pandas as pd
from lassoviz import explore
rng = np.random.default_rng(1)
X = rng.normal(size=({0}, {1})) + rng.normal(size=({0}, 1))
table = pd.DataFrame(X).add_prefix("x").assign(y=X[:, :5].sum(axis=1) + rng.normal(size={0}))"""
EXPLORED = [(100_000, 100, "table.y"), (60, 401, "table.y"), (7000, 40, "table.y > 0")]
RUN_UNTIL_SHOWN = """async (count) => {
    const start = performance.now();
    jupyterapp.commands.execute("notebook:run-cell");
    const shown = () => document.querySelectorAll(".lv-figure").length === count;
    while (!shown()) await new Promise(requestAnimationFrame);
    return (performance.now() - start) / 1000;
}"""
CENSUS = """import gc, ipywidgets, psutil
from lassoviz import figures
def census():
    gc.collect()
    widgets = sum(issubclass(type(it), ipywidgets.Widget) for it in gc.get_objects())
    return widgets, psutil.Process().memory_info().rss / 1e6"""


def beside_peers(lab, browser):
    for name, cells in RIVALS.items():
        with lab.open(browser, lab.write(*cells)) as tab:
            tab.command("notebook:run-all-cells")
            tab.page.wait_for_timeout(2500)
            watch(tab.page.locator(".jp-OutputArea").nth(1))
            timing = time_slider(tab.page.locator(f"{HANDLE}, .noUi-handle"), pause=600)
        yield {"drawn by": name, "pictures/s": timing["rate"], "key to picture, ms": timing["ms"]}


def first_pictures(lab, browser, chapter):
    """Seconds from running each figure's cell, in a fresh kernel, to its first picture."""
    with lab.open(browser, chapter.name) as tab:
        shown = 0
        for index, cell in enumerate(read_chapter(chapter).cells):
            if cell.cell_type == "code":
                draws = any("lassoviz" in output.get("metadata", {}) for output in cell.outputs)
                if not draws:
                    tab.run_cell(index)
                    continue
                tab.page.evaluate(f"{PANEL}.content.activeCellIndex = {index}")
                tab.page.wait_for_timeout(300)  # for the scroll to that cell
                yield tab.page.evaluate(RUN_UNTIL_SHOWN, shown := shown + 1)
                tab.wait_until_ready(shown)


def chapter_timings(lab, browser, chapter):
    firsts = list(first_pictures(lab, browser, chapter))
    with lab.open(browser, chapter.name) as tab:
        start = time.perf_counter()
        tab.command("notebook:run-all-cells")
        ran = time.perf_counter() - start
        tab.wait_until_ready(len(firsts))
        overall = {
            "chapter": chapter.stem,
            "slowest first picture, s": max(firsts),
            "Run All, s": ran,
            "every control cached, s": time.perf_counter() - start,
        }
        label = f"chapter {int(chapter.stem[:2])}"
        return overall, [row for card in tab.figures.all() for row in timed(tab, card, label)]


def timed(tab, card, label):
    def settle():
        tab.page.wait_for_timeout(200)
        tab.wait_until_ready(tab.figures.count())

    return list(rows_for(label, card, time_every_control(card, settle)))


def explorer(lab, browser, rows, columns, target):
    cells = TABLE.format(rows, columns), f"explore(table.assign(y={target}), 'y')"
    with lab.open(browser, lab.write(*cells)) as tab:
        tab.run_all(1)
        return timed(tab, tab.figures, f"explore, {rows}×{columns}, {target}")


def reruns(lab, browser):
    with lab.open(browser, lab.write(CENSUS, "figures.four_panels()")) as tab:
        tab.run_all(1)
        for count in range(1, 56):
            tab.run_cell(1)
            tab.wait_until_ready(1)
            if count in (5, 30, 55):
                widgets, megabytes = ast.literal_eval(tab.ask("census()"))
                yield {"re-runs": count, "widgets": widgets, "kernel memory, MB": megabytes}


def main(wanted):
    """`wanted` is some chapters' numbers, such as 02; with none, everything is timed."""
    report = Report("live-part" if wanted else "live")
    chapters = [path for path in chapter_files() if not wanted or path.name[:2] in wanted]
    with tempfile.TemporaryDirectory() as folder, jupyter(folder) as lab, chromium() as browser:
        if not wanted:
            report.headline("The four-panel figure beside its peers", [*beside_peers(lab, browser)])
            report.table("Re-running a figure's cell", [*reruns(lab, browser)])
        results = [chapter_timings(lab, browser, chapter) for chapter in chapters]
        starts = [overall for overall, _ in results]
        report.table("Starting a chapter", starts)
        rows = [row for _, controls in results for row in controls]
        for case in [] if wanted else EXPLORED:
            rows += explorer(lab, browser, *case)
        report.table("Every control in JupyterLab", rows)
        report.headline("Controls in JupyterLab", [*worst_cases(rows)])
        report.headline("Starting a chapter in JupyterLab", [*ranges(starts)])


if __name__ == "__main__":
    main(sys.argv[1:])
