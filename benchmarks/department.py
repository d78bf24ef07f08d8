"""The department's page and its export, for 1,000 pupils and 150 skills, after a term."""

from copy import copy
from datetime import timedelta
from functools import partial

import numpy as np
from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from benchmarks import seeding
from benchmarks.courses import Standard, course_bank
from benchmarks.harness import cpu_seconds, show
from cat_app.classes.models import Assignment, Examinee, SchoolClass
from cat_app.classes.roles import give_roles
from cat_app.classes.rosters import make_class
from cat_app.delivery.answering import submit
from cat_app.delivery.record.keeping import update_records
from cat_app.delivery.record.models import Occasion, Record
from cat_app.delivery.sitting import locked
from cat_app.delivery.starting import start_assigned
from cat_app.department.new_year import move_up, propose
from itembank.authoring.storing import import_bank
from itembank.bank.schema import Bank
from itembank.models import Release
from itembank.releases.publishing import publish

SKILLS, YEARS, CLASSES_A_YEAR, CLASS_SIZE = 150, range(7, 12), 8, 25
CHECKS, PRACTICES = 12, 48  # For each pupil, in the term.
_TASKS_EACH, _PATTERNS, _TERM = 6, 40, timedelta(weeks=13)


def main() -> None:
    call_command("migrate", verbosity=0)
    client = Client()
    client.force_login(build(), "django.contrib.auth.backends.ModelBackend")
    page, export = reverse("department"), reverse("export_department")
    years = client.get(page).text.count("They have gained about")
    assert years == len(YEARS), "every year should have growth to show"
    with CaptureQueriesContext(connection) as queries:
        client.get(page)
    count, pupils = len(queries), len(YEARS) * CLASSES_A_YEAR * CLASS_SIZE
    seconds = [cpu_seconds(partial(client.get, each)) for each in (page, export)]
    names = {each.school_class.pk: each.name for each in propose(SchoolClass.objects.all())}
    seconds.append(cpu_seconds(partial(move_up, names), repeats=1))
    show(
        f"The department, on {SKILLS} skills: seconds of processor time",
        ["Pupils", "Occasions", "Queries", "The page", "The export", "A new school year"],
        [[pupils, pupils * (CHECKS + PRACTICES), count, *(f"{each:.2f}" for each in seconds)]],
    )


def build(checks: int = CHECKS, practices: int = PRACTICES, term: timedelta = _TERM) -> User:
    """Gives the head. A few simulated pupils sit tests, and the rest get copies of the records."""
    each_year = SKILLS // len(YEARS)
    skills = [
        Standard(f"s{n}", YEARS[n // each_year], f"Strand {n % 6}", (f"s{n - 6}",) * (n >= 6))
        for n in range(SKILLS)
    ]
    bank = import_bank(Bank.checked(course_bank(skills, _TASKS_EACH, strands=True)))
    release, rng = publish(bank.assessments.get()), np.random.default_rng(0)
    patterns, head = _patterns(release, rng), User.objects.create_user("head")
    give_roles(head, teacher=False, author=False, head=True)
    with transaction.atomic():
        for year in YEARS:
            for letter in "ABCDEFGH"[:CLASSES_A_YEAR]:
                teacher = User.objects.get_or_create(username=f"teacher-{letter.lower()}")[0]
                give_roles(teacher, teacher=True, author=False)
                head.headship.teachers.add(teacher)
                names = [f"Pupil {number}" for number in range(CLASS_SIZE)]
                made = make_class(f"{year}{letter}", teacher, names)
                made.year, made.stage, made.course = year, year, bank
                made.save()
                first = (year - YEARS[0]) * each_year
                for skill in skills[first : first + CHECKS]:
                    teaching = made.teachings.create(bank=bank, skills=[skill.id])
                    teaching.examinees.set(made.examinees.all())
                level = (year - YEARS[0] + 0.5) / len(YEARS) * _PATTERNS + rng.normal(0, 1.5)
                near = rng.normal(level, 3, CLASS_SIZE).clip(0, _PATTERNS - 1).astype(int)
                _copy_records(made, release, [patterns[at] for at in near], checks, practices, term)
    return head


def _patterns(release: Release, rng: np.random.Generator) -> list[Record]:
    """The weakest first. Each sits two tests, and learns some skills in between."""
    first = seeding.assigned(_PATTERNS, release)
    pupils = list(first.school_class.examinees.all())
    for place, pupil in enumerate(pupils):
        known = place * (SKILLS - 20) // _PATTERNS
        _sit(pupil, first, known, rng)
        _sit(pupil, first, known + int(rng.integers(5, 25)), rng)
        update_records(pupil.pk)
    return [each.records.get() for each in pupils]


def _sit(pupil: Examinee, test: Assignment, known: int, rng: np.random.Generator) -> None:
    with locked(start_assigned(pupil, test).pk) as sitting:
        while step := sitting.current:
            number = int(step.task.removeprefix("t"))
            right = rng.random() < (0.9 if number // _TASKS_EACH < known else 0.1)
            submit(sitting, step.position, {"answer": [str(number + right)]})


def _copy_records(
    school_class: SchoolClass,
    release: Release,
    patterns: list[Record],
    checks: int,
    practices: int,
    term: timedelta,
) -> None:
    test = Assignment.objects.create(school_class=school_class, release=release)
    count, now, occasions = checks + practices, timezone.now(), []
    for pupil, pattern in zip(school_class.examinees.all(), patterns, strict=True):
        record, sat = copy(pattern), list(pattern.occasions.all())
        record.pk, record.examinee = None, pupil
        record.save(force_insert=True)
        for number in range(count):
            each = copy(sat[2 * number // count])
            each.pk, each.record, each.attempt, each.assignment = None, record, None, test
            each.when = now - term * (1 - number / count)
            each.is_practice = bool(number % (count // checks))
            occasions.append(each)
    Occasion.objects.bulk_create(occasions, 200)
