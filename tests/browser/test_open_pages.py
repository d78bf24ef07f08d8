"""A pupil's page, held open while the connection, the clock and the teacher do their worst."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.actions import allow_taps, assert_accessible, enter_code, press, sign_in, start

pytestmark = pytest.mark.database

TEST = "Subtracting mixed numbers"
CLASS = """
from cat_app.classes.rosters import enrol
made = SchoolClass.objects.create(name="Timed", simulated=True)
made.teachers.add(User.objects.get(username="demo-teacher"))
pupils = enrol(made, [f"Simulated pupil {n}" for n in range(1, 9)])
release = Demo.objects.get().visitors_test
timed = Assignment.objects.create(school_class=made, release=release, time_limit=20)
print(timed.pk, *[each.code for each in pupils])
"""


@pytest.fixture(scope="module")
def school(site):
    assignment, *codes = site.python(CLASS).split()
    return assignment, iter(codes)


@pytest.fixture
def pupil(new_page, school):
    page = new_page()
    page.clock.install()  # So that a test need not wait for the page's timers.
    enter_code(page, code := next(school[1]))
    start(page, TEST)
    page.locator("#screen h1:focus").wait_for()
    page.code, page.box = code, page.get_by_label("Your answer")
    return page


@pytest.fixture
def teacher(new_page, site, pupil):
    page = sign_in(new_page(), site, "demo-teacher")
    page.goto(pupil.url.replace("/attempts/", "/reports/"))
    return page


def manage(teacher, control):
    teacher.locator("details.card").evaluate("details => details.open = true")
    with teacher.expect_navigation():
        press(teacher, control)


def expect_heading(pupil, words):
    pupil.clock.fast_forward(3000)
    expect(pupil.locator("#screen h1")).to_contain_text(words)


def test_typing_outlasts_a_reload_and_signing_out_and_a_double_tap_is_one(pupil):
    pupil.box.fill("1/10")
    pupil.reload()
    expect(pupil.box).to_have_value("1/10")
    pupil.box.fill("1/12")
    press(pupil, "Sign out")
    expect(pupil.get_by_label("The code on your card")).to_be_visible()
    assert pupil.evaluate("sessionStorage.draft") is None
    enter_code(pupil, pupil.code)
    start(pupil, TEST)
    expect(pupil.box).to_have_value("1/12")

    button = pupil.get_by_role("button", name="I don’t know")
    allow_taps(pupil)
    # The moment in which the next screen ignores taps must last however slowly this test runs.
    pupil.context.new_cdp_session(pupil).send("Animation.setPlaybackRate", {"playbackRate": 0})
    button.click()
    expect(pupil.locator("h1")).to_contain_text("Question 2")
    place = button.bounding_box()
    pupil.mouse.click(place["x"] + 9, place["y"] + 9)
    pupil.wait_for_load_state("networkidle")
    pupil.reload()
    expect(pupil.locator("h1")).to_contain_text("Question 2")


def test_a_draft_that_is_held_up_does_not_replace_a_newer_one(pupil):
    held = []
    pupil.route("**/draft/", lambda route: route.continue_() if held else held.append(route))
    for typed, moment in (("1/1", "request"), ("1/10", "response")):
        with pupil.expect_event(moment, lambda each: "/draft/" in each.url):
            pupil.box.fill(typed)
            pupil.clock.fast_forward(2500)
    with pupil.expect_response("**/draft/"):
        held[0].continue_()
    with pupil.expect_response(lambda reply: "1%2F10" in (reply.request.post_data or "")):
        pupil.clock.fast_forward(2000)
    other_tab = pupil.context.new_page()
    other_tab.goto(pupil.url)
    expect(other_tab.get_by_label("Your answer")).to_have_value("1/10")


def test_the_screen_follows_the_teacher_and_keeps_what_is_typed(pupil, teacher):
    pupil.box.fill("1 1/")
    manage(teacher, "Extend")
    pupil.clock.fast_forward(3000)
    expect(pupil.get_by_role("timer")).to_have_text(re.compile("^2[1-5] min left$"))
    expect(pupil.box).to_be_focused()
    pupil.keyboard.type("2")
    manage(teacher, "Pause")
    expect_heading(pupil, "paused the test")
    manage(teacher, "Resume")
    expect_heading(pupil, "Question 1")
    expect(pupil.box).to_have_value("1 1/2")
    manage(teacher, "End it now")
    expect_heading(pupil, "You have finished")
    manage(teacher, "Reopen")
    expect_heading(pupil, "Question 1")
    expect(pupil.box).to_have_value("1 1/2")

    teacher.locator("[name=pupil]").select_option(label="Simulated pupil 8")
    manage(teacher, "Move it")
    pupil.clock.fast_forward(3000)
    expect(pupil.locator(".who")).to_contain_text("Simulated pupil 8")
    expect(pupil.box).to_have_value("1 1/2")


def test_an_answer_sent_offline_outlives_the_end_and_an_older_dont_know(pupil, teacher):
    untouched = pupil.context.new_page()
    untouched.goto(pupil.url)
    posts = []
    untouched.on("request", lambda request: request.method == "POST" and posts.append(request))
    pupil.route("**/attempts/**", lambda route: route.abort())
    press(pupil, "I don’t know")
    expect(pupil.get_by_text("The connection has dropped")).to_be_visible()
    pupil.box.fill("4/7")
    expect(pupil.get_by_text("The connection has dropped")).to_be_hidden()
    pupil.keyboard.press("Enter")
    manage(teacher, "End it now")
    pupil.unroute("**/attempts/**")
    expect_heading(pupil, "You have finished")
    expect(pupil.get_by_text("your teacher will decide")).to_be_visible()
    expect_heading(untouched, "You have finished")
    assert not posts

    teacher.reload()
    expect(teacher.get_by_text("Answer: 4/7")).to_be_visible()
    assert_accessible(teacher)
    with teacher.expect_navigation():
        press(teacher, "Accept it")
    teacher.goto(teacher.url + "answers/")
    expect(teacher.get_by_text("Answer: 4/7")).to_be_visible()


def test_back_shows_neither_a_code_nor_a_last_screen(new_page, pupil, teacher):
    address, code = pupil.url, pupil.code
    enter_code(pupil := new_page(), code)  # A page with a false clock has no record of Back.
    manage(teacher, "End it now")
    pupil.goto(address)
    expect(pupil.locator("h1")).to_contain_text("You have finished")
    pupil.goto("/sign-in/")
    pupil.evaluate("history.back()")  # The page that it reaches leaves at once.
    expect(pupil.get_by_label("The code on your card")).to_have_value("")

    pupil.goto(f"/c/{code}/")
    expect(pupil.get_by_label("The code on your card")).to_have_value(re.compile(code[:5]))
    press(pupil, "Go")
    pupil.wait_for_url("/me/")
    press(pupil, "Sign out")
    pupil.wait_for_url("/")
    for _ in range(2):
        pupil.go_back()
        expect(pupil.get_by_label("The code on your card")).to_have_value("")
        assert code not in pupil.url
