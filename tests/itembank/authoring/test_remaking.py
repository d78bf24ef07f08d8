"""A template's tasks follow it when it changes."""

import json

import pytest

from itembank.authoring.importing import propose
from itembank.bank.templates import with_generated_tasks
from tests.helpers import read_bank

PRODUCT = {"type": "number", "prompt": "[[a]] × [[b]]", "key": "[[a + b]]"}
VARIABLES = ["a in 3..5", "b in 6..7"]


def family(question, variables=VARIABLES):
    task = {"observables": [{"parents": ["s"], "question": question}]}
    model = {"id": "times", "template": {"count": 5, "variables": variables, "task": task}}
    return read_bank({"proficiencies": [{"id": "s"}], "task_models": [model]})


def uploaded(bank, question, variables=VARIABLES):
    """The bank's own file, with only its template changed."""
    content = bank.plain() | {"task_models": family(question, variables).plain()["task_models"]}
    return propose(bank, [("bank.json", json.dumps(content).encode())])


def with_first(bank, **changes):
    content = bank.plain()
    content["tasks"][0]["observables"][0]["question"] |= changes
    return read_bank(content)


def keys(bank):
    return {(q := task.observables[0].question).prompt: q.key for task in bank.tasks}


@pytest.mark.parametrize(("key", "formula"), [("[[a * b]]", "c = a + b"), ("[[c]]", "c = a * b")])
def test_tasks_get_the_new_key_and_keep_their_ids_and_other_edits(key, formula):
    bank = family(PRODUCT | {"key": "[[c]]"}, [*VARIABLES, "c = a + b"])
    bank = with_first(bank, feedback="By hand.")
    proposal = uploaded(bank, PRODUCT | {"key": key}, [*VARIABLES, formula])
    assert keys(proposal.bank) == keys(family(PRODUCT | {"key": "[[a * b]]"}))
    assert [task.id for task in proposal.bank.tasks] == [task.id for task in bank.tasks]
    assert proposal.bank.tasks[0].observables[0].question.feedback == "By hand."
    assert "follow its new template: 5" in proposal.notes[0]


def test_calibrated_values_outlast_new_wording_but_not_a_new_key():
    content, table = family(PRODUCT).plain(), {"type": "table", "rows": [[0.9, 0.1], [0.2, 0.8]]}
    content["tasks"][0]["observables"][0]["distribution"] = table
    proposal = uploaded(read_bank(content), PRODUCT | {"prompt": PRODUCT["prompt"] + " Think."})
    assert proposal.bank.tasks[0].observables[0].distribution and not proposal.lost
    proposal = uploaded(read_bank(content), PRODUCT | {"key": "[[a * b]]"})
    assert not proposal.bank.tasks[0].observables[0].distribution
    assert "back to starting values" in proposal.lost[-1]


def test_a_mended_task_is_not_made_a_second_time():
    content = uploaded(family(PRODUCT), PRODUCT | {"key": "[[a * b]]"}).bank.plain()
    content["task_models"][0]["template"]["count"] = 6
    assert len(keys(with_generated_tasks(read_bank(content), top_up=True))) == 6


@pytest.mark.parametrize(
    ("change", "status"), [({"key": "[[a * b]]"}, "retired"), ({"feedback": "Add."}, "active")]
)
def test_a_task_reworded_by_hand_is_retired_if_the_key_changes(change, status, monkeypatch):
    monkeypatch.setattr("itembank.authoring.remaking.MOST_FAILED_DRAWS", 20)
    bank = with_first(family(PRODUCT), prompt="8 × 9")
    first, *others = uploaded(bank, PRODUCT | change).bank.tasks
    assert first == bank.tasks[0].model_copy(update={"status": status})
    assert {task.status for task in others} == {"active"}


def test_a_task_as_0_3_worded_it_gets_the_new_key():
    question, variables = PRODUCT | {"prompt": "$[[a]] + [[b]]$"}, ["a in 3..9", "b = -2"]
    bank = family(question | {"key": "[[a - b]]"}, variables)
    a = int(bank.tasks[0].observables[0].question.key) - 2
    bank = with_first(bank, prompt=f"${a} + -2$")
    assert keys(uploaded(bank, question, variables).bank)[f"${a} + -2$"] == str(a - 2)
