"""Fill an installation for the load tests. These run inside it, through `manage.py shell`."""

import json
import time
from random import Random

from django.db import connection

from benchmarks import banks
from benchmarks.servers import wait_for
from cat_app.analysis.calibration.job import request_calibration
from cat_app.analysis.simulation.job import request_simulation
from cat_app.classes.models import Assignment, Examinee, SchoolClass
from cat_app.classes.rosters import enrol
from cat_app.delivery.answering import submit
from cat_app.delivery.models import Attempt, Presentation, Response
from cat_app.delivery.sitting import locked
from cat_app.delivery.starting import start_assigned
from cat_app.jobs.models import UNFINISHED, Job, Status
from itembank.authoring.storing import import_bank
from itembank.bank.schema import Bank
from itembank.models import Assessment, ItemBank, Release
from itembank.releases.publishing import publish

_PATTERNS = 40


def _published(bank: banks.Plain) -> Release:
    return publish(import_bank(Bank.checked(bank)).assessments.get())


def assigned(pupils: int, release: Release | None = None) -> Assignment:
    """A new class, given the release, or else the test on 42 skills and 1,000 tasks."""
    release = release or Release.objects.last() or _published(banks.hierarchy(1_000))
    school_class = SchoolClass.objects.create(name=f"Class of {pupils}")
    enrol(school_class, [f"Pupil {number}" for number in range(pupils)])
    return Assignment.objects.create(
        school_class=school_class, release=release, attempts_allowed=100
    )


def print_codes(pupils: int, under_way: bool = False) -> None:
    """With `under_way`, they are spread evenly through their tests, as in mid-session."""
    assignment = assigned(pupils)
    if under_way:
        copy_attempts(assignment, [_sit(each, answers=at) for at, each in enumerate(_patterns())])
    print(*assignment.school_class.examinees.values_list("code", flat=True))


def print_codes_at_many_releases(releases: int, tasks: int) -> None:
    """Five pupils at each. Every release is of a different bank, so that they share nothing."""
    for number in range(releases):
        bank = banks.hierarchy(tasks, seed=number + 1) | {"id": f"bank{Release.objects.count()}"}
        pupils = assigned(5, _published(bank)).school_class.examinees
        print(*pupils.values_list("code", flat=True))


def print_code_with_many_tests(tests: int) -> None:
    school_class = assigned(1).school_class
    for release in Release.objects.all()[: tests - 1]:
        Assignment.objects.create(school_class=school_class, release=release)
    print(school_class.examinees.get().code)


def store_responses(count: int) -> None:
    finished = finished_patterns()
    needed = count * len(finished) // sum(each.answered for each in finished) + 1
    for start in range(0, needed, 10_000):
        copy_attempts(assigned(min(needed - start, 10_000)), finished)
    print(Response.objects.count())


def catch_up() -> None:
    """Finish the work that PostgreSQL does in the minutes after so many rows arrive at once."""
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")
        cursor.execute("CHECKPOINT")


def finished_patterns() -> list[Attempt]:
    return [_sit(each, answers=1_000) for each in _patterns()]


def _patterns() -> list[Examinee]:
    return list(assigned(_PATTERNS).school_class.examinees.all())


def _sit(pupil: Examinee, answers: int) -> Attempt:
    rng, attempt = Random(pupil.name), start_assigned(pupil, pupil.classes.get().assignments.get())
    with locked(attempt.pk) as sitting:
        while (step := sitting.current) and step.position <= answers:
            submit(
                sitting, step.position, {"answer": [str(int(step.task[1:]) + (rng.random() < 0.6))]}
            )
    return sitting.attempt


def copy_attempts(assignment: Assignment, patterns: list[Attempt]) -> None:
    """Give each pupil a copy of one of the patterns, which its seed identifies."""
    fields = [field.attname for field in Attempt._meta.concrete_fields if not field.primary_key]
    copies = []
    for at, pupil in enumerate(assignment.school_class.examinees.all()):
        values = {name: getattr(patterns[at % len(patterns)], name) for name in fields}
        copies.append(Attempt(**values | {"examinee_id": pupil.pk, "assignment_id": assignment.pk}))
    Attempt.objects.bulk_create(copies, 500)
    pairs = f"""
        {Attempt._meta.db_table} copy JOIN {Attempt._meta.db_table} pattern
        ON pattern.seed = copy.seed AND copy.assignment_id = {assignment.pk}
        AND pattern.assignment_id = {patterns[0].assignment_id}
        JOIN {Presentation._meta.db_table} shown ON shown.attempt_id = pattern.id"""
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")
        cursor.execute(f"""
            INSERT INTO {Presentation._meta.db_table}
            (attempt_id, position, task, lesson, orders, reason, shown)
            SELECT copy.id, position, task, lesson, orders, reason, shown FROM {pairs}""")
        cursor.execute("ANALYZE")
        cursor.execute(f"""
            INSERT INTO {Response._meta.db_table}
            (presentation_id, answers, marks, for_raters, from_draft, seconds, too_fast, received)
            SELECT made.id, answers, marks, for_raters, from_draft, 20, too_fast, received
            FROM {pairs}
            JOIN {Response._meta.db_table} ON presentation_id = shown.id
            JOIN {Presentation._meta.db_table} made
            ON made.attempt_id = copy.id AND made.position = shown.position""")
        cursor.execute("ANALYZE")


def simulate(wait_for_start: bool = False) -> None:
    job = request_simulation([Assessment.objects.get()], examinees=500, seed=0)
    if wait_for_start:
        _wait_for_start(job)


def calibrate(for_seconds: float) -> None:
    """Print how each one ended."""
    end = time.monotonic() + for_seconds
    while time.monotonic() < end:
        request_calibration(ItemBank.objects.get())
        wait_for(lambda: not Job.objects.filter(status__in=UNFINISHED).exists())
    print(*Job.objects.values_list("status", flat=True))


def _wait_for_start(job: Job) -> None:
    wait_for(Job.objects.filter(pk=job.pk).exclude(status=Status.WAITING).exists)


def print_what_is_stored() -> None:
    rows = Response.objects.values_list(
        "presentation__attempt", "presentation__position", "answers"
    )
    jobs = Job.objects.order_by("created").values_list("kind", "status", "tries", "message")
    print(json.dumps([list(rows), list(jobs)], default=str))
