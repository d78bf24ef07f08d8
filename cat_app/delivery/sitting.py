"""One answer's way through the four processes: present, identify, accumulate, select."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from random import Random
from uuid import UUID

from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone

from cat_app.delivery import clock
from cat_app.delivery.evidence import belief_from, evidence_of, result_from, result_of
from cat_app.delivery.history import Step, steps_of
from cat_app.delivery.locking import lock
from cat_app.delivery.models import Attempt
from cat_app.delivery.selecting import select
from cat_app.delivery.statements import insert, update
from itembank import limits
from itembank.bank.compiler import CompiledTask
from itembank.questions.base import UnreadableAnswer
from itembank.releases import OpenRelease, open_release
from itembank.showing import Answers, Typed, arrange, read_answers, state_of

TIME_LIMIT, ENDED_BY_TEACHER, ON_PAPER = "time_limit", "ended_by_teacher", "on_paper"
_MOVING = ["last_active", "finished", "stop_reason", "relaxed", "answered", "draft", "result"]

# Sent with `attempt`, inside its transaction, when it finishes or a finished one changes.
result_changed = Signal()


@dataclass
class Sitting:
    """An attempt with its release and steps. Change one only while it is `locked`."""

    attempt: Attempt
    release: OpenRelease
    steps: list[Step]

    @classmethod
    def of(cls, attempt: Attempt) -> "Sitting":
        return cls(attempt, open_release(attempt.scored_by_id), steps_of(attempt.pk))

    @property
    def current(self) -> Step | None:
        """The presentation that awaits an answer."""
        waiting = not self.attempt.finished and self.steps and self.steps[-1].is_open
        return self.steps[-1] if waiting else None

    def task_at(self, position: int) -> CompiledTask | None:
        """The task that awaits an answer, if it is the one at this position."""
        step = self.current
        return (
            self.release.tasks[step.task]
            if step and step.task and step.position == position
            else None
        )


@contextmanager
def locked(attempt_id: UUID) -> Iterator[Sitting]:
    """Two requests for one attempt take turns, and the second sees what the first did."""
    with transaction.atomic():
        yield Sitting.of(lock(attempt_id))


def submit(sitting: Sitting, position: int, typed: Typed, give_up: bool = False) -> None:
    """Answer the presentation at `position`. A repeat, or a post from a stale tab, does nothing.

    Raises UnreadableParts, which costs the examinee nothing.
    """
    if not (step := _accepting(sitting, position)):
        save_draft(sitting, position, typed)  # During a pause, the work is kept for afterwards.
        return
    answers = {}
    if step.task:
        answers = read_answers(sitting.release.tasks[step.task], step.orders, typed, give_up)
    _respond(sitting, step, answers)
    advance(sitting)


def submit_states(sitting: Sitting, position: int, states: Mapping[str, str]) -> None:
    """For a game or simulator that marks its own tasks."""
    if step := _accepting(sitting, position):
        _respond(sitting, step, {}, states)
        advance(sitting)


def save_draft(sitting: Sitting, position: int, typed: Typed) -> None:
    if sitting.task_at(position):
        sitting.attempt.draft = {
            part: [
                value[: limits.OPEN_ANSWER_LENGTH + 1].replace("\x00", "")
                for value in values[: limits.OPTIONS]
            ]
            for part, values in typed.items()
        }
        sitting.attempt.last_active = timezone.now()
        store(sitting.attempt, "draft", "last_active")


def advance(sitting: Sitting) -> None:
    """Absorb every mark so far, then present what comes next or finish."""
    attempt, release, steps = sitting.attempt, sitting.release, sitting.steps
    evidence = evidence_of(release, steps)
    belief = belief_from(release, evidence)
    following = select(release, attempt, steps, evidence, belief)
    attempt.result, attempt.last_active = result_from(release, evidence, belief), timezone.now()
    attempt.relaxed |= following.relaxed
    if following.stop:
        attempt.finished, attempt.stop_reason = attempt.last_active, following.stop
    else:
        position, task = len(steps) + 1, release.tasks.get(following.task)
        orders = arrange(task, Random(attempt.seed + position)) if task else {}
        step = Step(0, position, following.task, following.lesson, orders, following.reason)
        presentation = step.presentation(attempt)
        insert(presentation)
        step.pk = presentation.pk
        steps.append(step)
    store(attempt, *_MOVING)


def settle(sitting: Sitting, grace: timedelta = clock.GRACE) -> None:
    """End the attempt if its time is up. Whoever looks first does this; nothing is scheduled."""
    if clock.is_overdue(sitting.attempt, grace):
        cut_short(sitting, TIME_LIMIT, clock.deadline(sitting.attempt))


def cut_short(sitting: Sitting, reason: str, when: datetime | None = None) -> None:
    """What can be read of the draft counts. An untouched task carries no evidence."""
    attempt, step = sitting.attempt, sitting.current
    if not step:
        return
    answers: Answers = {}
    for part in sitting.release.tasks[step.task].parts if step.task and attempt.draft else []:
        with suppress(UnreadableAnswer):
            typed = (attempt.draft or {}).get(part.id, [])
            answers[part.id] = part.question.read(typed, step.orders.get(part.id, []))
    if answers:
        _respond(sitting, step, answers, from_draft=True)
        attempt.result = result_of(sitting.release, sitting.steps)
    attempt.finished, attempt.stop_reason = max(when or timezone.now(), attempt.started), reason
    attempt.paused = None
    store(attempt, *_MOVING, "paused")


def store(attempt: Attempt, *fields: str) -> None:
    update(attempt, fields)
    if attempt.finished:
        result_changed.send(Attempt, attempt=attempt)


def _accepting(sitting: Sitting, position: int) -> Step | None:
    settle(sitting)
    step = sitting.current
    return step if step and step.position == position and not sitting.attempt.paused else None


def _respond(
    sitting: Sitting,
    step: Step,
    answers: Answers,
    given: Mapping[str, str] = {},
    from_draft: bool = False,
) -> None:
    parts = sitting.release.tasks[step.task].parts if step.task else ()
    states = {part.id: state_of(part, answers[part.id]) for part in parts if part.id in answers}
    step.marks = [
        {"part": part, "state": state} for part, state in {**states, **given}.items() if state
    ]
    step.answers, step.from_draft = answers, from_draft
    insert(step.response(for_raters=None in states.values()))
    sitting.attempt.answered += bool(step.task)
    sitting.attempt.draft = None
