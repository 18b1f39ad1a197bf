"""The book's real tables. The file beside each one credits its source."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from lassoviz.maths.checks import Array

if TYPE_CHECKING:
    import pandas as pd

DIABETES = Path(__file__).with_name("diabetes.csv")
BREAST_CANCER = Path(__file__).with_name("breast_cancer.csv")


@dataclass(frozen=True, eq=False, repr=False)
class Example:
    """Prepared columns `X`, their `names`, and the target `y`. Unpacks as X, y."""

    X: Array
    y: Array
    names: tuple[str, ...]
    title: str
    file: Path

    def __iter__(self) -> Iterator[Array]:
        return iter((self.X, self.y))

    def __repr__(self) -> str:
        return f"{self.title}({len(self.y)} patients; {', '.join(self.names)})"

    @property
    def table(self) -> "pd.DataFrame":
        """The measurements in their own units, with the target in the last column."""
        import pandas as pd

        return pd.read_csv(self.file)


def diabetes() -> Example:
    """Ten measurements of 442 patients, and how far their diabetes had progressed a year later.

    The columns are centred and have length one, and y is centred. From Efron, Hastie, Johnstone
    and Tibshirani (2004), "Least Angle Regression", as distributed with scikit-learn.
    """
    names, measurements, progression = _read(DIABETES)
    X, y = measurements - measurements.mean(axis=0), np.array(progression, dtype=float)
    return Example(X / np.linalg.norm(X, axis=0), y - y.mean(), names, "Diabetes", DIABETES)


def breast_cancer() -> Example:
    """Thirty measurements of cells from 569 breast masses, and whether each was malignant.

    The columns have mean 0 and standard deviation 1; y is 1 for malignant and 0 for benign. From
    Wolberg, Street and Mangasarian, "Breast Cancer Wisconsin (Diagnostic)", under CC BY 4.0.
    """
    names, measurements, diagnoses = _read(BREAST_CANCER)
    X = (measurements - measurements.mean(axis=0)) / measurements.std(axis=0)
    y = np.array([diagnosis == "malignant" for diagnosis in diagnoses], dtype=float)
    return Example(X, y, names, "BreastCancer", BREAST_CANCER)


def _read(file: Path) -> tuple[tuple[str, ...], Array, list[str]]:
    """The features' names, their values, and the last column as it is written."""
    header, *rows = (line.split(",") for line in file.read_text(encoding="utf-8").splitlines())
    measurements = np.array([row[:-1] for row in rows], dtype=float)
    return tuple(header[:-1]), measurements, [row[-1] for row in rows]
