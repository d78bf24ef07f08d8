"""Apply uploaded rows to a bank, by id. Absent rows and columns change nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, partial
from typing import Any

from itembank.authoring.applying.irt import put_irt_task
from itembank.authoring.revising import Revision
from itembank.bank.schema import TaskModelSpec, TaskSpec
from itembank.bank.variables import ObservableSpec, ProficiencySpec, VariableSpec
from itembank.formats.errors import in_column
from itembank.formats.sheets.columns import (
    DEFAULT_LEVELS,
    FEATURE,
    TASK_COLUMNS,
    Cells,
    features_in,
    include_question,
)
from itembank.formats.sheets.displayed import as_displayed
from itembank.formats.sheets.questions import lines, number, question_from, switch
from itembank.formats.sheets.reader import SheetRow, Sheets
from itembank.formats.sheets.rows import skill_cells, task_rows
from itembank.formats.sheets.stages import clash, read_stage
from itembank.formats.tables.cells import names_in
from itembank.formats.tables.reader import folded
from itembank.problems import BadInput, Path, Problem, Problems
from scoring.errors import unknown

CONTEXT = VariableSpec(id="context", states=["unfamiliar", "familiar"])
_COLUMN_OF_KEY = {"states": "levels", "claims": "can_do", "parents": "skills", "question": "prompt"}


class SheetEdit:
    def __init__(self, revision: Revision, sheets: Sheets) -> None:
        self.revision, self.sheets = revision, sheets
        self.problems = Problems()
        self.rows: dict[Path, SheetRow] = {}
        names = {folded(skill.label): id for id, skill in revision.skills.items()}
        names |= {folded(row.cells.get("name", "")): row.cells["id"] for row in sheets.skills}
        self.ids = {*revision.skills, *(row.cells["id"] for row in sheets.skills)}
        self.skill_ids = names | {folded(id): id for id in self.ids}
        # With no list of skills to check against, each name that a question gives is a skill.
        self.creates_skills = not self.ids
        self.unknown_skill = cache(partial(unknown, "skill", known=sorted(self.ids)))

    def apply(self) -> None:
        for name in self.sheets.matrix_skills:
            with self.problems.at(source=f"the Q-matrix, column {name}"):
                self._skill(name, "skills", create=True)
        for row in self.sheets.skills:
            with self._reading(row, "proficiencies", row.cells["id"]):
                self._edit_skill(row.cells)
        staged = {row.cells.get("stage", ""): row for row in reversed(self.sheets.skills)}
        if found := clash(reversed(staged)):
            self.problems.append(Problem(found[1], source=staged[found[0]].at("stage")))
        for row in self.sheets.parameters:
            with self._reading(row, "tasks", row.cells["id"]):
                put_irt_task(self.revision, row.cells)
        for row in self.sheets.features:
            with self._reading(row, "features", row.cells["id"]):
                put_irt_task(self.revision, row.cells)
        task_cells: dict[tuple[str, str], str] = {}
        for row in self.sheets.questions:
            id, part = row.cells["id"], row.cells.get("part") or "answer"
            with self._reading(row, "tasks", id, "observables", part):
                first = self.rows.setdefault(("tasks", id), row) is row
                self._edit_task(_own_cells(row.cells, first, task_cells), part)
        self.problems.raise_any()

    def locate(self, problem: Problem) -> Problem:
        """Point a problem with the resulting bank at the row that it came from."""
        path = problem.path
        if not (row := self.rows.get(path[:4]) or self.rows.get(path[:2])):
            return problem
        column = _COLUMN_OF_KEY.get(path[-1], path[-1])
        return Problem(problem.message, source=row.at(column) if column in row.cells else row.place)

    @contextmanager
    def _reading(self, row: SheetRow, *path: str) -> Iterator[None]:
        earlier = self.rows.setdefault(path, row)
        if earlier is not row:
            cause = f"this id was already used ({earlier.place})"
            self.problems.append(Problem(cause, source=row.at("id")))
        try:
            yield
        except BadInput as error:
            for problem in error.problems:
                key = problem.path[0] if problem.path else ""
                place = row.at(_COLUMN_OF_KEY.get(key, key)) if key else row.place
                self.problems.append(replace(problem, path=(), source=place))

    def _edit_skill(self, uploaded: Cells) -> None:
        id = uploaded["id"]
        old = self.revision.skills.get(id) or ProficiencySpec.checked({"id": id})
        cells, changed = _overlaid(skill_cells(old), uploaded)
        data: dict[str, Any] = old.plain() | {
            c: cells.get(c) for c in ("name", "mastery", "lesson", "standard") if c in changed
        }
        if "stage" in changed:
            try:
                data["stage"] = read_stage(cells["stage"]) if "stage" in cells else None
            except ValueError as error:
                raise in_column("stage", str(error)) from None
        if "levels" in changed:
            data["states"] = names_in(cells.get("levels", "")) or None
        levels = data.get("states") or DEFAULT_LEVELS
        if data.get("mastery"):
            data["mastery"] = _spelt_as(data["mastery"], levels)
        if "can_do" in changed:
            data["claims"] = _claims(cells.get("can_do", ""), levels) or None
        elif old.claims and not old.claims.keys() <= set(levels):
            data["claims"] = _with_renamed_levels(old, levels)
        for column in changed & {"part_of", "requires", "usually_requires"}:
            ids = self._skills(cells.get(column, ""), column)
            if column == "part_of" and len(ids) > 1:
                raise in_column(column, "a skill is part of one other skill")
            data[column] = (ids[0] if column == "part_of" else ids) if ids else None
        self.revision.put_skill(ProficiencySpec.checked(data))

    def _edit_task(self, uploaded: Cells, part: str) -> None:
        revision, id = self.revision, uploaded["id"]
        task = revision.tasks.get(id) or TaskSpec.checked({"id": id})
        locals, parts = revision.variables(task)
        if "part" not in uploaded and len(parts) == 1:
            part = parts[0].id
        rows = list(task_rows(task, revision.evidence_models))
        before = next((row for row in rows if row.get("part", "answer") == part), {})
        whole = {c: text for c, text in (rows or [{}])[0].items() if _is_of_task(c)}
        cells, changed = _overlaid(whole | before, uploaded)

        data = {key: getattr(task, key) for key in task.model_fields_set}
        data |= {c: cells.get(c) for c in ("stimulus", "task_model") if c in changed}
        if "status" in changed:
            data["status"] = cells.get("status", "").casefold()
        if "seconds" in changed:
            data["seconds"] = number(cells, "seconds") if "seconds" in cells else None
        data["features"] = features_in(cells)
        task = TaskSpec.checked(data)
        if task.task_model:
            revision.task_models.setdefault(task.task_model, TaskModelSpec(id=task.task_model))

        old = next((spec for spec in parts if spec.id == part), None)
        keys = self._part_changes(cells, changed, old, {each.id for each in (*locals, *parts)})
        revision.put_part(task, part, keys)
        wanted = "context" in cells and switch(cells, "context")
        if wanted != bool(locals) or (locals == [CONTEXT] and not old):
            revision.set_context(id, CONTEXT if wanted else None)

    def _part_changes(
        self, cells: Cells, changed: set[str], old: ObservableSpec | None, own: set[str]
    ) -> dict[str, Any]:
        problems, keys = Problems(), dict[str, Any]()
        with problems.at():
            if "skills" in changed or not old:
                skills = self._skills(cells.get("skills", ""), "skills")
                if not skills:
                    raise in_column("skills", "name at least one skill that it needs")
                parents = old.all_parents if old else []
                if set(skills) != set(parents) - own:
                    keys["parents"] = skills + [id for id in parents if id in own]
        with problems.at():
            words = {c: cells.get(c, "").casefold() for c in changed & {"needs", "difficulty"}}
            checked = ObservableSpec.checked(words)
            keys |= {column: getattr(checked, column) for column in words}
        with problems.at():
            if include_question(changed):
                keys["question"] = question_from(cells)
        problems.raise_any()
        return keys

    def _skills(self, cell: str, column: str) -> list[str]:
        names = [cell] if folded(cell) in self.skill_ids and cell else names_in(cell)
        return list(dict.fromkeys(self._skill(n, column, self.creates_skills) for n in names))

    def _skill(self, name: str, column: str, create: bool) -> str:
        if name in self.ids:
            return name
        if folded(name) not in self.skill_ids:
            name = name.rstrip(".")
        if folded(name) not in self.skill_ids:
            if not create:
                raise in_column(column, self.unknown_skill(name))
            self.revision.put_skill(ProficiencySpec.checked({"id": name}))
            self.skill_ids[folded(name)] = " ".join(name.split())
        return self.skill_ids[folded(name)]


def _is_of_task(column: str) -> bool:
    return column in TASK_COLUMNS or column.startswith(FEATURE)


def _own_cells(cells: Cells, first: bool, earlier: dict[tuple[str, str], str]) -> Cells:
    """The cells to apply. A task has a row for each part, and its later rows may leave the columns
    of the whole task empty, or repeat them. `earlier` gathers those cells, by task and column.
    """
    for column in filter(_is_of_task, cells):
        text = cells[column]
        if text and earlier.setdefault((cells["id"], column), text) != text:
            raise in_column(column, "this differs from an earlier part of the same task")
    return {c: text for c, text in cells.items() if first or text or not _is_of_task(c)}


def _overlaid(before: Cells, uploaded: Cells) -> tuple[dict[str, str], set[str]]:
    """The filled cells after the upload, and the columns that it changed."""
    uploaded = as_displayed(uploaded, before)
    changed = {column for column, text in uploaded.items() if text != before.get(column, "")}
    return {column: text for column, text in {**before, **uploaded}.items() if text}, changed


def _spelt_as(word: str, known: list[str]) -> str:
    return next(
        (each for each in known if word not in known and folded(each) == folded(word)), word
    )


def _with_renamed_levels(skill: ProficiencySpec, levels: list[str]) -> dict[str, str]:
    """Claims follow their levels, counted from the highest."""
    renamed = dict(zip((skill.states or DEFAULT_LEVELS)[::-1], levels[::-1], strict=False))
    if not (skill.claims or {}).keys() <= renamed.keys():
        raise in_column("levels", "say in a can_do column what the new levels can do")
    return {renamed[level]: claim for level, claim in (skill.claims or {}).items()}


def _claims(cell: str, levels: list[str]) -> dict[str, str]:
    """Lines such as `high: explains the rule`. One line without a level is for the highest."""
    claims = {}
    for line in lines(cell):
        label, _, text = line.partition(":")
        if (level := _spelt_as(label.strip(), levels)) in levels:
            claims[level] = text.strip()
        elif len(lines(cell)) == 1:
            claims[levels[-1]] = line
        else:
            raise in_column(
                "can_do", f"start each line with a level and a colon: {', '.join(levels)}"
            )
    return claims
