"""The hidden level that skills on starting values share."""

import numpy as np
import pytest

from itembank.bank.assembly import build_selector
from itembank.bank.compiler import compile_bank
from scoring.chance import derive
from scoring.design.examinees import Recorded
from scoring.design.simulation import run_batches
from scoring.network.belief import Belief, Observation
from tests.courses import course
from tests.helpers import compiled


def mastery(bank, **known):
    seen = [
        Observation((id,), np.arange(1), np.where(np.arange(2) == state, 0, -np.inf)[:, None])
        for id, state in known.items()
    ]
    belief = Belief.prior(bank.model([])).absorb(seen)
    return {id: belief.marginal(id)[0, -1] for id in bank.variables}


def skills(*each):
    return compiled(
        {"proficiencies": [{"id": id} | keys for id, keys in zip("abcd", each, strict=False)]}
    )


def test_a_flat_list_of_skills_is_even_and_correlates_as_stated():
    bank = skills({}, {})
    assert mastery(bank) == pytest.approx({"a": 0.5, "b": 0.5})
    assert mastery(bank, a=1)["b"] == pytest.approx(0.5 + np.arcsin(0.6) / np.pi, abs=0.01)


def test_later_stages_are_less_likely_in_whatever_unit():
    years, lessons = (skills(*({"stage": n * unit} for n in (5, 6, 8))) for unit in (1, 40))
    found = mastery(years)
    assert found["a"] > found["b"] > 0.5 > found["c"]
    assert mastery(lessons) == pytest.approx(found)
    assert mastery(years, c=1)["a"] > 0.9


def test_a_skill_without_a_stage_follows_its_strand_or_its_prerequisites():
    bank = skills({"stage": 8}, {"part_of": "a"}, {"stage": 2}, {"usually_requires": "c"})
    found = mastery(bank)
    assert bank.stages == {"a": 8, "b": 8, "c": 2}
    assert found["b"] == pytest.approx(found["a"], abs=0.02)
    assert found["c"] > found["d"] > found["b"]


def test_prerequisites_hold_at_every_level():
    bank = skills({}, {"requires": "a"}, {"usually_requires": ["a", "b"]})
    assert mastery(bank, a=0)["b"] == 0
    table = bank.proficiencies["c"].table[..., 1]
    assert table[:, 0, 0] == pytest.approx(table[:, 1, 1] / 4)


def test_skills_whose_author_said_how_they_are_related_have_no_level():
    assert skills({}, {"parents": "a"}).level is None
    assert skills({}, {"distribution": {"type": "table", "rows": [[0.2, 0.8]]}}).level is None


def test_a_strand_gets_no_verdict_and_ties_its_skills_closer():
    bank = compile_bank(course(skills=6, strands=2, stages=0))
    targets = build_selector(bank, bank.bank.assessments[0]).plan.targets.hypotheses
    assert [each.skills for each in targets] == [(f"s{n}",) for n in range(6)]
    bank = skills({}, {"part_of": "a"}, {"part_of": "a"}, {})
    before, after = mastery(bank), mastery(bank, b=1)
    assert after["c"] - before["c"] > after["d"] - before["d"] + 0.02


def test_a_strong_pupil_who_missed_one_early_strand_is_found_out():
    plain = course(skills=40, strands=0, stages=8).plain()
    for skill in plain["proficiencies"]:
        skill["part_of"] = f"chapter{skill['stage']:.0f}"
        skill.pop("usually_requires", None)
    plain["proficiencies"] += [{"id": f"chapter{n}"} for n in range(5, 13)]
    bank = compiled(plain)
    selector, missed = build_selector(bank, bank.bank.assessments[0]), bank.strands["chapter7"]
    answers = {id: np.array([[t.skills[0] not in missed]], int) for id, t in bank.tasks.items()}
    [test] = run_batches(selector, Recorded(selector.plan.model, answers, derive(0, 0)))
    mastered = {id: test.belief.marginal(id)[0, 1] > 0.5 for id in bank.skills if id[0] == "s"}
    assert [id for id, found in mastered.items() if not found] == missed
