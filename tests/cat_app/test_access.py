"""Every address, as the owner, her head, another teacher, an author, a pupil and a stranger."""

import re
from html import unescape
from urllib.parse import urljoin, urlsplit

import pytest
from django.apps import apps
from django.contrib.auth.models import Group, User
from django.test import Client
from django.urls import URLResolver, get_resolver, resolve, reverse

from cat_app.checks.audiences import Audience
from cat_app.checks.giving import give_worksheet
from cat_app.classes.models import Headship, Invitation
from cat_app.classes.roles import give_roles
from cat_app.delivery.record.models import Teaching
from cat_app.delivery.starting import start_assigned
from cat_app.department.new_year import move_up
from cat_app.practice.starting import start_round
from tests.cat_app.school import Pupil, assigned, published, sums, text
from tests.cat_app.term import answer_all, following, give, published_course, sit, up_to

# Each address is in exactly one of these.
OPEN = {"home", "card", "try", "login", "logout", "leave", "health", "image", "join"}
PUPILS = {"lobby", "start", "feedback", "attempt", "answer", "draft", "status", "reading"}
PUPILS |= {"practice", "stop_round"}
ANY_ACCOUNT = {"classes", "tests", "password"}
ANY_TEACHER = {"new_class", "try_release", "print_form", "new_year"}
ANY_HEAD = {"department", "export_department"}
ADMINISTRATORS = {"school_new_year"}
# A class's teachers open these, and their head of department reads them.
HEAD_READS = {
    *("live", "results", "mistakes", "change", "test_for_parents"),
    *("report", "sheet", "answers", "for_parents"),
    *("class", "class_for_parents", "pupil", "pupil_for_parents", "export_pupil"),
    "class_practice",
}
# Only a class's teachers open these.
TEACHERS_ONLY = {
    *("class_settings", "add_pupils", "cards", "delete_class", "assign"),
    *("choose_course", "estimate", "preview", "check_again", "worksheet"),
    *("pupil_settings", "replace_code", "erase_pupil"),
    *("switch_practice", "steer_practice"),
    *("assignment_settings", "close", "control", "delete_attempt", "marking", "paper"),
}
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
    keys["me/practice"] = assignment.school_class_id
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


def stored():
    """Everything but what merely reading may bring up to date."""
    kept = [apps.get_app_config(each) for each in ("classes", "delivery")]
    models = [model for app in kept for model in app.get_models(include_auto_created=True)]
    return {model: list(model.objects.values()) for model in [*models, Teaching]}


def test_it_has_been_decided_whom_each_address_is_for(school):
    kinds = [OPEN, PUPILS, ANY_ACCOUNT, ANY_TEACHER, ANY_HEAD, ADMINISTRATORS]
    decided = [name for kind in [*kinds, HEAD_READS, TEACHERS_ONLY] for name in kind]
    assert sorted(decided) == sorted(school[1])


def test_every_page_opens_only_to_those_it_is_for(school, teacher, other_teacher, author, head):
    assignment, addresses = school
    head.user.headship.teachers.set([other_teacher.user])
    classmate = Pupil(assignment, 2)
    classmate.enter()
    before = stored()
    outsiders = {
        other_teacher: ANY_ACCOUNT | ANY_TEACHER,
        author: ANY_ACCOUNT | {"try_release", "print_form"},
        head: ANY_ACCOUNT | ANY_HEAD,
        classmate: {"lobby", "start", "practice"},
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
    assert stored() == before
    for name in addresses.keys() - OPEN - PUPILS - ANY_HEAD - ADMINISTRATORS:
        assert teacher.get(addresses[name]).status_code in (200, 405), name
    for name in ANY_HEAD:
        assert b"Class 1" not in head.get(addresses[name]).content


@pytest.mark.parametrize("teaches_too", [False, True])
def test_a_head_reads_and_changes_nothing(school, teacher, head, teaches_too):
    assignment, addresses = school
    give_roles(head.user, teacher=teaches_too, author=False)
    Pupil(assignment, 2).start().finish()
    before = stored()
    sent = {"action": "end", "answer": "1", "pause": "", "delete": "", "name": "Class 1"}
    sent |= {"classes": assignment.school_class_id, "skills": "add"}
    own = ANY_ACCOUNT | (ANY_TEACHER if teaches_too else set())
    for name in addresses.keys() - OPEN - own:
        response = head.get(addresses[name])
        reads = name in HEAD_READS | ANY_HEAD
        assert response.status_code == 200 if reads else is_refused(response), name
        assert is_refused(head.post(addresses[name], sent)), name
    head.post(addresses["new_year"], {f"{assignment.school_class_id}-action": "archive"})
    assert stored() == before


def pages_from(client, address):
    """Follow every link, but only one of those that differ just in their queries' values."""
    waiting, seen = [(address, "")], set()
    while waiting:
        address, source = waiting.pop()
        response = client.get(address, follow=True)
        assert response.status_code == 200, f"{source} links to {address}"
        page = response.content.decode(errors="ignore").partition("<main")[2]
        yield resolve(urlsplit(address).path).url_name, page
        for link in re.findall(r'href="([^"#]+)', page):
            place = urlsplit(link := urljoin(address, unescape(link)))
            kind = (place.path, *re.findall(r"(\w+)=", place.query)[:1])
            if kind not in seen and not place.path.startswith("/static/"):
                seen.add(kind)
                waiting.append((link, address))


@pytest.fixture
def busy_class(teacher):
    """It follows a course, with a finished test, one under way, practice and a worksheet."""
    release = published_course(14)
    school_class = following(teacher, release, practice=True)
    test, [first, second] = give(school_class, release), school_class.examinees.all()
    sit(first, test, up_to(5))
    answer_all(start_round(first, school_class, "s6"), up_to(5))
    start_assigned(second, test)
    give_worksheet(release.bank, ["s5"], [Audience(school_class)])
    return school_class


def test_a_head_is_shown_no_code_and_nothing_that_would_be_refused(busy_class, head):
    codes = [code for each in busy_class.examinees.all() for code in (each.code, each.written_code)]
    before, pages = stored(), list(pages_from(head, reverse("department")))
    for name, page in pages:
        assert 'method="post"' not in page and not any(code in page for code in codes), name
    assert {name for name, page in pages} == HEAD_READS | ANY_HEAD
    assert stored() == before


def test_an_archived_class_offers_its_teacher_no_code_and_no_new_work(busy_class, teacher):
    codes = [each.written_code for each in busy_class.examinees.all()]
    move_up({busy_class.pk: None})
    for name, page in pages_from(teacher, reverse("class", args=[busy_class.pk])):
        assert not any(each in page for each in [*codes, "/again/", "/new-code/"]), name


@pytest.mark.parametrize(
    "change",
    [
        lambda head, teacher: Headship.objects.all().delete(),
        lambda head, teacher: head.headship.teachers.clear(),
        lambda head, teacher: teacher.classes.clear(),
        lambda head, teacher: teacher.groups.clear(),
        lambda head, teacher: User.objects.filter(pk=teacher.pk).update(is_active=False),
    ],
)
def test_losing_the_role_or_the_teacher_ends_a_heads_access(school, teacher, head, change):
    assert head.get(school[1]["results"]).status_code == 200
    change(head.user, teacher.user)
    assert all(is_refused(head.get(school[1][name])) for name in HEAD_READS)
    assert b"Class 1" not in head.get(school[1]["department"]).content


def test_the_admin_is_closed_to_teachers_and_shows_authors_no_pupils(school, teacher, author, head):
    for _, route in routes():
        if (
            route.startswith("admin/")
            and "?P" not in route
            and "login" not in route
            and "logout" not in route
        ):
            address = "/" + re.sub("<uuid:.*?>", str(school[0].release_id), route)
            address = re.sub("<.*?>", "1", address)
            assert all(is_refused(each.get(address)) for each in (teacher, head, Client())), address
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
