"""Minima, maxima and enemies: which tasks still let a test end within all of them."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import scipy

from scoring.arrays import Indices, Mask
from scoring.errors import ModelError
from scoring.selection.assembly import Constraint

_SOLVER_SECONDS = 5.0


class Blueprint:
    """Tasks that fall under the same constraints are one *kind*, and are interchangeable here."""

    def __init__(
        self, constraints: Sequence[Constraint], tasks: int, shortest: int, longest: int
    ) -> None:
        self.constraints = tuple(constraints)
        self.shortest, self.longest = shortest, longest
        self.min = np.array([each.min for each in constraints], dtype=np.intp)
        self.max = np.array(
            [longest if each.max is None else each.max for each in constraints], dtype=np.intp
        )
        under = np.array([each.tasks for each in constraints], dtype=bool).reshape(-1, tasks)
        kinds, self.kind_of = np.unique(under, axis=1, return_inverse=True)
        self.members = kinds.astype(float)  # [constraint, kind]
        # Where no task counts twice, the arithmetic of `needed` is exact and no search is run.
        self.overlapping = bool((kinds.sum(axis=0) > 1).any())
        self._solve = lru_cache(maxsize=4096)(self._search)

    def counted(self, tasks: Indices) -> Indices:
        """What giving each task adds to the counts, [task, constraint]."""
        return self.members.T[self.kind_of[tasks]].astype(np.intp)

    def shortfall(self, counts: Indices) -> Indices:
        return np.maximum(self.min - counts, 0)

    def broken(self, counts: Indices) -> Mask:
        """[examinee], for tests that have ended."""
        return np.asarray(((counts < self.min) | (counts > self.max)).any(axis=1))

    def within_maxima(self, counts: Indices) -> Mask:
        """[examinee, task]"""
        return ~self._under(counts >= self.max)

    def needed(self, counts: Indices) -> Mask:
        """[examinee, task]: would it help towards a minimum that is still unmet?"""
        return self._under(counts < self.min)

    def can_finish(self, counts: Indices, length: int, available: Mask) -> bool:
        """Can this one test still end with every constraint and both lengths kept?"""
        left = np.bincount(self.kind_of[available], minlength=self.members.shape[1])
        lower = np.append(self.shortfall(counts), max(self.shortest - length, 0))
        upper = np.append(self.max - counts, self.longest - length)
        return self._solve(lower.tobytes(), upper.tobytes(), np.minimum(left, upper[-1]).tobytes())

    def check(self) -> None:
        """Refuse constraints that no test can meet, naming a smallest set that conflicts."""
        tasks = len(self.kind_of)

        def feasible(constraints: Sequence[Constraint]) -> bool:
            blueprint = Blueprint(constraints, tasks, self.shortest, self.longest)
            return blueprint.can_finish(np.zeros_like(blueprint.min), 0, np.ones(tasks, dtype=bool))

        if feasible(self.constraints):
            return
        if self.shortest > tasks:
            raise ModelError(f"a test needs {self.shortest} tasks, but the pool has {tasks}")
        conflict = list(self.constraints)
        for constraint in self.constraints:
            others = [each for each in conflict if each is not constraint]
            if not feasible(others):
                conflict = others
        wanted = "; ".join(
            f"{each.label} ({describe_range(each)}; the pool has {each.tasks.sum()})"
            for each in conflict
        )
        raise ModelError(
            f"no test of {self.shortest} to {self.longest} tasks can meet all of these: {wanted}"
        )

    def _under(self, constraints: Mask) -> Mask:
        return np.asarray((constraints @ self.members > 0)[:, self.kind_of])

    def _search(self, *packed: bytes) -> bool:
        lower, upper, left = (np.frombuffer(each, dtype=np.intp) for each in packed)
        members = np.vstack([self.members, np.ones(len(left))])
        if (upper < lower).any() or (members @ left < lower).any():
            return False
        if _completes_greedily(members, lower, upper, left):
            return True
        solution = scipy.optimize.milp(
            np.zeros(len(left)),
            constraints=scipy.optimize.LinearConstraint(members, lower, upper),
            bounds=scipy.optimize.Bounds(0, left),
            integrality=1,
            options={"time_limit": _SOLVER_SECONDS},
        )
        return bool(solution.success)


def describe_range(constraint: Constraint) -> str:
    if constraint.max is None:
        return f"at least {constraint.min}"
    return (
        f"{constraint.min} to {constraint.max}" if constraint.min else f"at most {constraint.max}"
    )


def _completes_greedily(members: np.ndarray, lower: Indices, upper: Indices, left: Indices) -> bool:
    """Usually finds a completion, a hundred times sooner than the solver would."""
    counts, left = np.zeros(len(lower)), left.copy()
    while (counts < lower).any():
        allowed = (left > 0) & ((counts >= upper) @ members == 0)
        scarcity = np.maximum(lower - counts, 0) / np.maximum(members @ (left * allowed), 1)
        gain = (scarcity @ members) * allowed
        if gain.max() <= 0:
            return False
        kind = gain.argmax()
        counts += members[:, kind]
        left[kind] -= 1
    return True
