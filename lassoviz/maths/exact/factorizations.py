"""Least squares on a set of active columns that gains or loses one column at a time."""

from abc import ABC, abstractmethod

import numpy as np

from lassoviz.maths.checks import Array, Indices, Mask
from lassoviz.maths.chunks import chunks
from lassoviz.maths.exact.problems import COLUMNS_AT_ONCE, UnitProblem
from lassoviz.maths.linear_algebra import add_multiple, solve_triangular, without_column
from lassoviz.maths.span import SMALLEST_SINE


class Factorization(ABC):
    goal: Array  # an active column's least-squares weight; any other's pull on that fit
    tolerance: float  # how far from optimal the knots may be

    @abstractmethod
    def restart(self, columns: Indices, active: Mask) -> None:
        """From now on see only these columns, of which these are active."""

    @abstractmethod
    def toggle(self, j: int, entering: bool) -> bool:
        """Let column j in or out, and replace `goal`. False if the others make j redundant."""


class SweptGram(Factorization):
    """The whole Gram matrix under the sweep operator, for which an exit is just like an entry.

    Each sweep subtracts one outer product. These wait in `rows` and are subtracted in batches,
    since a sweep needs only one row of the matrix to be up to date.
    """

    tolerance = 1e-10
    SMALLEST_PIVOT = 1e-8  # a squared sine: below this, half of the digits are gone
    BATCH = 128

    def __init__(self, problem: UnitProblem) -> None:
        self.matrix, self.goal = problem.gram(), problem.first_pulls.copy()
        self.active = np.zeros(problem.p, bool)
        self.pivots = np.empty(min(2 * problem.p, self.BATCH))
        self.rows, self.waiting = np.empty((len(self.pivots), problem.p)), 0

    def restart(self, columns: Indices, active: Mask) -> None:
        for j in (self.active > active).nonzero()[0].tolist():
            self.toggle(j, entering=False)
        for j in (self.active < active).nonzero()[0].tolist():
            if not self.toggle(j, entering=True):
                raise np.linalg.LinAlgError("the active columns are too nearly dependent")

    def toggle(self, j: int, entering: bool) -> bool:
        if self.waiting == len(self.pivots):
            for some in chunks(len(self.matrix), COLUMNS_AT_ONCE):
                self.matrix[some] -= (self.rows.T[some] / self.pivots) @ self.rows
            self.waiting = 0
        k, matrix = self.waiting, self.matrix
        rows, row = self.rows[:k], self.rows[k]
        column = rows[:, j]
        np.subtract(matrix[j], (column / self.pivots[:k]).dot(rows), row)
        pivot, ahead = row.item(j), self.goal.item(j)
        if not (pivot if entering else -pivot) > self.SMALLEST_PIVOT:
            if not entering or abs(ahead) > self.tolerance / 10:
                raise np.linalg.LinAlgError("the active columns are too nearly dependent")
            self.goal[j] = 0
            return False
        goal = self.goal.copy()
        matrix[j] = matrix[:, j] = column[:] = goal[j] = 0.0
        row[j] = -1.0 if entering else 1.0
        add_multiple(goal, -ahead / pivot, row)
        self.goal = goal
        self.active[j], self.pivots[k], self.waiting = entering, pivot, k + 1
        return True


class UpdatedQR(Factorization):
    """The active columns as QR. It needs no Gram matrix, and copes with all but dependent ones."""

    tolerance = 4e-9

    def __init__(self, problem: UnitProblem) -> None:
        self.problem, self.y = problem, problem.y
        most = min(problem.p, len(self.y))
        self.Qt, self.R = np.empty((most, len(self.y))), np.zeros((most, most), order="F")
        self.Qty, self.residual = np.empty(most), self.y.copy()
        self.columns = np.arange(0)
        self.order, self.k = np.empty(most, np.intp), 0  # the first k: the columns of Q, in turn

    def restart(self, columns: Indices, active: Mask) -> None:
        wanted = np.zeros(self.problem.p, bool)
        wanted[columns] = active
        held = self.columns[self.order[: self.k]]
        for place in np.flatnonzero(~wanted[held])[::-1]:
            self.delete(int(place))
        self.order[: self.k] = columns.searchsorted(held[wanted[held]])
        if not np.array_equal(columns, self.columns):
            self.columns, self.Xt = columns, self.problem.take(columns)
        wanted[held] = False
        for j in np.flatnonzero(wanted[columns]):
            self.append(int(j), *self.split(int(j)))
        self.project()
        self.solve()

    def toggle(self, j: int, entering: bool) -> bool:
        if entering:
            inside, outside, sine = self.split(j)
            if sine < SMALLEST_SINE and abs(self.goal[j]) < self.tolerance / 2:
                self.goal[j] = 0
                return False
            self.append(j, inside, outside, sine)
        else:
            self.delete(int((self.order[: self.k] == j).argmax()))
            self.project()
        self.solve()
        return True

    def split(self, j: int) -> tuple[Array, Array, float]:
        """Column j in terms of Q, what is left of it, and the length of that."""
        Qt, x = self.Qt[: self.k], self.Xt[j]
        inside = Qt.dot(x)
        outside = x - inside.dot(Qt)
        rounding = Qt.dot(outside)  # Gram-Schmidt must be done twice to stay orthogonal
        outside -= rounding.dot(Qt)
        return inside + rounding, outside, float(outside.dot(outside)) ** 0.5

    def append(self, j: int, inside: Array, outside: Array, sine: float) -> None:
        k = self.k
        if k == len(self.order) or not sine:
            raise np.linalg.LinAlgError("the active columns are dependent")
        q = np.divide(outside, sine, self.Qt[k])
        self.R[:k, k], self.R[k, k], self.order[k], self.k = inside, sine, j, k + 1
        self.Qty[k] = along = q.dot(self.residual)
        add_multiple(self.residual, -along, q)

    def delete(self, place: int) -> None:
        k = self.k
        if place < k - 1:
            Q, R = without_column(self.Qt[:k].T, self.R[:k, :k], place)
            self.Qt[: k - 1], self.R[: k - 1, : k - 1] = Q.T[: k - 1], R[: k - 1]  # free if shared
        self.order[place : k - 1], self.k = self.order[place + 1 : k], k - 1

    def project(self) -> None:
        Qt = self.Qt[: self.k]
        self.residual = self.y - Qt.dot(self.y, self.Qty[: self.k]).dot(Qt)

    def solve(self) -> None:
        k, self.goal = self.k, self.Xt.dot(self.residual)
        if k:
            self.goal[self.order[:k]] = solve_triangular(self.R[:, :k], self.Qty[:k])
