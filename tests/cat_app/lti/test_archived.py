import pytest
from django.urls import reverse

from cat_app.classes.models import SchoolClass
from cat_app.core.errors import Refused
from cat_app.department.new_year import move_up
from cat_app.lti.models import Activity
from tests.cat_app.lti.visits import launch, words


def test_a_platforms_class_is_only_archived_and_its_teacher_can_undo_that(lms, link):
    teacher = launch(lms, "teacher-1", link).client
    own = SchoolClass.objects.get()
    with pytest.raises(Refused):
        move_up({own.pk: "Next year"})
    [form] = teacher.get(reverse("new_year")).context["forms"]
    teacher.post(reverse("new_year"), {form["action"].html_name: form["action"].value()})

    assert "has been archived" in words(launch(lms, "pupil-1", link))
    assert teacher.post(reverse("lti_roster", args=[Activity.objects.get().pk])).status_code == 409
    page = launch(lms, "teacher-1", link)
    assert "You can undo this" in words(page)
    page.client.post(reverse("new_year"), {"undo": "", "classes": own.pk})
    assert launch(lms, "pupil-1", link).context["offers"]
    assert SchoolClass.objects.count() == 1


def test_a_head_reaches_none_of_a_links_pages(lms, link, head):
    launch(lms, "teacher-1", link)
    own, activity = SchoolClass.objects.get(), Activity.objects.get()
    head.user.headship.teachers.set(own.teachers.all())
    assert "/lti/" not in head.get(reverse("class", args=[own.pk])).text
    for name in ("lti_activity", "lti_resend", "lti_replace", "lti_roster"):
        for send in (head.get, head.post):
            assert send(reverse(name, args=[activity.pk])).status_code in (404, 405)
