"""Each task's common wrong answers, in one class."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

from django.db.models import Count, Exists, OuterRef, Q, Subquery
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from cat_app.classes.models import Assignment
from cat_app.delivery.models import HAS_RESULT, Response
from itembank.bank.compiler import CompiledTask, Part
from itembank.bank.reasons import reason_for
from itembank.bank.rushing import could_be_guess
from itembank.markup.html import Images
from itembank.releases.opening import open_release
from itembank.rendering.answers import without_spacing
from itembank.rendering.tasks import ReviewedPart, answer_html, review

# An answer (empty for "I don't know"; None if only its mark came) and its state.
Given = tuple[tuple[str, ...] | None, str]

_COMMON_ANSWERS = 4
_NOT_RECORDED = SafeString("<em>Marked elsewhere</em>")


@dataclass
class Mistakes:
    task: CompiledTask
    part: Part
    images: Images
    asked: int = 0
    wrong: Counter[Given] = field(default_factory=Counter)

    @property
    def missed(self) -> int:
        return self.wrong.total()

    @cached_property
    def shown(self) -> tuple[SafeString | None, ReviewedPart]:
        whole = review(self.task, self.images, {}, {})
        return whole["stimulus"], whole["parts"][self.task.parts.index(self.part)]

    @property
    def common(self) -> list[tuple[SafeString, int, str]]:
        """Each answer, how many gave it, and what is known of it beyond "wrong"."""
        counts, commonest = Counter[Given](), dict[Given, Given]()
        for given, count in self.wrong.most_common():
            typed, state = given
            group = typed and tuple(map(without_spacing, typed)), state
            counts[commonest.setdefault(group, given)] += count
        return [
            (self._html(typed), count, self._remark(typed, state))
            for (typed, state), count in counts.most_common(_COMMON_ANSWERS)
        ]

    @property
    def causes(self) -> list[tuple[str, int]]:
        """Each misconception or fault of form, with how many pupils showed it in any answer."""
        counts = Counter[str]()
        for (typed, state), count in self.wrong.items():
            if cause := self._cause(typed, state):
                counts[cause] += count
        return counts.most_common()

    def _html(self, typed: tuple[str, ...] | None) -> SafeString:
        if typed is None:
            return _NOT_RECORDED
        return answer_html(self.part.question, list(typed) or None, self.images)

    def _cause(self, typed: tuple[str, ...] | None, state: str) -> str:
        if not self.part.spec.question:
            return ""
        if state in self.part.question.misconceptions:
            return state
        reason = reason_for(self.part.question, list(typed)) if typed else None
        return gettext(reason.value) if reason else ""

    def _remark(self, typed: tuple[str, ...] | None, state: str) -> str:
        return self._cause(typed, state) or ("" if state == self.part.variable.states[0] else state)


def wrong_answers(assignment: Assignment) -> list[Mistakes]:
    """The parts most often got wrong come first. A retake counts once it is finished."""
    release = open_release(assignment.release_id)
    results = assignment.attempts.filter(HAS_RESULT, examinee=OuterRef("examinee"))
    counts = Q(pk=Subquery(results.reverse().values("pk")[:1]))
    attempts = assignment.attempts.filter(
        counts | Q(~Exists(results), finished=None), examinee__classes=assignment.school_class_id
    )
    responses = Response.objects.filter(presentation__attempt__in=attempts)
    tallies = responses.values_list("presentation__task", "answers", "marks", "too_fast")
    found: dict[tuple[str, str], Mistakes] = {}
    for id, answers, marks, too_fast, count in tallies.annotate(Count("pk")).order_by():
        states = {mark["part"]: mark["state"] for mark in marks}
        if not id or id in release.voided:
            continue
        if too_fast and could_be_guess(release.tasks[id], states, answers):
            continue
        for part in release.tasks[id].parts:
            if (state := states.get(part.id)) and not part.needs_rater:
                mistakes = found.setdefault(
                    (id, part.id), Mistakes(release.tasks[id], part, release.images)
                )
                mistakes.asked += count
                if state != part.variable.states[-1]:
                    typed = tuple(" ".join(each.split()) for each in answers.get(part.id) or [])
                    mistakes.wrong[typed if part.id in answers else None, state] += count
    return sorted(
        (each for each in found.values() if each.wrong),
        key=lambda each: (-each.missed, each.task.id),
    )
