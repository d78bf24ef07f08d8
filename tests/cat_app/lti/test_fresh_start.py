"""A grade rests on its own test, however the link came to send one."""

import pytest

from cat_app.classes.forms import AssignmentForm
from cat_app.lti.courses import assign
from cat_app.lti.models import Activity, Choice
from tests.cat_app.lti.stand_in import GRADES
from tests.cat_app.lti.visits import begin, choose, launch, post, sit, words


@pytest.fixture(autouse=True)
def with_a_record(lms, release):
    sit(lms, "pupil-1", choose(lms, release))


def starts_from_record(lms, link):
    return begin(lms, "pupil-1", link)[1].starting_belief is not None


@pytest.mark.parametrize("grading", ["completion", "mastery", "none"])
def test_only_a_link_without_a_grade_starts_from_the_record(lms, release, grading):
    assert starts_from_record(lms, choose(lms, release, grading)) == (grading == "none")


def test_a_link_whose_column_comes_later_has_a_fresh_start_all_along(lms, release):
    link, lms.changes = choose(lms, release, "mastery"), {GRADES: None}
    assert not starts_from_record(lms, link)
    assert not Activity.objects.get(link_id=link).sends_grades


def test_turning_a_grade_on_gives_a_fresh_start_that_cannot_be_unticked(lms, release):
    link = choose(lms, release, "none")
    page = launch(lms, "teacher-1", link)

    def untick():
        assignment = Activity.objects.get(link_id=link).assignment
        values = {"attempts_allowed": 1, "feedback": assignment.feedback}
        form = AssignmentForm(values, user=page.wsgi_request.user, instance=assignment)
        return form.non_field_errors()

    post(page, grading="mastery")
    assert untick() == ["This test sends a grade, so it must keep its fresh start."]
    assert not starts_from_record(lms, link)
    post(page, grading="none")
    assert not untick()


def test_an_attempt_that_started_from_the_record_is_never_graded_for_mastery(lms, release):
    link = choose(lms, release, "none")
    assert starts_from_record(lms, link)
    refusal = post(launch(lms, "teacher-1", link), grading="mastery")
    assert "already started this test from their records" in words(refusal)
    activity = Activity.objects.get(link_id=link)
    assert activity.grading == "none"

    earlier, platform = activity.assignment, activity.course.platform
    assign(activity, Choice.objects.create(platform=platform, release=release, grading="mastery"))
    assert activity.assignment != earlier and activity.assignment.fresh_start
    assert earlier.attempts.count() == 1
