"""Learning in a class that follows a course, where tests start from the pupils' records."""

import numpy as np
import pytest

from cat_app.analysis.calibration.attempt_answers import answers_from_attempts, gather_answers
from cat_app.analysis.learning import refitting
from cat_app.analysis.learning.record import record_of
from cat_app.analysis.learning.scheduling import finished_attempts, learn_now
from cat_app.delivery.evidence import Start, belief_from, evidence_of
from cat_app.delivery.history import steps_of
from cat_app.delivery.models import Attempt, Kind
from cat_app.delivery.seen import Shown, packed
from itembank.bank.compiler import compile_bank
from itembank.models import Learning
from itembank.releases.deriving import derived_release
from itembank.releases.opening import frozen_bank, open_release
from itembank.releases.outlines import outline_check
from scoring.network.answers import starting_beliefs
from tests.cat_app.analysis.learning.classes import work
from tests.cat_app.term import following, give, published_course, sit, up_to


@pytest.fixture
def whole(db):
    return published_course(skills=9)


def check(school_class, whole, skills, **settings):
    with derived_release(whole, outline_check(open_release(whole.pk), skills)) as release:
        return give(school_class, release, skills=skills, **settings)


@pytest.fixture
def two_checks(teacher, whole):
    own = following(teacher, whole, pupils=1)
    pupil = own.examinees.get()
    return [sit(pupil, check(own, whole, skills), up_to(2)) for skills in (["s1"], ["s2", "s7"])]


def test_each_attempt_is_gathered_with_the_belief_that_it_started_from(whole, two_checks):
    bank = compile_bank(frozen_bank(whole.pk))
    starts = gather_answers(bank, finished_attempts(whole.bank))[0].starts
    found = starting_beliefs(bank.model([]), starts, np.arange(2))
    assert [bool(each.starting_belief) for each in two_checks] == [False, True]
    for row, attempt in enumerate(two_checks):
        own = Start.of(open_release(attempt.release_id), attempt.starting_belief).belief
        for id in bank.proficiencies:
            assert found.marginal(id)[row] == pytest.approx(own.marginal(id)[0], abs=1e-5)


def test_the_banks_record_predicts_answers_as_the_test_itself_did(two_checks):
    attempt = two_checks[1]
    release = open_release(attempt.release_id)
    start = Start.of(release, attempt.starting_belief)
    evidence = evidence_of(release, steps_of(attempt))
    expected = sum(
        belief_from(start, evidence[:at]).prediction(each.fragment)[0, 1]
        for at, each in enumerate(evidence)
    )
    found = record_of(Attempt.objects.filter(pk=attempt.pk), of_learnt_values=False)
    assert sum(found.asked.expected + found.inferred.expected) == pytest.approx(expected, abs=0.03)


def test_practice_is_not_learnt_from_and_nor_is_a_task_that_was_met_in_it(whole, two_checks):
    first, second = two_checks
    met, *others = second.presentations.values_list("task", flat=True)
    Attempt.objects.filter(pk=first.pk).update(kind=Kind.PRACTICE)
    seen = packed({met: Shown(first.started, True)}, open_release(second.release_id))
    Attempt.objects.filter(pk=second.pk).update(seen=seen)
    assert list(finished_attempts(whole.bank)) == [second]
    assert answers_from_attempts(compile_bank(frozen_bank(whole.pk))).answers.keys() == {*others}


def test_a_school_that_gives_only_checks_gets_a_step(teacher, whole, monkeypatch):
    monkeypatch.setattr(refitting, "_FEW_ATTEMPTS", 0)
    own = following(teacher, whole, pupils=12)
    for skills in (["s0", "s1"], ["s2", "s3"]):
        assignment = check(own, whole, skills)
        for number, pupil in enumerate(own.examinees.order_by("pk")):
            sit(pupil, assignment, up_to(number % 5))
    learn_now(whole.bank, None)
    work()
    step = Learning.objects.get().step
    assert step.pupils == 12 and step.score > step.score_before
    assert check(own, whole.for_new_assignment(), ["s4"]).release.step == step
