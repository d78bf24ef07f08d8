"""A rater's mark for an open response. It is appended, and enters as uncertain evidence."""

from typing import Any
from uuid import UUID

from django.db.models import F
from django.utils import timezone

from cat_app.classes.models import Assignment
from cat_app.core.errors import Refused
from cat_app.delivery.models import Response
from cat_app.delivery.sitting import locked, store
from itembank.releases.opening import open_release

# How often a rater's mark is the one that the work deserves.
ACCURACIES = {0.95: "Almost always (95%)", 0.85: "Usually (85%)", 0.7: "More often than not (70%)"}


def rate(
    attempt_id: UUID, position: int, part: str, state: str, rater: Any, accuracy: float
) -> None:
    with locked(attempt_id) as sitting:
        step = sitting.step_at(position)
        parts = sitting.release.tasks[step.task].parts if step and step.task else ()
        rated = next((each for each in parts if each.id == part and each.needs_rater), None)
        if not step or not rated or not (step.answers or {}).get(part):
            raise Refused("That answer is not one for a rater.")
        if state not in rated.question.outcomes:
            raise Refused("Choose one of the rubric's levels.")
        mark = {"part": part, "state": rated.state_for(state), "accuracy": accuracy}
        own = [m for m in step.marks or [] if m["part"] == part and m.get("rater") == rater.pk]
        if own and mark.items() <= own[-1].items():
            return
        mark |= {"rater": rater.pk, "by": rater.get_username(), "at": timezone.now().isoformat()}
        step.marks = [*(step.marks or []), mark]
        Response.objects.filter(pk=step.pk).update(marks=step.marks)
        sitting.rescore()
        store(sitting.attempt, "result")


def for_raters(*assignments: Assignment) -> list[dict[str, Any]]:
    """Grouped by task, and without names, so that marking is quick and even-handed."""
    releases = {each.pk: each.release_id for each in assignments}
    responses = Response.objects.filter(
        presentation__attempt__assignment__in=assignments,
        presentation__attempt__examinee__classes=F(
            "presentation__attempt__assignment__school_class"
        ),
        for_raters=True,
    )
    place = ("attempt__assignment", "attempt", "position", "task")
    rows = responses.order_by("presentation__task", "pk").values_list(
        *(f"presentation__{name}" for name in place), "answers", "marks"
    )
    return [
        {"attempt": attempt, "position": position, "task": release.tasks[task], "part": part}
        | {
            "id": f"{attempt}.{position}.{part.id}",
            "assignment": assignment,
            "text": answers[part.id][0],
            "marks": list({m["rater"]: m for m in marks if m["part"] == part.id}.values()),
        }
        for assignment, attempt, position, task, answers, marks in rows
        if task not in (release := open_release(releases[assignment])).voided
        for part in release.tasks[task].parts
        if answers.get(part.id) and part.needs_rater
    ]
