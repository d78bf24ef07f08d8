"""Classes of simulated pupils who do not follow the starting values, and a worker's sweep."""

from random import Random
from types import SimpleNamespace

from django.contrib.auth.models import User
from django.utils import timezone

from cat_app.analysis.learning.scheduling import queue_due_learning
from cat_app.delivery.models import Attempt, Kind, Presentation, Response
from cat_app.jobs.models import Job
from cat_app.jobs.running import claim, claimable, perform
from itembank.models import Release
from itembank.releases.opening import open_release
from tests.cat_app.school import assigned, sums

TASKS = 8


def fixed_sums():
    return sums(TASKS, selection="in_order", stop={"rule": "length", "max_tasks": TASKS})


def current():
    return Release.objects.current().get(assessment_key="test")


def sit(release, pupils=24, seed=0, kind=Kind.REAL, assignment=None):
    """Tasks t0 to t3 are very easy, and the others very hard."""
    teacher = SimpleNamespace(user=User.objects.get_or_create(username="teacher")[0])
    assignment, rng = assignment or assigned(teacher, release, pupils), Random(seed)
    release, now, responses = assignment.release, timezone.now(), []
    # The rows are written directly, because sitting each test would take most of the time.
    shared = {"kind": kind, "assignment": assignment, "release": release, "scored_by": release}
    attempts = Attempt.objects.bulk_create(
        Attempt(examinee=pupil, seed=0, finished=now, answered=TASKS, **shared)
        for pupil in assignment.school_class.examinees.order_by("pk")
    )
    tasks = open_release(release.pk).tasks
    for attempt in attempts:
        able = rng.random() < 0.5
        for number in range(TASKS):
            chance = (0.7, 0.97)[able] if number < 4 else (0.03, 0.4)[able]
            typed = str(7000 + number if rng.random() < chance else 1)
            state = "right" if typed == tasks[f"t{number}"].parts[0].question.key else "wrong"
            shown = Presentation(attempt=attempt, position=number + 1, task=f"t{number}")
            marks = [{"part": "answer", "state": state}]
            responses.append(Response(presentation=shown, answers={"answer": [typed]}, marks=marks))
    Presentation.objects.bulk_create(each.presentation for each in responses)
    Response.objects.bulk_create(responses)
    return assignment


def work():
    """Do every waiting job, and give what each said."""
    said = []
    for pk in claimable().order_by("created").values_list("pk", flat=True):
        perform(claim(pk))
        job = Job.objects.get(pk=pk)
        assert job.status == "done", job.message
        said.append(job.result.get("message"))
    return said


def sweep():
    queue_due_learning()
    return work()


def tables(release):
    """By task: the chance of a right answer, without its skill and with it."""
    fragments = open_release(release.pk).compiled.fragments
    return {id: each.outcomes[:, -1].tolist() for id, each in fragments.items()}
