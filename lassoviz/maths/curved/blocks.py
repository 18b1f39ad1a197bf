"""The quick way: a block of neighbouring λs at once, with one Hessian between them.

Each pass over the data is then a product of matrices, and each call to numpy serves many λs.
Steps are not checked for descent, so a block may fail. Only the pull conditions say it is done.
"""

import numpy as np

from lassoviz.maths.checks import Array, Indices, Mask
from lassoviz.maths.chunks import chunks, lines_in_cache
from lassoviz.maths.curved.newton import TermPenalty
from lassoviz.maths.curved.shared_steps import Step, mixed, newton_step
from lassoviz.maths.curved.terms import TermProblem, newcomers
from lassoviz.maths.curved.working_set import WorkingSet
from lassoviz.maths.screening import pull_bounds

MOST_PASSES = 18
USUAL_PASSES = 3  # with a fresh Hessian
PATIENCE = 6  # passes, after which the Hessian is taken afresh
ASTRAY = 30  # times the least miss so far
TERMS_A_PASS = 40  # a Hessian costs about as much as one pass for each this many members
FEWEST_CANDIDATES = 64
MOST_IDLE = 12  # members that are zero at every λ, before they are put out of play
MOST_DOUBTED = 0.2  # of the columns, beyond which it is cheaper to check them all
WIDEST = 1.5  # members a row, beyond which a matrix with a row for each is too large


class BlockSolver:
    """`values` always has a row for each λ, and a column for each member of the working set."""

    def __init__(self, terms: TermProblem) -> None:
        self.terms, self.set = terms, WorkingSet(terms.problem)
        self.always = np.flatnonzero(terms.per_lambda.walls == 0)
        self.passes, self.waste = 0, np.inf  # of the last block; and those lost to an old Hessian
        self.outlook: Array | None = None  # how hard each feature pulls for its price, now or soon

    def solve(self, lambdas: Array, support: Indices, guesses: Array) -> Array | None:
        """The values, from guesses for the terms in `support`; None if they do not settle."""
        working = self.set
        if len(support) > WIDEST * self.terms.problem.n:
            return None
        if is_stale := self.waste * TERMS_A_PASS > working.size:
            working.size, self.waste = 0, 0
        needed = np.union1d(support, self.always)
        working.load(np.concatenate([needed, self.candidates(len(support))]))
        working.seat(needed)
        values, self.passes = np.zeros((len(lambdas), working.size)), 0
        values[:, working.places[support]] = guesses
        if is_stale:
            self.take_hessian(values)
        try:
            with np.errstate(all="ignore"):
                values = self.iterate(lambdas, values)
                while (missed := self.outsiders(lambdas, values)).size:
                    working.load(np.concatenate([missed, self.candidates(working.size)]))
                    values = self.iterate(lambdas, values)
        except np.linalg.LinAlgError:
            self.waste = np.inf
            return None
        self.waste += max(self.passes - USUAL_PASSES, 1)
        return values

    def candidates(self, members: int) -> Indices:
        p, count = self.terms.problem.p, FEWEST_CANDIDATES + 2 * members
        if 2 * count >= p:
            return np.arange(p)
        return np.arange(0) if self.outlook is None else self.outlook.argpartition(-count)[-count:]

    def take_hessian(self, values: Array) -> None:
        middle = values[len(values) // 2] @ self.set.design[: self.set.size]
        self.set.forget(self.terms.target.stiffnesses(middle))

    def outsiders(self, lambdas: Array, values: Array) -> Indices:
        """The columns outside the working set that pull too hard. Notes who may come next."""
        working, problem = self.set, self.terms.problem
        if working.has_everything:
            return np.arange(0)
        forces = problem.target.forces(values @ working.design[: working.size]) / lambdas[:, None]
        first, last = problem.columns.products(forces[0]), problem.columns.products(forces[-1])
        self.outlook = np.maximum(abs(last), abs(2 * last - first)) / problem.prices
        walls, _, allowed = (part[:-1] for part in self.terms.per_lambda)
        roots = np.sqrt(problem.row_weights / problem.n)  # which give a column the length one
        bounds = pull_bounds(forces / np.where(roots, roots, 1), first, last)
        doubted = np.flatnonzero(~(bounds <= walls) & (working.places[:-1] < 0))
        if len(doubted) > MOST_DOUBTED * problem.p:
            pulls = problem.columns.products(forces)[:, doubted]
        else:
            pulls = forces @ problem.columns.take(doubted).T
        misses = (abs(pulls).max(axis=0) - walls[doubted]) / allowed[doubted]
        return doubted[newcomers(misses, len(working.terms))]

    def iterate(self, lambdas: Array, values: Array) -> Array:
        """Step until every term of the working set meets its pull condition at every λ."""
        working, least = self.set, np.inf
        penalty = self.terms.penalty(lambdas, working.terms)
        last: Step | None = None
        while self.passes < MOST_PASSES:
            self.passes += 1
            pulls, first_scores = self.pulls(values)
            pulls[:, : working.size] -= penalty.ridges[:, : working.size] * values
            misses = worst_misses(pulls, values, penalty)
            if (worst := misses.max()) <= 1:
                return values
            if last and not worst < ASTRAY * least:
                break
            least = min(least, worst)
            if moved := self.regroup(misses, values, penalty):
                pulls, penalty = (
                    pulls[:, moved[0]],
                    TermPenalty(*(part[:, moved[0]] for part in penalty)),
                )
                values = carried(values, *moved)
                last = last and Step(*(carried(part, *moved) for part in last))
            if self.passes % PATIENCE == 0:
                self.take_hessian(values)
                last = None
            own = TermPenalty(*(part[:, : working.size] for part in penalty))
            if not last:
                stiffer = self.stiffer(first_scores, own)
            inverse = working.invert(own.ridges[len(lambdas) // 2])
            step = newton_step(inverse, stiffer, pulls[:, : working.size], values, own)
            values, last = mixed(step, last) if last else step.goal, step
        raise np.linalg.LinAlgError("the block does not settle")

    def regroup(
        self, misses: Array, values: Array, penalty: TermPenalty
    ) -> tuple[Indices, Mask] | None:
        """Put idle members out of play, and those that pull too hard in.

        Unless nothing moved: where each term was before, and which members were members then.
        """
        working, size = self.set, self.set.size
        idle = ~values.any(axis=0) & (misses[:size] <= 1) & (penalty.walls[0, :size] > 0)
        is_crowded = np.count_nonzero(idle) > MOST_IDLE and len(working.inverse) == size
        if not is_crowded and misses[size:].max(initial=0) <= 1:
            return None
        places = working.places.copy()
        joining = working.terms[size + newcomers(misses[size:], size)]
        if is_crowded:
            working.unseat(idle)
        working.seat(joining)
        before = places[working.terms]
        return before, before[: working.size] < size

    def pulls(self, values: Array) -> tuple[Array, Array]:
        """Those on every term of the working set, and the scores of the first rows."""
        design, target, size = self.set.design, self.terms.target, self.set.size
        pulls = np.zeros((len(values), len(design)))
        for rows in reversed(list(chunks(design.shape[1], lines_in_cache(len(values))))):
            scores = values @ design[:size, rows]
            pulls += target.forces(scores, rows) @ design[:, rows].T
        return pulls, scores

    def stiffer(self, first_scores: Array, penalty: TermPenalty) -> Array:
        """How many times the shared Hessian each λ's own is, judging by the first rows."""
        rows = slice(first_scores.shape[1])
        ridges = penalty.ridges.mean(axis=1) * rows.stop / self.terms.problem.n
        own = self.terms.target.stiffnesses(first_scores, rows).sum(axis=1) + ridges
        return np.asarray(own / (self.set.stiffnesses[rows].sum() + ridges[len(ridges) // 2]))[
            :, None
        ]


def worst_misses(pulls: Array, values: Array, penalty: TermPenalty) -> Array:
    """For each term, as a multiple of what is allowed. Those past the members have no weight."""
    size, misses = values.shape[1], abs(pulls) - penalty.walls
    off_wall = abs(pulls[:, :size] - np.copysign(penalty.walls[:, :size], values))
    np.copyto(misses[:, :size], off_wall, where=values != 0)
    return np.asarray((misses / penalty.allowed).max(axis=0))


def carried(rows: Array, before: Indices, was_member: Mask) -> Array:
    """The members' columns in their new places, with zeros for those that have just joined."""
    return np.asarray(rows.take(before[: len(was_member)], axis=1, mode="clip") * was_member)
