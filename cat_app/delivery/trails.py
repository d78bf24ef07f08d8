"""An attempt's evidence in a few numbers a task, so that an answer need not read the history.

A trail is only ever a copy. `advance` writes it, and any other change to the attempt voids it.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from uuid import UUID

from cat_app.delivery.evidence import Evidence, evidence_of
from cat_app.delivery.history import Step
from itembank.releases import KEPT_OPEN, OpenRelease, open_release
from scoring.arrays import NONE

_ENTRIES_KEPT = 3_000  # For each release.


def trail_of(release: OpenRelease, evidence: Sequence[Evidence]) -> str:
    """For each task: its number, its target and its parts' states. Trails join end to end."""
    entries = ((release.task_numbers[each.task.id], each.target, *each.states) for each in evidence)
    return "".join([",".join(map(str, numbers)) + " " for numbers in entries])


def fit_a_trail(steps: Sequence[Step]) -> bool:
    """A lesson and a rater's mark take more to tell."""
    return not any(step.lesson or step.is_rated for step in steps)


def evidence_in(release_id: UUID, trail: str) -> list[Evidence]:
    """Attempts share these, so their steps hold no more than the trail does."""
    return list(map(_reader(release_id), trail.split()))


@lru_cache(maxsize=KEPT_OPEN)
def _reader(release_id: UUID) -> Callable[[str], Evidence]:
    tasks = list(open_release(release_id).tasks.values())

    @lru_cache(maxsize=_ENTRIES_KEPT)
    def read(entry: str) -> Evidence:
        number, target, *states = map(int, entry.split(","))
        marks = [
            {"part": part.id, "state": part.variable.states[state]}
            for part, state in zip(tasks[number].parts, states, strict=True)
            if state != NONE
        ]
        step = Step(0, 0, tasks[number].id, "", {}, {"target": target}, {}, marks)
        return evidence_of(open_release(release_id), [step])[0]

    return read
