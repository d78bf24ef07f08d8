"""Exporting and erasing a pupil's record."""

import json

import pytest
from django.urls import reverse

from cat_app.classes.models import Assignment, Examinee, SchoolClass
from cat_app.delivery import results
from cat_app.delivery.record.models import Change, Occasion, Pending, Record, Teaching
from cat_app.delivery.record.reading import record_of
from cat_app.records.personal_data import erase, erase_class
from tests.cat_app.term import chances, give, sit


@pytest.fixture
def changed(moved_up):
    """One deletion has been carried forward, and another is still to be."""
    for _ in range(2):
        attempt = sit(moved_up.pupil, give(moved_up.now, moved_up.release, fresh_start=True))
        record_of(moved_up.pupil, moved_up.release.bank)
        results.delete(attempt.pk)
    assert Change.objects.count() == 1
    return moved_up


def test_the_export_has_the_record_its_history_and_each_starting_belief(teacher, changed):
    data = json.loads(teacher.get(reverse("export_pupil", args=[changed.pupil.pk])).content)
    [record], [attempt] = data["records"], data["attempts"]
    skills = {each["id"]: each["probability"] for each in record["skills"]}
    assert skills == chances(changed.pupil, changed.release.bank)
    kinds = [each["kind"] for each in record["timeline"]]
    assert kinds == ["test", "teaching", "test", "change", "change"]
    assert record["timeline"][1]["skills"] == ["Skill 8", "Skill 9"]
    assert data["chosen_for"] == ["Our check"]
    start = {each["label"]: each["probability"] for each in attempt["starting_belief"]}
    assert start["Skill 0"] > 0.8 > 0.2 > start["Skill 23"]


@pytest.mark.parametrize("whole_class", [False, True])
def test_erasing_from_one_class_leaves_the_record_of_the_other_and_no_trace(changed, whole_class):
    if whole_class:
        changed.now.examinees.clear()  # Even a pupil who has left it.
        erase_class(changed.now)
    else:
        erase(
            Examinee.objects.filter(pk=changed.pupil.pk),
            SchoolClass.objects.filter(name="This year"),
        )
    record = record_of(changed.pupil, changed.release.bank)
    asked = {
        task.split("-")[0] for task in changed.first.presentations.values_list("task", flat=True)
    }
    assert set(record.result["asked"]) == asked and not record.result["taught"]
    assert [each.attempt_id for each in Occasion.objects.all()] == [changed.first.pk]
    for model in (Change, Teaching.examinees.through, Assignment.chosen.through):
        assert not model.objects.exists()


def test_erasing_from_every_class_leaves_nothing(changed):
    erase(Examinee.objects.filter(pk=changed.pupil.pk), SchoolClass.objects.all())
    for model in (Record, Occasion, Change, Teaching.examinees.through, Assignment.chosen.through):
        assert not model.objects.exists()
    assert not Pending.objects.filter(examinee=changed.pupil.pk).exists()
