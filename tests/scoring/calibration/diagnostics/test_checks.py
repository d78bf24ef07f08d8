import numpy as np
import pytest

from itembank.analysis.calibration.flagged_tasks import tasks_to_look_at
from itembank.bank.compiler import compile_bank
from tests.helpers import compiled
from tests.scoring.calibration.planted import GRADED
from tests.scoring.calibration.samples import (
    calibrated,
    gates,
    simulated,
)


def test_a_sound_bank_of_graded_tasks_raises_no_alarm():
    bank = compiled(GRADED)
    found = calibrated(bank, simulated(bank, 1_500), fit=True)
    assert tasks_to_look_at(found) == {}
    assert found.evaluation.m2.p > 0.01
    assert found.evaluation.checks.raw_scores.chi_squared.ppp > 0.025


def test_planted_faults_lead_the_report():
    bank, rng = gates("ab", 10), np.random.default_rng(0)
    answers = simulated(bank, 1_500)
    answers["a0"] = 1 - answers["a0"]
    answers["a1"] = np.ones_like(answers["a1"])
    answers["a2"] = np.where(rng.random((1_500, 1)) < 0.5, answers["a3"], answers["a2"])
    answers["a4"] = answers["a4"] * simulated(gates("ab", 11), 1_500)["b10"]
    found = calibrated(bank, answers, fit=True, prior_weight=5)
    reasons = {id: " ".join(each) for id, each in tasks_to_look_at(found).items()}
    assert list(reasons)[:2] == ["a0", "a1"]
    assert "backwards" in reasons["a0"]
    assert "got it right" in reasons["a1"]
    assert "need b too" in reasons["a4"]
    worst_pair = max(found.evaluation.checks.pairs, key=lambda each: each.z)
    assert worst_pair.about == ("a2", "a3")
    assert found.evaluation.m2.p < 1e-6


def test_person_fit_finds_those_who_answer_at_random():
    bank = gates("a", 30, 0.1, 0.1)
    answers, rng = simulated(bank, 500), np.random.default_rng(0)
    for states in answers.values():
        states[:10] = rng.integers(2, size=(10, 1))
    flagged = calibrated(bank, answers, fit=True).evaluation.checks.person_fit < 0.01
    assert flagged[:10].sum() >= 8
    assert flagged[10:].mean() < 0.015


def test_odds_ratios_across_booklets_are_those_of_the_plain_table():
    bank = gates("a", 6)
    answers = simulated(bank, 1_500)
    for at, states in enumerate(answers.values()):
        states[at % 3 :: 3] = -1
    found = calibrated(bank, answers, fit=True)
    checks, new = found.evaluation.checks, compile_bank(found.models[0].bank)
    assert len(checks.pairs) == 15
    for check in checks.pairs:
        a, b = (answers[id] for id in check.about)
        n = [[((a == i) & (b == j)).sum() + 0.5 for j in (0, 1)] for i in (0, 1)]
        assert check.observed == pytest.approx(n[0][0] * n[1][1] / n[0][1] / n[1][0], rel=1e-4)
        a, b = (new.tasks[id].fragment.outcomes for id in check.about)
        p = a.T * new.proficiencies["a"].table @ b
        assert check.expected == pytest.approx(p[0, 0] * p[1, 1] / p[0, 1] / p[1, 0], rel=0.04)
