"""A simulated pupil, who knows part of a course and answers as a real one does."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from random import Random

from cat_app.classes.models import Examinee
from cat_app.delivery.answering import submit, take_hint
from cat_app.delivery.models import Presentation, Response
from cat_app.delivery.sitting import Sitting, store
from itembank.bank.answers import UnreadableParts
from itembank.bank.compiler import CompiledTask
from itembank.questions.base import Answer, Question
from itembank.questions.choice import Choice
from itembank.questions.typed import TypedQuestion
from itembank.releases.opening import OpenRelease

_SECONDS = (15, 60)  # The least and most that an answer takes.
_SLIP, _LUCK = 0.08, 0.06
_HOLDS_MISCONCEPTION, _TAKES_HINT = 0.6, 0.3
# Standard deviations, in stages: of pupils in a class, and of one pupil's strands and skills.
_PUPILS, _STRANDS, _SKILLS = 0.6, 0.3, 0.35


class SimulatedPupil:
    """What they know depends only on their name, so a job that starts again finds them the same."""

    def __init__(self, examinee: Examinee, course: OpenRelease, stage: float) -> None:
        self.examinee, self._specs, self._rng = examinee, course.skills, Random(examinee.name)
        level = self._rng.gauss(stage, _PUPILS)
        self.known: set[str] = set()
        for strand in course.course.strands:
            reach = self._rng.gauss(level, _STRANDS)
            for skill in (course.course.skills[at] for at in strand.members):
                if (skill.stage or 0) + 0.5 < self._rng.gauss(reach, _SKILLS):
                    self.known.add(skill.id)

    def learn(self, skills: Iterable[str], chance: float) -> None:
        """The chance is halved for a skill whose prerequisites they lack."""
        for id in skills:
            is_ready = self.known.issuperset(self._specs[id].prerequisites)
            if self._rng.random() < (chance if is_ready else chance / 2):
                self.known.add(id)

    def finish(self, sitting: Sitting, when: datetime) -> None:
        """Answer to the end, and date it all as if it had begun at `when`."""
        attempt, rng = sitting.attempt, Random(f"{self.examinee.name} {sitting.attempt.seed}")
        attempt.started = when
        while step := sitting.current:
            seconds = rng.uniform(*_SECONDS)
            if task := sitting.task_at(step.position):
                self._answer(sitting, task, rng, seconds)
            else:
                submit(sitting, step.position, {})
            Presentation.objects.filter(pk=step.pk).update(shown=when)
            when += timedelta(seconds=seconds)
            Response.objects.filter(pk=step.pk).update(received=when)
        attempt.finished = attempt.last_active = when
        store(attempt, "started", "finished", "last_active")

    def _answer(self, sitting: Sitting, task: CompiledTask, rng: Random, seconds: float) -> None:
        step, knows = sitting.steps[-1], self.known.issuperset(task.skills)
        if sitting.attempt.is_practice and not knows and rng.random() < _TAKES_HINT:
            take_hint(sitting, step.position)
        is_right, typed = rng.random() < (1 - _SLIP if knows else _LUCK), {}
        for part in task.parts:
            question = part.question
            answer = question.right_answer() if is_right else self._wrong_answer(question, rng)
            if answer:
                typed[part.id] = question.as_typed(answer, step.orders.get(part.id, []))
        with suppress(UnreadableParts):
            return submit(sitting, step.position, typed, seconds=seconds)
        submit(sitting, step.position, {}, give_up=True, seconds=seconds)

    def _wrong_answer(self, question: Question, rng: Random) -> Answer | None:
        """That of a misconception which they hold wherever it can arise. None is "I don't know"."""
        foreseen = []
        if isinstance(question, TypedQuestion):
            foreseen = [(each.state, each.text) for each in question.wrong_answers]
        elif isinstance(question, Choice):
            foreseen = [(each.state, str(at)) for at, each in enumerate(question.options)]
        for name, text in foreseen:
            if name and Random(f"{self.examinee.name} {name}").random() < _HOLDS_MISCONCEPTION:
                return [text]
        return question.wrong_answer() if rng.random() < 0.3 else None
