"""A grade has arrived only once it has been read back, and it follows the attempt that counts."""

import pytest
from django.core.management import call_command
from django.test import Client
from django.urls import reverse

from cat_app.classes.models import Assignment, Examinee, SchoolClass
from cat_app.delivery import results
from cat_app.delivery.models import Attempt
from cat_app.delivery.sitting import delete_attempts
from cat_app.lti import gradebook
from cat_app.lti.models import Activity, Grade, Instructor
from cat_app.lti.tally import tally_of
from cat_app.marking.rating import rate
from itembank.authoring.storing import import_bank
from itembank.releases.publishing import publish
from tests.cat_app.api.school import SUMS
from tests.cat_app.lti.stand_in import CANVAS
from tests.cat_app.lti.visits import choose, launch, post, sit, words, work
from tests.helpers import read_bank


def told():
    """What the class's page says of its grades."""
    school_class, browser = SchoolClass.objects.get(), Client()
    school_class.teachers.add(teacher := Instructor.objects.get().user)
    browser.force_login(teacher, "django.contrib.auth.backends.ModelBackend")
    page = words(browser.get(reverse("class", args=[school_class.pk])))
    return page.partition("Grades in Stand-in")[2].partition(" Pupils")[0]


@pytest.mark.parametrize("left_in_cell", [None, 0, 80])
def test_an_overridden_cell_is_reported_until_it_is_unticked(moodle, link, left_in_cell):
    moodle.type_grade("pupil-1", left_in_cell)
    sit(moodle, "pupil-1", link), sit(moodle, "pupil-2", link)
    assert "0 grades have arrived in Stand-in. 2 grades are on their way." in told()
    work()
    assert "1 grade has arrived in Stand-in. 1 grade has not arrived. Pupil 1:" in told()
    assert "untick Overridden" in told()
    page = launch(moodle, "teacher-1", link)
    post(page, "resend/"), work()
    assert "1 grade has not arrived" in told() and moodle.grade_of("pupil-1") == left_in_cell
    moodle.overridden.clear(), moodle.gradebook.clear()
    post(page, "resend/"), work()
    assert moodle.gradebook == {"pupil-1": 100}
    assert told().endswith("2 grades have arrived in Stand-in.")


def test_a_change_that_an_overridden_cell_ignores_has_not_arrived(moodle, link):
    sit(moodle, "pupil-1", link, "0"), work()
    moodle.type_grade("pupil-1", 100)
    post(launch(moodle, "teacher-1", link), grading="mastery"), work()
    assert "Stand-in accepted the grade, but does not show it. Centiban gives 0%." in told()


def test_a_grade_that_could_not_be_read_back_is_tried_again_as_the_same_submission(lms, link):
    sit(lms, "pupil-1", link)
    usual = lms.reply
    lms.reply = lambda *request: (503, "", {}) if lms.scores else usual(*request)
    work()
    assert "0 grades have arrived" in told() and "error 503" in told()
    lms.reply = usual
    work()
    assert [each[CANVAS]["new_submission"] for each in lms.scores] == [True, False]
    assert "1 grade has arrived" in told()


def test_moodle_shows_no_provisional_grade_and_that_is_no_fault(moodle, teacher):
    rubric = [{"state": "wrong", "description": "No"}, {"state": "right", "description": "Yes"}]
    part = {"parents": ["adding"], "question": {"type": "open", "prompt": "Why?", "rubric": rubric}}
    bank = read_bank(SUMS | {"tasks": [{"id": "essay", "observables": [part]}]})
    link = choose(moodle, publish(import_bank(bank).assessments.get()), "mastery")
    attempt = sit(moodle, "pupil-1", link, "Because.")
    work()
    assert told().endswith("1 grade will show once its answers are marked.")
    rate(attempt.pk, 1, "answer", "right", teacher.user, 0.95), work()
    assert told().endswith("1 grade has arrived in Stand-in.")


def test_moodles_ban_on_private_addresses_is_named_as_a_cause(moodle, link):
    moodle.blocks_private_addresses = True
    sit(moodle, "pupil-1", link), work()
    assert "Moodle blocks private addresses and unusual ports" in told()


def test_the_grade_follows_the_attempt_that_counts_until_none_is_left(lms, release):
    first = sit(lms, "pupil-1", link := choose(lms, release, "mastery"), "0")
    work()
    Assignment.objects.update(attempts_allowed=2)
    second = sit(lms, "pupil-1", link)
    work()
    assert lms.grade_of("pupil-1") == 100
    results.make_count(first.pk), work()
    assert lms.grade_of("pupil-1") == 0
    results.make_count(second.pk), work()
    assert lms.grade_of("pupil-1") == 100
    results.delete(second.pk), work()
    assert lms.grade_of("pupil-1") == 0 and not lms.scores[-1][CANVAS]["new_submission"]
    results.delete(first.pk), work()
    assert lms.grade_of("pupil-1") is None and told().endswith("0 grades have arrived in Stand-in.")


def test_an_attempt_that_is_deleted_before_its_grade_goes_sends_nothing(lms, link):
    results.delete(sit(lms, "pupil-1", link).pk), work()
    assert lms.scores == [] and Grade.objects.get().obstacle == ""


@pytest.mark.django_db(transaction=True)
def test_an_attempt_that_is_deleted_while_the_job_runs_sends_nothing(lms, link, monkeypatch):
    sit(lms, "pupil-1", link)
    usual = gradebook._current_score

    def overtaken(*pupil):
        found = usual(*pupil)
        delete_attempts(Attempt.objects.all())
        return found

    monkeypatch.setattr(gradebook, "_current_score", overtaken)
    work(), work()
    assert lms.scores == [] and Grade.objects.get().obstacle == ""


def test_only_its_teacher_sends_a_links_grades_again(lms, link, other_teacher):
    page = launch(lms, "teacher-1", link)
    assert other_teacher.post(page.request["PATH_INFO"] + "resend/").status_code == 404


@pytest.mark.django_db(transaction=True)
def test_after_an_upgrade_a_grade_has_arrived_only_once_it_is_read_back(lms, link):
    sit(lms, "pupil-1", link), work()
    page = launch(lms, "teacher-1", link)
    Examinee.objects.filter(name="Pupil 2").update(name="Pupil &amp; 2")
    call_command("migrate", "lti", "0005", verbosity=0)
    call_command("migrate", verbosity=0)
    assert Examinee.objects.filter(name="Pupil & 2").exists()
    assert "0 grades have arrived in Stand-in. Stand-in accepted 1 grade" in told()
    post(page, "resend/"), work()
    assert tally_of(Activity.objects.get()).arrived == 1
