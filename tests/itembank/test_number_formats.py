"""Numbers in a workbook's questions arrive as their author sees them."""

from io import BytesIO

import pytest
from xlsxwriter import Workbook

from itembank.bank.schema import Bank
from itembank.formats.tables import read_table
from itembank.importing import propose
from itembank.problems import BadInput
from tests.exchange.uploads import zipped

pytestmark = pytest.mark.django_db
EMPTY = Bank.checked({"format": 1, "id": "bank"})
ACCOUNTING = r'_-"£"* #,##0.00_-;\-"£"* #,##0.00_-;_-"£"* "-"??_-;_-@_-'


def workbook(**cells):
    """A pair is a number and its format. The table is neither on the first sheet nor at A1."""
    with Workbook(file := BytesIO()) as book:
        book.add_worksheet("Empty")
        sheet = book.add_worksheet("Sums & shares")
        for at, (heading, cell) in enumerate(({"id": "q"} | cells).items(), start=1):
            sheet.write(2, at, heading)
            if isinstance(cell, tuple):
                sheet.write_number(3, at, cell[0], book.add_format({"num_format": cell[1]}))
            else:
                sheet.write(3, at, cell)
    return file.getvalue()


def uploaded(base=EMPTY, **cells):
    return propose(base, [("a.xlsx", workbook(**cells))]).bank


def question(**cells):
    return uploaded(**{"skills": "s", "prompt": "Which?"} | cells).tasks[0].observables[0].question


@pytest.mark.parametrize(
    ("number", "code", "shown"),
    [
        (0.5, 9, "50%"),
        (0.07, "0%", "7%"),
        (-0.125, 10, "-12.50%"),
        (50, '0"%"', "50%"),
        (1 / 3, 12, "1/3"),
        (-1.75, r"#\ ??/??", "-1 3/4"),
        (2, "# ?/?", "2"),
        (1.75, "?/?", "7/4"),
        (0.5, "# ?/8", "4/8"),
        (1250, '"£"#,##0.00', "£1,250.00"),
        (5, r"#,##0.00\ [$€-407]", "5.00 €"),
        (-5, r'"$"#,##0.00_);[Red]\("$"#,##0.00\)', "($5.00)"),
        (-5, ACCOUNTING, "-£5.00"),
        (0.5, 2, "0.50"),
        (0.5, "0.0##", "0.5"),
        (0, "0.0", "0.0"),
        (7, "000", "007"),
        (1200, 11, "1.20E+03"),
        (2.5, 'General" cm"', "2.5 cm"),
        (90, "0°", "90°"),
        (-0.25, "@", "-0.25"),
        (0.1 + 0.2, "General", "0.3"),
    ],
)
def test_a_formatted_number_gives_the_question_that_its_text_does(number, code, shown):
    def with_(cell):
        return question(prompt=cell, a="none", b=cell, c=9, key=cell, feedback=cell)

    assert with_((number, code)).shown_options == ["none", shown, "9"]
    assert with_((number, code)) == with_(shown)


@pytest.mark.parametrize(
    ("cell", "key"), [((1 / 3, 12), "1/3"), ((1250, '"£"#,##0'), "1250"), ((2.5, 2), "2.5")]
)
def test_the_key_of_a_number_question_is_what_a_pupil_could_type(cell, key):
    assert question(key=cell).key == key


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ({"key": (0.125, "0.00")}, r"key: it holds 0.125, but its format \(0.00\) shows"),
        ({"prompt": (0.125, "0%"), "key": 1}, "prompt: it holds 0.125"),
        ({"prompt": (0.33, "# ?/?"), "key": 1}, "prompt: it holds 0.33"),
        ({"prompt": (-5, "0;[Red]0"), "key": 1}, "prompt: it holds -5"),
        ({"prompt": (5000, '0,"k"'), "key": 1}, "prompt: it holds 5000"),
        ({"prompt": (46480, "d-mmm"), "key": 1}, "prompt: '2027-04-03' is a date"),
        ({"type": "number", "key": (0.5, "0%")}, "key: the key '50%' is unclear"),
        ({"key": 80, "tolerance": (0.05, "0%")}, "tolerance: '5%' is not a number"),
    ],
)
def test_a_cell_that_could_mean_two_things_is_refused(cells, message):
    with pytest.raises(BadInput, match=f"row 4, column {message}"):
        question(**cells)


def test_a_key_uploaded_alone_is_matched_to_the_stored_options():
    bank = uploaded(skills="s", prompt="Which?", a="£5", b="£6", key="A")
    assert uploaded(bank, key=(6, '"£"0')).tasks[0].observables[0].question.key == "£6"


def test_parameters_and_scores_keep_their_values():
    cells = {"a": (1.2345, "0.00"), "b": (-0.5, "0"), "c": (0.2, "0%")}
    curve = uploaded(**cells).tasks[0].observables[0].distribution
    assert (curve.slope, curve.difficulty, curve.guess) == ([1.2345], [-0.5], 0.2)
    assert next(read_table(workbook(**cells)).rows)[1] == ["q", "1.2345", "-0.5", "0.2"]


def test_an_ods_number_is_taken_only_if_it_is_shown_plainly():
    def upload(shown):
        cell = "<table:table-cell office:value-type={}><text:p>{}</text:p></table:table-cell>"
        words = [
            cell.format('"string"', word)
            for word in ["id", "skills", "prompt", "key", "q", "s", "Half?"]
        ]
        rows = [words[:4], [*words[4:], cell.format('"float" office:value="0.5"', shown)]]
        content = "".join(f"<table:table-row>{''.join(row)}</table:table-row>" for row in rows)
        members = {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<m/>",
            "content.xml": f'<table:table table:name="S">{content}</table:table>',
        }
        return propose(EMPTY, [("a.ods", zipped(members))]).bank

    assert upload("0,5").tasks[0].observables[0].question.key == "0.5"
    with pytest.raises(BadInput, match=r"column key: it holds the number 0\.5.*save it as XLSX"):
        upload("1/2")
