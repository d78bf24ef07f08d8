"""The response file: a row for each examinee, and a column for each observable."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count, islice

import numpy as np

from itembank.bank.compiler import CompiledTask
from itembank.formats.tables.cells import is_not_given, whole_number
from itembank.formats.tables.reader import FileTable, folded, read_table
from itembank.problems import BadInput, Problem, Problems
from itembank.questions.base import RIGHT, WRONG, Answer
from scoring.arrays import NONE, Indices
from scoring.errors import unknown
from scoring.network.answers import Starts

_SCORES = {WRONG: 0, RIGHT: 1, "false": 0, "true": 1}
_ROWS_AT_ONCE = 5_000

# By task and part, and then by examinee's position: what those who lost marks chose or typed.
WrongAnswers = Mapping[tuple[str, str], Mapping[int, Answer]]


@dataclass(frozen=True)
class Responses:
    examinees: list[str]
    # By task, in the order of presentation: state positions [examinee, observable], or NONE.
    answers: dict[str, Indices]
    # Other columns that were asked for, such as a group, each with a cell for every examinee.
    background: dict[str, list[str]] = field(default_factory=dict)
    rows: Sequence[int] = ()  # Each examinee's row number, if they came from a file.
    adaptive: bool = False  # Is it known that the tasks were chosen by the answers?
    notes: Sequence[str] = ()  # What was assumed or left out in gathering them.
    wrong_answers: WrongAnswers = field(default_factory=dict)  # A file has only the marks.
    starts: Starts = field(default_factory=dict)  # What the pupils' records said beforehand.


@dataclass(frozen=True)
class Cells:
    """A table whose cells are indices into a list of its different texts. A large file repeats a
    few texts, so each needs to be interpreted only once.
    """

    table: FileTable
    examinees: list[str]
    row_numbers: list[int]
    codes: np.ndarray  # [examinee, column after the first]
    texts: list[str]
    missing: Collection[str] = ()  # This file's own codes for an answer that was not given.

    @classmethod
    def of(cls, table: FileTable, missing: Collection[str] = ()) -> "Cells":
        vocabulary: dict[str, int] = defaultdict(count().__next__)
        examinees, numbers, blocks = [], [], [np.empty(0, dtype=np.int32)]
        while block := list(islice(table.rows, _ROWS_AT_ONCE)):
            numbers += [number for number, _ in block]
            examinees += [row[0].strip() for _, row in block]
            codes = [vocabulary[cell] for _, row in block for cell in row[1:]]
            blocks.append(np.array(codes, dtype=np.int32))
        if "" in examinees:
            raise BadInput([table.problem("it names no examinee", numbers[examinees.index("")], 0)])
        grid = np.concatenate(blocks).reshape(len(examinees), len(table.header) - 1)
        return cls(table, examinees, numbers, grid, [text.strip() for text in vocabulary], missing)

    def headings(self, without: Collection[str] = ()) -> dict[int, str]:
        """By column, leaving out the first and any that is blank throughout."""
        others = self.named(without)
        return {
            column: heading
            for column, heading in enumerate(self.table.header[1:], start=1)
            if column not in others and (heading or any(self.distinct(column).values()))
        }

    def named(self, names: Collection[str]) -> dict[int, str]:
        """The columns that these names mean. Letter case counts only if it tells some apart."""
        header = self.table.header
        loosely = {folded(name): name for name in names if name not in header[1:]}
        return {
            column: heading if heading in names else loosely[folded(heading)]
            for column, heading in enumerate(header[1:], start=1)
            if heading in names or folded(heading) in loosely
        }

    def is_missing(self, text: str) -> bool:
        return re.sub(r"(?<=\d)[.,]0*$", "", text) in self.missing or text in self.missing

    def distinct(self, column: int) -> dict[int, str]:
        used = np.flatnonzero(np.bincount(self.codes[:, column - 1])).tolist()
        return {code: self.texts[code] for code in used if not self.is_missing(self.texts[code])}

    def column(self, column: int) -> list[str]:
        return [self.texts[code] for code in self.codes[:, column - 1]]

    def problem(self, message: str, column: int, code: int) -> Problem:
        first = int((self.codes[:, column - 1] == code).argmax())
        return self.table.problem(message, self.row_numbers[first], column)


def read_responses(
    data: bytes,
    tasks: Mapping[str, CompiledTask],
    ignore_unknown: bool = False,
    background: Collection[str] = (),
) -> Responses:
    cells = Cells.of(read_table(data, task_headings(tasks)))
    return responses_from(cells, tasks, ignore_unknown, background)


def responses_from(
    cells: Cells,
    tasks: Mapping[str, CompiledTask],
    ignore_unknown: bool = False,
    background: Collection[str] = (),
    skip: Collection[str] = (),
) -> Responses:
    table, headings, problems = cells.table, task_headings(tasks), Problems()
    loosely = unambiguous({heading: folded(heading) for heading in headings})
    wanted = cells.named([*background, *skip])
    if table.header[0] in headings:
        cause = f"the first column must name the examinee, but {table.header[0]} is a task"
        raise BadInput([table.problem(cause)])
    if len(table.header) == 1 and headings.keys() & table.header[0].split():
        cause = "only spaces separate its columns; save it as CSV (from R, with write.csv)"
        raise BadInput([table.problem(cause)])

    answers: dict[str, Indices] = {}
    others, seen = {}, set()
    for column, heading in cells.headings().items():
        found = headings.get(heading) or headings.get(loosely.get(folded(heading), ""))
        if column in wanted:
            if wanted[column] in others and wanted[column] in background:
                problems.append(table.problem("this column appears twice", column=column))
            others[wanted[column]] = cells.column(column)
        elif found and found in seen:
            problems.append(table.problem("this column appears twice", column=column))
        elif found:
            seen.add(found)
            task = tasks[found[0]]
            if task.id not in answers:
                shape = (len(cells.examinees), len(task.parts))
                answers[task.id] = np.full(shape, NONE, dtype=np.int16)
            with problems.at():
                states = task.parts[found[1]].variable.states
                answers[task.id][:, found[1]] = positions_in(cells, column, states)
        elif not ignore_unknown:
            # Finding the nearest name is slow in a large bank, and one hint is enough.
            cause = "the bank has no such task" if problems else unknown("task", heading, headings)
            problems.append(table.problem(cause, column=column))
    for name in [name for name in (*background, *skip) if name not in others]:
        problems.append(table.problem(unknown("column", name, table.header)))
    if not answers and not problems and (len(table.header) > 1 or not cells.examinees):
        problems.append(table.problem("no column is a task of the bank"))
    problems.raise_any()
    return Responses(cells.examinees, answers, others, cells.row_numbers)


def task_headings(tasks: Mapping[str, CompiledTask]) -> dict[str, tuple[str, int]]:
    headings = {
        f"{id}.{part.id}": (id, position)
        for id, task in tasks.items()
        for position, part in enumerate(task.parts)
    }
    return headings | {id: (id, 0) for id, task in tasks.items() if len(task.parts) == 1}


def unambiguous(spellings: Mapping[str, str]) -> dict[str, str]:
    """Invert a mapping from names to their folded spellings, without any that two names share."""
    originals = defaultdict(list)
    for original, spelling in spellings.items():
        originals[spelling].append(original)
    return {spelling: each[0] for spelling, each in originals.items() if len(each) == 1}


def score_of(text: str) -> int | None:
    return _SCORES.get(text.casefold(), whole_number(text))


def positions_in(cells: Cells, column: int, states: Sequence[str]) -> Indices:
    loosely = unambiguous({state: folded(state) for state in states if state[0].isalpha()})
    numbered = {whole_number(state): state for state in states if whole_number(state) is not None}
    by_name, by_position, given = {}, {}, []
    for code, text in cells.distinct(column).items():
        number = score_of(text) if tuple(states) == (WRONG, RIGHT) else whole_number(text)
        name = text if text in states else loosely.get(folded(text)) or numbered.get(number)
        if name is None and is_not_given(text):
            continue
        given.append(code)
        if name is not None:
            by_name[code] = states.index(name)
        if number is not None and number < len(states):
            by_position[code] = number
        elif name is None:
            cause = unknown("state", text, states)
            raise BadInput([cells.problem(f"{cause} (or 0 to {len(states) - 1})", column, code)])

    readings = [each for each in (by_name, by_position) if len(each) == len(given)]
    clashes = [code for code in by_name if by_position.get(code, by_name[code]) != by_name[code]]
    if clashes and len(readings) != 1:
        cause = (
            f"'{cells.texts[clashes[0]]}' could be a state's name or its position from 0, as the "
            f"states are {', '.join(states)}; rename the states with words"
        )
        raise BadInput([cells.problem(cause, column, clashes[0])])
    reading = readings[0] if readings else by_position | by_name
    lookup = np.full(len(cells.texts), NONE)
    lookup[list(reading)] = list(reading.values())
    return lookup[cells.codes[:, column - 1]]
