"""From a baseline, through teaching, checks and practice, to the next school year."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.actions import (
    allow_taps,
    assert_accessible,
    enter_code,
    finish,
    follow,
    heading,
    press,
    sign_in,
    start,
)

pytestmark = pytest.mark.database

_PASSWORD = "a long password"
_SCHOOL = f"""
from cat_app.classes.roles import give_roles
from tests.cat_app.term import published_course

published_course(30, stop={{"max_tasks": 12}})
teacher, head = (User.objects.create_user(n, password="{_PASSWORD}") for n in ("teacher", "head"))
give_roles(teacher, teacher=True, author=False)
give_roles(head, teacher=False, author=False, head=True)
head.headship.teachers.add(teacher)
"""


def knowing(count):
    """A pupil who knows the first skills. Each question's key is its skill's number."""

    def answer(page):
        back, number = map(int, re.findall(r"\d+", page.locator(".prompt").inner_text()))
        return str(number - back if number - back < count else 999)

    return answer


def sit(page, code, test, known):
    enter_code(page, code)
    start(page, test)
    asked = finish(page, knowing(known))
    allow_taps(page)
    press(page, "Done")
    return asked


def weeks_pass(site, weeks):
    site.python(f"from tests.cat_app.term import days_pass; days_pass({7 * weeks})")


def test_a_term(new_page, site):
    site.python(_SCHOOL)
    site.passwords |= {"teacher": _PASSWORD, "head": _PASSWORD}
    teacher = sign_in(new_page(), site, "teacher")
    phone = new_page(viewport={"width": 360, "height": 740})

    follow(teacher, "New class")
    teacher.get_by_label("Name of the class").fill("7B")
    teacher.get_by_label("Course").select_option(label="A generated course")
    teacher.get_by_label("Pupils’ names").fill("Pupil 1\nPupil 2")
    press(teacher, "Continue")
    press(teacher, "Make the class")
    expect(teacher.locator("h1")).to_have_text("7B")
    own = teacher.url
    follow(teacher, "Print cards")
    expect(teacher.locator(".cards .code")).to_have_count(2)
    behind, ahead = teacher.locator(".cards .code").all_inner_texts()
    teacher.goto(own)
    press(teacher, "Give a baseline")
    expect(teacher.locator("h1")).to_contain_text("Baseline")
    sit(phone, behind, "Baseline", 9)
    sit(phone, ahead, "Baseline", 26)

    # She teaches two skills, and checks those who lacked them.
    weeks_pass(site, 2)
    teacher.goto(f"{own}?skills=s9&skills=s10")
    expect(teacher.locator(".course-lead")).to_contain_text("2 of 2 pupils have a record")
    press(teacher, "Mark as taught")
    expect(teacher.get_by_text("2 skills are marked as taught.").first).to_be_visible()
    teacher.goto(f"{own}?skills=s9&skills=s10")
    teacher.get_by_label("Only the reteach group").check()
    expect(teacher.locator("#estimate")).to_contain_text("For 1 pupil of 7B: Pupil 1")
    press(teacher, "Give the check")
    expect(teacher.locator("h1")).to_contain_text("Check: Skill")
    sit(phone, behind, "Check: Skill", 11)
    teacher.goto(f"{own}?skills=s11")
    press(teacher, "Steer practice")
    expect(teacher.locator(".notice.success")).to_be_visible()

    # The pupil practises the next skill at home.
    enter_code(phone, behind)
    follow(phone, "Show my map")
    expect(phone.locator(".suggestions li").first).to_contain_text("Skill 11")
    press(phone, "Start")
    back, onward = (phone.get_by_role("link", name=n) for n in ("Back to your map", "Carry on"))
    field = phone.get_by_label("Your answer")
    expect(field).to_be_visible()
    while not back.is_visible():
        field.fill(knowing(12)(phone))
        phone.keyboard.press("Enter")
        expect(onward).to_be_visible()
        allow_taps(phone)
        onward.click()
        expect(field.or_(back)).to_be_visible()
        phone.wait_for_load_state()
    teacher.goto(own)
    follow(teacher, "Pupil 1")
    expect(teacher.locator("h1")).to_have_text("Pupil 1")
    record = teacher.url
    teacher.goto(f"{record}?skill=s11")
    expect(teacher.get_by_text(re.compile("^Practised")).first).to_be_visible()
    teacher.goto(f"{record}?skill=s9")
    expect(teacher.get_by_text("It was taught.")).to_be_visible()
    expect(teacher.get_by_text("Likely mastered").first).to_be_visible()
    assert_accessible(teacher)

    weeks_pass(site, 6)
    teacher.goto(own)
    press(teacher, "Give a progress check")
    expect(teacher.locator("h1")).to_contain_text("Progress check")
    assert sit(phone, behind, "Progress check", 16) <= 6
    assert sit(phone, ahead, "Progress check", 30) <= 6
    teacher.goto("/classes/")
    expect(teacher.locator("main figure svg")).to_be_visible()
    assert_accessible(teacher)

    head = sign_in(new_page(), site, "head")
    follow(head, "Department")
    expect(head.locator("tbody tr", has_text="7B")).to_contain_text("2 of 2")
    assert_accessible(head)
    follow(head, "7B")
    assert heading(head) == "7B"
    expect(head.locator("main button")).to_have_count(0)

    follow(teacher, "Start a new school year")
    assert_accessible(teacher)
    press(teacher, "Start the new year")
    expect(teacher.locator(".notice.success")).to_be_visible()
    teacher.goto("/classes/")
    follow(teacher, "8B")
    expect(teacher.locator(".course-lead")).to_contain_text("2 of 2 pupils have a record")
