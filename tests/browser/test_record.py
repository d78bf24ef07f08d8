"""A teacher reads a pupil's record, and prints the parents' pages of a whole class."""

import re

from playwright.sync_api import expect

from tests.browser.actions import assert_accessible, follow, sign_in

# Its names are as long as they may be, and each letter has every part that a letter can have.
_A_TERM = """
from cat_app.delivery.models import Attempt
from tests.cat_app.school import published
from tests.cat_app.term import days_pass, following, give, sit, up_to
from tests.courses import course
from types import SimpleNamespace

bank = course(130, 3, strands=13, stages=40, stop={"max_tasks": 15}).plain()
for skill in bank["proficiencies"]:
    skill["name"] = (skill["name"] + " with a very long name" * 20)[:300]
release = published(bank | {"name": "A long name " * 8})
teacher = SimpleNamespace(user=User.objects.get(username="demo-teacher"))
own = following(teacher, release, pupils=3, name="A long name " * 8, simulated=True)
for known in (50, 80, 130):
    days_pass(30)
    test = give(own, release, fresh_start=True)
    attempts = [sit(pupil, test, up_to(known)).pk for pupil in own.examinees.all()]
Attempt.objects.filter(pk__in=attempts).update(kind="practice")
first = own.examinees.first()
first.name = ("Pupil with a long name " * 5)[:100]
first.save()
print(first.pk, own.assignments.last().pk)
"""


def test_a_skill_opens_from_the_map_and_each_parent_gets_one_sheet(new_page, site):
    pupil, test = site.python(_A_TERM).split()
    teacher = sign_in(new_page(), site, "demo-teacher")
    expect(teacher.get_by_role("button", name="Sign out")).to_be_visible()
    teacher.goto(f"/pupils/{pupil}/")
    assert_accessible(teacher)
    teacher.locator(".map .tile.direct").first.click()
    expect(teacher.locator(".sheet tfoot")).to_contain_text("centibans")
    assert_accessible(teacher)

    def assert_sheets(count):
        assert_accessible(teacher)
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", teacher.pdf(format=paper))) == count

    follow(teacher, "For a parent")
    expect(teacher.locator(".letter .chart")).to_be_visible()
    assert_sheets(1)
    teacher.get_by_role("link", name=re.compile("^Print these")).click()
    expect(teacher.locator(".letter")).to_have_count(3)
    assert_sheets(3)
    teacher.goto(f"/assignments/{test}/for-parents/")
    assert_sheets(3)
