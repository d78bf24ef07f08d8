"""Run jobs so that a crash loses none: claim a lease, renew it, and sweep for lapsed ones."""

import logging
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime, timedelta
from pathlib import Path
from threading import Event, Thread
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import close_old_connections, connection, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from cat_app.jobs.models import UNFINISHED, Job, Status
from cat_app.jobs.queue import (
    KINDS,
    PERIODIC_WORK,
    Outcome,
    TryLater,
    delete_temporary_files,
    prune,
)
from itembank.problems import BadInput
from scoring.errors import ModelError

logger = logging.getLogger(__name__)

_SWEEP_SECONDS, _PERIODIC_SECONDS, _PROGRESS_SECONDS = 3, 30, 0.5
_LONGEST_WAIT = timedelta(hours=6)

# The jobs that this process is doing, or has started a child for. It knows that they are alive,
# even if an outage or a busy machine has let their leases lapse.
_under_way: set[UUID] = set()


class LeaseLost(Exception):
    """The job was cancelled, or was thought dead and given to another worker."""


def claimable() -> QuerySet[Job]:
    due = Q(not_before=None) | Q(not_before__lte=timezone.now())
    # During an upgrade, a newer worker may know kinds that this one does not.
    known = Job.objects.filter(due, status__in=UNFINISHED, kind__in=list(KINDS))
    return known.exclude(pk__in=list(_under_way))


@transaction.atomic
def claim(job_id: str) -> Job | None:
    if not (job := claimable().filter(pk=job_id).first()):
        return None
    kind = KINDS[job.kind]
    unchanged = claimable().filter(pk=job_id, tries=job.tries)
    if job.tries >= kind.most_tries:
        message = f"It was given up after {job.tries} tries. {job.message}"
        unchanged.update(status=Status.FAILED, message=message, finished=timezone.now())
        delete_temporary_files(job.kind)
        return None
    if kind.long and not _has_room_for_a_long_job():
        return None
    job.tries += 1
    lease = {"status": Status.RUNNING, "tries": job.tries, "not_before": _end_of_a_new_lease()}
    return job if unchanged.update(**lease) else None


def take_up(job_id: str) -> None:
    """Claim the job, and keep its lease for as long as it runs, here or in a child process.

    A child is slow to start and has a low priority, so on a busy machine it could not keep its own.
    """
    close_old_connections()
    if not (job := claim(job_id)):
        return
    with ExitStack() as until_done:
        until_done.enter_context(_keeping_lease(job))
        if KINDS[job.kind].long:
            # The child stops when it finds that nobody reads its output any more.
            until_done.callback(_start_child(job).communicate)
            Thread(target=until_done.pop_all().close, daemon=True).start()
        else:
            perform(job)


def _start_child(job: Job) -> subprocess.Popen[bytes]:
    # -P keeps the current folder off the import path, where its files could shadow a library.
    command = [sys.executable, "-P", "-m", "cat_app", "perform_job", str(job.pk), str(job.tries)]
    paths = [str(Path(__file__).parents[2]), *filter(None, [os.environ.get("PYTHONPATH")])]
    # Centiban may be running from a clone that was never installed.
    variables = os.environ | {"PYTHONPATH": os.pathsep.join(paths)}
    return subprocess.Popen(
        command, env=variables, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE
    )


def perform(job: Job) -> None:
    """Do a claimed job. Nothing is recorded unless the lease is still this try's."""
    held = _held(job)
    reported = 0.0

    def progress(share: float, message: str) -> None:
        nonlocal reported
        if time.monotonic() - reported >= _PROGRESS_SECONDS:
            reported = time.monotonic()
            if not held.update(progress=share, message=message):
                raise LeaseLost

    ending: dict[str, Any] = {"status": Status.FAILED}
    outcome = Outcome()
    try:
        outcome = KINDS[job.kind].function(job, progress)
        ending = {"status": Status.DONE, "progress": 1, "message": ""}
    except LeaseLost:
        return
    except DatabaseError:
        logger.exception("Job %s lost the database, and will be run again", job.pk)
        return
    except TryLater as cause:
        wait = min(timedelta(seconds=2 * 3**job.tries), _LONGEST_WAIT)
        held.update(status=Status.WAITING, message=str(cause), not_before=timezone.now() + wait)
        return
    except (BadInput, ModelError) as error:
        ending["message"] = str(error)
    except Exception:
        logger.exception("Job %s failed", job.pk)
        ending["message"] = (
            "Something went wrong in Centiban itself. The server's log has the details."
        )
    with transaction.atomic():
        if held.update(
            **ending, finished=timezone.now(), result=outcome.result, report=outcome.report
        ):
            job.attach(outcome.files)
            delete_temporary_files(job.kind)
    logger.info("Job %s (%s) is %s", job.pk, job.kind, ending["status"])


def give_back(job: Job) -> None:
    """The next worker may take it up at once. Being stopped does not use up one of its tries."""
    _held(job).update(
        status=Status.WAITING, tries=job.tries - 1, not_before=None, progress=0, message=""
    )


def sweep() -> None:
    """Take up jobs whose message was lost, whose worker died, or whose time to retry has come."""
    for job_id in claimable().order_by("created").values_list("pk", flat=True):
        take_up(str(job_id))


def do_periodic_work() -> None:
    for work in [*PERIODIC_WORK, prune]:
        work()


def sweep_in_background() -> None:
    repeat_in_background(sweep, _SWEEP_SECONDS)
    repeat_in_background(do_periodic_work, _PERIODIC_SECONDS)


def repeat_in_background(work: Callable[[], None], seconds: float) -> None:
    Thread(target=_repeat, args=[work, seconds], daemon=True, name=work.__name__).start()


def _repeat(work: Callable[[], None], seconds: float) -> None:
    while True:
        try:
            close_old_connections()
            work()
        except (DatabaseError, OSError) as error:
            logger.warning("%s will be tried again: %s", work.__name__, error)
        except Exception:
            logger.exception("%s failed", work.__name__)
        time.sleep(seconds)


def _held(job: Job) -> QuerySet[Job]:
    """Its row, for as long as this try holds the lease."""
    return Job.objects.filter(pk=job.pk, tries=job.tries, status=Status.RUNNING)


def _has_room_for_a_long_job() -> bool:
    """Locks every unfinished long job, so that two workers cannot both take the last place."""
    kinds = [name for name, each in KINDS.items() if each.long]
    rivals = Job.objects.filter(kind__in=kinds, status__in=UNFINISHED)
    list(rivals.select_for_update().order_by("pk").values_list("pk"))
    running = rivals.filter(status=Status.RUNNING, not_before__gt=timezone.now())
    return running.count() < settings.LONG_JOBS_AT_ONCE


def _end_of_a_new_lease() -> datetime:
    return timezone.now() + settings.JOB_LEASE


@contextmanager
def _keeping_lease(job: Job) -> Iterator[None]:
    done = Event()

    def renew() -> None:
        while not done.wait(settings.JOB_LEASE.total_seconds() / 3):
            with suppress(DatabaseError):
                _held(job).update(not_before=_end_of_a_new_lease())
            connection.close()

    _under_way.add(job.pk)
    Thread(target=renew, daemon=True).start()
    try:
        yield
    finally:
        done.set()
        _under_way.discard(job.pk)
