"""From an author's spreadsheet to a teacher's plan for the next lesson."""

import re

import pytest
from playwright.sync_api import expect

from itembank.formats.tables.writer import write_xlsx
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
from tests.helpers import ROOT

pytestmark = pytest.mark.database

SKILLS = [
    ["id", "name", "requires", "usually requires", "can do"],
    ["add", "Adding", "", "", "Adds two numbers."],
    ["take", "Taking away", "", "add", ""],
    ["times", "Multiplying", "", "add", ""],
    ["square", "Squaring", "times", "", ""],
]
SIGNS = {"add": "+", "take": "−", "times": "×", "square": "×"}
OPERATIONS = {"+": int.__add__, "−": int.__sub__, "×": int.__mul__}


def questions():
    yield ["id", "skills", "difficulty", "prompt", "key", "feedback"]
    for number in range(200):
        skill, a = SKILLS[1 + number % 4][0], 2 + number // 4
        b = a if skill == "square" else 100 + number
        key = OPERATIONS[SIGNS[skill]](a, b)
        level = ["easy", "medium", "hard"][number % 3]
        yield [
            f"q{number}",
            skill,
            level,
            f"What is {a} {SIGNS[skill]} {b}?",
            str(key),
            "Check by working backwards.",
        ]


def knowing(signs):
    def answer(page):
        a, sign, b = re.search(r"(\d+) (.) (\d+)", page.locator(".prompt").inner_text()).groups()
        return str(OPERATIONS[sign](int(a), int(b))) if sign in signs else "1"

    return answer


def invited(new_page, site, role):
    admin = sign_in(new_page(), site, "admin")
    admin.goto("/admin/")
    follow(admin, "Invite a teacher or author")
    admin.get_by_label("For:").fill(role)
    admin.get_by_label("Author").set_checked(role == "author")
    press(admin, "Save")
    page = new_page()
    page.goto(admin.get_by_role("link", name="/join/").get_attribute("href"))
    assert_accessible(page)
    page.get_by_label("Username").fill(role)
    for field in page.locator("[type=password]").all():
        field.fill("a long password")
    press(page, "Make my account")
    return page


def new_class(teacher, name, test):
    teacher.goto("/classes/")
    follow(teacher, "New class")
    teacher.get_by_label("Name of the class").fill(name)
    teacher.get_by_label("Pupils’ names").fill("Pupil 1\nPupil 2\nPupil 3")
    assert_accessible(teacher)
    press(teacher, "Continue")
    assert_accessible(teacher)
    press(teacher, "Make the class")
    follow(teacher, "Print cards")
    codes = teacher.locator(".cards .code").all_inner_texts()
    assert_accessible(teacher)
    assign(teacher, name, test)
    return codes


def assign(teacher, name, test):
    follow(teacher, name)
    follow(teacher, "Assign a test")
    teacher.get_by_label("Test", exact=True).select_option(label=f"{test} (release 1)")
    teacher.get_by_label("Time limit").fill("20")
    assert_accessible(teacher)
    press(teacher, "Assign")


def test_the_whole_week(new_page, site, tmp_path):
    author = invited(new_page, site, "author")
    (sheet := tmp_path / "arithmetic.xlsx").write_bytes(
        write_xlsx({"Skills": SKILLS, "Questions": questions()})
    )
    author.goto("/admin/")
    follow(author, "New bank from a spreadsheet")
    author.get_by_label("Name of the new bank").fill("Arithmetic")
    author.locator("[type=file]").set_input_files(sheet)
    press(author, "Preview")
    expect(author.get_by_text("Tasks: 200 new")).to_be_visible()
    press(author, "Confirm and save")
    follow(author, "Check and publish")
    expect(author.get_by_text("Made to decide on every target")).to_be_visible()
    press(author, "Publish")

    teacher = invited(new_page, site, "teacher")
    assert_accessible(teacher)
    follow(teacher, "Tests")
    assert_accessible(teacher)
    codes = new_class(teacher, "7b", "Arithmetic")
    live = teacher.url
    shared_computer = new_page(viewport={"width": 320, "height": 640})
    for code, signs in zip(codes, ["+−×", "+−"], strict=False):
        enter_code(shared_computer, code)
        assert_accessible(shared_computer)
        start(shared_computer, "Arithmetic")
        finish(shared_computer, knowing(signs))
        allow_taps(shared_computer)
        press(shared_computer, "Done")

    enter_code(shared_computer, codes[2])
    start(shared_computer, "Arithmetic")
    expect(shared_computer.get_by_role("timer")).to_have_text("20 min left")
    expect(teacher.locator(".tiles")).to_have_text("1 working2 finished")
    assert_accessible(teacher)
    follow(teacher, "Pupil 3")
    shared_computer.get_by_label("Your answer").fill("5")
    press(teacher, "Pause")
    assert_accessible(teacher)
    expect(shared_computer.locator("h1")).to_have_text("Your teacher has paused the test")
    assert_accessible(shared_computer)
    press(teacher, "Resume")
    expect(shared_computer.get_by_label("Your answer")).to_have_value("5")
    finish(shared_computer, knowing(""))

    teacher.goto(live)
    teacher.once("dialog", lambda dialog: dialog.accept())
    press(teacher, "Close now")
    follow(teacher, "Results")
    expect(teacher.locator(".group, .ungrouped")).to_have_text(
        [
            re.compile(each, re.DOTALL)
            for each in ("Adding.*Pupil 3", "Multiplying.*Pupil 2", "move on.*Pupil 1")
        ]
    )
    with teacher.expect_download() as download:
        follow(teacher, "CSV")
    assert (
        "Pupil 2,Likely mastered,Likely mastered,Not yet,Not yet"
        in download.value.path().read_text()
    )
    for link in (
        "Show chances",
        "Wrong answers",
        "Paper",
        "Settings",
        "Results",
        "Pupil 2",
        "Answers",
        "For a parent",
        "7b",
        "Class settings",
        "7b",
        "Add pupils",
        "7b",
        "Pupil 1",
        "Settings",
        "Erase this pupil",
        "Password",
    ):
        teacher.get_by_role("link", name=re.compile(f"^{link}")).first.click()
        assert_accessible(teacher)
    enter_code(shared_computer, codes[1])
    follow(shared_computer, "Arithmetic")
    expect(shared_computer.get_by_text("Check by working backwards.").first).to_be_visible()
    assert_accessible(shared_computer)

    teacher.goto("/classes/")
    assign(teacher, "7b", "Arithmetic")
    enter_code(shared_computer, codes[1])
    start(shared_computer, "Arithmetic")
    finish(shared_computer, knowing("+−×"))
    follow(teacher, "Change")
    expect(teacher.locator("tbody", has_text="Multiplying")).to_contain_text("Pupil 2")
    assert_accessible(teacher)


def test_every_kind_of_question_by_keyboard_and_the_marking_of_an_open_one(new_page, site):
    site.manage("import_bank", ROOT / "tests/stored/bank-format-1.yaml", "--publish")
    teacher = sign_in(new_page(), site, "admin")
    pupil = new_page()
    enter_code(pupil, new_class(teacher, "8c", "One of each")[0])
    start(pupil, "One of each")
    expect(pupil.get_by_role("radio", name="5 over 6")).to_be_visible()
    # What to press after the focus lands on each new question. Options are shuffled.
    for keys in [
        "Tab Space",
        "Tab Space",
        "Tab 1 / 2",
        "Tab x",
        "Tab a",
        "Tab A Tab B Tab C",
        "Tab A Tab B",
        "Tab 1 Tab Tab a",
    ]:
        before = heading(pupil)
        expect(pupil.locator("h1")).to_be_focused()
        assert_accessible(pupil)
        for key in keys.split():
            pupil.keyboard.press(key)
        while pupil.evaluate("document.activeElement.textContent") != "Send answer":
            pupil.keyboard.press("Tab")
        pupil.keyboard.press("Enter")
        expect(pupil.locator("h1")).not_to_have_text(before)
    assert heading(pupil).startswith("You have finished")

    follow(teacher, "Marking")
    assert_accessible(teacher)
    teacher.get_by_label("The reason has a gap").check()
    press(teacher, "Save mark")
    expect(teacher.get_by_text("Nothing is waiting")).to_be_visible()


def test_what_is_typed_counts_when_the_time_runs_out_on_screen(new_page, site):
    pupil = new_page()
    enter_code(pupil, site.code)
    start(pupil, "Subtracting mixed numbers")
    site.python(
        "import datetime;"
        "soon = datetime.datetime.now(datetime.UTC) + datetime.timedelta(seconds=8);"
        "Assignment.objects.filter(release__name__startswith='Subtracting').update(closes=soon)"
    )
    pupil.reload()
    pupil.get_by_label("Your answer").fill("123")
    expect(pupil.locator("h1").first).to_contain_text("Time is up")
    expect(pupil.get_by_text("Answer: 123")).to_be_visible()
