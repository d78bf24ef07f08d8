"""The cells that people will read, as their author sees them. Ids and figures go by value."""

import re

from itembank.formats.number_formats import as_shown
from itembank.formats.sheet_questions import LETTERS, Cells, in_column
from itembank.formats.tables import DateCell, NumberCell, date_cause, folded

_AMOUNTS = {"key", "partly_right", "tolerance"}
_WORDING = {"prompt", "stimulus", "feedback", "solution", "name", "can_do", "lesson", *_AMOUNTS}
_WORDING |= {f"{kind}_{letter}" for kind in ("option", "match", "feedback") for letter in LETTERS}


def as_seen(uploaded: Cells, before: Cells) -> dict[str, str]:
    """`before` is the row as the bank has it, which says what an absent column would."""
    seen = dict(uploaded)
    for column, cell in uploaded.items():
        if isinstance(cell, DateCell | NumberCell) and column in _WORDING:
            is_amount = column in _AMOUNTS and _takes_a_number({**before, **uploaded})
            try:
                seen[column] = _seen(cell, is_amount)
            except ValueError as error:
                raise in_column(column, str(error)) from None
    return seen


def _takes_a_number(cells: Cells) -> bool:
    has_options = any(text for column, text in cells.items() if column.startswith("option_"))
    return folded(cells.get("type", "")) in ("", "number", "expression") and not has_options


def _seen(cell: DateCell | NumberCell, is_amount: bool) -> str:
    if isinstance(cell, DateCell):
        raise ValueError(date_cause(cell))
    if cell.code is None:
        raise ValueError(
            f"it holds the number {cell}, and this file does not say plainly how that is shown "
            "(0.5 may be 50%); save it as XLSX or, if it is that already, as CSV"
        )
    if (shown := as_shown(float(cell), cell.code)) is None:
        raise ValueError(
            f"it holds {cell}, but its format ({cell.code}) shows something else; format the "
            "column as text and type it again"
        )
    # Pupils type no currency or unit. But 1/3 is more exact than its value, and 50% may mean 50.
    return str(cell) if is_amount and not re.search(r"%|\d/\d", shown) else shown
