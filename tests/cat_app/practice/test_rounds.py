from django.urls import reverse

from cat_app.analysis.learning.scheduling import finished_attempts
from cat_app.corrections.correcting import Correction, rescoring_job
from cat_app.delivery.models import Attempt, ExposureCount
from cat_app.delivery.record.reading import record_of
from cat_app.delivery.rounds import LONGEST_ROUND
from cat_app.practice.starting import end_idle_rounds
from cat_app.practice.steering import set_practice
from tests.cat_app.practice.pupils import Practiser, practising, sums_to_practise
from tests.cat_app.school import HTMX, Pupil, minutes_pass, text
from tests.cat_app.term import chances, days_pass, give, sit


def test_a_round_is_a_lesson_then_questions_with_feedback_and_a_friendly_end(teacher):
    pupil = Practiser(practising(teacher))
    assert "Count on." in text(pupil.choose("add").last)
    question = text(pupil.send({}))
    assert "Question 1" in question and "Give me a hint" in question
    assert "Use fingers" not in question and "Worked out" not in question
    feedback = text(pupil.answer(right=False))
    assert "Worked out." in feedback and "secret feedback" in feedback and "Count on." in feedback
    pupil.finish()
    assert pupil.attempt.stop_reason == "learnt"
    assert len(pupil.tasks) == len(set(pupil.tasks)) <= LONGEST_ROUND
    assert "Worked out." in text(pupil.last) and "Well done!" in pupil.screen()
    assert "You have practised <strong>1 skill" in pupil.map()  # Their card is still good.


def test_a_practised_skill_is_not_mastered_until_a_check_confirms_it(teacher):
    own = practising(teacher)
    pupil = Practiser(own).practise("add").finish()
    result = record_of(pupil.examinee, own.course).result
    assert (result["practised"], result["verdict"][0]) == (["add"], 0)
    assert "You can do" not in pupil.map()
    sit(pupil.examinee, give(own, pupil.attempt.release))
    assert record_of(pupil.examinee, own.course).result["practised"] == []
    assert "You can do <strong>2 skills" in pupil.map()


def test_a_pupil_who_keeps_failing_is_let_off_early_and_kindly(teacher):
    pupil = Practiser(practising(teacher)).practise("add").finish(lambda task: False)
    assert (len(pupil.tasks), pupil.attempt.stop_reason) == (4, "too_hard")
    assert "tricky one" in pupil.screen() and "You got" not in pupil.screen()


def test_credit_after_a_hint_is_no_evidence_but_a_wrong_answer_is(teacher):
    own = practising(teacher, pupils=3)
    hinted, failing, unaided = (Practiser(own, n).practise("add") for n in (1, 2, 3))
    page = hinted.hint(answer="12")
    assert "Use fingers." in page and 'value="12"' in page and "Give me a hint" not in page
    assert "Use fingers." in hinted.screen() and hinted.attempt.answered == 0
    assert "with a hint" in text(hinted.answer())
    failing.hint(), failing.answer(right=False), unaided.answer()
    for each in (hinted, failing, unaided):
        each.post(reverse("stop_round", args=[each.attempt.pk]))
    found = [chances(each.examinee, own.course)["add"] for each in (failing, hinted, unaided)]
    prior = hinted.sitting.release.findings.probability(hinted.sitting.start.belief)[0, 0]
    assert found[0] < found[1] == round(prior, 6) < found[2]


def test_a_test_gives_no_hint_and_cannot_be_stopped_as_practice_can(teacher):
    own = practising(teacher)
    pupil = Pupil(give(own, own.course.releases.get())).start()
    assert "hint</button>" not in pupil.screen() and "Stop for now" not in pupil.screen()
    assert "Use fingers" not in text(pupil.send({"hint": "1"}))
    pupil.post(reverse("stop_round", args=[pupil.attempt.pk]))
    assert not pupil.attempt.finished and not pupil.attempt.answered


def test_however_a_round_is_left_its_answers_reach_the_record(teacher):
    own = practising(teacher, pupils=5)
    test = give(own, own.course.releases.get())
    ways = [
        lambda pupil: pupil.post(reverse("stop_round", args=[pupil.attempt.pk])),
        lambda pupil: pupil.post(reverse("leave"), {"examinee": pupil.examinee.pk}),
        lambda pupil: pupil.choose("carry"),
        lambda pupil: pupil.post(reverse("start", args=[test.pk]), {"examinee": pupil.examinee.pk}),
        lambda pupil: (minutes_pass(31), end_idle_rounds()),
    ]
    for number, leave in enumerate(ways, start=1):
        pupil = Practiser(own, number).practise("add")
        pupil.answer(), pupil.send({"answer": "half typ"}, action="draft")
        round = pupil.attempt
        end_idle_rounds()
        assert record_of(pupil.examinee, own.course) is None
        leave(pupil)
        round.refresh_from_db()
        assert (round.stop_reason, round.answered) == ("left", 1)
        assert record_of(pupil.examinee, own.course).result["practised"] == ["add"]
    assert test.attempts.get().starting_belief


def test_a_double_click_or_a_stale_page_does_no_harm(teacher):
    own = practising(teacher)
    pupil = Practiser(own).practise("add")
    pupil.choose("add"), pupil.answer()
    pupil.send({"hint": "1"}, position=2, **HTMX)
    assert not any(step.hinted for step in pupil.sitting.steps)
    assert "middle of some practice" in pupil.map()
    assert "no questions to practise" in text(pupil.choose("unknown").last)
    classmate = Practiser(own, 2)
    classmate.post(pupil.address, {"examinee": pupil.examinee.pk, "skill": "add"})
    assert Attempt.objects.count() == 1


def test_no_solution_can_be_seen_during_a_test(teacher):
    own = practising(teacher)
    pupil = Practiser(own).practise("add")
    pupil.answer()
    feedback = f"{pupil.attempt.get_absolute_url()}?answered=2"
    assert "Worked out" in text(pupil.get(feedback))
    test = Pupil(give(own, pupil.attempt.release, time_limit=10)).start()
    assert "Worked out" not in text(pupil.get(feedback))
    for page in (pupil.map(), text(pupil.choose("add").last), text(pupil.get("/me/"))):
        assert "Finish your test first" in page and "Your map" not in page
    assert test.examinee.attempts.count() == 2
    minutes_pass(11)
    assert "Your map" in pupil.map()


def test_turning_practice_off_ends_a_round_and_keeps_its_answers(teacher):
    own = practising(teacher)
    pupil = Practiser(own).practise("add")
    pupil.answer()
    set_practice(own, False)
    assert "Worked out" not in text(pupil.answer())
    assert (pupil.attempt.stop_reason, pupil.attempt.answered) == ("left", 1)
    assert "no practice for you" in pupil.map() and "Show my map" not in text(pupil.get("/me/"))


def test_a_round_ends_by_reviewing_a_skill_that_is_fading(teacher):
    own = practising(teacher)
    pupil = Practiser(own)
    pupil.practise("carry").finish()
    assert "review" not in [
        s.reason["ground"] for s in pupil.practise("add").finish().sitting.steps
    ]
    days_pass(20)
    steps = pupil.practise("add").finish().sitting.steps
    assert steps[-1].reason == {"ground": "review", "skill": "carry"}
    assert [step.reason["skill"] for step in steps].count("carry") == 1
    assert "carry" not in [s.reason["skill"] for s in pupil.practise("add").finish().sitting.steps]


def test_a_second_round_asks_new_questions_first(teacher):
    pupil = Practiser(practising(teacher, sums_to_practise(40)))
    first, second = (set(pupil.practise("add").finish().tasks) for _ in range(2))
    assert len(second) >= 4 and not first & second


def test_a_corrected_key_reaches_rounds_and_the_record(teacher, author):
    own = practising(teacher)
    pupil = Practiser(own).practise("add")
    [task] = pupil.tasks
    pupil.send({"answer": "5"}), pupil.post(reverse("stop_round", args=[pupil.attempt.pk]))
    before = chances(pupil.examinee, own.course)["add"]
    rekey = {"answer": lambda part: part.question.checked(part.question.plain() | {"key": "5"})}
    rescoring_job(Correction(own.course, {task: rekey}).apply(author.user, ""), lambda *_: None)
    assert pupil.attempt.result["practice"] == {"add": ["right"]}
    assert chances(pupil.examinee, own.course)["add"] > before
    assert pupil.practise("add").sitting.release.tasks[task].parts[0].question.key == "5"


def test_practice_is_in_no_list_of_tests_and_no_calibration(teacher):
    own = practising(teacher)
    attempt = Practiser(own).practise("add").finish().attempt
    assert not finished_attempts(own.course) and not ExposureCount.objects.exists()
    for name, key in (("live", attempt.assignment_id), ("report", attempt.pk)):
        assert teacher.get(reverse(name, args=[key])).status_code == 404
    for address in [reverse("class", args=[own.pk])]:
        assert f"/assignments/{attempt.assignment_id}/" not in text(teacher.get(address))
    assert teacher.get(reverse("pupil", args=[attempt.examinee_id])).status_code == 200
    assert "practice" in text(teacher.get(reverse("export_pupil", args=[attempt.examinee_id])))
