"""Chapter 7: the first step of least angle regression."""

from collections.abc import Iterator

import numpy as np

from lassoviz.exercises.checking import Case, Exercise


def _cases() -> Iterator[Case]:
    yield Case(
        "two features at right angles",
        {"X": np.eye(2), "y": np.array([5.0, 2.0])},
        4,
        hint="The first step cannot change the other pull. When does the wall reach it?",
        mistakes=[
            (10, "That is the first knot, λmax."),
            (0.6, "That is the share of the way, t. What has become of λ by then?"),
            (6, "That is how far λ has fallen. What is left of it?"),
            (2, "Is your pull 2·x·r, with its factor of 2?"),
            (0, "The active feature has no pull at the goal. Leave it out of the race."),
        ],
    )
    yield Case(
        "a first column that is not of length one",
        {"X": np.array([[2.0, 1.0], [0.0, 1.0]]), "y": np.array([3.0, 1.0])},
        4,
        hint="The goal is least squares on the first feature. What are the pulls once it is there?",
        mistakes=[(8, "That is the second pull alone. It changes as the first weight grows.")],
    )
    yield Case(
        "a pull that turns round, and meets the lower wall",
        {"X": np.array([[2.0, 1.0], [0.0, -1.0]]), "y": np.array([4.0, 3.0])},
        4,
        hint="Which wall a pull meets depends on where it is heading, not on where it starts.",
    )
    yield Case(
        "three features, of which the strongest pulls downward",
        {"X": np.array([[1.0, 2.0, 0.0], [0.25, 0.0, 1.0]]), "y": np.array([-5.0, -3.0])},
        6,
        hint="The first feature in has the largest pull in size. The next meets a wall soonest.",
    )


second_knot = Exercise(_cases, praise="Every later step is the same, with a larger goal.")
