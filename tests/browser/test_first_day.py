"""From the first start to a class sitting its baseline, in the real maths course."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import (
    assert_accessible,
    enter_code,
    finish,
    follow,
    press,
    send,
    sign_in,
    start,
)
from tests.servers import running

pytestmark = pytest.mark.database


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    """The demo's term goes on being simulated meanwhile, as it would for a school."""
    with running(tmp_path_factory.mktemp("site"), CENTIBAN_INSTALL_COURSE="true") as installation:
        installation.wait_for_job("course")
        yield installation
        assert "Traceback" not in installation.log


def test_a_new_class_sits_its_baseline_with_nothing_authored(new_page, site):
    teacher = sign_in(new_page(), site, "admin")
    follow(teacher, "New class")
    expect(teacher.locator("[name=course] :checked")).to_contain_text("not yet tried on real")
    teacher.get_by_label("Name of the class").fill("Class 1")
    teacher.get_by_label("Pupils’ names").fill("Pupil 1\nPupil 2")
    press(teacher, "Continue")
    press(teacher, "Make the class")
    press(teacher, "Give a baseline")
    follow(teacher, "Print cards")
    code = teacher.locator(".code").first.inner_text()

    pupil = new_page(viewport={"width": 375, "height": 667})
    enter_code(pupil, code)
    start(pupil, "Baseline")
    assert_accessible(pupil)
    send(pupil)
    expect(pupil.locator("#screen h1")).to_contain_text("Question 2")


def test_a_visitor_ends_on_their_own_map(new_page, site):
    visitor = new_page()
    visitor.goto("/try/")
    press(visitor, "Find my place")  # The page loads itself again once this is ready.
    expect(visitor.locator("#screen h1")).to_be_visible()
    assert finish(visitor, lambda page: None) <= 15
    expect(visitor.get_by_role("link", name="Geometry and measures").first).to_be_visible()
    assert_accessible(visitor)
