"""The teacher's home with 10 classes after a year, and growth for a school of 1,000 pupils."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial

from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from benchmarks import department
from benchmarks.harness import cpu_seconds, show
from cat_app.classes.models import Assignment, Purpose, SchoolClass
from cat_app.classes.roles import give_roles
from cat_app.delivery.models import Attempt, Kind
from cat_app.delivery.record.models import Occasion
from cat_app.records.growth import gains_in, progress_in

CLASSES, CHECKS, PRACTICES = 10, 40, 160  # The last two are for each pupil.


def main() -> None:
    call_command("migrate", verbosity=0)
    client = Client()
    client.force_login(build(), "django.contrib.auth.backends.ModelBackend")
    home = partial(client.get, reverse("classes"))
    assert home().text.count("<polyline") == CLASSES, "every class should have a chart"
    with CaptureQueriesContext(connection) as queries:
        home()
    count, school = len(queries), list(SchoolClass.objects.filter(year__isnull=False))
    work: list[Callable[[], object]] = [
        home,
        partial(gains_in, school),
        partial(progress_in, school),
    ]
    show(
        f"After {CHECKS} checks and {PRACTICES} rounds of practice each: seconds of processor time",
        ["Queries", f"The home, {CLASSES} classes", "Growth, 1,000 pupils", "Their lines"],
        [[count, *(f"{cpu_seconds(each):.2f}" for each in work)]],
    )


def build() -> User:
    """Gives the teacher. Her classes' occasions get assignments and attempts of their own."""
    department.build(CHECKS, PRACTICES, timedelta(weeks=CHECKS))
    teacher = User.objects.create_user("teacher")
    give_roles(teacher, teacher=True, author=False)
    with transaction.atomic():
        for school_class in SchoolClass.objects.filter(year__isnull=False)[:CLASSES]:
            school_class.teachers.add(teacher)
            _add_attempts(school_class)
    return teacher


def _add_attempts(school_class: SchoolClass) -> None:
    release = school_class.assignments.get().release
    give = partial(Assignment.objects.create, school_class=school_class, release=release)
    practice = give(purpose=Purpose.PRACTICE, hidden=True)
    own = Occasion.objects.filter(record__examinee__classes=school_class)
    results = dict(school_class.examinees.values_list("pk", "records__result"))
    times = own.order_by("when").values_list("when", "is_practice").distinct()
    for number, (when, is_practice) in enumerate(times):
        skill = f"s{number // 10}"  # Each is checked twice.
        given = practice if is_practice else give(purpose=Purpose.CHECK, skills=[skill])
        Assignment.objects.filter(pk=given.pk).update(created=when)
        own.filter(when=when).update(assignment=given)
        outcomes = {"practice": {skill: ["right", "wrong", "right", "right"]}}
        Attempt.objects.bulk_create(
            Attempt(
                kind=Kind.PRACTICE if is_practice else Kind.REAL,
                examinee_id=pupil,
                assignment=given,
                release=release,
                scored_by=release,
                seed=0,
                answered=4,
                result=result | outcomes if is_practice else result,
                **dict.fromkeys(["started", "last_active", "finished"], when),
            )
            for pupil, result in results.items()
        )
