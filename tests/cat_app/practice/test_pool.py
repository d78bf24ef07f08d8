import pytest
from django.utils import timezone

from cat_app.classes.models import Assignment, Purpose, SchoolClass
from cat_app.practice.pool import pool_for
from itembank.releases.deriving import derived_release
from itembank.releases.opening import open_release
from itembank.releases.outlines import outline_worksheet
from itembank.releases.publishing import publish
from itembank.releases.whole_course import course_release
from tests.cat_app.practice.pupils import Practiser, practising, sums_to_practise
from tests.cat_app.school import IN_ORDER
from tests.cat_app.term import days_pass, following, give


def pool_of(school_class):
    pool = pool_for(
        course_release(school_class.course), SchoolClass.objects.filter(pk=school_class.pk)
    )
    return {skill: set(tasks) for skill, tasks in pool.items()}


@pytest.mark.parametrize(("each", "left"), [(1, 1), (2, 1), (6, 3), (30, 22)])
def test_each_skill_keeps_some_tasks_back_when_it_can(teacher, each, left):
    pool = pool_of(practising(teacher, sums_to_practise(2 * each)))
    assert [len(tasks) for tasks in pool.values()] == [left, left]


@pytest.mark.parametrize("rules", [IN_ORDER, {"max_exposure": 0.9}])
def test_the_tasks_of_a_fixed_form_or_a_capped_test_are_never_practised(teacher, rules):
    bank, secret = sums_to_practise(), [f"t{n}" for n in range(16)]
    bank["assessments"].append({"id": "exam", "tasks": secret} | rules)
    own = practising(teacher, bank)
    assert pool_of(own)["add"] & set(secret)
    publish(own.course.assessments.get(key="exam"))
    assert set().union(*pool_of(own).values()) == {f"t{n}" for n in range(16, 24)}
    assert set(Practiser(own).practise("add").finish().tasks) == {"t16", "t18", "t20", "t22"}


def test_a_worksheets_tasks_are_left_out_for_its_class_while_it_is_open(teacher):
    own = practising(teacher)
    course, before = course_release(own.course), pool_of(own)
    with derived_release(course, outline_worksheet(open_release(course.pk), ["add"])) as release:
        give(own, release, purpose=Purpose.WORKSHEET, hidden=True)
    printed = set(release.content.task_ids)
    assert pool_of(own)["add"] == before["add"] - printed != before["add"]
    assert pool_of(following(teacher, course)) == before
    Assignment.objects.update(closes=timezone.now())
    assert pool_of(own) == before
    Assignment.objects.update(closes=None), days_pass(15)
    assert pool_of(own) == before


def test_a_task_that_needs_a_rater_is_not_practised(teacher):
    bank = sums_to_practise(4)
    rubric = [{"state": state, "description": state} for state in ("weak", "sound")]
    for task in bank["tasks"][1::2]:
        task["observables"][0]["question"] = {"type": "open", "prompt": "Why?", "rubric": rubric}
    own = practising(teacher, bank)
    assert list(pool_of(own)) == ["add"]
    assert 'value="carry"' not in Practiser(own).map()
