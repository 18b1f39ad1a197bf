"""A table as it was read, before any cell has been interpreted."""

from dataclasses import dataclass, field

import pandas as pd

from lassoviz.data.wording import distinct


@dataclass
class Table:
    """Cells under their headings. A file's rows are labelled by their numbers in it."""

    cells: pd.DataFrame
    headings: list[str]  # tidied, but perhaps blank or repeated
    decimal: str | None = None
    notes: list[str] = field(default_factory=list)
    advice: str = ""  # for a user who does not recognize the headings
    uncalculated: dict[int, str] = field(default_factory=dict)  # a column's first such formula

    def names(self) -> list[str]:
        """A name for each column, unlike any other."""
        return distinct(
            f"column {j + 1}" if is_unnamed(heading) else heading
            for j, heading in enumerate(self.headings)
        )


def is_unnamed(heading: str) -> bool:
    """Whether a heading is blank, or is what pandas calls a blank one."""
    return not heading or heading.startswith("Unnamed: ")
