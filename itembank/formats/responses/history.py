"""The history: a row for each answer, oldest first within an examinee."""

import unicodedata
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from itembank.formats.responses.reader import Cells, positions_in
from itembank.formats.responses.sources import is_path
from itembank.formats.tables.cells import is_not_given
from itembank.formats.tables.reader import FileTable, folded, read_table
from itembank.problems import BadInput
from scoring.arrays import Array, Indices
from scoring.errors import unknown
from scoring.learning.history import Event

COLUMNS = ("examinee", "task", "mark", "skills", "time", "event")
TASK, MARK, SKILLS, TIME, EVENT = range(1, len(COLUMNS))
_REQUIRED = COLUMNS[:3]
# Left unread under these headings, a column would change the results without anyone noticing.
_ALSO_CALLED = {"skill": "skills", "timestamp": "time", "date": "time", "datetime": "time"}
_EVENTS = {each.name.lower(): each for each in Event} | {"": Event.ANSWER}
_SECONDS_A_DAY = 86_400


@dataclass(frozen=True)
class HistoryFile:
    """Each array has an entry for each row. Skills and marks are still text, in `cells`."""

    cells: Cells  # It has every one of `COLUMNS`, in that order.
    examinees: list[str]  # In the order in which they first appear.
    examinee: Indices
    event: Indices
    day: Array

    @cached_property
    def tasks(self) -> list[str]:
        """Each row's, with its spaces tidied as an id's are."""
        names = {
            code: " ".join(self.cells.texts[code].split())
            for code in np.unique(self.cells.codes[:, TASK - 1]).tolist()
        }
        return [names[code] for code in self.cells.codes[:, TASK - 1].tolist()]

    def only(self, rows: list[int]) -> Cells:
        numbers = [self.cells.row_numbers[row] for row in rows]
        return replace(self.cells, codes=self.cells.codes[rows], row_numbers=numbers)

    def marks(self, rows: list[int], states: Sequence[str]) -> Indices:
        """For rows whose tasks all have these states."""
        return positions_in(self.only(rows), MARK, states)

    def error(self, cause: str, row: int, column: int) -> BadInput:
        """`row` counts the history's rows from 0."""
        return BadInput([self.cells.table.problem(cause, self.cells.row_numbers[row], column)])


def read_history(source: Any, missing: Collection[str] = ()) -> HistoryFile:
    """From a path, a data frame or a dictionary of columns."""
    is_file = is_path(source)
    table = read_table(Path(source).read_bytes(), COLUMNS) if is_file else _frame_table(source)
    cells = Cells.of(_in_order(table), missing)
    if not cells.examinees:
        raise BadInput("it holds no answers")
    numbers: dict[str, int] = {}
    # An accent may be saved as part of its letter in one row, and apart from it in another.
    ids = (unicodedata.normalize("NFC", each) for each in cells.examinees)
    examinee = np.array([numbers.setdefault(id, len(numbers)) for id in ids])
    event = _read_column(cells, EVENT, _event).astype(np.intp)
    history = HistoryFile(cells, list(numbers), examinee, event, _read_column(cells, TIME, _day))
    if np.isnan(history.day).all():
        return replace(history, day=np.zeros(len(examinee)))
    _check_times(history)
    return history


def _in_order(table: FileTable) -> FileTable:
    headings = [folded(each) for each in table.header]
    headings = [
        each if _ALSO_CALLED.get(each) in headings else _ALSO_CALLED.get(each, each)
        for each in headings
    ]
    if absent := [name for name in _REQUIRED if name not in headings]:
        cause = "a history has a row for each answer, and the columns examinee, task and mark"
        raise BadInput([table.problem(f"{cause}; this has no {' or '.join(absent)}")])
    for name in (name for name in COLUMNS if headings.count(name) > 1):
        raise BadInput([table.problem(f"two columns hold the {name}", column=headings.index(name))])
    places = [headings.index(name) if name in headings else None for name in COLUMNS]
    header = [
        name if at is None else table.header[at] for name, at in zip(COLUMNS, places, strict=True)
    ]
    rows = (
        (number, ["" if at is None else row[at] for at in places]) for number, row in table.rows
    )
    return replace(table, header=header, rows=rows)


def _read_column(cells: Cells, column: int, read: Callable[[str], float]) -> Array:
    values = np.full(len(cells.texts), np.nan)
    for code in np.unique(cells.codes[:, column - 1]).tolist():
        try:
            values[code] = read("" if is_not_given(cells.texts[code]) else cells.texts[code])
        except ValueError as error:
            raise BadInput([cells.problem(str(error), column, code)]) from None
    return values[cells.codes[:, column - 1]]


def _event(text: str) -> float:
    if folded(text) not in _EVENTS:
        raise ValueError(unknown("event", text, filter(None, _EVENTS)))
    return _EVENTS[folded(text)]


def _day(text: str) -> float:
    if not text:
        return np.nan
    try:
        time = datetime.fromisoformat(text.upper())
    except ValueError:
        raise ValueError(
            f"'{text}' is not a time in ISO 8601; write it as 2025-03-04 or 2025-03-04T09:30:00Z, "
            "or save the workbook as XLSX, which keeps the day and the month apart"
        ) from None
    return (time if time.tzinfo else time.replace(tzinfo=UTC)).timestamp() / _SECONDS_A_DAY


def _check_times(history: HistoryFile) -> None:
    if (blank := np.isnan(history.day)).any():
        raise history.error("it has no time, though other rows do", int(blank.argmax()), TIME)
    order = np.argsort(history.examinee, kind="stable")
    backwards = (np.diff(history.day[order]) < 0) & (np.diff(history.examinee[order]) == 0)
    if backwards.any():
        cause = "it is earlier than this examinee's row before; sort the rows by time, oldest first"
        raise history.error(cause, int(order[1:][backwards].min()), TIME)


def _frame_table(frame: Any) -> FileTable:
    """Its rows are numbered from 1."""
    if not hasattr(frame, "items"):
        raise BadInput("give a path, a data frame, or a dictionary of columns")
    columns = [[_text(cell) for cell in column] for _, column in frame.items()]
    if len(set(map(len, columns))) > 1:
        raise BadInput("its columns must be lists of the same length")
    rows = enumerate(map(list, zip(*columns, strict=True)), start=1)
    return FileTable("", [str(name) for name in frame], 0, rows)


def _text(cell: Any) -> str:
    if isinstance(cell, list | tuple):
        return "\n".join([*map(_text, cell), ""])
    text = f"{cell:.15g}" if isinstance(cell, float) else str(cell)
    return "" if text in ("None", "nan", "NaT", "<NA>") and not isinstance(cell, str) else text
