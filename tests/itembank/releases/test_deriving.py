"""Checks, progress checks and worksheets, cut from the release of a whole course."""

import numpy as np
import pytest
from django.urls import reverse

from cat_app.corrections.correcting import Correction
from itembank.models import Release
from itembank.problems import BadInput
from itembank.releases.deriving import derived_release
from itembank.releases.opening import open_release
from itembank.releases.outlines import (
    outline_check,
    outline_progress_check,
    outline_worksheet,
    pools_for,
)
from scoring.network.belief import Belief
from tests.cat_app.school import Pupil, assigned, published, sums, text
from tests.courses import course

pytestmark = pytest.mark.django_db


def derive(whole, outline, *args):
    with derived_release(whole, outline(open_release(whole.pk), *args)) as release:
        return release


def skills_asked(pupil):
    sitting = pupil.sitting
    return [sitting.release.tasks[step.task].skills[0] for step in sitting.steps]


@pytest.fixture
def whole():
    return published(course(skills=42))


@pytest.mark.parametrize(
    "how", [(outline_check, ["s3", "s9"]), (outline_progress_check,), (outline_worksheet, ["s3"])]
)
def test_it_scores_as_its_course_does_and_its_row_describes_it(whole, how):
    release = derive(whole, *how)
    part, source = open_release(release.pk), open_release(whole.pk)
    for id, node in source.compiled.proficiencies.items():
        assert np.array_equal(part.compiled.proficiencies[id].table, node.table)
    for id, task in part.tasks.items():
        assert task is source.tasks[id]
    for name in ("name", "most_tasks", "minutes", "has_set_length"):
        assert getattr(release, name) == getattr(part, name)
    part.selector.check()
    assert derive(whole, *how) == release and Release.objects.count() == 2


def test_a_check_asks_and_reports_only_the_ticked_skills(whole, teacher):
    release = derive(whole, outline_check, ["s30", "s3"])
    assert release.name == "Check: Skill 3; Skill 30" and release.most_tasks == 12
    assert [each.id for each in open_release(release.pk).course.skills] == ["s3", "s30"]
    pupil = Pupil(assigned(teacher, release)).start().finish(lambda task: task.startswith("s3-"))
    assert set(skills_asked(pupil)) == {"s3", "s30"}
    assert pupil.attempt.result["verdict"] == [1, -1]


@pytest.mark.parametrize("count", [7, 8, 30])
def test_every_ticked_skill_is_asked_about_while_there_is_room(whole, teacher, count):
    ticked = [f"s{number}" for number in range(count)]
    pupil = Pupil(assigned(teacher, derive(whole, outline_check, ticked))).start()
    pupil.finish(lambda task: task[-1] in "024")
    assert set(skills_asked(pupil)) == set(ticked) and len(skills_asked(pupil)) <= 30


def test_a_check_of_very_many_skills_is_no_longer_than_a_baseline(whole):
    opened = open_release(whole.pk)
    outline = outline_check(opened, opened.course.place)
    assert outline.most_tasks == 30 and outline.resolved.strategy.places
    with pytest.raises(BadInput, match="room for 30"):
        outline_worksheet(opened, opened.course.place)


def test_a_whole_strand_gives_its_name(whole):
    ticked = [f"s{number}" for number in range(2, 42, 7)]
    assert outline_check(open_release(whole.pk), ticked).assessment.name == "Check: Strand 2"


def test_a_progress_check_is_the_whole_course_in_half_the_questions(whole):
    part, source = open_release(derive(whole, outline_progress_check).pk), open_release(whole.pk)
    assert (part.most_tasks, source.most_tasks) == (15, 30)
    assert part.finding_labels == source.finding_labels
    assert np.allclose(part.findings.probability(Belief.prior(part.model)), source.findings.prior)


def test_a_worksheet_goes_from_easy_to_hard_and_prefers_new_questions(whole):
    opened = open_release(whole.pk)
    first = list(outline_worksheet(opened, ["s1", "s2", "s3", "s4"]).resolved.seconds)
    levels = [opened.tasks[id].parts[0].spec.difficulty for id in first]
    assert levels == ["easy", "medium", "hard"] * 4
    second = outline_worksheet(opened, ["s1", "s2", "s3", "s4"], first).resolved.seconds
    assert len(second) == 12 and not second.keys() & first


def with_later_skills():
    """Adding has four tasks alone, and t8 and t9, which need carrying too."""
    bank = sums(10)
    for task in bank["tasks"][8:]:
        task["observables"][0]["parents"] = ["add", "carry"]
    bank["proficiencies"].append({"id": "borrow", "usually_requires": "carry"})
    return bank


def test_a_task_that_needs_a_later_skill_is_left_out_where_there_is_a_choice():
    opened = open_release(published(with_later_skills()).pk)
    assert pools_for(opened, ["add"]) == {"add": ["t0", "t2", "t4", "t6"]}
    assert pools_for(opened, ["carry"]) == {"carry": ["t1", "t3", "t5", "t7", "t8", "t9"]}
    bank = with_later_skills() | {"id": "few"}
    opened = open_release(published(bank | {"tasks": bank["tasks"][6:]}).pk)
    assert pools_for(opened, ["add"]) == {"add": ["t6", "t8", "t9"]}


def test_a_skill_with_no_questions_is_left_out():
    opened = open_release(published(with_later_skills()).pk)
    assert outline_check(opened, ["borrow", "add"]).skills == ["add"]
    for ticked, words in [(["borrow"], "None of"), ([], "at least one"), (["x"], "skill")]:
        with pytest.raises(BadInput, match=words):
            outline_check(opened, ticked)


def test_a_correction_reaches_a_check_and_later_checks_leave_the_task_out(teacher, author):
    whole = published(sums())
    assignment = assigned(teacher, derive(whole, outline_check, ["add"]))
    task = whole.bank.tasks.get(key="t0")
    page = text(author.get(reverse("admin:itembank_task_correct", args=[task.pk])))
    assert "Check:" not in page + text(author.get(reverse("admin:itembank_release_changelist")))
    Correction(whole.bank, voids={"t0": lambda task: True}).apply(author.user, "")
    assignment.refresh_from_db()
    assert assignment.release.derived and open_release(assignment.release_id).voided == {"t0"}
    with pytest.raises(BadInput, match="just been corrected"):
        derive(whole, outline_check, ["carry"])
    later = derive(whole.corrected(), outline_check, ["add"])
    assert list(open_release(later.pk).tasks) == ["t2", "t4", "t6"]
    assert "Check:" not in text(teacher.get(reverse("tests")))


def test_a_check_given_while_a_correction_is_worked_out_is_corrected_too(teacher, author):
    whole = published(sums())
    correction = Correction(whole.bank, voids={"t0": lambda task: True})
    assert len(correction.releases) == 1
    assignment = assigned(teacher, derive(whole, outline_check, ["add"]))
    correction.apply(author.user, "")
    assignment.refresh_from_db()
    assert open_release(assignment.release_id).voided == {"t0"}
