"""Time limits, and a teacher's controls."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from cat_app.classes.models import Assignment
from cat_app.delivery.models import Response
from tests.cat_app.school import (
    IN_ORDER,
    Pupil,
    assigned,
    minutes_pass,
    published,
    sums,
    text,
)


@pytest.fixture
def pupil(teacher):
    return Pupil(assigned(teacher, published(sums(**IN_ORDER)), time_limit=10)).start()


def control(teacher, pupil, action, /, **more):
    return text(
        teacher.post(
            reverse("control", args=[pupil.attempt.pk]), {"action": action} | more, follow=True
        )
    )


@pytest.mark.parametrize(
    ("draft", "states"), [("7000", [{"answer": "right"}]), ("3/", [{}]), (None, [{}])]
)
def test_a_readable_draft_counts_when_time_runs_out(pupil, teacher, draft, states):
    if draft:
        assert pupil.send({"answer": draft}, action="draft").status_code == 204
    minutes_pass(11)
    status = "finished" if draft == "7000" else "no answers"
    assert f"1</strong> {status}" in text(teacher.get(reverse("live", args=[pupil.assignment.pk])))
    assert pupil.attempt.stop_reason == "time_limit"
    assert [step.states for step in pupil.sitting.steps] == states
    assert (pupil.attempt.result["probability"][0] > 0.8) == (draft == "7000")


def test_a_late_answer_does_not_count(pupil):
    form = pupil.form()
    minutes_pass(11)
    pupil.send(form)
    assert pupil.attempt.finished and not Response.objects.exists()


def test_a_pause_stops_the_clock_and_keeps_the_work(pupil, teacher):
    minutes_pass(4)
    control(teacher, pupil, "pause")
    assert "paused the test" in text(pupil.send({"answer": "12"}))
    minutes_pass(60)
    control(teacher, pupil, "resume")
    assert "6 min left" in pupil.screen() and 'value="12"' in pupil.screen()


def test_extra_time_can_change_in_mid_test_and_runs_past_the_closing_time(pupil, teacher):
    Assignment.objects.update(closes=timezone.now() + timedelta(minutes=10))
    minutes_pass(9)
    address = reverse("pupil_settings", args=[pupil.examinee.pk])
    teacher.post(address, {"name": "Pupil 1", "extra_time": 50})
    minutes_pass(3)
    assert "3 min left" in pupil.screen()
    teacher.post(address, {"name": "Pupil 1", "extra_time": 0, "no_time_limit": "on"})
    minutes_pass(600)
    assert pupil.finish().attempt.stop_reason == "length"
    assert "not open" in text(Pupil(pupil.assignment, 2).start().last)


def test_a_teacher_can_extend_end_reopen_and_move(pupil, teacher):
    control(teacher, pupil, "extend", minutes=5)
    assert "15 min left" in pupil.screen()
    pupil.send(pupil.form(), action="draft")
    control(teacher, pupil, "end")
    assert "You have finished" in pupil.screen()
    minutes_pass(60)
    control(teacher, pupil, "reopen")
    assert 'value="7000"' in text(pupil.start().last) and "15 min left" in pupil.screen()
    pupil.answer()
    other = Pupil(pupil.assignment, 2)
    control(teacher, pupil, "move", pupil=other.examinee.pk)
    assert pupil.attempt is None
    assert "Question 2" in text(other.start().last)
    assert "ran to its end" in control(teacher, other.finish(), "reopen")
    control(teacher, other, "excuse")
    assert "Question 1" in text(other.start().last)


def test_closing_stops_even_those_who_were_paused(pupil, teacher):
    control(teacher, pupil, "pause")
    minutes_pass(24 * 60)
    teacher.post(reverse("close", args=[pupil.assignment.pk]))
    assert pupil.attempt.finished
    assert "later closing time" in control(teacher, pupil, "excuse")


def test_extra_time_without_a_limit_is_no_share_of_a_long_window(pupil):
    Assignment.objects.update(time_limit=None, closes=timezone.now() + timedelta(days=7))
    pupil.examinee.extra_time = 25
    pupil.examinee.save()
    minutes_pass(7 * 24 * 60)
    assert "15 min left" in pupil.screen()


def test_the_live_page_shows_who_is_stuck(pupil, teacher):
    minutes_pass(5)
    page = text(teacher.get(reverse("live", args=[pupil.assignment.pk])))
    assert "Stuck</span> nothing for 5 min; 5 min left" in page and "Not started" in page
