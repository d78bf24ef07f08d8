"""Checks of banks whose tasks need several skills, and whose skills have levels or a scale."""

import pytest
from django.urls import reverse

from cat_app.checks.audiences import Audience
from cat_app.checks.giving import give_check, give_progress_check, give_worksheet, release_of
from cat_app.corrections.correcting import Correction
from cat_app.corrections.edits import Rekeying
from cat_app.jobs.running import sweep
from itembank.releases.opening import open_release
from itembank.releases.outlines import askable
from tests.cat_app.school import EVERYTHING, published, sums, text
from tests.cat_app.term import following, sit
from tests.helpers import ROOT

DEMO = ROOT / "cat_app" / "demo" / "banks"


@pytest.mark.parametrize(
    "bank",
    [DEMO / "mixed_numbers.yaml", ROOT / "tests/sequences.yaml", EVERYTHING],
    ids=lambda path: path.stem,
)
def test_the_first_and_last_skills_can_be_checked_printed_and_reported(teacher, bank):
    own = following(teacher, published(bank))
    skills = list(askable(open_release(release_of(own.course).pk)))
    given = [give_progress_check(own)]
    for ticked in (skills[:1], skills[-1:]):
        given += give_check(own.course, ticked, [Audience(own)])
        assert [each.id for each in open_release(given[-1].release_id).course.skills] == ticked
        [sheet] = give_worksheet(own.course, ticked, [Audience(own)])
        assert "Key to" in text(teacher.get(reverse("worksheet", args=[sheet.pk])))
        preview = teacher.get(reverse("preview", args=[own.pk]), {"skills": ticked})
        assert 'class="reviewed"' in text(preview)
    for each in given:
        attempt = sit(own.examinees.first(), each, lambda skill: skill == skills[0])
        assert 0 < attempt.answered <= each.release.most_tasks
        for name in ("results", "mistakes", "change"):
            assert teacher.get(reverse(name, args=[each.pk])).status_code == 200
        for name in ("report", "sheet", "answers", "for_parents"):
            assert teacher.get(reverse(name, args=[attempt.pk])).status_code == 200
    assert "A typical pupil" in text(teacher.get(reverse("class", args=[own.pk])))


@pytest.mark.django_db(transaction=True)
def test_a_corrected_key_rescores_a_check(teacher, author):
    own = following(teacher, published(sums()))
    [check] = give_check(own.course, ["add"], [Audience(own)])
    attempt = sit(own.examinees.first(), check)
    before, task = attempt.result["probability"][0], attempt.presentations.first().task
    [part] = open_release(check.release_id).tasks[task].parts
    Correction(own.course, {task: {part.id: Rekeying(part, {"key": "1"})}}).apply(author.user, "")
    sweep()
    attempt.refresh_from_db()
    assert attempt.scored_by.revision == 1 and attempt.result["probability"][0] < before
