"""Filling in the admin's forms, by posting them as a browser would."""

import pytest

from itembank.authoring.comparing import compare
from itembank.authoring.storing import import_bank, load_bank
from itembank.models import (
    Assessment,
    EvidenceModel,
    ItemBank,
    Proficiency,
    Release,
    Task,
    TaskModel,
)
from tests.cat_app.school import EVERYTHING, Pupil, assigned, text
from tests.helpers import CASES, ROOT, read_bank
from tests.itembank.admin.admin_forms import FormValues, page_of, saved, submit


@pytest.mark.parametrize(
    "path",
    [
        EVERYTHING,
        ROOT / "tests/sequences.yaml",
        *(CASES / name / "bank.yaml" for name in ("every-kind", "story-problem", "ability-scale")),
    ],
    ids=["everything", "sequences", "every-kind", "story-problem", "ability-scale"],
)
def test_saving_any_form_untouched_loses_nothing_and_none_asks_for_json(author, path):
    bank = import_bank(read_bank(path))
    before = load_bank(bank)
    for model in (Proficiency, TaskModel, EvidenceModel, Task, Assessment):
        for row in model.objects.all()[:9]:
            values = FormValues(author.get(page_of(row)).content.decode()).values
            assert not [
                v for each in values.values() for v in each if v.startswith(('{"', '["', "null"))
            ]
            saved(author.post(page_of(row), values))
    assert not compare(before, load_bank(bank))
    assert load_bank(bank) == before


def test_editing_one_input_keeps_the_rest_of_a_question(author):
    bank = import_bank(read_bank(EVERYTHING))
    before = load_bank(bank)
    for task in Task.objects.all():
        saved(submit(author, page_of(task), {"observables-0-question-solution": "New."}))
    for old, new in zip(before.tasks, load_bank(bank).tasks, strict=True):
        assert new.observables[0].question == old.observables[0].question.model_copy(
            update={"solution": "New."}
        )


def test_a_test_is_made_from_nothing_in_the_admin_and_taken(author, teacher):
    saved(submit(author, "/admin/itembank/itembank/add/", {"key": "mine"}))
    bank = ItemBank.objects.get()
    add_skill = f"/admin/itembank/proficiency/add/?model={bank.proficiency_model_id}"
    saved(submit(author, add_skill, {"key": "times", "claims-0": "yes", "claims-1": "Multiplies."}))
    saved(submit(author, add_skill, {"key": "powers", "requires": "times"}))
    gate = {
        "distribution-type": "gate",
        "distribution-guess": "0.2",
        "distribution-slip": "0.1",
        "parents": "powers",
    }
    saved(
        submit(
            author,
            "/admin/itembank/evidencemodel/add/",
            {"key": "shared"} | {f"observables-0-{k}": v for k, v in gate.items()},
        )
    )
    question = {"type": "choice", "prompt": "$2^3$?", "options-0": ["6", "8"], "key": "8"}
    task = {"key": "cube", "evidence_model": EvidenceModel.objects.get().pk}
    saved(
        submit(
            author,
            "/admin/itembank/task/add/",
            task | {f"observables-0-question-{k}": v for k, v in question.items()},
        )
    )
    template = {
        "count": "10",
        "variables": "a in 2..9\r\nb in 2..9",
        "parents": "times",
        "question-type": "number",
    }
    template |= {"question-prompt": "[[a]] × [[b]]", "question-key": "[[a * b]]"}
    saved(
        submit(
            author,
            "/admin/itembank/taskmodel/add/",
            {"key": "tables"} | {f"template-{k}": v for k, v in template.items()},
        )
    )
    saved(submit(author, "/admin/itembank/assessment/add/", {"key": "quiz", "stop-max_tasks": "5"}))
    address = page_of(Assessment.objects.get(), "publish")
    assert "Only 1 of the tasks bear on it" in text(author.get(address))
    author.post(address)
    assert Task.objects.count() == 11
    assert (
        Pupil(assigned(teacher, Release.objects.get()))
        .start()
        .finish()
        .attempt.result["verdict"][0]
        == 1
    )
