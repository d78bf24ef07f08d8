"""Where a batch of tests stands, and what the selector decides for them."""

from dataclasses import dataclass, fields
from enum import IntEnum, IntFlag, auto

import numpy as np

from scoring.arrays import NONE, Array, Indices, Mask
from scoring.chance import Seeds
from scoring.evidence.verdicts import Judgement
from scoring.network.belief import Belief


class StopReason(IntEnum):
    TARGETS_SETTLED = auto()
    GAVE_UP = auto()
    SPRT = auto()
    INTERVAL = auto()
    PRECISION = auto()
    LOOK_AHEAD = auto()
    NOT_WORTH_THE_COST = auto()
    LENGTH = auto()
    TIME = auto()
    POOL_EXHAUSTED = auto()
    CONSTRAINTS = auto()
    TOO_HARD = auto()


class Ground(IntEnum):
    """Why a task was given."""

    BEST_FOR_TARGET = auto()
    TARGET_MINIMUM = auto()
    BEST_BY_RULE = auto()
    TEST_MINIMUM = auto()
    CONTENT_MINIMUM = auto()
    OPENING = auto()
    RANDOM_CHECK = auto()
    # Where the targets' order is chosen as the test goes, these say why one was taken up.
    SETTLES_MOST = auto()
    CLASS_STAGE = auto()
    NEW_STRAND = auto()
    EASIER = auto()


class Relaxed(IntFlag):
    """Rules that had to give way."""

    EXPOSURE = auto()
    CONTENT = auto()
    UNSEEN_FIRST = auto()


@dataclass(frozen=True)
class SelectionState:
    """Every field has one row for each examinee."""

    belief: Belief
    seeds: Seeds
    available: Mask  # [task]
    length: Indices  # Tasks given so far.
    seconds: Array  # Their expected times, added up.
    asked: Indices  # [target]: answers that bear on it and still count.
    spent: Indices  # [target]: tasks chosen for it since its lesson, if any.
    taught: Mask  # [target]
    counts: Indices  # [constraint]
    failures: Indices  # How many of the latest answers that count were failures, in a row.
    # [task], on a retest: 0 if never seen, and higher for each later attempt that showed it.
    last_seen: Indices | None = None
    stage: Array | None = None  # Their class's. It guides the first tasks, and not the belief.
    asked_before: Indices | None = None  # [target]: answers that bear on it in their record.

    @property
    def ever_asked(self) -> Indices:
        """[target]: the answers that count towards its `min_tasks`."""
        return self.asked if self.asked_before is None else self.asked + self.asked_before

    def __len__(self) -> int:
        return len(self.seeds)

    def __getitem__(self, examinees: Indices) -> "SelectionState":
        """`examinees` must ascend."""
        if len(examinees) == len(self):
            return self
        columns = {field.name: getattr(self, field.name) for field in fields(self)}
        return SelectionState(
            **{name: column[examinees] for name, column in columns.items() if column is not None}
        )


@dataclass(frozen=True)
class Decision:
    """For each examinee one of three things: a task, the lesson of a target, or a stop."""

    judgement: Judgement
    task: Indices
    lesson: Mask
    stop: Indices  # A StopReason, or 0.
    target: Indices  # What the task or lesson is for, or NONE.
    ground: Indices  # A Ground.
    value: Array  # The task's value under the selection rule, such as its EWOE in centibans.
    relaxed: Indices  # Relaxed flags.

    @classmethod
    def blank(cls, judgement: Judgement) -> "Decision":
        count = len(judgement.probability)
        numbers = np.zeros((5, count), dtype=np.intp)
        numbers[:2] = NONE
        task, target, stop, ground, relaxed = (numbers[at] for at in range(5))
        lesson, value = np.zeros(count, dtype=bool), np.zeros(count)
        return cls(judgement, task, lesson, stop, target, ground, value, relaxed)
