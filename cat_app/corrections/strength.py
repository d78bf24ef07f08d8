"""Whether a pupil is strong on a task's skills, judged by their other answers alone."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from cat_app.delivery.evidence import Standing, evidence_of
from cat_app.delivery.history import Step
from itembank.releases.opening import OpenRelease
from scoring.evidence.other_answers import STRONG, OtherAnswers
from scoring.network.belief import Observation


def with_strength(
    release: OpenRelease, attempts: Sequence[Sequence[Step]]
) -> Iterator[tuple[Step, bool]]:
    """Each marked answer of these attempts, and whether a strong pupil gave it."""
    by_task, others = defaultdict(list), np.zeros(len(attempts), dtype=int)
    for row, steps in enumerate(attempts):
        for each in evidence_of(release, steps):
            if each.standing in (Standing.COUNTED, Standing.PILOT):
                by_task[each.step.task, each.counts].append((row, each))
                others[row] += each.counts
    model, fragments = release.model, release.compiled.fragments
    rows_of = {key: np.array([row for row, _ in met]) for key, met in by_task.items()}
    seen = {
        id: Observation(
            fragments[id].skills,
            rows_of[id, counts],
            np.hstack([each.observation.log_likelihood for _, each in met]),
        )
        for (id, counts), met in by_task.items()
        if counts
    }
    other_answers = OtherAnswers(model, list(seen.values()), len(attempts))
    joints = dict(zip(seen, other_answers.footprints(), strict=True))
    for (id, counts), met in by_task.items():
        task, rows = fragments[id], rows_of[id, counts]
        if counts:
            joint = joints[id].reshape(*(skill.size for skill in task.footprint), -1)
            axes = set(range(len(task.footprint)))
            margins = [joint.sum(axis=tuple(axes - {axis})) for axis in sorted(axes)]
        else:
            at_sites = np.hstack([each for _, each in other_answers.margins(rows)])
            margins = [at_sites[model.sites[skill,]] for skill in task.skills]
        # A pupil with no other answer is not known to be strong, whatever the prior says.
        is_strong = others[rows] > counts
        for skill, margin in zip(task.footprint, margins, strict=True):
            is_strong &= margin[skill.mastered].sum(axis=0) >= STRONG
        yield from zip((each.step for _, each in met), is_strong.tolist(), strict=True)
