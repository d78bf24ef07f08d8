import numpy as np
import pytest

from itembank.bank.assembly import build_selector
from itembank.bank.compiler import compile_bank
from itembank.bank.rates import dynamics_of
from scoring.learning.record import MOST_BY_PRACTICE, Record
from scoring.learning.summarising import nats_by_skill
from scoring.network.belief import Belief, Observation
from tests.courses import course

RIGHT, WRONG = np.array([0.1, 0.9]), np.array([0.9, 0.1])


@pytest.fixture(scope="module")
def plan():
    bank = course(24, strands=3)
    compiled = compile_bank(bank)
    plan = build_selector(compiled, bank.assessments[0]).plan
    plan.dynamics = dynamics_of(compiled, plan.model)
    return plan


@pytest.fixture
def record(plan):
    return Record.blank(plan.dynamics)


def probability(plan, record):
    return plan.targets.probability(record.belief(plan.model))[0]


def test_with_no_time_between_them_two_tests_are_one(plan, record):
    rng, prior = np.random.default_rng(0), Belief.prior(plan.model)
    answers = [
        Observation.of_states(plan.model.tasks[at], np.array([[int(at < 70)]]))
        for at in rng.choice(len(plan.model.tasks), 30)
    ]
    for half in (answers[:15], answers[15:]):
        record.sit(nats_by_skill(record.belief(plan.model), half), {})
    exact = plan.targets.probability(prior.absorb(answers))[0]
    assert probability(plan, record) == pytest.approx(exact, abs=1e-6)


def test_time_alone_tells_nothing_about_a_new_pupil(plan, record):
    record.wait(100)
    assert probability(plan, record) == pytest.approx(plan.targets.prior)


def test_waiting_twice_is_waiting_once(plan, record):
    record.observe(("s12",), RIGHT)
    once = record.copy()
    once.wait(30)
    record.wait(10)
    record.wait(20)
    assert probability(plan, record) == pytest.approx(probability(plan, once), abs=1e-6)


def test_not_yet_fades_faster_than_mastered(plan, record):
    """Each as a share of the way back to what the level alone suggests."""
    faded = []
    for answer in (WRONG, RIGHT):
        own = record.copy()
        own.observe(("s12",), answer**6)
        row, middle = plan.dynamics.prior.skills["s12"], len(own.level) // 2
        before, usual = own.chances[row, middle, 1], plan.dynamics.prior.mastery[row, middle]
        own.wait(60)
        faded.append((own.chances[row, middle, 1] - before) / (usual - before))
    assert faded[0] > 1.3 * faded[1] > 0


def test_practice_alone_settles_nothing_and_leaves_the_level(plan, record):
    level = record.level.copy()
    for _ in range(30):
        record.practise(("s23",), RIGHT)
    assert MOST_BY_PRACTICE - 0.01 < record.mastery("s23") < 0.85
    assert record.level == pytest.approx(level)
    assert record.practised == {"s23"}


def test_a_skill_that_is_tested_again_gets_the_chance_of_a_new_pupil(plan, record):
    for at in range(24):
        record.observe((f"s{at}",), WRONG**4)
    new = Record.blank(plan.dynamics).mastery_in(plan.model, ["s15"])["s15"]
    assert record.mastery_in(plan.model, ["s15"])["s15"] < 0.001
    assert record.reconsider(["s15"], plan.model) == {"s15"}
    assert record.mastery_in(plan.model, ["s15"])["s15"] == pytest.approx(min(new, 0.5), abs=0.05)


@pytest.mark.parametrize("count", [3, 10, 24])
def test_related_skills_that_are_tested_again_do_not_lift_one_another_higher(plan, record, count):
    skills = [f"s{at}" for at in range(count)]
    for at in range(24):
        record.observe((f"s{at}",), WRONG**3)
    new = Record.blank(plan.dynamics).mastery_in(plan.model, skills)
    assert record.reconsider(skills, plan.model) == set(skills)
    least = {id: min(chance, 0.5) for id, chance in new.items()}
    assert record.mastery_in(plan.model, skills) == pytest.approx(least, abs=0.07)


def test_an_impossible_answer_can_be_overturned(record):
    record.observe(("s3",), np.array([1.0, 0.0]))
    record.wait(14)
    for _ in range(6):
        record.observe(("s3",), RIGHT)
    assert record.mastery("s3") > 0.9


def test_an_answer_on_a_skill_that_has_changed_is_passed_over(plan, record):
    record.observe(("gone",), RIGHT)
    record.observe(("s3",), np.array([0.1, 0.5, 0.9]))
    assert not record.known
