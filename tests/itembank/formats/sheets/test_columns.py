"""The sheet's columns follow the schema, and each problem is blamed on its own column."""

from typing import ClassVar, Literal

import pytest

from itembank.bank.schema import Bank
from itembank.formats.qti.writer import write_qti
from itembank.formats.sheets.columns import PART_COLUMNS, TASK_COLUMNS, setting_columns
from itembank.formats.sheets.rows import bank_sheets
from itembank.formats.sheets.template import bank_workbook
from itembank.problems import BadInput
from itembank.questions import QUESTION_TYPES
from itembank.questions.base import Question
from itembank.questions.choice import Choice
from itembank.validation import Name, Positive
from tests.itembank.formats.uploads import EMPTY, damage, questions, upload


class Slider(Question):
    key: float
    step: Positive = 1.0
    ticks: int | None = None
    unit: Name | None = None
    snaps: bool = False
    landmarks: list[Name] = []
    direction: Literal["across", "up"] = "across"

    label: ClassVar[str] = "Number line"


class TimedChoice(Choice):
    glimpse: Positive | None = None

    label: ClassVar[str] = "Timed choice"


SHEET = """id,skills,type,prompt,a,b,key,Step,ticks,unit,snaps,landmarks,direction,glimpse
line,s,number line,Where?,,,"0,75",0.25,4,cm,yes,start | end,up,
flash,s,timed,Which?,x,y,B,,,,no,,,1.5
sum,s,number,How many?,,,3,,,,,,,
"""


@pytest.fixture
def new_types(monkeypatch):
    monkeypatch.setitem(QUESTION_TYPES, "slider", Slider)
    monkeypatch.setitem(QUESTION_TYPES, "timed", TimedChoice)


def test_a_new_type_is_uploaded_and_exported_by_its_own_keys(new_types):
    bank = upload("a.csv", SHEET).bank
    slider, timed, _ = questions(bank)
    assert slider.plain() == {
        **{"type": "slider", "prompt": "Where?", "key": 0.75, "step": 0.25, "ticks": 4},
        **{"unit": "cm", "snaps": True, "landmarks": ["start", "end"], "direction": "up"},
    }
    assert (timed.shown_options, timed.key, timed.glimpse) == (["x", "y"], "y", 1.5)
    assert upload("a.xlsx", bank_workbook(bank)).bank == bank
    assert Bank.checked(bank.plain()) == bank
    assert questions(upload("a.csv", "id,step\nline,2", bank).bank)[0].step == 2


def test_a_new_types_problems_name_their_columns(new_types):
    assert "row 2, column ticks: " in damage("a.csv", SHEET.replace(",4,", ",4.5,"))
    assert "row 3, column snaps: this does not apply" in damage("a.csv", SHEET.replace("no", "yes"))


def test_a_type_that_qti_cannot_hold_is_left_out_of_a_package(new_types):
    _, left_out = write_qti(upload("a.csv", SHEET).bank)
    assert left_out == ["line: its type of question cannot be written as QTI."]


def test_no_setting_has_the_name_of_another_column():
    assert not setting_columns().keys() & {"id", "part", *PART_COLUMNS, *TASK_COLUMNS}


def test_an_empty_bank_has_the_documented_columns():
    assert " ".join(bank_sheets(EMPTY)["Questions"][0]) == (
        "id skills needs difficulty type prompt option_a option_b option_c option_d key feedback "
        "solution hint tolerance partly_right shuffle simplest_form partial_credit case_sensitive "
        "also_right form unit_required decimal_places significant_figures "
        "choices gap_marking any_order x_axis y_axis regions part "
        "stimulus context seconds status task_model"
    )


@pytest.mark.parametrize(
    ("cells", "column"),
    [
        ({"a": "monkey", "b": "ape", "d": "monkey", "key": "B"}, "d"),
        ({"a": "partly right", "b": "partly right", "key": "A"}, "b"),
        ({"a": "x", "b": "y", "key": "B", "state_b": "slip"}, "state_b"),
        ({"a": "x", "b": "y", "key": "A", "tolerance": "1"}, "tolerance"),
        ({"a": "x", "key": "A"}, "a"),
        ({"type": "ordering", "a": "donkey", "b": "x", "c": "donkey"}, "c"),
        ({"type": "matching", "a": "key", "b": "key", "match_a": "1", "match_b": "2"}, "b"),
        ({"type": "matching", "a": "x", "b": "y", "match_a": "1", "match_b": "1"}, "match_a"),
        ({"type": "open", "a": "x", "b": "y", "key": "z"}, "key"),
        ({"type": "number", "key": "partly right"}, "key"),
        ({"type": "number", "key": "1", "partly_right": "key"}, "partly_right"),
    ],
)
def test_a_problem_is_blamed_on_the_column_that_has_it(cells, column):
    cells = {"id": "q", "skills": "s", "prompt": "Which?"} | cells
    with pytest.raises(BadInput) as refusal:
        upload("a.csv", f"{','.join(cells)}\n{','.join(cells.values())}")
    assert [each.source for each in refusal.value.problems] == [f"a.csv, row 2, column {column}"]
