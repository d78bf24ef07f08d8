import subprocess
import sys
import time
from urllib.parse import parse_qsl, urlsplit

import jwt
import pytest
from django.contrib.auth.models import User
from django.core.cache import cache
from django.test import Client
from django.urls import reverse

from cat_app.classes.models import Assignment, Examinee, SchoolClass
from cat_app.delivery.models import Attempt
from cat_app.lti.models import Choice, Launch, Platform
from itembank.authoring.storing import import_bank
from itembank.releases.publishing import publish
from tests.cat_app.api.school import GAME
from tests.cat_app.lti.stand_in import CLIENT, CORE, LINKING, ROLES, TEST_USER
from tests.cat_app.lti.visits import AT_TOP, choose, launch, log_in
from tests.helpers import ROOT, read_bank


def assert_refused(page, words):
    assert page.status_code == 403 and words in page.text
    assert not {"seat", "sessionid"} & set(page.client.cookies)


def test_launches_make_one_class_one_assignment_and_one_of_each_person(lms, link):
    for _ in range(2):
        pupil, teacher = launch(lms, "pupil-1", link), launch(lms, "teacher-1", link)
    assignment = Assignment.objects.get()
    assert "Are you Pupil 1?" in pupil.text
    assert [offer.assignment for offer in pupil.context["offers"]] == [assignment]
    assert SchoolClass.objects.get().teachers.get() == User.objects.get()
    assert not User.objects.get().has_usable_password() and not User.objects.get().is_staff
    assert Examinee.objects.count() == 3
    assert teacher.client.get(reverse("results", args=[assignment.pk])).status_code == 200
    assert pupil.client.get(teacher.request["PATH_INFO"]).status_code == 302
    assert not Launch.objects.filter(claims__isnull=False).exists()


def test_a_link_opens_its_own_test_among_the_classs_others(lms, release, link):
    launch(lms, "teacher-1", link)
    page = launch(lms, "pupil-1", choose(lms, release))
    assert [offer.assignment for offer in page.context["offers"]] == [Assignment.objects.first()]
    assert Assignment.objects.count() == 2


def test_a_test_is_out_of_reach_until_the_platform_lets_a_pupil_open_it(lms, release, link):
    launch(lms, "teacher-1", exam := choose(lms, release))
    hidden, page = Assignment.objects.get(), launch(lms, "pupil-1", link)
    said = {"examinee": page.context["examinee"].pk}
    assert len(page.client.get(reverse("lobby")).context["offers"]) == 1
    assert page.client.post(f"/me/start/{hidden.pk}/", said).status_code == 404
    launch(lms, "pupil-2", exam)
    assert page.client.post(f"/me/start/{hidden.pk}/", said).status_code == 302


def test_a_copied_course_gets_its_own_class_and_shares_its_pupils(lms, link):
    first = launch(lms, "teacher-1", link)
    lms.course = "course-2"
    lms.enrol("teacher-2", "Teacher 1", "Instructor")
    second = launch(lms, "teacher-2", link)
    assert Assignment.objects.values("school_class").order_by().distinct().count() == 2
    assert Examinee.objects.count() == 3
    address = first.request["PATH_INFO"]
    assert second.client.get(address).status_code == 404
    assert second.client.post(f"{address}roster/").status_code == 404


def test_a_link_made_by_hand_waits_for_the_teachers_choice(lms, release):
    assert_refused(launch(lms, "pupil-1", "bare"), "has not chosen")
    page = launch(lms, "teacher-1", "bare")
    said = {"release": release.pk, "grading": "completion"}
    assert "no place for" in page.client.post(page.request["PATH_INFO"], said, follow=True).text
    assert "Sums" in launch(lms, "pupil-1", "bare").text


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"exp": 1_000_000_000}, "expired"),
        ({"exp": None}, "not signed"),
        ({"iat": 9_000_000_000}, "clock"),
        ({"iss": "http://localhost"}, "another site"),
        ({"aud": "client-2"}, "another tool"),
        ({"aud": [CLIENT, "client-2"]}, "another tool"),
        ({"aud": [CLIENT, "client-2"], "azp": CLIENT}, "another tool"),
        ({"azp": "client-2"}, "another tool"),
        ({"nonce": "an earlier one"}, "already been used"),
        ({"sub": None}, "Sign in to Stand-in first"),
        ({"sub": "a\x00b"}, "Check its sub"),
        ({f"{CORE}version": "1.1"}, "Check its version"),
        ({f"{CORE}resource_link": None}, "Check its link"),
        ({f"{CORE}deployment_id": "deployment-2"}, "not registered"),
        ({f"{CORE}roles": [f"{ROLES}/membership#Mentor"]}, "Only the teachers and pupils"),
        ({f"{CORE}roles": [f"{ROLES}/institution/person#Instructor"]}, "Only the teachers"),
    ],
)
def test_a_faulty_launch_lets_nobody_in(lms, changes, words):
    lms.changes = changes
    assert_refused(launch(lms, "teacher-1", "bare"), words)
    assert not User.objects.exists() and not SchoolClass.objects.exists()


@pytest.mark.parametrize("seconds", [-55, 55])
def test_the_platforms_clock_may_differ_by_under_a_minute(lms, release, seconds):
    lms.clock_ahead, lms.changes = seconds, {"aud": [CLIENT]}
    assert "Pupils added: 3" in launch(lms, "teacher-1", choose(lms, release)).text


def test_a_login_that_is_used_twice_says_so(lms, client):
    sent = client.post("/lti/login/", lms.login("pupil-1", "bare"), headers=AT_TOP)
    _, second = (lms.authenticate(dict(parse_qsl(urlsplit(sent.url).query))) for _ in range(2))
    assert_refused(client.post("/lti/launch/", second), "twice")


def test_a_teachers_preview_as_a_pupil_counts_nowhere(lms, link):
    lms.enrol("preview", "Test Student", markers=[TEST_USER])
    launch(lms, "teacher-1", link)
    page = launch(lms, "preview", link)
    attempt = Attempt.objects.get()
    assert "How many?" in page.text and (attempt.kind, attempt.assignment) == ("anonymous", None)
    assert Examinee.objects.count() == 3


def test_forgeries_are_refused(lms, client):
    answer = log_in(lms, client, "teacher-1", "bare")
    claims = jwt.decode(answer["id_token"], options={"verify_signature": False})
    lms.signed_with = "a forger's"
    assert_refused(launch(lms, "teacher-1", "bare"), "not signed")
    shared_secret = jwt.PyJWK({"kty": "oct", "k": "secret00" * 8})
    for key, algorithm in [(None, "none"), (shared_secret, "HS256")]:
        token = jwt.encode(claims, key, algorithm, {"kid": lms.key_id})
        assert_refused(client.post("/lti/launch/", answer | {"id_token": token}), "not signed")
    assert_refused(client.post("/lti/launch/", answer | {"id_token": "?"}), "not signed")
    assert_refused(client.post("/lti/launch/", answer | {"state": "mine"}), "not started from here")
    assert client.post("/lti/launch/", answer, follow=True).status_code == 200


def test_a_launch_works_once_and_only_in_the_browser_that_began_it(lms, link, client):
    answer = log_in(lms, client, "pupil-1", link)
    entry = client.post("/lti/launch/", answer).url
    assert_refused(Client().get(entry), "another browser")
    assert_refused(Client().post("/lti/launch/", answer), "already been used")
    assert client.get(entry).status_code == 302
    assert client.get(entry).status_code == 403


def test_a_stale_state_is_refused(lms, client, monkeypatch):
    answer, later = log_in(lms, client, "teacher-1", "bare"), time.time() + 3600
    monkeypatch.setattr(time, "time", lambda: later)
    assert_refused(client.post("/lti/launch/", answer), "expired")


def test_the_platforms_keys_are_kept_and_a_new_one_is_fetched(lms, monkeypatch):
    launch(lms, "teacher-1"), launch(lms, "teacher-1")
    assert lms.requests.count("/keys") == 1
    lms.key_id, later = "second", time.time() + 20
    monkeypatch.setattr(time, "time", lambda: later)
    assert launch(lms, "teacher-1").status_code == 200
    cache.clear()
    Platform.objects.update(keyset_url=f"{lms.url}/missing")
    assert_refused(launch(lms, "teacher-1"), "could not be checked")


def test_an_unregistered_platform_is_sent_nowhere(lms, client):
    for change in ({"iss": "http://localhost"}, {"client_id": "client-2"}):
        page = client.post("/lti/login/", lms.login("pupil-1", "bare") | change, headers=AT_TOP)
        assert_refused(page, "not registered")
        assert page["X-Frame-Options"] == "DENY"


def test_a_deactivated_teacher_stays_out(lms, link):
    User.objects.update(is_active=False)
    assert_refused(launch(lms, "teacher-1", link), "no longer")


def test_only_the_platform_may_frame_and_only_the_pages_that_need_it(lms, link, client):
    framed = client.post("/lti/login/", lms.login("pupil-1", link))
    for page in (framed, launch(lms, "teacher-1")):
        policy = set(page["Content-Security-Policy"].split("; "))
        assert {f"frame-ancestors {lms.url}", "form-action 'self'", "default-src 'self'"} <= policy
        assert "X-Frame-Options" not in page
    for person in ("pupil-1", "teacher-1"):
        page = launch(lms, person, link)
        assert "frame-ancestors 'none'" in page["Content-Security-Policy"]
        assert page["X-Frame-Options"] == "DENY"


def test_only_a_teacher_chooses_and_only_among_tests_for_the_browser(lms, release, client):
    assert_refused(launch(lms, "pupil-1"), "Only a teacher")
    game = publish(import_bank(read_bank(GAME)).assessments.get())
    said = {"ticket": launch(lms, "teacher-1").context["ticket"], "grading": "none"}
    assert client.post("/lti/choose/", said | {"release": game.pk}).context["form"].errors
    assert_refused(client.post("/lti/choose/", {"ticket": "mine"}), "expired")
    assert lms.add_links(client.post("/lti/choose/", said | {"cancel": ""}).context["jwt"]) == []
    assert not Choice.objects.exists()
    assert "lineItem" not in lms.links[choose(lms, release, "none")]


def test_a_script_is_no_address_to_return_to(lms):
    settings = {"deep_link_return_url": "javascript:go()", "accept_types": ["ltiResourceLink"]}
    lms.changes = {f"{LINKING}deep_linking_settings": settings}
    assert_refused(launch(lms, "teacher-1"), "not HTTPS")


def test_the_keyset_holds_nothing_private(db, client):
    [key] = client.get("/lti/keys/").json()["keys"]
    assert set(key) == {"kty", "n", "e", "kid", "alg", "use"}


def test_an_administrator_registers_a_platform_and_an_author_cannot(lms, admin_client, author):
    address = "/admin/lti/platform/add/"
    assert "http://testserver/lti/login/" in admin_client.get(address).text
    said = lms.registration | {"client_id": "client-2"}
    assert "whole address" in admin_client.post(address, said | {"site_url": "https://a; b"}).text
    assert author.post(address, said).status_code == 403
    admin_client.post(address, said)
    assert Platform.objects.count() == 2


def test_the_site_works_without_the_extra(tmp_path):
    script = f"""
import os, sys
sys.modules["jwt"] = sys.modules["cryptography"] = None
os.environ.update(CENTIBAN_DATA={str(tmp_path)!r}, DJANGO_SETTINGS_MODULE="cat_app.settings")
os.environ["DATABASE_URL"] = ""
import django
django.setup()
from django.core.management import call_command
from django.test import Client
call_command("migrate", verbosity=0, skip_checks=False)
print(Client().get("/").status_code, Client().get("/lti/keys/").text)
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert done.stdout.startswith("200") and "centiban[lti]" in done.stdout, done.stderr
