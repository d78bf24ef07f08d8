"""A release keeps the marking that it was published with."""

import json

import pytest

from itembank.models import ReleaseContent
from itembank.releases.opening import frozen_bank, open_release
from itembank.releases.publishing import corrected_release, publish, save_release
from tests.cat_app.school import published
from tests.itembank.questions.test_marks import mark_of
from tests.itembank.releases.changed_defaults import restart

pytestmark = pytest.mark.django_db

# Each question, an answer, and its marks in 0.3 and now.
CHANGED = [
    ("expression", "Factorise $y^2-6y-7$", "(y+1)(y-7)", "y^2-6y-7", "right", "wrong"),
    ("expression", "Solve $2x+1=11$", "x=5", "5", "wrong", "right"),
    ("expression", "Find it.", "y=6/x", "xy=6", "wrong", "right"),
    ("expression", "Find it.", "6.6*10^(-34)/(2pi)", "0", "right", "wrong"),
    ("expression", "Find it.", "51/1000", "5.1e-2", "wrong", "right"),
    ("expression", "Find it.", "(2,3)", "2.3", "right", "again"),
    ("number", r"Simplify $\frac{6}{8}$", "3/4", "6/8", "right", "wrong"),
    ("text", "Which city?", "Paris", "Paris!", "wrong", "right"),
]


def bank_of(questions, **task):
    tasks = [
        {"id": f"t{at}", "observables": [{"parents": "s", "question": question}]} | task
        for at, question in enumerate(questions)
    ]
    return {"proficiencies": [{"id": "s"}], "tasks": tasks, "assessments": [{"id": "test"}]}


def marks(release, answers):
    tasks = open_release(release.pk).tasks.values()
    pairs = zip(tasks, answers, strict=True)
    return [mark_of(task.parts[0].question, typed) for task, typed in pairs]


def test_a_release_of_0_3_marks_as_it_did_until_it_is_published_again():
    questions = [dict(zip(["type", "prompt", "key"], row, strict=False)) for row in CHANGED]
    release = published(bank_of(questions))
    *_, answers, before, now = zip(*CHANGED, strict=True)
    resolved = json.loads(release.content.resolved)
    del resolved["marking"]  # As the migration leaves it.
    ReleaseContent.objects.update(resolved=json.dumps(resolved))
    restart()
    assert marks(release, answers) == list(before)
    corrected = corrected_release(release, frozen_bank(release.pk), voided=["t7"])
    save_release(corrected)
    assert marks(corrected, answers) == list(before)
    assert marks(publish(release.assessment), answers) == list(now)


def test_the_stimulus_is_part_of_the_question():
    question = {"type": "expression", "prompt": "Now do as it says.", "key": "3x+12"}
    release = published(bank_of([question] * 2, stimulus="Multiplica: $3(x+4)$"))
    assert marks(release, ["3(x+4)", "12+3x"]) == ["wrong", "right"]


def test_a_corrected_key_has_its_own_form():
    question = {"type": "expression", "prompt": "Rewrite $x^2-1$.", "key": "(x-1)^2"}
    release = published(bank_of([question] * 3))
    written = frozen_bank(release.pk)
    mended = type(written).checked(
        json.loads(json.dumps(written.plain()).replace("(x-1)^2", "(x-1)(x+1)"))
    )
    save_release(
        corrected := corrected_release(release, mended, voided=[], edited=["t0", "t1", "t2"])
    )
    assert marks(corrected, ["(x+1)(x-1)", "x^2-1", "x*x-1"]) == ["right", "wrong", "wrong"]
