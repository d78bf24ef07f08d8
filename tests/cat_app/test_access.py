"""Every address, as the owner, another teacher, an author, a pupil and a stranger."""

import re

import pytest
from django.contrib.auth.models import Group, User
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from cat_app.classes.models import Invitation
from cat_app.delivery.models import Attempt
from tests.cat_app.school import Pupil, assigned, published, sums, text

OPEN = {"home", "card", "try", "login", "logout", "leave", "health", "image", "join"}
PUPILS = {"lobby", "start", "feedback", "attempt", "answer", "draft", "status", "reading"}
ANY_ACCOUNT = {"classes", "tests", "password"}
ANY_TEACHER = {"new_class", "try_release", "print_form", "new_year"}
NOT_TEACHERS = {"department", "export_department", "school_new_year"}
# Those under /api/ and /lti/ are tried in the same way by their own tests.
ELSEWHERE = ("api/", "lti/", "admin/")


def routes(resolver=None, prefix=""):
    for entry in (resolver or get_resolver()).url_patterns:
        if isinstance(entry, URLResolver):
            yield from routes(entry, prefix + str(entry.pattern))
        else:
            yield entry.name, prefix + str(entry.pattern)


@pytest.fixture
def school(teacher):
    release = published(sums(selection="in_order", stop={"rule": "length", "max_tasks": 2}))
    assignment = assigned(teacher, release)
    owner = Pupil(assignment).start()
    keys = {"classes": assignment.school_class_id, "pupils": owner.examinee.pk, "tests": release.pk}
    keys |= dict.fromkeys(["assignments", "me/start"], assignment.pk)
    keys |= dict.fromkeys(["attempts", "reports", "me/feedback"], owner.attempt.pk)

    def address(route):
        route = re.sub(r"^(.*)/<\w+:pk>", lambda match: f"{match[1]}/{keys[match[1]]}", route)
        route = route.replace("<uuid:attempt_id>", str(owner.attempt.pk))
        return "/" + re.sub("<.*?>", "1", route)

    return assignment, {
        name: address(route) for name, route in routes() if not route.startswith(ELSEWHERE)
    }


def is_refused(response):
    sent_away = response.status_code == 302 and response.url.startswith(
        ("/sign-in/", "/admin/login/")
    )
    return (
        sent_away
        or response.status_code in (403, 404, 405)
        or getattr(response, "url", "") in ("/", "/me/")
    )


def test_every_page_opens_only_to_those_it_is_for(school, teacher, other_teacher, author):
    assignment, addresses = school
    classmate = Pupil(assignment, 2)
    classmate.enter()
    before = list(Attempt.objects.values())
    outsiders = {
        other_teacher: ANY_ACCOUNT | ANY_TEACHER,
        author: ANY_ACCOUNT | {"try_release", "print_form"},
        classmate: {"lobby", "start"},
        Client(): set(),
    }
    for client, own in outsiders.items():
        for name in addresses.keys() - OPEN - own:
            for response in (
                client.get(addresses[name]),
                client.post(addresses[name], {"action": "end", "answer": "1"}),
            ):
                assert is_refused(response), (name, response)
                assert b"Pupil 1" not in response.content
    assert list(Attempt.objects.values()) == before
    for name in addresses.keys() - OPEN - PUPILS - NOT_TEACHERS:
        assert teacher.get(addresses[name]).status_code in (200, 405), name


def test_the_admin_is_closed_to_teachers_and_shows_authors_no_pupils(school, teacher, author):
    for _, route in routes():
        if (
            route.startswith("admin/")
            and "?P" not in route
            and "login" not in route
            and "logout" not in route
        ):
            address = "/" + re.sub("<uuid:.*?>", str(school[0].release_id), route)
            address = re.sub("<.*?>", "1", address)
            assert is_refused(teacher.get(address)) and is_refused(Client().get(address)), address
            response = author.get(address)
            assert response.status_code < 500 and b"Pupil 1" not in response.content, address
            if address.startswith(("/admin/classes/", "/admin/auth/", "/admin/remove-demo")):
                assert response.status_code in (302, 403), address


def test_leaving_the_teachers_group_ends_access(school, teacher):
    teacher.user.groups.clear()
    assert teacher.get(school[1]["cards"]).status_code == 404


def test_an_invitation_makes_one_account(db, admin_client):
    page = text(
        admin_client.post(
            "/admin/classes/invitation/add/", {"note": "Room 4", "as_teacher": "on"}, follow=True
        )
    )
    address = reverse("join", args=[Invitation.objects.get().token])
    assert address in page
    form = {"username": "room4", "password1": "a long password", "password2": "a long password"}
    assert "New class" in text(Client().post(address, form, follow=True))
    assert Client().post(address, form | {"username": "again"}).status_code == 404
    assert not User.objects.get(username="room4").is_staff


def test_guessing_a_password_locks_one_name_at_one_address(teacher, other_teacher):
    def sign_in(username, password="a long password", **meta):
        return (
            Client(**meta)
            .post(reverse("login"), {"username": username, "password": password})
            .status_code
        )

    assert [sign_in("teacher", "guess") for _ in range(9)][-1] == 429
    assert sign_in("teacher") == 429
    assert sign_in("other-teacher") == sign_in("teacher", REMOTE_ADDR="127.0.0.2") == 302


def test_pages_carry_a_strict_policy_and_are_not_cached(client, db):
    response = client.get("/")
    assert "default-src 'self'" in response["Content-Security-Policy"]
    assert "script-src" not in response["Content-Security-Policy"]
    assert response["Cache-Control"] == "no-store"


def test_what_is_too_large_or_malformed_is_refused_at_once(teacher):
    assert teacher.post("/classes/new/", CONTENT_LENGTH=str(10**9)).status_code == 413
    assert teacher.get("/classes/?a=%00").status_code == 400
    assert teacher.get(f"/classes/{10**30}/").status_code == 404


def test_joining_the_authors_group_opens_the_admin(teacher, admin_client):
    form = {"username": "teacher", "is_active": "on", "groups": [g.pk for g in Group.objects.all()]}
    form |= {"date_joined_0": "2026-01-01", "date_joined_1": "09:00"}
    admin_client.post(reverse("admin:auth_user_change", args=[teacher.user.pk]), form)
    assert "New bank from a spreadsheet" in text(teacher.get("/admin/"))
