"""Marks from a paper form, made into attempts like any other."""

from collections import defaultdict

from django.db import transaction
from django.utils import timezone

from cat_app.classes.codes import read_code
from cat_app.classes.models import Assignment, Examinee
from cat_app.delivery.evidence import result_of
from cat_app.delivery.history import Step, steps_of_each
from cat_app.delivery.models import Attempt, Kind, Presentation, Response
from cat_app.delivery.sitting import ON_PAPER, result_changed
from itembank.formats.responses import Responses, read_responses
from itembank.problems import BadInput, Problem
from itembank.releases import OpenRelease, open_release
from scoring.arrays import NONE
from scoring.errors import unknown


def blank_sheet(assignment: Assignment) -> list[list[str]]:
    release = open_release(assignment.release_id)
    tasks = [release.tasks[id] for id in release.model.task_index if id not in release.voided]
    header = ["name", *(task.column(part) for task in tasks for part in task.parts)]
    return [header, *([pupil.name] for pupil in assignment.school_class.examinees.all())]


def enter_paper(assignment: Assignment, data: bytes) -> list[Attempt]:
    """Empty rows, and rows entered before, are passed over."""
    release = open_release(assignment.release_id)
    responses = read_responses(data, release.tasks)
    earlier = assignment.attempts.filter(on_paper=True)
    marks = steps_of_each(earlier)
    entered = {pupil: _marks(marks[pk]) for pk, pupil in earlier.values_list("pk", "examinee")}
    attempts, presentations, answered = [], [], []
    for row, pupil in enumerate(_pupils(assignment, responses.examinees)):
        steps = _steps(release, responses, row)
        if not steps or entered.get(pupil.pk) == _marks(steps):
            continue
        attempt = Attempt(
            kind=Kind.SIMULATED if pupil.simulated else Kind.REAL,
            examinee=pupil,
            assignment=assignment,
            release_id=assignment.release_id,
            scored_by_id=assignment.release_id,
            on_paper=True,
            finished=timezone.now(),
            stop_reason=ON_PAPER,
            answered=len(steps),
            result=result_of(release, steps),
        )
        attempts.append(attempt)
        presentations += [Presentation(**step.presentation(attempt)) for step in steps]
        answered += steps
    with transaction.atomic():
        Attempt.objects.bulk_create(attempts, 500)
        Presentation.objects.bulk_create(presentations, 500)
        for presentation, step in zip(presentations, answered, strict=True):
            step.pk = presentation.pk
        Response.objects.bulk_create([Response(**step.response()) for step in answered], 500)
        for attempt in attempts:
            result_changed.send(Attempt, attempt=attempt)
    return attempts


def _marks(steps: list[Step]) -> dict[str, dict[str, str]]:
    return {step.task: step.states for step in steps}


def _steps(release: OpenRelease, responses: Responses, row: int) -> list[Step]:
    steps: list[Step] = []
    for id, states in responses.answers.items():
        pairs = zip(release.tasks[id].parts, states[row].tolist(), strict=True)
        if marks := [{"part": p.id, "state": p.variable.states[s]} for p, s in pairs if s != NONE]:
            steps.append(Step(0, len(steps) + 1, id, "", {}, {"ground": ON_PAPER}, {}, marks))
    return steps


def _pupils(assignment: Assignment, names: list[str]) -> list[Examinee]:
    known, roster = defaultdict(list), list(assignment.school_class.examinees.all())
    for pupil in roster:
        known[pupil.name.casefold()].append(pupil)
        known[pupil.code].append(pupil)
    pupils: dict[Examinee, None] = {}
    problems: list[str] = []
    for name in names:
        matches = known.get(" ".join(name.split()).casefold()) or known.get(read_code(name), [])
        if not matches:
            problems.append(
                unknown("pupil", name, [each.name for each in roster] if len(problems) < 20 else [])
            )
        elif len(matches) > 1:
            problems.append(
                f"two pupils are called {name}; put their codes in place of their names"
            )
        elif matches[0] in pupils:
            problems.append(f"{name} has two rows")
        pupils |= dict.fromkeys(matches)
    if problems:
        raise BadInput(map(Problem, problems[:20]))
    return list(pupils)
