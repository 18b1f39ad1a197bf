"""How the features of one solution bear on each other, under any objective."""

import numpy as np
from numpy.typing import ArrayLike

from lassoviz.maths.checks import Array, Indices
from lassoviz.maths.chunks import chunks, lines_in_cache
from lassoviz.maths.curved.newton import free_fit
from lassoviz.maths.objective import Solution
from lassoviz.maths.problem import Problem

SHORTEST_SECANT = 1e-5  # over less, the slope at the middle is the more exact
TWIN_ALLOWANCE = 1e-13  # keeps correlations solvable when twins are both kept


def secant_weights(problem: Problem, solution: Solution) -> Array:
    """Each row's mean dμ/dη on the way from the alone model to this one."""
    loss = problem.objective.loss
    start, end = problem.linear(problem.alone), problem.linear(solution)
    middle = loss.slopes(loss.mean((start + end) / 2))
    rise, run = loss.mean(end) - loss.mean(start), end - start
    return np.asarray(np.divide(rise, run, out=middle, where=abs(run) > SHORTEST_SECANT))


def amounts(problem: Problem, solution: Solution, of: int | None = None) -> tuple[Indices, Array]:
    """The kept, penalized features, and what each (a row) takes from every pull, or from one.

    Together they take a feature's pull alone down to its pull now. What the intercept and the
    unpenalized features do in answer to a feature is counted as its own doing.
    """
    kept = np.flatnonzero(problem.penalized & (solution.weights != 0))
    sizes = 2 * solution.weights[kept] * problem.spreads[kept]
    if problem.objective.loss.is_quadratic:
        cosines = problem.correlations(kept)
        if problem.objective.unpenalized.size:
            inside = problem.unpenalized_span.inside
            cosines -= inside[:, kept].T @ inside
        table = problem.n * sizes[:, None] * cosines / problem.prices
        return kept, table if of is None else table[:, of]
    weights = problem.row_weights * secant_weights(problem, solution)
    free, columns = problem.design(problem.objective.unpenalized), problem.columns.take(kept)
    weighted = free * weights
    columns -= np.linalg.lstsq(weighted @ free.T, weighted @ columns.T)[0].T @ free
    columns *= weights
    if of is None:
        return kept, sizes[:, None] * problem.columns.products(columns) / problem.prices
    return kept, sizes * (columns @ problem.columns.take(np.array([of]))[0]) / problem.prices[of]


def curve(problem: Problem, solution: Solution, j: int, weights: ArrayLike) -> Array:
    """The deviance at each of these weights for feature j, with all else held."""
    moves = (np.asarray(weights, float) - solution.weights[j]) * problem.spreads[j]
    if problem.objective.loss.is_quadratic:
        pull = problem.pulls(solution)[j] * problem.prices[j]
        return np.asarray(problem.deviance(solution) - pull * moves + problem.n * moves**2)
    eta, column = problem.linear(solution), problem.columns.take(np.array([j]))
    flat, deviances = moves.ravel(), np.empty(moves.size)
    for some in chunks(moves.size, lines_in_cache(problem.n)):
        deviances[some] = problem.target.deviance(eta + flat[some, None] * column)
    return deviances.reshape(moves.shape)


def unshrunk(problem: Problem, solution: Solution) -> Solution | None:
    """The kept features, refitted with no penalty; None if their weights would be infinite."""
    kept = np.union1d(solution.kept, problem.objective.unpenalized)
    terms = problem.terms_of(solution, kept)
    if problem.objective.loss.is_quadratic:
        gram = problem.correlations(kept)[:, kept] + TWIN_ALLOWANCE * np.eye(len(kept))
        pulls = (problem.pulls(solution) * problem.prices)[kept]
        terms[:-1] += np.linalg.solve(gram, pulls) / (2 * problem.n)
        terms[-1] = problem.y_mean
        return problem.solution_of(0, kept, terms)
    terms, unbounded = free_fit(problem.target, problem.design(kept), terms)
    return None if unbounded.any() else problem.solution_of(0, kept, terms)
