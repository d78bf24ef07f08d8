"""Exam day, over real HTTP. The server, the database and these examinees share the machine."""

import asyncio
import re
import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import requests
from django.urls import reverse

from benchmarks import banks
from benchmarks.examinees import Examinee, Failed, examinees
from benchmarks.harness import show
from benchmarks.servers import Installation, Process, postgresql, wait_for
from itembank.bank.schema import Bank
from itembank.formats.sheets.template import bank_workbook

_THINKING_SECONDS = 20
_AT_ONCE = 16
_SHARE_HELD = 0.6  # Of the rate at saturation, to show what a slower machine can hold.


def main() -> None:
    show("Load, on 42 skills and 1,000 tasks", ["Scenario", "Result"], _scenarios())


def seeded(site: Installation, call: str) -> list[str]:
    return site.python(f"from benchmarks import seeding; seeding.{call}").split()


def _scenarios() -> Iterator[tuple[str, str]]:
    with TemporaryDirectory() as folder, postgresql() as (_, database):
        site = Installation(Path(folder), database)
        try:
            site.manage("upgrade")
            yield from _in_production(site)
        finally:
            site.kill()
    with TemporaryDirectory() as folder:
        site = Installation(Path(folder)).start("--no-demo")
        try:
            yield from _on_sqlite(site)
        finally:
            site.kill()


def _in_production(site: Installation) -> Iterator[tuple[str, str]]:
    newcomers = examinees(site.port, seeded(site, "print_codes(1_000)"))
    web = site.gunicorn()

    seconds = asyncio.run(sign_in(newcomers))
    yield "1,000 examinees open the site, sign in and start", f"{seconds:.1f} s"
    yield (
        "Those 1,000, each saving a draft and answering every 20 s",
        asyncio.run(_paced(newcomers, rounds=2, drafts=True)),
    )
    others = examinees(site.port, seeded(site, "print_codes(4_000, under_way=True)"))
    asyncio.run(sign_in(others))
    hall = newcomers + others
    asyncio.run(sign_in(newcomers))  # So that their pages learn how many are now open.
    yield "5,000 examinees, each answering every 20 s", asyncio.run(_paced(hall))
    yield "At saturation", f"{asyncio.run(_saturation(hall)):.0f} answers a second"
    [stored] = seeded(site, "store_responses(1_000_000)")
    rate = asyncio.run(_saturation(hall))
    yield f"At saturation, with {int(stored):,} stored responses", f"{rate:.0f} answers a second"
    held = hall[-round(_SHARE_HELD * rate * _THINKING_SECONDS / 100) * 100 :]
    yield f"{len(held):,} examinees, at {_SHARE_HELD:.0%} of that", asyncio.run(_paced(held))
    yield "5,000 examinees, with those responses stored", asyncio.run(_paced(hall))
    seeded(site, "catch_up()")
    yield "The same, once PostgreSQL has vacuumed and written them", asyncio.run(_paced(hall))
    yield (
        "3,000 examinees, each also saving a draft of every answer",
        asyncio.run(_paced(hall[:3_000], drafts=True)),
    )
    yield "Largest web process", f"{_megabytes(web):.0f} MB"
    yield from _with_many_releases(site, web)


def _with_many_releases(site: Installation, web: Process) -> Iterator[tuple[str, str]]:
    hall: list[Examinee] = []
    for releases in (20, 200):
        more = f"print_codes_at_many_releases({releases - len(hall) // 5}, tasks=200)"
        hall += examinees(site.port, seeded(site, more))
        Random(0).shuffle(hall)
        asyncio.run(sign_in(hall))
        rate = asyncio.run(_saturation(hall))
        yield (
            f"At saturation, on {releases} different releases of 200 tasks",
            f"{rate:.0f} answers a second; largest web process {_megabytes(web):.0f} MB",
        )
    [pupil] = examinees(site.port, seeded(site, "print_code_with_many_tests(30)"))
    asyncio.run(pupil.sign_in())
    start = time.perf_counter()
    asyncio.run(pupil.browser.request("/me/"))
    yield "A lobby with 30 open tests", f"{1000 * (time.perf_counter() - start):.0f} ms"


def _on_sqlite(site: Installation) -> Iterator[tuple[str, str]]:
    hall = examinees(site.port, seeded(site, "print_codes(300, under_way=True)"))
    seeded(site, "store_responses(100_000)")
    asyncio.run(sign_in(hall))
    with ThreadPoolExecutor() as psychometrician:
        calibrating = psychometrician.submit(seeded, site, "calibrate(for_seconds=75)")
        wait_for(lambda: site.python("print(Job.objects.count())") != "0")
        result = asyncio.run(_paced(hall, drafts=True))
    statuses, locks = calibrating.result(), site.log.count("database is locked")
    yield (
        "300 examinees on SQLite, with drafts, while calibrations run one after another",
        f"{result}; {locks} locks; {statuses.count('done')} of {len(statuses)} jobs done",
    )
    sheet = bank_workbook(Bank.checked(banks.hierarchy(10_000)))
    with ThreadPoolExecutor() as author:
        authoring = author.submit(_upload_and_publish, site, sheet)
        result = asyncio.run(_paced(hall, rounds=1, drafts=True))
    yield (
        "The same, while an author uploads and publishes 10,000 tasks",
        f"{result}; {site.log.count('database is locked')} locks; {authoring.result()}",
    )


def _upload_and_publish(site: Installation, sheet: bytes) -> str:
    browser = requests.Session()
    browser.trust_env = False

    def post(path: str, form: dict[str, str], **options: Any) -> requests.Response:
        token = {"csrfmiddlewaretoken": browser.cookies["csrftoken"]}
        reply = browser.post(site.url + path, form | token, **options)
        reply.raise_for_status()
        return reply

    browser.get(site.url + reverse("admin:login"))
    post(reverse("admin:login"), {"username": "admin", "password": site.passwords["admin"]})
    upload, named = reverse("admin:itembank_itembank_upload_new"), {"name": "Large"}
    preview = post(upload, named, files={"uploads": ("bank.xlsx", sheet)})
    said = dict(re.findall(r'name="(batch|confirm)" value="(.*?)"', preview.text))
    confirmed = post(upload, named | said, allow_redirects=False)
    assessment = site.python("print(Assessment.objects.latest('pk').pk)")
    address = reverse("admin:itembank_assessment_publish", args=[assessment])
    published = post(address, {}, allow_redirects=False)
    assert confirmed.is_redirect and published.is_redirect
    replies = {"preview": preview, "confirm": confirmed, "publish": published}
    return ", ".join(
        f"{name} {each.elapsed.total_seconds():.1f} s" for name, each in replies.items()
    )


async def sign_in(hall: list[Examinee]) -> float:
    waiting, start = iter(hall), time.perf_counter()

    async def usher() -> None:
        for examinee in waiting:
            await examinee.sign_in()

    await asyncio.gather(*(usher() for _ in range(_AT_ONCE)))
    return time.perf_counter() - start


async def _paced(hall: list[Examinee], rounds: int = 3, drafts: bool = False) -> str:
    """Each answers at a random moment of every period, whether or not the server keeps up."""
    replies, errors, asked, start = [], [], [], time.perf_counter() + 0.5

    async def sit(examinee: Examinee) -> None:
        first = start + examinee.rng.random() * _THINKING_SECONDS
        for count in range(rounds):
            try:
                asked.append(await examinee.think_until(first + count * _THINKING_SECONDS))
                replies.append(await examinee.answer(drafts))
            except Failed as error:
                errors.append(error)

    await asyncio.gather(*map(sit, hall))
    median, slow = 1000 * np.quantile(replies, [0.5, 0.95])
    times = f"median {median:.0f} ms, 95th percentile {slow:.0f} ms"
    return f"{times}, {len(errors)} errors in {len(replies):,}; {sum(asked):,} status requests"


async def _saturation(hall: list[Examinee], seconds: float = 15) -> float:
    """Several examinees at a time answer without a pause, each giving way to the next.

    Gives the answers a second.
    """
    free, start = deque(hall), time.perf_counter()

    async def keep_answering() -> int:
        count = 0
        while time.perf_counter() - start < seconds:
            examinee = free.popleft()
            await examinee.answer()
            free.append(examinee)
            count += 1
        return count

    answers = sum(await asyncio.gather(*(keep_answering() for _ in range(_AT_ONCE))))
    return answers / (time.perf_counter() - start)


def _megabytes(server: Process) -> float:
    statuses = (Path(f"/proc/{pid}/status").read_text() for pid in server.children())
    return (
        max(int(each) for status in statuses for each in re.findall(r"VmHWM:\s+(\d+)", status))
        / 1024
    )
