"""A made-up table with every kind of column, and every mixture of objective to fit to it."""

import itertools

import numpy as np
import pandas as pd


def clinic(n=160, seed=0):
    rng = np.random.default_rng(seed)
    age, dose, noise, blur = rng.normal(size=(4, n))
    site = rng.choice(["east", "north", "west"], n, p=[0.5, 0.3, 0.2])
    table = pd.DataFrame(
        {
            "age": 50 + 10 * age,
            "dose": 2 * dose + age,
            "echo": 2 * dose + age + 1.5 * blur,
            "noise": noise,
            "smoker": rng.choice(["no", "yes"], n),
            "site": site,
        }
    )
    signal = 0.6 * age + 1.5 * dose + 1.5 * (site == "west") - (table.smoker == "yes")
    return table, signal + rng.logistic(size=n), rng.uniform(0.3, 3, n)


TABLE, SCORE, WEIGHTS = clinic()
TARGETS = {
    "squared": SCORE.rename("score"),
    "logistic": pd.Series(np.where(SCORE > 0.5, "Yes", "No"), name="ill"),
}
EXTRAS = {"l1_ratio": 0.6, "unpenalized": ["age", "site"], "sample_weight": WEIGHTS}
MIXTURES = {
    "+".join([loss, *names]): (TARGETS[loss], {name: EXTRAS[name] for name in names})
    for loss in TARGETS
    for count in range(4)
    for names in itertools.combinations(EXTRAS, count)
}
