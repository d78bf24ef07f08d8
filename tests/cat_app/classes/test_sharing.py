"""What a colleague keeps of a class after being removed from it."""

import pytest
from django.urls import reverse

from cat_app.classes.models import Assignment
from cat_app.classes.roles import examinees_of
from cat_app.classes.rosters import make_class
from cat_app.classes.sharing import bring_in, remove_teacher
from tests.cat_app.school import Pupil, assigned, published, sums, text


@pytest.fixture
def shared(teacher, other_teacher):
    school_class = assigned(teacher, published(sums())).school_class
    school_class.teachers.add(other_teacher.user)
    return school_class


@pytest.fixture
def club(shared, other_teacher):
    made = make_class("Club", other_teacher.user, ["Member"])
    other_teacher.post(reverse("add_pupils", args=[made.pk]), {"other_class": shared.pk})
    assert made.examinees.count() == 3
    return made


def names_seen_by(client):
    return [each.name for each in examinees_of(client.user)]


def test_a_removed_colleague_loses_the_pupils_they_brought_in_but_no_result_is_deleted(
    shared, club, teacher, other_teacher
):
    test = Assignment.objects.create(school_class=club, release=shared.assignments.get().release)
    pupil = Pupil(test).start()
    bring_in(make_class("From the club", other_teacher.user), club)
    removing = reverse("class_settings", args=[shared.pk]), {"remove": other_teacher.user.pk}
    assert "Its pupils have left" in text(teacher.post(*removing, follow=True))
    assert names_seen_by(other_teacher) == ["Member"]
    assert names_seen_by(teacher) == ["Pupil 1", "Pupil 2"] and pupil.attempt


def test_the_admin_removes_them_in_the_same_way(shared, club, teacher, other_teacher, admin_client):
    address = reverse("admin:classes_schoolclass_change", args=[shared.pk])
    admin_client.post(address, {"name": "Class 1", "teachers": [teacher.user.pk]})
    assert names_seen_by(other_teacher) == ["Member"]


def test_they_keep_pupils_who_were_theirs_first_or_whom_a_platform_enrolled(
    shared, club, other_teacher
):
    bring_in(shared, club)
    make_class("Course", other_teacher.user).examinees.add(shared.examinees.get(name="Pupil 2"))
    remove_teacher(shared, other_teacher.user)
    assert names_seen_by(other_teacher) == ["Member", "Pupil 2"]


def test_a_class_that_both_teach_keeps_its_pupils_and_is_named(
    shared, club, teacher, other_teacher
):
    club.teachers.add(teacher.user)
    removing = reverse("class_settings", args=[shared.pk]), {"remove": other_teacher.user.pk}
    assert "still sees its pupils in Club" in text(teacher.post(*removing, follow=True))
    assert club.examinees.count() == 3


def test_a_pupil_who_was_in_the_class_already_is_not_counted_as_brought_in(teacher, shared):
    bring_in(club := make_class("Club", teacher.user), shared)
    bring_in(shared, club)
    assert club.brought_in.count() == 2 and not shared.brought_in.exists()
