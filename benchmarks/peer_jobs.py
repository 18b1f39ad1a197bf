"""One job for one other library, at its default tolerance, in a process of its own."""

import importlib
import json
import logging
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks import other_solvers as peers
from benchmarks.designs import Array, logistic_end, worst_logistic_miss

QUIETLY = {"early_exit": False, "progress_bar": False}  # and at every one of the 100 λs


def logistic_path(adelie: Any, X: Array, y: Array) -> Any:
    return adelie.grpnet(X, adelie.glm.binomial(y), min_ratio=logistic_end(X), **QUIETLY)


def logistic_cv(adelie: Any, X: Array, y: Array) -> object:
    glm = adelie.glm.binomial(y)
    return adelie.cv_grpnet(X, glm, n_folds=10, seed=0, min_ratio=logistic_end(X), **QUIETLY)


JOBS: dict[str, tuple[str, Callable[[Any, Array, Array], Any]]] = {
    "logistic path": ("adelie", logistic_path),
    "logistic cv": ("adelie", logistic_cv),
}


def run(job: str, X: Array, y: Array, limit: float) -> dict[str, float | str]:
    """Its "seconds", or why it has none; and for a logistic path, its worst "miss"."""
    if not (python := peers.interpreter(JOBS[job][0])):
        return {"seconds": "absent"}
    with tempfile.TemporaryDirectory() as folder:
        np.savez(data := Path(folder, "data.npz"), X=X, y=y)
        command = [str(python), "-m", "benchmarks.peer_jobs", job, str(data), str(limit)]
        done = subprocess.run(
            command, cwd=peers.ROOT, stdout=subprocess.PIPE, text=True, check=False
        )
    return {"seconds": "failed"} if done.returncode else json.loads(done.stdout.splitlines()[-1])


def measure(job: str, X: Array, y: Array, limit: float) -> dict[str, float | str]:
    package, work = JOBS[job]
    module, by_column = importlib.import_module(peers.MODULES[package]), np.asfortranarray(X)
    found = {"seconds": peers.seconds_within(lambda: work(module, by_column, y), limit)}
    if work is logistic_path:
        state = work(module, by_column, y)
        lambdas, weights = 2 * len(y) * state.lmdas, state.betas.toarray()
        found["miss"] = worst_logistic_miss(X, y, lambdas, weights, state.intercepts)
    return found


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    logging.disable(logging.WARNING)
    arrays = np.load(sys.argv[2])
    print("\n" + json.dumps(measure(sys.argv[1], arrays["X"], arrays["y"], float(sys.argv[3]))))
