"""The options that settle what a table leaves ambiguous."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from typing import Any, TypedDict

Names = str | Iterable[object]

MISSING = ["", "?", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null"]
SEPARATOR_NAMES = {"tab": "\t", "\\t": "\t", "space": " "}


class TableOptions(TypedDict, total=False):
    """The keywords that `explain` and `explore` hand on to `Options`."""

    sep: str | None
    decimal: str | None
    encoding: str | None
    header_row: int | None
    sheet: str | int | None
    missing: Names
    exclude: Names
    categorical: Names
    as_written: Names
    drop_incomplete: bool


@dataclass
class Options:
    """How to read a table. Whatever is None is worked out from the table itself."""

    sep: str | None = None
    decimal: str | None = None
    encoding: str | None = None
    header_row: int | None = None  # counted from 1, as a spreadsheet does; 0 if there is none
    sheet: str | int | None = None
    missing: list[str] = field(default_factory=list)
    exclude: list[str] = field(default_factory=list)
    categorical: list[str] = field(default_factory=list)
    as_written: list[str] = field(default_factory=list)
    drop_incomplete: bool = False

    @classmethod
    def of(cls, keywords: TableOptions) -> "Options":
        """The options that a user typed, where one name will do for a list of one."""
        given: dict[str, Any] = dict(keywords)
        known = [option.name for option in fields(cls)]
        if unknown := sorted(given.keys() - set(known)):
            raise TypeError(f"There is no option {unknown[0]!r}; a table takes {', '.join(known)}")
        for option in ("missing", "exclude", "categorical", "as_written"):
            given[option] = as_list(given.get(option))
        return cls(**given)

    def __post_init__(self) -> None:
        self.sep = SEPARATOR_NAMES.get(self.sep or "", self.sep)
        if self.sep is not None and (len(self.sep.encode()) != 1 or self.sep in '"\r\n'):
            raise ValueError(f"`sep` must be one character, 'tab' or 'space', not {self.sep!r}")
        if self.decimal not in (None, ".", ","):
            raise ValueError(f"`decimal` must be '.' or ',', not {self.decimal!r}")
        if self.header_row is not None and self.header_row < 0:
            raise ValueError(f"`header_row` counts from 1, or is 0 for none; not {self.header_row}")
        if "drop" in self.missing:
            raise ValueError(
                "`missing` lists the cells that mean missing, such as 'n.d.'. "
                "To drop the rows that have one, use the option `drop_incomplete`"
            )


def as_list(names: object) -> list[str]:
    """No name, one name or several, as a list."""
    if names is None:
        return []
    if isinstance(names, str) or not isinstance(names, Iterable):
        return [str(names)]
    return [str(name) for name in names]
