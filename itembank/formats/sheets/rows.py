"""A bank's skills and tasks as spreadsheet rows: what export writes, and what an upload edits."""

from collections.abc import Iterable, Iterator, Sequence

from itembank.bank.compiler import with_evidence_model
from itembank.bank.schema import Bank, EvidenceModelSpec, TaskSpec
from itembank.bank.variables import ProficiencySpec
from itembank.formats.sheets.columns import (
    DEFAULT_LEVELS,
    FEATURE,
    FEEDBACKS,
    MATCHES,
    OPTIONS,
    PART_COLUMNS,
    SKILL_COLUMNS,
    STATES,
    TASK_COLUMNS,
    WRONG_ANSWERS,
    Cells,
    setting_columns,
)
from itembank.formats.sheets.questions import cell_text, question_cells


def skill_cells(skill: ProficiencySpec) -> dict[str, str]:
    claims = skill.claims or {}
    levels = [level for level in skill.states or DEFAULT_LEVELS if level in claims]
    cells = {
        "id": skill.id,
        "name": skill.name or "",
        "stage": cell_text(skill.stage),
        "levels": listed(skill.states),
        "mastery": skill.mastery or "",
        "part_of": skill.part_of or "",
        "requires": listed(skill.requires),
        "usually_requires": listed(skill.usually_requires),
        "can_do": "\n".join(f"{level}: {' '.join(claims[level].split())}" for level in levels),
        "lesson": skill.lesson or "",
        "standard": skill.standard or "",
    }
    return _filled(cells)


def task_rows(task: TaskSpec, models: dict[str, EvidenceModelSpec]) -> Iterator[dict[str, str]]:
    """A row for each part. The first also carries what belongs to the whole task."""
    locals, observables = with_evidence_model(task, models.get(task.evidence_model or ""))
    own = {each.id for each in (*locals, *observables)}
    whole = {
        "stimulus": task.stimulus or "",
        "context": "yes" if locals else "",
        "seconds": cell_text(task.seconds),
        "status": "" if task.status == "active" else task.status,
        "task_model": task.task_model or "",
    } | {f"{FEATURE}{name}": value for name, value in task.features.items()}
    for spec in observables:
        cells = {
            "id": task.id,
            "part": "" if spec.id == "answer" else spec.id,
            "skills": listed([id for id in spec.all_parents if id not in own]),
            "needs": spec.needs or "",
            "difficulty": spec.difficulty or "",
        }
        yield _filled(cells | whole | (question_cells(spec.question) if spec.question else {}))
        whole = {}


def bank_sheets(bank: Bank) -> dict[str, list[list[str]]]:
    """By the sheet's name, its header and rows."""
    models = {model.id: model for model in bank.evidence_models}
    rows = [row for task in bank.tasks for row in task_rows(task, models)]
    used = {column for row in rows for column in row} | set(OPTIONS[:4])
    options, wrong, matches, states, feedbacks = (
        filter(used.__contains__, each)
        for each in (OPTIONS, WRONG_ANSWERS, MATCHES, STATES, FEEDBACKS)
    )
    columns = ["id", *PART_COLUMNS, "type", "prompt", *options, "key", *matches]
    columns += [column for column in setting_columns() if column not in columns]
    columns += [*wrong, *states, *feedbacks, "part", *TASK_COLUMNS]
    columns += sorted(column for column in used if column.startswith(FEATURE))
    skills = map(skill_cells, bank.proficiencies)
    return {"Skills": _sheet(SKILL_COLUMNS, skills), "Questions": _sheet(columns, rows)}


def _sheet(columns: Sequence[str], rows: Iterable[Cells]) -> list[list[str]]:
    return [list(columns), *([row.get(column, "") for column in columns] for row in rows)]


def listed(names: Sequence[str] | None) -> str:
    """As `names_in` reads it."""
    awkward = any(mark in name for name in names or [] for mark in ",;|")
    return ("\n" if awkward else ", ").join(names or [])


def _filled(cells: dict[str, str]) -> dict[str, str]:
    return {column: text.strip() for column, text in cells.items() if text.strip()}
