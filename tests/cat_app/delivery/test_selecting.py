"""What a live test asks next."""

import numpy as np
import pytest
from django.urls import reverse

from cat_app.delivery.evidence import evidence_of
from cat_app.reports.wording import why_chosen
from itembank.releases.publishing import publish
from scoring.design.examinees import Recorded, Simulees
from scoring.design.simulation import run_batches
from tests.cat_app.school import (
    EVERYTHING,
    Pupil,
    assigned,
    published,
    sums,
    text,
)
from tests.courses import course
from tests.helpers import ROOT


def test_a_live_test_is_the_test_that_simulation_runs(teacher):
    release = published(ROOT / "tests/sequences.yaml")
    pupil = Pupil(assigned(teacher, release)).start()
    model, selector = pupil.sitting.release.model, pupil.sitting.release.selector
    right = {task.id: task.skills[0] not in ("ratio", "far_term", "kind") for task in model.tasks}
    pupil.finish(right.get)
    answers = {t.id: np.array([[right[t.id] * (t.outcome_shape[0] - 1)]]) for t in model.tasks}
    [simulated] = run_batches(
        selector, Recorded(model, answers, np.array([pupil.attempt.seed], np.uint64))
    )
    steps = pupil.sitting.steps
    assert [s.task for s in steps if s.task] == [
        model.tasks[at].id for at in simulated.tasks[0] if at >= 0
    ]
    assert sum(bool(step.lesson) for step in steps) == simulated.lessons[0] >= 3


@pytest.mark.parametrize(("seconds", "budget"), [(12.3, 123), (33.3, 333)])
def test_tasks_that_fill_a_budget_of_time_exactly_are_all_given(teacher, seconds, budget):
    bank = sums(12, stop={"rule": "time", "max_seconds": budget})
    bank["tasks"] = [task | {"seconds": seconds} for task in bank["tasks"]]
    sitting = Pupil(assigned(teacher, published(bank))).start().finish().sitting
    [simulated] = run_batches(sitting.release.selector, Simulees(sitting.release.model, 1, seed=0))
    assert sitting.attempt.answered == simulated.length[0] == 10


def test_a_rejected_skill_is_taught_then_assessed_afresh(teacher):
    pupil = Pupil(assigned(teacher, published(sums(12, tutoring=True)))).start()
    pupil.answer(right=False)
    pupil.answer(right=False)
    assert "Count on." in text(pupil.answer(right=False))
    sitting = pupil.finish().sitting
    evidence = evidence_of(sitting.release, sitting.steps)
    assert [each.standing for each in evidence[:4]] == ["set_aside"] * 3 + ["counted"]
    assert len({each.task.id for each in evidence}) == len(evidence)
    assert sitting.attempt.result["verdict"] == [1, 1]
    assert text(teacher.get(reverse("sheet", args=[pupil.attempt.pk]))).count("Set aside") == 3


def test_a_retest_gives_unseen_tasks_first_and_then_the_oldest(teacher):
    release = published(sums(6, selection="random", stop={"rule": "length", "max_tasks": 3}))
    pupil = Pupil(assigned(teacher, release, attempts_allowed=3))
    first, second, third = (
        {s.task for s in pupil.start().finish().sitting.steps} for _ in range(3)
    )
    assert not first & second
    assert third == first
    assert "no suitable unseen one was left" in text(
        teacher.get(reverse("report", args=[pupil.attempt.pk]))
    )
    assert "already finished" in text(pupil.start().last)


def test_every_kind_of_question_can_be_answered_and_pilots_are_not_scored(teacher):
    release = published(EVERYTHING, "all")
    sitting = Pupil(assigned(teacher, release)).start().finish().sitting
    assert [set(step.states.values()) for step in sitting.steps] == [{"right"}] * 8
    assert sitting.attempt.stop_reason == "pool_exhausted"
    adaptive = publish(release.assessment.bank.assessments.get(key="adaptive"))
    sitting = Pupil(assigned(teacher, adaptive)).start().finish().sitting
    pilot = evidence_of(sitting.release, sitting.steps)[1]
    assert (pilot.task.id, pilot.standing) == ("later", "pilot")


def test_a_live_placement_starts_at_the_class_stage_and_is_the_simulated_one(teacher):
    assignment = assigned(teacher, published(course(40, 3, stop={"max_tasks": 16})))
    settings = reverse("class_settings", args=[assignment.school_class_id])
    teacher.post(settings, {"name": "Class 1", "stage": "8"})
    pupil = Pupil(assignment).start()
    model, selector = pupil.sitting.release.model, pupil.sitting.release.selector
    right = {task.id: at < 18 for at, task in enumerate(model.tasks)}
    steps = pupil.finish(right.get).sitting.steps
    answers = {id: np.array([[int(each)]]) for id, each in right.items()}
    seeds = np.array([pupil.attempt.seed], np.uint64)
    [simulated] = run_batches(selector, Recorded(model, answers, seeds), stage=8)
    assert [step.task for step in steps] == [model.tasks[at].id for at in simulated.tasks[0]]
    grounds = [step.reason["ground"] for step in steps]
    assert grounds[:4] == ["class_stage"] * 3 + ["easier"]
    assert all(why_chosen(pupil.sitting.release, step.reason) for step in steps)
