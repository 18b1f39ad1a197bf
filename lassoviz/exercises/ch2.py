"""Chapter 2: the soft threshold."""

from collections.abc import Iterator

from lassoviz.exercises.checking import Case, Exercise

TAKES_AWAY = "The penalty takes λ off the size of the pull."


def _cases() -> Iterator[Case]:
    yield Case(
        "a pull that beats λ",
        {"pull": 7.0, "lam": 3.0},
        4.0,
        hint=f"{TAKES_AWAY} How much is left?",
        mistakes=[
            (7.0, "The whole pull has survived. Even a pull that wins has to pay."),
            (10.0, "The penalty works against the pull, and here it is helping."),
            (5.5, "Some books take off half of λ. With our objective it is all of λ."),
            (2.0, "Return what is left of the pull. Turning that into a weight comes afterwards."),
        ],
    )
    yield Case(
        "a pull weaker than λ",
        {"pull": 2.0, "lam": 3.0},
        0.0,
        hint="Does the weight move at all, when the pull cannot pay the price?",
        mistakes=[(-1.0, "That is the RHS vertex, over the border. Can λ turn a pull round?")],
    )
    yield Case(
        "a strong pull to the left",
        {"pull": -7.0, "lam": 3.0},
        -4.0,
        hint="It should be the mirror image of a pull of 7.",
        mistakes=[
            (0.0, "This pull is negative, but it is not weak. What should be compared with λ?"),
            (4.0, "The size is right. Which way was it pulling?"),
            (-10.0, f"{TAKES_AWAY} Has this one become weaker, or stronger?"),
        ],
    )
    yield Case(
        "a weak pull to the left",
        {"pull": -2.0, "lam": 3.0},
        0.0,
        hint="The trap holds against weak pulls from either side.",
    )
    for pull in (3.0, -3.0):
        yield Case(
            "a pull exactly as strong as λ",
            {"pull": pull, "lam": 3.0},
            0.0,
            hint="This is the magic threshold itself. How much of the pull is left?",
        )
    yield Case("no pull at all", {"pull": 0.0, "lam": 3.0}, 0.0, hint="Nothing moves the weight.")
    yield Case(
        "no penalty",
        {"pull": -0.625, "lam": 0.0},
        -0.625,
        hint="With λ = 0, nothing is taken away, and nothing should be rounded.",
    )


soft_threshold = Exercise(_cases, praise="You have written the heart of the Lasso.")
