"""A pupil practises on a phone, and their teacher sees it."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import assert_accessible, enter_code, follow, press, sign_in

_TURN_IT_ON = """
from tests.cat_app.school import published
from tests.helpers import ROOT

bank = ItemBank.objects.filter(key="demo-sequences").first()
bank = bank or published(ROOT / "tests" / "sequences.yaml").bank
own = SchoolClass.objects.create(name="Practising", simulated=True, practice=True,
    course=bank, practice_skills=["difference"])
own.teachers.add(User.objects.get(username="demo-teacher"))
print(own.pk, own.examinees.create(name="Simulated pupil", simulated=True).code)
"""


@pytest.mark.parametrize("scripts", [True, False])
def test_a_round_with_a_hint_and_a_solution(new_page, site, scripts):
    key, code = site.python(_TURN_IT_ON).split()
    pupil = new_page(viewport={"width": 360, "height": 740}, java_script_enabled=scripts)
    check = assert_accessible if scripts else lambda page: None
    enter_code(pupil, code)
    follow(pupil, "Show my map")
    expect(pupil.locator(".suggestions li").first).to_contain_text("Your teacher chose this")
    check(pupil)
    press(pupil, "Start")
    press(pupil, "I’m ready")
    pupil.get_by_role("textbox").fill("1000")
    press(pupil, "Give me a hint")
    expect(pupil.locator(".clue")).to_contain_text("to the next term")
    if scripts:
        expect(pupil.locator(".clue")).to_be_focused()
    expect(pupil.get_by_role("textbox")).to_have_value("1000")
    check(pupil)
    press(pupil, "Send answer")
    expect(pupil.get_by_text("Worked solution")).to_be_visible()
    check(pupil)
    press(pupil, "Stop for now")
    follow(pupil, "Back to your map")
    expect(pupil.get_by_role("heading", name="Your map")).to_be_visible()

    teacher = sign_in(new_page(), site, "demo-teacher")
    expect(teacher.get_by_role("button", name="Sign out")).to_be_visible()
    teacher.goto(f"/classes/{key}/practice/")
    expect(teacher.locator(".activity")).to_contain_text("Find the common difference 0 of 1 right")
    assert_accessible(teacher)
