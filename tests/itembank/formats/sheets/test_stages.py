"""Stages in the sheet of skills, and learnt values across uploads."""

import pytest

from itembank.bank.editing import with_learnt
from itembank.bank.learnt import learnt_for, subject_of
from itembank.bank.variables import Learnt
from itembank.formats.sheets.template import bank_workbook
from tests.courses import course
from tests.itembank.formats.uploads import damage, upload


def sheet(*stages, heading="stage"):
    return f"id;{heading};name\n" + "".join(f"s{n};{each};S\n" for n, each in enumerate(stages))


def stages_in(*cells, **options):
    return [each.stage for each in upload("s.csv", sheet(*cells, **options)).bank.proficiencies]


def test_stages_are_read_as_people_write_them():
    assert stages_in("5", "Year 6", "Y7", "yr. 8", "5,5", "") == [5, 6, 7, 8, 5.5, None]
    assert stages_in("Pre-K", "K", "Grade K", "1st grade", "2nd", "0") == [-1, 0, 0, 1, 2, 0]
    assert stages_in("Chapter 1.09", "Ch 1.10") == [1.09, 1.1]
    assert stages_in("4", "5", heading="Year group") == [4, 5]


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        *[(["4", each], "is not a stage") for each in ("HS", "5-6", "KS2", "5a", "Year", "1.2.3")],
        (["Class 8", "Form 1"], "count different things"),
        (["1.9", "1.10"], "stages are decimals"),
    ],
)
def test_a_stage_that_could_be_misplaced_is_refused(cells, cause):
    said = damage("s.csv", sheet(*cells))
    assert "row 3, column stage" in said and cause in said


def test_uploading_an_export_keeps_stages_and_what_was_learnt():
    bank = course(skills=4, tasks_each=1, strands=0)
    specs = {(task.id, "answer"): task.observables[0] for task in bank.tasks}
    specs |= {("", each.id): each for each in bank.proficiencies}
    learnt = {
        key: Learnt(answers=30, subject=subject_of(spec), easiness=1, sharpness=1)
        for key, spec in specs.items()
    }
    bank = with_learnt(bank, learnt)
    assert upload("bank.xlsx", bank_workbook(bank), bank).bank == bank

    edited = upload("q.csv", "id,prompt,key\ns0-0,Reworded,0\ns1-0,Rekeyed,9\n", bank).bank
    assert [bool(learnt_for(task.observables[0])) for task in edited.tasks[:2]] == [True, False]
    renamed = upload("s.csv", "id,name\ns1,Renamed\n", bank).bank.proficiencies[1]
    assert learnt_for(renamed) and renamed.stage == 6
