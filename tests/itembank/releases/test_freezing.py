"""Nothing that changes after publishing may move a release."""

import json
import re
from pathlib import Path

import pytest
from django.urls import reverse

from itembank.authoring.storing import load_bank
from itembank.bank import compiler
from itembank.bank.assembly import resolve_assessment
from itembank.models import ReleaseContent
from itembank.questions.short_text import ShortText
from itembank.releases import freezing
from itembank.releases.opening import frozen_bank, open_release
from itembank.releases.publishing import check_for_release, publish
from tests.cat_app.school import Pupil, assigned, published, sums, text
from tests.helpers import read_bank
from tests.itembank.releases.changed_defaults import ENGINE_CLASSES, changed_defaults, restart
from tests.itembank.releases.described import described

VARIED = read_bank(Path(__file__).with_name("varied.yaml"))
# Each is marked differently if a default of its question changes.
BORDERLINE = {"sum": ["2/4"], "reduce": ["0.51"], "word": ["paris"], "expand": ["x+x+6"]}
BORDERLINE |= {"several": ["0"], "pair": ["0", "2"]}


def marks(release):
    tasks = open_release(release.pk).tasks
    return {id: tasks[id].parts[0].question.mark(answer) for id, answer in BORDERLINE.items()}


def sit(assignment, number):
    pupil = Pupil(assignment, number).start().finish(lambda task: task not in ("sum", "pair"))
    return [(step.task, step.states) for step in pupil.sitting.steps], pupil.attempt.result


def test_reports_marks_and_choices_outlast_every_default(teacher, monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda bits: 1)  # Both pupils get the same seed.
    release = published(VARIED, "plain")
    assignment = assigned(teacher, release)
    sitting = sit(assignment, 1)
    attempt = Pupil(assignment).attempt

    def observed():
        pages = [
            text(teacher.get(reverse(name, args=[attempt.pk]))) for name in ("report", "sheet")
        ]
        without_tokens = [re.sub(r"\w{64}", "", page) for page in pages]
        return described(open_release(release.pk)), marks(release), without_tokens

    before = observed()
    with changed_defaults():
        assert observed() == before
        assert sit(assignment, 2) == sitting
        # Publishing again does change them. Two tasks' tables no longer fit their marks.
        release.assessment.bank.tasks.filter(key__in=["sort", "curve"]).delete()
        again = publish(release.assessment)
        moved = described(open_release(again.pk))
        assert all(
            moved[key] != before[0][key] for key in ("proficiencies", "assembly", "findings")
        )
        assert all(task != before[0]["tasks"][id] for id, task in moved["tasks"].items())
        assert all(mark != before[1][id] for id, mark in marks(again).items())


@pytest.mark.django_db
@pytest.mark.parametrize("assessment", ["aimed", "ahead"])
def test_opening_needs_no_starting_value_and_no_default_of_the_engine(assessment, monkeypatch):
    release = published(VARIED, assessment)
    compiled, selector = check_for_release(load_bank(release.assessment.bank), assessment)
    restart()
    monkeypatch.delattr(compiler, "starting_distribution")
    for kind in ENGINE_CLASSES:
        monkeypatch.setattr(kind.__init__, "__defaults__", None)
    opened = open_release(release.pk)
    assert opened.selector.plan.stop == selector.plan.stop
    assert opened.selector.plan.targets.each == selector.plan.targets.each
    for id, task in compiled.tasks.items():
        for ours, theirs in zip(opened.tasks[id].parts, task.parts, strict=True):
            assert (ours.spec, ours.variable) == (theirs.spec, theirs.variable)
            assert not ours.spec.question or ours.question == theirs.question
        assert (opened.tasks[id].fragment.outcomes == task.fragment.outcomes).all()
    assert frozen_bank(release.pk).plain() == compiled.bank.plain()


@pytest.mark.django_db
def test_a_field_that_is_newer_than_a_release_needs_its_earlier_value_stated(monkeypatch):
    release = published(VARIED, "fixed")
    older = release.content.bank.replace('"case_sensitive": false, ', "")
    ReleaseContent.objects.update(bank=older)
    with pytest.raises(TypeError, match=r"ShortText differs .* in case_sensitive"):
        open_release(release.pk).tasks["word"]
    monkeypatch.setitem(freezing.VALUES_BEFORE_FIELD_EXISTED, ShortText, {"case_sensitive": True})
    assert open_release(release.pk).tasks["word"].parts[0].question.case_sensitive
    restart()


def test_the_stored_network_need_not_be_the_authors():
    compiled, _ = check_for_release(read_bank(sums()), "test")
    assessment = resolve_assessment(compiled, compiled.bank.assessments[0])
    values = json.loads(freezing.freeze_resolved(compiled, assessment))
    add, carry, _ = values["proficiencies"]
    carry["parents"], carry["distribution"] = add["parents"], add["distribution"]
    thawed, _ = freezing.thaw(freezing.freeze_bank(compiled.bank), json.dumps(values))
    assert thawed.model(thawed.tasks).proficiencies["carry"].family == ("<level>", "carry")
    assert thawed.skills["carry"].all_parents == ["add"]


@pytest.mark.django_db
def test_releases_share_a_task_only_while_it_is_the_same():
    first = published(sums())
    bank = first.assessment.bank
    bank.tasks.filter(key="t0").update(stimulus="Look again.")
    second = publish(first.assessment)
    bank.proficiency_model.proficiencies.filter(key="carry").update(values=[0, 3])
    third = publish(first.assessment)
    one, two, three = (open_release(each.pk).tasks for each in (first, second, third))
    assert one["t1"] is two["t1"]
    assert (one["t0"].spec.stimulus, two["t0"].spec.stimulus) == (None, "Look again.")
    assert three["t1"].fragment.footprint[0].values == (0, 3)


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("assessment", "length"),
    [("plain", (11, 11, False)), ("aimed", (12, 7, False)), ("fixed", (3, 3, True))],
)
def test_the_row_of_a_release_gives_its_length(assessment, length):
    release = published(VARIED, assessment)
    assert (release.most_tasks, release.minutes, release.has_set_length) == length
