"""Tasks that were chosen by a pupil's record are judged with that record in mind."""

import numpy as np
import pytest
from scipy.special import logit

from itembank.analysis.calibration.options import Options
from itembank.analysis.calibration.run import calibrate
from itembank.analysis.faults import find_faults
from itembank.analysis.learning import learn
from itembank.bank.compiler import compile_bank
from itembank.bank.editing import with_learnt
from itembank.bank.parameters import BankCandidate
from itembank.formats.responses.reader import Responses
from scoring.arrays import NONE
from scoring.network.answers import starting_beliefs
from scoring.network.belief import Belief
from tests.helpers import compiled

SKILLS, PUPILS, KINDS = 4, 1500, ("easy", "hard")
BANK = compiled(
    {
        "proficiencies": [{"id": f"s{n}"} for n in range(SKILLS)],
        "tasks": [
            {"id": f"{kind}{n}-{copy}", "observables": [{"parents": [f"s{n}"], "difficulty": kind}]}
            for n in range(SKILLS)
            for kind in KINDS
            for copy in range(2)
        ],
    }
)


@pytest.fixture(scope="module")
def term():
    """The bank's values are true. Each pupil has answered three questions on each skill before,
    and now gets one: a hard one if most of those were right, and otherwise an easy one.
    """
    rng, answers, starts = np.random.default_rng(0), {}, {}
    profiles = Belief.prior(BANK.model([])).sample(PUPILS, rng)[0]
    for n in range(SKILLS):
        chances, states = np.array([0.25, 0.75]), profiles[:, n]
        right = rng.binomial(3, chances[states])[:, None]
        starts[f"s{n}"] = right * np.log(chances) + (3 - right) * np.log(1 - chances)
        copies = rng.integers(2, size=PUPILS)
        for kind, copy in np.ndindex(2, 2):
            id = f"{KINDS[kind]}{n}-{copy}"
            scores = rng.random(PUPILS) < BANK.fragments[id].outcomes[states, 1]
            is_given = ((right[:, 0] >= 2) == kind) & (copies == copy)
            answers[id] = np.where(is_given, scores, NONE)[:, None]
    return answers, starts


def errors(bank):
    """How much too easy the easy tasks and the hard ones are taken to be, in mean log odds."""
    found, true = (
        logit([each.fragments[id].outcomes[:, 1] for id in BANK.tasks]) for each in (bank, BANK)
    )
    return (found - true).reshape(SKILLS, 2, -1).mean(axis=(0, 2))


def by_learning(answers, starts):
    values = learn(BANK, answers, np.zeros(PUPILS, int), starts=starts).values
    return compile_bank(with_learnt(BANK.bank, values))


def by_em(answers, starts):
    responses = Responses(list(map(str, range(PUPILS))), answers, adaptive=True, starts=starts)
    options = Options.checked({"prior_weight": 20, "starts": 1})
    found = calibrate([(BankCandidate.of("bank", BANK), responses)], options)
    return compile_bank(found.models[0].bank)


@pytest.mark.parametrize("fit", [by_learning, by_em])
def test_hard_tasks_that_go_to_strong_pupils_are_not_taken_for_easy(term, fit):
    answers, starts = term
    easy, hard = errors(fit(answers, {}))
    assert easy < -0.3 and hard > 0.3
    assert errors(fit(answers, starts)) == pytest.approx([0, 0], abs=0.15)


def test_what_the_record_says_of_a_skill_is_not_learnt_a_second_time():
    """Teaching has made everyone likelier to have s0, and they answer just as that predicts."""
    rng, model = np.random.default_rng(0), BANK.model([])
    starts = {"s0": np.tile([-3.0, 0.0], (PUPILS, 1))}
    profiles = starting_beliefs(model, starts, np.arange(1)).sample(PUPILS, rng)[0]
    answers = {
        id: (rng.random(PUPILS) < task.outcomes[profiles[:, int(task.skills[0][1:])], 1])[:, None]
        * 1
        for id, task in BANK.fragments.items()
    }
    heeded, ignored = (
        Belief.prior(by_learning(answers, each).model([])).marginal("s0")[0, 1]
        for each in (starts, {})
    )
    assert heeded == pytest.approx(0.5, abs=0.08) and ignored > 0.65


def test_the_record_tells_who_is_strong_when_a_check_is_too_short_to(term):
    answers, starts = term
    spoilt = answers | {
        "hard0-0": np.where(answers["hard0-0"] == NONE, NONE, 1 - answers["hard0-0"])
    }
    assert find_faults(BANK, answers) and not find_faults(BANK, answers, {}, starts)
    assert [each.task for each in find_faults(BANK, spoilt, {}, starts)] == ["hard0-0"]
