"""What a table's cell says: a number, a mark in a Q-matrix, or nothing."""

import re
from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple, Self

_NOT_GIVEN = {"", "na", "n/a", "#n/a", "nan", "null", "#null!", "."}
_MARKS = dict.fromkeys(["1", "x", "yes", "true"], True)
_MARKS |= dict.fromkeys(["0", "", "no", "false"], False)


class DateCell(str):
    """A cell that the spreadsheet holds as a date or time, which is seldom what was typed."""


class NumberCell(str):
    """The value of a workbook's number, which its format may show as 50% or 1/2."""

    # Gives the format's code, or None if unknown. Formats are slow to read, and seldom needed.
    format_code: Callable[[], str | None]

    def __new__(cls, text: str, format_code: Callable[[], str | None]) -> Self:
        cell = super().__new__(cls, text)
        cell.format_code = format_code
        return cell


class Script(Enum):
    LEVEL, RAISED, LOWERED = auto(), auto(), auto()


class Run(NamedTuple):
    text: str
    script: Script


class Picture(NamedTuple):
    data: bytes
    description: str


class RichCell(str):
    """A workbook's cell that has raised or lowered text, or something drawn over it."""

    value: str  # The cell without those, which may be a NumberCell or a DateCell.
    runs: Sequence[Run]  # Empty if no text is raised or lowered.
    pictures: Sequence[Picture]
    refusal: str  # Why what is drawn over it cannot be brought in.

    def __new__(
        cls, value: str, runs: Sequence[Run], pictures: Sequence[Picture], refusal: str
    ) -> Self:
        # A cell that has only a picture must not pass for an empty one.
        cell = super().__new__(cls, value.strip() or "\N{OBJECT REPLACEMENT CHARACTER}")
        cell.value, cell.runs, cell.pictures, cell.refusal = value, runs, pictures, refusal
        return cell


def whole_number(text: str) -> int | None:
    """None if it is not one. It may have a decimal part of zeros: SPSS writes 0 as .00."""
    match = re.fullmatch(r"([0-9]{1,4})([.,]0*)?|[.,]0+", text)
    return int(match[1] or 0) if match else None


def is_not_given(text: str) -> bool:
    return text.casefold() in _NOT_GIVEN


def q_mark(cell: str) -> bool | None:
    """Does a Q-matrix's cell say that the task needs the skill? None if it says neither."""
    number = whole_number(cell)
    return _MARKS.get(cell.casefold() if number is None else str(number))


def names_in(cell: str) -> list[str]:
    """A list in one cell: a name a line, or with commas, semicolons or bars between them."""
    separators = r"\n" if "\n" in cell else r"[,;|]"
    return [name.strip(" ,;") for name in re.split(separators, cell) if name.strip(" ,;")]
