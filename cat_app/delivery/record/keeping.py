"""Keep records up to date as attempts finish or change, skills are taught and time passes."""

import logging
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from datetime import datetime, timedelta
from time import monotonic
from typing import Any
from uuid import UUID

from django.db import Error as DatabaseError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from cat_app.classes.models import Examinee, SchoolClass
from cat_app.delivery.history import steps_of_each
from cat_app.delivery.models import Attempt
from cat_app.delivery.record.models import Cause, Change, Occasion, Pending, Record, Teaching
from cat_app.delivery.record.occasions import (
    attempts_that_count,
    cause_of,
    occasion_of,
)
from cat_app.delivery.record.replay import Replay, digest_of, events_of, mastered_in
from cat_app.delivery.sitting import Sitting, lock_examinees
from itembank.models import ItemBank, Release
from itembank.releases.opening import open_release
from itembank.releases.whole_course import course_release

logger = logging.getLogger(__name__)

RESULT_LASTS = timedelta(days=1)
_WORKER_SECONDS = 10  # Of each round of periodic work.
_AT_ONCE = 2_000


def on_result_changed(attempt: Attempt, **signal: Any) -> None:
    if attempt.examinee_id and attempt.assignment_id:
        pupils = {attempt.examinee_id}
        if attempt.moved:
            pupils.update(attempt.occasions.values_list("record__examinee", flat=True))
        Pending.objects.bulk_create(Pending(examinee_id=pk, attempt=attempt.pk) for pk in pupils)


def mark_behind(examinees: Iterable[int]) -> None:
    """For when these pupils have lost or gained attempts or teaching in bulk."""
    Pending.objects.bulk_create((Pending(examinee_id=pk) for pk in examinees), 500)


@transaction.atomic
def mark_taught(
    school_class: SchoolClass,
    skills: Sequence[str],
    pupils: QuerySet[Examinee] | None = None,
    when: datetime | None = None,
) -> Teaching:
    """In the class's course, to all its pupils or to these."""
    taught = school_class.examinees.all() if pupils is None else pupils
    keys = lock_examinees(list(taught.values_list("pk", flat=True)))
    assert school_class.course
    teaching = school_class.teachings.create(
        bank=school_class.course, skills=list(skills), when=when or timezone.now()
    )
    teaching.examinees.set(keys)
    mark_behind(keys)
    return teaching


@transaction.atomic
def unmark_taught(school_class: SchoolClass, skills: Collection[str]) -> None:
    """The records become what they would be if the class had never been taught these skills."""
    own = school_class.teachings.filter(bank=school_class.course_id)
    pupils = Examinee.objects.filter(teachings__in=own).values_list("pk", flat=True)
    mark_behind(lock_examinees(set(pupils)))
    for teaching in own.select_for_update(no_key=True):
        teaching.skills = [id for id in teaching.skills if id not in skills]
        if teaching.skills:
            teaching.save(update_fields=["skills"])
        else:
            teaching.delete()


def update_records(examinee_id: int) -> None:
    """Bring all of a pupil's records up to date. Call it with no attempt's lock held."""
    pending = Pending.objects.filter(examinee=examinee_id)
    # Releases are made and opened before any lock is taken, since that can take seconds.
    releases = {bank: course_release(bank) for bank in _courses_of(examinee_id)}
    for each in filter(None, releases.values()):
        open_release(each.pk)
    with transaction.atomic():
        if not lock_examinees([examinee_id]):
            return
        # An attempt that changes from now on adds a row, which stays for the next update.
        changed = dict(pending.values_list("pk", "attempt"))
        counting = defaultdict(set)
        for pk, bank_id in attempts_that_count(examinee_id).values_list("pk", "scored_by__bank"):
            counting[bank_id].add(pk)
        for bank, release in releases.items():
            record = Record.objects.get_or_create(examinee_id=examinee_id, bank=bank)[0]
            _update(record, release, counting.pop(bank.pk, set()), set(changed.values()))
        if not counting:  # Otherwise a first attempt in another course has just finished.
            pending.filter(pk__in=changed).delete()


def keep_up() -> None:
    """Periodic work: records that are behind, then those of an older release or an earlier day."""
    end, now = monotonic() + _WORKER_SECONDS, timezone.now()
    in_use = Record.objects.filter(examinee__classes__archived=None)
    due: list[QuerySet[Any]] = [Pending.objects.order_by("pk")]
    for bank in ItemBank.objects.filter(pk__in=Record.objects.values("bank")):
        if release := course_release(bank):
            due.append(in_use.filter(bank=bank).exclude(release=release))
    due.append(in_use.filter(as_of__lt=now - RESULT_LASTS).order_by("as_of"))
    pupils = [pk for rows in due for pk in rows.values_list("examinee", flat=True)[:_AT_ONCE]]
    for examinee_id in dict.fromkeys(pupils):
        try:
            update_records(examinee_id)
        except DatabaseError:
            raise
        except Exception:  # One record must not hold up the others.
            logger.exception("The records of pupil %s could not be updated.", examinee_id)
        if monotonic() > end:
            return


def _courses_of(examinee_id: int) -> QuerySet[ItemBank]:
    keys = {
        *attempts_that_count(examinee_id).order_by().values_list("scored_by__bank", flat=True),
        *Teaching.objects.filter(examinees=examinee_id).values_list("bank", flat=True),
        *Record.objects.filter(examinee=examinee_id).values_list("bank", flat=True),
    }
    return ItemBank.objects.filter(pk__in=keys)


def _update(
    record: Record, release: Release | None, counting: set[UUID], changed: set[UUID | None]
) -> None:
    """A course whose tests have all been withdrawn keeps the release that it had."""
    now, release_id = timezone.now(), release.pk if release else record.release_id
    changes = _match_occasions(record, counting, changed)
    if not release_id:
        return
    opened, events = open_release(release_id), events_of(record, with_evidence=False)
    before = None
    replay, done = Replay.from_start(opened), 0
    if record.release_id and record.state:
        left = Replay.resumed(open_release(record.release_id), record)
        if changes:
            [(before, _sd)] = mastered_in(left.release, [left.at(now).belief])
        taken = events[: record.state["events"]]
        if record.release_id == release_id and digest_of(taken) == record.state["digest"]:
            replay, done = left, len(taken)

    occasions, beliefs = [each for each in events[done:] if isinstance(each, Occasion)], []
    unread = record.occasions.filter(when__gte=occasions[0].when) if occasions else None
    evidence = dict(unread.values_list("pk", "evidence")) if unread is not None else {}
    for occasion in occasions:
        occasion.evidence = evidence[occasion.pk]
    for event in events[done:]:
        replay.take(event)
        if isinstance(event, Occasion):
            event.is_placed = replay.state.is_placed
            beliefs.append(replay.belief)
    for occasion, counts in zip(occasions, mastered_in(opened, beliefs), strict=True):
        occasion.mastered, occasion.sd = counts
    Occasion.objects.bulk_update(occasions, ["mastered", "sd", "is_placed"], 100)

    replay.store_in(record, events)
    record.release_id, record.as_of, record.result = release_id, now, replay.at(now).result
    record.save()
    after = float(opened.course.mastered(record.result["probability"]))
    for change in changes:
        change.before, change.after = after if before is None else before, after
    Change.objects.bulk_create(changes)


def _match_occasions(
    record: Record, counting: set[UUID], changed: set[UUID | None]
) -> list[Change]:
    """Give the record one occasion for each attempt that counts. Returns unsaved changes."""
    held = dict(record.occasions.values_list("pk", "attempt"))
    to_read = counting - set(held.values()) | counting & changed
    attempts = Attempt.objects.filter(pk__in=to_read, finished__isnull=False)
    steps = steps_of_each(attempts)
    new: dict[UUID | None, Occasion] = {
        each.pk: occasion_of(Sitting(each, open_release(each.scored_by_id), steps[each.pk]))
        for each in attempts.select_related("assignment")
    }
    doubtful = [pk for pk, attempt in held.items() if attempt in new or attempt not in counting]
    causes: list[tuple[Occasion, Cause]] = []
    for old in record.occasions.filter(pk__in=doubtful).select_related("attempt"):
        following = new.get(old.attempt_id)
        if following and (following.evidence, following.when) == (old.evidence, old.when):
            record.occasions.filter(pk=old.pk).update(scored_by=following.scored_by)
            del new[following.attempt_id]
            continue
        causes.append((old, cause_of(old, following, record.examinee_id)))
        old.delete()
    for pk, occasion in new.items():
        occasion.record = record
        if occasion.attempt and occasion.attempt.moved and pk in changed - set(held.values()):
            causes.append((occasion, Cause.MOVED_HERE))
    Occasion.objects.bulk_create(new.values(), 100)
    return [
        Change(record=record, assignment_id=each.assignment_id, cause=cause, occasion=each.when)
        for each, cause in causes
    ]
