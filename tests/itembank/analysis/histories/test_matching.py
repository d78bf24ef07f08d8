"""Histories as people save them, and those that must be refused."""

from datetime import datetime

import pytest
from openpyxl import Workbook

import itembank
from tests.helpers import ROOT

BANK = ROOT / "docs/examples/bank.yaml"
PLAIN = "examinee,task,mark,time\np,larger,1,2025-03-04\np,halves,0,2025-03-18T09:30:00\n"


def predicted(path):
    return itembank.load(BANK).track(path).answers["predicted"].tolist()


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "history.csv").write_text(text, encoding="utf-8")
        return tmp_path / "history.csv"

    return save


@pytest.mark.parametrize(
    "text",
    [
        "Year 7\n\nMark;Date;Class;Task;Examinee\nright;2025-03-04;7a;Larger;p\n"
        "FALSE;2025-03-18 09:30;7a; halves ;p\n",
        "examinee,task,mark,time\nZo\u00eb,larger,1,2025-03-04\n"
        "Zoe\u0308,halves,0,2025-03-18t09:30\n",
        ",examinee,task,mark,time\n1,p,larger,1.0,2025-03-04T00:00Z\n"
        "2,p,halves,0.0,2025-03-18T11:30+02:00\n",
    ],
)
def test_other_ways_of_writing_it_mean_the_same(saved, text):
    assert predicted(saved(text)) == predicted(saved(PLAIN))


def test_a_workbooks_dates_are_times(saved, tmp_path):
    book = Workbook()
    book.active.append(["examinee", "task", "mark", "time"])
    book.active.append(["p", "larger", 1, datetime.fromisoformat("2025-03-04")])
    book.active.append(["p", "halves", 0, datetime.fromisoformat("2025-03-18T09:30")])
    book.save(tmp_path / "history.xlsx")
    assert predicted(tmp_path / "history.xlsx") == predicted(saved(PLAIN))


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("", "holds no answers"),
        (",larger,1,,,", "row 2, column examinee: it names no examinee"),
        ("p,,1,,,", "row 2, column task: it names no task"),
        ("p,larger,0.5,,,", "row 2, column mark: unknown state '0.5'"),
        ("p,lager,1,,,", "unknown task 'lager'; did you mean 'larger'"),
        ("p,new,1,ad,,", "row 2, column skills: unknown skill 'ad'; did you mean 'add'"),
        ("p,new,0,add,,\np,new,2,add,,", "row 3, column mark: the bank lacks task new"),
        ("p,new,1,add,,\nq,new,1,compare,,", "row 3, column skills: an earlier row gives"),
        ("p,larger,1,,03/04/2025,", "row 2, column time: '03/04/2025' is not a time in ISO 8601"),
        ("p,larger,1,,2025-03-04,\np,halves,1,,,", "row 3, column time: it has no time"),
        (
            "p,larger,1,,2025-03-04,\nq,larger,1,,2025-01-01,\np,halves,1,,2025-03-03,",
            "row 4, column time: it is earlier",
        ),
        ("p,larger,1,,,tset", "unknown event 'tset'; did you mean 'test'"),
        ("p,larger,1,add,,taught", "a row of teaching has skills, and no task"),
        ("p,,,,,taught", "it does not say which skills were taught"),
    ],
)
def test_a_faulty_row_is_named_with_its_cause(saved, rows, cause):
    with pytest.raises(itembank.BadInput, match=cause):
        predicted(saved(f"examinee,task,mark,skills,time,event\n{rows}\n"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("examinee,larger,halves\np,1,0\n", "this has no task or mark"),
        ("examinee,task,mark,Mark\np,t,1,0\n", "two columns hold the mark"),
        ("examinee,task,mark\np,t,1\n", "no row gives the skills of task t"),
        ("examinee,task,mark,skills\np,t,,s\n", "holds no answers"),
        ("examinee,task,mark,skills\np,t,1,s\np,u,9,s\n", "row 3, column mark: the score is 9"),
        ("examinee,task,mark,skills\np,t,0.5,s\n", "'0.5' is not a score"),
    ],
)
def test_a_file_that_cannot_make_a_bank_is_refused(saved, text, cause):
    with pytest.raises(itembank.BadInput, match=cause):
        itembank.from_history(saved(text))
