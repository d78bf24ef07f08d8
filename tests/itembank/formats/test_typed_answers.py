"""Units, precision, forms and listed answers, from other programs and back through exports."""

import csv
from io import StringIO

import pytest

from itembank.bank.compiler import compile_bank
from itembank.formats.qti.writer import write_qti
from itembank.formats.sheets.rows import bank_sheets
from itembank.releases.publishing import check_for_release
from itembank.releases.readiness import advice
from tests.itembank.formats.uploads import damage, only_question, questions, upload
from tests.itembank.questions.test_marks import TABLE, mark_of

SHEET = """\
id,skills,prompt,key,also_right,form,unit_required,decimal_places,wrong_a,state_a,feedback_a
add,s,What is 1/2 + 1/3?,5/6,,,,,2/5,adds across,Find a common denominator.
square,s,Expand (x+3)^2,x^2+6x+9,,expanded,,,x^2+9,squares each term,Write it as two brackets.
length,s,How long?,12 cm,,,yes,,12 mm,,Look at the scale.
change,s,How much change?,£5.50,,,,2,,,
root,s,Give a number whose square is 49.,7,-7,,,,,,
either,s,Give a factor of x^2+x.,x+1,x,,,,,,
lowest,s,Shade it.,3/4,,lowest terms,,,,,
word,s,Capital of Australia?,Canberra,,,,,Sydney,largest city,
"""
NEED_A_TYPE = ("2.7 g/cm³", "12 boxes", "3:45", "3 m")
READ_AS_ANOTHER_TYPE = ("x", "2 mg", "1.75", "12 cm", "7 or -7")


def as_csv(rows):
    csv.writer(file := StringIO()).writerows(rows)
    return file.getvalue()


def marks(question, *answers):
    return [mark_of(question, each) for each in answers]


def canvas(*conditions):
    rules = "".join(
        f"<respcondition><conditionvar>{test}</conditionvar>{then}</respcondition>"
        for test, then in conditions
    )
    return only_question(
        "quiz.xml",
        '<questestinterop><item ident="q"><itemmetadata><qtimetadatafield>'
        "<fieldlabel>question_type</fieldlabel><fieldentry>numerical_question</fieldentry>"
        "</qtimetadatafield></itemmetadata><presentation><material><mattext>Which?</mattext>"
        '</material><response_str ident="r"><render_fib fibtype="Decimal"/></response_str>'
        f"</presentation><resprocessing>{rules}</resprocessing>"
        + '<itemfeedback ident="f"><material><mattext>Halved.</mattext></material></itemfeedback>'
        * ("displayfeedback" in rules)
        + "</item></questestinterop>",
    )


FULL_MARKS = '<setvar action="Set" varname="SCORE">100</setvar>'


def equal(value, attributes=""):
    return f'<varequal respident="r" {attributes}>{value}</varequal>'


def test_canvas_keeps_several_right_numbers_and_feedback_on_a_wrong_one():
    halved = (equal(24.5), '<displayfeedback linkrefid="f"/>')
    question = canvas((equal(7), FULL_MARKS), (equal(-7), FULL_MARKS), halved)
    assert (question.key, question.also_right, question.solution) == ("7", ["-7"], None)
    assert marks(question, "7", "-7", "0") == ["right", "right", "wrong"]
    assert question.feedback_on(["24.5"]) == ["Halved."]


@pytest.mark.parametrize(("kind", "count"), [("decimals", 2), ("significantDigits", 3)])
def test_canvas_keeps_its_precision(kind, count):
    exact = equal("2.50", f'precisiontype="{kind}" precision="{count}"')
    bounds = '<vargt respident="r">2.495</vargt><varlte respident="r">2.505</varlte>'
    question = canvas((f"<or>{exact}<and>{bounds}</and></or>", FULL_MARKS))
    assert marks(question, "2.50", "2.5", "2.501") == ["right", "wrong", "wrong"]


def test_gift_keeps_right_ranges_of_different_widths_and_feedback_on_wrong_answers():
    question = only_question("q.gift", "Root?{#=2:0.5 =-2:0.1 =%0%8:1#Doubled.}")
    assert marks(question, "2.5", "-2.1", "-2.5") == ["right", "right", "wrong"]
    assert question.feedback_on(["9"]) == ["Doubled."]
    question = only_question("q.gift", "Capital?{=Canberra =%0%Sydney#Only the largest.}")
    assert (question.feedback_on(["sydney"]), question.solution) == (["Only the largest."], None)


@pytest.mark.parametrize(
    ("graded", "expected"), [(0, ["right", "right", "again"]), (1, ["again", "right", "right"])]
)
def test_moodle_keeps_its_unit(graded, expected):
    question = only_question(
        "q.xml",
        '<quiz><question type="numerical"><questiontext><text>How long?</text></questiontext>'
        '<answer fraction="100"><text>12</text></answer>'
        "<units><unit><unit_name>cm</unit_name></unit></units>"
        f"<unitgradingtype>{graded}</unitgradingtype></question></quiz>",
    )
    assert marks(question, "12", "12cm", "120 mm") == expected


def test_a_spreadsheet_export_reads_back_the_same():
    bank = upload("q.csv", SHEET).bank
    assert questions(bank)[0].mark(["2/5"]) == "adds across"
    again = upload("q.csv", as_csv(bank_sheets(bank)["Questions"])).bank
    assert questions(again) == questions(bank)


def test_a_qti_export_reads_back_the_same_and_says_what_other_programs_will_lack():
    bank = upload("q.csv", SHEET).bank
    package, left_out = write_qti(bank)
    assert questions(upload("out.zip", package).bank) == questions(bank)
    named = {line.partition(":")[0] for line in left_out}
    assert named == {"add", "square", "length", "change", "lowest", "word"}


def test_a_row_with_only_a_prompt_and_a_key_gets_a_teachers_marks():
    plain = [heading.split(" | ") for heading in TABLE if heading.count(" | ") == 2]
    rows = [["id", "skills", "prompt", "key"]]
    plain = [each for each in plain if each[2] not in NEED_A_TYPE]
    rows += [[f"t{at}", "s", prompt, key] for at, (_type, prompt, key) in enumerate(plain)]
    for heading, question in zip(plain, questions(upload("q.csv", as_csv(rows)).bank), strict=True):
        right = {typed: mark == "right" for typed, mark in TABLE[" | ".join(heading)].items()}
        marked = {typed: mark_of(question, typed) == "right" for typed in right}
        assert marked == right or heading[2] in READ_AS_ANOTHER_TYPE, heading
        assert mark_of(question, heading[2]) == "right"


def test_the_check_before_publishing_names_wrong_answers_that_can_never_count():
    sheet = "id,skills,prompt,key,wrong_a,wrong_b,wrong_c,wrong_d\n"
    sheet += "t,s,Give the bound.,x>3,3<x,3,x<3,3>x\n"
    bank = upload("q.csv", sheet).bank
    bank = type(bank).checked(bank.plain() | {"assessments": [{"id": "a"}]})
    notes = [each.message for each in advice(*check_for_release(bank, "a"))]
    assert notes[-3:] == [
        "Its wrong answer “3<x” would be marked right. Remove it, or choose a form that it lacks.",
        "Its wrong answer “3” would be asked again, so it can never be given.",
        "Its wrong answer “3>x” counts as “x<3”, which is listed before it.",
    ]


def test_a_typed_misconception_starts_likelier_without_the_skill_and_rarer_than_other_mistakes():
    [node] = compile_bank(upload("q.csv", SHEET).bank).tasks["add"].fragment.nodes
    (wrong, named, _), (_, named_by_masters, _) = node.table
    assert 3 * named_by_masters < named <= wrong


def test_a_unit_that_may_be_a_letter_of_algebra_needs_its_type():
    assert "say whether" in damage("q.csv", "id,skills,prompt,key\nq,s,What do m pens cost?,3 m")
    sheet = "id,skills,prompt,key\nq,s,Add 1 m to 2 m. Answer in m.,3 m"
    assert questions(upload("q.csv", sheet).bank)[0].type == "number"
