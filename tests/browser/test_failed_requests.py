"""What the pages do when a request is slow or goes wrong."""

from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect

from tests.browser.actions import sign_in, stop_the_clock


@pytest.mark.parametrize(
    ("pressed", "focused", "status"), [("Send", "I don’t", 502), ("I don’t", "Send", 429)]
)
def test_a_retry_sends_the_button_that_was_pressed(new_page, pressed, focused, status):
    page = new_page()
    page.clock.install()
    page.goto("/try/")
    page.locator("main form button").first.click()
    page.locator("#screen h1:focus").wait_for()  # The script is listening.
    stop_the_clock(page)
    page.route("**/answer/", lambda route: route.fulfill(status=status), times=1)
    page.get_by_role("button", name=pressed).click()
    page.locator("#connection").wait_for()
    page.get_by_role("button", name=focused).focus()
    with page.expect_request("**/answer/") as retry:
        page.clock.run_for(2000)
    assert ("dont_know" in retry.value.post_data) == (pressed == "I don’t")


@pytest.mark.parametrize("path", ["/classes/", "/admin/jobs/job/"])
def test_a_lapsed_sign_in_reloads_the_whole_page(new_page, path):
    reply = new_page().request.get(path, headers={"HX-Request": "true"})
    assert (reply.headers["hx-refresh"], reply.text()) == ("true", "")


@pytest.mark.parametrize("width", [320, 375, 1200])
def test_nothing_moves_when_the_script_arrives_late(new_page, width):
    page, held = new_page(viewport={"width": width, "height": 700}), []
    page.route("**/test.js?*", lambda route: held.append(route))
    page.goto("/try/")
    page.locator("main form button").first.click(no_wait_after=True)
    send = page.get_by_role("button", name="Send answer")
    expect(send).to_have_css("cursor", "pointer")  # The stylesheet has arrived.
    # In one step, as the maths font may arrive at any moment and move both.
    measure = "send => send.offsetTop - document.getElementById('answer').offsetTop"
    gap = send.evaluate(measure)
    assert gap > 0
    held[0].continue_()
    page.locator("#screen h1:focus").wait_for()  # The script has run.
    assert send.evaluate(measure) == pytest.approx(gap, abs=1)


def test_a_second_change_in_the_explorer_outlives_a_slow_reply_to_the_first(new_page, site):
    page, held = sign_in(new_page(), site, "admin"), []
    page.goto("/admin/itembank/itembank/1/explore/")
    page.route("**/explore/?*", lambda route: held.append(route), times=1)
    with page.expect_request("**/explore/?*"):
        page.locator("#Skill-1").select_option("yes")
    page.locator("#Skill-2").select_option("no")
    with suppress(Error):  # The first request may have been given up.
        held[0].continue_()
    expect(page.locator("#Skill-2 [selected]")).to_have_text("no")


def test_the_live_page_goes_on_after_a_name_is_opened_in_another_tab(new_page, site):
    site.python(
        "from cat_app.delivery.starting import start_assigned\n"
        "test = Assignment.objects.get(pk=1)\n"
        "start_assigned(test.pupils().last(), test)"
    )
    page = sign_in(new_page(), site, "demo-teacher")
    page.clock.install()
    stop_the_clock(page)
    page.goto("/assignments/1/live/")
    page.locator("#live a").first.click(modifiers=["ControlOrMeta"])
    expect(page.locator("#live a").first).to_be_focused()
    page.clock.resume()
    expect(page.locator("#live a").first).not_to_be_focused()  # The table has been drawn again.
