"""Faults that were planted in simulated answers, to a bank on starting values."""

import re

import numpy as np
import pytest

from itembank.analysis.faults import FaultKind, find_faults
from itembank.bank.assembly import prepare_selector
from itembank.bank.assessments import AssessmentSpec
from scoring.arrays import NONE
from scoring.calibration.diagnostics.marks import quick_model
from scoring.chance import derive
from scoring.design.examinees import Recorded
from scoring.design.simulation import run_batches
from scoring.library.scores import score
from tests.helpers import compiled

COUNT = 600
OPTIONS = ["red", "green", "blue", "grey"]


def bank_of(each=8, **keys):
    tasks = [
        {"id": f"{skill}{n}", "observables": [{"parents": skill} | keys]}
        for skill in "ab"
        for n in range(each)
    ]
    return compiled({"proficiencies": [{"id": "a"}, {"id": "b"}], "tasks": tasks})


def sample(bank, count=COUNT):
    """Who has each skill, and their answers to tasks that vary in how easy they are."""
    rng = np.random.default_rng(0)
    level = rng.normal(size=count)
    able = {skill: level + rng.normal(size=count) > 0 for skill in "ab"}
    answers = {}
    for id in bank.tasks:
        chances = np.where(able[id[0]], rng.uniform(0.7, 0.95), rng.uniform(0.1, 0.35))
        answers[id] = (rng.random(count) < chances).astype(int)[:, None]
    return able, answers


def kinds(faults):
    return [(each.task, each.kind) for each in faults]


def test_only_the_planted_faults_are_named_and_the_worst_first():
    bank = bank_of()
    able, answers = sample(bank)
    assert find_faults(bank, answers) == []
    answers["a1"], answers["b7"] = answers["b7"], np.full((COUNT, 1), NONE)
    answers["a3"] = answers["a2"]
    answers["b0"][able["b"].argsort(), 0] = np.arange(COUNT) % 2
    answers["b5"] = 1 - answers["b5"]
    found = find_faults(bank, answers)
    assert kinds(found) == [
        ("b5", FaultKind.WRONG_KEY),
        ("b0", FaultKind.TELLS_NOTHING),
        ("a3", FaultKind.DUPLICATE),
        ("a1", FaultKind.OTHER_SKILL),
    ]
    assert found[2].other_task == "a2" and "600 got both right or both wrong" in found[2].reason
    assert "fits b better than a" in found[3].reason


def test_the_shares_quoted_are_those_that_the_examinees_got():
    bank = bank_of()
    answers, model = sample(bank)[1], bank.model(bank.tasks)
    reversed_ = 1 - answers.pop("a4")
    mastery = score(model, range(COUNT), answers).mastery["a"]
    strong, weak = reversed_[mastery >= 0.75], reversed_[mastery <= 0.25]
    [fault] = find_faults(bank, answers | {"a4": reversed_})
    quoted = [str(len(strong)), f"{strong.mean():.0%}", str(len(weak)), f"{weak.mean():.0%}"]
    assert re.findall(r"\d+%?", fault.reason) == quoted


@pytest.mark.parametrize(("keyed_option_is_chosen", "named"), [(False, True), (True, False)])
def test_the_likely_key_is_named_but_not_a_popular_mistake(keyed_option_is_chosen, named):
    question = {"type": "choice", "prompt": "Which?", "options": OPTIONS, "key": "red"}
    bank = bank_of(question=question)
    able, answers = sample(bank, 200)
    strong = [0.4, 0.02, 0.56, 0.02] if keyed_option_is_chosen else [0.05, 0.05, 0.85, 0.05]
    weak = [0.05, 0.05, 0.85, 0.05] if keyed_option_is_chosen else [0.25] * 4
    rng = np.random.default_rng(2)
    chosen = np.array([rng.choice(4, p=strong if each else weak) for each in able["a"]])
    answers["a0"] = (chosen == 0).astype(int)[:, None]
    wrong = {row: [str(option)] for row, option in enumerate(chosen) if option}
    found = find_faults(bank, answers, {("a0", "answer"): wrong})
    assert kinds(found) == [("a0", FaultKind.WRONG_KEY)] * named
    assert all("may be “blue”" in each.reason for each in found)


def test_a_wrong_key_in_one_part_is_not_hidden_by_the_other():
    plain = bank_of()
    answers, content = sample(plain)[1], plain.bank.plain()
    parts = [{"id": "first", "parents": "a"}, {"id": "second", "parents": "b"}]
    content["tasks"].append({"id": "both", "observables": parts})
    answers["both"] = np.hstack([answers.pop("a0"), 1 - answers.pop("b0")])
    [fault] = find_faults(compiled(content), answers)
    assert fault.task == "both" and fault.reason.startswith("Part second: It works backwards.")


def test_tests_that_stop_at_a_verdict_do_not_make_sound_tasks_look_bad():
    """In such tests, one wrong answer must be made up for by more right ones among the others."""
    bank, count = bank_of(15), 1_500
    whole = sample(bank, count)[1]
    whole["a4"] = 1 - whole["a4"]
    selector = prepare_selector(bank, AssessmentSpec(id="test"))
    model = selector.plan.model
    answers = {id: np.full_like(each, NONE) for id, each in whole.items()}
    for batch in run_batches(selector, Recorded(model, whole, derive(0, np.arange(count)))):
        for at, task in enumerate(model.tasks):
            takers = batch.people[(batch.tasks == at).any(axis=1)]
            answers[task.id][takers] = whole[task.id][takers]
    assert kinds(find_faults(bank, answers)) == [("a4", FaultKind.WRONG_KEY)]


@pytest.mark.parametrize("count", [1, 3, 30])
def test_a_few_examinees_or_answers_raise_no_alarm(count):
    bank = bank_of()
    answers = sample(bank, count)[1]
    assert find_faults(bank, answers) == []
    assert find_faults(bank, {"a0": answers["a0"]}) == []
    assert find_faults(bank, {"a0": np.full((count, 1), NONE)}) == []


def test_a_model_that_is_cut_down_for_speed_says_much_the_same():
    skills = [{"id": "a"}, {"id": "b"}, {"id": "c", "usually_requires": ["a", "b"]}]
    bank = compiled(bank_of().bank.plain() | {"proficiencies": skills})
    whole, answers = bank.model(bank.tasks), sample(bank)[1]
    assert quick_model(whole, COUNT) is whole
    quick = quick_model(whole, 10**9)
    assert [len(each.proficiencies["c"].parents) for each in (whole, quick)] == [3, 2]
    exact, rough = (score(each, range(COUNT), answers).mastery["c"] for each in (whole, quick))
    assert abs(exact - rough).mean() < 0.05
