"""The record: each answer as its release predicted it, from that pupil's earlier answers alone."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self
from uuid import UUID

import numpy as np
from django.db.models import QuerySet

from cat_app.delivery.evidence import Evidence, counted, evidence_of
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
    asked: Tally  # Answers on skills that the attempt had already asked about.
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


def record_of(attempts: QuerySet[Attempt], of_learnt_values: bool) -> Record:
    latest, answers, columns = {}, 0, ("pk", "scored_by", "answered")
    for pk, release, count in attempts.order_by("-finished").values_list(*columns)[
        :LATEST_ATTEMPTS
    ]:
        if answers < LATEST_ANSWERS:
            latest[pk], answers = release, answers + count
    steps = steps_of_each(Attempt.objects.filter(pk__in=latest))
    by_release = defaultdict[UUID, list[list[Evidence]]](list)
    for pk, release in latest.items():
        evidence = counted(evidence_of(open_release(release), steps[pk]))
        by_release[release].append([each for each in evidence if not each.after_lesson])
    outcomes = defaultdict[bool, list[tuple[float, bool]]](list)
    for release, tests in by_release.items():
        opened = open_release(release)
        for rows in batches(len(tests), opened.model.batch_size):
            for was_asked, chance, is_right in _predictions(opened, tests[rows]):
                outcomes[was_asked].append((chance, is_right))
    return Record(
        len(latest), of_learnt_values, Tally.of(outcomes[True]), Tally.of(outcomes[False])
    )


def _predictions(
    release: OpenRelease, tests: Sequence[Sequence[Evidence]]
) -> Iterator[tuple[bool, float, bool]]:
    """For each whole answer: had one of its skills been asked about, what chance had it of full
    marks, and did it get them? The tests are replayed side by side.
    """
    model, tapped = release.model, [set[str]() for _ in tests]
    belief = Belief.prior(model, len(tests))
    for position in range(max(map(len, tests))):
        given = {row: test[position] for row, test in enumerate(tests) if position < len(test)}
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
