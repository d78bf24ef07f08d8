"""Which of a pupil's attempts counts, and a teacher's ways to put that right."""

from collections.abc import Iterable
from uuid import UUID

from django.db.models import QuerySet, TextChoices
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from cat_app.classes.models import Examinee
from cat_app.core.errors import Refused
from cat_app.delivery.models import HAS_RESULT, Attempt
from cat_app.delivery.record.reading import starting_belief_for
from cat_app.delivery.sitting import locked, locked_with_examinee, result_changed, store
from cat_app.delivery.starting import has_attempts_left, refuse_second_attempt


class Status(TextChoices):
    """Whether a pupil has a result, or else why not. Every page and export says it this way."""

    NOT_FINISHED = "not_finished", gettext_lazy("Not finished")
    NO_ANSWERS = "no_answers", gettext_lazy("No answers")
    SET_ASIDE = "set_aside", gettext_lazy("Set aside")
    FINISHED = "finished", gettext_lazy("Finished")


def status_of(attempt: Attempt | None) -> Status:
    if not attempt or not attempt.finished:
        return Status.NOT_FINISHED
    if attempt.has_result:
        return Status.FINISHED
    return Status.SET_ASIDE if attempt.answered else Status.NO_ANSWERS


def current_attempts(attempts: Iterable[Attempt]) -> dict[int | None, Attempt]:
    """By pupil: the attempt under way, or else the one that counts, or else the last."""
    in_order = sorted(attempts, key=lambda each: (not each.finished, each.has_result))
    return {each.examinee_id: each for each in in_order}


def counted_attempt(assignment_id: int | None, examinee_id: int | None) -> Attempt | None:
    return _attempts(assignment_id, examinee_id).filter(HAS_RESULT).last()


def move(attempt_id: UUID, examinee: Examinee, counts: bool = True) -> None:
    """`counts` says whether it takes the place of a result that the pupil already has."""
    found = Attempt.objects.select_related("assignment").get(pk=attempt_id)
    # It must not go on resting on the record of the pupil whose card was used.
    belief = None
    if found.assignment and not found.on_paper:
        belief = starting_belief_for(examinee, found.assignment, found.started)
    with locked_with_examinee(attempt_id, examinee.pk) as sitting:
        attempt = sitting.attempt
        if attempt.examinee_id == examinee.pk:
            return
        refuse_second_attempt(attempt, examinee, running=not attempt.finished)
        attempt.moved = timezone.now()
        # Whoever sits it may not have heard of an earlier move, and still hold the first card.
        attempt.moved_from = attempt.moved_from or attempt.examinee_id
        attempt.examinee, attempt.set_aside = examinee, not counts
        attempt.starting_belief = belief
        sitting.rescore()
        store(attempt, "examinee", "moved", "moved_from", "set_aside", "starting_belief", "result")
        if counts:
            _set_aside_later(attempt)


def make_count(attempt_id: UUID) -> None:
    """In place of any that finished after it. An attempt that is still to finish will count."""
    with locked_with_examinee(attempt_id) as sitting:
        sitting.attempt.set_aside = False
        store(sitting.attempt, "set_aside")
        _set_aside_later(sitting.attempt)


def excuse(attempt_id: UUID) -> None:
    """Allow a fresh attempt, however many the pupil has used. All of them stay on record."""
    with locked_with_examinee(attempt_id) as sitting:
        attempt, assignment = sitting.attempt, sitting.attempt.assignment
        if not assignment or assignment.has_closed:
            raise Refused(
                _("The test has closed. Give it a later closing time under Settings first.")
            )
        attempt.excused = True
        store(attempt, "excused")
        own = _attempts(attempt.assignment_id, attempt.examinee_id)
        for other in own.filter(excused=False):
            if has_attempts_left(assignment, list(own.all())):
                break
            with locked(other.pk) as earlier:
                earlier.attempt.excused = True
                store(earlier.attempt, "excused")


def delete(attempt_id: UUID) -> None:
    with locked_with_examinee(attempt_id) as sitting:
        result_changed.send(Attempt, attempt=sitting.attempt)
        sitting.attempt.delete()


def _attempts(assignment_id: int | None, examinee_id: int | None) -> QuerySet[Attempt]:
    return Attempt.objects.filter(assignment=assignment_id, examinee=examinee_id)


def _set_aside_later(attempt: Attempt) -> None:
    """The pupil's lock is held, so nobody else is taking several of their attempts' locks."""
    if not attempt.finished:
        return
    own = _attempts(attempt.assignment_id, attempt.examinee_id).exclude(pk=attempt.pk)
    for pk in own.filter(HAS_RESULT, finished__gte=attempt.finished).values_list("pk", flat=True):
        with locked(pk) as later:
            later.attempt.set_aside = True
            store(later.attempt, "set_aside")
