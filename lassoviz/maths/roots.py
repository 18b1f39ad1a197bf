"""Where a function crosses zero, by Chandrupatla's method (1997). It needs no scipy."""

import sys
from collections.abc import Callable


def find_root(f: Callable[[float], float], a: float, b: float, tolerance: float = 0.0) -> float:
    """A root between a and b, where f has opposite signs: to `tolerance`, or to rounding."""
    fa, fb = float(f(a)), float(f(b))
    if not (fa <= 0 <= fb or fb <= 0 <= fa):
        raise ValueError(f"no root is bracketed: f({a}) = {fa} and f({b}) = {fb}")
    share = 0.5  # of the way from a, the newest point, to b, the other end of the bracket
    while True:
        best = a if abs(fa) < abs(fb) else b
        slack = 2 * sys.float_info.epsilon * abs(best) + tolerance / 2 + sys.float_info.min
        if fa == 0 or fb == 0 or abs(b - a) <= 2 * slack:
            return float(best)
        least = slack / abs(b - a)
        x = a + min(max(share, least), 1 - least) * (b - a)
        if not min(a, b) < x < max(a, b):  # rounding has put it on an end
            x = (a + b) / 2
        fx = float(f(x))
        if (fx < 0) != (fa < 0):
            a, fa, b, fb = b, fb, a, fa
        dropped, f_dropped, a, fa = a, fa, x, fx
        share = _next_share(a, fa, b, fb, dropped, f_dropped)


def _next_share(a: float, fa: float, b: float, fb: float, c: float, fc: float) -> float:
    """Fit x as a parabola in f through three points, if it is monotone there; or else bisect."""
    along, up = (a - b) / (c - b), (fa - fb) / (fc - fb)
    if not (up * up < along and (1 - up) * (1 - up) < 1 - along):
        return 0.5
    towards_b = fa / (fb - fa) * (fc / (fb - fc))
    towards_c = fa / (fc - fa) * (fb / (fc - fb))
    return towards_b + towards_c * (c - a) / (b - a)
