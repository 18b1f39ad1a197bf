"""Cross-validation at the size limit, on the data that take longest: none should need ten minutes.

Only two of the ten folds are run, beside the model on all the rows, and the time is scaled up.
"""

from typing import Any

import numpy as np

import lassoviz as lv
from benchmarks.designs import independent
from benchmarks.measure import Report, Row, seconds
from benchmarks.solvers import quiet

FOLDS, FOLDS_RUN = 10, 2
CASES: list[tuple[int, int, int, dict[str, Any]]] = [  # rows, columns, true features, objective
    (3400, 3400, 3400, {}),
    (2450, 5400, 5400, {}),
    (2700, 2700, 540, {"loss": "logistic"}),
    (2700, 2700, 2700, {"l1_ratio": 0.5}),
    (890, 25_000, 25_000, {"l1_ratio": 0.01}),
    (2_000_000, 30, 6, {"loss": "logistic"}),
]


def row(n: int, p: int, true: int, objective: dict[str, Any]) -> Row:
    X, y = independent(n, p, true)
    y = (y > 0).astype(float) if "loss" in objective else y
    labels = np.arange(n) % FOLDS
    folds = [(labels != fold, labels == fold) for fold in range(FOLDS_RUN)]
    time = seconds(lambda: lv.cross_validate(X, y, folds, True, progress=quiet, **objective))
    minutes = time * (FOLDS + 1) / (FOLDS_RUN + 1) / 60
    case = {"data": f"{n}×{p}", "true features": true, "objective": str(objective or "Lasso")}
    return {**case, "minutes": minutes, "met": minutes <= 10}


if __name__ == "__main__":
    Report("limits").headline("At the size limit", [row(*case) for case in CASES])
