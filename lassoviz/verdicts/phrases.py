"""Numbers as they appear in a reason, in characters that any terminal or spreadsheet can show."""

import math

from lassoviz.maths.digits import brief

VAST = 1e99  # of a multiplier, which may have overflowed
NEGLIGIBLE = 1e-4  # of a ratio


def ratio(value: float) -> str:
    """Two decimals or so; more where rounding would hide which side of 1 the value is on."""
    size = abs(value)
    if size < 0.1 or size >= 10:
        return brief(value, 2) if size >= NEGLIGIBLE else "0"
    if abs(size - 1) > 0.006:
        return f"{value:.2f}"
    decimals = next((d for d in range(2, 7) if round(size, d) != 1), 0)
    return f"{value:.{decimals}f}"


def percent(share: float) -> str:
    """Never 100% by rounding."""
    if 0.999 < share < 1:
        return "over 99.9%"
    return f"{share:.1%}" if 0.99 < share < 1 else f"{share:.0%}"


def correlation(value: float) -> str:
    """Two decimals; more only to tell it from ±1."""
    return ratio(value) if abs(value) > 0.1 else f"{round(value, 2) + 0.0:.2f}"


def factor(value: float) -> str:
    """A multiplier, with the digits that it takes to show how far it is from 1."""
    if not 1 / VAST < value < VAST:
        return f"over {VAST:g}" if value > 1 else f"under {1 / VAST:g}"
    gap = abs(value - 1)
    return brief(value, 3 if gap > 0.01 or not gap else 2 - math.floor(math.log10(gap)))


def in_lambdas(pull: float, lam: float) -> str:
    """A pull as a multiple of λ; as it is, if λ is zero."""
    return f"{ratio(pull / lam)}λ" if lam else brief(pull)
