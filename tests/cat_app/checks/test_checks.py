"""A teacher's own checks and worksheets, from the map on her class's page."""

import re

import pytest
from django.urls import reverse
from django.utils import timezone

from cat_app.checks.audiences import Audience
from cat_app.checks.giving import give_baseline, give_check, give_worksheet
from cat_app.classes.models import Assignment, Purpose, SchoolClass
from cat_app.core.errors import Refused
from cat_app.delivery.starting import assigned_to
from cat_app.marking.paper import enter_paper, marks_sheet
from itembank.bank.rates import STARTING_RATES
from itembank.models import Release
from tests.cat_app.school import HTMX, Pupil, published, sums, text
from tests.cat_app.term import chances, following, give, published_course, sit, up_to

pytestmark = pytest.mark.django_db


@pytest.fixture
def whole():
    return published_course()


@pytest.fixture
def own(teacher, whole):
    return following(teacher, whole, pupils=3)


@pytest.fixture
def baseline(own):
    """The first pupil knows everything, the second nothing, and the third was away."""
    baseline = give_baseline(own)
    for pupil, known in zip(own.examinees.all(), (24, 0), strict=False):
        sit(pupil, baseline, up_to(known))
    return baseline


def page(teacher, name, of, **query):
    return text(teacher.get(reverse(name, args=[of.pk]), query))


def press(teacher, own, action, **ticks):
    form = {"action": action, "course": own.course_id} | ticks
    return text(teacher.post(reverse("class", args=[own.pk]), form, follow=True))


def names(assignment):
    return [each.name for each in assignment.pupils()]


def test_choosing_a_course_turns_practice_on_and_forgets_the_old_steering(teacher, whole):
    teacher.post(reverse("new_class"), {"name": "With", "course": whole.bank_id, "stage": 6})
    teacher.post(reverse("new_class"), {"name": "Without"})
    assert SchoolClass.objects.get(name="With").stage == 6
    made, other = SchoolClass.objects.all()
    assert (made.course, made.practice, other.course, other.practice) == (
        *(whole.bank, True),
        *(None, False),
    )
    assert "Which course" in page(teacher, "class", other)
    press(teacher, made, "steer", skills=["s1"])
    made.refresh_from_db()
    assert made.practice_skills == ["s1"]
    teacher.post(reverse("choose_course", args=[made.pk]), {"course": published(sums()).bank_id})
    made.refresh_from_db()
    assert made.practice_skills == [] and "Carrying" in page(teacher, "class", made)


def test_one_click_gives_a_baseline_and_a_second_changes_nothing(teacher, own, whole):
    assert "“Baseline” is open in Class 1" in press(teacher, own, "baseline")
    press(teacher, own, "baseline")
    given = Assignment.objects.get()
    assert (given.release, given.purpose) == (whole, Purpose.BASELINE)


def test_a_progress_check_starts_from_the_record_and_says_so(teacher, own, baseline):
    assert "started from the record" not in page(teacher, "results", baseline)
    press(teacher, own, "progress")
    given = own.assignments.get(purpose=Purpose.PROGRESS)
    attempt = sit(own.examinees.first(), given)
    assert attempt.starting_belief and attempt.answered <= 15
    assert "For 1 pupil this test started from the record" in page(teacher, "results", given)


def test_a_fresh_start_can_be_set_for_a_check(teacher, own, baseline):
    [given] = give_check(own.course, ["s1"], [Audience(own)])
    form = {"name": "Afresh", "attempts_allowed": 1, "feedback": "never", "fresh_start": "on"}
    teacher.post(reverse("assignment_settings", args=[given.pk]), form)
    given.refresh_from_db()
    assert given.name == "Afresh" and not sit(own.examinees.first(), given).starting_belief


def test_the_map_counts_the_pupils_who_have_each_skill(teacher, own, baseline):
    shown = teacher.get(reverse("class", args=[own.pk]))
    expected = [chances(each, own.course) for each in own.examinees.all()[:2]]
    for row in shown.context["map"].skills:
        assert row.have == sum(each[row.skill.id] >= 0.5 for each in expected) == 1
    assert "2 of 3 pupils have a record" in text(shown)


def test_the_estimate_is_the_same_with_and_without_a_script(teacher, own):
    ticks = {"strands": ["strand:strand0"], "skills": ["s0", "s1"]}
    live = text(teacher.post(reverse("estimate", args=[own.pk]), ticks, **HTMX))
    assert "9 skills: <strong>up to about 30 min" in live and "For everyone in Class 1" in live
    assert live in press(teacher, own, "", **ticks)
    assert not Assignment.objects.exists() and Release.objects.count() == 1


def test_one_check_goes_to_several_classes(teacher, other_teacher, own, whole):
    second = following(teacher, whole, name="Class 2")
    theirs = following(other_teacher, whole, name="Class 3")
    assert "has changed" in press(teacher, own, "check", skills=["s1"], classes=[theirs.pk])
    assert not Assignment.objects.exists()
    press(teacher, own, "check", strands=["strand:strand1"], classes=[second.pk])
    first, other = own.assignments.get(), second.assignments.get()
    assert first.release == other.release and first.name == "Check: Strand 1"
    assert set(first.skills) == {f"s{number}" for number in range(1, 24, 3)} and first.for_everyone


def test_the_reteach_group_is_those_whose_records_lack_a_ticked_skill(teacher, own, baseline):
    press(teacher, own, "check", skills=["s5"], reteach="on")
    assert names(own.assignments.get(purpose=Purpose.CHECK)) == ["Pupil 2"]
    own.examinees.remove(own.examinees.get(name="Pupil 2"))
    assert "no reteach group" in press(teacher, own, "check", skills=["s6"], reteach="on")
    assert own.assignments.count() == 2


@pytest.mark.parametrize(
    "ticks, words",
    [
        ({}, "Tick at least one skill"),
        ({"skills": ["gone"]}, "has changed"),
        ({"skills": ["s1"], "pupils": ["0"]}, "has changed"),
        ({"skills": ["s1"], "course": "0"}, "has changed"),
    ],
)
def test_ticks_that_cannot_be_used_give_nothing(teacher, own, ticks, words):
    for action in ("check", "worksheet", "taught", "steer"):
        assert words in press(teacher, own, action, **ticks)
    assert not Assignment.objects.exists() and not own.teachings.exists()


def test_an_archived_class_is_given_nothing(teacher, own):
    SchoolClass.objects.update(archived=timezone.now())
    assert "Give the check" not in page(teacher, "class", own)
    with pytest.raises(Refused, match="archived"):
        give_baseline(own)


def test_a_check_for_some_pupils_leaves_the_others_out_everywhere(teacher, own):
    first, second, third = own.examinees.all()
    press(teacher, own, "check", skills=["s1"], pupils=[first.pk, second.pk])
    given = own.assignments.get()
    outsider = Pupil(given, 3)
    assert given.name not in text(outsider.enter()) and given.name in text(Pupil(given).enter())
    assert outsider.start().last.status_code == 404
    attempt = sit(first, given)
    for name in ("live", "results"):
        shown = page(teacher, name, given)
        assert "Pupil 2" in shown and "Pupil 3" not in shown
    assert "1 of 2 have finished" in shown and "1 of 2</td>" in page(teacher, "class", own)
    assert "Pupil 3" not in page(teacher, "results", given, **{"as": "csv"})
    assert "Pupil 3" not in page(teacher, "report", attempt)
    assert "Pupil 3" not in page(teacher, "test_for_parents", given)
    assert [row[0] for row in marks_sheet(given)[1:]] == ["Pupil 1", "Pupil 2"]
    move = reverse("control", args=[attempt.pk])
    assert teacher.post(move, {"action": "move", "pupil": third.pk}).status_code == 404
    own.examinees.remove(second)
    assert "1 of 1</td>" in page(teacher, "class", own) and not assigned_to(second)


def test_every_page_of_a_check_opens(teacher, own, baseline):
    [given] = give_check(own.course, ["s4", "s20"], [Audience(own)])
    attempts = [sit(each, given, up_to(10)) for each in own.examinees.all()]
    for name in ("live", "results", "mistakes", "change", "paper", "assignment_settings"):
        assert given.name in page(teacher, name, given)
    for name in ("report", "sheet", "answers", "for_parents"):
        assert "Pupil 1" in page(teacher, name, attempts[0])
    assert set(re.findall(r"Skill \d+", page(teacher, "results", given))) == {"Skill 4", "Skill 20"}


def test_marking_as_taught_can_be_undone(teacher, own, baseline):
    weakest = own.examinees.get(name="Pupil 2")
    before = chances(weakest, own.course)["s0"]
    shown = press(teacher, own, "taught", skills=["s0"])
    assert "Taught on" in shown and 'value="s0" checked' in shown
    assert chances(weakest, own.course)["s0"] > before + 0.05
    assert "Taught to some on" in press(teacher, own, "taught", skills=["s9"], pupils=[weakest.pk])
    assert "Taught " not in press(teacher, own, "untaught", skills=["s0", "s9"])
    assert chances(weakest, own.course)["s0"] == pytest.approx(before, abs=1e-3)


def test_teaching_alone_gives_nobody_a_skill_on_the_map(teacher, monkeypatch):
    monkeypatch.setitem(STARTING_RATES, "learn_by_teaching", (0.7, 0.7))
    own = following(teacher, published_course(), pupils=3)
    baseline = give_baseline(own)
    middling = own.examinees.get(name="Pupil 3")
    sit(middling, baseline, up_to(12))
    before = chances(middling, own.course)
    press(teacher, own, "taught", skills=list(before))
    after = chances(middling, own.course)
    raised = next(id for id in before if before[id] < 0.5 <= after[id] < 0.9)
    rows = teacher.get(reverse("class", args=[own.pk])).context["map"].skills
    [row] = [each for each in rows if each.skill.id == raised]
    assert (row.have, row.may_have) == (0, 1)
    press(teacher, own, "check", skills=[raised], reteach="on")
    assert "Pupil 3" in names(own.assignments.get(purpose=Purpose.CHECK))


def test_the_preview_shows_questions_with_their_keys_and_stores_nothing(teacher, own):
    shown = page(teacher, "preview", own, skills="s7")
    assert shown.count('"typed">7<') == shown.count("Right answer") == 6
    sample = text(teacher.post(reverse("preview", args=[own.pk]), {"strands": "strand:strand0"}))
    assert sample.count("3 of 6 questions") == 8 and Release.objects.count() == 1


def test_a_worksheet_stays_off_screens_and_its_marks_feed_the_record(teacher, own):
    pupil = own.examinees.first()
    shown = press(teacher, own, "worksheet", skills=["s2"], pupils=[pupil.pk])
    assert "Key to Worksheet: Skill 2" in shown and shown.count('"typed">2<') == 6
    given = own.assignments.get()
    assert not assigned_to(pupil) and "its key" in page(teacher, "paper", given)
    assert teacher.get(reverse("print_form", args=[given.release_id])).status_code == 200
    header, _row = marks_sheet(given)
    enter_paper(given, f"{','.join(header)}\nPupil 1,1,1,1,1,1,1".encode())
    assert chances(pupil, own.course)["s2"] > 0.95
    teacher.post(reverse("assignment_settings", args=[given.pk]), {"name": "Homework"})
    assert own.assignments.get().name == "Homework"


def test_a_second_worksheet_has_other_questions(own):
    skills = ["s1", "s2", "s3", "s4"]
    first, second = (give_worksheet(own.course, skills, [Audience(own)])[0] for _ in range(2))
    assert not {*first.release.content.task_ids} & {*second.release.content.task_ids}


def test_one_click_checks_a_group_again(teacher, own, baseline):
    shown = teacher.get(reverse("results", args=[baseline.pk]))
    [group] = shown.context["grouping"].groups
    [form] = re.findall(r'<form[^>]*again/".*?</form>', text(shown))
    sent = dict(re.findall(r'name="(skills|pupils)" value="(.*?)"', form))
    for button, purpose in [({}, Purpose.CHECK), ({"worksheet": ""}, Purpose.WORKSHEET)]:
        teacher.post(reverse("check_again", args=[baseline.pk]), sent | button)
        given = own.assignments.get(purpose=purpose)
        assert (given.skills, names(given)) == ([group.skill], ["Pupil 2"])


def test_change_compares_with_the_last_test_of_the_same_skills(teacher, own, baseline):
    give_check(own.course, ["s1"], [Audience(own)])
    [later] = give_check(own.course, ["s2"], [Audience(own)])
    assert teacher.get(reverse("change", args=[later.pk])).context["earlier"] == baseline


def test_practice_is_in_no_list_of_tests(teacher, own, whole):
    hidden = give(own, whole, purpose=Purpose.PRACTICE, hidden=True, name="Hidden away")
    later = give_baseline(own)
    assert "Hidden away" not in page(teacher, "class", own) + page(teacher, "change", later)
    assert teacher.get(reverse("live", args=[hidden.pk])).status_code == 404
