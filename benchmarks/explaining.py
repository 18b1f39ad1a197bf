"""`python -m benchmarks.explaining`: `explain` beside scikit-learn, the command, and scaling."""

import subprocess
import sys
import tempfile
import warnings
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.linear_model import LassoCV, LassoLarsCV

import lassoviz as lv
from benchmarks.designs import correlated, independent
from benchmarks.measure import Report, Row, peak_bytes, seconds
from lassoviz.data.examples import DIABETES
from lassoviz.maths.selection.folds import FOLDS

SHAPES = [(442, 10), (60, 401), (100, 2000), (5000, 200), (100_000, 100), (1_000_000, 20)]
SQUARE = 2500


def table(n: int, p: int) -> pd.DataFrame:
    X, y = correlated(n, p)
    return pd.DataFrame(X).add_prefix("x").assign(y=y)


def customers(n: int = 7000) -> pd.DataFrame:
    """A churn table: three numbers, sixteen columns of text, and a Yes/No target."""
    X, score = correlated(n, 19, 0.3)
    columns = {f"number {j}": X[:, j].round(2) for j in range(3)}
    for j in range(3, 19):
        cuts = [0] if j < 9 else [-0.4, 0.4]
        columns[f"text {j}"] = np.array(["no", "yes", "maybe"])[np.digitize(X[:, j], cuts)]
    noise = np.random.default_rng(0).logistic(size=n)
    churn = np.where(2 * score / score.std() + noise > 1.5, "Yes", "No")
    return pd.DataFrame(columns).assign(churn=churn)


def explained(data: pd.DataFrame, resample: bool | None = False) -> object:
    """An explanation works out each part when it is first read, so read them."""
    why = lv.explain(data, "y", resample=resample)
    return why.table, why.held_out, why.notes


def beside_scikit_learn(n: int, p: int) -> Row:
    """We clean, cross-validate and write every reason. They only fit, to ready arrays."""
    data = table(n, p)
    X, y = data.iloc[:, :-1].to_numpy(), data["y"].to_numpy()
    ours = seconds(partial(explained, data))
    with warnings.catch_warnings(action="ignore"):  # they complain of slow convergence
        lars = seconds(partial(LassoLarsCV(cv=FOLDS).fit, X, y))
        descent = seconds(partial(LassoCV(cv=FOLDS).fit, X, y))
        lars_default = seconds(partial(LassoLarsCV().fit, X, y))
        descent_default = seconds(partial(LassoCV().fit, X, y))
    return {
        "shape": f"{n:,} × {p:,}",
        "explain (s)": ours,
        "with its default resampling (s)": seconds(partial(explained, data, None)),
        "LassoCV (s)": descent,
        "LassoLarsCV (s)": lars,
        "share of the faster": ours / min(descent, lars),
        "share, if they use 5 folds": ours / min(descent_default, lars_default),
    }


def square(size: int) -> Row:
    """As many features as rows, of which five are true."""
    X, y = independent(size, size, true=5)
    data = pd.DataFrame(X).add_prefix("x").assign(y=y)
    ours = seconds(partial(explained, data))
    with warnings.catch_warnings(action="ignore"):
        descent = seconds(partial(LassoCV(cv=FOLDS).fit, X, y))
    return {
        "shape": f"{size:,} × {size:,}",
        "explain (s)": ours,
        "LassoCV (s)": descent,
        "share": ours / descent,
        "peak memory, in copies of X": peak_bytes(partial(explained, data)) / X.nbytes,
    }


def command(name: str, file: Path, target: str) -> Row:
    words = [Path(sys.executable).with_name("lassoviz"), "explain", file, "--target", target]
    run = partial(subprocess.run, words, check=True, capture_output=True)
    return {"file": name, "seconds, from start to exit": seconds(run, budget=2)}


def scaling(p: int, counts: list[int]) -> list[Row]:
    rows: list[Row] = []
    before: tuple[float, float] | None = None
    for n in counts:
        work = partial(explained, table(n, p))
        time, peak = seconds(work, budget=1.5), peak_bytes(work) / 1e6
        growth = {"time ×": time / before[0], "memory ×": peak / before[1]} if before else {}
        rows.append({"rows": f"{n:,}", "seconds": time, "peak MB": peak, **growth})
        before = time, peak
    return rows


def main() -> None:
    report = Report("explaining")
    peers = [beside_scikit_learn(n, p) for n, p in SHAPES]
    report.headline(f"explain beside scikit-learn, {FOLDS} folds each", peers)
    report.headline("A large square table", [square(SQUARE)])
    with tempfile.TemporaryDirectory() as folder:
        table(100_000, 20).to_csv(large := Path(folder, "large.csv"), index=False)
        customers().to_csv(churn := Path(folder, "churn.csv"), index=False)
        files = [
            ("diabetes", DIABETES, "progression"),
            ("100,000 × 20", large, "y"),
            ("7,000 customers, Yes or No", churn, "churn"),
        ]
        report.headline("The command", [command(*file) for file in files])
    report.table("Scaling with rows, at 50 features", scaling(50, [10_000, 100_000, 1_000_000]))


if __name__ == "__main__":
    main()
