"""The commands that start Centiban, on a laptop and in production."""

import asyncio
import shutil
import sys

import httpx
import pytest
from django.contrib.auth.models import User

from benchmarks import faults
from benchmarks.load import sign_in
from benchmarks.servers import redis
from cat_app.api.models import Token
from cat_app.jobs.models import Job
from itembank.models import Assessment, ItemBank
from tests.cat_app.installation.hall import hall_for
from tests.servers import POSTGRESQL, Installation, need, running, wait_for


def ask_for_a_simulation(site, examinees=10):
    token = Token.objects.issue(User.objects.get(), "Test")
    asked = {"assessments": [Assessment.objects.get().pk], "examinees": examinees}
    headers = {"Authorization": f"Bearer {token}"}
    address = f"{site.url}/api/v1/jobs/simulate/"
    httpx.post(address, json=asked, headers=headers, timeout=60).raise_for_status()


def job_status():
    return Job.objects.get().status


@pytest.mark.database
def test_start_needs_no_broker_and_finishes_a_job_that_a_crash_left(tmp_path, inside, settings_of):
    with running(tmp_path, "--no-demo", CENTIBAN_JOB_LEASE_SECONDS="2") as site, inside(site):
        assert list(site.passwords) == ["admin"]
        assert (settings_of(site)["DEBUG"], ItemBank.objects.count()) == (False, 0)
        # Whatever name a classroom's devices know this machine by.
        named = {"Host": "teachers-laptop:8000"}
        reply = httpx.get(f"{site.url}/health/", headers=named, timeout=60)
        assert reply.json()["database"] == "ok"
        hall_for(site, 1)
        ask_for_a_simulation(site)
        wait_for(lambda: job_status() != "waiting")
        site.kill()
        assert job_status() == "running"
        site.start()
        wait_for(lambda: job_status() == "done")
        assert site.log.count("password ") - site.log.count("changepassword ") == 1
        assert "cannot listen on" in site.manage("start", f"--port={site.port}", check=False).stderr
        assert wait_for(lambda: list(tmp_path.glob("data/daily-backups/*.zip")))


@pytest.mark.database
def test_a_long_job_stops_with_its_server_and_loses_no_try(inside, new):
    with inside(new):
        hall_for(new, 1)
        server = new.start().processes[0].process
        ask_for_a_simulation(new, examinees=100_000)
        wait_for(lambda: Job.objects.get().message)
        server.kill()  # Only the server, and not its children.
        wait_for(lambda: job_status() == "waiting")
        assert Job.objects.values_list("tries", "not_before").get() == (0, None)


@pytest.mark.database
def test_a_real_worker_takes_jobs_from_real_redis_behind_gunicorn(tmp_path, inside, new):
    need(shutil.which("redis-server") and sys.platform == "linux", "Redis")
    with redis(tmp_path) as (_, broker), inside(new):
        new.env |= {"CELERY_BROKER_URL": broker, "WEB_CONCURRENCY": "2"}
        [examinee] = hall_for(new, 1)
        new.gunicorn()
        worker = new.worker()
        asyncio.run(sign_in([examinee]))
        asyncio.run(examinee.answer())
        ask_for_a_simulation(new)
        wait_for(lambda: job_status() == "done")
        assert "Task run_job" in worker.log
        assert "Question 2" in examinee.browser.page


@pytest.mark.database
@pytest.mark.skipif(not POSTGRESQL, reason="it runs with the tests on PostgreSQL")
def test_no_acknowledged_answer_is_lost_when_each_server_is_killed():
    found = faults.drill(pupils=20)
    happened = ["Answers acknowledged", "Posts that had to be sent again", "Jobs asked for"]
    assert all(found.pop(name) for name in [*happened, "Answers accepted while Redis was down"])
    assert found == dict.fromkeys(found, 0)


def test_the_deployment_check_is_clean_behind_an_https_proxy(tmp_path):
    site = Installation(tmp_path, CENTIBAN_URL="https://tests.school.example")
    assert (
        "no issues (0 silenced)" in site.manage("check", "--deploy", "--fail-level=WARNING").stdout
    )


@pytest.mark.parametrize("address", ["tests.school.example", "https://school.example/tests"])
def test_an_address_that_cannot_be_served_is_refused_at_once(tmp_path, address):
    refusal = Installation(tmp_path, CENTIBAN_URL=address).manage("check", check=False).stderr
    assert "CENTIBAN_URL should be like" in refusal


def test_a_number_that_is_misspelt_is_refused_by_name(tmp_path):
    site = Installation(tmp_path, CENTIBAN_DAILY_BACKUPS="seven")
    assert site.manage("check", check=False).stderr.startswith("CENTIBAN_DAILY_BACKUPS should be")


def test_jobs_have_a_queue_of_their_own():
    from cat_app.celery import app

    assert list(app.amqp.queues) == ["centiban"]


def test_a_silent_postgresql_is_not_waited_for_without_end(tmp_path, settings_of):
    site = Installation(tmp_path, f"postgresql:///centiban?host={tmp_path}")
    assert settings_of(site)["DATABASES"]["default"]["OPTIONS"]["connect_timeout"] == 10
