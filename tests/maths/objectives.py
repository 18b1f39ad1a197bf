"""Mixtures of the objective's parts, and a judge of their solutions that uses none of our code."""

import itertools

import numpy as np
from scipy.special import expit

from tests.maths import designs

PARTS = ["logistic", "elastic", "unpenalized", "weighted"]
MIXTURES = [
    "+".join(parts) or "plain"
    for count in range(5)
    for parts in itertools.combinations(PARTS, count)
]


def posed(mixture, n=80, p=8, seed=0, kind=None):
    """X, y and the keywords of `fit_path`. Without a `kind`, columns have offsets and scales."""
    rng = np.random.default_rng(seed)
    X, y = (np.asarray(part, float) for part in (kind or designs.independent)(rng, n, p))
    keywords = {}
    if kind is None:
        X, y = X * rng.uniform(0.5, 5, p) + rng.normal(0, 5, p), y + 3 + rng.normal(size=n)
    if "logistic" in mixture:
        ranks = np.lexsort((rng.random(len(y)), y)).argsort()
        y, keywords["loss"] = (ranks >= 0.6 * len(y)).astype(float), "logistic"
    if "elastic" in mixture:
        keywords["l1_ratio"] = rng.choice([0.1, 0.5, 0.9])
    if "unpenalized" in mixture:
        X = np.c_[X, rng.normal(2, 3, size=(len(y), 2))][:, np.r_[-1, : X.shape[1] + 1]]
        keywords["unpenalized"] = [0, X.shape[1] - 1]
    if "weighted" in mixture:
        keywords["sample_weight"] = rng.uniform(0.2, 3, len(y)) * (rng.random(len(y)) < 0.95)
    return X, y, keywords


def worst_miss(
    X, y, lam, weights, intercept, standardize=False, centred=True,
    loss="squared", l1_ratio=1, unpenalized=(), sample_weight=None,
):  # fmt: skip
    """The worst breach of a pull condition, beyond rounding, as a share of λ."""
    s = np.ones(len(y)) if sample_weight is None else sample_weight / np.mean(sample_weight)
    Z = X - X[s.argmax()] * centred
    Z -= np.average(Z, axis=0, weights=s) * centred
    spreads = np.sqrt(np.average(Z**2, axis=0, weights=s))
    scales = np.where(spreads > 0, spreads, 1) if standardize else np.ones(X.shape[1])
    eta = X @ weights + intercept
    forces = 2 * s * (y - (expit(eta) if loss == "logistic" else eta))
    pulls, sizes = forces @ Z / scales, weights * scales
    lams = np.where(np.isin(np.arange(len(weights)), unpenalized), 0, lam)
    wanted = lams * (l1_ratio * np.sign(sizes) + (1 - l1_ratio) * sizes)
    misses = np.where(weights == 0, abs(pulls) - lams * l1_ratio, abs(pulls - wanted))
    rounding = s @ (1e-9 * abs(y) + 1e-15 * abs(X) @ abs(weights))
    misses -= rounding * spreads / scales
    return max(misses.max(), (abs(forces.sum()) - rounding) * centred, 0) / lam
