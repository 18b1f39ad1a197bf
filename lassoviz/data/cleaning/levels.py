"""Turn a column of labels into columns of zeros and ones."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import pandas as pd

from lassoviz.data.cleaning.cells import CellReader, Column, is_category
from lassoviz.data.wording import cell_text, folded, listed
from lassoviz.maths.checks import Indices, Mask

MISSING_LEVEL = "(missing)"
SHORTEST_WORD = 3  # in shorter labels, such as the genotypes Aa and aa, case may be the meaning
MANY_LEVELS = 100
FEW_ROWS = 3


@dataclass(frozen=True)
class Levels:
    """The distinct labels of a column, and which of them each row has."""

    labels: list[str]  # sorted, with any missing level first
    codes: Indices
    respelled: dict[str, str]
    is_exact: bool  # whether labels that differ at all are different levels

    @property
    def indicated(self) -> range:
        """The levels that get a column. Of two, the first would only mirror the second."""
        return range(len(self.labels) == 2, len(self.labels))

    @property
    def is_missing(self) -> Mask:
        return np.array([label == MISSING_LEVEL for label in self.labels], dtype=bool)[self.codes]

    @property
    def n_missing(self) -> int:
        return int(self.is_missing.sum())

    @property
    def are_names(self) -> bool:
        """Whether there are so many labels that they name rows rather than group them."""
        n_labels = len(self.labels) - bool(self.n_missing)
        n_filled = len(self.codes) - self.n_missing
        if n_labels > max(MANY_LEVELS, n_filled / 10):
            return bool(np.median(np.bincount(self.codes)) <= FEW_ROWS)
        return n_labels > max(2, n_filled / 2)


def levels_of(column: Column, name: str, reader: CellReader, declared: bool) -> Levels:
    """A column's levels. Unless it is declared categorical, 'male' and 'Male.' are one level."""
    codes, cells = pd.factorize(column)
    labels = [label_of(reader.meaning(cell)) for cell in cells]
    if (codes < 0).any():
        labels.append(MISSING_LEVEL)  # where the code −1 points
    levels = gathered(labels, codes, None)
    if declared or is_category(column):
        return levels
    return gathered(levels.labels, levels.codes, respellings(levels, name))


def label_of(cell: str | float | None) -> str:
    return MISSING_LEVEL if cell is None else cell_text(cell)


def word_of(label: str) -> str:
    """What the spellings of one label have in common."""
    return folded(label).strip('"').removesuffix(".")


def gathered(labels: list[str], codes: Indices, spellings: dict[str, str] | None) -> Levels:
    respelled = spellings or {}
    labels = [respelled.get(label, label) for label in labels]
    order = sorted(set(labels), key=lambda label: (label != MISSING_LEVEL, label))
    position = {label: i for i, label in enumerate(order)}
    codes = np.array([position[label] for label in labels], dtype=np.intp)[codes]
    return Levels(order, codes, respelled, is_exact=spellings is None)


def respellings(levels: Levels, name: str) -> dict[str, str]:
    """The commonest spelling of each word that is spelled in several ways."""
    spellings = defaultdict(list)
    for i in np.argsort(-np.bincount(levels.codes), kind="stable"):
        spellings[word_of(levels.labels[i])].append(levels.labels[i])
    for word, forms in spellings.items():
        if len(forms) > 1 and len(word) < SHORTEST_WORD and word != "no":
            raise ValueError(
                f"The column {name!r} has the labels {listed(map(repr, forms))}. Spell them "
                "alike, or list the column in the option `categorical` to keep them apart"
            )
    return {rare: usual for usual, *rarer in spellings.values() for rare in rarer}
