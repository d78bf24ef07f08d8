"""The spreadsheet that an author starts from: a few example rows, and a sheet of guidance."""

from importlib.resources import files
from itertools import chain

from itembank.bank.schema import FORMAT, Bank
from itembank.formats.sheets.images import image_rows
from itembank.formats.sheets.reader import GUIDE_SHEET
from itembank.formats.sheets.rows import bank_sheets
from itembank.formats.tables.writer import write_xlsx
from itembank.problems import BadInput

_LONGEST_CELL = 32_767


def _example(id: str, skill: str, difficulty: str, **question: object) -> dict[str, object]:
    part = {"parents": [skill], "difficulty": difficulty, "question": question}
    return {"id": id, "observables": [part]}


def bank_workbook(bank: Bank) -> bytes:
    """Images must have their data."""
    guide = (files("itembank.formats.sheets") / "guide.tsv").read_text(encoding="utf-8")
    rows = [line.split("\t") for line in guide.splitlines()]
    sheets = bank_sheets(bank)
    for id, *cells in chain(*sheets.values()):
        if max(map(len, cells)) > _LONGEST_CELL:
            raise BadInput(
                f"{id} has a text of more than {_LONGEST_CELL:,} characters, which a spreadsheet "
                "would cut short; export the bank file instead"
            )
    images = {"Images": image_rows(bank.images)} if bank.images else {}
    return write_xlsx({**sheets, **images, GUIDE_SHEET: rows})


def template_workbook() -> bytes:
    skills = [
        {
            "id": "compare",
            "name": "Compare fractions",
            "stage": 4,
            "claims": {"yes": "Says which is larger"},
        },
        {"id": "add", "name": "Add fractions", "stage": 5, "usually_requires": ["compare"]},
    ]
    tasks = [
        _example(
            "largest",
            "compare",
            "easy",
            type="choice",
            prompt="Which is largest?",
            options=["1/2", "1/3", "1/4", "1/5"],
            key="1/2",
        ),
        _example(
            "in_order",
            "compare",
            "hard",
            type="ordering",
            prompt="Put these in order, smallest first.",
            key=["2/5", "1/2", "2/3", "3/4"],
        ),
        _example(
            "sum",
            "add",
            "medium",
            type="number",
            prompt=r"Work out $\frac{1}{4} + \frac{1}{2}$.",
            key="3/4",
            solution="A half is two quarters, so there are three quarters in all.",
            hint="How many quarters make a half?",
        ),
    ]
    example = {"format": FORMAT, "id": "example", "proficiencies": skills, "tasks": tasks}
    return bank_workbook(Bank.checked(example))
