"""Time and memory for a course of 396 skills in 31 strands, with 10,296 tasks.

Each of the functions that print runs in a new process, which stands for one that serves the web.
"""

import json
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse

from benchmarks import seeding
from benchmarks.courses import course_bank, standards
from benchmarks.harness import command, cpu_seconds, show
from cat_app.delivery.answering import submit
from cat_app.delivery.selecting import select
from cat_app.delivery.sitting import locked
from cat_app.delivery.starting import start_assigned
from itembank.models import Assessment, Release

_PUPILS = 10


def main() -> None:
    show("A course of 396 skills and 10,296 tasks", ["What", "Processor time, or memory"], _rows())


def _rows() -> Iterator[list[str]]:
    options: dict[str, Any] = {"strands": True, "difficulties": True, "combined": 0.2, "far": 0.1}
    bank = course_bank(standards("all"), 26, **options, stop={"max_tasks": 30}) | {"id": "course"}
    command("upgrade")
    with TemporaryDirectory() as folder:
        (path := Path(folder, "course.json")).write_text(json.dumps(bank))
        command("import_bank", path)
    for work in ("print_publishing", "print_authoring", "print_testing"):
        done = command("shell", "-v0", "-c", f"from {__name__} import {work}; {work}()")
        yield from (line.split("\t") for line in done.output.decode().splitlines())
        yield ["The peak memory of that process", f"{done.megabytes:.0f} MB"]


def print_publishing() -> None:
    client, assessment = _signed_in(), Assessment.objects.get(bank__key="course")
    address = reverse("admin:itembank_assessment_publish", args=[assessment.pk])
    _print_page("Publish, from a cold start", lambda: client.post(address), repeats=1)


def print_authoring() -> None:
    client, assessment = _signed_in(), Assessment.objects.get(bank__key="course")
    address = reverse("admin:itembank_assessment_publish", args=[assessment.pk])
    _print_page(
        "*Check and publish*, with a release to compare", lambda: client.get(address), repeats=1
    )
    preview = reverse("admin:itembank_task_preview", args=[assessment.bank.tasks.all()[0].pk])
    _print_page("Check and preview one task", lambda: client.get(preview))
    explore = reverse("admin:itembank_itembank_explore", args=[assessment.bank_id])
    _print_page("*Explore*", lambda: client.get(explore))


def print_testing() -> None:
    client = _signed_in()
    assignment = seeding.assigned(_PUPILS, Release.objects.get(bank_key="course"))
    assignment.school_class.teachers.add(User.objects.get(username="course"))
    rng, steps = Random(0), []
    for number, pupil in enumerate(assignment.school_class.examinees.all(), start=1):
        attempt = start_assigned(pupil, assignment)
        with locked(attempt.pk) as sitting:
            while step := sitting.current:
                task = int(step.task[1:])  # Tasks are numbered in the order of the course.
                is_right = rng.random() < (0.85 if task < 1_000 * number else 0.1)
                submit(sitting, step.position, {"answer": [str(task + is_right)]})
                steps.append(1000 * cpu_seconds(lambda: select(sitting), repeats=3))
    figures = f"{median(steps):.1f} ms, {max(steps):.1f} ms"
    print(f"A step: score the answers and choose a task (median, slowest)\t{figures}")
    for name, address in {
        "A pupil's report": reverse("report", args=[attempt.pk]),
        "A balance sheet": reverse("sheet", args=[attempt.pk]),
        "The parents' page": reverse("for_parents", args=[attempt.pk]),
        f"The report on a class of {_PUPILS}": reverse("results", args=[assignment.pk]),
    }.items():
        _print_page(name, lambda: client.get(address))  # noqa: B023


def _signed_in() -> Client:
    rights = {"is_staff": True, "is_superuser": True}
    client, (user, _) = Client(), User.objects.get_or_create(username="course", defaults=rights)
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return client


def _print_page(name: str, request: Callable[[], Any], repeats: int = 3) -> None:
    times = []
    for _ in range(repeats):
        start, response = time.process_time(), request()
        times.append(time.process_time() - start)
        assert response.status_code in (200, 302), response
    again = f" ({times[0]:.2f} s at first)" if repeats > 1 else ""
    print(f"{name}\t{min(times):.2f} s{again}")
