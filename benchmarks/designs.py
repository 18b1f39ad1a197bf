"""Seeded regression problems. They need numpy alone, so that every peer can build the same."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


def with_target(X: Array, rng: np.random.Generator) -> tuple[Array, Array]:
    """Standardize X in place. y has twenty true features, and noise a third the size of signal."""
    X -= X.mean(axis=0)
    X /= np.sqrt(np.einsum("ij,ij->j", X, X) / len(X)).clip(min=1e-12)
    true = rng.permutation(X.shape[1])[:20]
    signal = X[:, true] @ rng.normal(size=len(true))
    y = signal + signal.std() / 3 * rng.normal(size=len(X))
    return X, y - y.mean()


def correlated(n: int, p: int, correlation: float = 0.5, seed: int = 0) -> tuple[Array, Array]:
    """Gaussian columns, every pair with the same correlation."""
    rng = np.random.default_rng(seed)
    X = rng.normal(scale=(1 - correlation) ** 0.5, size=(n, p))
    X += rng.normal(scale=correlation**0.5, size=(n, 1))
    return with_target(X, rng)


def yes_or_no(n: int, p: int, seed: int = 0) -> tuple[Array, Array]:
    """Correlated columns, and a y of ones and zeros whose log-odds have a spread of about two."""
    X, signal = correlated(n, p, seed=seed)
    noise = np.random.default_rng(seed + 1).logistic(size=n)
    return X, (2 * signal / signal.std() + noise > 0).astype(float)


def chained(n: int, p: int, correlation: float = 0.5, seed: int = 0) -> tuple[Array, Array]:
    """Gaussian columns, each with this correlation to the one before."""
    rng = np.random.default_rng(seed)
    columns = rng.normal(size=(p, n))
    for j in range(1, p):
        columns[j] = correlation * columns[j - 1] + (1 - correlation**2) ** 0.5 * columns[j]
    return with_target(np.ascontiguousarray(columns.T), rng)


def sparse_binary(n: int, p: int, seed: int = 0) -> tuple[Array, Array]:
    """Columns of zeros with one in twenty a one, before they are standardized."""
    rng = np.random.default_rng(seed)
    return with_target((rng.random((n, p)) < 0.05).astype(float), rng)


def independent(n: int, p: int, true: int, seed: int = 0) -> tuple[Array, Array]:
    """Gaussian columns. The first few have weights of ±1, and the noise has a spread of 1."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, p))
    return X, X[:, :true] @ rng.choice([-1, 1], true) + rng.normal(size=n)


def logistic_end(X: Array) -> float:
    """Where logistic paths end, as a share of λmax."""
    return 1e-3 if len(X) > X.shape[1] else 1e-2


def worst_logistic_miss(
    X: Array, y: Array, lambdas: Array, weights: Array, intercepts: Array
) -> float:
    """The worst breach of a pull condition along a path, as a share of λ."""
    chances = (1 + np.tanh((weights @ X.T + intercepts[:, None]) / 2)) / 2
    pulls = 2 * (y - chances) @ X / lambdas[:, None]
    return float(np.where(weights == 0, abs(pulls) - 1, abs(pulls - np.sign(weights))).max())
