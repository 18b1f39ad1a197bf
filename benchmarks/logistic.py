"""The logistic path at 100 λs, and its 10-fold cross-validation, beside adelie at its default.

Columns are standardized, and every pair has correlation 0.5. Both libraries end at λmax/1000
when tall and λmax/100 when wide, so neither stops early. A miss is a share of λ.
"""

from collections.abc import Iterator

import numpy as np
from sklearn.datasets import load_breast_cancer

import lassoviz as lv
from benchmarks import peer_jobs
from benchmarks.designs import Array, logistic_end, worst_logistic_miss, yes_or_no
from benchmarks.measure import Report, Row, peak_bytes, race, seconds
from benchmarks.solvers import quiet

SHAPES = [(1000, 100), (100, 5000), (5000, 500), (100_000, 50), (500, 20_000)]
PATIENCE = 60  # seconds


def problems() -> Iterator[tuple[str, Array, Array, int]]:
    """Each with how many times as fast as adelie we mean to be."""
    X, y = load_breast_cancer(return_X_y=True)
    yield "breast cancer", (X - X.mean(axis=0)) / X.std(axis=0), y.astype(float), 1
    for n, p in SHAPES:
        yield f"{n}×{p}", *yes_or_no(n, p), 2


def path_row(X: Array, y: Array, lam_min: float, target: int) -> Row:
    def work() -> tuple[Array, Array, Array]:
        fitted = lv.fit_path(X, y, lam_min=lam_min, loss="logistic")
        return fitted.path.lambdas, fitted.path.weights, fitted.path.intercepts

    ours, theirs = seconds(work, budget=1), peer_jobs.run("logistic path", X, y, PATIENCE)
    misses = {"our miss": worst_logistic_miss(X, y, *work()), "adelie's miss": theirs.get("miss")}
    memory = {"memory / X": peak_bytes(work) / X.nbytes}
    return race(ours, "adelie", theirs["seconds"], target) | misses | memory


def cv_row(X: Array, y: Array, lam_min: float, target: int) -> Row:
    def work() -> object:
        return lv.cross_validate(X, y, lam_min=lam_min, loss="logistic", progress=quiet)

    ours, theirs = seconds(work, budget=1), peer_jobs.run("logistic cv", X, y, PATIENCE)
    memory = {"memory / X": peak_bytes(work) / X.nbytes}
    return race(ours, "adelie", theirs["seconds"], target) | memory


def slider_row(X: Array, y: Array, lam_min: float) -> Row:
    fitted = lv.fit_path(X, y, lam_min=lam_min, loss="logistic")
    stops = np.geomspace(fitted.path.lam_max, lam_min, 12)[1:-1]
    drag = seconds(lambda: [fitted.solution(lam) for lam in stops])
    return {"one λ": 1e3 * drag / len(stops)}


def main() -> None:
    paths, folds = [], []
    for name, X, y, target in problems():
        lam_min = lv.lambda_max(X, y - y.mean()) * logistic_end(X)
        paths.append({"data": name, **path_row(X, y, lam_min, target), **slider_row(X, y, lam_min)})
        folds.append({"data": name, **cv_row(X, y, lam_min, target)})
    report = Report("logistic")
    report.headline("The logistic path, ms", paths)
    report.headline("Logistic 10-fold cross-validation, ms", folds)


if __name__ == "__main__":
    main()
