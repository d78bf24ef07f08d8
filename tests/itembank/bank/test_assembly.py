"""What publishing works out for an assessment that leaves it unsaid."""

import json
from dataclasses import replace

import numpy as np
import pytest

from itembank.bank.assembly import prepare_selector, resolve_assessment
from itembank.releases.freezing import freeze_bank, freeze_resolved, thaw
from scoring.chance import derive
from scoring.selection.assembly import Strategy
from scoring.selection.state import StopReason
from tests.courses import course
from tests.helpers import CASES, compiled
from tests.scoring.selection.assessments import always_answering


def resolved(bank):
    return resolve_assessment(compiled(bank), bank.assessments[0])


def skills(targets):
    return [target.hypothesis.skills[0] for target in targets]


def test_a_whole_course_takes_thirty_tasks_in_a_chosen_order():
    found = resolved(course(20, 2, strands=4))
    assert (found.stop.max_tasks, found.strategy.places) == (30, True)
    assert skills(found.targets) == [f"s{n}" for n in range(20)] and not found.other_findings
    assert found.strategy.strands[1] == [1, 5, 9, 13, 17]
    assert found.strategy.stages[::5] == [5, 6, 7, 8]


@pytest.mark.parametrize(
    "keys",
    [
        {"skills": 6},
        {"stop": {"max_tasks": 80}},
        {"tutoring": True},
        {"targets": [{"hypothesis": f"s{n}>=yes"} for n in range(20)]},
    ],
)
def test_the_listed_order_is_kept_if_it_is_the_authors_or_there_is_room(keys):
    found = resolved(course(**{"skills": 20, "tasks_each": 2} | keys))
    assert not found.strategy.places
    assert {(each.min_tasks, each.descendants_count) for each in found.targets} == {(2, True)}


def test_a_test_on_one_chapter_targets_what_it_taps_and_reports_that_chapter():
    found = resolved(course(24, 2, strands=2, tasks=["s6-0", "s6-1", "s8-0"]))
    assert (skills(found.targets), skills(found.other_findings)) == (["s6", "s8"], ["s10"])


def test_a_strand_that_holds_the_whole_course_is_visited_by_its_parts():
    bank = course(20, 1, strands=2)
    first, second, *rest = bank.proficiencies
    parts = [each.model_copy(update={"part_of": "maths"}) for each in (first, second)]
    whole = first.model_copy(update={"id": "maths"})
    found = resolved(bank.with_(proficiencies=[whole, *parts, *rest]))
    assert found.strategy.strands == [list(range(0, 20, 2)), list(range(1, 20, 2))]


def test_only_adaptive_tests_on_starting_values_have_a_random_check():
    assert resolved(course(4, 2)).strategy.random_check_rate
    assert not resolved(course(4, 2, selection="in_order")).strategy.random_check_rate
    assert not resolved(
        compiled(CASES / "mixed-numbers" / "bank.yaml").bank
    ).strategy.random_check_rate


def test_a_verdict_on_starting_values_is_confirmed_before_the_test_ends():
    bank = course(1, 12, strands=0)
    selector = prepare_selector(compiled(bank), bank.assessments[0])
    test = always_answering(selector, 0)
    assert selector.plan.stop.max_tasks == 8 and test.stop[0] == StopReason.TARGETS_SETTLED
    assert test.probability[0, 0] < 1 / 19
    state = selector.start(derive(0, 0))
    state.asked[:], state.length[:] = 3, 3
    just_past = selector.plan.targets.tilted(state.belief, np.log([[10]]))
    decision = selector.decide(replace(state, belief=just_past))
    assert (decision.judgement.verdict[0, 0], decision.stop[0]) == (1, 0)


def test_a_release_keeps_its_strategy_and_an_older_one_keeps_the_listed_order():
    bank = course(12, 1)
    found = resolved(bank)
    texts = freeze_bank(bank), freeze_resolved(compiled(bank), found)
    assert thaw(*texts)[1].strategy.strands == found.strategy.strands != []
    older = json.loads(texts[1])
    del older["strategy"], older["targets"][0]["descendants_count"]
    _, thawed = thaw(texts[0], json.dumps(older))
    assert thawed.strategy == Strategy(False, [], [], random_check_rate=0, confirmation=1)
    assert thawed.targets[0].descendants_count
