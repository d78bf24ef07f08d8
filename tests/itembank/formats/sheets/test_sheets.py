"""Spreadsheets in and out."""

import csv
import json
from datetime import date
from io import BytesIO, StringIO
from random import Random

import pytest
from xlsxwriter import Workbook

from itembank.authoring.importing import propose
from itembank.bank.answers import arrange
from itembank.bank.schema import Bank
from itembank.formats.sheets.rows import bank_sheets
from itembank.formats.sheets.template import bank_workbook, template_workbook
from itembank.formats.tables.writer import write_xlsx
from itembank.problems import BadInput
from itembank.releases.publishing import check_for_release
from itembank.releases.readiness import advice
from itembank.rendering.tasks import show
from tests.helpers import CASES, PICTURE, ROOT, compiled, read_bank, shared

EMPTY = Bank.checked({"format": 1, "id": "bank"})
EVERYTHING = read_bank(ROOT / "tests/stored/bank-format-1.yaml")
CALIBRATED = read_bank(CASES / "mixed-numbers" / "bank.yaml")
CLEAN = [
    ["id", "skills", "difficulty", "prompt", "option_a", "option_b", "key", "tolerance"],
    ["q1", "Café sums", "easy", "Zoë has 2, then 3.\nHow many?", "", "", "5", "0.5"],
    ["q2", "Café sums, shapes", "hard", 'Is "½" more?', "yes", "no", "B", ""],
]


def upload(base, *texts):
    return propose(
        base, [(f"sheet{at}.csv", text.encode()) for at, text in enumerate(texts, start=1)]
    )


def as_csv(rows, **dialect):
    csv.writer(text := StringIO(), **dialect).writerows(rows)
    return text.getvalue()


def test_the_template_makes_a_bank_that_can_be_published():
    bank = propose(EMPTY, [("template.xlsx", template_workbook())]).bank
    assert len(check_for_release(bank, "diagnostic")[0].tasks) == 3


@pytest.mark.parametrize(
    "bank",
    [
        EVERYTHING,
        CALIBRATED,
        read_bank(ROOT / "tests/sequences.yaml"),
        read_bank(CASES / "every-kind/bank.yaml"),
    ],
    ids=lambda bank: bank.id,
)
def test_uploading_an_export_changes_nothing(bank):
    proposal = propose(bank, [("bank.xlsx", bank_workbook(bank))])
    assert (proposal.bank, proposal.lost) == (bank, [])


def test_export_gives_the_same_sheet_back_and_every_question_survives():
    bank = propose(EMPTY, [("bank.xlsx", bank_workbook(EVERYTHING)), ("bar.png", PICTURE)]).bank
    assert bank_sheets(bank) == bank_sheets(EVERYTHING)
    for ours, theirs in zip(bank.tasks, EVERYTHING.tasks, strict=True):
        assert [part.question for part in ours.observables] == [
            part.question for part in theirs.observables
        ]
    assert bank.tasks[7].observables[1].parents == ["algebra", "context"]


@pytest.mark.parametrize(
    "data",
    [
        as_csv(CLEAN).encode("utf-8-sig"),
        as_csv(CLEAN).encode("cp1252"),
        as_csv(CLEAN, delimiter="\t").encode("utf-16"),
        as_csv(CLEAN, delimiter=";").replace("0.5", "0,5").encode(),
        ("sep=;\n" + as_csv(CLEAN, delimiter=";")).encode(),
        as_csv([["My questions, spring"], [], CLEAN[0], [""] * 8, *CLEAN[1:], []]).encode(),
        as_csv([[f" {each.upper().replace('_', ' ')} " for each in CLEAN[0]], *CLEAN[1:]]).encode(),
        as_csv([["", *row, "", ""] for row in CLEAN]).encode(),
        as_csv([[*row, "# notes" if row is CLEAN[0] else "check"] for row in CLEAN]).encode(),
        write_xlsx({"Sheet1": [["Title"], [], CLEAN[0], [*CLEAN[1][:6], 5, 0.5], CLEAN[2]]}),
    ],
    ids=range(10),
)
def test_a_sheet_as_people_save_it_gives_the_same_bank(data):
    clean = upload(EMPTY, as_csv(CLEAN)).bank
    assert [skill.id for skill in clean.proficiencies] == ["Café sums", "shapes"]
    assert clean.tasks[0].observables[0].question.tolerance == 0.5
    assert propose(EMPTY, [("sheet", data)]).bank == clean


def test_every_error_is_named_by_row_and_column():
    with pytest.raises(BadInput) as refusal:
        upload(
            EMPTY,
            "id,name,requires\nadd,Add,\ncarry,Carry,ad\n",
            "id,skills,difficulty,type,prompt,option a,option b,key\n"
            "q1,ad,tricky,,Sum?,,,4\nq2,add,,choice,Pick,x,y,C\nq3,add,,number,Sum?,,,03-Apr\n"
            "q3,add,,,Again,,,1\nq5,add,,,$\\nope$,,,1\nq6,,,,Sum?,,,1\n",
        )
    assert [(each.source, each.message[:24]) for each in refusal.value.problems] == [
        ("sheet1.csv, row 3, column requires", "unknown skill 'ad'; did "),
        ("sheet2.csv, row 2, column skills", "unknown skill 'ad'; did "),
        ("sheet2.csv, row 2, column difficulty", "'tricky' is not one of '"),
        ("sheet2.csv, row 3, column key", "'C' is neither the lette"),
        ("sheet2.csv, row 4, column key", "'03-Apr' is a date. The "),
        ("sheet2.csv, row 5, column id", "this id was already used"),
        ("sheet2.csv, row 7, column skills", "name at least one skill "),
        ("sheet2.csv, row 6", "the TeX '\\nope' cannot b"),
    ]


def test_thousands_of_unknown_names_are_all_refused_and_only_the_first_searched_for():
    skills = "id,name\n" + "".join(f"skill {n},\n" for n in range(500))
    for count in (2_000, 1):
        with pytest.raises(BadInput) as refusal:
            upload(EMPTY, skills, "id,skills\n" + "".join(f"q{n},skil {n}\n" for n in range(count)))
        messages = [each.message for each in refusal.value.problems]
        assert messages[0] == "unknown skill 'skil 0'; did you mean 'skill 0'?"
        assert messages[50:] == [f"unknown skill 'skil {n}'" for n in range(50, count)]


def test_a_fraction_that_excel_turned_into_a_date_is_named_as_such():
    with Workbook(file := BytesIO()) as book:
        sheet = book.add_worksheet("Questions")
        sheet.write_row(0, 0, ["id", "skills", "prompt", "key"])
        sheet.write_row(1, 0, ["q", "add", "Sum?"])
        sheet.write_datetime(1, 3, date(2027, 4, 3), book.add_format({"num_format": "d-mmm"}))
    with pytest.raises(
        BadInput, match=r"sheet Questions, row 2, column key: .* made it from a fraction"
    ):
        propose(EMPTY, [("a.xlsx", file.getvalue())])


def test_absent_rows_and_columns_change_nothing_and_calibration_survives_new_wording():
    proposal = upload(CALIBRATED, "id,prompt\nitem_6,Take $\\frac47$ from $\\frac67$.\n")
    [tasks] = proposal.sections
    assert [(each.id, each.key) for each in tasks.differences] == [("item_6", "question prompt")]
    assert not proposal.lost


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ("id,key\nitem_6,3/7", "its options or key changed"),
        ("id,skills\nitem_6,simplify", "its skills changed"),
    ],
)
def test_the_preview_lists_calibrated_values_that_would_be_lost(sheet, cause):
    proposal = upload(CALIBRATED, sheet)
    assert proposal.lost == [f"Task item_6 goes back to starting values, because {cause}."]
    assert [task.id for task in proposal.bank.tasks if not task.observables[0].distribution] == [
        "item_6"
    ]


def test_a_new_level_resets_only_the_tables_that_depend_on_it():
    lost = upload(CALIBRATED, 'id,levels\nconvert,"no, partly, yes"').lost
    assert [line.split()[1] for line in lost] == [
        "convert",
        "mixed_numbers",
        "item_7",
        "item_15",
        "item_19",
    ]


def test_a_column_of_yes_and_no_is_not_taken_for_a_q_matrix():
    [tasks] = upload(CALIBRATED, "id,feature:calculator\nitem_6,yes\n").sections
    assert [each.key for each in tasks.differences] == ["features"]


def test_claims_follow_renamed_levels():
    bank = upload(EMPTY, "id,can do\nadd,Adds things\n").bank
    assert upload(bank, 'id,levels\nadd,"weak, fair, strong"').bank.proficiencies[0].claims == {
        "strong": "Adds things"
    }


def test_a_q_matrix_alone_makes_a_bank():
    bank = upload(EMPTY, "item;a;b;c\n1;1;0;0\n2;1;x;\n").bank
    assert [skill.id for skill in bank.proficiencies] == ["a", "b", "c"]
    assert [task.observables[0].parents for task in bank.tasks] == [["a"], ["a", "b"]]


def test_irt_parameters_make_a_bank():
    parameters = "ID,MODEL,PAR1,PAR2,PAR3\ni1,3PL,1.2,-0.5,0.2\ni2,GPC,0.7,1,-1\n"
    first, second = upload(EMPTY, "ID,LEVEL\ni1,4\ni2,5\n", parameters).bank.tasks
    assert first.features == {"LEVEL": "4"}
    assert first.observables[0].distribution.plain() == {
        "type": "logistic",
        "slope": 1.2,
        "difficulty": -0.5,
        "guess": 0.2,
    }
    assert second.observables[0].distribution.plain() == {
        "type": "partial_credit",
        "slope": 0.7,
        "difficulty": [1, -1],
    }
    [task] = upload(EMPTY, "item;a;b;c;d;Group\n1;2,2;-1,8;0,21;0,9;Audio\n").bank.tasks
    assert (task.features, task.observables[0].distribution.slip) == ({"Group": "Audio"}, 0.1)
    with pytest.raises(BadInput, match=r"^sheet1.csv, row 3, column a: the slope is missing$"):
        upload(EMPTY, "a,b,item\n1,–1,i1\n,0,i2\n")


@pytest.mark.parametrize(
    ("folder", "names", "count"),
    [("tcals", ["items"], 85), ("science-pool", ["itempool", "itemattrib"], 1000)],
)
def test_public_item_pools_import(folder, names, count):
    files = [(f"{name}.csv", shared("data", folder, f"{name}.csv").read_bytes()) for name in names]
    tasks = propose(EMPTY, files).bank.tasks
    assert len(tasks) == count
    assert all(task.features and task.observables[0].distribution for task in tasks)


def test_the_public_algebra_questions_import_render_and_accept_their_keys():
    letters = "abcdefgh"
    rows = [["id", "skills", "type", "prompt", "key", *(f"option_{each}" for each in letters)]]
    with shared("data", "algebra", "items.csv").open(encoding="utf-8") as file:
        for item in csv.DictReader(file):
            prompt = "\n\n".join(
                filter(None, [item["body"], item["step_title"], item["step_body"]])
            )
            prompt = prompt.replace("$$___$$", r"$$\square$$")
            [key, *_], options = json.loads(item["answers"]), json.loads(item["choices"])
            kind = "choice" if options else "expression"
            rows.append([item["item"], item["topic"].replace(",", ""), kind, prompt, key, *options])
    assert len(rows) == 430
    try:
        propose(EMPTY, [("algebra.xlsx", write_xlsx({"Questions": rows}))])
        refused = {}
    except BadInput as error:
        refused = {
            int(each.source.split("row ")[1].split(",")[0]): each.message for each in error.problems
        }
    assert [reason[:44] for reason in refused.values()] == [
        "the text holds the control character U+0008;"
    ]
    sound = [row for number, row in enumerate(rows, start=1) if number not in refused]
    bank = propose(EMPTY, [("algebra.xlsx", write_xlsx({"Questions": sound}))]).bank
    tasks = check_for_release(bank, "diagnostic")[0].tasks  # Which tries every key.
    assert len(tasks) + len(refused) == 429
    for task in tasks.values():
        [part] = show(task, {}, arrange(task, Random(0)))["parts"]
        assert "<code>" not in part.prompt + "".join(option.html for option in part.options)


def test_advice_before_publishing():
    def task(id, parents, **keys):
        return {
            "id": id,
            "observables": [
                {"parents": parents, "question": {"type": "number", "prompt": "?", "key": "1"}}
                | keys
            ],
        }

    tasks = [task(f"both{at}", ["a", "b"]) for at in range(5)]
    tasks.append(
        task("upside_down", ["c"], distribution={"type": "table", "rows": [[0.2, 0.8], [0.9, 0.1]]})
    )
    bank = compiled(
        {
            "proficiencies": [{"id": id} for id in "abcd"],
            "tasks": tasks,
            "assessments": [{"id": "t"}],
        }
    ).bank
    assert [
        (each.path[1], each.message[:26]) for each in advice(*check_for_release(bank, "t"))
    ] == [
        ("a", "It has no easy or hard tas"),
        ("b", "It has no easy or hard tas"),
        ("c", "Only 1 of the tasks bear o"),
        ("d", "No task bears on it, so it"),
        ("a", "No task tells it apart fro"),
        ("upside_down", "A better answer lowers c. "),
    ]


def test_an_option_that_excel_took_for_a_formula_does_not_vanish():
    with Workbook(file := BytesIO()) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["id", "skills", "prompt", "key", "a", "b", "c"])
        sheet.write_row(1, 0, ["q", "signs", "Which?", "A", "x", "2x"])
        sheet.write_formula(1, 6, "=-x", None, "#NAME?")
    with pytest.raises(BadInput, match=r"row 2, column c: #NAME\? is a formula that failed"):
        propose(EMPTY, [("a.xlsx", file.getvalue())])


def test_a_text_too_long_for_a_cell_is_not_exported_cut_short():
    bank = upload(EMPTY, f"id,skills,prompt,key\nlong,s,{'word ' * 7000},1").bank
    with pytest.raises(BadInput, match="long has a text of more than 32,767"):
        bank_workbook(bank)
