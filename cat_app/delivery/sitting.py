"""One answer's way through the four processes: present, identify, accumulate, select."""

from collections.abc import Iterator, Mapping, Sequence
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
from cat_app.delivery.lookups import Lookup
from cat_app.delivery.models import Attempt, Presentation, Response
from cat_app.delivery.selecting import select
from cat_app.delivery.statements import Statement, insert, run, update
from itembank import limits
from itembank.bank.compiler import CompiledTask
from itembank.questions.base import UnreadableAnswer
from itembank.releases import OpenRelease, open_release
from itembank.showing import Answers, Typed, arrange, read_answers, state_of

TIME_LIMIT, ENDED_BY_TEACHER, ON_PAPER = "time_limit", "ended_by_teacher", "on_paper"
_MOVING = ("last_active", "relaxed", "answered", "draft", "result")
_ENDING = ("finished", "stop_reason", "paused")
_LOCK = Lookup(
    lambda pk: (
        Attempt.objects.select_for_update(of=["self"])
        .select_related("assignment", "examinee")
        .defer("result")
        .filter(pk=pk)
        .order_by()
    ),
    UUID,
)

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
        if not (attempt := _LOCK.first(attempt_id)):
            raise Attempt.DoesNotExist
        # If another request has just moved the attempt, the joined row is stale, and so null.
        if attempt.examinee_id and not Attempt.examinee.field.get_cached_value(attempt):
            attempt.refresh_from_db(fields=["examinee"])
        yield Sitting.of(attempt)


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
    advance(sitting, _respond(sitting, step, answers))


def submit_states(sitting: Sitting, position: int, states: Mapping[str, str]) -> None:
    """For a game or simulator that marks its own tasks."""
    if step := _accepting(sitting, position):
        advance(sitting, _respond(sitting, step, {}, states))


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


def advance(sitting: Sitting, *unsent: Statement) -> None:
    """Absorb every mark so far, then present what comes next or finish.

    The `unsent` statements go to the database together with those that this makes.
    """
    attempt, release, steps = sitting.attempt, sitting.release, sitting.steps
    evidence = evidence_of(release, steps)
    belief = belief_from(release, evidence)
    following = select(release, attempt, steps, evidence, belief)
    attempt.result, attempt.last_active = result_from(release, evidence, belief), timezone.now()
    attempt.relaxed |= following.relaxed
    if following.stop:
        attempt.finished, attempt.stop_reason = attempt.last_active, following.stop
        store(attempt, *_MOVING, *_ENDING, after=unsent)
        return
    position, task = len(steps) + 1, release.tasks.get(following.task)
    orders = arrange(task, Random(attempt.seed + position)) if task else {}
    step = Step(0, position, following.task, following.lesson, orders, following.reason)
    presenting = insert(Presentation, step.presentation(attempt))
    [[step.pk]] = run([*unsent, update(attempt, _MOVING), presenting])
    steps.append(step)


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
        run([_respond(sitting, step, answers, from_draft=True)])
        attempt.result = result_of(sitting.release, sitting.steps)
    attempt.finished, attempt.stop_reason = max(when or timezone.now(), attempt.started), reason
    attempt.paused = None
    store(attempt, *_MOVING, *_ENDING)


def store(attempt: Attempt, *fields: str, after: Sequence[Statement] = ()) -> None:
    run([*after, update(attempt, fields)])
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
) -> Statement:
    parts = sitting.release.tasks[step.task].parts if step.task else ()
    states = {part.id: state_of(part, answers[part.id]) for part in parts if part.id in answers}
    step.marks = [
        {"part": part, "state": state} for part, state in {**states, **given}.items() if state
    ]
    step.answers, step.from_draft = answers, from_draft
    sitting.attempt.answered += bool(step.task)
    sitting.attempt.draft = None
    return insert(Response, step.response() | {"for_raters": None in states.values()})
