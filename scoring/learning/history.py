"""Many examinees' answers in order, and the records that they make."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from scoring.arrays import NONE, Array, Indices
from scoring.learning.dynamics import Dynamics
from scoring.learning.record import Record
from scoring.network.model import Skills


class Event(IntEnum):
    ANSWER = 0  # Evidence, and then a chance to learn.
    PRACTICE = 1  # The same, but nobody supervised it.
    TEST = 2  # Evidence alone, as a test gives no feedback.
    TAUGHT = 3  # No answer: the skills were taught.


@dataclass(frozen=True)
class Item:
    """What a row is about: one part of a task, or the skills of a lesson."""

    skills: Skills
    table: Array  # P(mark | skills), [footprint cell, mark]. It is empty for a lesson.


@dataclass(frozen=True)
class History:
    """Each array has an entry for each row. An examinee's own rows are oldest first."""

    items: Sequence[Item]
    examinee: Indices  # Numbered from 0, with none left out.
    item: Indices  # NONE for a row that is skipped.
    mark: Indices  # NONE if no answer was given.
    event: Indices
    day: Array  # All zero if there are no times.

    def rows_by_examinee(self) -> list[Indices]:
        order = np.argsort(self.examinee, kind="stable")
        return np.split(order, np.cumsum(np.bincount(self.examinee)))[:-1]

    def rows(self, chosen: Indices) -> Iterator[tuple[int, int, int, float]]:
        """The item, mark, event and day of each, as plain numbers."""
        columns = (self.item, self.mark, self.event, self.day)
        return zip(*(each[chosen].tolist() for each in columns), strict=True)


def records(dynamics: Dynamics, history: History) -> Iterator[tuple[Record, Indices, list[float]]]:
    """For each examinee: their final record, their rows, and the chance of full marks that the
    record gave just before each row. That is NaN for a row with no task.
    """
    for rows in history.rows_by_examinee():
        record, predicted, today = Record.blank(dynamics), [], 0.0
        for at, mark, event, day in history.rows(rows):
            record.wait(day - today)
            today, chance = day, np.nan
            if at != NONE and event == Event.TAUGHT:
                record.teach(history.items[at].skills)
            elif at != NONE:
                chance = _predict_and_take(record, history.items[at], mark, event)
            predicted.append(chance)
        yield record, rows, predicted


def _predict_and_take(record: Record, item: Item, mark: int, event: int) -> float:
    if not item.skills:
        return float(item.table[0, -1])
    chance = record.predict(item.skills, item.table[:, -1])
    if mark == NONE:
        return chance
    if event == Event.TEST:
        record.observe(item.skills, item.table[:, mark])
        record.taught.difference_update(item.skills)
    else:
        take = record.practise if event == Event.PRACTICE else record.answer
        take(item.skills, item.table[:, mark])
    return chance
