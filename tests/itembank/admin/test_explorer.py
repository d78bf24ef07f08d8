"""Supposing a skill or an answer."""

import pytest

from itembank.authoring.storing import import_bank
from tests.courses import course
from tests.helpers import CASES, read_bank
from tests.itembank.admin.admin_forms import page_of


def test_setting_a_skill_or_an_answer_moves_the_rest(author):
    bank = import_bank(read_bank(CASES / "dental-hygienist/bank.yaml"))
    page = author.get(page_of(bank, "explore"), {"answer.medium.answer": "right"})
    assert page.context["diagram"].nodes[0].reading.after == pytest.approx(2 / 3)
    page = author.get(page_of(bank, "explore"), {"skill.skill": "expert"})
    assert [control[-1] for control in page.context["answer_controls"]] == ["60%", "80%", "95%"]


def test_a_course_is_explored_a_skill_at_a_time_and_its_level_can_be_supposed(author):
    source = course(skills=50, tasks_each=1, strands=0)
    address, focus = page_of(import_bank(source), "explore"), source.proficiencies[20]
    query = {"focus": focus.id, "skill.s49": "yes"}
    page = author.get(address, query).context
    drawn = {node.id for node in page["diagram"].nodes}
    assert {focus.id, *focus.prerequisites} <= drawn and len(drawn) < 8
    assert [control[0] for control in page["answer_controls"]] == ["answer.s20-0.answer"]
    (_, _, levels, *_), *_, supposed = page["skill_controls"]
    assert supposed[0] == "skill.s49" and page["mastered_now"] > page["mastered_before"]
    assert author.get(address, {"level": levels[0]}).context["mastered_now"] < 2
