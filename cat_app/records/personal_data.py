"""All that is stored about one pupil: handing it over, and erasing it."""

from dataclasses import asdict
from functools import reduce
from operator import or_
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet

from cat_app.classes.models import Assignment, Examinee, SchoolClass
from cat_app.delivery.evidence import evidence_of
from cat_app.delivery.models import Attempt
from cat_app.delivery.record.keeping import mark_behind
from cat_app.delivery.record.models import Change, Occasion, Record, Teaching
from cat_app.delivery.sitting import Sitting, delete_attempts, lock_examinees
from cat_app.records.standing import courses_of, record_report
from cat_app.records.timeline import timeline_of
from cat_app.reports.pupil import findings_in
from itembank.markup.html import with_figures_described
from itembank.models import ItemBank, Submission

_ENTRY_KEYS = {"before": "skills_mastered_before", "after": "skills_mastered_after"}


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
                    part.id: with_figures_described(part.question.describe(answer))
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
    chosen_for = Assignment.objects.filter(school_class__in=classes, chosen=pupil)
    return {
        "name": pupil.name,
        "extra_time": pupil.extra_time,
        "no_time_limit": pupil.no_time_limit,
        "classes": [each.name for each in classes.filter(examinees=pupil)],
        "chosen_for": [each.name for each in chosen_for],
        "records": [_course_record(pupil, each, classes) for each in courses_of(pupil, classes)],
        "attempts": [
            _whole_attempt(Sitting.of(each)) for each in attempts.select_related("assignment")
        ],
    }


def _whole_attempt(sitting: Sitting) -> dict[str, Any]:
    attempt, release, start = sitting.attempt, sitting.release, None
    if attempt.starting_belief:
        [chances] = release.findings.probability(sitting.start.belief).round(6).tolist()
        start = [
            {"hypothesis": str(hypothesis), "label": label, "probability": chance}
            for hypothesis, label, chance in zip(
                release.findings.hypotheses, release.finding_labels, chances, strict=True
            )
        ]
    purpose = attempt.assignment.purpose if attempt.assignment else ""
    more = {"purpose": purpose, "starting_belief": start, "draft": attempt.draft}
    record = attempt_record(sitting)
    for answer, step in zip(record["answers"], (s for s in sitting.steps if s.task), strict=True):
        answer["hinted"] = step.hinted
    return record | more


def _course_record(
    pupil: Examinee, course: ItemBank, classes: QuerySet[SchoolClass]
) -> dict[str, Any]:
    report = record_report(pupil, course)
    return {
        "course": str(course),
        "as_of": report.record.as_of if report else None,
        "skills": [
            {"id": tile.skill.id, "label": tile.skill.label}
            | {"verdict": tile.words, "probability": tile.finding.probability}
            for tile in (report.map.tiles if report else ())
        ],
        "timeline": [
            {_ENTRY_KEYS.get(key, key): value for key, value in asdict(entry).items()}
            for entry in timeline_of(pupil, course, classes)[::-1]
        ],
    }


@transaction.atomic
def erase(pupils: QuerySet[Examinee], classes: QuerySet[SchoolClass]) -> None:
    """Erase pupils from these classes, with their results there. Those in no other go wholly."""
    keys = lock_examinees(list(pupils.values_list("pk", flat=True)))
    concerned = Examinee.objects.filter(pk__in=keys)
    attempts = Attempt.objects.filter(examinee__in=concerned, assignment__school_class__in=classes)
    delete_attempts(attempts)
    _erase_from_records(concerned, classes)
    memberships = Examinee.classes.through.objects
    memberships.filter(examinee__in=concerned, schoolclass__in=classes).delete()
    concerned.filter(classes=None, attempts=None).delete()
    mark_behind(concerned.values_list("pk", flat=True))
    # The replies that are kept for a double click may name them.
    Submission.objects.update(messages=[])


def _erase_from_records(pupils: QuerySet[Examinee], classes: QuerySet[SchoolClass]) -> None:
    """Otherwise a record would note the deletions as changes, and so keep a trace of them."""
    # A row whose assignment has been deleted may be from one of these classes.
    of_classes = Q(assignment__school_class__in=classes) | Q(assignment=None)
    for model in (Occasion, Change):
        model.objects.filter(of_classes, record__examinee__in=pupils).delete()
    taught = Teaching.examinees.through.objects.filter(examinee__in=pupils)
    taught.filter(teaching__school_class__in=classes).delete()
    chosen = Assignment.chosen.through.objects.filter(examinee__in=pupils)
    chosen.filter(assignment__school_class__in=classes).delete()
    Record.objects.filter(examinee__in=pupils, occasions=None, changes=None).delete()


@transaction.atomic
def erase_class(school_class: SchoolClass) -> None:
    SchoolClass.objects.select_for_update(no_key=True).filter(pk=school_class.pk).first()
    # Pupils who have left it may still have results, teaching or changes there.
    paths = [
        "classes",
        "attempts__assignment__school_class",
        "teachings__school_class",
        "records__occasions__assignment__school_class",
        "records__changes__assignment__school_class",
    ]
    each = (Q(pk__in=Examinee.objects.filter(**{path: school_class})) for path in paths)
    erase(
        Examinee.objects.filter(reduce(or_, each)), SchoolClass.objects.filter(pk=school_class.pk)
    )
    school_class.delete()
