"""Match a history's rows to a bank's tasks and skills, or make a bank from the rows."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from itembank.bank.compiler import CompiledBank, CompiledTask, compile_bank
from itembank.bank.schema import FORMAT, Bank
from itembank.bank.starting_values import starting_distribution
from itembank.bank.variables import ObservableSpec
from itembank.formats.responses.history import MARK, SKILLS, TASK, HistoryFile
from itembank.formats.responses.reader import score_of, task_headings, unambiguous
from itembank.formats.responses.scores import scores_in
from itembank.formats.tables.cells import is_not_given, names_in
from itembank.formats.tables.reader import folded
from itembank.problems import BadInput
from itembank.questions.base import RIGHT, WRONG
from scoring.arrays import NONE, Indices
from scoring.calibration.models.layout import Key
from scoring.calibration.tasks import count_states
from scoring.errors import unknown
from scoring.learning.history import Event, History, Item
from scoring.network.distributions import make_node
from scoring.network.model import Skills
from scoring.network.variables import Variable

_SKIP = "to skip such rows, use --ignore-unknown"


@dataclass(frozen=True)
class Matched:
    history: History
    # Each item's task and part in the bank. None for a lesson, or a task that the bank lacks.
    keys: list[Key | None]


def bank_from(file: HistoryFile) -> CompiledBank:
    """A bank on starting values, with the file's skills and tasks."""
    rows, skills = _rows_by_task(file), _Skills(file, None)
    if not rows:
        raise BadInput("it holds no answers")
    states = _states_by_marks(file, rows)
    parts = {
        id: {"parents": skills.of_task(id, own), "states": states[id] if states[id][2:] else None}
        for id, own in rows.items()
    }
    ids = [id for part in parts.values() for id in part["parents"] or ()]
    ids += [id for row in _lessons(file) for id in skills.of_lesson(row)]
    content = {
        "format": FORMAT,
        "id": "history",
        "proficiencies": [{"id": id} for id in dict.fromkeys(ids)],
        "tasks": [{"id": id, "observables": [part]} for id, part in parts.items()],
        # These tasks have no questions, so another program must show them.
        "assessments": [{"id": "diagnostic", "marked_elsewhere": True}],
    }
    return compile_bank(Bank.checked(content))


def match(
    file: HistoryFile, bank: CompiledBank, ignore_unknown: bool, infers_marks: bool = False
) -> Matched:
    """A task that the bank lacks gets starting values. It is right or wrong, unless `infers_marks`
    lets its highest mark in the file say otherwise.
    """
    rows, skills = _rows_by_task(file), _Skills(file, bank, ignore_unknown)
    headings = task_headings(bank.tasks)
    loosely = (
        unambiguous({each: folded(each) for each in headings}) if rows.keys() - headings else {}
    )
    found = {
        name: headings.get(name) or headings.get(loosely.get(folded(name), "")) for name in rows
    }
    lacking = {name: own for name, own in rows.items() if not found[name]}
    for name in lacking.keys() & bank.tasks.keys():
        columns = " or ".join(map(bank.tasks[name].column, bank.tasks[name].parts))
        raise file.error(f"this task has several parts; write {columns}", rows[name][0], TASK)
    tapped = {name: skills.of_task(name, own) for name, own in lacking.items()}
    lacking = {name: own for name, own in lacking.items() if tapped[name]}
    inferred = _states_by_marks(file, lacking) if lacking else {}

    items: dict[object, tuple[int, Item, Key | None]] = {}
    item, by_states = np.full(len(file.event), NONE), defaultdict[tuple[str, ...], list[int]](list)
    entry: tuple[Item, Key | None]
    for name, own in rows.items():
        if place := found[name]:
            task = bank.tasks[place[0]]
            part = task.parts[place[1]]
            entry, states = (item_of(task, part.id), (task.id, part.id)), part.variable.states
        elif name in lacking:
            states = inferred[name]
            if states[2:] and not infers_marks:
                cause = f"the bank lacks task {name}, so its marks can only be right or wrong"
                raise file.error(cause, max(own, key=lambda row: _score(file, row)), MARK)
            entry = _starting_item(bank, tapped[name], states), None
        else:
            continue
        item[own] = items.setdefault(place or name, (len(items), entry[0], entry[1]))[0]
        by_states[states] += own
    for row in _lessons(file):
        if taught := skills.of_lesson(row):
            lesson = len(items), Item(taught, np.empty((0, 2))), None
            item[row] = items.setdefault((Event.TAUGHT, taught), lesson)[0]

    mark = np.full(len(item), NONE)
    for states, own in by_states.items():
        mark[sorted(own)] = file.marks(sorted(own), states)
    listed = [each for _, each, _ in items.values()]
    history = History(listed, file.examinee, item, mark, file.event, file.day)
    return Matched(history, [key for _, _, key in items.values()])


def item_of(task: CompiledTask, part: str) -> Item:
    """One part by itself. What it shares with the task's other parts is summed out."""
    fragment = task.fragment
    [node] = [each for each in fragment.nodes if each.variable.id == part]
    if set(node.family[:-1]) <= set(fragment.skills):
        return Item(node.family[:-1], node.table.reshape(-1, node.variable.size))
    outcomes = fragment.outcomes.reshape(-1, *fragment.outcome_shape)
    others = [at for at, each in enumerate(fragment.observables, start=1) if each.id != part]
    return Item(fragment.skills, outcomes.sum(axis=tuple(others)))


class _Skills:
    """Reads the column of skills. With no bank, any name is a skill."""

    def __init__(self, file: HistoryFile, bank: CompiledBank | None, ignores: bool = False) -> None:
        self._file, self._bank, self._ignores = file, bank, ignores
        self._codes, self._read = file.cells.codes[:, SKILLS - 1].tolist(), dict[int, Skills]()
        self._known = bank.variables if bank else {}
        self._loosely = unambiguous({id: folded(id) for id in self._known})

    def of_task(self, task: str, rows: list[int]) -> Skills:
        """Empty if its rows are to be skipped. One of them is enough to name its skills."""
        first = {self._codes[row]: row for row in reversed(rows)}
        named = [(row, each) for row in sorted(first.values()) if (each := self._in_row(row))]
        if not named and not self._ignores:
            cause = f"no row gives the skills of task {task}; add a column of skills, or use --bank"
            if self._bank:
                hint = unknown("task", task, self._bank.tasks)
                cause = f"{hint} (if it is new, give its skills; {_SKIP})"
            raise self._file.error(cause, rows[0], TASK)
        for row, skills in named:
            if set(skills) != set(named[0][1]):
                earlier = ", ".join(named[0][1])
                cause = f"an earlier row gives task {task} other skills ({earlier}); list them all"
                raise self._file.error(f"{cause} in one cell", row, SKILLS)
        return named[0][1] if named and self._are_known(named[0][1]) else ()

    def of_lesson(self, row: int) -> Skills:
        if not (skills := self._in_row(row)):
            raise self._file.error("it does not say which skills were taught", row, SKILLS)
        return tuple(id for id in skills if self._are_known((id,)))

    def _are_known(self, skills: Skills) -> bool:
        return not self._bank or all(id in self._known for id in skills)

    def _in_row(self, row: int) -> Skills:
        if (code := self._codes[row]) not in self._read:
            text = self._file.cells.texts[code]
            is_one = text in self._known or folded(text) in self._loosely
            names = [text] if is_one else [] if is_not_given(text) else names_in(text)
            ids = [" ".join(name.split()) for name in names]
            ids = [id if id in self._known else self._loosely.get(folded(id), id) for id in ids]
            for id in ids:
                if not self._are_known((id,)) and not self._ignores:
                    cause = f"{unknown('skill', id, self._known)} ({_SKIP})"
                    raise self._file.error(cause, row, SKILLS)
            self._read[code] = tuple(dict.fromkeys(ids))
        return self._read[code]


def _rows_by_task(file: HistoryFile) -> dict[str, list[int]]:
    rows = defaultdict[str, list[int]](list)
    for row, (task, event) in enumerate(zip(file.tasks, file.event.tolist(), strict=True)):
        if bool(task) == (event == Event.TAUGHT):
            cause = "a row of teaching has skills, and no task" if task else "it names no task"
            raise file.error(cause, row, TASK)
        if task:
            rows[task].append(row)
    return rows


def _lessons(file: HistoryFile) -> list[int]:
    return list(np.flatnonzero(file.event == Event.TAUGHT).tolist())


def _score(file: HistoryFile, row: int) -> int:
    return score_of(file.cells.texts[file.cells.codes[row, MARK - 1]]) or 0


def _states_by_marks(
    file: HistoryFile, rows: Mapping[str, list[int]]
) -> dict[str, tuple[str, ...]]:
    """Each task's scores, from 0 to the highest that anyone got."""
    cells = file.only([row for own in rows.values() for row in own])
    scores_in(cells, MARK)  # It refuses what is no score, and a code such as 9 for "not given".
    score: Indices = np.full(len(cells.texts), NONE)
    for code, text in cells.distinct(MARK).items():
        score[code] = NONE if (each := score_of(text)) is None else each
    scores = score[file.cells.codes[:, MARK - 1]].tolist()
    counts = count_states({id: list({scores[row] for row in own}) for id, own in rows.items()})
    return {id: tuple(map(str, range(n))) if n > 2 else (WRONG, RIGHT) for id, n in counts.items()}


def _starting_item(bank: CompiledBank, skills: Skills, states: tuple[str, ...]) -> Item:
    spec, parents = ObservableSpec(), [bank.variables[id] for id in skills]
    variable = Variable.with_states(spec.id, states)
    distribution = starting_distribution(spec, variable, parents, in_course=bool(bank.stages))
    return Item(skills, make_node(variable, parents, distribution).table.reshape(-1, len(states)))
