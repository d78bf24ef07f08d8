"""The Q-matrix: a row for each task, and a mark under each skill that it needs."""

from dataclasses import dataclass

from itembank.formats.sheet_reader import q_mark
from itembank.formats.tables import folded, read_table
from itembank.problems import BadInput, Problems


@dataclass(frozen=True)
class QMatrix:
    skills: list[str]
    tasks: dict[str, list[str]]  # The skills that each needs, in the order of the columns.


def read_q_matrix(data: bytes) -> QMatrix:
    table, problems = read_table(data), Problems()
    skills, rows = table.header[1:], list(table.rows)
    if not skills or not rows:
        cause = (
            "a Q-matrix needs a column of tasks, a column for each skill, and a row for each task"
        )
        raise BadInput([table.problem(cause)])
    for column, skill in enumerate(skills, start=1):
        if not skill or folded(skill) in map(folded, skills[: column - 1]):
            problems.append(table.problem("each skill needs a heading of its own", column=column))
    if len(rows) > 2 and all(q_mark(row[0].strip()) is not None for _, row in rows):
        raise BadInput([table.problem("the first column must name the tasks", column=0)])

    tasks: dict[str, list[str]] = {}
    for number, (name, *cells) in rows:
        id, marks = " ".join(name.split()), [q_mark(cell.strip()) for cell in cells]
        if not id or id in tasks:
            cause = f"task {id} appears twice" if id else "it names no task"
            problems.append(table.problem(cause, number, 0))
        elif None in marks:
            at = marks.index(None)
            problems.append(table.problem(f"'{cells[at]}' is not 0 or 1", number, at + 1))
        elif not any(marks):
            problems.append(table.problem(f"task {id} needs no skill; mark at least one", number))
        tasks[id] = [skill for skill, mark in zip(skills, marks, strict=True) if mark]
    problems.raise_any()
    for column, skill in enumerate(skills, start=1):
        if not any(skill in needed for needed in tasks.values()):
            cause = "no task needs this skill, so nothing can be learned of it; remove the column"
            problems.append(table.problem(cause, column=column))
    problems.raise_any()
    return QMatrix(skills, tasks)
