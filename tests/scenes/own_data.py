"""Awkward data of the kinds that readers bring, each as (X, y, names)."""

import numpy as np


def made_up(n, p):
    rng = np.random.default_rng(n + p)
    X = rng.normal(size=(n, p)) + 0.5 * rng.normal(size=(n, 1))
    y = X[:, :2] @ (3, -2) + rng.normal(size=n)
    return X - X.mean(axis=0), y - y.mean()


X, Y = made_up(30, 4)
OWN_DATA = {
    "one feature": (X[:, :1], Y, None),
    "two features": (*made_up(20, 2), None),
    "400 features, wide": (*made_up(40, 400), None),
    "a zero column": (X * (1, 1, 0, 1), Y, None),
    "twins": (np.c_[X, X[:, 0]], Y, None),
    "X all zeros": (0 * X, Y, None),
    "y all zeros": (X, 0 * Y, None),
    "far-apart scales": (X * (1e-4, 1, 1e5, 30), Y, None),
    "odd names": (X, Y, ["<b>x</b>", "cost $ per $", "体重", "a very long name " * 5]),
}
