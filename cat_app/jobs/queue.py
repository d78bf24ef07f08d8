"""Register kinds of job and periodic work, and ask for jobs. Apps register in their `ready`."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from django.core.cache import cache
from django.db import transaction
from django.utils import timezone

from cat_app.jobs.models import UNFINISHED, Job, JobFile, Status

logger = logging.getLogger(__name__)

_BROKER_IS_DOWN, _BROKER_RETRY_SECONDS = "broker-is-down", 30
_ROUTINE_KEPT_FOR, _PRUNED_AT_ONCE = timedelta(days=7), 500

# A job calls this with the share done and a few words. It raises if the job was cancelled.
ReportProgress = Callable[[float, str], None]


@dataclass(frozen=True)
class Outcome:
    result: dict[str, Any] = field(default_factory=dict)
    report: str = ""
    files: Mapping[str, bytes] = field(default_factory=dict)


@dataclass(frozen=True)
class JobKind:
    function: Callable[[Job, ReportProgress], Outcome]
    long: bool = False  # It runs in a process of its own, and can be cancelled.
    awaited: bool = False  # Someone is waiting for it, so its process keeps the usual priority.
    most_tries: int = 5
    routine: bool = False  # Nobody asks for it or reads its result, so it is deleted after a week.
    temporary_files: tuple[str, ...] = ()  # These are deleted when the job ends, however it ends.
    template: str = "jobs/job.html"  # Its page in the admin.


KINDS: dict[str, JobKind] = {}
# Every worker calls each of these about twice a minute.
PERIODIC_WORK: list[Callable[[], None]] = []


class TryLater(Exception):
    """Raised by a job when an outside service has failed, and may work next time."""


def enqueue(
    kind: str,
    title: str,
    parameters: dict[str, Any],
    owner: Any = None,
    files: Mapping[str, bytes] = {},
) -> Job:
    with transaction.atomic():
        job = Job.objects.create(kind=kind, title=title[:400], parameters=parameters, owner=owner)
        job.attach(files)
        transaction.on_commit(lambda: _announce(job))
    return job


@transaction.atomic
def cancel(job: Job) -> None:
    unfinished = Job.objects.filter(pk=job.pk, status__in=UNFINISHED)
    unfinished.update(status=Status.CANCELLED, finished=timezone.now())
    delete_temporary_files(job.kind)


def delete_temporary_files(kind: str) -> None:
    """Delete them from every job of this kind that has ended."""
    temporary = JobFile.objects.filter(job__kind=kind, name__in=KINDS[kind].temporary_files)
    temporary.exclude(job__status__in=UNFINISHED).delete()


def prune() -> None:
    """Delete old routine jobs, a few at a time, because on SQLite answers wait for each write."""
    kinds = [name for name, each in KINDS.items() if each.routine]
    old = Job.objects.filter(kind__in=kinds, finished__lt=timezone.now() - _ROUTINE_KEPT_FOR)
    if ids := list(old.order_by().values_list("pk", flat=True)[:_PRUNED_AT_ONCE]):
        Job.objects.filter(pk__in=ids).delete()


def _announce(job: Job) -> None:
    """Tell the workers, so that the job starts sooner. Their sweep would find it anyway."""
    # Imported late, so that commands which ask for no job do not wait for Celery to load.
    from kombu.exceptions import OperationalError

    from cat_app.celery import app

    if cache.get(_BROKER_IS_DOWN):
        return
    try:
        with app.connection_for_write() as broker:
            broker.ensure_connection(max_retries=0)
            app.send_task("run_job", [str(job.pk)], connection=broker)
    except OperationalError as error:
        # A frozen broker costs seconds each time, and one request may make a job for every pupil.
        cache.set(_BROKER_IS_DOWN, True, _BROKER_RETRY_SECONDS)
        logger.warning("The broker took no message, so jobs wait for a worker's sweep: %s", error)
