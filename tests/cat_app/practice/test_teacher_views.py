import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from cat_app.classes.models import SchoolClass
from cat_app.practice.activity import stuck_pupils
from tests.cat_app.practice.pupils import Practiser, practising, sums_to_practise
from tests.cat_app.school import published, text
from tests.cat_app.term import days_pass, following, give, sit


def post(teacher, name, school_class, **form):
    page = text(teacher.post(reverse(name, args=[school_class.pk]), form, follow=True))
    school_class.refresh_from_db()
    return page


def stuck():
    return [(each.examinee.name, each.label) for each in stuck_pupils(SchoolClass.objects.all())]


def test_a_teacher_turns_practice_on_steers_it_and_turns_it_off(teacher):
    own = following(teacher, published(sums_to_practise()))
    assert "Practice is on" in post(teacher, "switch_practice", own, on="1")
    assert "Practice is off" in post(teacher, "switch_practice", own)
    assert "Practice is on" in post(teacher, "steer_practice", own, skills=["carry", "add"])
    assert "no skill “x”" in post(teacher, "steer_practice", own, skills=["add", "x"])
    assert own.practice_skills == ["add", "carry"]
    assert "Your teacher chose this" in Practiser(own).map()
    post(teacher, "steer_practice", own, skills=["add"], clear="1")
    assert (own.practice, own.practice_skills) == (True, [])


@pytest.mark.parametrize("change", [{"course": None}, {"archived": timezone.now()}])
def test_a_class_that_is_archived_or_has_no_course_cannot_practise(teacher, change):
    own = following(teacher, published(sums_to_practise()))
    SchoolClass.objects.update(**change)
    assert "Turn it on" not in post(teacher, "switch_practice", own, on="1")
    post(teacher, "steer_practice", own, skills=["add"])
    assert (own.practice, own.practice_skills) == (False, [])


def test_the_page_says_who_practised_what_and_who_is_stuck(teacher):
    own = practising(teacher, pupils=3)
    Practiser(own, 1).practise("carry").finish(lambda task: False)
    helped = Practiser(own, 2).practise("add")
    helped.hint(), helped.answer(), helped.answer()
    page = text(teacher.get(reverse("class_practice", args=[own.pk])))
    assert "Pupil 1</a>: Carrying" in page and "0 of 4 right" in page
    assert "1 of 2 right; 1 more with a hint" in page
    assert "2 of 3 pupils practised" in page and "has not practised: Pupil 3." in page


def test_a_pupil_is_stuck_until_practice_or_a_test_goes_well_or_it_is_long_ago(teacher):
    own = practising(teacher, pupils=3)
    pupils = [Practiser(own, n).practise("add").finish(lambda task: False) for n in (1, 2, 3)]
    assert len(stuck()) == 3
    pupils[0].practise("add").finish()
    sit(pupils[1].examinee, give(own, own.course.releases.get(), skills=["add"]))
    assert stuck() == [("Pupil 3", "Adding")]
    days_pass(15)
    assert stuck() == []


def test_finding_who_is_stuck_takes_no_more_queries_for_more_classes(teacher):
    release, counts = published(sums_to_practise()), []
    for classes in (1, 2, 3):
        own = following(teacher, release, practice=True)
        Practiser(own).practise("add").finish(lambda task: False)
        assert len(stuck()) == classes
        with CaptureQueriesContext(connection) as queries:
            stuck()
        counts.append(len(queries))
    assert len(set(counts)) == 1
