"""What a long record costs: starting a test, an answer, and taking the finished test in."""

import time
from collections.abc import Callable
from functools import partial
from random import Random
from statistics import median

from django.conf import settings
from django.core.management import call_command
from django.test import Client
from django.urls import reverse

from benchmarks.courses import Standard, course_bank
from benchmarks.harness import show
from cat_app.classes.models import Assignment, Examinee, SchoolClass
from cat_app.classes.rosters import enrol
from cat_app.delivery.answering import submit
from cat_app.delivery.models import Response
from cat_app.delivery.record.keeping import update_records
from cat_app.delivery.sitting import Sitting, locked
from cat_app.delivery.starting import start_assigned
from itembank.authoring.storing import import_bank
from itembank.bank.schema import Bank
from itembank.releases.publishing import publish
from itembank.rendering.tasks import field_name

SKILLS, TASKS_EACH, LENGTHS, _ROUNDS = 150, 27, (50, 5_000), 5


def main() -> None:
    call_command("migrate", verbosity=0)
    settings.NOTICE_RUSHING = False  # Or instant answers would not be scored.
    skills = [
        Standard(f"s{n}", 4 + n // 30, f"Strand {n % 6}", (f"s{n - 6}",) * (n >= 6))
        for n in range(SKILLS)
    ]
    bank = course_bank(skills, TASKS_EACH, strands=True, stop={"min_tasks": 25, "max_tasks": 25})
    release = publish(import_bank(Bank.checked(bank | {"id": "long"})).assessments.get())
    own, rng = SchoolClass.objects.create(name="Long records"), Random(0)
    enrol(own, [str(length) for length in LENGTHS])
    test = Assignment.objects.create(school_class=own, release=release, attempts_allowed=1_000)
    pupils = list(own.examinees.all())
    for pupil in pupils:
        while _answers_of(pupil) < int(pupil.name):
            with locked(start_assigned(pupil, test).pk) as sitting:
                while step := sitting.current:
                    submit(sitting, step.position, {"answer": [_typed(step.task, rng)]})
        update_records(pupil.pk)
    before = [_answers_of(pupil) for pupil in pupils]
    # The pupils take turns, so that a busy moment slows both.
    rounds = [[_timed(pupil, test, rng) for pupil in pupils] for _ in range(_ROUNDS)]
    rows = [
        [count, *(f"{1000 * median(each):.1f}" for each in zip(*times, strict=True))]
        for count, times in zip(before, zip(*rounds, strict=True), strict=True)
    ]
    header = ["Answers in the record", "Starting", "An answer", "The last answer"]
    header += ["Taking the test in", "Working it all out again"]
    show(f"A record on {SKILLS} skills: milliseconds of processor time", header, rows)


def _timed(pupil: Examinee, test: Assignment, rng: Random) -> list[float]:
    client = Client()
    client.post("/", {"code": pupil.code})
    starting = _seconds(
        partial(client.post, reverse("start", args=[test.pk]), {"examinee": pupil.pk})
    )
    attempt, answers = pupil.attempts.get(finished=None), []
    while step := Sitting.of(attempt).current:
        address = reverse("answer", args=[attempt.pk, step.position])
        form = {field_name(0): _typed(step.task, rng)}
        answers.append(
            _seconds(partial(client.post, address, form, headers={"HX-Request": "true"}))
        )
        attempt.refresh_from_db()
    taking_in = _seconds(partial(update_records, pupil.pk))
    pupil.records.update(state={})
    replaying = _seconds(partial(update_records, pupil.pk))
    return [starting, median(answers), answers[-1], taking_in, replaying]


def _typed(task: str, rng: Random) -> str:
    """The pupil knows the first half of the course."""
    number = int(task[1:])
    return str(number + (rng.random() < (0.85 if number < SKILLS * TASKS_EACH / 2 else 0.15)))


def _answers_of(pupil: Examinee) -> int:
    return Response.objects.filter(presentation__attempt__examinee=pupil).count()


def _seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start
