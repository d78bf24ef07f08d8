"""Marks from a paper form, made into attempts like any other.

Later marks amend the pupil's attempt on paper. It keeps its date, so putting one mark right does
not displace a test that they have since taken on screen.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from cat_app.classes.models import Assignment, Examinee
from cat_app.delivery import results
from cat_app.delivery.evidence import result_of
from cat_app.delivery.history import Step, steps_of_each
from cat_app.delivery.models import ON_PAPER, Attempt, Kind, Presentation, Response
from cat_app.delivery.sitting import lock_examinees, result_changed
from cat_app.marking.paper_sheets import Marks, read_sheet
from itembank.authoring.comparing import Change, question_changes
from itembank.bank.compiler import CompiledTask, Part
from itembank.models import Release
from itembank.problems import BadInput
from itembank.questions.base import Question
from itembank.releases.opening import OpenRelease, open_release
from itembank.releases.printing import paper_marks
from scoring.errors import some_of


class Entry(NamedTuple):
    """What an upload would make of one pupil's marks."""

    pupil: int
    name: str
    before: Marks
    after: Marks

    @property
    def replaced(self) -> list[tuple[str, str, str]]:
        """Each mark that would go: its column, its state, and the new state if there is one."""
        return [
            (column, state, self.after.get(column, ""))
            for column, state in self.before.items()
            if self.after.get(column) != state
        ]

    def only_adding(self) -> "Entry":
        return self._replace(after=self.after | self.before)


class WouldReplaceMarks(Exception):
    """Nothing was saved. If the teacher agrees, give the entries to `save_entries`."""

    def __init__(self, entries: list[Entry]) -> None:
        self.entries = entries


def marks_entered(assignment: Assignment) -> dict[int, Marks]:
    """By pupil, less any whose key has changed."""
    release = open_release(assignment.release_id)
    return {pupil: _standing(release, steps) for pupil, steps in _entered(assignment).items()}


def marks_sheet(assignment: Assignment) -> list[list[str]]:
    """A row for each pupil, with the marks entered so far."""
    release, entered = open_release(assignment.release_id), marks_entered(assignment)
    tasks = [release.tasks[id] for id in release.model.task_index if id not in release.voided]
    columns = [task.column(part) for task in tasks for part in task.parts]
    rows = [["name", *columns]]
    for pupil in assignment.pupils():
        marks = entered.get(pupil.pk, {})
        rows.append([pupil.name, *(marks.get(column, "") for column in columns if marks)])
    return rows


def numbered_columns(release: OpenRelease) -> list[str]:
    """Those in which 1 does not mean right, since the author has numbered their states."""
    return [
        task.column(part)
        for task in release.tasks.values()
        for part in task.parts
        if paper_marks(part).get("1") != part.variable.states[-1]
    ]


def rekeyed_columns(release: Release) -> list[str]:
    """The sheet's columns whose key has been corrected since the release was first published."""
    if not release.revision:
        return []
    old, new = open_release(release.revisions().earliest("revision").pk), open_release(release.pk)
    return sorted(
        task.column(part) for id, task in new.tasks.items() for part in rekeyed_parts(old, new, id)
    )


def rekeyed_parts(old: OpenRelease, new: OpenRelease, task: str) -> list[Part]:
    pairs = zip(old.tasks[task].parts, new.tasks[task].parts, strict=True)
    return [
        part
        for was, part in pairs
        if task not in new.voided and part.spec.question
        if outdates_paper_marks(was.question, part.question)
    ]


def outdates_paper_marks(before: Question, after: Question) -> bool:
    """The printed key shows only one typed answer, and the teacher judged any others."""
    return bool(question_changes(before, after) & ~Change.ALSO_RIGHT)


def withdrawn(release: OpenRelease, steps: list[Step]) -> list[str]:
    """The columns whose marks a corrected key has set aside, until they are entered again."""
    return [column for column, state in _marks(release, steps) if not state]


def to_mark_again(assignment: Assignment) -> list[str]:
    """The columns in which some pupil's latest paper marks follow a key since corrected."""
    if not assignment.release.revision:
        return []
    release, entered = open_release(assignment.release_id), _entered(assignment)
    return sorted({column for steps in entered.values() for column in withdrawn(release, steps)})


def enter_paper(assignment: Assignment, data: bytes, marked_again: bool = False) -> list[Attempt]:
    """From a filled-in sheet."""
    rows = read_sheet(data, open_release(assignment.release_id), list(assignment.pupils()))
    return enter_marks(assignment, rows, marked_again)


def enter_marks(
    assignment: Assignment, rows: Mapping[Examinee, Marks], marked_again: bool = False
) -> list[Attempt]:
    """Marks for pupils and columns that `rows` does not have stay as they are."""
    entered, entries = marks_entered(assignment), []
    for pupil, row in rows.items():
        before = entered.get(pupil.pk, {})
        after = {column: state for column, state in (before | row).items() if state}
        if after != before:
            entries.append(Entry(pupil.pk, pupil.name, before, after))
    if not marked_again:
        _refuse_corrected_columns(assignment.release, entries)
    if any(entry.replaced for entry in entries):
        raise WouldReplaceMarks(entries)
    return save_entries(assignment, entries)


def save_entries(assignment: Assignment, entries: Sequence[Entry]) -> list[Attempt]:
    """Gives the attempts made or amended. A pupil who is left with no marks has no attempt."""
    release, read = open_release(assignment.release_id), _entered(assignment)
    # Scoring comes before the transaction, since SQLite has one writer.
    tasks = _tasks_marked(release, read, entries)
    steps = {each.pupil: _amended(tasks, read.get(each.pupil, []), each) for each in entries}
    scored = {pupil: result_of(release, own) for pupil, own in steps.items()}
    with transaction.atomic():
        pupils = assignment.pupils().in_bulk(lock_examinees(steps))
        papers = _papers(assignment).filter(examinee__in=pupils)
        list(papers.select_for_update(no_key=True).order_by("pk").values_list("pk"))
        latest, entered = {each.examinee_id: each for each in papers}, _entered(assignment)
        attempts = []
        for entry in (each for each in entries if each.pupil in pupils):
            own = entered.get(entry.pupil, [])
            if (standing := _standing(release, own)) == entry.after:
                continue
            if standing != entry.before or own != read.get(entry.pupil, []):
                cause = _("The marks of %(name)s have changed meanwhile. Enter them again.")
                raise BadInput(cause % {"name": entry.name})
            if not entry.after:
                for taken_back in papers.filter(examinee=entry.pupil):
                    results.delete(taken_back.pk)
                continue
            attempt = latest.get(entry.pupil) or _new_attempt(assignment, pupils[entry.pupil])
            if attempt.scored_by_id != assignment.release_id:
                raise BadInput(_("A correction is being applied. Enter the marks in a minute."))
            attempt.release_id, attempt.result = assignment.release_id, scored[entry.pupil]
            attempt.answered = len(steps[entry.pupil])
            attempts.append((attempt, steps[entry.pupil]))
        _store(attempts)
    return [attempt for attempt, _steps in attempts]


def _new_attempt(assignment: Assignment, pupil: Examinee) -> Attempt:
    return Attempt(
        kind=Kind.SIMULATED if pupil.simulated else Kind.REAL,
        examinee=pupil,
        assignment=assignment,
        scored_by_id=assignment.release_id,
        seed=0,
        on_paper=True,
        finished=timezone.now(),
        stop_reason=ON_PAPER,
    )


def _store(attempts: list[tuple[Attempt, list[Step]]]) -> None:
    rows = [attempt for attempt, _steps in attempts]
    amended = ["release", "result", "answered"]
    Attempt.objects.bulk_create(
        rows, 500, update_conflicts=True, update_fields=amended, unique_fields=["id"]
    )
    Presentation.objects.filter(attempt__in=rows).delete()
    shown = [(step, step.presentation(attempt)) for attempt, steps in attempts for step in steps]
    Presentation.objects.bulk_create([presentation for _step, presentation in shown], 500)
    Response.objects.bulk_create([replace(step, pk=row.pk).response() for step, row in shown], 500)
    for attempt in rows:
        result_changed.send(Attempt, attempt=attempt)


def _refuse_corrected_columns(release: Release, entries: list[Entry]) -> None:
    """A key that was printed before a correction may still be on the teacher's desk."""
    added = {column for each in entries for column in each.after.keys() - each.before.keys()}
    if columns := [column for column in rekeyed_columns(release) if column in added]:
        cause = _(
            "The key of %(columns)s was corrected after this test was published. Mark by the "
            "corrected key, and tick the box to say that you have."
        )
        raise BadInput(cause % {"columns": some_of(columns)})


def _standing(release: OpenRelease, steps: list[Step]) -> Marks:
    return {column: state for column, state in _marks(release, steps) if state}


def _marks(release: OpenRelease, steps: list[Step]) -> Iterator[tuple[str, str]]:
    """Each column that is marked and not voided, with its latest state, which may be withdrawn."""
    for step in (each for each in steps if each.task not in release.voided):
        task = release.tasks[step.task]
        latest = {mark["part"]: mark["state"] for mark in step.marks or []}
        yield from (
            (task.column(part), latest[part.id]) for part in task.parts if part.id in latest
        )


def _papers(assignment: Assignment) -> QuerySet[Attempt]:
    """A pupil can have several, as when one is moved to them. The last is the one in use."""
    return assignment.attempts.filter(on_paper=True).order_by("-set_aside", "finished")


def _entered(assignment: Assignment) -> dict[int, list[Step]]:
    """By pupil."""
    attempts = _papers(assignment)
    steps = steps_of_each(attempts)
    return {pupil: steps[pk] for pupil, pk in attempts.values_list("examinee", "pk")}


def _tasks_marked(
    release: OpenRelease, entered: dict[int, list[Step]], entries: Sequence[Entry]
) -> list[CompiledTask]:
    """In the form's order. An adaptive test may have thousands of others."""
    ids = {step.task for steps in entered.values() for step in steps}
    columns = {column for entry in entries for column in entry.after}
    tasks = (release.tasks[id] for id in sorted(release.tasks, key=release.number_on_paper))
    return [
        task
        for task in tasks
        if task.id in ids or columns.intersection(map(task.column, task.parts))
    ]


def _amended(tasks: list[CompiledTask], steps: list[Step], entry: Entry) -> list[Step]:
    """A new mark is appended, and one that is taken back leaves no trace."""
    earlier, amended = {step.task: step.marks for step in steps}, list[Step]()
    for task in tasks:
        marks = earlier.get(task.id) or []
        for part in task.parts:
            before, after = (each.get(task.column(part)) for each in (entry.before, entry.after))
            if after and after != before:
                marks = [*marks, {"part": part.id, "state": after}]
            elif before and not after:
                marks = [mark for mark in marks if mark["part"] != part.id]
        if marks:
            amended.append(
                Step(0, len(amended) + 1, task.id, "", {}, {"ground": ON_PAPER}, {}, marks)
            )
    return amended
