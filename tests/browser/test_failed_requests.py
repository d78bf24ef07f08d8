"""What the pages do when a request made by htmx goes wrong."""

import pytest


@pytest.mark.parametrize(
    ("pressed", "focused", "status"), [("Send", "I don’t", 502), ("I don’t", "Send", 429)]
)
def test_a_retry_sends_the_button_that_was_pressed(new_page, pressed, focused, status):
    page = new_page()
    page.goto("/try/")
    page.locator("main form button").first.click()
    page.locator("#screen h1:focus").wait_for()  # The keypad has been added, and nothing moves.
    page.route("**/answer/", lambda route: route.fulfill(status=status), times=1)
    page.get_by_role("button", name=pressed).click()
    page.locator("#connection").wait_for()
    with page.expect_request("**/answer/") as retry:
        page.get_by_role("button", name=focused).focus()
    assert ("dont_know" in retry.value.post_data) == (pressed == "I don’t")


@pytest.mark.parametrize("path", ["/classes/", "/admin/analysis/job/"])
def test_a_lapsed_sign_in_reloads_the_whole_page(new_page, path):
    reply = new_page().request.get(path, headers={"HX-Request": "true"})
    assert (reply.headers["hx-refresh"], reply.text()) == ("true", "")
