"""One pupil's report on a whole course: how long its pages take, and how often it is right."""

from collections.abc import Iterator, Sequence

import numpy as np
from django.contrib.auth.models import User
from django.core.management import call_command
from django.test import Client
from django.urls import reverse

from benchmarks import seeding
from benchmarks.courses import Standard, course_bank, standards
from benchmarks.harness import cpu_seconds, show
from benchmarks.placement import draw_pupils
from benchmarks.simulated import sit_simulated
from cat_app.classes.models import Assignment
from cat_app.delivery.answering import submit
from cat_app.delivery.models import Kind
from cat_app.delivery.sitting import Sitting
from cat_app.delivery.starting import start
from cat_app.reports.pupil import PupilReport
from itembank.authoring.storing import import_bank
from itembank.bank.schema import Bank
from itembank.releases.publishing import publish

PUPILS = 200


def main() -> None:
    call_command("migrate", verbosity=0)
    title = "A pupil's pages, for 396 skills, 10,296 tasks and 30 answers"
    show(title, ["Page", "Processor seconds"], _times())
    header = ["Course", "Range holds the count", "Error in the count"]
    header += ["Range holds the stage", "Ready: not mastered", "Ready: prerequisites too"]
    title = f"Headlines after 30 questions, for {PUPILS} pupils who do not follow the model"
    show(title, header, (_headlines(course) for course in ("5 to 8", "K to 8")))


def _assigned(name: str, skills: Sequence[Standard], tasks_each: int, pupils: int) -> Assignment:
    bank = course_bank(skills, tasks_each, strands=True, stop={"max_tasks": 30})
    stored = import_bank(Bank.checked(bank | {"id": f"report-{name.replace(' ', '-')}"}))
    return seeding.assigned(pupils, publish(stored.assessments.get()))


def _times() -> Iterator[tuple[str, str]]:
    assignment = _assigned("all", standards("all"), tasks_each=26, pupils=1)
    sit_simulated(assignment, list(assignment.school_class.examinees.all()), seed=0)
    client, teacher = Client(), User.objects.create_superuser("reports")
    client.force_login(teacher, "django.contrib.auth.backends.ModelBackend")
    assignment.school_class.teachers.add(teacher)
    attempt = assignment.attempts.get()
    found = PupilReport(Sitting.of(attempt))
    course = found.course
    strand = max(course.strands, key=lambda each: len(each.members)).id
    inferred = max(course.place.keys() - found.asked, key=lambda id: (len(course.needs[id]), id))
    report, sheet, letter = (
        reverse(name, args=[attempt.pk]) for name in ("report", "sheet", "for_parents")
    )
    for name, address in {
        "Headline and map": report,
        "The largest strand, with flow": f"{report}?strand={strand}&flow",
        "A skill and its neighbours, with flow": f"{report}?skill={inferred}&flow",
        "An asked skill's balance sheet": f"{sheet}?skill={min(found.asked)}",
        "An inferred skill's balance sheet": f"{sheet}?skill={inferred}",
        "For a parent": letter,
    }.items():
        assert client.get(address).status_code == 200
        yield name, f"{cpu_seconds(lambda: client.get(address)):.2f}"  # noqa: B023


def _headlines(name: str) -> list[str]:
    skills = standards(name)
    assignment, pupils = _assigned(name, skills, 6, PUPILS), draw_pupils(skills, PUPILS, seed=0)
    counts, stages, ready = [], [], []
    for number, examinee in enumerate(assignment.school_class.examinees.all()):
        release = assignment.release_id
        sitting = start(
            release, kind=Kind.SIMULATED, examinee=examinee, assignment=assignment, seed=number
        )
        while step := sitting.current:
            task = int(str(step.task).removeprefix("t"))
            typed = task + 1 if pupils.right[number, task] else 0
            submit(sitting, step.position, {"answer": [str(typed)]})
        report = PupilReport(sitting)
        has = dict(zip((each.id for each in skills), pupils.mastered[number], strict=True))
        truth = [has[each.hypothesis.skills[0]] for each in report.findings]
        headline, course = report.headline, report.course
        assert headline and headline.stage
        count, mastered = course.mastered(truth), headline.mastered
        counts.append((mastered.low <= count <= mastered.high, abs(mastered.value - count)))
        stages.append(headline.stage.low <= course.stage(truth) <= headline.stage.high)
        for skill in course.ready(report.probability):
            lacks = not has[skill.id]
            ready.append((lacks, lacks and all(has[id] for id in course.needs[skill.id])))
    (held, error), shares = np.mean(counts, axis=0), [np.mean(stages), *np.mean(ready, axis=0)]
    return [name, f"{held:.0%}", f"{error:.1f} of {len(skills)}", *(f"{s:.0%}" for s in shares)]
