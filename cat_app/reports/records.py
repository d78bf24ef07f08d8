"""All that is stored about one pupil: handing it over, and erasing it."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from cat_app.classes.models import Examinee, SchoolClass
from cat_app.delivery.evidence import evidence_of
from cat_app.delivery.sitting import Sitting
from cat_app.reports.pupil import findings_in


def attempt_record(sitting: Sitting) -> dict[str, Any]:
    attempt, release = sitting.attempt, sitting.release
    return {
        "id": attempt.pk,
        "test": release.name,
        "started": attempt.started,
        "finished": attempt.finished,
        "stop_reason": attempt.stop_reason,
        "findings": [
            {
                "hypothesis": str(hypothesis),
                "label": each.label,
                "verdict": each.verdict,
                "probability": each.probability,
            }
            for hypothesis, each in zip(
                release.findings.hypotheses, findings_in(release, attempt.result), strict=True
            )
        ],
        "answers": [
            {
                "task": each.task.id,
                "standing": each.standing.value,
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
def erase_pupil(pupil: Examinee, classes: QuerySet[SchoolClass]) -> bool:
    """Erase them from these classes, with their results there. Say whether they are wholly gone."""
    pupil.attempts.filter(assignment__school_class__in=classes).delete()
    pupil.classes.remove(*classes)
    if pupil.classes.exists() or pupil.attempts.exists():
        return False
    pupil.delete()
    return True
