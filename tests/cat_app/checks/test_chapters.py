"""A course that is published as one test for each chapter."""

import pytest
from django.urls import reverse

from cat_app.delivery.record.reading import record_of
from cat_app.records.growth import gains_in
from itembank.authoring.storing import import_bank
from itembank.releases.publishing import publish
from tests.cat_app.school import text
from tests.cat_app.term import days_pass, following, give, sit
from tests.courses import course

pytestmark = pytest.mark.django_db


@pytest.fixture
def chapters():
    """Two of five skills each, and neither builds on the other."""
    bank = course(10, strands=0, stages=0)
    ids = [task.id for task in bank.tasks]
    plain = bank.plain() | {
        "proficiencies": [{"id": f"s{number}"} for number in range(10)],
        "assessments": [{"id": "one", "tasks": ids[:30]}, {"id": "two", "tasks": ids[30:]}],
    }
    return [publish(each) for each in import_bank(bank.checked(plain)).assessments.all()]


def test_one_chapter_gives_no_count_for_the_whole_course(teacher, chapters):
    own = following(teacher, chapters[0], pupils=1)
    pages = []
    for release in chapters:
        sit(own.examinees.get(), give(own, release))
        pages.append(text(teacher.get(reverse("class", args=[own.pk]))))
    assert "covered <strong>5 of 10 skills" in pages[0]
    assert ["A typical pupil" in page for page in pages] == [False, True]
    assert [page.count("inferred, not asked") for page in pages] == [5, 0]


def test_a_chapter_that_leaves_the_course_is_no_start_for_growth(teacher, chapters):
    own = following(teacher, chapters[0], pupils=1)
    pupil = own.examinees.get()
    for release, knows in zip(chapters, (True, False), strict=True):
        days_pass(14)
        sit(pupil, give(own, release), lambda skill, knows=knows: knows)
    chapters[0].assessment.delete()
    record = record_of(pupil, own.course)
    assert [each.is_placed for each in record.occasions.order_by("when")] == [False, True]
    assert not gains_in([own])


def test_deleting_the_bank_warns_that_records_go(author, chapters):
    page = author.get(reverse("admin:itembank_itembank_delete", args=[chapters[0].bank_id]))
    assert "pupils’ records, with their growth" in text(page)


def test_a_stale_page_says_that_nothing_was_given(teacher, chapters):
    own = following(teacher, chapters[0])
    own.course.assessments.all().delete()
    page = teacher.post(reverse("class", args=[own.pk]), {"action": "baseline"})
    assert "Nothing was done" in text(page) and not own.assignments.exists()
