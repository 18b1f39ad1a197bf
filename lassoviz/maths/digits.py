"""Numbers to a few digits, and how many it takes for unequal ones not to be written alike."""

ALL_DIGITS = 17  # these tell any two floats apart


def digits_to_differ(one: float, other: float, least: int = 3) -> int:
    """The fewest significant digits, from `least` up, that tell two numbers apart, if any do."""
    counts = range(least, ALL_DIGITS + 1)
    return next((d for d in counts if float(brief(one, d)) != float(brief(other, d))), least)


def brief(value: float, digits: int = 3) -> str:
    """A few significant digits, without an exponent for everyday sizes."""
    whole = 10 ** (digits - 1) <= abs(value) < 1e7
    return f"{value:.0f}" if whole else f"{value + 0.0:.{digits}g}"
