"""Marks from paper that are chosen on the page."""

import re

import pytest
from django.urls import reverse

from cat_app.checks.audiences import Audience
from cat_app.checks.giving import give_baseline, give_worksheet
from cat_app.marking.paper import marks_entered
from tests.cat_app.corrections.test_corrections import correct
from tests.cat_app.school import text
from tests.cat_app.term import chances, following, published_course

pytestmark = pytest.mark.django_db


@pytest.fixture
def worksheet(teacher):
    own = following(teacher, published_course(), pupils=3)
    two = frozenset(each.pk for each in own.examinees.all()[:2])
    return give_worksheet(own.course, ["s4"], [Audience(own, two)])[0]


def cells(teacher, assignment):
    page = text(teacher.get(reverse("paper", args=[assignment.pk])))
    return dict.fromkeys(re.findall(r'<select name="(\d+:[^"]+)"', page), "")


def save(teacher, assignment, form):
    address = reverse("paper", args=[assignment.pk])
    return text(teacher.post(address, form | {"grid": ""}, follow=True))


def test_marks_reach_the_record_and_an_empty_row_has_no_result(teacher, worksheet):
    form, first = cells(teacher, worksheet), worksheet.pupils()[0]
    assert len(form) == 2 * 6
    form |= {field: "wrong" for field in form if field.startswith(f"{first.pk}:")}
    assert "were entered: 1" in save(teacher, worksheet, form)
    assert marks_entered(worksheet) == {first.pk: {f"s4-{n}": "wrong" for n in range(6)}}
    assert chances(first, worksheet.release.bank)["s4"] < 0.1
    assert text(teacher.get(reverse("paper", args=[worksheet.pk]))).count(" selected") == 6


def test_a_stale_page_asks_before_it_takes_marks_back(teacher, worksheet):
    empty, (first, second) = cells(teacher, worksheet), worksheet.pupils()
    save(teacher, worksheet, empty | {f"{first.pk}:s4-0": "right"})
    assert "Only add the new" in save(teacher, worksheet, empty | {f"{second.pk}:s4-0": "right"})
    assert marks_entered(worksheet) == {first.pk: {"s4-0": "right"}}


def test_an_unknown_mark_saves_nothing_and_loses_nothing(teacher, worksheet):
    pk = worksheet.pupils()[0].pk
    page = save(teacher, worksheet, {f"{pk}:s4-0": "right", f"{pk}:s4-1": "nearly"})
    assert "Check the marks again" in page and page.count(" selected") == 1
    assert not marks_entered(worksheet)


@pytest.mark.django_db(transaction=True)
def test_marks_under_a_corrected_key_need_the_teachers_word(teacher, author, worksheet):
    correct(author, "s4-0", **{"0-key": "7"})
    form = {f"{worksheet.pupils()[0].pk}:s4-0": "right"}
    assert "tick the box" in save(teacher, worksheet, form)
    assert "were entered: 1" in save(teacher, worksheet, form | {"marked_again": "on"})


def test_an_adaptive_test_has_no_grid(teacher, worksheet):
    assert not cells(teacher, give_baseline(worksheet.school_class))
