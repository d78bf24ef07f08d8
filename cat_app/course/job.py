"""Making and publishing thousands of tasks takes too long for a page or a start to wait."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.template.loader import render_to_string

from cat_app.jobs.models import UNFINISHED, Job
from cat_app.jobs.queue import Outcome, ReportProgress, enqueue
from itembank.courses.installing import install_maths

KIND = "course"


@transaction.atomic
def ask_for_course(owner: Any = None, then: tuple[str, str] | None = None) -> Job:
    """Install or update it. `then` is the kind and title of a job that needs it."""
    return under_way().first() or enqueue(KIND, "The maths course", {"then": then}, owner)


def under_way() -> QuerySet[Job]:
    return Job.objects.filter(kind=KIND, status__in=UNFINISHED)


def course_job(job: Job, progress: ReportProgress) -> Outcome:
    progress(0, "Making its questions and publishing them")
    bank = install_maths()
    if (then := job.parameters["then"]) and not Job.objects.filter(kind=then[0]).exists():
        enqueue(then[0], then[1], {})
    return Outcome(report=render_to_string("course/done.html", {"bank": bank}))
