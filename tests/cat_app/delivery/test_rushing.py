"""Answers that come too fast. Each of these sums takes at least one second to read and answer."""

import runpy
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from cat_app.analysis.calibration.attempt_answers import answers_from_attempts
from cat_app.classes.models import Feedback, SchoolClass
from cat_app.corrections.strength import with_strength
from cat_app.delivery import supervision
from cat_app.delivery.evidence import evidence_of, result_of
from cat_app.records.personal_data import pupil_record
from cat_app.reports.mistakes import wrong_answers
from tests.cat_app.api.school import Caller
from tests.cat_app.corrections.test_corrections import correct
from tests.cat_app.school import HTMX, IN_ORDER, Pupil, assigned, published, sums, text
from tests.helpers import ROOT, compiled

KIND_WORD = "Take your time."


@pytest.fixture(autouse=True)
def wait(settings, monkeypatch):
    """The clock stands still, except when a test waits for some seconds."""
    settings.NOTICE_RUSHING = True
    times = [timezone.now()]
    monkeypatch.setattr(timezone, "now", lambda: times[-1])
    return lambda seconds: times.append(times[-1] + timedelta(seconds=seconds))


def started(teacher, bank=None, **settings):
    return Pupil(assigned(teacher, published(bank or sums(**IN_ORDER)), **settings)).start()


def standings(pupil):
    sitting = pupil.sitting
    evidence = evidence_of(sitting.release, sitting.steps)
    return [(each.standing, each.step.seconds) for each in evidence if not each.step.is_open]


def page(teacher, name, pk):
    return text(teacher.get(reverse(name, args=[pk])))


def test_only_a_fast_answer_that_could_be_a_guess_carries_no_evidence(teacher, wait):
    pupil = started(teacher)
    prior = pupil.attempt.result["probability"]
    wait(0.9)
    pupil.answer(right=False)
    assert pupil.attempt.result["probability"] == prior
    pupil.answer(right=True)
    pupil.send({"dont_know": "1"})
    wait(1.1)
    pupil.answer(right=False)
    assert standings(pupil) == [("rushed", 0.9), ("counted", 0), ("counted", 0), ("counted", 1.1)]

    sitting = pupil.sitting
    assert sitting.attempt.result == result_of(sitting.release, sitting.steps)
    listed = {step.position for step, _ in with_strength(sitting.release, [sitting.steps])}
    assert listed == {2, 3, 4}
    answers = page(teacher, "answers", pupil.attempt.pk)
    assert "Answered in 0.9 s. That is too fast" in answers and "Answered in 1.1 s. </p>" in answers
    [record] = pupil_record(pupil.examinee, SchoolClass.objects.all())["attempts"]
    assert not record["unreliable"]
    assert record["answers"][0].items() >= {"seconds": 0.9, "standing": "rushed"}.items()


def test_a_slower_guess_amid_rushed_ones_does_not_count_but_a_new_steady_pace_does(teacher, wait):
    pupil = started(teacher, sums(selection="in_order", stop={"rule": "pool"}))
    for seconds in (1.5, 0.5, 0.5, 1.5, 2.1, 1.5, 1.5):
        wait(seconds)
        pupil.answer(right=False)
    rushed = [at for at, (standing, _) in enumerate(standings(pupil)) if standing == "rushed"]
    assert rushed == [1, 2, 3, 5]


def test_a_few_in_a_row_bring_a_kind_word_and_a_flag_until_the_pupil_slows_down(teacher, wait):
    pupil = started(teacher, sums(selection="in_order", stop={"rule": "pool"}))
    assert [KIND_WORD in text(pupil.answer(right=False)) for _ in range(3)] == [False, False, True]
    assert "Rushing</span> 3 answers rushed" in page(teacher, "live", pupil.assignment.pk)
    wait(8)
    assert KIND_WORD not in text(pupil.answer(right=False))
    assert "Working</span> 3 answers rushed" in page(teacher, "live", pupil.assignment.pk)


def test_whoever_rushes_throughout_ends_in_the_usual_length_with_no_verdict(teacher):
    pupil = started(teacher, sums(20, tutoring=True, stop={"max_tasks": 10}))
    attempt = pupil.finish(right=lambda task: False).attempt
    assert attempt.answered == 10 and attempt.result["verdict"] == [0, 0]
    assert attempt.result["rushing"] == {"answers": 10, "ongoing": True, "unreliable": True}
    assert "Finished</span> 10 answers rushed" in page(teacher, "live", pupil.assignment.pk)


def test_reports_give_the_times_and_say_when_a_result_is_not_to_be_trusted(teacher, wait):
    rusher = started(teacher)
    wait(200)
    rusher.answer()
    rusher.finish(right=lambda task: False)
    steady = Pupil(rusher.assignment, 2).start()
    for _ in range(4):
        wait(25)
        steady.answer()

    for name in ("report", "sheet", "answers", "for_parents"):
        assert "not to be trusted.</strong> 3 answers out of 4" in page(
            teacher, name, rusher.attempt.pk
        )
        assert "trusted" not in page(teacher, name, steady.attempt.pk)
    assert "Ready to learn" not in page(teacher, "report", rusher.attempt.pk)
    assert "work on next" not in page(teacher, "for_parents", rusher.attempt.pk)
    sheet = page(teacher, "sheet", rusher.attempt.pk)
    assert "Answered in 3 min." in sheet and sheet.count("Answered in 0.0 s. Too fast") == 3
    assert "Answered in 25 s." in page(teacher, "sheet", steady.attempt.pk)
    assert wrong_answers(rusher.assignment) == []
    report = Caller.of(teacher.user).get(f"attempts/{rusher.attempt.pk}/report/")
    assert report["unreliable"] and report["answers"][0]["seconds"] == 200


def test_rushed_answers_stay_out_of_calibration(teacher):
    pupil = started(teacher).finish(right=lambda task: task != "t2")
    untrusted = Pupil(pupil.assignment, 2).start().finish(right=lambda task: task == "t3")
    responses = answers_from_attempts(compiled(sums(**IN_ORDER)))
    assert pupil.attempt.answered == untrusted.attempt.answered == 4
    assert list(responses.answers) == ["t0", "t1", "t3"] and responses.answers["t3"].shape == (1, 1)


def test_rushing_is_noticed_unless_it_is_turned_off(monkeypatch):
    monkeypatch.delenv("CENTIBAN_NOTICE_RUSHING")
    assert runpy.run_path(ROOT / "cat_app" / "settings.py")["NOTICE_RUSHING"] is True


def test_a_reload_or_an_unreadable_answer_does_not_start_the_time_again(teacher, wait):
    pupil = started(teacher)
    wait(30)
    pupil.screen()
    pupil.send({"answer": ""})
    pupil.answer(right=False)
    assert standings(pupil) == [("counted", 30)]


def test_time_spent_on_feedback_is_not_time_spent_on_the_next_task(teacher, wait):
    pupil = started(teacher, feedback=Feedback.AFTER_EACH)
    wait(12)
    assert "How you did" in text(pupil.send(pupil.form(), **HTMX))
    wait(40)
    pupil.screen()
    wait(0.5)
    pupil.screen()
    pupil.answer(right=False)
    assert standings(pupil) == [("counted", 12), ("rushed", 0.5)]


def test_a_lesson_has_its_own_time_and_is_never_rushed(teacher, wait):
    pupil = started(teacher, sums(20, tutoring=True))
    while not pupil.sitting.current.lesson:
        wait(10)
        pupil.answer(right=False)
    wait(60)
    pupil.answer()
    pupil.answer(right=False)
    assert standings(pupil)[-1] == ("rushed", 0) and pupil.attempt.result["rushing"]["answers"] == 1


@pytest.mark.parametrize(("stop", "go_on"), [("pause", "resume"), ("end", "reopen")])
def test_an_interruption_is_left_out_of_the_time(teacher, wait, stop, go_on):
    pupil = started(teacher)
    wait(7)
    supervision.CONTROLS[stop](pupil.attempt.pk)
    wait(300)
    supervision.CONTROLS[go_on](pupil.attempt.pk)
    pupil.screen()
    pupil.answer(right=False)
    assert standings(pupil) == [("counted", 7)]


def test_a_passage_need_be_read_only_once(teacher, wait):
    bank = sums(**IN_ORDER)
    for task in bank["tasks"]:
        task["stimulus"] = "A long passage. " * 30
    pupil = started(teacher, bank)
    for seconds in (3, 3, 60, 3):
        wait(seconds)
        pupil.answer(right=False)
    assert [each for each, _ in standings(pupil)] == ["rushed", "rushed", "counted", "counted"]


def test_the_api_and_drafts_are_not_timed(teacher):
    pupil = started(teacher)
    address = f"attempts/{pupil.attempt.pk}/answer/"
    Caller.of(teacher.user).post(address, position=1, answers={"answer": ["1"]})
    pupil.send(pupil.form(right=False), action="draft")
    supervision.end(pupil.attempt.pk)
    assert standings(pupil) == [("counted", None)] * 2
    assert "Answered in" not in page(teacher, "answers", pupil.attempt.pk)


@pytest.mark.django_db(transaction=True)
def test_a_fast_answer_counts_once_a_corrected_key_makes_it_right(teacher, author):
    pupil = started(teacher)
    pupil.send({"answer": "1234"})
    assert standings(pupil) == [("rushed", 0)]
    correct(author, "t0", **{"0-key": "1234"})
    assert standings(pupil) == [("counted", 0)] and "rushing" not in pupil.attempt.result
