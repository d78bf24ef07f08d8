"""The one reader of tables, CSV or spreadsheet, as people really save them."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from io import StringIO
from itertools import chain, islice
from typing import Any

from itembank.formats.tables.cells import DateCell, RichCell
from itembank.formats.tables.workbooks import is_workbook, read_sheets
from itembank.formats.text import decode
from itembank.problems import BadInput, Problem
from itembank.questions.maths.numerals import tidy

Row = tuple[int, list[str]]  # Its number as a spreadsheet shows it, and its cells.

_DELIMITERS = ",;\t|"
_HEADER_WITHIN = 30
# R's write.table quotes every heading, and by default puts spaces between them.
_QUOTED_HEADINGS = re.compile(r'"[^"\n]*"([ ,;\t|])(?:"[^"\n]*"\1)*"[^"\n]*"\n')
_FENCE = re.compile(r"(```+|~~~+) ?\w*")
_TOTALS = ("total", "totals", "total:", "grand total")
_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
# What Excel writes into a CSV file for a fraction that it took for a date: 03-Apr, Jan-16.
_DATE_AS_TEXT = re.compile(rf"\d\d?(-|\. ?)({_MONTHS})(-\d+)?|({_MONTHS})-\d\d", re.IGNORECASE)


@dataclass(frozen=True)
class FileTable:
    name: str  # Of the sheet; empty for CSV.
    header: list[str]
    header_row: int
    rows: Iterator[Row]  # Each as wide as the header, without empty ones. They can be read once.

    def place(self, row: int, column: int | None = None) -> str:
        parts = [f"sheet {self.name}"] if self.name else []
        parts.append(f"row {row}")
        if column is not None:
            parts.append(f"column {self.header[column] or column + 1}")
        return ", ".join(parts)

    def problem(self, message: str, row: int | None = None, column: int | None = None) -> Problem:
        return Problem(message, source=self.place(row or self.header_row, column))


@lru_cache(maxsize=4096)  # Hundreds of known headings are folded for each file.
def folded(heading: str) -> str:
    """A heading without its letter case, stray spaces or choice of separator."""
    plain = unicodedata.normalize("NFKC", heading).casefold()
    return "_".join(plain.replace("-", " ").replace("_", " ").split())


def read_tables(
    data: bytes, headings: Collection[str] = (), formats: bool = False
) -> list[FileTable]:
    """Every sheet that has anything in it. Known `headings` help to find the header row. With
    `formats`, a workbook's numbers are NumberCells.
    """
    known = {folded(heading) for heading in headings}
    sheets = read_sheets(data, formats) if is_workbook(data) else [("", _csv(data, known))]
    tables = [table for name, rows in sheets if (table := _table(name, rows, known))]
    if not tables:
        raise BadInput("the file is empty")
    return tables


def read_table(data: bytes, headings: Collection[str] = ()) -> FileTable:
    """The sheet with most of the known headings; the first, among equals."""
    known = {folded(heading) for heading in headings}
    return max(read_tables(data, headings), key=lambda table: _matches(table.header, known))


def read_rows(data: bytes, headings: Collection[str], most: int) -> list[Row]:
    """For a person to say where the header is: the rows with anything in them, as they are.

    They are those of the sheet with most of the known headings; the first, among equals.
    """
    known = {folded(heading) for heading in headings}
    sheets = read_sheets(data, False) if is_workbook(data) else [("", _csv(data, known))]
    filled = [rows for _, cells in sheets if (rows := list(islice(_filled(cells), most + 1)))]
    if not filled:
        raise BadInput("the file is empty")
    best = max(
        filled, key=lambda rows: max(_matches(row, known) for _, row in rows[:_HEADER_WITHIN])
    )
    if len(best) > most:
        raise BadInput(f"it has more than {most:,} rows")
    return best


def read_number(cell: str) -> float:
    """With a decimal point or comma. Raises ValueError with the cause."""
    refuse_date(cell)
    text = tidy(cell)
    if not re.fullmatch(r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d{1,2})?", text):
        raise ValueError(f"'{cell}' is not a number")
    return float(text.replace(",", "."))


def refuse_date(cell: str) -> None:
    if isinstance(cell, DateCell) or _DATE_AS_TEXT.fullmatch(cell.strip()):
        raise ValueError(date_cause(cell))


def date_cause(cell: str) -> str:
    return (
        f"'{cell}' is a date. The spreadsheet probably made it from a fraction such as 3/4: "
        "format the column as text and type it again"
    )


def _matches(cells: Iterable[str], known: set[str]) -> int:
    return len(known.intersection(map(folded, cells)))


def _filled(cells: Iterable[list[str]]) -> Iterator[Row]:
    """Without empty rows, or the fence around a table that was copied from Markdown."""
    for number, row in enumerate(cells, start=1):
        text = "".join(row).strip()
        if text and not (_FENCE.fullmatch(text) and text in map(str.strip, row)):
            yield number, row


def _table(name: str, cells: Iterable[list[str]], known: set[str]) -> FileTable | None:
    rows = _filled(cells)
    top = list(islice(rows, _HEADER_WITHIN))
    if not top:
        return None

    def filled(row: Row) -> int:
        return sum(bool(cell.strip()) for cell in row[1])

    # The header is the row with most known headings or else the first wide row, since titles above
    # it fill few cells. One cell short is wide enough: the column of ids may have no heading.
    most = max(map(filled, top))
    wide = [at for at, row in enumerate(top) if filled(row) >= min(most, max(most - 1, 2))]
    best = max(range(len(top)), key=lambda at: _matches(top[at][1], known))
    start = best if _matches(top[best][1], known) else wide[0]
    number, header = top[start]
    if any(isinstance(cell, RichCell) and cell.pictures for cell in header):
        cause = "a picture starts over the headings; move its top left corner into its own cell"
        raise BadInput([Problem(cause, source=f"sheet {name}, row {number}")])
    header = [" ".join(cell.split()) for cell in header]
    margin = min(next(at for at, cell in enumerate(row) if cell.strip()) for _, row in top[start:])
    while not header[-1]:
        header.pop()

    def body() -> Iterator[Row]:
        for at, row in chain(top[start + 1 :], rows):
            if len(row) != len(header) or margin:
                if "".join(strays := row[len(header) :] + row[:margin]).strip():
                    cause = "it has a cell under no heading"
                    if any(isinstance(cell, RichCell) and not cell.runs for cell in strays):
                        cause = "it has a picture or shape under no heading; move it over its cell"
                    elif all(len(each) == len(header) + 1 for _, each in top[start + 1 :]):
                        cause += "; the headings are one short (from R, save it with write.csv)"
                    raise BadInput([table.problem(cause, at)])
                row = (row + [""] * len(header))[margin : len(header)]
            if row[0].strip().casefold() in _TOTALS and not re.search(r"[^\W\d]", "".join(row[1:])):
                raise BadInput([table.problem("this looks like a row of totals; remove it", at)])
            yield at, row

    table = FileTable(name, header[margin:], number, body())
    return table


def _csv(data: bytes, known: set[str]) -> Iterator[list[str]]:
    # Excel's "sep=;" line is blanked, not removed, so that rows keep their numbers.
    text = re.sub(r'\A"?sep=.+', "", decode(data.removesuffix(b"\x1a")))

    def rows(delimiter: str, text: str, strict: bool) -> Any:
        padded = not delimiter.isspace()
        source = StringIO(text, newline="")
        return csv.reader(source, delimiter=delimiter, skipinitialspace=padded, strict=strict)

    def fit(delimiter: str) -> tuple[int, bool, int, int]:
        """Ranks by known headings found, then by how many rows have the same width."""
        top = [row for row in islice(rows(delimiter, text[:100_000], False), 50) if row]
        widths = Counter(len(row) for row in top if len(row) > 1)
        width, agreeing = widths.most_common(1)[0] if widths else (1, 0)
        header: list[str] = max(top, key=lambda row: _matches(row, known), default=[])
        matches = _matches(header, known)
        return matches, bool(matches) and width <= len(header), agreeing, width

    quoted = _QUOTED_HEADINGS.match(text)
    delimiter = quoted[1] if quoted else max(_DELIMITERS, key=fit)
    if quoted and _lacks_first_heading(text[:100_000], delimiter):
        text = f'""{delimiter}{text}'
    reader, lines_read = rows(delimiter, text, strict=True), 0
    try:
        for row in reader:
            lines_read = reader.line_num
            yield row
    except csv.Error as error:
        cause = f"a quotation mark is never closed, or has text after its closing one ({error})"
        raise BadInput([Problem(cause, source=f"line {lines_read + 1}")]) from None


def _lacks_first_heading(text: str, delimiter: str) -> bool:
    """R's write.table starts each row with its name, in quotes, and gives that no heading."""
    lines = list(filter(str.strip, text.split("\n", _HEADER_WITHIN)[:-1]))
    header, *rows = csv.reader(lines or [""], delimiter=delimiter)
    return (
        all(line.startswith('"') for line in lines)
        and {len(row) for row in rows} == {len(header) + 1}
        and any(row[-1].strip() for row in rows)
    )
