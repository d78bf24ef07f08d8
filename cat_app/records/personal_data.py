"""All that is stored about one pupil: handing it over, and erasing it."""

from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet

from cat_app.classes.models import Examinee, SchoolClass
from cat_app.delivery.evidence import evidence_of
from cat_app.delivery.models import Attempt
from cat_app.delivery.sitting import Sitting, delete_attempts, lock_examinees
from cat_app.reports.pupil import findings_in
from itembank.models import Submission


def attempt_record(sitting: Sitting) -> dict[str, Any]:
    attempt, release = sitting.attempt, sitting.release
    return {
        "id": attempt.pk,
        "test": release.name,
        "assignment_name": attempt.assignment.name if attempt.assignment else "",
        "started": attempt.started,
        "finished": attempt.finished,
        "stop_reason": attempt.stop_reason,
        "unreliable": attempt.is_unreliable,
        "findings": [
            {
                "hypothesis": str(each.hypothesis),
                "label": each.label,
                "verdict": each.verdict,
                "probability": each.probability,
            }
            for each in findings_in(release, attempt.result)
        ],
        "answers": [
            {
                "task": each.task.id,
                "standing": each.standing.value,
                "seconds": each.step.seconds,
                "too_fast": bool(each.step.too_fast),
                "answers": {
                    part.id: part.question.describe(answer)
                    if (answer := each.step.answers[part.id])
                    else None
                    for part in each.task.parts
                    if each.step.answers and part.id in each.step.answers
                },
                "marks": each.step.marks or [],
            }
            for each in evidence_of(release, sitting.steps)
        ],
    }


def pupil_record(pupil: Examinee, classes: QuerySet[SchoolClass]) -> dict[str, Any]:
    attempts = pupil.attempts.filter(assignment__school_class__in=classes)
    return {
        "name": pupil.name,
        "extra_time": pupil.extra_time,
        "no_time_limit": pupil.no_time_limit,
        "classes": [each.name for each in classes.filter(examinees=pupil)],
        "attempts": [attempt_record(Sitting.of(each)) | {"draft": each.draft} for each in attempts],
    }


@transaction.atomic
def erase(pupils: QuerySet[Examinee], classes: QuerySet[SchoolClass]) -> None:
    """Erase pupils from these classes, with their results there. Those in no other go wholly."""
    keys = lock_examinees(list(pupils.values_list("pk", flat=True)))
    concerned = Examinee.objects.filter(pk__in=keys)
    attempts = Attempt.objects.filter(examinee__in=concerned, assignment__school_class__in=classes)
    delete_attempts(attempts)
    memberships = Examinee.classes.through.objects
    memberships.filter(examinee__in=concerned, schoolclass__in=classes).delete()
    concerned.filter(classes=None, attempts=None).delete()
    # The replies that are kept for a double click may name them.
    Submission.objects.update(messages=[])


@transaction.atomic
def erase_class(school_class: SchoolClass) -> None:
    SchoolClass.objects.select_for_update(no_key=True).filter(pk=school_class.pk).first()
    pupils = Examinee.objects.filter(
        Q(classes=school_class) | Q(attempts__assignment__school_class=school_class)
    )
    erase(pupils.distinct(), SchoolClass.objects.filter(pk=school_class.pk))
    school_class.delete()
