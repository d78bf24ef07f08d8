"""Naming a head of department, and what the API lets them read. test_access.py tries the pages."""

from django.contrib.auth.models import User
from django.db import transaction
from django.test import Client
from django.urls import reverse

from cat_app.classes.models import Invitation
from cat_app.classes.roles import give_roles
from cat_app.classes.rosters import make_class
from tests.cat_app.api.school import Caller, School
from tests.cat_app.api.test_permissions import CALLERS, HEADS, calls
from tests.cat_app.school import text

_NOT_READING = {
    "GET classes/{id}/questions/?skill=adding",
    "GET assignments/{id}/worksheet/",
    "GET attempts/{id}/next/",
}


def test_an_administrator_invites_a_head_and_assigns_a_teacher(teacher, admin_client):
    school_class = make_class("7B", teacher.user, ["Pupil 1"])
    admin_client.post(reverse("admin:classes_invitation_add"), {"note": "Maths", "as_head": "on"})
    form = {"username": "head", "password1": "a long password", "password2": "a long password"}
    head, link = Client(), reverse("join", args=[Invitation.objects.get().token])
    assert "There are no classes yet" in text(head.post(link, form, follow=True))
    user = User.objects.get(username="head")
    address = reverse("admin:classes_headship_change", args=[user.headship.pk])
    assert admin_client.get(address).status_code == 200
    admin_client.post(address, {"user": user.pk, "teachers": [teacher.user.pk]})
    assert ">7B<" in text(head.get(reverse("department")))
    assert "Pupil 1" in text(head.get(reverse("class", args=[school_class.pk])))
    assert not user.is_staff and head.get(reverse("new_class")).status_code == 403


def test_a_head_keeps_every_power_over_a_class_of_their_own(head):
    give_roles(head.user, teacher=True, author=False)
    own = make_class("8A", head.user, ["Pupil 1"])
    assert reverse("cards", args=[own.pk]) in text(head.get(reverse("class", args=[own.pk])))
    assert own.examinees.get().written_code in text(head.get(reverse("cards", args=[own.pk])))
    assert ">8A<" in text(head.get(reverse("department")))


def test_the_api_lets_a_head_read_what_the_teacher_can_and_do_no_more_than_a_colleague(
    teacher, head
):
    give_roles(head.user, teacher=True, author=False)
    school, caller = School(teacher.user), Caller.of(head.user)
    for name, (id, body, statuses) in calls(school).items():
        method, path = name.format(id=id).split()
        like = "owner" if method == "GET" and name not in _NOT_READING else "other teacher"
        with transaction.atomic():
            reply = caller.send(method, path, body)
            transaction.set_rollback(True)
        expected = 200 if statuses is HEADS else statuses[CALLERS.index(like)]
        assert reply.status_code == expected, name
        assert school.pupil.written_code.encode() not in reply.content, name


def test_the_api_gives_a_head_the_codes_of_only_their_own_pupils(teacher, head):
    give_roles(head.user, teacher=True, author=False)
    make_class("7B", teacher.user, ["Pupil 1"])
    own = make_class("8A", head.user, ["Pupil 2"]).examinees.get()
    listed = Caller.of(head.user).get("pupils/")["results"]
    assert [each["code"] for each in listed] == [None, own.written_code]
