"""A class stays with a platform's teacher only while they teach its course."""

from datetime import timedelta

import pytest
from django.core.management import call_command
from django.urls import reverse
from django.utils import timezone

from cat_app.classes.models import Assignment, Examinee, SchoolClass
from cat_app.delivery.models import Attempt
from cat_app.jobs.models import Job
from cat_app.jobs.running import do_periodic_work
from cat_app.lti.models import Course, Instructor, Teaching
from tests.cat_app.lti.stand_in import ROSTER
from tests.cat_app.lti.visits import launch, post, sit, work


@pytest.fixture
def staying(lms, link):
    return launch(lms, "teacher-1", link)


@pytest.fixture
def leaving(lms, link, staying):
    lms.enrol("teacher-2", "Teacher 2", "Instructor")
    return launch(lms, "teacher-2", link)


def sees_results(page):
    address = reverse("results", args=[Assignment.objects.get().pk])
    return page.client.get(address).status_code == 200


def a_day_passes():
    Teaching.objects.update(checked=timezone.now() - timedelta(hours=25))
    do_periodic_work(), work()


def set_teachers(admin_client, *subjects):
    users = Instructor.objects.filter(subject__in=subjects).values_list("user", flat=True)
    address = reverse("admin:classes_schoolclass_change", args=[SchoolClass.objects.get().pk])
    assert admin_client.post(address, {"name": "Sums", "teachers": list(users)}).status_code == 302


@pytest.mark.parametrize("listed", [None, ("Instructor", "Inactive"), ("Mentor", "Active")])
def test_a_roster_ends_the_access_of_a_teacher_who_has_left(lms, link, staying, leaving, listed):
    attempt = sit(lms, "pupil-1", link)
    del lms.people["teacher-2"]
    if listed:
        lms.enrol("teacher-2", "Teacher 2", *listed)
    assert "Teachers who have left: 1" in post(staying, "roster/").text
    assert sees_results(staying) and not sees_results(leaving)
    assert Attempt.objects.get() == attempt
    lms.enrol("teacher-2", "Teacher 2", "Instructor")
    assert sees_results(launch(lms, "teacher-2", link))


@pytest.mark.parametrize(("role", "choosing"), [("Learner", 0), ("Mentor", 0), ("Learner", 1)])
def test_a_launch_in_another_role_ends_it_in_that_course_alone(lms, link, leaving, role, choosing):
    lms.enrol("teacher-2", "Teacher 2", role)
    lms.course = "course-2"
    launch(lms, "teacher-2")
    assert sees_results(leaving)
    lms.course = "course-1"
    launch(lms, "teacher-2", None if choosing else link)
    assert not sees_results(leaving)


@pytest.mark.parametrize("roster", ["lists them", "lacks them", "fails", "is not shared"])
def test_a_teacher_who_switches_role_to_student_gets_a_preview(moodle, link, staying, roster):
    moodle.switched_role = {"teacher-1"}
    moodle.unlisted = {"teacher-1"} if roster == "lacks them" else set()
    moodle.failures = [503] if roster == "fails" else []
    if roster == "is not shared":
        moodle.changes = {ROSTER: None}
        Course.objects.update(roster_url="")
    assert "How many?" in launch(moodle, "teacher-1", link).text
    assert Attempt.objects.get().kind == "anonymous" and Assignment.objects.get().hidden
    assert sees_results(staying) and Examinee.objects.count() == 3


def test_a_teacher_whose_first_launch_is_in_a_switched_role_is_no_pupil(moodle, link):
    moodle.enrol("teacher-2", "Teacher 2", "Instructor")
    moodle.switched_role = {"teacher-2"}
    launch(moodle, "teacher-2", link)
    moodle.failures = [503]
    launch(moodle, "pupil-1", link)
    assert [each.name for each in Examinee.objects.all()] == ["Pupil 1"]
    moodle.requests.clear()
    launch(moodle, "pupil-1", link)
    assert "/members" not in moodle.requests


def test_a_moodle_teacher_who_has_become_a_student_is_a_pupil(moodle, link, leaving):
    moodle.enrol("teacher-2", "Teacher 2")
    assert "Are you Teacher 2?" in launch(moodle, "teacher-2", link).text
    assert not sees_results(leaving)


def test_the_only_teacher_loses_the_class_within_a_day_unasked(lms, staying):
    del lms.people["teacher-1"], lms.people["pupil-1"]
    do_periodic_work(), work()
    assert sees_results(staying)
    a_day_passes()
    assert not sees_results(staying) and Examinee.objects.count() == 3


def test_a_pupils_launch_without_the_roster_does_not_stop_the_checks(lms, link, staying):
    lms.changes = {ROSTER: None}
    launch(lms, "pupil-1", link)
    del lms.people["teacher-1"]
    a_day_passes()
    assert not sees_results(staying)


def test_a_check_that_fails_part_way_ends_nothing_and_waits_a_day(lms, leaving):
    lms.people["unreadable"] = {"name": "On the last page"}
    a_day_passes(), do_periodic_work()
    assert sees_results(leaving) and Job.objects.get().status == "failed"


@pytest.mark.parametrize("query", ["?role=Learner", "?rlid=1", ""])
def test_a_filtered_or_empty_roster_removes_nobody(lms, link, leaving, query):
    lms.changes = {ROSTER: {"context_memberships_url": f"{lms.url}/members{query}"}}
    page = launch(lms, "teacher-1", link)
    lms.people = {"pupil-1": lms.people["pupil-1"]} if query else {}
    a_day_passes()
    assert "nobody was removed" in post(page, "roster/").text
    assert sees_results(leaving) and Examinee.objects.count() == 3


def test_a_teacher_whom_the_roster_calls_a_learner_keeps_the_class(lms, leaving):
    lms.enrol("teacher-2", "Teacher 2", "Instructor", listed_as="Learner")
    a_day_passes()
    assert sees_results(leaving)


def test_a_teacher_whom_no_roster_lists_gets_in_by_launching(lms, link):
    lms.unlisted = {"teacher-1"}
    page = launch(lms, "teacher-1", link)
    assert sees_results(page)
    after = post(page, "roster/")
    assert after.status_code == 200 and "does not list you" in after.text
    assert not sees_results(page) and sees_results(launch(lms, "teacher-1", link))


def test_access_given_by_hand_outlasts_the_course(lms, link, leaving, admin_client):
    set_teachers(admin_client, "teacher-1")
    set_teachers(admin_client, "teacher-1", "teacher-2")
    launch(lms, "teacher-2", link)
    lms.enrol("teacher-2", "Teacher 2", "Mentor")
    launch(lms, "teacher-2", link)
    del lms.people["teacher-1"], lms.people["teacher-2"]
    a_day_passes()
    assert [each.first_name for each in SchoolClass.objects.get().teachers.all()] == ["Teacher 2"]


def test_members_without_roles_stay_what_they_were(lms, staying):
    lms.enrol("stranger", "Stranger")
    for person in lms.people.values():
        del person["roles"]
    a_day_passes()
    assert "added: 0. Removed: 0." in post(staying, "roster/").text
    assert sees_results(staying) and Examinee.objects.count() == 3


def test_a_roster_is_read_no_further_than_a_class_can_hold(lms, staying, monkeypatch):
    monkeypatch.setattr("cat_app.lti.roster.MOST_PUPILS", 2)
    for number in range(4, 20):
        lms.enrol(f"pupil-{number}", f"Pupil {number}")
    lms.requests.clear()
    assert "at most 2 pupils" in post(staying, "roster/").text
    assert lms.requests.count("/members") == 2
    a_day_passes()
    assert lms.requests.count("/members") == 4 and sees_results(staying)


def upgrade():
    call_command("migrate", "lti", "0003", verbosity=0)
    call_command("migrate", verbosity=0)


@pytest.mark.django_db(transaction=True)
def test_an_upgrade_keeps_a_colleague_who_never_taught_the_course(lms, link, staying):
    lms.enrol("teacher-2", "Teacher 2", "Instructor")
    lms.course = "course-2"
    launch(lms, "teacher-2")
    lms.course, colleague = "course-1", Instructor.objects.get(subject="teacher-2").user
    address = reverse("class_settings", args=[SchoolClass.objects.get().pk])
    staying.client.post(address, {"name": "Sums", "colleague": colleague.username})
    upgrade()
    lms.enrol("teacher-2", "Teacher 2", "Learner")
    a_day_passes(), launch(lms, "teacher-2", link)
    del lms.people["teacher-2"]
    a_day_passes()
    assert colleague.classes.exists()


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("shown_by", ["roster", "launch"])
def test_after_an_upgrade_a_teacher_once_shown_teaching_can_leave(
    lms, link, staying, leaving, admin_client, shown_by
):
    set_teachers(admin_client, "teacher-1")
    set_teachers(admin_client, "teacher-1", "teacher-2")
    upgrade()
    if shown_by == "roster":
        do_periodic_work(), work()
    else:
        launch(lms, "teacher-2", link)
    del lms.people["teacher-2"]
    a_day_passes()
    assert sees_results(staying) and not sees_results(leaving)
