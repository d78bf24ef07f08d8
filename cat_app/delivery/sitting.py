"""An attempt with its release and history, and the lock under which it is changed.

A transaction that needs several locks takes them in this order, so that none waits for another
in a circle: a class, examinees by key, attempts by key, then an assessment's count of exposure.
Each is a `no_key` lock, which does not hold up another transaction's check of a foreign key.
SQLite has no row locks. There, a transaction holds the one write lock from its start.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils.translation import gettext as _

from cat_app.classes.models import Examinee
from cat_app.core.errors import Refused
from cat_app.delivery.evidence import Start, result_of
from cat_app.delivery.history import Step, steps_of
from cat_app.delivery.models import Attempt
from itembank.bank.compiler import CompiledTask
from itembank.releases.opening import OpenRelease, open_release

# Sent with `attempt`, while its lock is held, when it finishes or a finished one changes.
result_changed = Signal()


@dataclass
class Sitting:
    """Change one only inside `locked`. One from `Sitting.of` is for reading."""

    attempt: Attempt
    release: OpenRelease
    steps: list[Step]

    @classmethod
    def of(cls, attempt: Attempt) -> "Sitting":
        return cls(attempt, open_release(attempt.scored_by_id), steps_of(attempt.pk))

    @cached_property
    def start(self) -> Start:
        return Start.of(self.release, self.attempt.starting_belief)

    def rescore(self) -> None:
        """Work out the attempt's result from its steps as they are now. The caller stores it."""
        self.attempt.result = result_of(self.release, self.steps, self.attempt.starting_belief)

    @property
    def current(self) -> Step | None:
        """The presentation that awaits an answer."""
        waiting = not self.attempt.finished and self.steps and self.steps[-1].is_open
        return self.steps[-1] if waiting else None

    @property
    def interrupted(self) -> Step | None:
        """The task that was on the screen when the test was cut short, unless a rater has it."""
        step = self.steps[-1] if self.attempt.was_cut_short and self.steps else None
        is_unsent = step and step.task and (step.is_open or step.from_draft) and not step.is_rated
        return step if is_unsent else None

    def number_of(self, step: Step) -> int:
        """The question's number as the examinee saw it, on the screen or on the printed form."""
        if self.attempt.on_paper:
            return self.release.number_on_paper(step.task)
        return sum(bool(each.task) for each in self.steps if each.position <= step.position)

    def step_at(self, position: int) -> Step | None:
        return next((step for step in self.steps if step.position == position), None)

    def task_at(self, position: int) -> CompiledTask | None:
        """The task that awaits an answer, if it is the one at this position."""
        step = self.current
        is_task_here = step and step.task and step.position == position
        return self.release.tasks[step.task] if step and is_task_here else None


@contextmanager
def locked(attempt_id: UUID) -> Iterator[Sitting]:
    """Two requests for one attempt take turns, and the second sees what the first did."""
    with transaction.atomic():
        attempts = Attempt.objects.select_for_update(of=["self"], no_key=True)
        attempt = attempts.select_related("assignment", "examinee").get(pk=attempt_id)
        # If the attempt was moved to another pupil while this waited, PostgreSQL joins no pupil.
        if attempt.examinee_id and not attempt.examinee:
            attempt.refresh_from_db(fields=["examinee"])
        yield Sitting.of(attempt)


@contextmanager
def locked_with_examinee(attempt_id: UUID, *others: int) -> Iterator[Sitting]:
    """For a change that depends on the pupil's other attempts, or on those of `others`."""
    with transaction.atomic():
        owner = Attempt.objects.values_list("examinee", flat=True).get(pk=attempt_id)
        if not set(others) <= set(lock_examinees([owner, *others])):
            raise Refused(_("This pupil has been erased."))
        with locked(attempt_id) as sitting:
            yield sitting


def store(attempt: Attempt, *fields: str) -> None:
    """Save these fields of a locked attempt."""
    attempt.save(update_fields=fields)
    if attempt.finished:
        result_changed.send(Attempt, attempt=attempt)


def lock_examinees(keys: Iterable[int]) -> list[int]:
    """Until the transaction ends, nobody else can start or move an attempt for these examinees.

    Gives the keys of those who still exist.
    """
    examinees = Examinee.objects.select_for_update(no_key=True).filter(pk__in=keys)
    return list(examinees.order_by("pk").values_list("pk", flat=True))


@transaction.atomic
def delete_attempts(attempts: QuerySet[Attempt]) -> None:
    """They are locked first, so that no answer adds rows while theirs are being deleted."""
    list(attempts.select_for_update(of=["self"], no_key=True).order_by("pk").values_list("pk"))
    attempts.delete()
