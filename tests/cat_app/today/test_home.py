"""The teacher's home: each thing appears when it needs her, and goes once it does not."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from cat_app.checks.audiences import Audience
from cat_app.checks.giving import give_baseline, give_check, give_worksheet
from cat_app.classes.roles import current_classes_of
from cat_app.delivery import supervision
from cat_app.delivery.record.keeping import keep_up, mark_taught
from cat_app.delivery.results import excuse
from cat_app.department.new_year import move_up
from cat_app.marking.paper import enter_paper, marks_sheet
from cat_app.marking.rating import rate
from cat_app.practice.starting import start_round
from cat_app.today.needs import Matter
from cat_app.today.summary import summarise
from tests.cat_app.marking.test_paper import with_levels
from tests.cat_app.school import IN_ORDER, Pupil, assigned, minutes_pass, published, sums, text
from tests.cat_app.term import answer_all, days_pass, following, give, published_course, sit, up_to


def needs(teacher, matter):
    """The page must say each, with a link that works."""
    found = [n for n in summarise(current_classes_of(teacher.user)).needs if n.matter is matter]
    page = home(teacher)
    for need in found:
        assert need.text in page
        for address in (need.page, *(each.page for each in need.pupils)):
            assert address.replace("&", "&amp;") in page
            text(teacher.get(address))
    return found


def home(teacher):
    return text(teacher.get(reverse("classes")))


def said(teacher, matter):
    return [each.text for each in needs(teacher, matter)]


def names(teacher, matter):
    return [(n.skill, [each.name for each in n.pupils]) for n in needs(teacher, matter)]


def check(school_class, skill, knows):
    [given] = give_check(school_class.course, [skill], [Audience(school_class)])
    for pupil, count in zip(school_class.examinees.all(), knows, strict=True):
        sit(pupil, given, up_to(count))


@pytest.fixture
def group(teacher):
    return following(teacher, published_course(tasks_each=12), practice=True)


def test_a_test_is_running_until_everyone_has_finished(teacher, other_teacher):
    assignment = assigned(teacher, published(sums(**IN_ORDER)))
    first = Pupil(assignment).start()
    assert said(teacher, Matter.RUNNING) == ["0 of 2 have finished. 1 is working now."]
    assert "Sums" not in home(other_teacher)
    first.finish()
    assert said(teacher, Matter.RUNNING) == ["1 of 2 has finished."]
    Pupil(assignment, 2).start().finish()
    assert "Nothing needs you today" in home(teacher)


def test_a_test_that_is_closed_or_left_for_a_week_is_not_running(teacher):
    assignment = assigned(teacher, published(sums()))
    days_pass(6)
    assert needs(teacher, Matter.RUNNING)
    days_pass(2)
    assert not needs(teacher, Matter.RUNNING)
    Pupil(assignment).start()
    assert needs(teacher, Matter.RUNNING)
    supervision.close(assignment)
    assert not needs(teacher, Matter.RUNNING)


def test_a_check_for_some_pupils_counts_only_them(teacher, group):
    chosen = Audience(group, frozenset([group.examinees.first().pk]))
    give_check(group.course, ["s0"], [chosen])
    assert said(teacher, Matter.RUNNING) == ["0 of 1 have finished."]


def test_open_answers_wait_until_they_are_marked(teacher):
    assignment = assigned(teacher, with_levels("none", "some", "full"))
    first, second = (Pupil(assignment, n).start().finish() for n in (1, 2))
    assert said(teacher, Matter.TO_RATE) == ["2 answers are waiting to be marked."]
    rate(first.attempt.pk, 1, "answer", "some", teacher.user, 0.85)
    assert said(teacher, Matter.TO_RATE) == ["1 answer is waiting to be marked."]
    assignment.school_class.examinees.remove(second.examinee)
    assert not needs(teacher, Matter.TO_RATE)


def test_a_late_answer_waits_for_a_decision(teacher):
    pupil = Pupil(assigned(teacher, published(sums(**IN_ORDER)), time_limit=10)).start()
    minutes_pass(11)
    pupil.send({"answer": "7000"})
    assert names(teacher, Matter.LATE_ANSWER) == [(None, ["Pupil 1"])]
    supervision.decline_late(pupil.attempt.pk)
    assert not needs(teacher, Matter.LATE_ANSWER)


def test_a_worksheet_waits_for_marks_and_is_never_running(teacher, group):
    [sheet] = give_worksheet(group.course, ["s0"], [Audience(group)])
    assert said(teacher, Matter.WORKSHEET) == ["2 pupils’ worksheets have no marks yet."]
    assert not needs(teacher, Matter.RUNNING)
    enter_paper(sheet, f"name,{marks_sheet(sheet)[0][1]}\nPupil 1,1".encode())
    assert not needs(teacher, Matter.WORKSHEET)


@pytest.mark.parametrize("remedy", ["fresh attempt", "later test", "a week"])
def test_a_pupil_who_rushed_is_named_until_it_is_dealt_with(teacher, settings, monkeypatch, remedy):
    settings.NOTICE_RUSHING = True
    monkeypatch.setattr("cat_app.delivery.clock.seconds_on_screen", lambda attempt: 0.1)
    assignment = assigned(teacher, published(sums(**IN_ORDER)))
    pupil = Pupil(assignment).start()
    for _ in range(3):
        pupil.answer(right=False)
    assert names(teacher, Matter.RUSHING) == [(None, ["Pupil 1"])]
    pupil.answer(right=False)
    assert names(teacher, Matter.RUSHING) == [(None, ["Pupil 1"])]
    if remedy == "fresh attempt":
        excuse(pupil.attempt.pk)
    elif remedy == "later test":
        sit(pupil.examinee, give(assignment.school_class, assignment.release))
    else:
        days_pass(8)
    assert not needs(teacher, Matter.RUSHING)


@pytest.mark.parametrize("remedy", ["taught", "worksheet", "two weeks", "left"])
def test_a_pupil_is_stuck_after_a_second_check_until_it_is_dealt_with(teacher, group, remedy):
    check(group, "s3", [0, 0])
    assert not needs(teacher, Matter.STUCK)
    days_pass(3)
    check(group, "s3", [0, 9])
    assert names(teacher, Matter.STUCK) == [("s3", ["Pupil 1"])]
    pupil = group.examinees.first()
    if remedy == "taught":
        mark_taught(group, ["s3"])
    elif remedy == "worksheet":
        give_worksheet(group.course, ["s3"], [Audience(group, frozenset([pupil.pk]))])
    elif remedy == "left":
        group.examinees.remove(pupil)
    else:
        days_pass(15)
    assert not needs(teacher, Matter.STUCK)


def test_teaching_before_a_first_check_is_not_reteaching(teacher, group):
    mark_taught(group, ["s3"])
    days_pass(1)
    check(group, "s3", [0, 0])
    assert not needs(teacher, Matter.STUCK)


def test_a_pupil_who_fails_in_practice_is_named_until_taught(teacher, group):
    answer_all(start_round(group.examinees.first(), group, "s3"), up_to(0))
    assert names(teacher, Matter.FAILING_PRACTICE) == [("s3", ["Pupil 1"])]
    assert "No test has been assigned yet" in home(teacher)
    mark_taught(group, ["s3"])
    assert not needs(teacher, Matter.FAILING_PRACTICE)


def test_a_class_has_a_chart_after_two_checks_and_is_folded_away_once_archived(teacher, group):
    for known in (4, 20):
        assert "<polyline" not in home(teacher)
        days_pass(60)
        baseline = give_baseline(group)
        for pupil in group.examinees.all():
            sit(pupil, baseline, up_to(known))
    assert all(each in home(teacher) for each in ("<polyline", "As a table", "<strong>Up "))
    give_baseline(group)
    move_up({group.pk: None})
    assert "1 archived class" in home(teacher)
    assert "<polyline" not in home(teacher)
    assert not needs(teacher, Matter.RUNNING)


def test_more_classes_take_no_more_queries(teacher, group):
    def queries(school_class):
        for _ in range(2):
            check(school_class, "s3", [0, 9])
            sit(school_class.examinees.first(), give_baseline(school_class), up_to(2))
        answer_all(start_round(school_class.examinees.first(), school_class, "s5"), up_to(0))
        keep_up()
        assert "still lacks it" in home(teacher)
        with CaptureQueriesContext(connection) as captured:
            home(teacher)
        return len(captured)

    few, release = queries(group), group.course.releases.current().get()
    assert queries(following(teacher, release, name="Class 2", practice=True)) == few


def test_a_head_who_teaches_no_class_goes_to_the_department(head):
    assert head.get(reverse("classes")).url == reverse("department")
