"""What a teacher can do to an attempt."""

from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db.models import F, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from cat_app.classes.models import Assignment, SchoolClass
from cat_app.classes.roles import classes_of, classes_read_by
from cat_app.core.errors import Refused
from cat_app.delivery import clock
from cat_app.delivery.answering import (
    advance,
    count_draft,
    end_early,
    end_if_overdue,
    take_back_draft,
)
from cat_app.delivery.models import ENDED_BY_TEACHER, Attempt, Kind
from cat_app.delivery.results import excuse, make_count
from cat_app.delivery.sitting import Sitting, locked, locked_with_examinee, store
from cat_app.delivery.starting import refuse_second_attempt

REOPENED_FOR = timedelta(minutes=10)


def attempts_of(user: Any) -> QuerySet[Attempt]:
    return _attempts_in(classes_of(user))


def attempts_read_by(request: HttpRequest) -> QuerySet[Attempt]:
    return _attempts_in(classes_read_by(request))


def _attempts_in(classes: QuerySet[SchoolClass]) -> QuerySet[Attempt]:
    """Those of a pupil who has left the class are kept, but are no longer its teachers' to see."""
    return Attempt.objects.filter(
        assignment__school_class__in=classes, examinee__classes=F("assignment__school_class")
    ).exclude(kind=Kind.PRACTICE)


def end_overdue(attempts: QuerySet[Attempt]) -> None:
    """End those whose time is up."""
    running = attempts.filter(finished=None).select_related("assignment", "examinee")
    for attempt in running.defer("result", "seen", "draft").order_by("pk"):
        if clock.is_overdue(attempt):
            # It is checked again under the lock, since it may just have been extended.
            with suppress(Attempt.DoesNotExist), locked(attempt.pk) as sitting:
                end_if_overdue(sitting)


def for_each_running(attempts: QuerySet[Attempt], control: Callable[[UUID], None]) -> None:
    """One that is erased meanwhile is passed over."""
    for attempt_id in attempts.filter(finished=None).order_by("pk").values_list("pk", flat=True):
        with suppress(Attempt.DoesNotExist):
            control(attempt_id)


def close(assignment: Assignment) -> None:
    """Stop everyone now, whatever pauses they had, except those entitled to more time."""
    if not assignment.has_closed:
        assignment.closes = timezone.now()
        assignment.opens = assignment.opens and min(assignment.opens, assignment.closes)
        assignment.paused = False
        assignment.save(update_fields=["opens", "closes", "paused"])
    on_usual_time = assignment.attempts.filter(
        examinee__extra_time=0, examinee__no_time_limit=False
    )
    for_each_running(on_usual_time, end)


def pause_everyone(assignment: Assignment, paused: bool = True) -> None:
    """Whoever starts during the pause is paused too. They look after they are stored, and this
    looks after it has set the flag, so one of the two always sees the other.
    """
    Assignment.objects.filter(pk=assignment.pk).update(paused=paused)
    for_each_running(assignment.attempts.all(), pause if paused else resume)


def pause(attempt_id: UUID) -> None:
    with locked(attempt_id) as sitting:
        end_if_overdue(sitting)
        if sitting.current and not sitting.attempt.paused:
            sitting.attempt.paused = timezone.now()
            store(sitting.attempt, "paused")


def resume(attempt_id: UUID) -> None:
    with locked(attempt_id) as sitting:
        attempt = sitting.attempt
        if attempt.paused:
            attempt.last_active = timezone.now()
            attempt.added_seconds += (attempt.last_active - attempt.paused).total_seconds()
            clock.leave_out(attempt, attempt.last_active - attempt.paused)
            attempt.paused = None
            store(attempt, "last_active", "on_screen_since", "added_seconds", "paused")


def extend(attempt_id: UUID, minutes: int, added_before: float | None = None) -> None:
    """`added_before` is what the teacher's page knew of. If that has changed, this is a repeat."""
    with locked_with_examinee(attempt_id) as sitting:
        if added_before not in (None, sitting.attempt.added_seconds):
            raise Refused(_("Its time has changed since that page was shown, so none was added."))
        end_if_overdue(sitting)
        if sitting.attempt.finished:
            _reopen(sitting, timedelta(minutes=minutes))
        else:
            sitting.attempt.added_seconds += 60 * minutes
            store(sitting.attempt, "added_seconds")


def end(attempt_id: UUID) -> None:
    with locked(attempt_id) as sitting:
        end_if_overdue(sitting)
        end_early(sitting, ENDED_BY_TEACHER)


def reopen(attempt_id: UUID) -> None:
    with locked_with_examinee(attempt_id) as sitting:
        end_if_overdue(sitting)
        if sitting.attempt.finished:
            _reopen(sitting, REOPENED_FOR)


def accept_late(attempt_id: UUID) -> None:
    """Count the answer that arrived after the end, in place of any earlier draft of it."""
    with locked(attempt_id) as sitting:
        if sitting.attempt.late and (step := sitting.interrupted):
            take_back_draft(sitting, step)
            count_draft(sitting, step)
            sitting.attempt.late = None
            store(sitting.attempt, "late", "draft", "answered", "result")


def decline_late(attempt_id: UUID) -> None:
    """It stays as the draft, in case the test is reopened."""
    with locked(attempt_id) as sitting:
        sitting.attempt.late = None
        store(sitting.attempt, "late")


# Those that need only the attempt, by the name that pages and the API give them.
CONTROLS = {
    "pause": pause,
    "resume": resume,
    "end": end,
    "reopen": reopen,
    "excuse": excuse,
    "count": make_count,
    "accept_late": accept_late,
    "decline_late": decline_late,
}


def _reopen(sitting: Sitting, at_least: timedelta) -> None:
    attempt, interrupted = sitting.attempt, sitting.interrupted
    if not attempt.was_cut_short or not attempt.finished or not attempt.examinee:
        raise Refused(_("This test ran to its end. You can allow a fresh attempt instead."))
    if attempt.assignment and attempt.assignment.school_class.archived:
        raise Refused(_("Its class has been archived, so the pupil could not carry on."))
    refuse_second_attempt(attempt, attempt.examinee, running=True)
    attempt.last_active = timezone.now()
    if deadline := clock.deadline(attempt):
        left = max(deadline - attempt.finished, at_least)
        attempt.added_seconds += max((attempt.last_active + left - deadline).total_seconds(), 0)
    clock.leave_out(attempt, attempt.last_active - attempt.finished)
    attempt.finished, attempt.stop_reason, attempt.late = None, "", None
    if attempt.assignment and attempt.assignment.paused:
        attempt.paused = attempt.last_active
    if interrupted:
        take_back_draft(sitting, interrupted)
    reopened = ("last_active", "added_seconds", "finished", "stop_reason", "late", "paused")
    store(attempt, *reopened, "on_screen_since", "draft", "answered", "result")
    if not sitting.current:
        advance(sitting)
