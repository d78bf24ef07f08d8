"""Tests of a whole course, whose targets are taken up in an order chosen as they go."""

import numpy as np
import pytest

from itembank.bank.assembly import prepare_selector
from scoring.arrays import NONE
from scoring.chance import derive
from scoring.design.examinees import Recorded, Simulees
from scoring.design.simulation import run_batches
from scoring.design.summary import simulate
from scoring.evidence.weights import Contrast
from scoring.network.belief import Belief
from scoring.selection.placement import _ANSWER_NOISE, _OWN_WEIGHT, LONGEST_RUN, Placement
from scoring.selection.selector import Selector
from scoring.selection.state import Ground, StopReason
from tests.courses import course
from tests.helpers import CASES, compiled, selector_for
from tests.scoring.selection.assessments import always_answering, given


def placing(skills=40, **keys):
    bank = course(skills, tasks_each=3, **keys)
    return prepare_selector(compiled(bank), bank.assessments[0])


@pytest.fixture(scope="module")
def selector():
    """Skills s0 to s9 are of stage 5, and s30 to s39 of stage 8."""
    return placing()


def skill_numbers(tasks):
    return tasks[tasks != NONE] // 3


def knowing(selector, skills, stage=None, count=1):
    """Tests of pupils who get right just the tasks of the first so many skills."""
    model = selector.plan.model
    answers = {t.id: np.full((count, 1), int(at // 3 < skills)) for at, t in enumerate(model.tasks)}
    [tests] = run_batches(selector, Recorded(model, answers, derive(0, np.arange(count))), stage)
    return tests


def test_the_gain_comes_from_exact_covariances(selector):
    targets, prior = selector.plan.targets, Belief.prior(selector.plan.model)
    p = targets.prior
    given_each = [Contrast.of(prior, each).both.margins[:, :1] for each in targets.hypotheses]
    yes = [selector.plan.model.sites[each.skills].stop - 1 for each in targets.hypotheses]
    covariance = p[:, None] * (np.hstack(given_each)[yes].T - p)
    covariance[np.diag_indices(len(p))] *= _OWN_WEIGHT
    exact = (covariance @ (4 * p * (1 - p)) ** 2) ** 2 / (p * (1 - p) + _ANSWER_NOISE)
    assert Placement(selector.plan).expected_gain(prior, p[None])[0] == pytest.approx(exact, 0.02)


def test_the_weights_of_a_targets_own_tasks_need_no_propagation():
    plan = selector_for(CASES / "mixed-numbers" / "bank.yaml").plan
    [tests] = run_batches(Selector(plan), Simulees(plan.model, 12, seed=0))
    hypotheses, focus = plan.targets.hypotheses, np.arange(12) % len(plan.targets)
    quick = Contrast.for_own_tasks(tests.belief, hypotheses, focus)
    exact = Contrast.of_each(tests.belief, hypotheses, focus)
    own = np.array([plan.model.tapping(hypotheses[at].skills) for at in focus])
    assert quick.log_odds == pytest.approx(exact.log_odds)
    assert quick.expected_weight() == pytest.approx(exact.expected_weight() * own, abs=1e-9)


def test_it_settles_more_than_a_random_test():
    tests = (placing(strands=0, stop={"max_tasks": 12}, selection=by) for by in ("ewoe", "random"))
    ours, random = (simulate(each, 100, 0) for each in tests)
    assert ours.verdicts.known > random.verdicts.known + 0.03 and ours.accuracy > random.accuracy


@pytest.mark.parametrize("stop", [{"max_tasks": 8}, {"rule": "time", "max_seconds": 480}])
def test_every_strand_is_visited_even_in_a_short_test(stop):
    short = placing(stop=stop)
    tests = [tasks for tasks in given(short, 40) if len(tasks) == 8]
    assert len(tests) > 30
    assert all(len(set(skill_numbers(tasks) % 7)) == 7 for tasks in tests)


def test_a_weak_pupil_gets_something_right_soon(selector):
    for tasks in knowing(selector, skills=6, stage=8, count=10).tasks:
        marks = "".join("+" if each < 6 else "-" for each in skill_numbers(tasks))
        assert len(marks) >= 20 and "-" * 6 not in marks


def test_a_pupil_who_can_do_nothing_is_let_go_unless_the_length_is_set(selector):
    test = always_answering(selector, 0)
    assert (test.length[0], test.stop[0]) == (LONGEST_RUN, StopReason.TOO_HARD)
    assert np.median(skill_numbers(test.tasks[0])[3:]) < 10
    assert always_answering(placing(stop={"rule": "length", "max_tasks": 12}), 0).length[0] == 12


@pytest.mark.parametrize(("stage", "first"), [(5, 0), (8, 3), (6.2, 1)])
def test_it_starts_at_the_stage_of_the_class_which_is_not_evidence(selector, stage, first):
    decision = selector.decide(selector.start(derive(0, 0), stage=np.array([stage])))
    assert (decision.target[0] // 10, decision.ground[0]) == (first, Ground.CLASS_STAGE)
    assert decision.judgement.probability[0] == pytest.approx(selector.plan.targets.prior)


def test_a_stage_that_the_course_lacks_changes_nothing(selector):
    assert (knowing(selector, 20, stage=11).tasks == knowing(selector, 20).tasks).all()
    unstaged = placing(stages=0)
    assert (knowing(unstaged, 20, stage=6).tasks == knowing(unstaged, 20).tasks).all()


def test_every_skill_past_a_threshold_has_a_verdict_if_asked_and_is_otherwise_inferred(selector):
    test = knowing(selector, 20)
    asked = np.isin(np.arange(40), skill_numbers(test.tasks[0]))
    known = abs(test.probability[0] - 0.5) >= 0.4
    assert (known & asked).any() and (known & ~asked).any()
    assert ((test.verdict[0] != 0) == known & asked).all()
    assert ((test.inferred[0] != 0) == known & ~asked).all()


def test_constraints_hold_in_a_chosen_order():
    constraints = [{"skill": "s39", "min": 2}, {"skill": "s20", "max": 0}]
    for tasks in given(placing(constraints=constraints, stop={"max_tasks": 12}), 30):
        assert (skill_numbers(tasks) == 39).sum() >= 2 and 20 not in skill_numbers(tasks)


def test_another_skill_is_taken_up_rather_than_overexpose_or_repeat_a_task(selector):
    capped = simulate(placing(strands=0, max_exposure=0.1, stop={"max_tasks": 4}), 100, 0).run
    assert capped.exposure.max() <= 0.1 and not capped.relaxed.any()
    first = selector.decide(selector.start(derive(0, 0))).task[0]
    seen = (np.arange(120) // 3 == first // 3).astype(np.intp)
    again = selector.decide(selector.start(derive(0, 0), last_seen=seen[None]))
    assert not seen[again.task[0]] and not again.relaxed[0]


def test_the_random_check_is_seeded_and_keeps_to_the_constraints():
    selector = placing(3, strands=0, constraints=[{"skill": "s1", "max": 0}])
    state = selector.start(derive(0, np.arange(2_000)))
    state.length[:] = 5
    decision = selector.decide(state)
    checks = decision.ground == Ground.RANDOM_CHECK
    assert 30 < checks.sum() < 70 and (decision.target[checks] == NONE).all()
    assert set(decision.task[checks]) == {0, 1, 2, 6, 7, 8}
    assert (selector.decide(state).task == decision.task).all()
    state.length[:] = 6
    assert not (checks & (selector.decide(state).ground == Ground.RANDOM_CHECK)).any()
