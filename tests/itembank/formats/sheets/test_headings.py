"""Sheets with their authors' own headings, and files in their own code pages."""

import re
from base64 import b64encode

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from cat_app.api.uploads import Import, preview_or_save
from itembank.authoring.importing import Choices, UnworkableChoices, propose
from itembank.authoring.storing import load_bank
from itembank.formats.tables.writer import write_xlsx
from itembank.models import ItemBank
from tests.helpers import run
from tests.itembank.formats.uploads import EMPTY, damage, only_question, questions, upload, zipped

SHEET = "No.,Topic,Question,Correct answer,Remarks\n1.,Adding,What is 2 + 2?,4,Too easy\n"
RUSSIAN = "Номер,Тема,Вопрос,Ответ\n1,Города,Столица?,Москва\n".encode("cp1251")
COLUMNS = {"Номер": "number", "Тема": "skills", "Вопрос": "prompt", "Ответ": "key"}


def test_a_teachers_headings_are_guessed_and_the_rest_are_named():
    proposal = upload("Week 1.csv", SHEET)
    [task] = proposal.bank.tasks
    [part] = task.observables
    assert (task.id, part.parents, part.question.key) == ("week-1-1", ["Adding"], "4")
    assert "No. as number, Topic as skills" in proposal.notes[0]
    assert proposal.notes[1] == "Week 1.csv: columns are ignored: Remarks."
    assert upload("Week 1.csv", SHEET, choices=proposal.offers.accepted).bank == proposal.bank


def test_one_sheets_numbers_do_not_replace_anothers():
    assert len(upload("b.csv", SHEET, upload("a.csv", SHEET).bank).bank.tasks) == 2


@pytest.mark.parametrize("heading", ["key", "Correct answer"])
def test_remarks_do_not_block_a_sheet_that_only_changes_keys(heading):
    sheet = f"id,{heading},Remarks\nq-1,5,Was wrong\n"
    bank = upload("q.csv", SHEET).bank
    proposal = upload("keys.csv", sheet, bank)
    assert questions(proposal.bank)[0].key == "5"
    assert "keys.csv: columns are ignored: Remarks." in proposal.notes
    assert upload("keys.csv", sheet, bank, choices=proposal.offers.accepted).bank == proposal.bank


def test_notes_listed_by_id_make_no_task():
    bank = upload("q.csv", SHEET).bank
    files = [("q.csv", SHEET.encode()), ("notes.csv", b"id,Remarks\nq-9,To write\nq-9,Soon\n")]
    proposal = propose(bank, files)
    assert proposal.bank == propose(bank, files, proposal.offers.accepted).bank == bank


def test_the_author_overrules_a_guess():
    bank = upload("q.csv", SHEET, choices=Choices(columns={"Remarks": "feedback"})).bank
    assert questions(bank)[0].feedback == "Too easy"


@pytest.mark.parametrize(
    ("headings", "cells"),
    [
        ("Option 1,Option 2,Option 3,Correct", "cat,dog,eel,A"),
        ("Option 1,Option 2,Option 3,Correct", "cat,dog,eel,1"),
        ("A,B,C,Correct answer", "cat,dog,eel,cat"),
        ("Right answer,Wrong answer 1,Distractor 2", "cat,dog,eel"),
    ],
)
def test_options_under_other_headings(headings, cells):
    question = only_question("q.csv", f"#,Topic,Question text,{headings}\n1,Pets,Purrs?,{cells}")
    assert (question.shown_options, question.key) == (["cat", "dog", "eel"], "cat")


def test_a_key_that_could_be_an_options_number_or_its_text_is_not_guessed():
    sheet = "No,Topic,Question,Option 1,Option 2,Answer\n1,s,Even?,2,3,2\n"
    assert "one option's number and another's text" in damage("q.csv", sheet)
    assert questions(upload("q.csv", sheet + "2,s,Odd?,6,7,2").bank)[0].key == "3"
    assert questions(upload("q.csv", sheet + "2,s,Odd?,6,7,7").bank)[0].key == "2"


def test_a_misspelt_heading_is_not_ignored_until_the_author_says_so():
    sheet = "id,skills,prompt,key,tolerence\nq,s,Pi?,3.14,0.01"
    with pytest.raises(UnworkableChoices) as caught:
        upload("q.csv", sheet)
    assert questions(upload("q.csv", sheet, choices=caught.value.offers.accepted).bank)[0].tolerance


@pytest.mark.parametrize(
    "notes",
    [
        [["Written for year 7"], ["Check question 3", "done"]],
        [["Name", "Date"], ["First draft", "May"]],
        [["To do"], ["Question"], ["", "", "stray"]],
    ],
)
def test_a_sheet_of_notes_blocks_nothing(notes):
    rows = [line.split(",") for line in SHEET.splitlines()]
    proposal = upload("q.xlsx", write_xlsx({"Notes": notes, "Quiz": rows}))
    assert len(proposal.bank.tasks) == 1 and "sheet Notes has no headings" in proposal.notes[0]
    assert damage("q.xlsx", write_xlsx({"Notes": notes}))


def test_headings_alone_make_no_bank():
    assert "no rows" in damage("q.csv", "id,skills,prompt,key\n")


@pytest.mark.parametrize(("page", "word"), [("windows-1250", "Łódź"), ("cp932", "東京")])
def test_the_chosen_code_page_reaches_every_kind_of_text_file(page, word):
    gift = f"City?{{={word}}}".encode(page)
    bank = "format: 1\nid: b\nproficiencies: [{id: s}]\ntasks: [{id: q, observables: [{parents: s, "
    bank += f"question: {{type: text, prompt: City, key: {word}}}}}]}}]"
    files = {"q.gift": gift, "q.zip": zipped({"q.gift": gift}), "b.yaml": bank.encode(page)}
    for name, data in files.items():
        proposal = upload(name, data, choices=Choices(code_page=page))
        assert (questions(proposal.bank)[0].key, proposal.offers.code_page) == ([word], page)


def stored_keys():
    return [each.key for each in questions(load_bank(ItemBank.objects.get()))]


def test_the_preview_asks_for_the_code_page_and_the_columns(author):
    address = reverse("admin:itembank_itembank_upload_new")
    page = author.post(address, {"name": "New", "uploads": SimpleUploadedFile("q.csv", RUSSIAN)})
    said = dict(re.findall(r'name="(batch|name)" value="([^"]*)"', page.text))
    assert 'name="code_page"' in page.text
    said["code_page"] = "windows-1251"
    assert 'name="column:Вопрос"' in author.post(address, said).text
    said |= {f"column:{heading}": column for heading, column in COLUMNS.items()}
    [confirm] = re.findall(r'name="confirm" value="(\w+)"', author.post(address, said).text)
    author.post(address, said | {"confirm": confirm})
    assert stored_keys() == [["Москва"]]


def test_the_command_takes_them(db, tmp_path):
    (path := tmp_path / "q.csv").write_bytes(RUSSIAN)
    columns = [f"--column={heading}={column}" for heading, column in COLUMNS.items()]
    run("import_bank", path, "--code-page=windows-1251", *columns)
    assert stored_keys() == [["Москва"]]


def test_the_api_takes_them(db):
    files = [{"name": "q.csv", "base64": b64encode(RUSSIAN).decode()}]
    given = Import(data={"files": files, "code_page": "windows-1251", "columns": COLUMNS})
    assert given.is_valid()
    preview = preview_or_save(EMPTY, given.validated_data)
    assert (preview["columns"], preview["code_page"]) == (COLUMNS, "windows-1251")
    preview_or_save(EMPTY, given.validated_data | {"confirm": preview["fingerprint"]})
    assert stored_keys() == [["Москва"]]


@pytest.mark.parametrize("opening", ["```", "```csv", "~~~ text"])
@pytest.mark.parametrize(
    "table", ["id,name\nadd,Adding\nsub,Taking away", "id;name\nadd;Adding\nsub;Less"]
)
def test_the_fence_around_a_table_copied_from_markdown_is_no_skill(opening, table):
    data = f"{opening}\n{table}\n{opening[:3]}\n".encode()
    bank = propose(EMPTY, [("skills.csv", data)]).bank
    assert [skill.id for skill in bank.proficiencies] == ["add", "sub"]


def test_a_fence_inside_a_cell_is_kept():
    prompt = "What is printed?\n```\nprint(1)\n```"
    assert only_question("q.csv", f'id,skills,prompt,key\nq,s,"{prompt}",1\n').prompt == prompt
