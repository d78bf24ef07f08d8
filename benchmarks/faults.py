"""Under load, kill a web process, a worker, Redis and PostgreSQL in turn, and count the losses."""

import asyncio
import json
import os
import signal
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.examinees import Examinee, Failed, examinees
from benchmarks.harness import show
from benchmarks.load import seeded, sign_in
from benchmarks.servers import Installation, Process, postgresql, redis, wait_for

_OUTAGE_SECONDS = 4


def main() -> None:
    show("Faults under load, 200 examinees", ["Check", "Result"], drill(200).items())


def drill(pupils: int) -> dict[str, int]:
    with (
        TemporaryDirectory() as name,
        postgresql() as (database, url),
        redis(Path(name)) as (broker, broker_url),
    ):
        site = Installation(
            Path(name), url, CELERY_BROKER_URL=broker_url, CENTIBAN_JOB_LEASE_SECONDS="4"
        )
        try:
            site.manage("upgrade")
            hall = examinees(site.port, seeded(site, f"print_codes({pupils})"))
            found = asyncio.run(_under_load(site, hall, broker, database))
            unfinished = "print(Job.objects.filter(status__in=['waiting', 'running']).count())"
            wait_for(lambda: site.python(unfinished) == "0")
            return found | _audit(site, hall)
        finally:
            site.kill()


async def _under_load(
    site: Installation, hall: list[Examinee], broker: Process, database: Process
) -> dict[str, int]:
    web, worker = site.gunicorn(), site.worker()
    await sign_in(hall)
    over, retries = asyncio.Event(), 0

    def answers() -> int:
        return sum(len(each.acknowledged) for each in hall)

    async def sit(examinee: Examinee) -> None:
        """As the page does, send the same answer again until it is acknowledged."""
        nonlocal retries
        while not over.is_set():
            await asyncio.sleep(examinee.rng.random() * len(hall) / 50)
            try:
                await examinee.answer()
            except Failed:
                retries += 1

    async def outage(
        kill: Callable[[], object], restart: Callable[[], object], least_answers: int = 0
    ) -> int:
        """With a job running when it strikes. Gives the answers accepted meanwhile."""
        await asyncio.to_thread(seeded, site, "simulate(wait_for_start=True)")
        kill()
        before = answers()
        await asyncio.sleep(_OUTAGE_SECONDS)
        await asyncio.to_thread(wait_for, lambda: answers() - before >= least_answers)
        during = answers() - before
        await asyncio.to_thread(restart)
        return during

    def ask_for_a_job_then_restart() -> None:
        seeded(site, "simulate()")
        broker.start()

    sittings = [asyncio.create_task(sit(each)) for each in hall]
    await outage(lambda: os.kill(web.children()[0], signal.SIGKILL), lambda: None)
    await outage(web.kill, web.start)
    await outage(worker.kill, worker.start)
    without_redis = await outage(broker.kill, ask_for_a_job_then_restart, least_answers=1)
    await outage(database.kill, database.start)
    over.set()
    await asyncio.gather(*sittings)
    resumed = await asyncio.gather(*(each.answer() for each in hall), return_exceptions=True)
    return {
        "Answers acknowledged": answers(),
        "Posts that had to be sent again": retries,
        "Answers accepted while Redis was down": without_redis,
        "Examinees who could not go on": sum(isinstance(each, Exception) for each in resumed),
    }


def _audit(site: Installation, hall: list[Examinee]) -> dict[str, int]:
    rows, jobs = json.loads(" ".join(seeded(site, "print_what_is_stored()")))
    stored = {(attempt, position): answers["answer"][0] for attempt, position, answers in rows}
    acknowledged = {place: typed for each in hall for place, typed in each.acknowledged.items()}
    unfinished = [
        f"Job {number} ({kind}) is {status} after {tries} tries: {message}"
        for number, (kind, status, tries, message) in enumerate(jobs, start=1)
        if status != "done"
    ]
    return {
        "Acknowledged answers missing or altered": len(acknowledged.items() - stored.items()),
        "Answers stored twice, or never acknowledged": len(rows)
        - len(stored.keys() & acknowledged.keys()),
        "Jobs asked for": len(jobs),
        "Jobs that did not finish": len(unfinished),
        **dict.fromkeys(unfinished, 1),
    }
