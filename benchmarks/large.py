"""Large square and wide tables, on which the folds stop once the held-out error has turned."""

import lassoviz as lv
from benchmarks import peer_jobs
from benchmarks.designs import correlated, independent
from benchmarks.measure import Report, Row, peak_bytes, race, seconds
from benchmarks.solvers import quiet

PATIENCE = 90  # seconds


def square_row() -> Row:
    X, y = independent(2500, 2500, true=5)

    def work() -> object:
        return lv.explain(X, y).table

    ours, theirs = seconds(work), peer_jobs.run("LassoCV", X, y, PATIENCE)["seconds"]
    memory = {"memory / X": peak_bytes(work) / X.nbytes, "allowed": 4}
    return {"job": "explain, 2500×2500", **race(ours, "LassoCV", theirs, 2), **memory}


def wide_row() -> Row:
    X, y = correlated(500, 20_000)

    def work() -> object:
        return lv.cross_validate(X, y, progress=quiet)

    ours, theirs = seconds(work, budget=3), peer_jobs.run("squared cv", X, y, PATIENCE)["seconds"]
    memory = {"memory / X": peak_bytes(work) / X.nbytes, "allowed": 3}
    return {"job": "cross_validate, 500×20000", **race(ours, "adelie", theirs, 2), **memory}


if __name__ == "__main__":
    report = Report("large")
    report.table("A square table with five true features, ms", [square_row()])
    report.table("A wide table, ms", [wide_row()])
