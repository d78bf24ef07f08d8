"""Notes on what the answers are too thin to show."""

from collections.abc import Iterator, Sequence

import numpy as np

from scoring.arrays import NONE
from scoring.errors import some_of
from scoring.network.answers import Answers
from scoring.network.fragments import Fragment

ENOUGH_ANSWERS = 30  # To a task, before finding no fault in it means anything.


def gaps_in(tasks: Sequence[Fragment], answers: Answers) -> Iterator[str]:
    """Tasks that few answered, and in the others, scores that nobody got."""
    few, unused = [], []
    for task in tasks:
        if np.count_nonzero((answers[task.id] != NONE).any(axis=1)) < ENOUGH_ANSWERS:
            few.append(task.id)
            continue
        for part, states in zip(task.observables, answers[task.id].T, strict=True):
            counts = np.bincount(states[states != NONE], minlength=part.size)
            name = task.id if len(task.observables) == 1 else f"{task.id}.{part.id}"
            unused += [f"{part.states[at]} on {name}" for at in np.flatnonzero(counts == 0)]
    if few:
        yield (
            f"Fewer than {ENOUGH_ANSWERS} examinees answered these tasks, which is too few to "
            f"judge them: {some_of(few, 5)}."
        )
    if unused:
        yield (
            f"Nobody scored {some_of(unused, 10)}. The answers show only that such a score is "
            "rare, so check how it is marked."
        )
