"""Numbers as people write them: 1,234.5 and 1.234,5, (12) for −12, $5 and 5 kg."""

import math
import re
import statistics
import unicodedata
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

SYMBOL = "[$¢-¥฿\\u20a0-\\u20c0]"
# Any other word before a number makes a label, as in Market 10.
CURRENCY = f"[A-Z]{{0,3}}{SYMBOL}|(?:USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|SEK|NOK|DKK|kr|R[sp])[.]?"
UNIT = rf"(?:[^\W\d_]|[%°]|{SYMBOL})+ [23]? [.]?"
NUMERAL = re.compile(
    rf"""(?P<sign>[-+]?) (?P<currency>{CURRENCY}|) [ ]? (?P<inner_sign>-?)
         (?P<digits> [.,]?\d+ (?:[.,'’ ]\d+)* [.]? ) (?P<exponent> [eE][-+]?\d+ )?
         (?P<outer_sign>-?) [ ]? (?P<unit> (?:{UNIT})? (?:/{UNIT})? )""",
    re.VERBOSE,
)
DIGITS = {
    ".": re.compile(r"(\d*|[1-9]\d{0,2}(,\d\d)*([,'’ ]\d{3})+)(\.\d*)?"),
    ",": re.compile(r"(\d*|[1-9]\d{0,2}([.'’ ]\d{3})+)(,\d*)?"),
}


class Quantity(NamedTuple):
    value: float
    unit: str


def quantity(text: str, decimal: str) -> Quantity | None:
    """What the text says if `decimal` is its decimal mark, or None if it is then no number."""
    text = unicodedata.normalize("NFKC", text).replace("−", "-").replace("–", "-")
    if text.startswith("(") and text.endswith(")"):
        text = "-" + text[1:-1]
    match = NUMERAL.fullmatch(text)
    if not match or not DIGITS[decimal].fullmatch(match["digits"]):
        return None
    sign = match["sign"] + match["inner_sign"] + match["outer_sign"]
    if len(sign) > 1:
        return None
    digits = re.sub(rf"[^\d{decimal}]", "", match["digits"]).replace(",", ".")
    value = float(sign + digits + (match["exponent"] or ""))
    return Quantity(value, match["currency"] + match["unit"])


def either_quantity(text: str) -> Quantity | None:
    """What the text says with a decimal point or, failing that, with a decimal comma."""
    return quantity(text, ".") or quantity(text, ",")


def is_number(text: str) -> bool:
    return either_quantity(text) is not None


def decimal_mark(texts: Iterable[str]) -> str | None:
    """The mark that the texts give away, as 1,5 and 1.234,5 do and 1,234 does not."""
    votes: Counter[str] = Counter()
    for text in texts:
        possible = [mark for mark in ".," if quantity(text, mark)]
        if len(possible) == 1:
            votes.update(possible)
    return votes.most_common(1)[0][0] if votes else None


def refuse_ambiguous(texts: Iterable[str], place: str) -> None:
    """Refuse the first text whose value depends on the decimal mark."""
    for text in texts:
        with_point, with_comma = quantity(text, "."), quantity(text, ",")
        if with_point and with_comma and with_point != with_comma:
            raise ValueError(
                f"{text!r} in {place} could be {with_point.value:g} or {with_comma.value:g}. "
                "Set the option `decimal` to '.' or ','"
            )


def points_may_group(texts: Iterable[str]) -> bool:
    """Whether the likes of 1.222 are nearer to the whole numbers beside them as thousands."""
    sizes = [("." in text, abs(found.value)) for text in texts if (found := quantity(text, "."))]
    pointed = [size for has_point, size in sizes if has_point]
    whole = [size for has_point, size in sizes if size and not has_point]
    if not (pointed and whole):
        return False
    return statistics.median(whole) > math.sqrt(1000) * statistics.median(pointed)
