from datetime import timedelta

import numpy as np
import pytest
from django.db.models import F

from cat_app.delivery import results, supervision
from cat_app.delivery.models import Attempt
from cat_app.delivery.record.keeping import keep_up, mark_taught, unmark_taught, update_records
from cat_app.delivery.record.models import Cause, Change, Occasion, Pending, Record
from cat_app.delivery.record.reading import record_of, standing_of
from cat_app.delivery.sitting import Sitting
from cat_app.delivery.starting import start_assigned
from cat_app.reports.pupil import PupilReport
from itembank.releases.deriving import derived_release
from itembank.releases.opening import open_release
from itembank.releases.outlines import outline_check
from itembank.releases.publishing import publish
from itembank.releases.whole_course import course_release
from tests.cat_app.school import IN_ORDER, Pupil, published, sums
from tests.cat_app.term import chances, days_pass, following, give, published_course, sit, up_to
from tests.helpers import ROOT


@pytest.fixture
def release(db):
    return published_course()


@pytest.fixture
def own(teacher, release):
    return following(teacher, release)


@pytest.fixture
def pupil(own):
    return own.examinees.first()


def from_scratch(pupil, bank):
    Record.objects.all().delete()
    update_records(pupil.pk)
    return chances(pupil, bank)


def test_after_one_test_the_record_says_what_its_report_says(own, pupil, release):
    assert record_of(pupil, release.bank) is None
    attempt = sit(pupil, give(own, release), up_to(12))
    record = record_of(pupil, release.bank)
    assert attempt.starting_belief is None
    assert record.result["probability"] == pytest.approx(attempt.result["probability"], abs=1e-4)
    assert record.result["verdict"] == attempt.result["verdict"]
    [occasion] = record.occasions.all()
    headline = PupilReport(Sitting.of(attempt)).headline.mastered
    assert round(occasion.mastered) == headline.value
    assert 3.3 * occasion.sd == pytest.approx(headline.high - headline.low, abs=2)


def test_it_agrees_with_the_report_when_tasks_tap_several_skills(teacher):
    release = published(ROOT / "cat_app" / "demo" / "banks" / "mixed_numbers.yaml")
    own = following(teacher, release)
    pupil = own.examinees.first()
    missing = open_release(release.pk).course.skills[-2].id
    attempt = sit(pupil, give(own, release), lambda skill: skill != missing)
    reported = {
        each.id: attempt.result["probability"][each.finding]
        for each in open_release(release.pk).course.skills
    }
    recorded = chances(pupil, release.bank)
    assert {id: recorded[id] for id in reported} == pytest.approx(reported, abs=0.02)


def test_a_second_test_starts_with_the_verdicts_of_the_first(own, pupil, release):
    first = sit(pupil, give(own, release), up_to(12))
    days_pass(2)
    fresh = start_assigned(pupil, give(own, release, fresh_start=True))
    second = start_assigned(pupil, give(own, release))
    assert not any(fresh.result["verdict"])
    settled = np.array(first.result["verdict"]) != 0
    kept = np.array(second.result["verdict"]) == first.result["verdict"]
    assert settled.sum() > 10
    assert kept[settled].mean() > 0.85


def test_a_fixed_form_starts_from_nothing_and_still_feeds_the_record(teacher):
    release = published(sums(**IN_ORDER))
    own = following(teacher, release)
    pupil = own.examinees.first()
    first, second = (sit(pupil, give(own, release)) for _ in range(2))
    assert first.result == second.result
    assert chances(pupil, release.bank)["add"] > max(first.result["probability"])


def test_adding_occasions_one_by_one_is_the_same_as_replaying_them(own, pupil, release):
    for known in (8, 12, 16):
        sit(pupil, give(own, release), up_to(known))
        mark_taught(own, [f"s{known}", f"s{known + 1}"])
        update_records(pupil.pk)
    timeline = list(Occasion.objects.values_list("mastered", flat=True))
    assert chances(pupil, release.bank) == pytest.approx(
        from_scratch(pupil, release.bank), abs=1e-5
    )
    assert list(Occasion.objects.values_list("mastered", flat=True)) == pytest.approx(timeline)
    assert not Change.objects.exists()


def test_teaching_raises_a_skill_once_and_can_be_taken_back(own, pupil, release):
    sit(pupil, give(own, release), up_to(8))
    before = chances(pupil, release.bank)
    mark_taught(own, ["s10", "s11"])
    taught = chances(pupil, release.bank)
    mark_taught(own, ["s10"])
    assert before["s10"] + 0.15 < taught["s10"] < 0.9
    assert chances(pupil, release.bank) == pytest.approx(taught, abs=1e-4)
    unmark_taught(own, ["s10", "s11"])
    assert chances(pupil, release.bank) == pytest.approx(before, abs=1e-4)


def test_a_check_on_what_was_just_taught_adds_those_skills_and_few_others(teacher):
    release = published_course(90)
    own, ticked = following(teacher, release), ["s50", "s51", "s52"]
    pupil = own.examinees.first()
    sit(pupil, give(own, release), up_to(40))
    before = sum(chances(pupil, release.bank).values())
    with derived_release(release, outline_check(open_release(release.pk), ticked)) as check:
        assignment = give(own, check, skills=ticked)
    sit(pupil, assignment)
    after = chances(pupil, release.bank)
    assert min(after[id] for id in ticked) > 0.85
    assert 2 < sum(after.values()) - before < 6


def test_a_skill_that_is_to_be_asked_again_is_not_stored_as_inferred(own, pupil, release):
    ticked = ["s0", "s1"]
    with derived_release(release, outline_check(open_release(release.pk), ticked)) as check:
        first, second = (give(own, check, skills=ticked) for _ in range(2))
    assert sit(pupil, first).result["verdict"] == [1, 1]
    attempt = start_assigned(pupil, second)
    assert min(attempt.result["probability"]) >= 0.9
    assert attempt.result["inferred"] == []
    assert attempt.result.items() <= PupilReport(Sitting.of(attempt)).result.items()


def test_the_record_follows_a_pupil_to_another_class(own, pupil, release, other_teacher):
    sit(pupil, give(own, release), up_to(20))
    following_year = following(other_teacher, release, pupils=0, name="Class 2")
    following_year.examinees.add(pupil)
    own.examinees.remove(pupil)
    attempt = start_assigned(pupil, give(following_year, release))
    assert open_release(release.pk).course.mastered(attempt.result["probability"]) > 17


def test_a_deletion_is_carried_forward_and_later_reports_stay(own, pupil, release):
    wrong = sit(pupil, give(own, release), up_to(0))
    later = sit(pupil, give(own, release), up_to(20))
    before = sum(chances(pupil, release.bank).values())
    results.delete(wrong.pk)
    after = sum(chances(pupil, release.bank).values())
    [change] = Change.objects.all()
    assert (change.cause, change.assignment) == (Cause.DELETED, wrong.assignment)
    assert (change.before, change.after) == pytest.approx((before, after), abs=1e-3)
    assert after > before
    assert Attempt.objects.get().result == later.result
    assert PupilReport(Sitting.of(later)).probability.tolist() == later.result["probability"]


def test_a_moved_attempt_leaves_one_record_and_no_longer_rests_on_it(own, release):
    strong, weak = own.examinees.all()
    sit(strong, give(own, release), up_to(24))
    alone = chances(strong, release.bank)
    mistaken = sit(strong, give(own, release), up_to(2))
    assert chances(strong, release.bank) != pytest.approx(alone, abs=0.1)
    results.move(mistaken.pk, weak)
    mistaken.refresh_from_db()
    assert mistaken.starting_belief is None
    assert chances(strong, release.bank) == pytest.approx(alone, abs=1e-4)
    theirs = record_of(weak, release.bank).result["probability"]
    assert theirs == pytest.approx(mistaken.result["probability"], abs=1e-4)
    causes = dict(Change.objects.values_list("record__examinee", "cause"))
    assert causes == {strong.pk: Cause.MOVED_AWAY, weak.pk: Cause.MOVED_HERE}


def test_an_attempt_that_is_set_aside_leaves_the_record(own, pupil, release):
    assignment = give(own, release, attempts_allowed=2)
    first = sit(pupil, assignment, up_to(20))
    alone = chances(pupil, release.bank)
    sit(pupil, assignment, up_to(0))
    update_records(pupil.pk)
    results.make_count(first.pk)
    assert chances(pupil, release.bank) == pytest.approx(alone, abs=1e-4)
    assert Change.objects.get().cause == Cause.LEFT_OUT


def test_workers_catch_up_and_refresh_each_day(own, release):
    for pupil in own.examinees.all():
        sit(pupil, give(own, release), up_to(12))
    keep_up()
    assert (Record.objects.count(), Pending.objects.count()) == (2, 0)
    Record.objects.update(as_of=F("as_of") - timedelta(days=2))
    stale = Record.objects.first().as_of
    keep_up()
    assert not Record.objects.filter(as_of__lte=stale + timedelta(days=1)).exists()


def test_the_record_passes_to_a_new_release(own, pupil, release):
    sit(pupil, give(own, release), up_to(12))
    before = chances(pupil, release.bank)
    newer = publish(release.assessment)
    assert standing_of(own.examinees.all(), release.bank).results.keys() == {pupil.pk}
    assert record_of(pupil, release.bank).release == newer
    assert chances(pupil, release.bank) == pytest.approx(before, abs=1e-4)


def test_chapters_that_are_published_apart_make_one_course(teacher):
    bank = sums(12)
    bank["assessments"] = [
        {"id": name, "tasks": [f"t{n}" for n in range(first, 12, 2)]}
        for first, name in enumerate(["adding", "carrying"])
    ]
    adding = published(bank, "adding")
    carrying = publish(adding.bank.assessments.get(key="carrying"))
    whole = course_release(adding.bank)
    assert (whole.task_count, whole.assessment) == (12, None)
    assert course_release(adding.bank) == whole
    own = following(teacher, adding)
    pupil = own.examinees.first()
    sit(pupil, give(own, adding))
    sit(pupil, give(own, carrying), lambda skill: False)
    assert record_of(pupil, adding.bank).result["verdict"] == [1, -1]


def test_a_test_that_is_reopened_counts_again_when_it_ends(own, pupil, release):
    attempt = start_assigned(pupil, give(own, release))
    browser = Pupil(attempt.assignment).start()
    browser.answer()
    supervision.end(attempt.pk)
    assert len(record_of(pupil, release.bank).result["asked"]) == 1
    supervision.reopen(attempt.pk)
    browser.answer()
    supervision.end(attempt.pk)
    assert sum(count for _, count in record_of(pupil, release.bank).state["answers"]) == 2
    assert Change.objects.get().cause == Cause.REOPENED
