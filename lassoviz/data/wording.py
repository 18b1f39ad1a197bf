"""Users' names made safe to show, and the small grammar of messages."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Sequence

INVISIBLE = re.compile("[\0\u200b\ufeff]")
# Terminal escapes, direction overrides, and the characters that XML forbids.
UNPRINTABLE = re.compile("[\x01-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def tidy(text: object) -> str:
    """A cell as one unpadded line, with any control character spelled out."""
    if isinstance(text, str) and text.isascii() and text.isprintable():  # as below, but quick
        return " ".join(text.split())
    line = " ".join(INVISIBLE.sub("", unicodedata.normalize("NFC", str(text))).split())
    return UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], line)


def cell_text(cell: object) -> str:
    """A cell as tidy text. A whole number reads 12, though it may be stored as 12.0."""
    return tidy(cell).removesuffix(".0") if isinstance(cell, float) else tidy(cell)


def folded(text: object) -> str:
    """What two spellings of one name have in common, whatever their case and spacing."""
    return unicodedata.normalize("NFKC", tidy(text)).casefold().replace("_", " ")


def position_of(
    wanted: object, names: Sequence[str], kind: str = "column", advice: str = ""
) -> int:
    """Where `wanted` is among `names`: as typed if possible, otherwise in another letter case."""
    if tidy(wanted) in names:
        return names.index(tidy(wanted))
    key, keys = folded(wanted), [folded(name) for name in names]
    if keys.count(key) == 1:
        return keys.index(key)
    if key in keys:
        twins = [name for name, other in zip(names, keys, strict=True) if other == key]
        raise ValueError(f"{wanted!r} could be {listed(map(repr, twins), 'or')}; type it exactly")
    nearest = difflib.get_close_matches(key, keys, n=1)
    hint = f"Did you mean {names[keys.index(nearest[0])]!r}? " if nearest else ""
    known = listed(map(repr, names), most=10)
    ending = f". {advice}" if advice and not nearest else ""
    raise ValueError(f"There is no {kind} {wanted!r}. {hint}The {kind}s are {known}{ending}")


def distinct(names: Iterable[str]) -> list[str]:
    """The names, with any repeat numbered: a, a (2), a (3)."""
    taken: dict[str, None] = {}
    for name in names:
        candidate, copy = name, 1
        while candidate in taken:
            copy += 1
            candidate = f"{name} ({copy})"
        taken[candidate] = None
    return list(taken)


def listed(items: Iterable[str], joiner: str = "and", most: int = 6) -> str:
    """'a, b and c', cut short after `most` items."""
    words = list(items)
    if len(words) > most + 1:
        words[most:] = [f"{len(words) - most:,} more"]
    return f" {joiner} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def counted(n: int, noun: str) -> str:
    """'1 row', '2 rows'."""
    return f"{n:,} {noun}{'' if n == 1 else 's'}"


def rows_called(labels: Iterable[object]) -> str:
    """'row 4', 'rows 4 and 9'."""
    rows = list(labels)
    return f"{'row' if len(rows) == 1 else 'rows'} {listed(map(tidy, rows), most=4)}"
