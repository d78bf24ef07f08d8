"""The endpoints for assignments, when one is a teacher's check for some of a class."""

from cat_app.checks.audiences import Audience
from cat_app.checks.giving import give_check, give_worksheet


def give(school, what):
    return what(school.bank, ["adding"], [Audience(school.school_class, {school.pupil.pk})])[0]


def test_only_the_chosen_can_start_it_and_are_in_its_report(school, owner):
    check = give(school, give_check)
    for pupil, status in [(school.classmate, 404), (school.pupil, 200)]:
        owner.post("attempts/start/", status, assignment=check.pk, pupil=pupil.pk)
    report = owner.get(f"assignments/{check.pk}/report/")
    assert [each["pupil"] for each in report["pupils"]] == [school.pupil.pk]
    assert [each["id"] for each in owner.get("releases/")["results"]] == [str(school.release.pk)]


def test_a_worksheet_cannot_be_started(school, owner):
    start = {"assignment": give(school, give_worksheet).pk, "pupil": school.pupil.pk}
    assert "on paper" in owner.post("attempts/start/", 409, **start)["message"]


def test_a_change_keeps_the_fresh_start_and_the_year_that_it_omits(school, owner):
    for address, setting in [
        (f"assignments/{give(school, give_check).pk}/", {"fresh_start": True}),
        (f"classes/{school.school_class.pk}/", {"year": 8}),
    ]:
        owner.patch(address, **setting)
        assert setting.items() <= owner.patch(address, name="Renamed").items()
