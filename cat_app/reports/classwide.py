"""A class's results on one assignment, from what its attempts store."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any
from uuid import UUID

import numpy as np
from django.db.models import Exists, OuterRef, QuerySet
from django.urls import reverse

from cat_app.classes.models import Assignment
from cat_app.delivery.evidence import counted, evidence_of
from cat_app.delivery.history import steps_of_each
from cat_app.delivery.models import CUT_SHORT, HAS_RESULT, Attempt, is_unreliable
from cat_app.delivery.results import Status, current_attempts, status_of
from cat_app.marking.rating import for_raters
from cat_app.reports.doubts import Doubt, doubts_in
from cat_app.reports.wording import VERDICTS, conclusions
from itembank.releases.opening import open_release
from scoring.arrays import Array, Indices

_COLUMNS = ("examinee", "pk", "result")
# A course test ended early if it stopped for such a reason, within this share of its length.
_EARLY_STOPS, _EARLY = (*CUT_SHORT, "too_hard"), 2 / 3


@dataclass(frozen=True)
class Row:
    pupil: int
    name: str
    status: Status
    attempt: UUID | None = None  # The one that counts.
    result: dict[str, Any] = field(default_factory=dict)

    @property
    def unreliable(self) -> bool:
        return is_unreliable(self.result)

    @cached_property
    def address(self) -> str:
        return reverse("report", args=[self.attempt])

    @cached_property
    def conclusions(self) -> list[int]:
        return conclusions(self.result)


def _results(assignment: Assignment) -> QuerySet[Attempt]:
    """Each pupil's last is the one that counts."""
    return assignment.attempts.filter(HAS_RESULT)


def _first_results(assignment: Assignment) -> QuerySet[Attempt]:
    """Those that another attempt followed, latest first. Marks from paper that were entered
    twice are one attempt.
    """
    results = _results(assignment)
    later = results.filter(examinee=OuterRef("examinee"), finished__gt=OuterRef("finished"))
    followed = results.filter(Exists(later))
    return followed.exclude(Exists(later.filter(on_paper=True)), on_paper=True).reverse()


class ClassReport:
    """Its arrays have a row for each of `counted`, the pupils whose results can be trusted."""

    def __init__(self, assignment: Assignment, first_attempts: bool = False) -> None:
        """With `first_attempts`, it has the first result of each pupil who has a later one."""
        self.assignment, self.release = assignment, open_release(assignment.release_id)
        self.course, self.labels = self.release.course, self.release.finding_labels
        results = _first_results(assignment) if first_attempts else _results(assignment)
        shown = {pupil: (Status.FINISHED, *rest) for pupil, *rest in results.values_list(*_COLUMNS)}
        others = assignment.attempts.exclude(examinee__in=results.values("examinee"))
        current = current_attempts(others.defer("result", "seen", "draft"))
        self.rows = [
            Row(pk, name, *shown.get(pk, [status_of(current.get(pk))]))
            for pk, name in assignment.pupils().values_list("pk", "name")
        ]
        self.done = [row for row in self.rows if row.attempt]
        self.counted = [row for row in self.done if not row.unreliable]
        self.unreliable = [row for row in self.done if row.unreliable]
        shape = (len(self.counted), len(self.labels))  # [pupil, finding]
        self.conclusion = np.reshape([row.conclusions for row in self.counted], shape)
        self.probability = np.reshape([row.result["probability"] for row in self.counted], shape)

    @property
    def awaiting(self) -> int:
        """Open responses that nobody has marked."""
        answers = for_raters(self.assignment) if self.release.needs_raters else []
        return sum(not each["marks"] for each in answers)

    @property
    def from_record(self) -> int:
        """How many of the counted results started from the pupil's record."""
        return self._attempts.filter(starting_belief__isnull=False).count()

    @cached_property
    def ended_early(self) -> list[tuple[Row, int]]:
        """In a course, the pupils who are placed by few answers, and by how many."""
        if not self.course.is_large:
            return []
        fewest = _EARLY * self.release.selector.plan.stop.max_tasks
        early = self._attempts.filter(stop_reason__in=_EARLY_STOPS, answered__lt=fewest)
        answered = dict(early.values_list("pk", "answered"))
        return [(row, answered[row.attempt]) for row in self.counted if row.attempt in answered]

    @cached_property
    def doubts(self) -> list[tuple[Row, list[Doubt]]]:
        """The pupils whose answers in some strand go against their figures."""
        if not self.course.is_large:
            return []
        steps, found = steps_of_each(self._attempts), []
        for row in self.counted:
            assert row.attempt
            answers = counted(evidence_of(self.release, steps[row.attempt]))
            if doubts := doubts_in(self.course, row.conclusions, answers):
                found.append((row, doubts))
        return found

    @property
    def _attempts(self) -> QuerySet[Attempt]:
        return Attempt.objects.filter(pk__in=[row.attempt for row in self.counted if row.attempt])

    @cached_property
    def readiness(self) -> Array:
        """[pupil, finding]: above 0 where the pupil is ready to learn the skill."""
        readiness = np.zeros(self.probability.shape)
        readiness[:, self.course.columns] = self.course.readiness(self.probability)
        return readiness

    @cached_property
    def ready_counts(self) -> Indices:
        """[finding]: how many pupils are ready to learn it."""
        return np.asarray(np.count_nonzero(self.readiness, axis=0))

    @property
    def most_ready(self) -> list[int]:
        """The findings that any pupil is ready to learn, those with most pupils first."""
        counts = self.ready_counts
        return sorted(filter(counts.item, self.course.columns.tolist()), key=lambda at: -counts[at])

    @cached_property
    def totals(self) -> dict[int, list[int]]:
        """For each conclusion, how many pupils have it on each finding."""
        return {each: (self.conclusion == each).sum(axis=0).tolist() for each in VERDICTS}
