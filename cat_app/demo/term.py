"""The demo's story: two simulated classes, six weeks into a term of the maths course.

It is a job, since it gives thousands of answers. Each step is a transaction, and is skipped if
an earlier try took it.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from random import Random

import numpy as np
from django.db import connection, transaction
from django.db.models import Q
from django.utils import timezone

from cat_app.checks import giving
from cat_app.checks.audiences import Audience
from cat_app.classes.models import Assignment, Feedback, SchoolClass
from cat_app.classes.roles import give_roles
from cat_app.classes.rosters import make_class
from cat_app.core.errors import Refused
from cat_app.delivery.models import Kind
from cat_app.delivery.record.keeping import mark_taught, update_records
from cat_app.delivery.record.reading import starting_belief_for
from cat_app.delivery.seen import to_avoid
from cat_app.delivery.sitting import locked
from cat_app.delivery.starting import start
from cat_app.demo.models import Demo
from cat_app.demo.simulated import SimulatedPupil
from cat_app.jobs.models import UNFINISHED, Job
from cat_app.jobs.queue import Outcome, ReportProgress
from cat_app.practice.starting import start_round
from cat_app.practice.steering import steer
from itembank.courses.installing import installed_maths
from itembank.models import ItemBank, Release
from itembank.releases.deriving import derived_release
from itembank.releases.opening import open_release
from itembank.releases.outlines import outline_progress_check

KIND, TITLE = "demo_term", "The demo’s simulated term"
CLASS_SIZE = 24

_STAGE = 6
# Each class's name, and the stage at which its middle pupil begins.
_CLASSES = {"6A": 6.1, "6B": 5.7}
_FRACTIONS = [
    *("add_unlike_fractions", "multiply_fractions", "divide_fractions"),
    *("subtract_mixed_numbers", "divide_unit_fractions"),
]
_RATIO = ["write_ratios", "equivalent_ratios", "unit_rates", "share_in_ratio", "best_buys", "speed"]
_PERCENTAGES = ["meaning_of_percent", "percent_of_amount", "find_the_whole"]
TOPICS = (_FRACTIONS, _RATIO, _PERCENTAGES)
_LEARNT_IN_CLASS, _LEARNT_IN_PRACTICE, _PRACTISES = 0.7, 0.5, 0.6
_ABSENT = 2  # From the last check, which is still open.
# SQLite's waiting writers look for the lock ten times a second, and miss any shorter pause.
_WORK_SECONDS, _PAUSE_SECONDS = 0.4, 0.11


class _Removed(Exception):
    """The demo or the course was deleted meanwhile."""


def is_under_way() -> bool:
    """The term is being simulated, or is waiting for the course."""
    jobs = Job.objects.filter(status__in=UNFINISHED)
    return jobs.filter(Q(kind=KIND) | Q(parameters__then__0=KIND)).exists()


def term_job(job: Job, progress: ReportProgress) -> Outcome:
    with suppress(_Removed):
        _play(timezone.localtime(job.created), progress)
    return Outcome()


def _play(today: datetime, progress: ReportProgress) -> None:
    if not (course := installed_maths()):
        return
    whole, steps = giving.release_of(course), _Steps()
    with steps.one() as demo:
        if not demo.placement:
            _begin(demo, course, whole)
    classes = [
        _Class(own, [SimulatedPupil(each, open_release(whole.pk), stage) for each in pupils], steps)
        for name, stage in _CLASSES.items()
        for own in SchoolClass.objects.filter(simulated=True, name=_labelled(name))
        if (pupils := own.examinees.order_by("name"))
    ]
    # By the number of school days ago.
    story: dict[int, Callable[[_Class, datetime], None]] = {
        30: lambda each, when: each.sit(giving.give_baseline, when),
        27: lambda each, when: each.teach(_FRACTIONS, when),
        25: lambda each, when: each.practise(_FRACTIONS, when),
        23: lambda each, when: each.check(_FRACTIONS[:3], when),
        19: lambda each, when: each.teach(_RATIO, when),
        17: lambda each, when: each.practise(_RATIO, when),
        15: lambda each, when: each.check(_RATIO[:3], when),
        11: lambda each, when: each.teach(_PERCENTAGES, when),
        9: lambda each, when: each.check(_PERCENTAGES[:2], when),
        7: lambda each, when: each.sit(giving.give_progress_check, when),
        5: lambda each, when: each.teach(_PERCENTAGES[1:2], when),
        2: lambda each, when: each.check(_PERCENTAGES[1:2], when, absent=_ABSENT),
        1: lambda each, when: each.practise(_PERCENTAGES, when),
    }
    for done, (days_ago, event) in enumerate(story.items()):
        progress(done / len(story), "Simulating its pupils")
        day = str(np.busday_offset(today.date(), -days_ago, roll="forward"))
        for period, each in enumerate(classes):
            event(each, datetime.fromisoformat(day).replace(hour=9 + period, tzinfo=today.tzinfo))
    for pupil in (pupil for each in classes for pupil in each.pupils):
        with steps.one():
            update_records(pupil.examinee.pk)


def _labelled(name: str) -> str:
    return f"{name} (simulated)"


def _begin(demo: Demo, course: ItemBank, whole: Release) -> None:
    """Make the visitors' placement and the classes, and let the spare pupils into the course."""
    demo.placement = _placement(whole)
    demo.save(update_fields=["placement"])
    for spare in SchoolClass.objects.filter(simulated=True):
        giving.follow_course(spare, course)
        baseline = Assignment.objects.filter(pk=giving.give_baseline(spare).pk)
        baseline.update(attempts_allowed=100, fresh_start=True, feedback=Feedback.AT_THE_END)
    if teacher := demo.teacher:
        give_roles(teacher, teacher=False, author=False, head=True)
        for name in _CLASSES:
            pupils = [f"Simulated pupil {name}{n + 1:02}" for n in range(CLASS_SIZE)]
            made = make_class(_labelled(name), teacher, pupils, simulated=True)
            SchoolClass.objects.filter(pk=made.pk).update(year=_STAGE, stage=_STAGE)
            giving.follow_course(made, course)


def _placement(whole: Release) -> Release:
    """It has one task of each template, since anyone may read its answers."""
    course = open_release(whole.pk)
    outline = outline_progress_check(course)
    chosen = {course.tasks[id].spec.task_model: id for id in outline.resolved.seconds}
    seconds = {id: outline.resolved.seconds[id] for id in chosen.values()}
    named = outline.assessment.model_copy(update={"id": "placement", "name": "Find your place"})
    outline = replace(
        outline, assessment=named, resolved=replace(outline.resolved, seconds=seconds)
    )
    with derived_release(whole, outline) as release:
        return release


class _Steps:
    def __init__(self) -> None:
        self._paused = time.monotonic()

    @contextmanager
    def one(self) -> Iterator[Demo]:
        """A transaction, during which the demo cannot be removed."""
        if connection.vendor == "sqlite" and time.monotonic() > self._paused + _WORK_SECONDS:
            time.sleep(_PAUSE_SECONDS)
            self._paused = time.monotonic()
        with transaction.atomic():
            if not (demo := Demo.objects.select_for_update().first()) or not installed_maths():
                raise _Removed
            yield demo


@dataclass(frozen=True)
class _Class:
    own: SchoolClass
    pupils: list[SimulatedPupil]
    steps: _Steps

    def teach(self, skills: Sequence[str], when: datetime) -> None:
        with self.steps.one():
            if not self.own.teachings.filter(when=when).exists():
                mark_taught(self.own, skills, when=when)
                steer(self.own, skills)
        for pupil in self.pupils:
            pupil.learn(skills, _LEARNT_IN_CLASS)

    def practise(self, skills: Sequence[str], when: datetime) -> None:
        for pupil in self.pupils:
            rng = Random(f"{pupil.examinee.name} {skills}")
            if rng.random() > _PRACTISES:
                continue
            skill = rng.choice([id for id in skills if id not in pupil.known] or skills)
            pupil.learn([skill], _LEARNT_IN_PRACTICE)
            # It is refused if someone is trying a test with this pupil's code.
            with suppress(Refused), self.steps.one():
                if not pupil.examinee.attempts.filter(started=when).exists():
                    with locked(start_round(pupil.examinee, self.own, skill).pk) as sitting:
                        pupil.finish(sitting, when)

    def check(self, skills: Sequence[str], when: datetime, absent: int = 0) -> None:
        def give(own: SchoolClass) -> Assignment:
            return giving.give_check(own.course, skills, [Audience(own)])[0]

        self.sit(give, when, absent)

    def sit(
        self, give: Callable[[SchoolClass], Assignment], when: datetime, absent: int = 0
    ) -> None:
        """The test stays open if anyone is absent."""
        given = self.own.assignments.filter(created=when)
        with self.steps.one():
            if not given.exists():
                Assignment.objects.filter(pk=give(self.own).pk).update(created=when)
            assignment = given.get()
        release = open_release(assignment.release_id)
        for pupil in self.pupils[absent:]:
            with self.steps.one():
                if (examinee := pupil.examinee).attempts.filter(assignment=assignment).exists():
                    continue
                sitting = start(
                    assignment.release_id,
                    kind=Kind.SIMULATED,
                    examinee=examinee,
                    assignment=assignment,
                    starting_belief=starting_belief_for(examinee, assignment, when),
                    seen=to_avoid(examinee, release),
                    seed=Random(f"{examinee.name} {assignment}").getrandbits(63),
                )
                pupil.finish(sitting, when)
        if not absent:
            given.update(closes=when + timedelta(hours=1))
