"""How many digits a comparison needs, so that unequal numbers are never written alike."""

ALL_DIGITS = 17  # these tell any two floats apart


def digits_to_differ(one: float, other: float, least: int = 3) -> int:
    """The fewest significant digits, from `least` up, that tell two numbers apart, if any do."""
    counts = range(least, ALL_DIGITS + 1)
    return next((d for d in counts if f"{one + 0.0:.{d}g}" != f"{other + 0.0:.{d}g}"), least)
