"""The space that a few columns span, and how much of every other column lies in it."""

from typing import NamedTuple

import numpy as np

from lassoviz.maths.checks import Array, Indices
from lassoviz.maths.columns import Columns

SMALLEST_SINE = 1e-7  # a column this close to a span is in it


class Span(NamedTuple):
    """Of columns of length one, with the roots of the row weights multiplied in."""

    basis: Array  # orthonormal, a row for each vector
    recipes: Array  # each vector as a mixture of the spanning columns
    inside: Array  # each vector's product with every column
    outside: Array  # the squared length that every column has left: exactly 0 if it has none


def span_of(columns: Columns, features: Indices, row_weights: Array) -> Span:
    roots, varies = np.sqrt(row_weights / len(row_weights)), columns.spreads > 0
    if not features.size:
        nothing = np.empty((0, len(varies)))
        return Span(np.empty((0, len(roots))), np.empty((0, 0)), nothing, varies.astype(float))
    mixtures, sizes, basis = independent_directions(columns.take(features) * roots)
    inside = columns.products(basis * roots)
    outside = varies - (inside**2).sum(axis=0)
    outside[outside < SMALLEST_SINE**2] = outside[features] = 0
    return Span(basis, (mixtures * varies[features, None] / sizes).T, inside, outside)


def independent_directions(vectors: Array) -> tuple[Array, Array, Array]:
    """The singular value decomposition, without the directions that are only rounding."""
    mixtures, sizes, basis = np.linalg.svd(vectors, full_matrices=False)
    real = sizes > SMALLEST_SINE * sizes.max(initial=0)
    return mixtures[:, real], sizes[real], basis[real]
