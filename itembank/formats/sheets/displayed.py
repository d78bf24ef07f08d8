"""Read a workbook's numbers as it displays them, such as 50% or 3/4, where pupils will see them.

Ids, parameters and other settings keep their values.
"""

import re
from contextlib import suppress

from itembank.formats.errors import in_column
from itembank.formats.sheets.columns import (
    FEEDBACKS,
    MATCHES,
    OPTIONS,
    WRONG_ANSWERS,
    Cells,
    setting_columns,
)
from itembank.formats.sheets.questions import lines
from itembank.formats.sheets.rich import as_text
from itembank.formats.tables.cells import DateCell, NumberCell, RichCell
from itembank.formats.tables.number_formats import as_shown
from itembank.formats.tables.reader import date_cause, folded, read_number
from itembank.questions.base import UnreadableAnswer
from itembank.questions.maths.numerals import read_numeral
from itembank.questions.maths.units import is_known, read_quantity

_AMOUNTS = {"key", "partly_right", "tolerance"}
_TYPED = {*_AMOUNTS, "also_right", *WRONG_ANSWERS}
_OPTIONS = set(OPTIONS)
_OFFERED = {*OPTIONS, *MATCHES}
_WORDING = {"stimulus", "name", "can_do", "lesson", "standard", *_TYPED, *_OFFERED, *FEEDBACKS}


def as_displayed(uploaded: Cells, before: Cells) -> dict[str, str]:
    """The uploaded cells as text. `before`, the bank's own row, stands in for absent columns."""
    row, seen = {**before, **uploaded}, dict(uploaded)
    options = [column for column in row if column in _OPTIONS and row[column]]
    takes_a_number = not options and folded(row.get("type", "")) in ("", "number", "expression")
    texts = {column for column, held in setting_columns().items() if held & {str, list}} - {"type"}
    for column in (column for column in uploaded if column in _WORDING or column in texts):
        is_amount = column == "tolerance" or (takes_a_number and column in _AMOUNTS)
        try:
            if isinstance(cell := row[column], RichCell):
                is_formula = takes_a_number and column in _TYPED
                seen[column] = as_text(cell, _wording(cell.value), column, is_formula)
            else:
                seen[column] = _amount(column, row, before) if is_amount else _wording(cell)
        except ValueError as error:
            if not (column == "key" and row["key"] in [row[each] for each in options]):
                raise in_column(column, str(error)) from None
    seen |= {column: before[column] for column in _unchanged(uploaded, seen, before)}
    if options and seen.get("key"):
        offered = [(row[column], seen.get(column, row[column])) for column in options]
        seen["key"] = _key_among(offered, uploaded["key"], seen["key"])
    return seen


def _wording(cell: str, margin: float = 0.0) -> str:
    """The cell as displayed. A format that rounds by more than `margin` is refused."""
    if isinstance(cell, DateCell):
        raise ValueError(date_cause(cell))
    if not isinstance(cell, NumberCell):
        return cell
    if (code := cell.format_code()) is None:
        raise ValueError(
            f"it holds the number {cell}, and this file does not say plainly how that is shown "
            "(0.5 may be 50%); save it as XLSX or, if it is that already, as CSV"
        )
    if not (shown := as_shown(float(cell), code)) or shown.rounded_by > margin:
        shows = shown.text if shown else f"something else ({code})"
        raise ValueError(
            f"it holds {cell}, but its format shows {shows}; format the column as text and type "
            "it again"
        )
    return str(cell) if shown.rounded_by else shown.text


def _amount(column: str, row: Cells, before: Cells) -> str:
    """A key or tolerance, as a pupil could type it."""
    cell = row[column]
    code = cell.format_code() if isinstance(cell, NumberCell) else None
    is_percentage = bool("%" in code and float(cell)) if code else cell.endswith("%")
    if is_percentage and column == "tolerance":
        raise ValueError(
            "this is a percentage, and a tolerance is a plain number: write how far from the key "
            "an answer may be, in a cell formatted as text"
        )
    if code and column == "tolerance":
        return str(cell)
    if is_percentage:
        return _wording(cell)
    tolerance = 0.0
    with suppress(ValueError):  # Its own column will say what is wrong with it.
        tolerance = read_number(row.get("tolerance", "")) if code and column == "key" else 0.0
    text = _wording(cell, margin=tolerance)
    if re.search(r"\d/\d", text):
        return text  # 1/3 has no exact decimal.
    with suppress(UnreadableAnswer):
        # A key that the bank holds already does not gain a unit, which would change its marking.
        unit = read_quantity(text).unit
        if unit and is_known(unit) and cell != before.get(column):
            return text
    return str(cell)


def _unchanged(uploaded: Cells, seen: Cells, before: Cells) -> set[str]:
    """The numbers that the bank holds already, only written otherwise: 0.5 for 0.50 or 1/2."""
    same = {
        column
        for column, cell in uploaded.items()
        if cell != seen[column] and cell == before.get(column) and _equal(cell, seen[column])
    }
    if before.get("type") == "text" or before.get("simplest_form") == "yes":
        same.discard("key")  # How it is written decides the mark.
    if any(seen[column] != before.get(column, "") for column in (seen.keys() & _OFFERED) - same):
        same -= _OFFERED  # The options change anyway, so write them all in the same way.
    return same


def _equal(first: str, second: str) -> bool:
    try:
        return read_numeral(first).value == read_numeral(second).value
    except UnreadableAnswer:
        return False


def _key_among(options: list[tuple[str, str]], value: str, text: str) -> str:
    """Options come as their value and their text. A key of 2.5 names the one shown as £2.50."""
    if text in [shown for _, shown in options]:
        return text
    named = [[shown for held, shown in options if held == each] for each in lines(value)]
    return "\n".join(each[0] for each in named) if set(map(len, named)) == {1} else text
