"""A teacher makes a check from the map of her course, with a script and without one."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import assert_accessible, press, sign_in

_TWO_CLASSES = """
from tests.cat_app.term import following, give, published_course, sit, up_to
from types import SimpleNamespace

teacher = SimpleNamespace(user=User.objects.get(username="demo-teacher"))
whole = published_course()
own = following(teacher, whole, simulated=True)
following(teacher, whole, name="Class 2", simulated=True)
baseline = give(own, whole)
for pupil, known in zip(own.examinees.all(), (24, 0)):
    sit(pupil, baseline, up_to(known))
print(f"/classes/{own.pk}/")
"""


@pytest.fixture(scope="module")
def address(site):
    return site.python(_TWO_CLASSES)


def on_the_map(page, site, address):
    teacher = sign_in(page, site, "demo-teacher")
    expect(teacher.get_by_role("button", name="Sign out")).to_be_visible()
    teacher.goto(address)
    teacher.get_by_label("The whole of Strand 1").check()
    return teacher


def test_the_estimate_follows_the_ticks(new_page, site, address):
    teacher = on_the_map(new_page(viewport={"width": 375, "height": 700}), site, address)
    estimate = teacher.locator("#estimate")
    expect(estimate).to_contain_text("8 skills")
    teacher.locator("summary", has_text="Strand 1").click()
    teacher.get_by_label("Skill 4", exact=True).uncheck()
    teacher.get_by_label("Only the reteach group").check()
    expect(estimate).to_contain_text("7 skills")
    expect(estimate).to_contain_text("For 1 pupil of Class 1: Pupil 2")
    assert_accessible(teacher)
    press(teacher, "Preview questions")
    expect(teacher.locator(".previewed")).to_have_count(7)
    assert_accessible(teacher)
    press(teacher, "Print a worksheet")
    expect(teacher.locator(".worksheet-key")).to_contain_text("The worksheet is for Pupil 2.")
    assert_accessible(teacher)


def test_it_works_without_a_script(new_page, site, address):
    teacher = on_the_map(new_page(java_script_enabled=False), site, address)
    press(teacher, "See how long it will take")
    expect(teacher.locator("#estimate")).to_contain_text("8 skills")
    teacher.get_by_text("Add other classes").click()
    teacher.get_by_label("Class 2").check()
    press(teacher, "Give the check")
    expect(teacher.locator(".notice.success")).to_contain_text("is open in Class 1, Class 2")
