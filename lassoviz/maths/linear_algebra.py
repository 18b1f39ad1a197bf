"""The few routines taken from scipy. Where it is absent, as in a web page, numpy serves."""

import numpy as np

from lassoviz.maths.checks import Array

try:
    from scipy.linalg import qr_delete, svd
    from scipy.linalg.blas import daxpy
    from scipy.linalg.lapack import dtrtrs
except ModuleNotFoundError:
    HAS_SCIPY = False
else:
    HAS_SCIPY = True


def add_multiple(total: Array, multiple: float, vector: Array) -> None:
    """total += multiple × vector, with no array in between. `total` must have no gaps."""
    if HAS_SCIPY:
        daxpy(vector, total, len(vector), multiple)
    else:
        total += multiple * vector


def solve_triangular(R: Array, vector: Array) -> Array:
    """By the upper triangle at the top of R, which may have spare rows below."""
    if HAS_SCIPY:
        return np.asarray(dtrtrs(R, vector)[0])
    return np.asarray(np.linalg.solve(np.triu(R[: len(vector)]), vector))


def without_column(Q: Array, R: Array, place: int) -> tuple[Array, Array]:
    """The QR factors of a matrix that loses one column. Those given may be overwritten."""
    if HAS_SCIPY:
        smaller_Q, smaller_R = qr_delete(Q, R, place, 1, "col", True, False)
        return np.asarray(smaller_Q), np.asarray(smaller_R)
    rotation, triangle = np.linalg.qr(np.delete(np.triu(R), place, axis=1))
    return Q @ rotation, triangle


def graded_svd(matrix: Array) -> tuple[Array, Array, Array]:
    """Given the longest columns first, LAPACK's slower driver gets even the smallest σ right."""
    if HAS_SCIPY:
        return svd(matrix, False, lapack_driver="gesvd")
    return np.linalg.svd(matrix, full_matrices=False)
