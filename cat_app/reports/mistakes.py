"""Each task's common wrong answers in one class, and the misconceptions that they show."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Subquery
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from cat_app.classes.models import Assignment, Examinee
from cat_app.delivery.models import HAS_RESULT, Response
from itembank.bank.compiler import CompiledTask, Part
from itembank.bank.reasons import reason_for
from itembank.bank.rushing import could_be_guess
from itembank.markup.html import Images
from itembank.releases.opening import OpenRelease, open_release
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

    @property
    def causes_say_more(self) -> bool:
        """Whether one is spread over several answers, or is missing from the common ones."""
        return not {(remark, count) for _, count, remark in self.common}.issuperset(self.causes)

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


@dataclass(frozen=True)
class SharedMisconception:
    name: str
    pupils: list[Examinee]
    tasks: int  # How many different tasks showed it.


def wrong_answers(assignment: Assignment) -> list[Mistakes]:
    """The parts most often got wrong come first. A retake counts once it is finished."""
    release = open_release(assignment.release_id)
    found: dict[tuple[str, str], Mistakes] = {}
    for task, part, state, answers, count in _marks(release, _responses(assignment), Count("pk")):
        mistakes = found.setdefault((task.id, part.id), Mistakes(task, part, release.images))
        mistakes.asked += count
        if state != part.variable.states[-1]:
            typed = tuple(" ".join(each.split()) for each in answers.get(part.id) or [])
            mistakes.wrong[typed if part.id in answers else None, state] += count
    return sorted(
        (each for each in found.values() if each.wrong),
        key=lambda each: (-each.missed, each.task.id),
    )


def shared_misconceptions(
    assignment: Assignment, mistakes: Sequence[Mistakes]
) -> list[SharedMisconception]:
    """By name, across all tasks, and the commonest first. A pupil counts once for each."""
    ids = {m.task.id for m in mistakes if any(_is_named(m.part, state) for _, state in m.wrong)}
    if not ids:
        return []
    release = open_release(assignment.release_id)
    responses = _responses(assignment).filter(presentation__task__in=ids)
    pupils, tasks = defaultdict(set), defaultdict(set)
    for task, part, state, _, pupil in _marks(
        release, responses, F("presentation__attempt__examinee")
    ):
        if _is_named(part, state):
            pupils[state].add(pupil)
            tasks[state].add(task.id)
    everyone = list(Examinee.objects.filter(classes=assignment.school_class_id))
    return [
        SharedMisconception(name, [p for p in everyone if p.pk in pupils[name]], len(tasks[name]))
        for name in sorted(pupils, key=lambda name: (-len(pupils[name]), name))
    ]


def _is_named(part: Part, state: str) -> bool:
    return bool(part.spec.question) and state in part.question.misconceptions


def _responses(assignment: Assignment) -> QuerySet[Response]:
    results = assignment.attempts.filter(HAS_RESULT, examinee=OuterRef("examinee"))
    counts = Q(pk=Subquery(results.reverse().values("pk")[:1]))
    attempts = assignment.attempts.filter(
        counts | Q(~Exists(results), finished=None), examinee__classes=assignment.school_class_id
    )
    return Response.objects.filter(presentation__attempt__in=attempts)


def _marks(
    release: OpenRelease, responses: QuerySet[Response], extra: Count | F
) -> Iterator[tuple[CompiledTask, Part, str, Any, int]]:
    """Each mark that counts, with the response's answers and the value of `extra`."""
    rows = responses.values_list("presentation__task", "answers", "marks", "too_fast")
    for id, answers, marks, too_fast, value in rows.annotate(extra=extra).order_by():
        states = {mark["part"]: mark["state"] for mark in marks}
        if not id or id in release.voided:
            continue
        task = release.tasks[id]
        if too_fast and could_be_guess(task, states, answers):
            continue
        for part in task.parts:
            if (state := states.get(part.id)) and not part.needs_rater:
                yield task, part, state, answers, value
