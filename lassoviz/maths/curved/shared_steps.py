"""Newton's steps for many λs at once, from one inverse Hessian. Every array has a row a λ."""

from typing import NamedTuple

import numpy as np

from lassoviz.maths.checks import Array, Mask
from lassoviz.maths.curved.newton import TermPenalty

MOST_SWAPS = 8  # rounds of letting terms in and out, in one step
MOST_IN_BATCH = 40  # held terms, beyond which the λs are better solved for in turn
WILD = 20  # times the largest value, for a goal
MIXING = (-1, 0.6)  # the limits to how much of the step before is mixed in


class Step(NamedTuple):
    goal: Array
    move: Array
    pulls: Array  # what the move was to cancel


def newton_step(
    inverse: Array, stiffer: Array, pulls: Array, values: Array, penalty: TermPenalty
) -> Step:
    """The minimum of each λ's quadratic model: guess the signs, solve, and mend the guess.

    Each λ's Hessian is taken to be the shared one, times `stiffer`.
    """
    walls, has_kink = penalty.walls, penalty.walls[0] > 0
    signs = np.sign(np.where(values, values, pulls * (abs(pulls) > walls))) * has_kink
    props, unsure = np.zeros(values.shape), np.ones(len(values), bool)
    largest = 1 + abs(values).max()
    for _ in range(MOST_SWAPS):
        held = has_kink & (signs == 0)
        excess = np.where(held, 0, (pulls - walls * signs) / stiffer)
        goal = values + excess @ inverse
        props[unsure] = holding_at_zero(inverse, goal[unsure], held[unsure])
        goal += props @ inverse
        goal[held] = 0
        left = pulls - stiffer * props  # on those that are held
        leaving, entering = goal * signs < 0, held & (abs(left) > walls + penalty.allowed)
        if (is_wild := abs(goal).max(axis=1) > WILD * largest).any():
            leaving[is_wild] = first_to_cross(values, goal, leaving)[is_wild]
            entering[is_wild] = False
        unsure = (leaving | entering).any(axis=1)
        if not unsure.any():
            break
        goal[leaving] = signs[leaving] = 0
        signs[entering] = np.sign(left[entering])
    return Step(goal, goal - values, excess)


def first_to_cross(values: Array, goal: Array, leaving: Mask) -> Mask:
    """Among dependent columns a step is all but endless, and one term leaving will end it."""
    shares = np.where(leaving, abs(values) / (abs(values) + abs(goal)), np.inf)
    return np.asarray(leaving & (shares <= shares.min(axis=1, keepdims=True)))


def holding_at_zero(inverse: Array, goal: Array, held: Mask) -> Array:
    """The extra pulls on the held terms that would bring them from `goal` to zero."""
    props, contested = np.zeros(goal.shape), np.flatnonzero(held.any(axis=0))
    if len(contested) > MOST_IN_BATCH:
        for row, terms in enumerate(map(np.flatnonzero, held)):
            block = inverse.take(terms, axis=0).take(terms, axis=1)
            props[row, terms] = np.linalg.solve(block, -goal[row, terms])
    elif contested.size:
        mask, block = held[:, contested], inverse[contested[:, None], contested]
        systems = np.where(mask[:, None] & mask[..., None], block, np.eye(len(block)))
        wanted = (-goal[:, contested] * mask)[..., None]
        props[:, contested] = np.linalg.solve(systems, wanted)[..., 0]
    return props


def mixed(step: Step, last: Step) -> Array:
    """Anderson's acceleration: the blend of two goals from which the next move is shortest."""
    change = step.pulls - last.pulls
    share = np.vecdot(change, step.move) / np.vecdot(change, step.move - last.move)
    share = np.fmin(np.fmax(share, MIXING[0]), MIXING[1])
    values = step.goal + share[:, None] * (last.goal - step.goal)
    return np.asarray(values * (values * step.goal > 0))
