"""An attempt's presentations and responses as plain values, read in one query."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from cat_app.delivery.models import Attempt, Presentation, Response
from itembank.bank.answers import Answers

Mark = dict[str, Any]

_COLUMNS = (
    *("pk", "position", "task", "lesson", "orders", "reason"),
    *("response__answers", "response__marks", "response__from_draft"),
    *("response__seconds", "response__too_fast", "hinted"),
)
_STEP_ROWS = Presentation.objects.order_by("position").values_list(*_COLUMNS)


@dataclass(slots=True)
class Step:
    """A presentation with its response. These are far quicker to load than model instances."""

    pk: int
    position: int
    task: str
    lesson: str
    orders: dict[str, list[int]]
    reason: dict[str, Any]
    # These are None until there is a response.
    answers: Answers | None = None
    marks: list[Mark] | None = None
    from_draft: bool | None = None
    seconds: float | None = None
    too_fast: bool | None = None
    hinted: bool = False

    @property
    def is_open(self) -> bool:
        return self.marks is None

    @property
    def is_marked(self) -> bool:
        return bool(self.marks and (self.marks[-1]["state"] or self.states))

    @property
    def is_rated(self) -> bool:
        return any("rater" in mark for mark in self.marks or [])

    @property
    def states(self) -> dict[str, str]:
        """Each part's latest mark, unless that withdrew the earlier ones."""
        latest = {mark["part"]: mark["state"] for mark in self.marks or []}
        return {part: state for part, state in latest.items() if state}

    def presentation(self, attempt: Attempt) -> Presentation:
        """Unsaved."""
        return Presentation(
            attempt=attempt,
            position=self.position,
            task=self.task,
            lesson=self.lesson,
            orders=self.orders,
            reason=self.reason,
        )

    def response(self, for_raters: bool = False) -> Response:
        """Unsaved."""
        return Response(
            presentation_id=self.pk,
            answers=self.answers,
            marks=self.marks,
            from_draft=bool(self.from_draft),
            seconds=self.seconds,
            too_fast=bool(self.too_fast),
            for_raters=for_raters,
        )


def steps_of(attempt_id: UUID) -> list[Step]:
    return [Step(*row) for row in _STEP_ROWS.filter(attempt_id=attempt_id)]


def steps_of_each(attempts: QuerySet[Attempt]) -> dict[UUID, list[Step]]:
    rows = Presentation.objects.filter(attempt__in=attempts).order_by("attempt_id", "position")
    steps = defaultdict(list)
    for attempt_id, *row in rows.values_list("attempt_id", *_COLUMNS).iterator(5_000):
        steps[attempt_id].append(Step(*row))
    return steps
