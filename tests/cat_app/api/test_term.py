"""A term through the API: a course, checks, records, practice, the department and a new year."""

from io import BytesIO

import numpy as np
import pytest
from django.contrib.auth.models import User
from openpyxl import load_workbook

from cat_app.classes.models import Assignment, Examinee
from tests.cat_app.api.school import KEY, QUESTION, SOLUTION, SUMS, Caller, School
from tests.cat_app.term import days_pass, following, published_course, sit, up_to


class Term:
    def __init__(self, teacher):
        self.release, self.api = published_course(tasks_each=10), Caller.of(teacher.user)
        self.course = self.release.bank_id
        self.id = self.api.post("classes/", 201, name="7B", year=7, course=self.course)["id"]
        self.path = f"classes/{self.id}/"
        added = self.api.post(f"{self.path}pupils/", names=["Pupil 1", "Pupil 2"])["added"]
        self.pupils = [each["id"] for each in added]

    def give(self, purpose, status=201, **fields):
        given = self.api.post(f"{self.path}checks/", status, purpose=purpose, **fields)
        return given.get("assignments", given)

    def sit(self, purpose, knows, **fields):
        [given] = self.give(purpose, **fields)
        for pk, count in zip(self.pupils, knows, strict=True):
            sit(Examinee.objects.get(pk=pk), Assignment.objects.get(pk=given["id"]), up_to(count))


@pytest.fixture
def term(teacher):
    return Term(teacher)


def test_a_class_follows_a_course_whose_skills_are_listed(term):
    assert [each["id"] for each in term.api.get("courses/")["results"]] == [term.course]
    course = term.api.get(f"courses/{term.course}/")
    assert (len(course["skills"]), course["strands"][1]["skills"][:1]) == (24, ["s1"])
    own = term.api.get(term.path)
    assert (own["course"], own["year"], own["practice"]) == (term.course, 7, True)
    term.api.patch(f"{term.path}practice/", on=False)
    assert not term.api.patch(term.path, name="7C", course=term.course)["practice"]
    term.api.patch(term.path, 409, name="7D", course=term.course + 1)
    assert term.api.get(term.path)["name"] == "7C"


def test_a_check_is_as_estimated_and_only_for_those_chosen(term):
    asked = {"skills": ["s2", "s1"], "pupils": term.pupils[:1]}
    estimate = term.api.post(f"{term.path}estimate/", purpose="check", **asked)
    assert not Assignment.objects.exists()
    [given] = term.give("check", **asked)
    assert term.give("check", **asked) == [given]
    assert (given["purpose"], given["pupils"]) == ("check", estimate["pupils"])
    assert given["skills"] == estimate["skills"] == ["s1", "s2"]
    turn = term.api.post("attempts/start/", assignment=given["id"], pupil=term.pupils[0])
    assert turn["most_tasks"] == estimate["most_tasks"]
    term.api.post("attempts/start/", 404, assignment=given["id"], pupil=term.pupils[1])
    whole, half = (
        term.api.post(f"{term.path}estimate/", purpose=each) for each in ("baseline", "progress")
    )
    assert half["minutes"] < whole["minutes"]


def test_a_choice_that_is_not_the_teachers_gives_nothing(term, other_teacher):
    theirs = following(other_teacher, term.release)
    stranger = theirs.examinees.first().pk
    for name, wrong in [("skills", ["s99"]), ("pupils", [stranger]), ("classes", [theirs.pk])]:
        refusal = term.give("check", 409, **{"skills": ["s1"], name: wrong})
        assert [each["place"] for each in refusal["problems"]] == [name]
    term.give("check", 400, skills=["s1"], pupils=[])
    term.give("check", 409)
    term.give("check", 409, skills=["s1"], reteach=True)
    term.give("baseline", 409, pupils=term.pupils[:1])
    test = {"school_class": term.id, "release": term.release.pk}
    term.api.post("assignments/", 409, pupils=[stranger], **test)
    assert not Assignment.objects.exists()
    assert term.api.post("assignments/", 201, **test)["pupils"] is None
    few = term.api.post("assignments/", 201, pupils=term.pupils[1:], fresh_start=True, **test)
    assert (few["pupils"], few["fresh_start"]) == (term.pupils[1:], True)


def test_a_worksheet_and_a_preview_have_their_keys_and_marks_reach_the_record(term):
    [sheet] = term.give("worksheet", skills=["s7"])
    printed = term.api.get(f"assignments/{sheet['id']}/worksheet/")["results"]
    pool = term.api.get(f"{term.path}questions/?skill=s7")["results"]
    assert (len(printed), len(pool)) == (6, 10)
    assert all(each in pool and "7" in each["key"]["parts"][0]["key"] for each in printed)
    term.api.patch(f"assignments/{sheet['id']}/", 409, time_limit=5)
    term.api.get(f"{term.path}questions/?skill=s99", 409)

    marks, sheet = f"assignments/{sheet['id']}/marks/", f"name,{printed[0]['task']['id']}\nPupil 1,"
    [attempt] = term.api.post(marks, csv=f"{sheet}1")["attempts"]
    assert term.api.post(marks, csv=f"{sheet}1")["attempts"] == []
    term.api.post(marks, 409, csv=f"{sheet}0")
    assert term.api.post(marks, csv=f"{sheet}0", replace=True)["attempts"] == [attempt]
    assert term.api.get(f"pupils/{term.pupils[0]}/standing/")["record"]["asked"] == ["s7"]


def test_the_record_the_class_the_home_and_the_department_agree(term, head):
    pupil = f"pupils/{term.pupils[0]}/"
    assert term.api.get(f"{pupil}standing/")["record"] is None
    term.sit("baseline", [3, 6])
    days_pass(40)
    term.api.post(f"{term.path}taught/", 204, skills=["s8", "s23"])
    term.api.post(f"{term.path}untaught/", 204, skills=["s23"])
    term.sit("progress", [15, 18])

    record = term.api.get(f"{pupil}standing/?course={term.course}")["record"]
    assert record["growth"]["gain"] > 5
    timeline = term.api.get(f"{pupil}timeline/")["results"]
    assert [(each["kind"], each["skills"]) for each in timeline] == [
        ("test", []),
        ("teaching", ["Skill 8"]),
        ("test", []),
    ]
    sheet = term.api.get(f"{pupil}sheet/?skill=s8")
    [finding] = [each for each in record["findings"] if each["skill"] == "s8"]
    weight = sum(each["weight"] for each in sheet["lines"])
    odds = sheet["prior"] / (1 - sheet["prior"]) * 10 ** (weight / 100)
    assert odds / (1 + odds) == pytest.approx(finding["probability"], abs=1e-3)
    for wrong in ("sheet/?skill=s99", f"standing/?course={term.course + 1}"):
        term.api.get(pupil + wrong, 404)

    standing = term.api.get(f"{term.path}standing/")
    assert standing["pupils"][0]["headline"] == record["headline"]
    assert [each["skill"]["id"] for each in standing["skills"] if each["taught"]] == ["s8"]
    [at_home] = term.api.get("today/")["classes"]
    [year] = Caller.of(head.user).get("department/")["years"]
    assert standing["growth"] == at_home["growth"] == year["classes"][0]["growth"]
    assert standing["progress"] == at_home["progress"] != []
    mean = np.mean([each["headline"]["mastered"] for each in standing["pupils"]])
    assert year["mastered"] == pytest.approx(mean, abs=0.01)
    assert "s8" in [each["skill"]["id"] for each in year["weakest"]]
    export = Caller.of(head.user).send("GET", "department/export/")
    accepting = Caller.of(head.user).client.get(
        "/api/v1/department/export/", headers={"Accept": export["Content-Type"]}
    )
    assert load_workbook(BytesIO(accepting.content))["Classes"]["C2"].value == "7B"


def test_the_home_lists_what_is_running(term):
    [given] = term.give("baseline")
    [need] = term.api.get("today/")["needs"]
    assert (need["matter"], need["assignment"]) == ("running", given["id"])


def test_a_seat_practises_with_hints_and_solutions_until_it_is_turned_off(teacher):
    school, owner = School(teacher.user), Caller.of(teacher.user)
    part = {"parents": ["adding"], "question": QUESTION | {"hint": "Use your fingers"}}
    tasks = [{"id": f"sum-{n}", "observables": [part]} for n in range(12)]
    bank = school.assign(SUMS | {"id": "hinted", "tasks": tasks}).release.bank
    own, seat = school.school_class.pk, Caller.seated(school.pupil)
    seat.get(f"practice/{own}/", 409)
    owner.patch(f"classes/{own}/", course=bank.pk)
    owner.patch(f"classes/{own}/practice/", 409, skills=["nothing"])
    owner.patch(f"classes/{own}/practice/", skills=["adding"])
    assert Caller().post("seats/", 201, code=school.pupil.code)["practice"][0]["id"] == own
    assert seat.get(f"practice/{own}/")["suggestions"][0]["why"] == "steered"

    turn = seat.post(f"practice/{own}/start/", skill="adding")
    attempt = f"attempts/{turn['attempt']}/"
    assert turn["status"] == "lesson"
    turn = seat.post(f"{attempt}answer/", position=turn["position"])
    assert turn["practice"]["offers_hint"]
    assert not any(secret in str(turn) for secret in ("fingers", SOLUTION, f"'{KEY}"))
    turn = seat.post(f"{attempt}hint/", position=turn["position"])
    assert "fingers" in turn["practice"]["hints"][0]
    turn = seat.answer(turn)
    assert SOLUTION in turn["reviews"][0]["parts"][0]["solution"]
    Caller.seated(school.classmate).post(f"{attempt}stop/", 404)
    assert seat.post(f"{attempt}stop/")["status"] == "finished"
    [done] = owner.get(f"classes/{own}/practice/")["practised"]
    assert (done["pupil"], done["asked"], done["right"]) == (school.pupil.pk, 1, 0)
    assert owner.get("attempts/")["count"] == 0

    turn = seat.post(f"practice/{own}/start/", skill="adding")
    owner.patch(f"classes/{own}/practice/", on=False)
    assert seat.get(f"attempts/{turn['attempt']}/next/")["status"] == "finished"


def test_a_new_year_moves_a_class_up_once_and_can_be_undone(term):
    [proposal] = term.api.get("new-year/preview/")["classes"]
    assert (proposal["id"], proposal["next_name"]) == (term.id, "8B")
    term.api.post("new-year/", 409, classes=[{"id": term.id, "next_name": " "}])
    move = [{"id": term.id, "next_name": "8B"}]
    [moved] = term.api.post("new-year/", classes=move)["classes"]
    assert term.api.post("new-year/", classes=move)["classes"] == [moved]
    [new] = term.api.get("classes/")["results"]
    assert (new["id"], new["year"], new["pupil_count"]) == (moved["successor"], 8, 2)
    term.give("baseline", 409)
    term.api.post(f"{term.path}taught/", 409, skills=["s1"])
    term.api.post("new-year/undo/", classes=[term.id])
    assert [each["id"] for each in term.api.get("classes/")["results"]] == [term.id]


def test_only_an_administrator_moves_the_whole_school(term):
    archive = {"classes": [{"id": term.id, "next_name": None}]}
    term.api.post("new-year/", 403, whole_school=True, **archive)
    admin = Caller.of(User.objects.create_superuser("admin"))
    admin.post("new-year/", 404, **archive)
    [done] = admin.post("new-year/", whole_school=True, **archive)["classes"]
    assert (bool(done["archived"]), done["successor"]) == (True, None)
