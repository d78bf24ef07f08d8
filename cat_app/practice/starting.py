"""Starting a round of practice, and ending those that were left open."""

import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from cat_app.classes.models import Assignment, Examinee, Feedback, Purpose, SchoolClass
from cat_app.core.errors import Refused
from cat_app.delivery.answering import advance, end_rounds
from cat_app.delivery.models import Attempt, Kind
from cat_app.delivery.seen import packed
from cat_app.delivery.sitting import Sitting, lock_examinees
from cat_app.practice.choosing import first_step
from cat_app.practice.pupil_map import PupilMap, refuse_during_a_test
from itembank import limits
from itembank.models import Release

_IDLE_FOR = timedelta(minutes=30)


def start_round(examinee: Examinee, school_class: SchoolClass, skill: str) -> Attempt:
    """Resume the round under way on this skill, or end any other and start one."""
    resumable = open_rounds(examinee, school_class).filter(
        presentations__position=1, presentations__reason__skill=skill
    )
    # First, so that the record has their answers when the map is worked out.
    end_rounds(examinee.attempts.exclude(pk__in=resumable.values("pk")))
    map = PupilMap(examinee, school_class)
    if skill not in map.pool:
        raise Refused(_("There are no questions to practise on that just now."))
    assignment = _assignment_for(school_class, map.release)
    review = next((id for id in map.fading() if id != skill), "")
    with transaction.atomic():
        if not lock_examinees([examinee.pk]):
            raise Refused(_("This pupil has been erased."))
        refuse_during_a_test(examinee)
        if running := resumable.first():
            return running
        end_rounds(examinee.attempts.all())
        attempt = Attempt.objects.create(
            kind=Kind.PRACTICE,
            examinee=examinee,
            assignment=assignment,
            release=map.release,
            scored_by=map.release,
            seed=secrets.randbits(63),
            seen=packed(map.shown, map.opened),
        )
        sitting = Sitting(attempt, map.opened, [])
        advance(sitting, first_step(sitting, skill, review))
    return attempt


def open_rounds(examinee: Examinee, school_class: SchoolClass) -> QuerySet[Attempt]:
    """There is one at most."""
    own = examinee.attempts.filter(assignment__school_class=school_class)
    return own.filter(kind=Kind.PRACTICE, finished=None)


def end_idle_rounds() -> None:
    """Periodic work, so that the answers of a pupil who just closed the page reach the record."""
    end_rounds(Attempt.objects.filter(last_active__lt=timezone.now() - _IDLE_FOR))


@transaction.atomic
def _assignment_for(school_class: SchoolClass, release: Release) -> Assignment:
    """It ties rounds to their class. Each round has the course's release of its own day."""
    own = school_class.assignments.filter(purpose=Purpose.PRACTICE, release__bank=release.bank_id)
    if found := own.first():
        return found
    SchoolClass.objects.select_for_update(no_key=True).get(pk=school_class.pk)
    return own.first() or school_class.assignments.create(
        release=release,
        name=_("Practice: {course}").format(course=release.bank)[: limits.NAME_LENGTH],
        purpose=Purpose.PRACTICE,
        feedback=Feedback.AFTER_EACH,
        hidden=True,
    )
