"""A pupil finishes an adaptive test, and a teacher reads both reports of it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.actions import (
    assert_accessible,
    difference,
    enter_code,
    finish,
    follow,
    heading,
    press,
    send,
    sign_in,
    start,
)

pytestmark = pytest.mark.database

TEST = "Subtracting mixed numbers"


def begin(page, site):
    enter_code(page, site.code.lower())
    start(page, TEST)
    return page


def test_a_pupil_finishes_and_the_teacher_reads_why(new_page, site):
    pupil = begin(new_page(), site)
    expect(pupil.locator("#screen h1")).to_be_focused()
    assert_accessible(pupil)
    send(pupil, difference(pupil))
    expect(pupil.locator("#screen h1")).to_be_focused()
    length = 1 + finish(pupil)
    expect(pupil.get_by_text("You showed that you can do these")).to_be_visible()
    assert length < 12
    assert_accessible(pupil)

    teacher = sign_in(new_page(), site, "demo-teacher")
    teacher.locator(".own-class", has_text="Try it yourself").get_by_role("link", name=TEST).click()
    follow(teacher, "Spare simulated pupil 1")
    expect(teacher.locator(".summary .mastered")).to_contain_text("Borrow one from the whole")
    assert_accessible(teacher)
    teacher.locator(".network a", has_text="Borrow one").click()
    expect(teacher.get_by_role("heading", name="Evidence for: Borrow one")).to_be_visible()
    rows = teacher.locator(".sheet tr[id]")
    expect(rows).to_have_count(length)
    expect(rows.first).to_contain_text("Indirect")
    expect(rows.filter(has_text=re.compile("Direct.*“Borrow", re.S)).first).to_contain_text("Right")
    assert_accessible(teacher)


def test_it_works_without_javascript(new_page, site):
    pupil = begin(new_page(java_script_enabled=False), site)
    pupil.get_by_label("Your answer").fill("1,250")
    press(pupil, "Send answer")
    expect(pupil.get_by_role("alert")).to_contain_text("Do you mean 1250 or 1.250?")
    assert finish(pupil, lambda page: None) <= 8  # Everything wrong makes a short test.
    pupil.reload()
    expect(pupil.get_by_text("Good things to work on next")).to_be_visible()


def test_reload_back_double_click_second_tab_and_restart_lose_and_repeat_nothing(new_page, site):
    pupil = begin(new_page(), site)
    first = pupil.locator(".prompt").inner_html()
    with pupil.expect_response(re.compile("/draft/")):
        pupil.get_by_label("Your answer").fill("3/")
    pupil.reload()
    assert pupil.locator(".prompt").inner_html() == first
    expect(pupil.get_by_label("Your answer")).to_have_value("3/")

    other_tab = pupil.context.new_page()
    other_tab.route("**/status/", lambda route: route.abort())  # It would soon catch up.
    other_tab.goto(pupil.url)
    send(pupil, difference(pupil))
    send(other_tab, "999")  # A stale tab moves on, and its answer counts for nothing.
    assert other_tab.locator(".prompt").inner_html() == pupil.locator(".prompt").inner_html()

    pupil.get_by_role("button", name="I don’t know").dblclick(delay=120)
    expect(pupil.locator("h1")).to_contain_text("Question 3")
    pupil.go_back()
    start(pupil, TEST)
    assert heading(pupil).startswith("Question 3")

    site.kill()
    pupil.get_by_label("Your answer").fill(difference(pupil))
    press(pupil, "Send answer")
    expect(pupil.get_by_text("The connection has dropped")).to_be_visible()
    site.start()
    expect(pupil.locator("h1")).to_contain_text("Question 4")
    expect(pupil.get_by_text("The connection has dropped")).to_be_hidden()
    finish(pupil)
    latest = "Attempt.objects.last().presentations.order_by('position')[:3]"
    marks = site.python(f"print(*[p.response.marks[0]['state'] for p in {latest}])")
    assert marks == "right wrong right"


def test_a_visitor_takes_the_demo_and_sees_its_full_report(new_page):
    visitor = new_page()
    visitor.goto("/")
    assert_accessible(visitor)
    follow(visitor, "Try the demo")
    assert_accessible(visitor)
    press(visitor, "Start")
    press(visitor, "Type minus")
    press(visitor, "Type fraction bar")
    expect(visitor.get_by_label("Your answer")).to_have_value("-/")
    finish(visitor)
    expect(visitor.get_by_text("You have likely mastered")).to_be_visible()
    follow(visitor, "Balance sheet")
    expect(visitor.locator(".sheet tfoot")).to_contain_text("centibans")
