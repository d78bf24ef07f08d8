"""When a bank learns: as the evidence grows, or when an author asks or chooses other values."""

from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from cat_app.delivery.models import HAS_RESULT, TRUSTED, Attempt, Kind
from cat_app.jobs.models import UNFINISHED, Job, Status
from cat_app.jobs.queue import enqueue
from itembank.models import ItemBank, Learning, Release
from itembank.releases.publishing import lock_bank

KIND = "learn"
# Evidence has grown enough when it gains a class, and half as much again as there was.
A_CLASS, GROWTH = 20, 0.5
# However much there is, the record is brought up to date, and a step is made, after so many more.
BETWEEN_RECORDS, BETWEEN_STEPS = 200, 5_000
# A job waits until nobody has answered for a while, but a busy server may never be that quiet.
_QUIET, _LONGEST_WAIT = timedelta(minutes=3), timedelta(hours=1)


def finished_attempts(bank: ItemBank) -> QuerySet[Attempt]:
    """Not those at a deleted bank that had the same id."""
    return Attempt.objects.filter(HAS_RESULT, TRUSTED, kind=Kind.REAL, scored_by__bank=bank)


def grown_at(bank: ItemBank, since: datetime | None, most: int) -> datetime | None:
    """When enough attempts had finished after `since`, if they have. `most` is always enough."""
    new, needed = finished_attempts(bank), A_CLASS
    if since:
        new = new.filter(finished__gt=since)
    times = list(new.order_by("finished").values_list("finished", flat=True)[:most])
    if since and len(times) >= needed:
        earlier = finished_attempts(bank).filter(finished__lte=since).count()
        needed = min(max(round(GROWTH * earlier), A_CLASS), most)
    return times[needed - 1] if len(times) >= needed else None


def jobs_of(bank: ItemBank) -> QuerySet[Job]:
    return Job.objects.filter(kind=KIND, parameters__bank=bank.pk).defer("report")


def queue_due_learning() -> None:
    """The workers call this, so finishing a test costs nothing more."""
    for bank in ItemBank.objects.filter(pk__in=Release.objects.current().values("bank")):
        checked = _checked(bank)
        grown = grown_at(bank, checked, BETWEEN_RECORDS)
        if not grown or (grown > timezone.now() - _LONGEST_WAIT and _is_being_sat(bank)):
            continue
        with transaction.atomic():
            lock_bank(bank.pk)
            is_busy = jobs_of(bank).filter(status__in=UNFINISHED).exists()
            if not is_busy and _checked(bank) == checked:  # Another worker may have been quicker.
                # Noted now, so that a job which fails or is cancelled is not asked for again.
                Learning.objects.update_or_create(bank=bank, defaults={"checked": timezone.now()})
                enqueue(KIND, f"Learning by {bank}", {"bank": bank.pk, "work": "as_due"})


@transaction.atomic
def learn_now(bank: ItemBank, user: Any) -> Job:
    lock_bank(bank.pk)
    waiting = jobs_of(bank).filter(status=Status.WAITING, parameters__work="refit").first()
    return waiting or enqueue(KIND, f"Learning by {bank}", {"bank": bank.pk, "work": "refit"}, user)


@transaction.atomic
def choose(bank: ItemBank, user: Any, **choices: Any) -> None:
    """Set fields of the bank's `Learning`. A job that is under way will not overrule them, and
    no other step is made until the evidence has grown again.
    """
    lock_bank(bank.pk)
    Learning.objects.update_or_create(bank=bank, defaults=choices | {"chosen": timezone.now()})
    if "step" in choices:
        enqueue(KIND, f"Change of values for {bank}", {"bank": bank.pk, "work": "renew"}, user)


def _checked(bank: ItemBank) -> datetime | None:
    return Learning.objects.filter(bank=bank).values_list("checked", flat=True).first()


def _is_being_sat(bank: ItemBank) -> bool:
    running = Attempt.objects.filter(kind=Kind.REAL, scored_by__bank=bank, finished=None)
    return running.filter(last_active__gt=timezone.now() - _QUIET).exists()
