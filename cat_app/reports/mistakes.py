"""Each task's common wrong answers, in one class."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

from django.db.models import Count
from django.utils.safestring import SafeString

from cat_app.classes.models import Assignment
from cat_app.delivery.models import Response
from itembank.bank.compiler import CompiledTask, Part
from itembank.markup import Images
from itembank.releases import open_release
from itembank.showing import ReviewedPart, answer_html, review, state_of

_COMMON_ANSWERS = 4


@dataclass
class Mistakes:
    task: CompiledTask
    part: Part
    images: Images
    asked: int = 0
    # By the answer (empty for "I don't know") and the state that it was marked.
    wrong: Counter[tuple[tuple[str, ...], str]] = field(default_factory=Counter)

    @property
    def missed(self) -> int:
        return self.wrong.total()

    @cached_property
    def shown(self) -> tuple[SafeString | None, ReviewedPart]:
        whole = review(self.task, self.images, {}, {})
        return whole["stimulus"], whole["parts"][self.task.parts.index(self.part)]

    @property
    def common(self) -> list[tuple[SafeString, int, str]]:
        """Each answer, how many gave it, and its state if that says more than "wrong"."""
        lowest = self.part.variable.states[0]
        return [
            (
                answer_html(self.part.question, list(typed) or None, self.images),
                count,
                "" if state == lowest else state,
            )
            for (typed, state), count in self.wrong.most_common(_COMMON_ANSWERS)
        ]


def wrong_answers(assignment: Assignment) -> list[Mistakes]:
    """The parts most often got wrong come first."""
    release = open_release(assignment.release_id)
    responses = Response.objects.filter(presentation__attempt__assignment=assignment)
    tallies = (
        responses.values_list("presentation__task", "answers").annotate(Count("pk")).order_by()
    )
    found: dict[tuple[str, str], Mistakes] = {}
    for id, answers, count in tallies:
        for part in release.tasks[id].parts if id and id not in release.voided else ():
            if part.id in answers and (state := state_of(part, answers[part.id])):
                mistakes = found.setdefault(
                    (id, part.id), Mistakes(release.tasks[id], part, release.images)
                )
                mistakes.asked += count
                if state != part.variable.states[-1]:
                    typed = tuple(" ".join(each.split()) for each in answers[part.id] or [])
                    mistakes.wrong[typed, state] += count
    return sorted(
        (each for each in found.values() if each.wrong),
        key=lambda each: (-each.missed, each.task.id),
    )
