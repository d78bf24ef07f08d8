"""A double click, on every form that makes something."""

from copy import copy

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse

from cat_app.classes.models import Assignment, Examinee, Invitation
from cat_app.jobs.models import Job
from itembank.models import Assessment, ProficiencyModel, Release, Submission
from tests.cat_app.school import assigned, published, sums, text, together
from tests.itembank.admin.admin_forms import FormValues, page_of


def filled(client, address, **typed):
    return FormValues(client.get(address).content.decode()).values | typed


def double_click(client, address, values):
    """Both requests are under way at once, and the browser sees only the second one's reply."""
    tabs = [Client(), Client()]
    for tab in tabs:
        tab.cookies = copy(client.cookies)
    replies = together(2, lambda at: tabs[at].post(address, values))
    assert replies[0].url == replies[1].url
    return [text(tab.get(replies[0].url, follow=True)) for tab in tabs]


@pytest.mark.django_db(transaction=True)
def test_a_double_click_makes_one_and_both_replies_tell_of_it(teacher, admin_client):
    release = published(sums())
    school_class, test = assigned(teacher, release).school_class, release.assessment
    cases = [
        (teacher, reverse("assign", args=[school_class.pk]), {}, Assignment, "Sums (2)"),
        (admin_client, "/admin/classes/invitation/add/", {"note": "A"}, Invitation, 'href="http'),
        (admin_client, page_of(test, "publish"), {}, Release, "Published Sums (release 2)"),
        (admin_client, page_of(test, "simulate"), {}, Job, "Simulation of Sums"),
        (admin_client, page_of(test, "assemble"), {"length": 2}, Assessment, "Assembled Sums"),
        (
            admin_client,
            "/admin/itembank/proficiencymodel/add/",
            {"name": "M"},
            ProficiencyModel,
            "M",
        ),
    ]
    for client, address, typed, model, said in cases:
        before = model.objects.count()
        pages = double_click(client, address, filled(client, address, **typed))
        assert model.objects.count() == before + 1, address
        assert all(said in page for page in pages), address


def test_the_same_values_on_a_newly_opened_page_are_meant_again(teacher):
    address = reverse("assign", args=[assigned(teacher, published(sums())).school_class_id])
    for _ in range(2):
        teacher.post(address, filled(teacher, address))
    assert [each.name for each in Assignment.objects.all()] == ["Sums (3)", "Sums (2)", "Sums"]


def test_a_code_is_replaced_once(teacher):
    assigned(teacher, published(sums()), pupils=1)
    pk = Examinee.objects.get().pk
    values = filled(teacher, reverse("pupil_settings", args=[pk]))
    teacher.post(reverse("replace_code", args=[pk]), values)
    code = Examinee.objects.get().code
    teacher.post(reverse("replace_code", args=[pk]), values)
    assert Examinee.objects.get().code == code


def test_a_refused_form_can_be_sent_again_and_nothing_typed_is_kept(teacher, client):
    address = reverse("join", args=[Invitation.objects.create(note="A").token])
    password = dict.fromkeys(["password1", "password2"], "a long password")
    values = filled(client, address, username="teacher", **password)
    assert "already exists" in text(client.post(address, values))
    teacher.user.delete()
    assert client.post(address, values).url == Client().post(address, values).url == "/classes/"
    assert "Your account is made" in text(Client().post(address, values, follow=True))
    assert User.objects.count() == 1
    assert "password" not in str(Submission.objects.values().get())


def test_a_repeat_never_acts_while_the_first_is_unfinished(teacher, monkeypatch):
    address = reverse("assign", args=[assigned(teacher, published(sums())).school_class_id])
    teacher.post(address, values := filled(teacher, address))
    Submission.objects.update(address="")
    monkeypatch.setattr("itembank.forms.repeats._LONGEST_WAIT_SECONDS", 0.05)
    assert "the first is not finished" in text(teacher.post(address, values, follow=True))
    assert Assignment.objects.count() == 2
