from io import BytesIO

import numpy as np
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from openpyxl import load_workbook

from cat_app.classes.models import SchoolClass
from cat_app.classes.rosters import make_class
from cat_app.classes.sharing import bring_in
from cat_app.delivery.record.keeping import mark_taught, update_records
from cat_app.department.comparing import compare
from cat_app.department.new_year import move_up
from tests.cat_app.school import Pupil, assigned, published, sums, text
from tests.cat_app.term import chances, days_pass, following, give, published_course, sit, up_to

PAGE, EXPORT = "/department/", "/department/export/"


@pytest.fixture
def release(db):
    """Six skills at each of the stages 5 to 8."""
    return published_course(24)


def sits(school_class, release, knows):
    test = give(school_class, release)
    for pupil in school_class.examinees.all():
        sit(pupil, test, knows)
        update_records(pupil.pk)  # A page would wait only so long for this.
    return school_class


def years(release):
    return compare(SchoolClass.objects.all(), release.bank).years


def due(release):
    [year] = years(release)
    return {gap.skill.id for gap in year.weakest()}


def first(count):
    return {f"s{number}" for number in range(count)}


def test_classes_stand_side_by_side_with_the_figures_of_their_pupils_records(
    teacher, other_teacher, head, release
):
    ahead = sits(following(teacher, release, name="6A", year=6), release, up_to(16))
    behind = sits(following(teacher, release, name="6B", year=6), release, up_to(4))
    bring_in(following(teacher, release, 0, name="6 club", year=6), behind)
    following(teacher, release, name="7A", year=7)
    following(other_teacher, release, name="Elsewhere", year=6)

    page = head.get(PAGE)
    sixth, seventh = (each["group"] for each in page.context["years"])
    rows = {row.school_class: row for row in sixth.classes}
    for each in (ahead, behind):
        counts = [sum(chances(pupil, release.bank).values()) for pupil in each.examinees.all()]
        assert rows[each].mastered == pytest.approx(np.mean(counts))
    assert rows[ahead].mastered > rows[behind].mastered + 6
    assert len(sixth.pupils) == 4  # Those in the club count once.
    assert sixth.mastered == pytest.approx((rows[ahead].mastered + rows[behind].mastered) / 2)
    assert seventh.mastered is None and "Nobody has finished a test yet" in text(page)
    assert "Elsewhere" not in text(page)


def test_the_weakest_skills_are_among_those_that_the_year_should_have(teacher, release):
    school_class = following(teacher, release, year=7, stage=7)
    sits(school_class, release, lambda skill: up_to(12)(skill) and skill != "s11")
    [year] = years(release)
    gap = year.weakest(1)[0]
    assert (gap.skill.id, gap.pupils, round(gap.lacking)) == ("s11", 2, 2)
    assert due(release) == first(12)


def test_taught_skills_are_due_and_stay_so_when_the_class_moves_up(teacher, release):
    school_class = sits(following(teacher, release, 3, year=7), release, up_to(9))
    assert due(release) == first(6)  # Its pupils work at the second stage.
    mark_taught(school_class, ["s20"])
    mark_taught(school_class, ["s23"], school_class.examinees.filter(name="Pupil 1"))
    give(school_class, release, skills=["s21"])
    give(school_class, release, skills=["s22"], for_everyone=False)
    assert due(release) == {"s20", "s21"}
    move_up({school_class.pk: "Next"})
    assert due(release) == {"s20", "s21"} and years(release)[0].year == 8


def test_a_skill_counts_only_in_the_classes_that_should_have_it(teacher, release):
    taught, _ = (sits(following(teacher, release, stage=5), release, up_to(3)) for _ in range(2))
    mark_taught(taught, ["s20"])
    [[gap]] = [each.weakest() for each in years(release)]
    assert gap.pupils == 2 and [each for each, share in gap.classes] == [taught]


def test_growth_is_claimed_only_for_the_class_that_has_learnt(teacher, head, release):
    both = [following(teacher, release, 4, name=name, year=6) for name in ("6A", "6B")]
    for each in both:
        sits(each, release, up_to(6))
    assert "Growth shows once" in text(head.get(PAGE))
    days_pass(60)
    sits(both[0], release, up_to(18))
    sits(both[1], release, up_to(6))
    learnt, same = (row.growth for row in years(release)[0].classes)
    assert learnt.low > 6 and same.low < 0 < same.high
    assert f"({learnt.low:.1f} to {learnt.high:.1f})" in text(head.get(PAGE))
    rows = list(load_workbook(BytesIO(head.get(EXPORT).content))["Classes"].values)
    assert rows[1][-3:] == tuple(round(x, 1) for x in (learnt.gain, learnt.low, learnt.high))


def test_classes_on_different_courses_are_not_compared(teacher, head, release):
    following(teacher, release, name="On the course")
    test = assigned(teacher, published(sums(stop={"rule": "length", "max_tasks": 2})))
    Pupil(test).start().finish(lambda task: False)
    make_class("=Without", teacher.user)
    one, other = text(head.get(PAGE)), text(head.get(PAGE, {"course": test.release.bank_id}))
    assert "On the course" in one and "Class 1" not in one
    assert "Class 1" in other and "On the course" not in other and "Carrying" in other
    assert "=Without" in one and "On the course" in text(head.get(PAGE, {"course": "x"}))

    book = load_workbook(BytesIO(head.get(EXPORT).content))
    assert [row[2] for row in book["Classes"].values] == ["Class", "On the course", "Class 1"]
    assert book["Pupils"].max_row == 5 and book["Weakest skills"].max_row == 3


def test_more_classes_cost_no_more_queries(teacher, head, release):
    counts = []
    for year in (6, 7):
        sits(following(teacher, release, 1, year=year), release, up_to(6))
        head.get(PAGE)
        with CaptureQueriesContext(connection) as queries:
            head.get(PAGE)
        counts.append(len(queries))
    assert counts[0] == counts[1]
