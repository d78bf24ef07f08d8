"""From finished attempts, through the sweep, to the values that new assignments get."""

import json
from dataclasses import replace

import numpy as np
import pytest

from cat_app.analysis.learning import job as learning_job
from cat_app.analysis.learning import refitting
from cat_app.analysis.learning.refitting import Refit
from cat_app.analysis.learning.scheduling import (
    choose,
    finished_attempts,
    learn_now,
    queue_due_learning,
)
from cat_app.classes.models import Assignment, SchoolClass
from cat_app.corrections.correcting import Correction
from cat_app.corrections.edits import Rekeying
from cat_app.delivery.evidence import Start, belief_from, evidence_of
from cat_app.delivery.history import steps_of
from cat_app.delivery.models import Attempt, Kind, Response
from cat_app.jobs.models import Job
from cat_app.jobs.running import claim, perform
from itembank.analysis.faults import Fault, FaultKind
from itembank.analysis.learning import learn
from itembank.authoring.storing import import_bank, load_bank
from itembank.bank.editing import with_learnt
from itembank.models import ItemBank, Learning, LearningStep, Release, ReleaseContent, TaskFault
from itembank.releases import publishing
from itembank.releases.faults import record_faults
from itembank.releases.learning import values_of, with_step
from itembank.releases.opening import open_release
from itembank.releases.publishing import publish, renew_releases
from tests.cat_app.analysis.learning.classes import current, fixed_sums, sit, sweep, tables, work
from tests.cat_app.school import Pupil, assigned, minutes_pass, published
from tests.helpers import read_bank


@pytest.fixture
def learnt(first):
    sit(first)
    sweep()
    return current()


def edited(**keys):
    """The author's draft gets other keys for these tasks."""
    source = fixed_sums()
    for id, key in keys.items():
        source["tasks"][int(id[1:])]["observables"][0]["question"]["key"] = key
    return import_bank(read_bank(source), replace=True)


def void(bank, task):
    return Correction(bank, voids={task: lambda copy: True})


def test_a_class_gives_new_assignments_better_values_and_moves_nothing_old(db):
    first = published(fixed_sums())
    assignment = sit(first)
    edited(t7="5")
    before = list(Attempt.objects.values())
    assert sweep() == ["Step 1 predicted new pupils better, so new assignments get its values."]

    new, step = current(), LearningStep.objects.get()
    assert (new.number, new.made_from, new.step, new.provisional) == (2, 1, step, True)
    assert (step.pupils, step.answers, step.held_out) == (24, 24 * 8, 24)
    old_tables, new_tables = tables(first), tables(new)
    assert new_tables["t0"][0] > old_tables["t0"][0] + 0.2
    assert new_tables["t7"][0] < old_tables["t7"][0] - 0.05
    assert list(Attempt.objects.values()) == before
    assert Assignment.objects.get(pk=assignment.pk).release == first
    assert first.for_new_assignment() == new
    assert set(Release.objects.assignable()) == {first, new}

    old_content, new_content = (ReleaseContent.objects.get(pk=r.pk) for r in (first, new))
    assert new_content.bank == old_content.bank  # So not the draft's other key.
    old_values, new_values = json.loads(old_content.resolved), json.loads(new_content.resolved)
    assert {k for k in old_values if old_values[k] != new_values[k]} == {"proficiencies", "tasks"}
    assert sweep() == []


def test_it_waits_for_a_class_of_real_results_and_for_the_lesson_to_end(first, teacher):
    sit(first, 19)
    sit(first, 2, kind=Kind.SIMULATED)
    sit(first, 1).attempts.update(set_aside=True)
    assert sweep() == []
    sit(first, 1)
    Pupil(assigned(teacher, first)).start()
    assert sweep() == []
    minutes_pass(4)
    queue_due_learning()
    queue_due_learning()
    assert len(work()) == 1
    assert LearningStep.objects.get().pupils == 20


def test_verdicts_stop_being_provisional_once_the_record_agrees(learnt, first):
    sit(learnt, 19, seed=1)
    assert sweep() == []
    sit(learnt, 257, seed=2)
    sweep()
    assert current().provisional  # Nobody has yet sat the values that 300 pupils gave.
    sit(current(), 149, seed=3)
    assert sweep() == []
    sit(current(), 1, seed=4)
    sweep()

    learning = Learning.objects.get()
    assert learning.record["of_learnt_values"]
    assert learning.record["attempts"] == 150  # Those on the newest values that had been sat.
    assert learning.step.confirmed
    assert not current().provisional
    assert Release.objects.get(pk=first.pk).provisional
    assert not publish(first.assessment).provisional
    assert publish(edited(t0="1", t1="2", t2="3").assessments.get()).provisional


def test_the_record_predicts_each_answer_from_the_earlier_ones_alone(first):
    choose(first.bank, None, is_on=False)
    sit(first)
    assert sweep() == ["The record is up to date. Learning is off."]
    record = Learning.objects.get().record
    # The first question on each of the two skills is inferred, and the other six are asked.
    assert (sum(record["inferred"]["answers"]), sum(record["asked"]["answers"])) == (48, 144)
    release = open_release(first.pk)
    expected = right = 0
    for attempt in Attempt.objects.all():
        evidence = evidence_of(release, steps_of(attempt.pk))
        for at, each in enumerate(evidence[2:], start=2):
            expected += belief_from(Start.of(release), evidence[:at]).prediction(each.fragment)[
                0, 1
            ]
            right += each.states[0]
    assert sum(record["asked"]["expected"]) == pytest.approx(expected, abs=0.03)
    assert sum(record["asked"]["right"]) == right
    assert current() == first


def test_only_pupils_who_are_new_to_the_values_are_held_out(learnt):
    def held_out():
        refit = Refit(learnt.bank, Learning.objects.get(), finished_attempts(learnt.bank))
        return {refit.attempts[row].pk for fold in refit.folds for row in fold.nonzero()[0]}

    assert held_out() == set()
    again = Assignment.objects.create(school_class=SchoolClass.objects.get(), release=learnt)
    sit(learnt, assignment=again)
    assert held_out() == set()  # They had met every task, so these answers are not used.
    newcomers = sit(learnt, 12, seed=1)
    assert len(held_out()) == 4
    assert held_out() < set(newcomers.attempts.values_list("pk", flat=True))


def test_rushed_answers_are_neither_learnt_from_nor_in_the_record(first):
    sit(first)
    rushed = Response.objects.filter(presentation__task="t7", answers={"answer": ["1"]})
    count = rushed.update(too_fast=True)
    sit(first, 3).attempts.update(result={"rushing": {"unreliable": True}})
    sweep()
    assert 0 < count == 24 * 8 - LearningStep.objects.get().answers
    assert sum(Learning.objects.get().record["asked"]["answers"]) == 24 * 6 - count


def test_a_step_that_predicts_no_better_is_kept_but_not_taken(learnt, monkeypatch):
    def learn_badly(*arguments):
        found = learn(*arguments)
        worse = {
            key: each.model_copy(update={"easiness": 4.0}) for key, each in found.trial.items()
        }
        return replace(found, trial=worse)

    monkeypatch.setattr(refitting, "learn", learn_badly)
    sit(learnt, seed=1)
    assert "no better" in sweep()[0]
    assert [step.is_better for step in LearningStep.objects.all()] == [False, True]
    assert current() == learnt


def test_publishing_keeps_what_was_learnt_except_where_a_key_changed(first, learnt):
    new = publish(edited(t7="5").assessments.get())
    assert (new.made_from, new.step) == (None, learnt.step)
    assert tables(new) == tables(learnt) | {"t7": tables(first)["t7"]}
    assert first.for_new_assignment() == first
    assert list(Release.objects.assignable()) == [new]


def test_a_correction_reaches_learnt_values_and_restarts_its_task(first, learnt):
    part = open_release(first.pk).tasks["t7"].parts[0]
    Correction(first.bank, {"t7": {"answer": Rekeying(part, {"key": "1"})}}).apply(None, "")
    void(first.bank, "t6").apply(None, "")
    work()
    assert (current().version, current().made_from) == ("2.2", 1)
    assert tables(current()) == tables(learnt) | {"t7": tables(first)["t7"]}

    sit(current(), 60, seed=1)
    sweep()
    newest = open_release(current().pk)
    assert (current().number, newest.voided) == (3, {"t6"})
    assert newest.tasks["t7"].parts[0].question.key == "1"
    assert tables(current())["t7"][0] > tables(first)["t7"][0]


def test_a_correction_restarts_values_that_came_from_a_file(first, learnt):
    own = with_step(load_bank(first.bank), learnt.step)
    Learning.objects.update(step=None)
    release = publish(import_bank(own, replace=True).assessments.get())
    part = open_release(release.pk).tasks["t7"].parts[0]
    correction = Correction(first.bank, {"t7": {"answer": Rekeying(part, {"key": "1"})}})
    assert "Task t7 goes back to starting values" in correction.lost[0]
    correction.apply(None, "")
    assert tables(current()) == tables(learnt) | {"t7": tables(first)["t7"]}


def test_a_correction_under_way_does_not_miss_a_new_release(first):
    sit(first)
    correction = void(first.bank, "t6")
    assert len(correction.releases) == 1
    sweep()
    correction.apply(None, "")
    assert open_release(current().pk).voided == {"t6"}


@pytest.mark.parametrize("rival", ["publish", "correct"])
def test_a_new_release_never_undoes_what_an_author_did_meanwhile(first, learnt, monkeypatch, rival):
    real = publishing._learnt_release

    def interrupted(*arguments):
        monkeypatch.undo()
        made = real(*arguments)
        if rival == "publish":
            publish(edited(t7="5").assessments.get())
        else:
            part = open_release(first.pk).tasks["t7"].parts[0]
            Correction(first.bank, {"t7": {"answer": Rekeying(part, {"key": "5"})}}).apply(None, "")
        return made

    Learning.objects.update(step=None)
    monkeypatch.setattr(publishing, "_learnt_release", interrupted)
    renew_releases(first.bank)
    assert open_release(current().pk).tasks["t7"].parts[0].question.key == "5"
    assert current().step is None


def test_publishing_while_a_step_is_taken_gets_its_values(first, monkeypatch):
    sit(first)
    real = publishing.check_for_release

    def interrupted(*arguments):
        monkeypatch.undo()
        sweep()
        return real(*arguments)

    monkeypatch.setattr(publishing, "check_for_release", interrupted)
    assert publish(first.assessment).step == LearningStep.objects.get()


def test_a_job_under_way_does_not_overrule_the_author(first, monkeypatch):
    sit(first)
    monkeypatch.setattr(Refit, "look_for_faults", lambda *_: choose(first.bank, None, is_on=False))
    assert "not taken" in sweep()[0]
    assert current() == first


def test_a_job_that_is_run_again_finishes_its_work_once(first, monkeypatch):
    sit(first)
    monkeypatch.setattr(learning_job, "renew_releases", lambda bank: None)
    sweep()
    monkeypatch.undo()
    Job.objects.update(status="waiting", not_before=None)
    work()
    assert current().step == LearningStep.objects.get()


def test_values_that_are_uploaded_again_do_not_count_their_answers_twice(learnt):
    bank = import_bank(with_step(load_bank(learnt.bank), learnt.step), replace=True)
    sit(publish(bank.assessments.get()), seed=1)
    sweep()
    assert {each["answers"] for task, _, each in LearningStep.objects.first().values if task} == {
        48
    }


def test_a_release_from_before_the_level_learns_too(db, monkeypatch):
    monkeypatch.setattr("itembank.bank.compiler.shared_level", lambda skills: None)
    old = published(fixed_sums())
    monkeypatch.undo()
    sit(old)
    sweep()
    assert not open_release(old.pk).compiled.level
    assert open_release(current().pk).compiled.level
    assert tables(current())["t0"][0] > tables(old)["t0"][0] + 0.2


def test_a_reversed_key_is_found_even_with_learning_off(first):
    choose(first.bank, None, is_on=False)
    sit(first, 300)
    for response in Response.objects.filter(presentation__task="t5"):
        state = {"right": "wrong", "wrong": "right"}[response.marks[0]["state"]]
        Response.objects.filter(pk=response.pk).update(marks=[{"part": "answer", "state": state}])
    sweep()
    assert [each.task for each in TaskFault.objects.all()] == ["t5"]


def test_a_fault_is_cleared_only_by_as_many_answers_as_showed_it(first):
    judged = open_release(first.pk).compiled
    faults = [Fault(id, FaultKind.WRONG_KEY, "It works backwards.") for id in ("t0", "t1")]
    answers = {"t0": np.ones((24, 1), int), "t1": np.ones((25, 1), int)}
    record_faults(first.bank, judged, faults, answers)
    sit(first, 24)
    sweep()
    assert [each.task for each in TaskFault.objects.filter(reason=faults[0].reason)] == ["t1"]


def test_a_new_bank_with_a_deleted_ones_id_starts_afresh(first, learnt):
    kept = tables(learnt)
    learn_now(first.bank, None)
    ItemBank.objects.all().delete()
    new = published(fixed_sums())
    perform(claim(Job.objects.get(status="waiting").pk))
    assert Job.objects.get(status="failed").message == "the bank has been deleted"
    assert sweep() == []
    assert not LearningStep.objects.exists()
    assert (tables(new), tables(learnt)) == (tables(first), kept)
    assert learnt.for_new_assignment() == learnt


def test_publishing_keeps_calibrated_values_that_rest_on_more_answers_than_the_step(learnt):
    values = values_of(learnt.step)
    own = {
        key: values[key].model_copy(update={"answers": answers, "easiness": 3.0})
        for key, answers in {("t6", "answer"): 5, ("t7", "answer"): 600}.items()
    }
    bank = import_bank(with_learnt(load_bank(learnt.bank), own), replace=True)
    new, before = tables(publish(bank.assessments.get())), tables(learnt)
    assert new["t6"] == before["t6"]
    assert new["t7"][0] > 0.5 > before["t7"][0]
