"""What people do in a browser."""

import time
from fractions import Fraction

from axe_playwright_python.base import AxeResults
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PATIENCE = 90_000  # In milliseconds, and enough for a busy machine.
expect.set_options(timeout=PATIENCE)
_WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def sign_in(page, site, username):
    page.goto("/sign-in/")
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password").fill(site.passwords[username])
    press(page, "Sign in")
    return page


def enter_code(page, code):
    page.goto("/")
    page.get_by_label("The code on your card").fill(code)
    press(page, "Go")


def start(page, test):
    page.locator("form", has_text=test).get_by_role("button").click()
    expect(page.locator("#screen h1")).to_be_visible()
    page.wait_for_load_state()


def heading(page):
    return page.locator("h1").first.inner_text()


def allow_taps(page):
    """A new screen ignores taps for a moment. End that moment, instead of waiting it out."""
    page.locator("#screen > *").evaluate_all(
        "parts => parts.flatMap((part) => part.getAnimations()).forEach((each) => each.finish())"
    )


def stop_the_clock(page):
    """From now on the page's timers fire only when the test says. The clock must be installed."""
    page.clock.pause_at(time.time() + 60)


def send(page, answer=None):
    """Type an answer or say "I don't know", and wait for whatever comes next."""
    before = heading(page)
    if answer is None:
        allow_taps(page)
        press(page, "I don’t know")
    else:
        page.get_by_label("Your answer").fill(answer)
        page.keyboard.press("Enter")
    expect(page.locator("h1").first).not_to_have_text(before)


def difference(page):
    """Work out the demo's subtraction from the MathML on the screen."""
    sides = [Fraction(), Fraction()]
    side = 0
    for element in page.locator(".prompt math > *").all():
        numbers = [int(each) for each in element.locator("mn").all_text_contents()]
        if numbers:
            sides[side] += Fraction(*numbers)
        elif element.text_content() == "−":
            side = 1
        else:
            sides[side] += int(element.text_content())
    return str(sides[0] - sides[1])


def finish(page, answer=difference):
    count = 0
    while heading(page).startswith("Question"):
        send(page, answer(page))
        count += 1
    return count


def assert_accessible(page):
    """No WCAG 2.2 AA violation that axe can find, and nothing cut off at 320 pixels."""
    size = page.viewport_size
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    for width in sorted({320, size["width"]}):
        page.set_viewport_size({"width": width, "height": size["height"]})
        # `Axe.run` would inject axe again, and send back every check that passed as well.
        found = page.evaluate(
            "async (options) => ({violations: (await axe.run(options)).violations})",
            {"runOnly": _WCAG, "resultTypes": ["violations"]},
        )
        results = AxeResults(found)
        assert not results.violations_count, f"{page.url}\n{results.generate_report()}"
        assert page.evaluate("document.documentElement.scrollWidth") <= width, page.url
