"""Voiding a task, or correcting its key, after publishing."""

import pytest
from django.urls import reverse

from cat_app.corrections.correcting import Correction, releases_with
from cat_app.corrections.edits import Rekeying
from cat_app.delivery.models import Attempt, Rescoring
from cat_app.jobs.running import do_periodic_work, sweep
from cat_app.marking.paper import enter_paper, to_mark_again
from itembank.bank.checks import check_bank
from itembank.models import Release, Task
from itembank.releases.opening import frozen_bank, open_release
from itembank.releases.publishing import publish
from tests.cat_app.corrections.questions import as_of_0_3, bank_with, own_question, sat
from tests.cat_app.school import EVERYTHING, Pupil, assigned, published, sums, text
from tests.itembank.questions.examples import bank_of
from tests.itembank.releases.changed_defaults import changed_defaults
from tests.itembank.releases.described import described

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def assignment(teacher):
    return assigned(
        teacher,
        published(sums(selection="in_order", stop={"rule": "length", "max_tasks": 4})),
        pupils=4,
    )


def correct(author, task, release="", **changes):
    """Preview, then confirm. Gives the preview."""
    address = reverse("admin:itembank_task_correct", args=[Task.objects.get(key=task).pk])
    address += f"?release={release}"
    before = Release.objects.count()
    form = {field.name: field.value() or [] for field in author.get(address).context["form"]}
    preview = author.post(address, form := form | {"note": "It was wrong."} | changes)
    assert Release.objects.count() == before
    assert not preview.context["form"].errors
    author.post(address, form | {"confirm": preview.context["previewed"]})
    sweep()
    return preview


def test_a_corrected_key_rescores_from_the_answers_as_typed(assignment, teacher, author):
    misjudged, running = Pupil(assignment).start(), Pupil(assignment, 2).start()
    misjudged.send({"answer": "14/2"})
    earlier = misjudged.finish().attempt.result
    preview = correct(author, "t0", **{"0-key": "7"})
    assert (preview.context["marks"], preview.context["affected"]) == (1, 2)
    assert "Pupil 1" not in text(preview)

    assert [mark["state"] for mark in misjudged.sitting.steps[0].marks] == ["wrong", "right"]
    assert misjudged.attempt.result["probability"][0] > earlier["probability"][0]
    assert Rescoring.objects.get().earlier_result == earlier
    report = text(teacher.get(reverse("report", args=[misjudged.attempt.pk])))
    assert "by author. The marking of “Sum a” was corrected. It was wrong." in report
    assert misjudged.attempt.release != misjudged.attempt.scored_by
    for pupil in (running, Pupil(assignment, 3).start()):
        pupil.send({"answer": "7"})
        assert pupil.sitting.steps[0].states == {"answer": "right"}
    assert Task.objects.get(key="t0").observables.get().question["key"] == "7"
    assert Release.objects.current().get().version == "1.1"


def test_a_voided_task_counts_for_nobody_and_is_given_to_nobody(assignment, teacher, author):
    finished, running = (
        Pupil(assignment).start().finish(lambda task: task != "t2"),
        Pupil(assignment, 2).start(),
    )
    before = finished.attempt.result["probability"][0]
    correct(author, "t2", action="void")
    correct(author, "t3", action="void")
    assert finished.attempt.result["probability"][0] > before
    assert (
        text(teacher.get(reverse("sheet", args=[finished.attempt.pk]))).count("was withdrawn") == 2
    )
    assert [step.task for step in running.finish().sitting.steps] == ["t0", "t1", "t4", "t5"]
    assert Task.objects.get(key="t2").status == "retired"
    assert {each.scored_by.version for each in Attempt.objects.all()} == {"1.2"}


def test_options_keep_their_meaning_when_an_order_or_a_choice_is_rekeyed(teacher, author):
    pupil = (
        Pupil(assigned(teacher, published(EVERYTHING, "all")))
        .start()
        .finish(lambda task: task not in ("sort", "several"))
    )
    correct(author, "sort", **{"0-option_a": "1/2", "0-option_c": "1/4"})
    correct(author, "several", **{"0-key": "B and D"})
    assert {state for step in pupil.sitting.steps for state in step.states.values()} == {"right"}


def test_reworded_copies_are_corrected_if_ticked_and_others_are_named(assignment, author):
    Pupil(assignment).start()
    question = Task.objects.get(key="t0").observables
    question.update(question={"type": "number", "prompt": "A typo mended", "key": "7000"})
    publish(assignment.release.assessment)
    question.update(question={"type": "number", "prompt": "Another sum", "key": "5"})
    preview = correct(author, "t0", "test/2", **{"0-key": "7"}, reworded=[0])
    assert "Sum a (Sums (release 1))" in text(preview)
    assert preview.context["changing"] == ["Sums (release 2)", "Sums (release 1)"]
    assert preview.context["passed_over"] == ["your own copy"]
    assert question.get().question["key"] == "5"


def test_a_correction_changes_the_key_and_nothing_else_whatever_the_defaults_now_are(db):
    release = published(EVERYTHING, "all")
    before, task = described(open_release(release.pk)), Task.objects.get(key="pair")
    part = open_release(release.pk).tasks["pair"].parts[0]
    # The partners now repeat, which would start from another chance of guessing.
    change = {"key": ["0.2", "0.2"], "distractors": ["0.25", "0.5"]}
    with changed_defaults():
        Correction(task.bank, {"pair": {"answer": Rekeying(part, change)}}).apply(None, "")
        after = described(open_release(release.corrected().pk))
    before["tasks"]["pair"]["questions"][0] |= change
    assert after == before


def test_voiding_a_task_shortens_a_test_of_the_whole_pool(db):
    release = published(sums(stop={"rule": "pool"}))
    Correction(bank := release.assessment.bank, voids={"t0": lambda copy: True}).apply(None, "")
    assert [(each.most_tasks, each.minutes) for each in release.revisions()] == [(7, 7), (8, 8)]
    assert releases_with(bank, ["t0"]) == []
    assert releases_with(bank, ["t1"]) == [release.corrected()]


def test_a_reworded_question_with_the_same_key_is_left_alone(assignment, author):
    question = Task.objects.get(key="t0").observables
    question.update(question={"type": "number", "prompt": "Another sum", "key": "7000"})
    assert correct(author, "t0", **{"0-key": "7"}).context["passed_over"] == ["your own copy"]
    assert question.get().question["key"] == "7000"


def test_the_author_chooses_the_release_that_has_the_fault(teacher, author):
    question = {"type": "choice", "prompt": "Which?", "options": ["teh", "an"], "key": "an"}
    [pupil] = sat(teacher, question, ["teh"])
    mended = question | {"options": ["the", "an"], "key": "the"}
    Task.objects.get(key="q").observables.update(question=mended)
    publish(pupil.assignment.release.assessment)
    assert correct(author, "q", "test/1", **{"0-key": "A"}).context["marks"] == 1
    assert pupil.sitting.steps[0].states == {"answer": "right"}


def test_options_that_change_sides_lose_their_feedback_and_misconception(teacher, author):
    options = [
        {"text": "w", "feedback": "Well done!"},
        {"text": "x", "state": "adds", "feedback": "Do not add."},
        "y",
        {"text": "z", "feedback": "No."},
    ]
    question = {"type": "choice", "prompt": "Which?", "options": options, "key": "w"}
    pupils = sat(teacher, question, [*"wxyz"])
    correct(author, "q", **{"0-key": "B, C"})
    states = [pupil.sitting.steps[0].states["answer"] for pupil in pupils]
    assert states == ["wrong", "right", "right", "wrong"]
    assert own_question()["options"] == ["w", "x", {"text": "y", "state": "right"}, options[3]]
    published_states = check_bank(frozen_bank(pupils[0].attempt.scored_by_id)).tasks["q"].parts
    assert published_states[0].variable.states == ("wrong", "adds", "right")


@pytest.mark.parametrize(
    ("settings", "typed", "change", "state"),
    [
        ({"key": "3/4"}, "6/8", {"0-form": "lowest_terms"}, "wrong"),
        ({"key": "3.14159"}, "3.14", {"0-decimal_places": "2"}, "right"),
        ({"key": "3.14159"}, "3.1", {"0-significant_figures": "2"}, "right"),
        ({"key": "5 cm"}, "5 cm", {"0-key": "5 kg"}, "wrong"),
        (
            {"key": "56", "wrong_answers": [{"text": "54", "state": "slip"}]},
            "54",
            {"0-key": "54"},
            "right",
        ),
        ({"key": "2"}, "-2", {"0-also_right": "-2"}, "right"),
        ({"key": "2", "also_right": ["5"]}, "5", {"0-also_right": ""}, "wrong"),
    ],
)
def test_each_setting_of_marking_can_be_corrected(teacher, author, settings, typed, change, state):
    [pupil] = sat(teacher, {"type": "number", "prompt": "What is it?"} | settings, [typed])
    assert correct(author, "q", **change).context["marks"] == 1
    assert pupil.sitting.steps[0].states == {"answer": state}


def test_an_attempt_that_began_during_a_correction_is_rescored_later(assignment, author):
    correct(author, "t0", **{"0-key": "7"})
    type(assignment).objects.update(release=assignment.release)  # As the pupil's request saw it.
    pupil = Pupil(assignment).start()
    pupil.send({"answer": "7"})
    assert pupil.sitting.steps[0].states == {"answer": "wrong"}
    do_periodic_work()
    assert pupil.sitting.steps[0].states == {"answer": "right"}
    assignment.refresh_from_db()
    assert assignment.release.version == "1.1"


def test_paper_marks_uploaded_during_a_correction_are_set_aside(assignment, author):
    correct(author, "t0", **{"0-key": "7"})
    enter_paper(assignment, b"name,t0,t1\nPupil 1,1,1\n")  # It still holds the old release.
    do_periodic_work()
    assignment.refresh_from_db()
    assert to_mark_again(assignment) == ["t0"]


def test_voiding_leaves_a_question_that_has_since_been_rewritten(teacher, author):
    question = {"type": "number", "prompt": "Badly worded", "key": "1"}
    [pupil] = sat(teacher, question, ["2"])
    Task.objects.get(key="q").observables.update(question=question | {"prompt": "Well worded"})
    newer = publish(pupil.assignment.release.assessment)
    preview = correct(author, "q", action="void")  # The release that pupils met is the one shown.
    assert preview.context["passed_over"] == [str(newer), "your own copy"]
    assert list(pupil.sitting.release.voided) == ["q"]
    assert Task.objects.get(key="q").status == "active"


def test_a_fault_in_the_key_is_shown_beside_it(assignment, author):
    address = reverse("admin:itembank_task_correct", args=[Task.objects.get(key="t0").pk])
    page = author.post(address, {"action": "rekey", "0-key": "", "note": "A slip."})
    assert list(page.context["form"].errors) == ["0-key"]


def test_a_faulty_draft_does_not_stop_a_correction(assignment, author):
    Task.objects.get(key="t0").observables.update(parents=["nothing"])
    assert correct(author, "t0", **{"0-key": "7"}).context["passed_over"] == ["your own copy"]
    assert assignment.release.corrected().version == "1.1"


@pytest.mark.parametrize(
    ("key", "typed", "change"),
    [("3/4", "6/8", {"0-form": "lowest_terms"}), ("3.14", "3.140", {"0-decimal_places": "2"})],
)
def test_a_form_or_a_precision_applies_in_a_release_of_0_3(teacher, author, key, typed, change):
    question = {"type": "number", "prompt": "What is it?", "key": key}
    release = as_of_0_3(published(bank_with(question)))
    [pupil] = sat(teacher, question, [typed], release=release)
    assert correct(author, "q", **change).context["marks"] == 1
    assert pupil.sitting.steps[0].states == {"answer": "wrong"}
    correct(author, "t0", **{"0-key": "8"})
    assert pupil.sitting.release.tasks["t0"].parts[0].question.inferred.as_in_0_3


def test_a_gap_is_marked_by_its_corrected_setting(teacher, author):
    question = {"type": "gaps", "prompt": "It is ___.", "key": ["3/4"]}
    [pupil] = sat(teacher, question | {"gap_marking": ["text"]}, [["0.75"]])
    assert correct(author, "q", **{"0-gap_marking": "number"}).context["marks"] == 1
    assert pupil.sitting.steps[0].states == {"answer": "right"}


def test_the_keys_of_gaps_points_and_places_can_be_corrected(author):
    release = published(bank_of())
    for id, typed, key in [
        ("gaps", "7\nless", ["7", "less"]),
        ("number_line", "1", "1"),
        ("grid", "(0, 0)", "(0, 0)"),
        ("hotspot", "B", "The upright side"),
    ]:
        correct(author, id, **{"0-key": typed})
        assert open_release(release.corrected().pk).tasks[id].parts[0].question.key == key
