"""Saving a page that was opened before something else changed its row."""

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse

from cat_app.classes.models import Assignment, Examinee
from cat_app.delivery.supervision import close
from itembank.models import Observable, Task
from tests.cat_app.school import assigned, published, sums, text, together
from tests.itembank.admin.admin_forms import FormValues, page_of, saved


def values_on(response):
    return FormValues(response.content.decode()).values


@pytest.fixture
def assignment(teacher):
    return assigned(teacher, published(sums()), pupils=1)


def test_stale_settings_leave_a_closed_test_closed(teacher, assignment):
    address = reverse("assignment_settings", args=[assignment.pk])
    stale = values_on(teacher.get(address))
    close(assignment)
    saved(teacher.post(address, stale | {"time_limit": 20}))
    # This page shows the closing time without its seconds.
    saved(teacher.post(address, values_on(teacher.get(address)) | {"attempts_allowed": 2}))
    now = Assignment.objects.get()
    assert (now.closes, now.time_limit, now.attempts_allowed) == (assignment.closes, 20, 2)
    saved(teacher.post(address, values_on(teacher.get(address)) | {"closes": ""}))
    assert Assignment.objects.get().is_open


def test_a_field_changed_in_both_places_is_asked_about_with_the_typing_kept(teacher, assignment):
    address = reverse("assignment_settings", args=[assignment.pk])
    stale = values_on(teacher.get(address))
    close(assignment)
    Assignment.objects.update(feedback="never")
    asked = teacher.post(address, stale | {"feedback": "after_each", "time_limit": 20})
    assert "now has “Never”" in text(asked) and Assignment.objects.get().time_limit is None
    saved(teacher.post(address, values_on(asked)))
    now = Assignment.objects.get()
    assert (now.feedback, now.time_limit, now.has_closed) == ("after_each", 20, True)


@pytest.mark.django_db(transaction=True)
def test_saves_at_the_same_moment_each_keep_their_change(teacher, assignment):
    address = reverse("pupil_settings", args=[Examinee.objects.get().pk])
    stale = values_on(teacher.get(address))
    changes = [{"name": "Renamed"}, {"extra_time": 25}, {"no_time_limit": "on"}]

    def save(at):
        tab = Client()
        tab.cookies = teacher.cookies
        saved(tab.post(address, stale | changes[at]))

    together(3, save)
    stored = Examinee.objects.values_list("name", "extra_time", "no_time_limit")
    assert stored.get() == ("Renamed", 25, True)


@pytest.fixture
def stale_task(author):
    """A task's page, opened before its key was corrected and it was retired."""
    published(sums(2))
    task = Task.objects.get(key="t0")
    stale, part = values_on(author.get(page_of(task))), task.observables.get()
    task.observables.update(question=part.question | {"key": "54"})
    Task.objects.filter(pk=task.pk).update(status="retired")
    return task, stale


def test_a_stale_task_form_keeps_a_correction(author, stale_task):
    task, stale = stale_task
    typed = {"stimulus": "Read this.", "observables-0-difficulty": "hard"}
    saved(author.post(page_of(task), stale | typed))
    part = Observable.objects.get(task=task)
    assert (part.question["key"], part.difficulty) == ("54", "hard")
    assert (part.task.status, part.task.stimulus) == ("retired", "Read this.")


def test_rewording_a_question_whose_key_was_corrected_names_the_new_key(author, stale_task):
    task, stale = stale_task
    asked = author.post(page_of(task), stale | {"observables-0-question-prompt": "Nine sixes"})
    assert "now has “key: 54”" in text(asked)
    assert values_on(asked)["observables-0-question-prompt"] == ["Nine sixes"]
    assert task.observables.get().question["prompt"] == "Sum a"


def test_a_part_that_was_deleted_elsewhere_does_not_return(author, stale_task):
    task, stale = stale_task
    task.observables.all().delete()
    assert "was deleted" in text(author.post(page_of(task), stale | {"stimulus": "Read this."}))
    assert not task.observables.exists()


def test_a_stale_account_form_gives_back_no_rights(admin_client, teacher):
    address = reverse("admin:auth_user_change", args=[teacher.user.pk])
    page = admin_client.get(address)
    stale = values_on(page) | {"user_permissions": []}
    assert "password" not in page.context["adminform"].form.shown_plain
    teacher.user.groups.clear()
    User.objects.filter(pk=teacher.user.pk).update(is_active=False)
    saved(admin_client.post(address, stale | {"first_name": "Renamed"}))
    now = User.objects.get(pk=teacher.user.pk)
    assert (now.first_name, now.is_active, now.groups.count()) == ("Renamed", False, 0)
