"""What a bank's real pupils answered and were taught, as a history to calibrate from."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from functools import cache
from random import SystemRandom
from uuid import UUID

from django.db.models import QuerySet

from cat_app.analysis.calibration.attempt_answers import asks_the_same
from cat_app.delivery.evidence import counted, evidence_of
from cat_app.delivery.history import steps_of_each
from cat_app.delivery.models import HAS_RESULT, TRUSTED, Attempt, Kind
from cat_app.delivery.record.models import Teaching
from itembank.authoring.storing import load_bank
from itembank.bank.compiler import CompiledBank, compile_bank
from itembank.formats.responses.history import COLUMNS
from itembank.formats.sheets.rows import listed
from itembank.formats.tables.writer import write_csv
from itembank.models import ItemBank
from itembank.problems import BadInput
from itembank.releases.opening import open_release
from scoring.arrays import NONE, batches
from scoring.learning.history import Event

MOST_ROWS = 500_000  # Past this, the pupils are a random sample. More would add little to a fit.
_PUPILS_AT_ONCE = 20

# A row's time, event, task, mark and skills.
_Row = tuple[datetime, Event, str, int | str, Sequence[str]]


def attempts_for_history(bank: ItemBank) -> QuerySet[Attempt]:
    """Those that feed real pupils' records."""
    own = Attempt.objects.filter(scored_by__bank=bank, kind__in=[Kind.REAL, Kind.PRACTICE])
    return own.filter(HAS_RESULT, TRUSTED, examinee__simulated=False)


def history_file(bank: ItemBank) -> bytes:
    """Pupils are numbered in a new random order each time, so a number names nobody."""
    attempts = attempts_for_history(bank)
    if not (pupils := list(set(attempts.values_list("examinee", flat=True)))):
        raise BadInput("no real pupil has finished a test or practice yet")
    SystemRandom().shuffle(pupils)
    table: list[Sequence[str | int]] = [COLUMNS]
    for number, rows in enumerate(_rows_of_each(bank, pupils), start=1):
        for when, event, task, mark, skills in rows:
            time = f"{when.astimezone(UTC):%Y-%m-%dT%H:%MZ}"
            table.append([f"pupil{number}", task, mark, listed(skills), time, event.name.lower()])
        if len(table) > MOST_ROWS:
            break
    return write_csv(table)


def _rows_of_each(bank: ItemBank, pupils: list[int]) -> Iterator[list[_Row]]:
    """As a record takes them: an attempt's answers all come at the moment when it finished."""
    compiled = compile_bank(load_bank(bank))

    @cache
    def is_current(release: UUID, task: str) -> bool:
        return asks_the_same(open_release(release).tasks[task], compiled.tasks.get(task))

    for batch in batches(len(pupils), _PUPILS_AT_ONCE):
        rows = defaultdict[int | None, list[_Row]](list)
        teachings = Teaching.objects.filter(bank=bank, examinees__in=pupils[batch])
        for pupil, when, skills in teachings.values_list("examinees", "when", "skills"):
            rows[pupil] += _taught(compiled, when, skills)
        attempts = attempts_for_history(bank).filter(examinee__in=pupils[batch])
        steps = steps_of_each(attempts)
        columns = ("pk", "examinee", "scored_by", "kind", "finished")
        for pk, pupil, release, kind, when in attempts.order_by("pk").values_list(*columns):
            assert when
            event = Event.PRACTICE if kind == Kind.PRACTICE else Event.TEST
            for each in counted(evidence_of(open_release(release), steps.get(pk, []))):
                if is_current(release, each.step.task):
                    task = compiled.tasks[each.step.task]
                    rows[pupil] += [
                        (when, event, task.column(part), state, task.skills)
                        for part, state in zip(task.parts, each.states, strict=True)
                        if state != NONE
                    ]
        yield from (sorted(rows[pupil], key=lambda row: row[0]) for pupil in pupils[batch])


def _taught(bank: CompiledBank, when: datetime, skills: Sequence[str]) -> list[_Row]:
    remaining = [id for id in skills if id in bank.variables]
    return [(when, Event.TAUGHT, "", "", remaining)] if remaining else []
