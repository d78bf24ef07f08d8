"""The whole learning job on a large course, and what it does to answers given meanwhile."""

import os
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from django.core.management import call_command
from django.db import transaction
from django.utils import timezone

from benchmarks import seeding
from benchmarks.courses import course_bank, standards
from benchmarks.harness import command, cpu_seconds, show
from cat_app.analysis.learning.scheduling import queue_due_learning
from cat_app.classes.models import Assignment
from cat_app.delivery.answering import submit
from cat_app.delivery.models import Attempt, Kind, Presentation, Response
from cat_app.delivery.sitting import locked
from cat_app.delivery.starting import start_assigned
from cat_app.jobs.models import Job
from cat_app.jobs.running import claim
from itembank.authoring.storing import import_bank
from itembank.bank.schema import Bank
from itembank.models import LearningStep, Release
from itembank.releases.opening import open_release
from itembank.releases.publishing import publish
from scoring.design.examinees import Simulees

CLASSES, CLASS_SIZE, LENGTH, TASKS_EACH = 400, 25, 30, 32
_BETWEEN_ANSWERS = 0.05


def main() -> None:
    release = prepare()
    live = seeding.assigned(CLASS_SIZE, release)
    queue_due_learning()
    job = claim(str(Job.objects.get().pk))
    assert job
    before = os.times().children_user + os.times().children_system
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(command, "perform_job", job.pk, job.tries)
        meanwhile = _answer_until(live, running.done)
    processor = os.times().children_user + os.times().children_system - before
    end = time.monotonic() + 10
    afterwards = _answer_until(live, lambda: time.monotonic() > end)
    step, done = LearningStep.objects.get(), running.result()
    rows = [
        ["Learnt from", f"{step.pupils:,} attempts, {step.answers:,} answers"],
        ["What came of it", Job.objects.get(pk=job.pk).result["message"]],
        ["The job, from a cold start", f"{done.seconds:.0f} s, {done.megabytes:.0f} MB"],
        ["Its processor time", f"{processor:.0f} s"],
        ["Answers meanwhile", meanwhile],
        ["Answers with no job", afterwards],
        ["A sweep that finds nothing due", f"{1000 * cpu_seconds(queue_due_learning):.0f} ms"],
    ]
    opened = open_release(release.pk)
    title = f"Learning, on {len(opened.skills)} skills and {len(opened.tasks):,} tasks, on SQLite"
    show(title, ["Measure", "Result"], rows)


def prepare() -> Release:
    """Each pupil meets tasks at random, so that every task is answered. Each task is easier or
    harder than its starting values say.
    """
    call_command("migrate", verbosity=0)
    call_command("flush", interactive=False)
    bank = course_bank(standards("5 to 8"), TASKS_EACH)
    release = publish(import_bank(Bank.checked(bank)).assessments.get())
    model, rng = open_release(release.pk).model, np.random.default_rng(0)
    people = np.arange(CLASSES * CLASS_SIZE)
    simulees, right = Simulees(model, len(people), seed=0), []
    for task in range(len(model.tasks)):
        is_overruled = rng.random(len(people)) < 0.3
        right.append(
            np.where(is_overruled, rng.random() < 0.5, simulees.outcomes(people, task) > 0)
        )
    for rows in people.reshape(CLASSES, -1):
        tests = [rng.choice(len(model.tasks), LENGTH, replace=False) for _ in rows]
        answers = [
            {model.tasks[task].id: bool(right[task][row]) for task in test}
            for row, test in zip(rows, tests, strict=True)
        ]
        _store(seeding.assigned(CLASS_SIZE, release), answers)
    return release


@transaction.atomic
def _store(assignment: Assignment, tests: list[dict[str, bool]]) -> None:
    """Written straight to the tables, with a result and reasons as large as real ones."""
    release, findings = assignment.release, len(open_release(assignment.release_id).skills)
    result = {"probability": [0.123456] * findings, "verdict": [0] * findings, "inferred": []}
    reason = {"ground": "settles_most", "target": 100, "value": 12.3456}
    shared = {"kind": Kind.REAL, "assignment": assignment, "release": release, "scored_by": release}
    shared |= {"seed": 0, "finished": timezone.now(), "answered": LENGTH, "result": result}
    attempts = Attempt.objects.bulk_create(
        Attempt(examinee=pupil, **shared) for pupil in assignment.school_class.examinees.all()
    )
    shown = Presentation.objects.bulk_create(
        Presentation(attempt=attempt, position=position, task=task, reason=reason)
        for attempt, test in zip(attempts, tests, strict=True)
        for position, task in enumerate(test, start=1)
    )
    marks = (is_right for test in tests for is_right in test.values())
    Response.objects.bulk_create(
        Response(
            presentation=each,
            answers={"answer": [str(int(each.task[1:]) + is_right)]},
            marks=[{"part": "answer", "state": "right" if is_right else "wrong"}],
        )
        for each, is_right in zip(shown, marks, strict=True)
    )


def _answer_until(assignment: Assignment, is_over: Callable[[], bool]) -> str:
    """One pupil after another answers 20 times a second, through the lock that pages take."""
    seconds: list[float] = []
    pupils = list(assignment.school_class.examinees.all())
    while not is_over():
        attempt = start_assigned(pupils[len(seconds) % len(pupils)], assignment)
        start = time.perf_counter()
        with locked(attempt.pk) as sitting:
            if step := sitting.current:
                submit(sitting, step.position, {"answer": [str(int(step.task[1:]) + 1)]})
        seconds.append(time.perf_counter() - start)
        time.sleep(_BETWEEN_ANSWERS)
    median, most, worst = 1000 * np.percentile(seconds, [50, 99, 100])
    return f"median {median:.0f} ms, 99% within {most:.0f} ms, slowest {worst:.0f} ms"
