"""A teacher reads one pupil's report on a whole course, and prints it for a parent."""

import re

from playwright.sync_api import expect

from tests.browser.actions import assert_accessible, follow, sign_in

# Its names are as long as they may be, and the report has every notice that a full letter can have.
_SIT_A_COURSE = """
from benchmarks.simulated import sit_simulated
from tests.cat_app.school import assigned, published
from tests.courses import course
from django.urls import reverse
from types import SimpleNamespace

bank = course(130, 1, strands=13, stages=40, stop={"max_tasks": 15}).plain()
for skill in bank["proficiencies"]:
    skill["name"] = (skill["name"] + " with a very long name" * 20)[:300]
teacher = SimpleNamespace(user=User.objects.get(username="demo-teacher"))
assignment = assigned(teacher, published(bank), pupils=3)
SchoolClass.objects.update(simulated=True)
sit_simulated(assignment, list(assignment.school_class.examinees.all()), seed=0)
attempt = max(assignment.attempts.all(), key=lambda each: sum(each.result["probability"]))
attempt.result["rushing"] = {"answers": 3, "ongoing": False, "unreliable": False}
attempt.set_aside = True
attempt.save()
print(reverse("report", args=[attempt.pk]))
"""


def test_the_map_fits_a_screen_opens_by_keyboard_and_the_letter_fits_a_sheet(new_page, site):
    address = site.python(_SIT_A_COURSE)
    teacher = sign_in(new_page(viewport={"width": 1280, "height": 800}), site, "demo-teacher")
    expect(teacher.get_by_role("button", name="Sign out")).to_be_visible()
    teacher.goto(address)
    assert teacher.locator(".map").bounding_box()["height"] < 800
    assert_accessible(teacher)

    teacher.locator(".map").get_by_role("link", name="Strand 0").focus()
    teacher.keyboard.press("Tab")
    teacher.keyboard.press("Enter")
    expect(teacher.locator(".subject")).to_contain_text(re.compile("Strand 1 .* of 10 skills"))
    expect(teacher.locator(".network .node")).to_have_count(10)
    assert_accessible(teacher)
    teacher.locator(".named a").first.click()
    follow(teacher, "See the answers that moved it")
    expect(teacher.locator(".sheet tfoot")).to_contain_text("centibans")

    follow(teacher, "For a parent")
    expect(teacher.locator(".letter li")).to_have_count(6 + 3 + 12)
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", teacher.pdf(format=paper))) == 1
