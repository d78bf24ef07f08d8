"""A hint goes out in every format that a bank is exported in, and comes back."""

import re

import pytest

from itembank.bank.schema import Bank
from itembank.bank.templates import with_generated_tasks
from itembank.formats.moodle.writer import write_moodle
from itembank.formats.qti.writer import write_qti
from itembank.formats.sheets.template import bank_workbook
from tests.itembank.formats.qti.test_canvas_courses import adds, item, picked, response, text
from tests.itembank.formats.uploads import only_question, questions

HINT = "Share it between $2$."
QUESTION = {"type": "number", "prompt": "Halve 6.", "key": "3", "hint": HINT, "solution": "Divide."}
BANK = Bank.checked(
    {
        "format": 1,
        "id": "bank",
        "proficiencies": [{"id": "halve"}],
        "tasks": [{"id": "six", "observables": [{"parents": "halve", "question": QUESTION}]}],
    }
)


@pytest.mark.parametrize(
    ("name", "write"), [("a.zip", lambda bank: write_qti(bank)[0]), ("a.xlsx", bank_workbook)]
)
def test_it_comes_back_apart_from_the_solution(name, write):
    question = only_question(name, write(BANK))
    assert (question.hint, question.solution, question.feedback) == (HINT, "Divide.", None)


def test_moodle_has_it_in_its_own_element():
    without_ours = re.sub(rb"<centiban.*</centiban>", b"", write_moodle(BANK)[0])
    assert only_question("a.xml", without_ours).hint == HINT


def test_a_qti_export_says_that_other_programs_do_not_show_it():
    [note] = write_qti(BANK)[1]
    assert "its hint" in note


def test_a_hint_of_qti_1_does_not_join_the_solution():
    rest = f'<itemfeedback ident="h"><hint>{text("Look.")}</hint></itemfeedback>'
    kind = ("question_type", "multiple_choice_question")
    question = only_question("q.xml", item("m", kind, response("r"), adds(picked("r", "x")), rest))
    assert (question.hint, question.solution) == ("Look.", None)


def test_a_template_fills_in_its_formulas():
    question = QUESTION | {"prompt": "Halve [[a]].", "hint": "Share [[a]] out."}
    task = {"observables": [{"parents": "halve", "question": question}]}
    model = {"id": "halves", "template": {"count": 1, "variables": "a = 6", "task": task}}
    bank = Bank.checked(BANK.plain() | {"tasks": [], "task_models": [model]})
    assert questions(with_generated_tasks(bank))[0].hint == "Share 6 out."


def test_a_sheet_may_call_it_a_clue():
    sheet = "id,skills,prompt,key,Clue\nsix,halve,Halve 6.,3,Share it.\n"
    assert only_question("questions.csv", sheet).hint == "Share it."
