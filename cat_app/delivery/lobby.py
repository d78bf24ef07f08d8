"""What a pupil is offered before a test. It opens no release, so many open tests cost little."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from cat_app.classes.models import Assignment, Examinee, Feedback
from cat_app.delivery.models import Attempt, Kind
from cat_app.delivery.starting import assigned_to, has_attempts_left
from cat_app.delivery.supervision import end_overdue
from itembank.models import Release

_FEEDBACK_KEPT_FOR = timedelta(days=14)


@dataclass(frozen=True)
class Offer:
    """A test, with the time that this examinee would have for it."""

    release: Release
    assignment: Assignment | None = None
    running: bool = False
    limit: int = 0  # In minutes.
    closes: datetime | None = None


def offer_of(assignment: Assignment, examinee: Examinee, running: bool = False) -> Offer:
    if examinee.no_time_limit:
        return Offer(assignment.release, assignment, running)
    limit = (assignment.time_limit or 0) * (100 + examinee.extra_time) // 100
    return Offer(assignment.release, assignment, running, limit, assignment.closes)


def offers_to(examinee: Examinee, assignments: QuerySet[Assignment]) -> list[Offer]:
    """Those of their assignments that they can start, or carry on with."""
    tests = examinee.attempts.exclude(kind=Kind.PRACTICE)
    attempts = tests.only("examinee", "assignment", "finished", "excused")
    if any(not attempt.finished for attempt in attempts):
        end_overdue(tests)
        attempts = attempts.all()
    offers = []
    for assignment in assignments:
        own = [attempt for attempt in attempts if attempt.assignment_id == assignment.pk]
        running = any(not attempt.finished for attempt in own)
        if running or (assignment.is_open and has_attempts_left(assignment, own)):
            offers.append(offer_of(assignment, examinee, running))
    return offers


def attempts_with_feedback(examinee: Examinee) -> QuerySet[Attempt]:
    """Keys stay hidden while a classmate with extra time is still at work."""
    now = timezone.now()
    just_closed = assigned_to(examinee).filter(closes__range=(now - _FEEDBACK_KEPT_FOR, now))
    end_overdue(Attempt.objects.filter(assignment__in=just_closed))
    working = Attempt.objects.filter(assignment=OuterRef("assignment"), finished=None)
    closed = examinee.attempts.filter(
        ~Exists(working),
        finished__isnull=False,
        on_paper=False,
        assignment__in=just_closed,
    )
    return closed.exclude(assignment__feedback=Feedback.NEVER).select_related("assignment")
