import json
from itertools import combinations
from random import Random

import numpy as np
import pytest

from itembank.bank import width
from itembank.bank.assembly import resolve_assessment
from itembank.bank.checks import check_bank
from itembank.bank.compiler import untapped_strands
from itembank.bank.learnt import subject_of
from itembank.bank.schema import Bank, TaskSpec
from itembank.bank.variables import Learnt, ProficiencySpec
from itembank.problems import BadInput
from itembank.releases.freezing import freeze_bank, freeze_resolved, thaw
from scoring.network import narrowing
from scoring.network.belief import Belief
from scoring.network.model import LEVEL
from tests.courses import course
from tests.helpers import compiled

GATE = {"type": "gate", "guess": 0.2, "slip": 0.1}


def task(id, *skills, **keys):
    return {"id": id, "observables": [{"parents": list(skills)} | keys]}


def tangle(count, key="usually_requires", tasks=(), **more):
    """Each skill builds on three others from anywhere before it."""
    rng = Random(0)
    skills = [
        {"id": f"s{n}", "stage": 4 * n // count}
        | ({key: [f"s{p}" for p in rng.sample(range(n), min(n, 3))]} if n else {})
        for n in range(count)
    ]
    own = [task(f"t{n}", f"s{n}") for n in range(count)]
    bank = {"format": 1, "id": "tangle", "proficiencies": skills, "tasks": [*own, *tasks]}
    return Bank.checked(bank | {"assessments": [{"id": "test"}]} | more)


def pairs(count, number, **keys):
    chosen = Random(1).sample(list(combinations(range(count), 2)), number)
    return [task(f"p{a}-{b}", f"s{a}", f"s{b}", **keys) for a, b in chosen]


def prior(bank):
    belief = Belief.prior(bank.model([]))
    return np.array([belief.marginal(id)[0, 1] for id in bank.variables])


def cells(bank):
    return bank.model(bank.tasks).tree.core_cells


@pytest.fixture
def unnarrowed(monkeypatch):
    def compile(bank):
        with monkeypatch.context() as patch:
            patch.setattr(width, "_narrowed", lambda *_: narrowing.Narrowed())
            patch.setattr(width, "_MOST_STARTING_ROWS", np.inf)
            return compiled(bank)

    return compile


def test_a_narrow_model_is_left_exactly_as_it_is(unnarrowed):
    bank, exact = compiled(tangle(12)), unnarrowed(tangle(12))
    assert bank.narrowing == narrowing.Account()
    assert bank.distributions == exact.distributions


def test_a_narrowed_model_is_quick_and_keeps_each_skills_chance(unnarrowed):
    bank, exact = compiled(tangle(40)), unnarrowed(tangle(40))
    assert cells(bank) <= narrowing.QUICK_CELLS < cells(exact)
    assert prior(bank) == pytest.approx(prior(exact), abs=0.02)
    assert bank.narrowing.skills and 0.8 < bank.narrowing.information_kept < 1
    for id, lost in bank.narrowing.skills.items():
        kept = bank.proficiencies[id].family[:-1]
        assert sorted([*kept, *lost.parents]) == sorted([LEVEL, *bank.skills[id].all_parents])


def test_the_same_bank_is_narrowed_alike_and_only_once():
    width._narrow.cache_clear()
    first = compiled(tangle(40))
    compiled(tangle(40, tasks=[task("new", "s3")]))
    assert width._narrow.cache_info().misses == 1
    width._narrow.cache_clear()
    assert compiled(tangle(40)).distributions == first.distributions


def test_learning_changes_tables_but_not_which_arcs_are_kept():
    bank = tangle(40)
    skills = [
        each.model_copy(
            update={"learnt": Learnt(answers=9, subject=subject_of(each), easiness=2, sharpness=1)}
        )
        for each in bank.proficiencies
    ]
    before, after = compiled(bank), compiled(bank.with_(proficiencies=skills))
    assert after.narrowing == before.narrowing
    assert (prior(after) > prior(before) + 0.05).all()


def test_hard_prerequisites_hold_for_as_long_as_the_model_compiles():
    bank = compiled(tangle(45, "requires"))
    assert bank.narrowing.skills and not any(each.firm for each in bank.narrowing.skills.values())
    profiles = Belief.prior(bank.model([])).sample(2000, np.random.default_rng(0))[0]
    for at, skill in enumerate(bank.skills.values()):
        for id in skill.requires or []:
            assert (profiles[:, at] <= profiles[:, int(id[1:])]).all()


def test_hard_prerequisites_go_when_nothing_else_will_do():
    bank = compiled(tangle(130, "requires"))
    assert cells(bank) <= narrowing.QUICK_CELLS
    assert any(each.firm for each in bank.narrowing.skills.values())


def with_capstone(count, **keys):
    skills = [{"id": f"s{n}", "stage": 1} for n in range(count)]
    skills.append({"id": "top", "stage": 2} | keys)
    return {"proficiencies": skills, "tasks": [task("t", "top")]}


@pytest.mark.parametrize("key", ["requires", "usually_requires"])
def test_a_skill_may_have_25_prerequisites(key):
    bank = compiled(with_capstone(25, **{key: [f"s{n}" for n in range(25)]}))
    assert cells(bank) <= narrowing.QUICK_CELLS
    assert bank.narrowing.skills["top"].parents
    assert 0.01 < prior(bank)[-1] < prior(bank)[0]


def test_grouping_many_prerequisites_does_not_change_a_skills_table(unnarrowed):
    ids = [f"s{n}" for n in range(9)]
    source = with_capstone(9, requires=ids[:3], usually_requires=ids[3:])
    grouped, exact = (each(source).proficiencies["top"] for each in (compiled, unnarrowed))
    assert grouped.family == exact.family
    assert grouped.table == pytest.approx(exact.table)


def test_tasks_that_join_a_course_too_widely_count_towards_fewer_skills():
    source = tangle(30, tasks=pairs(30, 120))
    bank = check_bank(source)
    assert cells(bank) <= narrowing.QUICK_CELLS and bank.narrowing.tasks
    for id, lost in bank.narrowing.tasks.items():
        narrowed = bank.tasks[id]
        assert sorted([*narrowed.fragment.skills, *lost.parents]) == sorted(narrowed.skills)
        without, mastered = narrowed.fragment.outcomes[:, 1]
        assert mastered > without

    frozen = freeze_resolved(bank, resolve_assessment(bank, source.assessments[0]))
    thawed, _ = thaw(freeze_bank(source), frozen)
    assert prior(thawed) == pytest.approx(prior(bank))
    for id, fragment in bank.fragments.items():
        assert thawed.fragments[id].outcomes == pytest.approx(fragment.outcomes)


def test_a_narrowed_testlet_keeps_its_context_and_the_chance_of_each_answer(unnarrowed):
    def testlet(pair):
        first, second = pair["observables"][0]["parents"]
        parts = [
            {"id": "a", "parents": ["story", first]},
            {"id": "b", "parents": [second, "story"]},
        ]
        return {"id": pair["id"], "locals": [{"id": "story"}], "observables": parts}

    source = tangle(30, tasks=map(testlet, pairs(30, 150)))
    bank, exact = compiled(source), unnarrowed(source)
    id = next(iter(bank.narrowing.tasks))
    near, true = (Belief.prior(b.model([id])).prediction(b.fragments[id]) for b in (bank, exact))
    assert near == pytest.approx(true, abs=0.02)


def test_tables_are_kept_whole_if_each_assessment_compiles_by_itself():
    joining = pairs(40, 300, distribution=GATE)
    forms = [{"id": f"form{n}", "tasks": [t["id"] for t in joining[n::8]]} for n in range(8)]
    assert not check_bank(tangle(40, tasks=joining, assessments=forms)).narrowing.tasks


@pytest.mark.parametrize(("count", "states"), [(10, None), (15, (7, 3)), (22, (7, 1))])
def test_a_dense_q_matrix_keeps_its_tasks_and_coarsens_the_level(count, states):
    skills = [{"id": f"s{n}"} for n in range(count)]
    bank = compiled({"proficiencies": skills, "tasks": pairs(count, count * (count - 1) // 2)})
    assert not bank.narrowing.tasks and bank.narrowing.level_states == states
    assert prior(bank) == pytest.approx(0.5, abs=0.01)
    assert (bank.level is None) == (count == 22)


def test_only_a_task_that_is_itself_too_wide_is_refused():
    parts = [{"id": f"part{n}", "parents": [f"s{n}"]} for n in range(25)]
    with pytest.raises(BadInput, match=r"fewer parents: huge$"):
        check_bank(tangle(40, tasks=[{"id": "huge", "observables": parts}]))


def test_a_strand_that_is_a_target_keeps_its_skills():
    bank = compiled(course(skills=60, tasks_each=1, targets=[{"hypothesis": "strand0>=yes"}]))
    assert any("strand1" in each.parents for each in bank.narrowing.skills.values())
    assert all("strand0" in bank.proficiencies[id].family for id in bank.strands["strand0"])


def test_a_strand_that_narrowing_takes_out_of_its_tasks_keeps_its_verdict():
    source = tangle(30, tasks=pairs(30, 120))
    wholes = [ProficiencySpec(id=f"strand{n}", stage=0) for n in range(16)]
    skills = [
        s.model_copy(update={"part_of": f"strand{n % 16}"})
        for n, s in enumerate(source.proficiencies)
    ]
    joined = [task(f"j{n}", f"strand{n}", f"s{29 - n}", f"s{14 - n}") for n in range(15)]
    source = source.with_(
        proficiencies=wholes + skills, tasks=[*source.tasks, *map(TaskSpec.checked, joined)]
    )
    bank = compiled(source)
    untapped = untapped_strands(source.proficiencies, bank.fragments.values())
    assert bank.summaries == {"strand15"} < untapped

    frozen = json.loads(freeze_resolved(bank, resolve_assessment(bank, source.assessments[0])))
    assert thaw(freeze_bank(source), json.dumps(frozen))[0].summaries == {"strand15"}
    del frozen["summaries"]  # A release that did not store them reports as it always has.
    assert thaw(freeze_bank(source), json.dumps(frozen))[0].summaries == untapped


def test_scales_are_not_cut_off_from_the_one_that_they_are_part_of():
    scale = {"scale": {"low": -4, "high": 4, "cells": 80}}
    parts = [{"id": f"s{n}", "part_of": "whole"} | scale for n in range(6)]
    bank = compiled({"proficiencies": [{"id": "whole"} | scale, *parts]})
    assert not bank.narrowing.skills and cells(bank) > narrowing.QUICK_CELLS
