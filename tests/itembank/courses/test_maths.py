"""Check one strand with `-k algebra/`, and one topic with `-k algebra/1_exponents`."""

import pytest

from benchmarks.courses import standards
from benchmarks.harness import Unavailable
from itembank.bank.checks import check_bank
from itembank.bank.templates import with_generated_tasks
from itembank.courses import maths_bank, maths_topics
from itembank.problems import BadInput
from tests.itembank.courses.checking import bank_faults, solvers_of


@pytest.mark.parametrize("topic", maths_topics())
def test_every_task_is_right(topic):
    try:
        compiled = check_bank(with_generated_tasks(maths_bank(topic)))
    except BadInput as error:
        faults = [str(error)]
    else:
        faults = list(bank_faults(compiled, solvers_of(topic.partition("/")[0])))
    if faults:
        pytest.fail("\n".join(faults), pytrace=False)


def test_the_topics_make_one_course():
    bank = maths_bank()
    check_bank(bank.with_(assessments=[]))
    skills = {each.id: each for each in bank.proficiencies if each.part_of}
    assert len(skills) >= 120 and len({each.label for each in skills.values()}) == len(skills)
    assert {each.stage for each in skills.values()} == {4, 5, 6, 7, 8}
    for each in skills.values():
        assert all(skills[id].stage <= each.stage for id in each.prerequisites), each.id
    for topic in maths_topics():
        assert maths_bank(topic).proficiencies[0].id == topic.partition("/")[0]


def test_a_strand_lists_each_skill_after_those_that_it_needs():
    skills = {each.id: each for each in maths_bank().proficiencies if each.part_of}
    order = list(skills)
    for each in skills.values():
        own = [id for id in each.prerequisites if skills[id].part_of == each.part_of]
        assert all(order.index(id) < order.index(each.id) for id in own), each.id


def test_every_standard_is_in_the_coherence_map():
    try:
        known = {each.id for each in standards("all")}
    except Unavailable as reason:
        pytest.skip(str(reason))
    known |= {id.rpartition(".")[0] for id in known if id[-1].isalpha()}
    codes = {each.standard for each in maths_bank().proficiencies if each.standard}
    assert not {code for code in codes if not known & {code, code.rstrip(".abcde")}}
