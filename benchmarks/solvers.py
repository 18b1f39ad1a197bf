"""The exact path and 10-fold cross-validation, beside scikit-learn, adelie and celer.

Columns are standardized, and every pair has correlation 0.5. Paths end at λmax/10⁴ when tall and
λmax/100 when wide. Our cross-validation runs with its defaults, and finds its own end.
"""

import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np

import lassoviz as lv
from benchmarks import other_solvers as peers
from benchmarks.designs import Array, correlated
from benchmarks.measure import Report, Row, peak_bytes, seconds
from lassoviz.maths.exact.path import trace
from lassoviz.maths.exact.problems import unit_problem
from lassoviz.maths.problem import Problem

SHAPES = [(1000, 100), (100, 5000), (5000, 500), (100_000, 100), (500, 20_000)]


def problems() -> Iterator[tuple[str, Array, Array]]:
    diabetes = lv.diabetes()
    yield "diabetes", diabetes.X, diabetes.y
    for n, p in SHAPES:
        yield f"{n}×{p}", *correlated(n, p)


def quiet(fraction: float) -> None:
    """Keeps progress bars out of the tables."""


def target(task: str, X: Array, peer: float) -> int:
    """How many times as fast as the fastest peer we mean to be."""
    tallest = len(X) == max(SHAPES)[0]
    if task == "cv":
        return 10 if tallest else 2
    return 2 if peer > 0.01 and not tallest else 1


def race_row(task: str, X: Array, ours: float, theirs: dict[str, float | str]) -> Row:
    times = {"lassoviz": ours, **theirs}
    row: dict[str, object] = {k: t if isinstance(t, str) else 1e3 * t for k, t in times.items()}
    if peer := peers.fastest(theirs):
        aim = target(task, X, peer)
        row |= {"speed-up": peer / ours, "target": aim, "met": peer / ours >= aim}
    return row


def memory_row(X: Array, works: dict[str, Callable[[], object]]) -> Row:
    """The allowance is three times X: one copy and twice its size. Results are counted too."""
    peaks = {f"{task} / X": peak_bytes(work) / X.nbytes for task, work in works.items()}
    return {"X, MB": X.nbytes / 1e6, **peaks, "target": 3, "met": max(peaks.values()) <= 3}


def products_row(X: Array, y: Array, lam_min: float) -> Row:
    """The two halves of `lasso_path`, each timed on its own: a difference would be all noise."""
    products = seconds(lambda: unit_problem(Problem(X, y, intercept=False)))
    rest = seconds(partial(trace, unit_problem(Problem(X, y, intercept=False)), lam_min))
    share = rest / (products + rest)
    return {"XᵀX and Xᵀy": 1e3 * products, "the knots": 1e3 * rest, "share outside": share}


def main() -> None:
    pythons = {package: peers.interpreter(package) for package in peers.SOLVERS}
    tables: dict[str, list[Row]] = {"path": [], "cv": [], "products": [], "memory": []}
    for name, X, y in problems():
        lam_min = lv.lambda_max(X, y) * peers.end_ratio(X)
        works: dict[str, Callable[[], object]] = {
            "path": partial(lv.lasso_path, X, y, lam_min, progress=quiet),
            "cv": partial(lv.cross_validate, X, y, progress=quiet),
        }
        ours = {task: seconds(work, budget=1) for task, work in works.items()}
        if len(X) > X.shape[1]:
            tables["products"].append({"data": name, **products_row(X, y, lam_min)})
        tables["memory"].append({"data": name, **memory_row(X, works)})
        theirs: peers.Times = {"path": {}, "cv": {}}
        with tempfile.TemporaryDirectory() as folder:
            np.savez(data := Path(folder, "data.npz"), X=X, y=y)
            for package, python in pythons.items():
                theirs = peers.with_package(theirs, package, python, data)
        for task in works:
            tables[task].append({"data": name, **race_row(task, X, ours[task], theirs[task])})
    report = Report("solvers")
    report.headline("The path, ms", tables["path"])
    report.headline("10-fold cross-validation, ms", tables["cv"])
    report.table("The path on tall data and the products it needs, ms", tables["products"])
    report.table("Peak memory", tables["memory"])


if __name__ == "__main__":
    main()
