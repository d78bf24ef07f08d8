"""Each task as one score, the sum of its parts' positions.

Given the profile, whole tasks are independent even where their parts are not, so the checks of
fit work on these. A task that was answered only in part counts there as not given.
"""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from scoring.arrays import NONE, Array, Indices, Mask
from scoring.calibration.estimation.likelihood import Likelihood
from scoring.errors import Unavailable
from scoring.network.fragments import Fragment

LEAST_TOGETHER = 30  # Examinees who answered both, for a pair of tasks to be judged.
MOST_PAIRED_TASKS = 500

_ROWS_AT_ONCE = 20_000
_SELECTION_Z = 6.0

SELECTED = Unavailable(
    "which tasks were given depends on the answers, as in an adaptive test, so those who met a "
    "task are not a sample of everyone"
)


def outcome_scores(task: Fragment) -> Array:
    """The score of each joint outcome of the task's parts."""
    return _sums_of_positions(task.outcome_shape)


def expected_ends(task: Fragment) -> tuple[float, float]:
    """The share of full marks with its skills at their lowest and highest; on a scale, at ±1."""
    scores = outcome_scores(task)
    shares = (task.outcomes @ scores / scores.max()).reshape([v.size for v in task.footprint])

    def at(end: int) -> float:
        nearest = (abs(np.array(v.values) - end).argmin() for v in task.footprint)
        pairs = zip(task.footprint, nearest, strict=True)
        return float(shares[tuple(n if v.scale else -(end > 0) for v, n in pairs)])

    return at(-1), at(1)


@cache
def _sums_of_positions(shape: tuple[int, ...]) -> Array:
    return np.asarray(np.indices(shape).sum(axis=0).ravel(), dtype=float)


@dataclass(frozen=True)
class PairSums:
    """[task, other task], each over the examinees who answered both."""

    count: Array
    total: Array  # Of the first task's score.
    squares: Array
    products: Array


class TaskScores:
    def __init__(self, likelihood: Likelihood, adaptive: bool = False) -> None:
        """If `adaptive` is false, the answers are still examined for signs of selection."""
        self._adaptive = adaptive
        self.tasks = likelihood.layout.model.tasks
        self.greatest = np.array(
            [sum(task.outcome_shape) - len(task.observables) for task in self.tasks]
        )
        answers = (likelihood.answers[task.id] for task in self.tasks)
        # [task, examinee], or NONE.
        self.scores: Indices = np.array(
            [
                np.where((a == NONE).any(axis=1), NONE, a.sum(axis=1)).astype(np.int16)
                for a in answers
            ]
        )
        self.given: Mask = self.scores != NONE

    @cached_property
    def pairs(self) -> PairSums:
        sums = np.zeros((4, len(self.tasks), len(self.tasks)))
        for start in range(0, self.scores.shape[1], _ROWS_AT_ONCE):
            given = self.given[:, start : start + _ROWS_AT_ONCE].astype(float)
            scores = self.scores[:, start : start + _ROWS_AT_ONCE] * given
            sums += [given @ given.T, scores @ given.T, scores**2 @ given.T, scores @ scores.T]
        return PairSums(*sums)

    @cached_property
    def obstacle_to_pairs(self) -> Unavailable | None:
        """Why statistics of pairs and totals would mislead, if they would."""
        if self._adaptive:
            return SELECTED
        if len(self.tasks) > MOST_PAIRED_TASKS:
            return Unavailable(f"there are more than {MOST_PAIRED_TASKS} tasks to pair")
        # Do those who were given one task score differently on another from those who were not?
        count, everyone = self.pairs.count, self.pairs.count.diagonal()[:, None]
        mean = self.pairs.total.diagonal()[:, None] / np.maximum(everyone, 1)
        variance = self.pairs.squares.diagonal()[:, None] / np.maximum(everyone, 1) - mean**2
        spread = np.sqrt(np.maximum(variance * count * (1 - count / np.maximum(everyone, 1)), 0))
        differences = abs(self.pairs.total - count * mean)
        return SELECTED if (differences > _SELECTION_Z * spread + 1).any() else None
