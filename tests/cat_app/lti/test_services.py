"""The roster in, and grades out."""

from datetime import timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from cat_app.classes.models import Assignment, Examinee, SchoolClass
from cat_app.classes.rosters import enrol
from cat_app.delivery import results, supervision
from cat_app.delivery.models import Attempt
from cat_app.demo.installing import remove_demo
from cat_app.demo.models import Demo
from cat_app.jobs.models import Job
from cat_app.jobs.running import do_periodic_work
from cat_app.lti.courses import assign
from cat_app.lti.models import Activity, Choice, Grade, Learner, Platform
from cat_app.marking.rating import rate
from cat_app.records.personal_data import erase
from itembank.authoring.storing import import_bank
from itembank.models import Release
from itembank.releases.publishing import publish
from tests.cat_app.api.school import KEY, SUMS
from tests.cat_app.lti.stand_in import ROSTER
from tests.cat_app.lti.visits import begin, choose, launch, post, reload, sit, words, work
from tests.helpers import read_bank


def names():
    return list(SchoolClass.objects.get().examinees.values_list("name", flat=True))


def test_the_roster_comes_in_pages_and_follows_the_course(lms, link):
    lms.enrol("pupil-4", "Pupil 4", status="Inactive")
    lms.enrol("namesake", "Pupil 1")
    lms.enrol("unnamed", "")
    page = launch(lms, "teacher-1", link)
    assert sorted(names()) == ["Pupil 1", "Pupil 1", "Pupil 2", "Pupil 3", "Pupil unnamed"]
    assert lms.requests.count("/members") == 4

    sit(lms, "pupil-2", link)
    enrol(SchoolClass.objects.get(), ["Pupil 9"])
    for id in ("pupil-2", "pupil-3", "namesake", "unnamed"):
        del lms.people[id]
    lms.enrol("pupil-1", "Pupil 3B")
    assert (
        "Removed: 3. Kept for their results, though they have left: 1" in post(page, "roster/").text
    )
    assert names() == ["Pupil 2", "Pupil 3B", "Pupil 9"]
    assert Examinee.objects.count() == 3


def test_a_name_is_the_same_from_moodles_roster_as_from_its_launch(moodle, link):
    moodle.enrol("pupil-1", name := "O'Pupil & <1>")
    launch(moodle, "teacher-1", link)
    assert name in names()
    launch(moodle, "pupil-1", link)
    assert name in names()


def test_a_teacher_whom_the_roster_calls_a_learner_is_no_pupil(lms, link):
    lms.enrol("teacher-2", "Teacher 2", "Instructor", listed_as="Learner")
    page = launch(lms, "teacher-1", link)
    launch(lms, "teacher-2", link)
    assert names() == ["Pupil 1", "Pupil 2", "Pupil 3"]
    assert "added: 0" in post(page, "roster/").text


def test_a_roster_that_fails_changes_nothing_and_keeps_nobody_out(lms, link):
    lms.failures = [302]
    page = launch(lms, "teacher-1", link)
    assert "The roster was not fetched" in page.text and "/elsewhere" not in lms.requests
    launch(lms, "pupil-1", link)
    lms.changes = {ROSTER: {"context_memberships_url": f"{lms.url}/keys"}}
    assert "cannot be read" in launch(lms, "teacher-1", link).text
    assert names() == ["Pupil 1"]


def test_a_platform_with_tls_is_never_called_without_it():
    platform = Platform(token_url="https://localhost/token")
    assert platform.may_use("https://localhost/members")
    assert not platform.may_use("http://localhost/members")


def test_finishing_sends_full_marks_however_it_went(lms, link):
    sit(lms, "pupil-1", link, "0")
    assert lms.scores == []
    work()
    [score] = lms.scores
    assert (score["userId"], score["link"]) == ("pupil-1", link)
    assert (score["scoreGiven"], score["scoreMaximum"]) == (100, 100)
    assert (score["activityProgress"], score["gradingProgress"]) == ("Completed", "FullyGraded")
    assert "Pupil" not in str(list(Job.objects.values()))


def test_an_attempt_that_ends_untouched_is_not_complete(lms, link):
    supervision.end(begin(lms, "pupil-1", link)[1].pk)
    work()
    assert lms.grade_of("pupil-1") == 0


def test_an_unfinished_answer_costs_no_query(lms, link):
    browser, attempt = begin(lms, "pupil-1", link)
    with CaptureQueriesContext(connection) as queries:
        browser.post(f"/attempts/{attempt.pk}/1/answer/", {"answer": KEY})
    assert queries and "lti_" not in str(list(queries))
    assert Attempt.objects.get().answered == 1


def test_the_teacher_changes_what_is_sent(lms, link):
    sit(lms, "pupil-1", link), sit(lms, "pupil-2", link, "0")
    work()
    page = launch(lms, "teacher-1", link)
    post(page, grading="mastery")
    launch(lms, "pupil-3", link)  # The link still carries the first choice.
    work()
    assert [lms.grade_of(f"pupil-{n}") for n in (1, 2, 3)] == [100, 0, None]
    post(page, grading="none")
    sit(lms, "pupil-3", link)
    work()
    assert lms.grade_of("pupil-3") is None


def test_a_grade_sent_again_is_neither_late_nor_another_submission(lms, link):
    attempt = sit(lms, "pupil-1", link)
    lms.failures = [503]
    work(), work()
    post(launch(lms, "teacher-1", link), grading="mastery")
    lms.failures = [403]
    work(), work()
    canvas = [each["https://canvas.instructure.com/lti/submission"] for each in lms.scores]
    assert canvas == [{"new_submission": True}, {"new_submission": False}]
    finished = attempt.finished.isoformat(timespec="milliseconds")
    assert [each["submission"] for each in lms.scores] == [{"submittedAt": finished}] * 2


def test_a_grade_typed_into_the_gradebook_is_kept_until_it_is_cleared(lms, link):
    attempt = sit(lms, "pupil-1", link, "0")
    work()
    lms.gradebook["pupil-1"] = 80
    page = launch(lms, "teacher-1", link)
    for grading in ("completion", "mastery"):
        post(page, grading=grading), work()
    results.move(attempt.pk, Examinee.objects.get(name="Pupil 2")), work()
    assert lms.gradebook == {"pupil-1": 80, "pupil-2": 0}
    results.move(attempt.pk, attempt.examinee), work()
    assert "is kept. Centiban gives 0%" in words(reload(page))
    del lms.gradebook["pupil-1"]
    post(page, grading="completion"), work()
    assert lms.grade_of("pupil-1") == 100 and not Grade.objects.exclude(obstacle="").exists()


def test_a_teacher_can_type_back_the_grade_that_a_change_replaced(lms, link):
    sit(lms, "pupil-1", link, "0"), work()
    page = launch(lms, "teacher-1", link)
    post(page, grading="mastery"), work()
    lms.gradebook["pupil-1"] = 100
    post(page, grading="mastery"), work()
    assert lms.grade_of("pupil-1") == 100


def test_a_first_grade_replaces_only_a_zero_for_missing_work(lms, link):
    lms.gradebook = {"pupil-1": 0, "pupil-2": 50}
    sit(lms, "pupil-1", link), sit(lms, "pupil-2", link), work()
    assert lms.gradebook == {"pupil-1": 100, "pupil-2": 50}
    lms.gradebook["pupil-1"] = 0
    post(launch(lms, "teacher-1", link), grading="completion"), work()
    assert lms.grade_of("pupil-1") == 0


def test_a_grade_whose_reply_was_lost_is_not_taken_for_a_teachers(lms, link):
    sit(lms, "pupil-1", link, "0")
    lms.lost_replies = 1
    work()
    post(launch(lms, "teacher-1", link), grading="mastery"), work()
    assert [each["scoreGiven"] for each in lms.scores] == [100, 0]


def test_an_attempt_that_runs_out_of_time_is_graded_unseen(lms, link):
    browser, attempt = begin(lms, "pupil-1", link)
    browser.post(f"/attempts/{attempt.pk}/1/answer/", {"answer": KEY})
    Assignment.objects.update(time_limit=10)
    Attempt.objects.update(started=timezone.now() - timedelta(minutes=11))
    begin(lms, "pupil-2", link)
    do_periodic_work(), work()
    assert lms.gradebook == {"pupil-1": 100}


def test_a_retake_that_ends_without_an_answer_leaves_the_grade(lms, link):
    sit(lms, "pupil-1", link, KEY)
    Assignment.objects.update(time_limit=10, attempts_allowed=2)
    earlier = timezone.now() - timedelta(hours=1)
    Attempt.objects.update(started=earlier, finished=earlier)
    begin(lms, "pupil-1", link)
    Attempt.objects.filter(finished=None).update(started=timezone.now() - timedelta(minutes=11))
    do_periodic_work(), work()
    assert [each.answered > 0 for each in Attempt.objects.exclude(finished=None)] == [True, False]
    assert lms.gradebook == {"pupil-1": 100}


def test_a_mastery_grade_waits_for_the_rater(lms, teacher):
    rubric = [{"state": "wrong", "description": "No"}, {"state": "right", "description": "Yes"}]
    part = {"parents": ["adding"], "question": {"type": "open", "prompt": "Why?", "rubric": rubric}}
    bank = read_bank(SUMS | {"tasks": [{"id": "essay", "observables": [part]}]})
    link = choose(lms, publish(import_bank(bank).assessments.get()), "mastery")
    attempt = sit(lms, "pupil-1", link, "Because.")
    work()
    rate(attempt.pk, 1, "answer", "right", teacher.user, 0.95)
    work()
    assert [each["gradingProgress"] for each in lms.scores] == ["PendingManual", "FullyGraded"]


def test_a_grade_is_retried_until_it_arrives_once(lms, link):
    page = launch(lms, "teacher-1", link)
    sit(lms, "pupil-1", link)
    lms.failures = [503, 429]
    work()
    assert Job.objects.get().status == "waiting"
    assert "error 503" in reload(page).text
    work()
    lms.tokens.clear()
    work()
    assert lms.scores == []
    work()
    assert (Job.objects.get().status, Grade.objects.get().obstacle) == ("done", "")
    Job.objects.update(status="waiting")  # As after a worker died before it could say so.
    work()
    assert len(lms.scores) == 1


def test_one_refused_grade_holds_up_no_other(lms, link):
    sit(lms, "pupil-1", link), sit(lms, "pupil-2", link)
    Job.objects.all().delete()
    del lms.people["pupil-1"]
    post(launch(lms, "teacher-1", link), grading="completion")
    work()
    assert lms.grade_of("pupil-2") == 100
    assert Job.objects.get().status == "failed"
    assert "error 400" in Grade.objects.get(learner__subject="pupil-1").problem


def test_a_grade_that_the_platform_cannot_save_holds_up_no_other(lms, link):
    sit(lms, "pupil-1", link, "0"), sit(lms, "pupil-2", link, "0"), work()
    post(launch(lms, "teacher-1", link), grading="mastery")
    lms.failures = [500]
    work()
    assert lms.gradebook == {"pupil-1": 100, "pupil-2": 0}
    work()
    assert lms.grade_of("pupil-1") == 0


def test_a_moved_attempt_takes_its_grade_with_it(lms, link):
    launch(lms, "teacher-1", link)
    attempt = sit(lms, "pupil-1", link)
    work()
    results.move(attempt.pk, Examinee.objects.get(name="Pupil 2"))
    work()
    assert [lms.grade_of("pupil-1"), lms.grade_of("pupil-2")] == [None, 100]


def test_choosing_another_test_keeps_results_and_grades_but_no_unused_assignment(
    lms, release, link
):
    attempt = sit(lms, "pupil-1", link)
    work()
    for _ in range(2):
        newer = publish(release.assessment)
        lms.links[link] = lms.links[choose(lms, newer)]
        launch(lms, "teacher-1", link)
        work()
    assert [each.release for each in Assignment.objects.all()] == [newer, attempt.release]
    assert lms.grade_of("pupil-1") == 100
    post(launch(lms, "teacher-1", link), grading="mastery")
    sit(lms, "pupil-1", link, "0"), work()
    assert lms.grade_of("pupil-1") == 0


def test_an_erased_pupil_leaves_no_link_and_no_grade_to_send(lms, link):
    attempt = sit(lms, "pupil-1", link)
    lms.failures = [503]
    work()
    erase(Examinee.objects.filter(pk=attempt.examinee.pk), SchoolClass.objects.all())
    work()
    assert not Learner.objects.exists() and not Grade.objects.exists() and lms.scores == []
    assert Job.objects.get().status == "done"


def test_removing_the_demo_keeps_the_test_behind_a_link(lms, release, link):
    Demo.objects.create(visitors_test=release)
    remove_demo()
    assert not Demo.objects.exists() and Release.objects.get() == Choice.objects.get().release
    assert "Sums" in launch(lms, "pupil-1", link).text


def test_choosing_a_test_again_after_it_has_learnt_keeps_its_assignment(lms, link):
    launch(lms, "teacher-1", link)
    activity, first = Activity.objects.get(), Release.objects.get()
    learnt = publish(first.assessment)
    Release.objects.filter(pk=learnt.pk).update(made_from=first.number)
    assign(activity, activity.choice)
    assert Assignment.objects.get().release == first
