import pytest
from django.urls import reverse

from cat_app.classes.models import Assignment, Examinee, SchoolClass
from cat_app.classes.rosters import enrol, make_class
from cat_app.classes.sharing import bring_in, remove_teacher
from cat_app.core.errors import Refused
from cat_app.delivery.record.keeping import mark_taught
from cat_app.delivery.starting import start_assigned
from cat_app.delivery.supervision import reopen
from cat_app.department.new_year import move_up, next_name, restore
from cat_app.practice.starting import start_round
from tests.cat_app.api.school import Caller
from tests.cat_app.school import Pupil, text
from tests.cat_app.term import chances, following, give, published_course, sit, up_to

PAGE, SCHOOL_PAGE = "/new-year/", "/new-year/school/"


@pytest.fixture
def release(db):
    return published_course(14, stop={"rule": "length", "max_tasks": 6})


@pytest.fixture
def old(teacher, release):
    return following(teacher, release, name="7B", year=7, stage=7, practice=True)


def as_previewed(client, page=PAGE):
    forms = client.get(page).context["forms"]
    return {field.html_name: field.value() for form in forms for field in form}


def current():
    return list(SchoolClass.objects.filter(archived=None).values_list("name", flat=True))


@pytest.mark.parametrize(
    ("name", "year", "following"),
    [
        ("7B", None, "8B"),
        ("9x/Ma1", 9, "10x/Ma1"),
        ("07c", 7, "08c"),
        ("Year 7 set 2", None, "Year 8 set 2"),
        ("Set 2, Y9", None, "Set 2, Y10"),
        ("Maths 7", 7, "Maths 8"),
        ("Set 2", None, "Set 2"),
        ("Room 17", 7, "Room 17"),
        ("2 Oak", 7, "2 Oak"),
        ("7B 2026–27", 7, "8B 2027–28"),
        ("2029/2030 Oak", None, "2030/2031 Oak"),
    ],
)
def test_the_suggested_name(name, year, following):
    assert next_name(name, year) == following


def test_a_class_moves_up_with_its_pupils_and_their_records(teacher, other_teacher, old, release):
    old.teachers.add(other_teacher.user)
    pupil = old.examinees.first()
    sit(pupil, test := give(old, release), up_to(7))
    before, codes = chances(pupil, release.bank), list(old.examinees.values_list("pk", "code"))

    sent = as_previewed(teacher)
    assert current() == ["7B"]
    assert "1 class has moved up" in text(teacher.post(PAGE, sent, follow=True))
    new = SchoolClass.objects.get(archived=None)
    assert (new.name, new.year, new.stage, new.course, new.practice) == ("8B", 8, 8, old.course, 1)
    assert set(new.teachers.all()) == {teacher.user, other_teacher.user}
    assert list(new.examinees.values_list("pk", "code")) == codes
    assert chances(pupil, release.bank) == before
    assert start_assigned(pupil, give(new, release)).starting_belief
    assert "was archived on" in text(teacher.get(reverse("results", args=[test.pk])))
    assert teacher.get(reverse("classes")).context["classes"] == [new]
    assert [each["name"] for each in Caller.of(teacher.user).get("classes/")["results"]] == ["8B"]


def test_repeating_it_moves_no_class_twice(teacher, admin_client, other_teacher, old):
    make_class("9A", other_teacher.user)
    sent = as_previewed(teacher)
    teacher.post(PAGE, sent)
    assert "No class was changed" in text(teacher.post(PAGE, sent, follow=True))
    assert move_up({old.pk: "8B"}) == []
    admin_client.post(SCHOOL_PAGE, as_previewed(admin_client, SCHOOL_PAGE))
    assert current() == ["8B", "10A"]


def test_leavers_are_only_archived_and_others_classes_are_out_of_reach(teacher, other_teacher, old):
    others = make_class("9A", other_teacher.user)
    teacher.post(PAGE, {f"{each.pk}-action": "archive" for each in (old, others)})
    assert current() == ["9A"] and SchoolClass.objects.count() == old.examinees.count() == 2
    other_teacher.post(PAGE, {"undo": "", "classes": old.pk})
    assert current() == ["9A"]


def test_a_missing_name_changes_nothing_and_keeps_what_was_typed(teacher, old):
    other = make_class("7C", teacher.user)
    sent = as_previewed(teacher) | {f"{old.pk}-name": " ", f"{other.pk}-name": "8 Oak"}
    page = text(teacher.post(PAGE, sent))
    assert "Give next year’s class a name." in page and 'value="8 Oak"' in page
    assert current() == ["7B", "7C"]


def test_an_archived_class_takes_nothing_new_and_offers_nothing(teacher, old, release):
    test = give(old, release)
    working, absent = Pupil(test).start(), Pupil(test, 2)
    working.answer()
    assert "1 attempt is under way" in text(teacher.get(PAGE))
    move_up({old.pk: None})

    assert working.attempt.has_result and not absent.enter().context["offers"]
    other = make_class("7C", teacher.user, ["Pupil 3"])
    for change in (
        lambda: give(old, release),
        lambda: enrol(old, ["Pupil 4"]),
        lambda: bring_in(old, other),
        lambda: start_assigned(absent.examinee, Assignment.objects.get(pk=test.pk)),
        lambda: reopen(working.attempt.pk),
    ):
        with pytest.raises(Refused):
            change()
    stale = {"release": release.pk, "attempts_allowed": 1, "feedback": "never"}
    assert teacher.post(reverse("assign", args=[old.pk]), stale).status_code in (404, 409)
    Caller.of(teacher.user).post(f"classes/{old.pk}/pupils/", 409, names=["Pupil 4"])


def test_practice_stops_in_the_old_class_and_goes_on_in_the_new(old):
    pupil = old.examinees.first()
    practising = start_round(pupil, old, "s0")
    [moved] = move_up({old.pk: "8B"})
    assert not pupil.attempts.filter(pk=practising.pk, finished=None).exists()
    with pytest.raises(Refused):
        start_round(pupil, moved, "s0")
    assert start_round(pupil, moved.successor, "s0").assignment.school_class == moved.successor


def test_undoing_puts_everything_back(teacher, old, release):
    absent = Pupil(give(old, release))
    tables = (SchoolClass, Assignment, Examinee, Examinee.classes.through)
    before = [list(each.objects.values()) for each in tables]
    teacher.post(PAGE, as_previewed(teacher))
    for words in ("1 class is back in use", "No class was changed"):
        assert words in text(teacher.post(PAGE, {"undo": "", "classes": old.pk}, follow=True))
    assert [list(each.objects.values()) for each in tables] == before
    assert absent.enter().context["offers"]


@pytest.mark.parametrize(
    "use",
    [
        give,
        lambda new, release: enrol(new, ["Pupil 3"]),
        lambda new, release: mark_taught(new, ["s1"]),
        lambda new, release: new.teachers.create(username="colleague"),
    ],
)
def test_undoing_keeps_a_successor_that_has_been_used(old, release, use):
    [moved] = move_up({old.pk: "8B"})
    use(moved.successor, release)
    restore(SchoolClass.objects.filter(pk=old.pk))
    assert current() == ["7B", "8B"]
    move_up({old.pk: "8B"})
    assert current() == ["8B"]


def test_pupils_who_were_borrowed_still_leave_with_the_teacher(teacher, other_teacher, old):
    old.teachers.add(other_teacher.user)
    bring_in(club := make_class("Club", other_teacher.user), old)
    new, new_club = (each.successor for each in move_up({old.pk: "8B", club.pk: "Club"}))
    remove_teacher(new, other_teacher.user)
    assert new.examinees.count() == 2 and not new_club.examinees.exists()


def test_last_years_teacher_reads_and_erases_but_has_no_code(teacher, other_teacher, old):
    [moved] = move_up({old.pk: "8B"})
    moved.successor.teachers.set([other_teacher.user])
    pupil, caller = old.examinees.first(), Caller.of(teacher.user)
    for name in ("pupil", "pupil_settings", "erase_pupil"):
        assert pupil.written_code not in text(teacher.get(reverse(name, args=[pupil.pk])))
    assert teacher.get(reverse("cards", args=[old.pk])).status_code == 404
    assert teacher.post(reverse("replace_code", args=[pupil.pk])).status_code == 404
    assert caller.get(f"pupils/{pupil.pk}/")["code"] is None
    caller.post(f"pupils/{pupil.pk}/new-code/", 404)
    teacher.post(PAGE, {"undo": "", "classes": old.pk})
    assert current() == ["8B"]
