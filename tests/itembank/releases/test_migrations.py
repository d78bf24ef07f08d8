"""Releases that earlier versions stored must open to exactly what those versions made of them."""

import json
from pathlib import Path

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from itembank.models import Release
from itembank.releases.opening import OpenRelease, frozen_bank, open_release
from itembank.releases.publishing import _learnt_release
from tests.helpers import assert_close, compiled
from tests.itembank.releases.described import described

# Releases of varied.yaml, some corrected, as 0.3.0 stored and opened them. Never regenerate it.
RECORDED = Path(__file__).with_name("opened-by-0.3.0.jsonl").read_text().splitlines()
# How 0.3.0 marked these. Better marking must be a setting that older releases do not have.
MARKS = [
    ("word", ["paris."], "right"),
    ("word", ["Paris!"], "wrong"),
    ("sum", ["2/4"], "right"),
    ("reduce", ["2/4"], "unsimplified"),
    ("expand", ["2(x+3)"], "right"),
    ("expand", ["2 x x + 6"], "wrong"),
    ("steps", ["0", "2", "1"], "partial"),
]


def upgraded(migration, contents):
    """Store each release as it would have been after that migration, and apply the later ones."""
    call_command("migrate", "itembank", migration, verbosity=0)
    state = MigrationLoader(connection).project_state(("itembank", migration))
    try:
        rows, ids = state.apps.get_model("itembank", "Release").objects, []
        for number, content in enumerate(contents):
            row = rows.create(
                number=number, task_count=1, is_fixed_form=False, marked_elsewhere=False
            )
            state.apps.get_model("itembank", "ReleaseContent").objects.create(
                release=row, **content | {"bank": json.dumps(content["bank"])}
            )
            ids.append(row.pk)
    finally:
        call_command("migrate", verbosity=0)
    return [Release.objects.get(pk=pk) for pk in ids]


@pytest.mark.django_db(transaction=True)
def test_releases_of_0_3_keep_every_table_target_and_setting():
    records = [json.loads(line) for line in RECORDED]
    releases = upgraded("0002_keep_matching_guesses", [each["stored"] for each in records])
    for release, record in zip(releases, records, strict=True):
        assert_close(described(open_release(release.pk)), record["opened"], 1e-15, record["name"])
        length = (release.most_tasks, release.minutes, release.has_set_length)
        assert length == tuple(record["length"].values())
        assert frozen_bank(release.pk).plain() == record["stored"]["bank"]
    tasks = open_release(releases[-1].pk).tasks
    assert [(id, typed, tasks[id].parts[0].question.mark(typed)) for id, typed, _ in MARKS] == MARKS

    # Given today's values, as learning would, they still mark and stop as they did.
    old, renewed = open_release(releases[-1].pk), _learnt_release(releases[-1], None)
    new = OpenRelease(renewed.content)
    assert [
        (id, typed, new.tasks[id].parts[0].question.mark(typed)) for id, typed, _ in MARKS
    ] == MARKS
    assert (new.selector.plan.stop, new.finding_labels) == (
        old.selector.plan.stop,
        old.finding_labels,
    )
    assert releases[-1].provisional


def matching(key, **more):
    question = {"type": "matching", "prompt": "Sort.", "items": list("uvwxyz"[: len(key)])}
    return {"observables": [{"parents": ["s"], "question": question | {"key": key}}]} | more


@pytest.mark.django_db(transaction=True)
def test_a_release_keeps_the_guess_with_which_a_sorting_question_was_published():
    repeating = ["odd", "even"] * 2
    tasks = [matching(repeating, id="sort"), matching(["one", "two", "three"], id="pair")]
    bank = {
        "format": 1,
        "id": "b",
        "proficiencies": [{"id": "s"}],
        "evidence_models": [matching(repeating, id="sorting")],
        "tasks": [*tasks, {"id": "inherits", "evidence_model": "sorting"}],
        "assessments": [{"id": "test"}],
    }

    def guesses(tasks):
        return [task.distributions["answer"].guess for task in tasks.values()]

    [release] = upgraded("0001_initial", [{"bank": bank}])
    assert guesses(compiled(bank).tasks) == pytest.approx([1 / 16, 1 / 6, 1 / 16])
    assert guesses(open_release(release.pk).tasks) == pytest.approx([1 / 2, 1 / 6, 1 / 2])
