"""The little optimizer guy's walk. His one rule: head for the vertex of the side you are on."""

import math
from collections.abc import Iterator
from typing import Literal, NamedTuple

from lassoviz.maths.checks import checked_lambda
from lassoviz.maths.univariate import Univariate

LEFT, RIGHT = -1, 1
Action = Literal[
    "starts", "walks", "crosses", "is sent back", "looks", "leaves", "arrives", "stays"
]


class Footstep(NamedTuple):
    """Where he stands, what has just happened, and which way he is heading (0 for nowhere)."""

    w: float
    event: Action
    heading: int
    times_sent_back: int = 0


def walk(
    dots: Univariate, lam: float, start: float = -1.0, stride: float | None = None
) -> Iterator[Footstep]:
    """His footsteps from `start`. The last is at the Lasso's weight, exactly."""
    lam = checked_lambda(lam)
    if not math.isfinite(start):
        raise ValueError(f"start must be a finite number, not {start}")
    if stride is None:
        stride = straddling(start, max(abs(start), abs(dots.weight(0))) / 5 or 1.0)
    if not 0 < stride < math.inf or max(abs(start), abs(dots.weight(lam))) > 1e6 * stride:
        raise ValueError(f"stride must be finite and at least a millionth of the way, not {stride}")
    return _footsteps(dots, lam, start + 0.0, stride)


def straddling(start: float, stride: float) -> float:
    """About `stride`, but such that he steps over the border and not, by luck, onto it."""
    return abs(start) / (abs(start) // stride + 0.5) if abs(start) >= stride / 2 else stride


def _footsteps(dots: Univariate, lam: float, w: float, stride: float) -> Iterator[Footstep]:
    # With x all zeros there are no vertices, and nowhere is better than zero.
    vertex = dict(zip((LEFT, RIGHT), dots.vertices(lam) if dots.Sx else (0.0, 0.0), strict=True))
    side, sent_back = _sign(w), 0
    event: Action = "starts"
    while True:
        if side == 0:  # on the border he has no orders, so he looks both ways
            yield Footstep(0.0, "looks", 0, sent_back)
            left, right = dots.slopes_at_zero(lam)
            if left <= 0 <= right:
                yield Footstep(0.0, "stays", 0, sent_back)
                return
            side, event = RIGHT if right < 0 else LEFT, "leaves"
        if w == vertex[side]:
            yield Footstep(w + 0.0, "arrives", 0, sent_back)
            return
        heading = _sign(vertex[side] - w)
        yield Footstep(w, event, heading, sent_back)
        if sent_back == 2:  # fixed strides would jitter for ever, so he stops on the border
            w, side = 0.0, 0
            continue
        w, event = _no_further_than(vertex[side], w + heading * stride, heading), "walks"
        if _sign(w) == -side:  # new orders reach him in mid-stride
            side = -side
            if side * vertex[side] < 0:
                event, sent_back = "is sent back", sent_back + 1
            else:
                w, event = _no_further_than(vertex[side], w, heading), "crosses"
        elif w == 0 and vertex[side] != 0:
            side = 0


def _no_further_than(goal: float, w: float, heading: int) -> float:
    return min(w, goal) if heading == RIGHT else max(w, goal)


def _sign(w: float) -> int:
    return int(w > 0) - int(w < 0)
