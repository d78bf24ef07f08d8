"""The reports of a test that started from the record."""

import numpy as np
import pytest
from django.template.loader import render_to_string
from django.urls import reverse

from cat_app.checks.audiences import Audience
from cat_app.checks.giving import give_check
from cat_app.delivery.models import Attempt
from cat_app.delivery.sitting import Sitting
from cat_app.delivery.starting import start_assigned
from cat_app.reports.changes import Change, is_borne_out, measured
from cat_app.reports.pupil import PupilReport
from tests.cat_app.reports.test_pupil import page
from tests.cat_app.school import published, sums, text
from tests.cat_app.term import days_pass, following, give, published_course, sit, up_to

STARTED = "started from the pupil’s record"


@pytest.fixture
def two_tests(teacher):
    release = published_course(stop={"max_tasks": 8})
    own = following(teacher, release, pupils=1)
    first = sit(own.examinees.get(), give(own, release), up_to(12))
    days_pass(2)
    return first, sit(own.examinees.get(), give(own, release), up_to(12))


def test_a_skill_from_an_earlier_test_is_neither_not_asked_nor_inferred(teacher, two_tests):
    first, second = (page(teacher, each) for each in two_tests)
    assert STARTED in text(second) and STARTED not in text(first)
    assert "earlier test" not in text(first)
    earlier = first.context["report"].asked - second.context["report"].asked
    tiles = [tile for tile in second.context["map"].tiles if tile.skill.id in earlier]
    assert tiles and all(tile.words.endswith("going by earlier tests") for tile in tiles)
    shown = page(teacher, two_tests[1], skill=tiles[0].skill.id)
    assert "Earlier tests asked about this skill" in text(shown)
    [node] = [each for each in shown.context["diagram"].nodes if each.id == tiles[0].skill.id]
    assert not node.reading.is_inferred


def test_the_sheet_opens_with_what_was_known_and_ends_at_the_result(teacher, two_tests):
    first, second = two_tests
    at = int(np.argmax(first.result["probability"]))
    shown = page(teacher, second, "sheet", finding=at)
    assert "What was known before" in text(shown) and "across all occasions" in text(shown)
    sheet = shown.context["sheet"]
    assert sheet.prior == pytest.approx(first.result["probability"][at], abs=0.02)
    assert sheet.posterior == pytest.approx(second.result["probability"][at], abs=1e-6)
    assert "known before" not in text(page(teacher, first, "sheet", finding=at))


def test_a_skill_to_be_asked_again_is_open_until_it_is(teacher):
    release = published_course()
    own = following(teacher, release, pupils=1)
    first = PupilReport(Sitting.of(sit(own.examinees.get(), give(own, release))))
    again = sorted(first.asked)
    report = PupilReport(
        Sitting.of(start_assigned(own.examinees.get(), give(own, release, skills=again)))
    )
    findings = [report.findings[report.course.finding_of[id]] for id in again]
    assert min(each.probability for each in findings) > 0.9
    assert {each.verdict for each in findings} == {"Not enough evidence"}


def test_earlier_answers_support_a_claim_and_temper_the_flow(teacher):
    release = published(sums(16, stop={"rule": "length", "max_tasks": 6}))
    own = following(teacher, release, pupils=1)
    for _ in range(2):
        sit(own.examinees.get(), give(own, release))
    waiting = start_assigned(own.examinees.get(), give(own, release))
    assert PupilReport(Sitting.of(waiting)).claims(["add"]) == ["Adds digits."]

    attempt = sit(own.examinees.get(), waiting.assignment)
    [from_record] = page(teacher, attempt, flow="").context["network"].flows.values()
    Attempt.objects.update(starting_belief=None)
    [fresh] = page(teacher, attempt, flow="").context["network"].flows.values()
    assert 0 <= from_record.down < fresh.down


@pytest.mark.parametrize("known", [8, 20])
def test_a_class_that_is_said_to_have_been_taught_changes_only_if_it_learnt(teacher, known):
    release = published_course(stop={"max_tasks": 16})
    own = following(teacher, release, pupils=10)
    baseline = give(own, release)
    for pupil in own.examinees.all():
        sit(pupil, baseline, up_to(8))
    days_pass(60)
    later = give(own, release, skills=[f"s{n}" for n in range(8, 20)])
    for pupil in own.examinees.all():
        sit(pupil, later, up_to(known))
    shown = teacher.get(reverse("change", args=[later.pk]))
    comparison = shown.context["comparison"]
    assert "own answers bear it out" in text(shown)
    assert comparison.strands[0].is_clear == (known > 8)
    assert any(each.is_clear for each in comparison.strands + comparison.skills) == (known > 8)


@pytest.mark.parametrize("known", [6, 16])
def test_a_teachers_check_shows_a_change_only_in_skills_that_were_learnt(teacher, known):
    release = published_course()
    own = following(teacher, release, pupils=12)
    ticked = ["s8", "s9", "s10"]
    for mastered in (6, known):
        days_pass(14)
        [check] = give_check(release.bank, ticked, [Audience(own, None)])
        attempts = [sit(pupil, check, up_to(mastered)) for pupil in own.examinees.all()]
    changes = teacher.get(reverse("change", args=[check.pk])).context["changes"]
    assert [each.is_clear for each in changes] == [known > 6] * 3
    assert "What was known before" in text(page(teacher, attempts[0], "sheet"))
    assert "draws on earlier work" in text(
        teacher.get(reverse("test_for_parents", args=[check.pk]))
    )


@pytest.mark.parametrize(("learning", "least", "most"), [(0, 0, 1), (0.8, 19, 20)])
def test_what_the_record_merely_expects_is_not_claimed(learning, least, most):
    """The record takes it that 40% learnt each skill, and the test asks one question on a third."""
    rng, expected, claimed = np.random.default_rng(0), 0, 0
    for _ in range(20):
        had = rng.random((28, 30)) < 0.5
        before = 1 / (1 + 16.0 ** (1 - rng.binomial(2, np.where(had, 0.8, 0.2))))
        opening, has = before + 0.4 * (1 - before), had | (rng.random(had.shape) < learning)
        ratio = np.where(rng.random(had.shape) < np.where(has, 0.8, 0.2), 4, 0.25)
        odds = opening / (1 - opening) * np.where(rng.random(had.shape) < 1 / 3, ratio, 1)
        after = odds / (1 + odds)
        expected += Change("", *measured(before, after, 1)).is_clear
        claimed += is_borne_out(before, opening, after, 1)
    assert expected == 20 and least <= claimed <= most


def test_a_rise_that_only_the_records_show_is_not_called_no_change(teacher):
    release = published_course()
    own = following(teacher, release, pupils=1)
    for _ in range(2):
        days_pass(14)
        sit(own.examinees.get(), test := give(own, release), up_to(6))
    whole = Change("All skills", 12, 0.31, 0.37, 0.03, is_borne_out=False)
    context = teacher.get(reverse("change", args=[test.pk])).context[0].flatten()
    context["comparison"].strands = [whole]
    page = render_to_string("reports/change.html", context)
    assert "went from 31% to 37%" in page and "<strong>no clear change" not in page
