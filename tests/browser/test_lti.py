"""Launches in a real browser, from a platform on another site, with a real worker for grades."""

import re
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import parse_qsl, urlsplit

import pytest
import requests
from playwright.sync_api import expect

from tests.browser.actions import PATIENCE, assert_accessible, finish, follow, press, sign_in, start
from tests.cat_app.lti.stand_in import standing_in
from tests.servers import wait_for

pytestmark = pytest.mark.database

TEST = "Subtracting mixed numbers"


@pytest.fixture(scope="module")
def platform(site):
    with standing_in(site.url, lambda: requests.get(f"{site.url}/lti/keys/").json()) as stand_in:
        site.python(f"Platform.objects.create(**{stand_in.registration!r})")
        yield stand_in


@pytest.fixture
def lms(platform):
    platform.changes, platform.signed_with = {}, None
    return platform


@pytest.fixture
def visit(browser, site, lms):
    """Each call is another person's browser, at one of the platform's pages."""
    contexts, faults = [], []

    def open_page(path):
        contexts.append(context := browser.new_context(base_url=site.url))
        context.set_default_timeout(PATIENCE)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("console", lambda m: "Security Policy" in m.text and faults.append(m.text))
        page = context.new_page()
        page.goto(lms.url + path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


def out_of_the_frame(page):
    with page.context.expect_page() as opened:
        follow(page.frame_locator("iframe"), "Open in a new tab")
    return opened.value


def test_a_teacher_chooses_a_pupil_sits_and_the_grade_goes_back(visit, lms, site):
    course = visit("/course?person=teacher-1")
    frame = course.frame_locator("iframe")
    release = frame.get_by_role("option", name=TEST).first.get_attribute("value")
    frame.get_by_label("Test").select_option(release)
    assert course.context.cookies() == []  # The browser withholds them all from the frame.
    press(frame, "Add to the course")
    expect(frame.get_by_text("Links added: 1")).to_be_visible()
    link = list(lms.links)[-1]

    teacher = out_of_the_frame(visit(f"/course?person=teacher-1&link={link}"))
    expect(teacher.get_by_text("Pupils added: 3")).to_be_visible()
    assert_accessible(teacher)

    pupil = out_of_the_frame(visit(f"/course?person=pupil-2&link={link}"))
    expect(pupil.get_by_text("Are you Pupil 2?")).to_be_visible()
    lms.failures = [503]
    start(pupil, TEST)
    finish(pupil, lambda page: None)
    assert wait_for(lambda: lms.grade_of("pupil-2")) == 100
    assert not lms.failures
    follow(teacher, "Results")
    expect(teacher.locator(".pupil-grid").get_by_role("link", name="Pupil 2")).to_be_visible()


def test_forged_expired_and_replayed_launches_are_refused(visit, lms):
    def assert_refused(page, words):
        expect(page.get_by_role("alert")).to_contain_text(words)
        page.goto("/classes/")
        expect(page).to_have_url(re.compile("/sign-in/"))

    launch = "/open?person=teacher-1&link=bare"
    lms.signed_with = "a forger's"
    assert_refused(visit(launch), "not signed by the platform")
    lms.signed_with, lms.changes = None, {"exp": 1_000_000_000}
    assert_refused(visit(launch), "expired")

    lms.changes = {}
    genuine = visit(launch)
    expect(genuine.get_by_role("heading", name="Choose a test")).to_be_visible()
    assert_refused(visit("/replay"), "already been used")
    press(genuine, "Sign out")
    expect(genuine.get_by_label("The code on your card")).to_be_visible()
    genuine.goto(f"{lms.url}/replay")
    assert_refused(genuine, "already been used")


def test_a_class_that_launches_at_once_is_made_once(lms, site, monkeypatch):
    monkeypatch.setattr(lms, "course", "course-2")

    def launch(person):
        with requests.Session() as browser:
            login = lms.login(person, "bare") | {"opened_as": "document"}
            sent = browser.post(f"{site.url}/lti/login/", login, allow_redirects=False)
            answer = lms.authenticate(dict(parse_qsl(urlsplit(sent.headers["Location"]).query)))
            return browser.post(f"{site.url}/lti/launch/", answer).status_code

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(launch, ["teacher-1"] * 8)) == {200}
    made = "[c.examinees.count() for c in SchoolClass.objects.filter(name='Course 2')]"
    assert site.python(f"print({made}, Instructor.objects.count())") == "[3] 1"


def test_the_pages_of_a_launch_are_accessible(visit, lms):
    page = visit("/open?person=teacher-1")
    expect(page.get_by_role("heading", name="Choose a test")).to_be_visible()
    assert_accessible(page)
    page.goto(f"{lms.url}/replay")
    expect(page.get_by_role("alert")).to_be_visible()
    assert_accessible(page)

    page.goto(f"{lms.url}/course?person=pupil-1&link=bare")
    expect(page.frame_locator("iframe").get_by_role("link", name="Open in")).to_be_visible()
    framed = page.frames[1].content()
    page.goto("/")
    page.set_content(re.sub(" data-onward", " data-still", framed))  # It would move on by itself.
    assert_accessible(page)


def test_a_platform_registers_inside_its_own_frame(browser, site):
    with standing_in(site.url, dict) as moodle, browser.new_context(base_url=site.url) as context:
        moodle.product = "moodle"
        made = f"RegistrationAddress.objects.create(name='Moodle', site_url={moodle.url!r})"
        token = site.python(f"print({made}.token)")
        page = context.new_page()
        page.goto(f"{moodle.url}/manage?address={site.url}/lti/register/{token}/")
        expect(page.frame_locator("iframe").get_by_text("Moodle is registered")).to_be_visible()
        press(page.frame_locator("iframe"), "Back to Moodle")
        expect(page).to_have_title("org.imsglobal.lti.close")
        page.goto(f"/lti/register/{token}/")
        assert_accessible(page)


def test_the_token_page_is_accessible(new_page, site):
    page = sign_in(new_page(), site, "demo-teacher")
    follow(page, "API")
    page.get_by_label("What will use it?").fill("Fractions game")
    page.get_by_role("button", name="Make a token").dblclick(delay=20)
    expect(page.get_by_label("It will not be shown again")).to_have_value(re.compile("^centiban_"))
    assert_accessible(page)
