"""Each public function on arrays, and `import lassoviz`, on inputs that nothing was tuned to."""

import subprocess
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice

import numpy as np

import lassoviz as lv
from benchmarks.designs import Array, chained, correlated, sparse_binary
from benchmarks.measure import Report, Row, peak_bytes, seconds
from benchmarks.solvers import quiet

DESIGNS: dict[str, Callable[[int, int], tuple[Array, Array]]] = {
    "independent": partial(correlated, correlation=0, seed=7),
    "all correlated 0.95": partial(correlated, correlation=0.95, seed=7),
    "neighbours correlated 0.95": partial(chained, correlation=0.95, seed=7),
    "sparse binary": partial(sparse_binary, seed=7),
}
SHAPES = [(300, 20), (20_000, 200), (150, 4000)]
TEN_TIMES = [(1_000_000, 100), (50_000, 500), (100, 50_000)]  # those of the solvers' race
STARTS = {
    "python alone": "pass",
    "import lassoviz": "import lassoviz",
    "and a first path": "import lassoviz as lv; lv.lasso_path(*lv.diabetes())",
}

Works = dict[str, Callable[[], object]]


def take(steps: Iterable[object], count: int | None = None) -> None:
    deque(islice(steps, count), maxlen=0)


def engine_works(X: Array, y: Array) -> Works:
    return {
        "lasso_path": partial(lv.lasso_path, X, y, progress=quiet),
        "fit_path": partial(lv.fit_path, X, y, standardize=True),
        "cross_validate": partial(lv.cross_validate, X, y, standardize=True, progress=quiet),
    }


def other_works(X: Array, y: Array) -> Works:
    path = lv.lasso_path(X, y, progress=quiet)
    lams = path.lambdas[0] * np.geomspace(1, 1e-3, 100)
    lam, w = lams[30], path.at(lams[30])
    return {
        "lambda_max": partial(lv.lambda_max, X, y),
        "path.at": partial(path.at, lam),
        "path.pulls": partial(path.pulls, lam),
        "pulls": partial(lv.pulls, X, y, w),
        "violation": partial(lv.violation, X, y, w, lam),
        "lp_norm": partial(lv.lp_norm, w, 1.5),
        "ridge": partial(lv.ridge, X, y, lam),
        "ridge_path, 100 λ": partial(lv.ridge_path, X, y, lams),
        "lars": lambda: take(lv.lars(X, y)),
        "gradient_descent, 100 steps": lambda: take(lv.gradient_descent(X, y, lam), 101),
        "subgradient_descent, 100 steps": lambda: take(lv.subgradient_descent(X, y, lam), 101),
        "proximal_gradient, 100 steps": lambda: take(lv.proximal_gradient(X, y, lam), 101),
        "coordinate_descent, 100 steps": lambda: take(lv.coordinate_descent(X, y, lam), 101),
        "forward_stagewise, 100 steps": lambda: take(lv.forward_stagewise(X, y), 101),
        "forward_selection, 10 steps": lambda: take(lv.forward_selection(X, y), 11),
    }


def measured(work: Callable[[], object], label: str) -> Row:
    return {f"{label} ms": 1e3 * seconds(work, budget=0.2), f"{label} MB": peak_bytes(work) / 1e6}


def inputs() -> Iterator[tuple[str, str, Array, Array]]:
    """(design, order, X, y)"""
    for shape in SHAPES:
        for name, design in DESIGNS.items():
            X, y = design(*shape)
            yield name, "C", X, y
            yield name, "Fortran", np.asfortranarray(X), y
    for shape in TEN_TIMES:
        yield "independent", "C", *DESIGNS["independent"](*shape)


def engine_rows() -> Iterator[Row]:
    for design, order, X, y in inputs():
        row: dict[str, object] = {"shape": f"{len(X)}×{X.shape[1]}", "columns": design}
        row |= {"order": order, "X MB": X.nbytes / 1e6}
        for name, work in engine_works(X, y).items():
            row |= measured(work, name)
        yield row


def other_rows() -> Iterable[Row]:
    rows: dict[str, dict[str, object]] = {}
    for n, p in SHAPES:
        for name, work in other_works(*DESIGNS["independent"](n, p)).items():
            rows.setdefault(name, {"function": name}).update(measured(work, f"{n}×{p}"))
    return rows.values()


def start_rows() -> Iterator[Row]:
    for name, code in STARTS.items():
        start = partial(subprocess.check_call, [sys.executable, "-c", code])
        yield {"a fresh process": name, "ms": 1e3 * seconds(start, budget=2, most=5)}


def main() -> None:
    report = Report("functions")
    report.headline("Starting up", list(start_rows()))
    report.table("Paths and cross-validation: time and peak memory", list(engine_rows()))
    report.table("The other functions: time and peak memory", list(other_rows()))


if __name__ == "__main__":
    main()
