"""A bank's record: each answer as its release predicted it, from what was known until then."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self
from uuid import UUID

import numpy as np
from django.db.models import QuerySet

from cat_app.delivery.evidence import Evidence, Start, counted, evidence_of
from cat_app.delivery.history import steps_of_each
from cat_app.delivery.models import Attempt
from itembank.releases.opening import OpenRelease, open_release
from scoring.arrays import NONE, Array, batches
from scoring.network.belief import Belief

# Each answer takes a pass through the network, so long tests are replayed for fewer pupils.
LATEST_ATTEMPTS, LATEST_ANSWERS = 500, 5_000
BANDS = 5  # Of the predicted chance of a right answer, equally wide.
# Predictions agree with pupils if they are this close on average, over at least so many answers.
CLOSE_ENOUGH, ENOUGH_ANSWERS = 0.05, 200


@dataclass(frozen=True)
class Tally:
    """Each list has an entry for each band."""

    answers: list[int]
    expected: list[float]  # How many right answers were predicted.
    right: list[int]

    @classmethod
    def of(cls, outcomes: Sequence[tuple[float, bool]]) -> Self:
        chances, right = np.reshape(outcomes, (-1, 2)).T
        band = np.minimum(chances * BANDS, BANDS - 1).astype(int)
        return cls(
            np.bincount(band, minlength=BANDS).tolist(),
            np.bincount(band, chances, BANDS).round(2).tolist(),
            np.bincount(band, right, BANDS).astype(int).tolist(),
        )

    @property
    def count(self) -> int:
        return sum(self.answers)

    @property
    def misses(self) -> Array:
        """[band]: by how many right answers the prediction was out."""
        return np.abs(np.subtract(self.expected, self.right))

    @property
    def is_clearly_out(self) -> bool:
        """By more than chance would put a true prediction out: the Hosmer-Lemeshow statistic is
        two standard deviations above its mean.
        """
        answers, expected = np.maximum(self.answers, 1), np.array(self.expected)
        variance = np.maximum(expected * (1 - expected / answers), 1)
        bands = np.count_nonzero(self.answers)
        is_beyond_chance = (self.misses**2 / variance).sum() > bands + 2 * np.sqrt(2 * bands)
        return bool(is_beyond_chance) and self.gap > CLOSE_ENOUGH

    @property
    def gap(self) -> float:
        """The expected calibration error: how far the predicted share was from the true one."""
        return float(self.misses.sum() / max(self.count, 1))


@dataclass(frozen=True)
class Record:
    attempts: int
    of_learnt_values: bool
    asked: Tally  # Answers on skills that this test or an earlier one had already asked about.
    inferred: Tally

    @classmethod
    def stored(cls, plain: Mapping[str, Any]) -> Self:
        return cls(**{**plain, **{kind: Tally(**plain[kind]) for kind in ("asked", "inferred")}})

    @property
    def telling(self) -> list[Tally]:
        return [each for each in (self.asked, self.inferred) if each.count >= ENOUGH_ANSWERS]

    @property
    def agrees(self) -> bool:
        return bool(self.telling) and all(each.gap <= CLOSE_ENOUGH for each in self.telling)


class _Test(NamedTuple):
    start: Start
    answers: list[Evidence]


def record_of(attempts: QuerySet[Attempt], of_learnt_values: bool) -> Record:
    latest, answers = {}, 0
    rows = attempts.order_by("-finished").values_list(
        "pk", "scored_by", "starting_belief", "answered"
    )
    for pk, release, start, count in rows[:LATEST_ATTEMPTS]:
        if answers < LATEST_ANSWERS:
            latest[pk], answers = (release, start), answers + count
    steps = steps_of_each(Attempt.objects.filter(pk__in=latest))
    by_release = defaultdict[UUID, list[_Test]](list)
    for pk, (release, start) in latest.items():
        opened = open_release(release)
        evidence = [e for e in counted(evidence_of(opened, steps[pk])) if not e.after_lesson]
        by_release[release].append(_Test(Start.of(opened, start), evidence))
    outcomes = defaultdict[bool, list[tuple[float, bool]]](list)
    for release, tests in by_release.items():
        opened = open_release(release)
        for some in batches(len(tests), opened.model.batch_size):
            for was_asked, chance, is_right in _predictions(opened, tests[some]):
                outcomes[was_asked].append((chance, is_right))
    return Record(
        len(latest), of_learnt_values, Tally.of(outcomes[True]), Tally.of(outcomes[False])
    )


def _predictions(
    release: OpenRelease, tests: Sequence[_Test]
) -> Iterator[tuple[bool, float, bool]]:
    """For each whole answer: had one of its skills been asked about, what chance had it of full
    marks, and did it get them? The tests are replayed side by side.
    """
    model, tapped = release.model, [set(test.start.tested) for test in tests]
    starts = np.hstack([test.start.belief.evidence for test in tests])
    belief = replace(Belief.prior(model, len(tests)), evidence=starts)
    for position in range(max(len(test.answers) for test in tests)):
        given = {row: own[position] for row, (_, own) in enumerate(tests) if position < len(own)}
        for row, answer in given.items():
            task, states = answer.fragment, answer.states
            if NONE not in states:
                chance = belief.margins[model.sites[task.skills], row] @ task.outcomes[:, -1]
                is_right = states == tuple(size - 1 for size in task.outcome_shape)
                yield not tapped[row].isdisjoint(task.skills), float(chance), is_right
            tapped[row].update(task.skills)
        belief = belief.absorb(
            [replace(each.observation, examinees=np.array([row])) for row, each in given.items()]
        )
