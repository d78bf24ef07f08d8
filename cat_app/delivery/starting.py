"""Who may start a test, and starting it."""

import secrets
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from cat_app.classes.models import Assignment, Examinee, Purpose
from cat_app.core.errors import Refused
from cat_app.delivery.answering import advance, end_if_overdue, end_rounds
from cat_app.delivery.models import Attempt, Kind
from cat_app.delivery.record.reading import starting_belief_for
from cat_app.delivery.seen import to_avoid
from cat_app.delivery.sitting import Sitting, delete_attempts, lock_examinees, locked, store
from itembank.models import Release
from itembank.releases.opening import open_release

MOST_VISITORS_AN_HOUR = 2_000
_KEPT_FOR = timedelta(days=1)


def assigned_to(examinee: Examinee) -> QuerySet[Assignment]:
    """What they may sit by themselves. A test that is marked elsewhere needs its own program."""
    return Assignment.objects.filter(
        Q(for_everyone=True) | Q(pk__in=Assignment.objects.filter(chosen=examinee).values("pk")),
        school_class__examinees=examinee,
        school_class__archived=None,
        release__marked_elsewhere=False,
        hidden=False,
    ).select_related("school_class")


def has_attempts_left(assignment: Assignment, made: list[Attempt]) -> bool:
    """`made` are one examinee's attempts at it."""
    return sum(not attempt.excused for attempt in made) < assignment.attempts_allowed


def refuse_second_attempt(attempt: Attempt, examinee: Examinee, running: bool) -> None:
    others = examinee.attempts.filter(assignment=attempt.assignment, finished=None)
    if running and others.exclude(pk=attempt.pk).exists():
        message = _("{name} has another attempt under way. End that one first.")
        raise Refused(message.format(name=examinee))


def start_assigned(examinee: Examinee, assignment: Assignment) -> Attempt:
    """Resume the attempt under way, or start one. A double click gets the same attempt."""
    release = open_release(assignment.release_id)  # Compiled before any lock is taken.
    if assignment.purpose == Purpose.WORKSHEET:
        raise Refused(_("A worksheet is done on paper."))
    end_rounds(examinee.attempts.all())
    belief, seen = starting_belief_for(examinee, assignment), to_avoid(examinee, release)
    with transaction.atomic():
        if not lock_examinees([examinee.pk]):
            raise Refused(_("This pupil has been erased."))
        own = examinee.attempts.filter(assignment=assignment)
        here = list(own.only("examinee", "finished", "excused"))
        if running := [attempt for attempt in here if not attempt.finished]:
            with locked(running[0].pk) as sitting:
                end_if_overdue(sitting)
            return sitting.attempt
        if not assignment.is_open:
            raise Refused(_("This test is not open."))
        if not has_attempts_left(assignment, here):
            raise Refused(_("You have already finished this test."))
        attempt = start(
            assignment.release_id,
            kind=Kind.SIMULATED if examinee.simulated else Kind.REAL,
            examinee=examinee,
            assignment=assignment,
            starting_belief=belief,
            seen=seen,
        ).attempt
    if Assignment.objects.filter(pk=assignment.pk, paused=True).exists():
        with locked(attempt.pk) as sitting:
            attempt = sitting.attempt
            attempt.paused = attempt.paused or (None if attempt.finished else timezone.now())
            store(attempt, "paused")
    return attempt


def start_trial(user: Any, release: Release) -> Attempt:
    """A teacher's own try. It is in no report, and the next one replaces it."""
    open_release(release.pk)
    with transaction.atomic():
        delete_attempts(Attempt.objects.filter(kind=Kind.TRIAL, tried_by=user))
        return start(release.pk, kind=Kind.TRIAL, tried_by=user).attempt


def start_anonymous(release: Release) -> Attempt:
    """Each new visitor clears away a few old ones, so that their number stays bounded."""
    open_release(release.pk)
    visitors, now = Attempt.objects.filter(kind=Kind.ANONYMOUS), timezone.now()
    if visitors.filter(started__gt=now - timedelta(hours=1)).count() >= MOST_VISITORS_AN_HOUR:
        raise Refused(_("The demo has had too many visitors this hour. Please come back later."))
    with transaction.atomic():
        stale = visitors.filter(started__lt=now - _KEPT_FOR).values_list("pk", flat=True)
        delete_attempts(Attempt.objects.filter(pk__in=list(stale[:20])))
        return start(release.pk, kind=Kind.ANONYMOUS).attempt


def start(release_id: UUID, **fields: Any) -> Sitting:
    """Call it in a transaction. Nobody else sees the new attempt until that ends."""
    fields.setdefault("seed", secrets.randbits(63))
    attempt = Attempt.objects.create(release_id=release_id, scored_by_id=release_id, **fields)
    sitting = Sitting(attempt, open_release(release_id), [])
    advance(sitting)
    return sitting
