"""Read a skill's stage as people write it: 5, Year 5, 5th grade or K."""

import re
from collections.abc import Iterable
from contextlib import suppress

from itembank.formats.tables.cells import DateCell
from itembank.formats.tables.reader import read_number

# Each word that may stand beside the number, with the unit that it means.
_UNITS = dict.fromkeys(["year", "yr", "y"], "year") | dict.fromkeys(["grade", "gr", "g"], "grade")
_UNITS |= dict.fromkeys(["chapter", "chap", "ch"], "chapter") | {"wk": "week"}
_UNITS |= {w: w for w in ("stage", "level", "class", "form", "unit", "term", "week", "lesson")}
_BEFORE_YEAR_1 = dict.fromkeys(["k", "kg", "kindergarten", "r", "reception"], 0.0)
_BEFORE_YEAR_1 |= dict.fromkeys(["pk", "prek", "pre-k", "nursery"], -1.0)
_WORD = "|".join(sorted(_UNITS, key=len, reverse=True))
_STAGE = re.compile(rf"(?:({_WORD})\.? ?)?(.+?)(?:(?<=\d)(?:st|nd|rd|th))?(?: ({_WORD}))?")


def read_stage(cell: str) -> float:
    """Raises ValueError with the cause."""
    if isinstance(cell, DateCell):
        raise ValueError(
            f"'{cell}' is a date, which the spreadsheet probably made from 5-6 or 5.1: format the "
            "column as text and type one number"
        )
    with suppress(ValueError):
        number = _parts(cell)[1]
        return _BEFORE_YEAR_1[number] if number in _BEFORE_YEAR_1 else read_number(number)
    raise ValueError(
        f"'{cell}' is not a stage; write one number that grows through the course, such as 5 or "
        "Year 5, with K or 0 for the year before the first"
    )


def clash(cells: Iterable[str]) -> tuple[str, str] | None:
    """A cell that would take the wrong place among the others if read as a number, and why."""
    units: dict[str, str] = {}
    parts = {cell: _parts(cell) for cell in cells if cell}
    tenths = next((c for c, (_, n) in parts.items() if re.fullmatch(r"\d+[.,]\d", n)), None)
    for cell, (unit, number) in parts.items():
        if unit and len(units := {unit: cell} | units) > 1:
            other = next(each for each in units.values() if each != cell)
            return cell, f"'{cell}' and '{other}' count different things; number them in one series"
        if tenths and re.fullmatch(r"\d+[.,][1-9]0", number):
            return cell, (
                f"stages are decimals, so '{cell}' is not the tenth after one such as '{tenths}'; "
                "give each the same number of decimal places, as in 1.09 and 1.10"
            )
    return None


def _parts(cell: str) -> tuple[str, str]:
    """Its unit, if it names one, and the rest."""
    match = _STAGE.fullmatch(" ".join(cell.casefold().split()))
    return (_UNITS.get(match[1] or match[3], ""), match[2]) if match else ("", "")
