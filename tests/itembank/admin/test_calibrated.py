"""Editing, in the admin, the skills or key that calibrated values were made for."""

import json

import pytest

from itembank.authoring.importing import propose
from itembank.authoring.storing import import_bank, load_bank
from itembank.bank.compiler import compile_bank
from itembank.models import EvidenceModel, Proficiency, Task
from tests.cat_app.school import text
from tests.helpers import read_bank
from tests.itembank.admin.admin_forms import FormValues, page_of, saved, submit

GATE = {"type": "gate", "guess": 0.11, "slip": 0.07}
CALIBRATED = {
    "proficiencies": [
        {"id": "a"},
        {"id": "b"},
        {"id": "c", "usually_requires": "a", "distribution": GATE},
    ],
    "evidence_models": [
        {"id": "on_a", "observables": [{"parents": "a", "distribution": GATE}]},
        {"id": "on_any", "observables": [{"distribution": GATE}]},
    ],
    "tasks": [
        {"id": "own", "observables": [{"parents": "a", "distribution": GATE}]},
        {"id": "shares", "evidence_model": "on_a", "observables": [{"name": "Sum"}]},
        {
            "id": "refitted",
            "evidence_model": "on_a",
            "observables": [{"distribution": GATE | {"guess": 0.3}}],
        },
        {"id": "general", "evidence_model": "on_any", "observables": [{"parents": "a"}]},
    ],
}
TO_B = {"observables-0-parents": "b"}


def with_own_values(bank):
    found = compile_bank(load_bank(bank))
    specs = found.skills | {id: task.parts[0].spec for id, task in found.tasks.items()}
    return {id for id, spec in specs.items() if spec.distribution}


@pytest.mark.parametrize(
    ("model", "key", "changes", "lost"),
    [
        (Task, "own", TO_B, {"own"}),
        (Task, "shares", TO_B, {"shares"}),
        (EvidenceModel, "on_a", TO_B, {"shares", "refitted"}),
        (Proficiency, "c", {"usually_requires": "b"}, {"c"}),
    ],
)
def test_a_table_for_other_skills_goes_once_the_author_agrees(author, model, key, changes, lost):
    bank = import_bank(read_bank(CALIBRATED))
    before, calibrated = load_bank(bank), with_own_values(bank)
    address = page_of(model.objects.get(key=key))
    asked = submit(author, address, changes)
    assert "goes back to starting values" in text(asked) and 'name="start_again"' in text(asked)
    assert load_bank(bank) == before
    saved(author.post(address, FormValues(asked.content.decode()).values | {"start_again": "on"}))
    assert with_own_values(bank) == calibrated - lost
    after = compile_bank(load_bank(bank))
    for id in lost:
        assert (after.skills.get(id) or after.tasks[id].parts[0].spec).all_parents == ["b"]


@pytest.mark.parametrize(
    ("key", "changes"),
    [("own", TO_B | {"observables-0-distribution-guess": "0.2"}), ("general", TO_B)],
)
def test_a_table_that_is_meant_for_the_new_skills_stays(author, key, changes):
    bank = import_bank(read_bank(CALIBRATED))
    saved(submit(author, page_of(Task.objects.get(key=key)), changes))
    assert key in with_own_values(bank)


@pytest.mark.parametrize(
    ("model", "key", "field"),
    [
        (Task, "own", "observables-0-parents"),
        (EvidenceModel, "on_a", "observables-0-parents"),
        (Proficiency, "c", "usually_requires"),
    ],
)
def test_a_mistyped_skill_is_named_before_any_values_are_at_stake(author, model, key, field):
    bank = import_bank(read_bank(CALIBRATED))
    before = load_bank(bank)
    refused = text(submit(author, page_of(model.objects.get(key=key)), {field: "bb"}))
    assert "unknown parent" in refused and "back to starting values" not in refused
    assert load_bank(bank) == before


@pytest.mark.parametrize(
    ("distribution", "asks"),
    [
        (GATE, False),
        ({"type": "logistic", "slope": 1.3}, False),
        ({"type": "logistic", "slope": [1.3, 0.4]}, True),
        ({"type": "normal", "weights": [1.3, 0.4]}, True),
        ({"type": "table", "rows": [[0.9, 0.1], [0.7, 0.3], [0.5, 0.5], [0.1, 0.9]]}, True),
    ],
)
def test_reordered_skills_cost_only_values_that_follow_their_order(author, distribution, asks):
    skill = {"id": "c", "usually_requires": ["a", "b"], "distribution": distribution}
    task = {"id": "t", "observables": [{"parents": ["a", "b"], "distribution": distribution}]}
    skills = [{"id": "a"}, {"id": "b"}, skill]
    bank = import_bank(read_bank({"proficiencies": skills, "tasks": [task]}))
    for row, field in [
        (Task.objects.get(), "observables-0-parents"),
        (Proficiency.objects.get(key="c"), "usually_requires"),
    ]:
        response = submit(author, page_of(row), {field: "b\na"})
        if asks:
            assert 'name="start_again"' in text(response)
        else:
            saved(response)
    assert with_own_values(bank) == {"c", "t"}
    assert load_bank(bank).tasks[0].observables[0].parents == (["a", "b"] if asks else ["b", "a"])


def keyed(key, distribution=GATE):
    question = {"type": "number", "prompt": "What is $2 + 2$?", "key": key}
    part = {"parents": "a", "question": question, "distribution": distribution}
    tasks = [{"id": "t", "observables": [part | {"learnt": {"answers": 600}}]}]
    return read_bank({"proficiencies": [{"id": "a"}], "tasks": tasks})


def test_a_new_key_starts_again_once_the_author_agrees_but_new_feedback_does_not(author):
    bank = import_bank(keyed("5"))
    address = page_of(Task.objects.get())
    saved(submit(author, address, {"observables-0-question-feedback": "Count on."}))
    asked = submit(author, address, {"observables-0-question-key": "4"})
    assert "its options or key changed" in text(asked) and with_own_values(bank) == {"t"}
    saved(author.post(address, FormValues(asked.content.decode()).values | {"start_again": "on"}))
    [part] = load_bank(bank).tasks[0].observables
    assert (part.question.key, part.distribution, part.learnt) == ("4", None, None)


@pytest.mark.parametrize(("distribution", "stays"), [(GATE, False), (GATE | {"slip": 0.2}, True)])
def test_a_bank_file_with_a_new_key_keeps_only_new_values(distribution, stays):
    file = json.dumps(keyed("4", distribution).plain()).encode()
    proposal = propose(keyed("5"), [("bank.json", file)])
    assert bool(proposal.bank.tasks[0].observables[0].distribution) is stays
