"""Jobs as rows with leases."""

import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import connection
from django.utils import timezone

from cat_app.jobs import queue as jobs
from cat_app.jobs.models import Job
from cat_app.jobs.queue import JobKind, Outcome, TryLater, cancel, enqueue
from cat_app.jobs.running import claim, claimable, do_periodic_work, perform, sweep, take_up
from tests.servers import Installation, wait_for


@pytest.fixture
def job(db, monkeypatch):
    """A job that does whatever the test puts in `job.work`."""
    kind = JobKind(lambda *given: made.work(*given), most_tries=2, temporary_files=("upload",))
    monkeypatch.setitem(jobs.KINDS, "test", kind)
    made = enqueue("test", "A test", {}, files={"upload": b"1", "kept": b"2"})
    return made


def lease_lapses():
    Job.objects.update(not_before=timezone.now() - timedelta(seconds=1))


def test_a_lease_is_exclusive_until_it_lapses_and_only_its_holder_records(job):
    job.work = lambda job, progress: Outcome({"try": job.tries})
    first = claim(job.pk)
    assert claim(job.pk) is None
    lease_lapses()
    second = claim(job.pk)
    perform(first)
    assert Job.objects.get().status == "running"
    perform(second)
    assert Job.objects.values_list("status", "result").get() == ("done", {"try": 2})
    assert job.files.get().name == "kept"


def assert_its_lease_is_kept():
    """Even once it has lapsed, as in an outage, the worker renews it and starts no second try."""
    lease_lapses()
    lapsed = timezone.now()
    sweep()
    wait_for(lambda: Job.objects.get().not_before > lapsed)
    assert Job.objects.values_list("status", "tries").get() == ("running", 1)


def test_a_long_job_whose_process_is_slow_to_start_loses_no_try(
    transactional_db, settings, monkeypatch
):
    settings.JOB_LEASE, children, start = timedelta(seconds=0.3), [], subprocess.Popen

    def start_slowly(command, **options):
        children.append(start([sys.executable, "-c", "import time; time.sleep(900)"], **options))
        return children[-1]

    monkeypatch.setattr(subprocess, "Popen", start_slowly)
    job = Job.objects.create(kind="simulate", parameters={})
    try:
        take_up(job.pk)
        assert_its_lease_is_kept()
    finally:
        for child in children:
            child.kill()
    assert wait_for(lambda: claim(job.pk)).tries == 2  # A process that dies does cost a try.


def test_a_short_job_that_outlasts_its_lease_loses_no_try(transactional_db, job, settings):
    settings.JOB_LEASE = timedelta(seconds=0.3)
    job.work = lambda job, progress: assert_its_lease_is_kept() or Outcome()
    take_up(job.pk)
    assert Job.objects.values_list("status", "tries").get() == ("done", 1)


def test_a_job_that_keeps_failing_waits_and_is_given_up(job):
    def fail(job, progress):
        raise TryLater("No answer.")

    job.work = fail
    for _ in range(2):
        perform(claim(job.pk))
        assert claim(job.pk) is None
        lease_lapses()
    assert job.files.count() == 2
    assert claim(job.pk) is None
    assert job.files.get().name == "kept"
    assert Job.objects.values_list("status", "message").get() == (
        "failed",
        "It was given up after 2 tries. No answer.",
    )


def test_workers_that_claim_at_once_keep_to_the_limit_on_long_jobs(transactional_db, settings):
    settings.LONG_JOBS_AT_ONCE, start = 2, Barrier(8)

    def claim_at_once(job):
        with closing(connection):
            connection.ensure_connection()
            start.wait()
            return claim(job.pk)

    for _ in range(5):
        Job.objects.all().delete()
        waiting = [Job.objects.create(kind="simulate", parameters={}) for _ in range(8)]
        with ThreadPoolExecutor(8) as pool:
            assert sum(map(bool, pool.map(claim_at_once, waiting))) == 2


def test_a_kind_that_this_worker_does_not_know_holds_up_no_other(job):
    newer = Job.objects.create(kind="from a newer version", parameters={})
    assert claim(newer.pk) is None and list(claimable()) == [job]


def test_a_frozen_broker_holds_up_no_request_and_is_tried_once_for_many_jobs(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        broker = f"redis://127.0.0.1:{silent.getsockname()[1]}/0"
        script = (
            "import faulthandler; from cat_app.jobs.queue import _announce\n"
            "faulthandler.dump_traceback_later(120, exit=True)\n"
            "for _ in range(5): _announce(Job())\n"
            "print('went on')"
        )
        done = Installation(tmp_path, CELERY_BROKER_URL=broker).manage("shell", "-c", script)
    assert done.stdout.endswith("went on\n")
    assert done.stderr.count("The broker took no message") == 1


def test_cancelling_stops_the_work(job):
    def work(job, progress):
        cancel(job)
        progress(0.5, "")
        pytest.fail("it went on")

    job.work = work
    perform(claim(job.pk))
    assert Job.objects.get().status == "cancelled"
    assert job.files.get().name == "kept"


def test_only_routine_jobs_that_ended_over_a_week_ago_are_pruned(db):
    def made(kind, status, days=None):
        finished = days and timezone.now() - timedelta(days=days)
        return Job.objects.create(kind=kind, status=status, finished=finished, parameters={})

    made("grade", "done", 8), made("grade", "failed", 8), made("teachers", "done", 8)
    kept = {made("grade", "done", 6), made("grade", "waiting"), made("grade", "running")}
    kept |= {made(kind, "done", 400) for kind in ("simulate", "calibrate", "rescore")}
    Job.objects.update(created=timezone.now() - timedelta(days=400))
    do_periodic_work()
    assert set(Job.objects.all()) == kept
