"""One answer's way through the four processes: identify, accumulate, select, present.

Each function takes a `Sitting` whose lock is held.
"""

import logging
import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from random import Random

from django.db.models import QuerySet
from django.utils import timezone

from cat_app.delivery import clock
from cat_app.delivery.history import Step
from cat_app.delivery.models import LEFT, TIME_LIMIT, Attempt, Kind, Presentation, Response
from cat_app.delivery.rounds import hints_of, is_allowed
from cat_app.delivery.rushing import is_too_fast, rushing_in
from cat_app.delivery.selecting import Next, select
from cat_app.delivery.sitting import Sitting, locked, store
from itembank import limits
from itembank.bank.answers import Answers, Typed, arrange, read_answers, state_of
from itembank.questions.base import UnreadableAnswer

_CHANGED_BY_AN_ANSWER = ("last_active", "on_screen_since", "relaxed", "answered", "draft", "result")
# PostgreSQL stores neither a null character nor half a surrogate pair, and no page can show one.
_NOT_TEXT = re.compile(r"[\x00\ud800-\udfff]")

logger = logging.getLogger(__name__)


def submit(
    sitting: Sitting,
    position: int,
    typed: Typed,
    give_up: bool = False,
    seconds: float | None = None,
) -> None:
    """Answer the presentation at `position`. A repeat, or a post from a stale tab, does nothing.

    `seconds` is how long it took, if it was timed.
    Raises UnreadableParts, which costs the examinee nothing.
    """
    if not (step := _awaiting_answer(sitting, position)):
        # During a pause the work is kept for afterwards, and after the end, for the teacher.
        save_draft(sitting, position, typed)
        return
    answers = {}
    if step.task:
        task = sitting.release.tasks[step.task]
        answers = read_answers(task, step.orders, _only_text(typed), give_up)
    step.seconds = seconds
    step.too_fast = is_too_fast(sitting.release, sitting.steps, step)
    _store_response(sitting, step, answers)
    advance(sitting)


def submit_states(sitting: Sitting, position: int, states: Mapping[str, str]) -> None:
    """For a game or simulator that marks its own tasks."""
    if step := _awaiting_answer(sitting, position):
        _store_response(sitting, step, {}, states)
        advance(sitting)


def save_draft(sitting: Sitting, position: int, typed: Typed) -> None:
    """After the end, one that says something new of the interrupted task is a late answer.

    One that is only half typed is kept in case the test is reopened, but replaces no late answer.
    """
    attempt, interrupted = sitting.attempt, sitting.interrupted
    draft = {
        part: [value[: limits.OPEN_ANSWER_LENGTH + 1] for value in values[: limits.OPTIONS]]
        for part, values in _only_text(typed).items()
    }
    if sitting.task_at(position):
        attempt.draft, attempt.last_active = draft, timezone.now()
        store(attempt, "draft", "last_active")
    elif interrupted and interrupted.position == position and draft != attempt.draft:
        earlier, attempt.draft = attempt.draft, draft
        is_blank = not any(value.strip() for values in draft.values() for value in values)
        if not readable_draft(sitting, interrupted).items() <= (interrupted.answers or {}).items():
            attempt.late = timezone.now()
        elif is_blank or attempt.late:
            attempt.draft = earlier
            return
        store(attempt, "draft", "late")


def take_hint(sitting: Sitting, position: int, typed: Typed = {}) -> None:
    """Note that the pupil asked for the open task's hint, which only practice gives."""
    end_if_overdue(sitting)
    save_draft(sitting, position, typed)
    task, step = sitting.task_at(position), sitting.current
    if task and step and sitting.attempt.is_practice and hints_of(task):
        step.hinted = True
        Presentation.objects.filter(pk=step.pk).update(hinted=True)


def advance(sitting: Sitting, following: Next | None = None) -> None:
    """Absorb every mark so far, then present what comes next or finish."""
    attempt, following = sitting.attempt, following or select(sitting)
    attempt.result = following.result | rushing_in(sitting.release, sitting.steps)
    attempt.last_active = timezone.now()
    # Where feedback comes first, `start_timing` waits for the next task to be drawn.
    attempt.on_screen_since = None if attempt.has_feedback_after_each else attempt.last_active
    attempt.relaxed |= following.relaxed
    if following.stop:
        _finish(sitting, attempt.last_active, following.stop)
        return
    position = len(sitting.steps) + 1
    task = sitting.release.tasks.get(following.task)
    orders = arrange(task, Random(attempt.seed + position)) if task else {}
    step = Step(0, position, following.task, following.lesson, orders, following.reason)
    presentation = step.presentation(attempt)
    presentation.save(force_insert=True)
    step.pk = presentation.pk
    sitting.steps.append(step)
    store(attempt, *_CHANGED_BY_AN_ANSWER)


def start_timing(sitting: Sitting) -> None:
    """The open presentation is about to be drawn. A reload does not start its time again."""
    attempt = sitting.attempt
    if not attempt.on_screen_since:
        attempt.on_screen_since = timezone.now()
        store(attempt, "on_screen_since")


def end_if_overdue(sitting: Sitting) -> None:
    """End a test whose time is up, or practice that is no longer allowed.

    Whoever looks first does this; nothing is scheduled.
    """
    attempt = sitting.attempt
    if clock.is_overdue(attempt):
        end_early(sitting, TIME_LIMIT, clock.deadline(attempt))
    elif attempt.is_practice and not attempt.finished and not is_allowed(attempt):
        end_round(sitting)


def end_round(sitting: Sitting) -> None:
    """End it, if it is practice. What was typed and not sent is no answer."""
    attempt = sitting.attempt
    if attempt.is_practice and not attempt.finished:
        attempt.draft = None
        _finish(sitting, attempt.last_active, LEFT)


def end_rounds(attempts: QuerySet[Attempt]) -> None:
    """End those that are practice, so that their answers reach the record."""
    rounds = attempts.filter(kind=Kind.PRACTICE, finished=None)
    for pk in rounds.order_by("pk").values_list("pk", flat=True):
        with suppress(Attempt.DoesNotExist), locked(pk) as sitting:
            end_round(sitting)


def end_early(sitting: Sitting, reason: str, when: datetime | None = None) -> None:
    """What can be read of the draft counts. An untouched task carries no evidence."""
    if step := sitting.current:
        count_draft(sitting, step)
        _finish(sitting, max(when or timezone.now(), sitting.attempt.started), reason)


def count_draft(sitting: Sitting, step: Step) -> None:
    """The caller stores the attempt."""
    if answers := readable_draft(sitting, step):
        _store_response(sitting, step, answers, from_draft=True)
        sitting.rescore()


def take_back_draft(sitting: Sitting, step: Step) -> None:
    """Undo `count_draft`, since what was never sent may be half typed. The caller stores it."""
    if not step.from_draft:
        return
    attempt, parts = sitting.attempt, sitting.release.tasks[step.task].parts
    counted = {
        part.id: part.question.as_typed(answer or [], step.orders.get(part.id, []))
        for part in parts
        if (answer := (step.answers or {}).get(part.id))
    }
    attempt.draft = counted | (attempt.draft or {})  # Anything still in the draft came later.
    Response.objects.filter(pk=step.pk).delete()
    step.answers = step.marks = step.from_draft = None
    attempt.answered -= 1
    sitting.rescore()


def readable_draft(sitting: Sitting, step: Step) -> Answers:
    """Other people's pages end overdue attempts, so a fault in marking must stop here."""
    draft, answers = _only_text(sitting.attempt.draft or {}), Answers()
    for part in sitting.release.tasks[step.task].parts if step.task and draft else []:
        try:
            answer = part.question.read_draft(draft.get(part.id, []), step.orders.get(part.id, []))
            state_of(part, answer)
        except UnreadableAnswer:
            continue
        except Exception:
            logger.exception("The draft of attempt %s could not be marked.", sitting.attempt.pk)
        else:
            answers[part.id] = answer
    return answers


def _only_text(typed: Typed) -> Typed:
    return {part: [_NOT_TEXT.sub("", each) for each in values] for part, values in typed.items()}


def _finish(sitting: Sitting, when: datetime, reason: str) -> None:
    attempt = sitting.attempt
    attempt.finished, attempt.stop_reason, attempt.paused = when, reason, None
    if attempt.is_practice:  # Rounds are many, and only a test's is read again, by calibration.
        attempt.seen = b""
    store(attempt, *_CHANGED_BY_AN_ANSWER, "finished", "stop_reason", "paused", "seen")


def _awaiting_answer(sitting: Sitting, position: int) -> Step | None:
    end_if_overdue(sitting)
    step = sitting.current
    return step if step and step.position == position and not sitting.attempt.paused else None


def _store_response(
    sitting: Sitting,
    step: Step,
    answers: Answers,
    given: Mapping[str, str] = {},
    from_draft: bool = False,
) -> None:
    """Mark the answers. `given` holds the states of parts that were marked elsewhere."""
    parts = sitting.release.tasks[step.task].parts if step.task else ()
    states = {part.id: state_of(part, answers[part.id]) for part in parts if part.id in answers}
    step.marks = [
        {"part": part, "state": state} for part, state in {**states, **given}.items() if state
    ]
    step.answers, step.from_draft = answers, from_draft
    step.response(for_raters=None in states.values()).save(force_insert=True)
    sitting.attempt.answered += bool(step.task)
    # Parts of a draft that were not marked are kept, in case the test is reopened.
    unmarked = {id: each for id, each in (sitting.attempt.draft or {}).items() if id not in answers}
    sitting.attempt.draft = unmarked if from_draft and unmarked else None
