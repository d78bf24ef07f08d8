"""Records as they stand, for pages and for tests to start from."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from time import monotonic
from typing import Any

import numpy as np
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from cat_app.classes.models import Assignment, Examinee
from cat_app.delivery.record.keeping import RESULT_LASTS, update_records
from cat_app.delivery.record.models import Pending, Record
from cat_app.delivery.record.occasions import start_from
from cat_app.delivery.record.replay import Replay, events_of
from itembank.models import ItemBank
from itembank.releases.opening import OpenRelease, open_release
from itembank.releases.whole_course import course_release
from scoring.arrays import Array

# A page for many pupils spends at most this long on records that the workers have not reached.
_PATIENCE_SECONDS = 3


def record_of(examinee: Examinee, bank: ItemBank) -> Record | None:
    """Up to date. None if nothing has been answered in the course, or taught in it."""
    own = Record.objects.filter(examinee=examinee, bank=bank)
    release = course_release(bank)
    is_old = Q(as_of__lt=timezone.now() - RESULT_LASTS) | ~Q(release=release)
    if examinee.pending_updates.exists() or own.filter(is_old).exists():
        update_records(examinee.pk)
    return own.filter(release__isnull=False, state__events__gt=0).first()


def starting_belief_for(
    examinee: Examinee, assignment: Assignment, when: datetime | None = None
) -> dict[str, Any] | None:
    """What an attempt that starts now, or that started at `when`, takes from the record."""
    bank = assignment.release.bank
    if not (assignment.starts_from_record and bank and (record := record_of(examinee, bank))):
        return None
    assert record.release_id
    replay = Replay.resumed(open_release(record.release_id), record)
    if when:
        replay = Replay.from_start(replay.release)
        for event in events_of(record):
            if event.when <= when:
                replay.take(event)
    state = replay.at(when or timezone.now()).state
    if not state.known:
        return None
    return start_from(state, open_release(assignment.release_id), assignment.skills)


@dataclass(frozen=True)
class Standing:
    """Many pupils' records in one course. Only those who have answered in it have a result."""

    release: OpenRelease
    results: dict[int, dict[str, Any]]  # By pupil.
    waiting: int  # How many pupils' records are still to be brought up to date.

    @cached_property
    def probability(self) -> Array:
        """[pupil, finding], in the order of `results`."""
        rows = [result["probability"] for result in self.results.values()]
        return np.array(rows).reshape(len(rows), len(self.release.findings))


def standing_of(pupils: QuerySet[Examinee], bank: ItemBank) -> Standing | None:
    """None if the course has nothing published."""
    if not (current := course_release(bank)):
        return None
    release, keys = open_release(current.pk), pupils.order_by().values("pk")
    records = Record.objects.filter(examinee__in=keys, bank=bank)
    # Learning makes new releases with the same findings, whose results can stand meanwhile.
    older = records.exclude(release=current).values_list("release", flat=True).distinct()
    alike = [pk for pk in older if pk and _findings(open_release(pk)) == _findings(release)]
    usable = records.filter(release__in=[current.pk, *alike])
    behind = Examinee.objects.filter(
        Exists(Pending.objects.filter(examinee=OuterRef("pk")))
        | Q(pk__in=records.exclude(pk__in=usable.values("pk")).values("examinee")),
        pk__in=keys,
    )
    waiting = catch_up(behind)
    results = usable.order_by("examinee").values_list("examinee", "result")
    answered = {pk: each for pk, each in results if each["asked"] or each["practised"]}
    return Standing(release, answered, waiting)


def catch_up(behind: QuerySet[Examinee], seconds: float = _PATIENCE_SECONDS) -> int:
    """Update these pupils' records for at most so long. Gives how many are left to the workers."""
    end, waiting = monotonic() + seconds, list(behind.values_list("pk", flat=True))
    while waiting and monotonic() < end:
        update_records(waiting.pop())
    return len(waiting)


def _findings(release: OpenRelease) -> list[str]:
    return [str(each) for each in release.findings.hypotheses]
