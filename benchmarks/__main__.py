"""`make bench`: run the benchmarks named (or all), and put their headlines in docs/speed.md."""

import json
import subprocess
import sys
from pathlib import Path

from matplotlib.figure import Figure

from benchmarks.measure import RESULTS, markdown

DOCS = Path(__file__).parent.parent / "docs"
NAMES = (
    "live",
    "dragging",
    "book",
    "solvers",
    "logistic",
    "explaining",
    "reading",
    "limits",
    "functions",
)


def results(name):
    """{title: rows} from a benchmark's last run."""
    return json.loads((RESULTS / f"{name}.json").read_text(encoding="utf-8"))


def rewrite(name):
    """Replace what stands between a benchmark's two markers."""
    page, opening, closing = DOCS / "speed.md", f"<!-- {name} -->", f"<!-- end {name} -->"
    before, _, rest = page.read_text(encoding="utf-8").partition(opening)
    tables = "".join(
        f"\n### {title}\n\n{markdown(rows)}\n" for title, rows in results(name).items()
    )
    after = rest.partition(closing)[2]
    page.write_text(f"{before}{opening}\n{tables}\n{closing}{after}", encoding="utf-8")


def chart():
    drag, (path, folds, *_) = next(iter(results("live").values())), results("solvers").values()
    panels = [("Pictures a second in a drag", drag, "drawn by", "pictures/s")]
    panels += [("Path, × the fastest peer", path, "data", "speed-up")]
    panels += [("10-fold CV, × the fastest peer", folds, "data", "speed-up")]
    figure = Figure(figsize=(12, 2.8), layout="constrained")
    for axes, (title, rows, label, value) in zip(figure.subplots(1, 3), panels, strict=True):
        colors = [
            "#c3c8d1" if row.get("drawn by", "lassoviz") != "lassoviz" else "#1b62c4"
            for row in rows
        ]
        bars = axes.barh([row[label] for row in rows], [row[value] for row in rows], color=colors)
        axes.bar_label(bars, fmt="%.1f", padding=3)
        axes.set_title(title, loc="left", fontsize=11, fontweight="bold")
        axes.set(xticks=[], xmargin=0.15)
        axes.tick_params(left=False)
        axes.invert_yaxis()
        axes.spines[:].set_visible(False)
    figure.savefig(DOCS / "pictures/speed.png", dpi=130)


if __name__ == "__main__":
    for benchmark in sys.argv[1:] or NAMES:
        subprocess.run([sys.executable, "-m", f"benchmarks.{benchmark}"], check=True)
        rewrite(benchmark)
    if all((RESULTS / f"{name}.json").exists() for name in ("live", "solvers")):
        chart()
