"""A class's report on a whole course: its speed, its groups, and the claims that Change makes."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations

import numpy as np
from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import transaction
from django.test import Client
from django.urls import reverse

from benchmarks import seeding
from benchmarks.courses import course_bank, standards
from benchmarks.harness import cpu_seconds, show
from benchmarks.placement import Pupils, draw_pupils
from cat_app.classes.models import Assignment
from cat_app.delivery.answering import submit
from cat_app.delivery.models import Kind
from cat_app.delivery.starting import start
from cat_app.reports.changes import Comparison
from cat_app.reports.classwide import ClassReport
from cat_app.reports.groups import group_class
from itembank.authoring.storing import import_bank
from itembank.bank.schema import Bank
from itembank.releases.publishing import publish
from scoring.arrays import Mask

PUPILS, LARGE_CLASS, SITTINGS = 28, 300, 5
_TASKS_EACH, _GUESS, _SLIP = 6, 0.11, 0.125
_YEAR = 5  # The class's pupils are within a year and a half of it.


def main() -> None:
    call_command("migrate", verbosity=0)
    skills = standards("all")
    bank = Bank.checked(course_bank(skills, _TASKS_EACH, strands=True))
    test = import_bank(bank).assessments.get()
    first = seeding.assigned(PUPILS, publish(test))
    drawn = draw_pupils(skills, 1_000, seed=0)
    mastered = _near(drawn, _YEAR)
    same = [_sat(first, mastered, seed) for seed in range(SITTINGS)]
    first.release = publish(test)  # So that Change weighs the earlier answers again.
    grown = _sat(first, mastered | _near(drawn, _YEAR + 1), SITTINGS)
    timed = same[0], same[1], grown
    show(
        f"A class's pages, on {len(skills)} skills: seconds of processor time",
        ["Pupils", "Results", "A strand", "Change", "Change, across releases", "Excel"],
        [_times(*timed), _times(*_enlarged(*timed))],
    )
    show(
        f"Groups for {PUPILS} pupils, over {SITTINGS} sittings",
        ["Groups", "Ready for their group's skill", "Of those, truly lack it"],
        _groups(same, mastered, [each.id for each in skills]),
    )
    show(
        "Changes claimed for the class",
        [
            "The class",
            "Comparisons",
            "Skills compared",
            "Claimed",
            "Totals compared",
            "Claimed",
            "Names",
        ],
        [
            ["is the same", *_claims(list(combinations(same, 2)))],
            ["has learnt more", *_claims([(each, grown) for each in same])],
        ],
    )


def _near(pupils: Pupils, year: float) -> Mask:
    """[pupil, skill], for a class of that year, the weakest first."""
    chosen = np.flatnonzero(abs(pupils.level - year) < 1.5)[:PUPILS]
    return np.asarray(pupils.mastered[chosen[pupils.level[chosen].argsort()]])


@transaction.atomic
def _sat(like: Assignment, mastered: Mask, seed: int) -> Assignment:
    rng, release = np.random.default_rng(seed), like.release
    made = Assignment.objects.create(school_class=like.school_class, release=release)
    for pupil, has in zip(made.school_class.examinees.all(), mastered, strict=True):
        own = {"examinee": pupil, "assignment": made, "seed": int(rng.integers(2**62))}
        sitting = start(release.pk, kind=Kind.SIMULATED, **own)
        while step := sitting.current:
            number = int(step.task.removeprefix("t"))
            right = rng.random() < (1 - _SLIP if has[number // _TASKS_EACH] else _GUESS)
            submit(sitting, step.position, {"answer": [str(number + right)]})
    return made


def _enlarged(*assignments: Assignment) -> Iterator[Assignment]:
    school_class = seeding.assigned(LARGE_CLASS, assignments[0].release).school_class
    for each in assignments:
        copy = Assignment.objects.create(school_class=school_class, release=each.release)
        seeding.copy_attempts(copy, list(each.attempts.all()))
        yield copy


def _times(earlier: Assignment, later: Assignment, republished: Assignment) -> list[object]:
    client, teacher = Client(), User.objects.create_superuser(f"teacher{later.pk}")
    later.school_class.teachers.add(teacher)
    client.force_login(teacher, "django.contrib.auth.backends.ModelBackend")
    results = reverse("results", args=[later.pk])
    changes = [
        f"{reverse('change', args=[each.pk])}?since={earlier.pk}" for each in (later, republished)
    ]
    pages = [results, f"{results}?strand=geometry", *changes, f"{results}?as=xlsx"]
    assert all(client.get(each).status_code == 200 for each in pages)
    seconds = (cpu_seconds(partial(client.get, each), repeats=3) for each in pages)
    return [later.attempts.count(), *(f"{each:.2f}" for each in seconds)]


def _groups(sittings: list[Assignment], mastered: Mask, ids: list[str]) -> Iterator[list[object]]:
    reports = [ClassReport(each) for each in sittings]
    column = {each.finding: ids.index(each.id) for each in reports[0].course.skills}
    for most in (2, 4, 6):
        lacks = [
            not mastered[report.rows.index(member.row), column[group.finding]]
            for report in reports
            for group in group_class(report, most).groups
            for member in group.members
        ]
        yield [most, f"{len(lacks) / (PUPILS * len(reports)):.0%}", f"{np.mean(lacks):.0%}"]


def _claims(pairs: list[tuple[Assignment, Assignment]]) -> list[int]:
    comparisons = [Comparison(*map(ClassReport, pair)) for pair in pairs]
    counts = [len(pairs)]
    for kind in ("skills", "strands"):
        made = [c for each in comparisons for c in getattr(each, kind) if c.margin is not None]
        counts += [len(made), sum(each.is_clear for each in made)]
    return [*counts, sum(len(c.gained + c.lost) for each in comparisons for c in each.skills)]
