"""A teacher reads one pupil's record."""

import json

import pytest
from django.urls import reverse
from django.utils import timezone
from scipy.special import logit

from cat_app.classes.models import SchoolClass
from cat_app.delivery import results
from cat_app.delivery.record.keeping import mark_taught
from cat_app.delivery.starting import start_assigned
from cat_app.practice.pupil_map import PupilMap
from cat_app.practice.starting import start_round
from cat_app.practice.steering import set_practice
from scoring.evidence.weights import CENTIBANS_PER_NAT
from tests.cat_app.school import published, sums, text
from tests.cat_app.term import answer_all, chances, days_pass, following, give, sit, up_to


def page(client, pupil, name="pupil", **query):
    return client.get(reverse(name, args=[pupil.pk]), query)


def practise(school_class, pupil):
    """A round on a suggested skill, in which every answer is right."""
    set_practice(school_class, True)
    school_class.refresh_from_db()
    skill = PupilMap(pupil, school_class).suggestions[0].id
    answer_all(start_round(pupil, school_class, skill), lambda skill: True)
    return skill


def test_the_page_leads_with_where_they_stand_and_lists_all_that_went_in(teacher, moved_up):
    shown = page(teacher, moved_up.pupil)
    words, mastered = text(shown), sum(chances(moved_up.pupil, moved_up.release.bank).values())
    order = [f"About {round(mastered)} of 24", "teach next", "Map of the course", "Timeline"]
    assert sorted(order, key=words.index) == order
    entries = [(each.title, each.school_class, each.skills) for each in shown.context["page"]]
    assert entries == [
        ("Our check", "This year", []),
        ("Taught", "This year", ["Skill 8", "Skill 9"]),
        ("Test", "", []),
    ]
    assert "Skills mastered, after each test" in words
    assert "Skill 21" in text(page(teacher, moved_up.pupil, strand="strand0"))


def test_every_skills_sheet_adds_up_to_its_chance_on_the_map(teacher, moved_up):
    practise(moved_up.now, moved_up.pupil)
    days_pass(2)
    for id, chance in chances(moved_up.pupil, moved_up.release.bank).items():
        sheet = page(teacher, moved_up.pupil, skill=id).context["sheet"]
        assert sheet.posterior == pytest.approx(chance, abs=1e-6)
        moved = CENTIBANS_PER_NAT * (logit(sheet.posterior) - logit(sheet.prior))
        assert sum(line.shown_weight for line in sheet.lines) == round(moved)


def test_a_sheet_has_a_line_for_teaching_for_time_and_for_a_checks_own_answers(teacher, moved_up):
    def lines(skill):
        return page(teacher, moved_up.pupil, skill=skill).context["sheet"].lines

    told = [line.days or line.kind for line in lines("s9")]
    assert told == ["occasion", 30, "taught", 7, "occasion", 3]
    *_, elsewhere, _, doubted, check, _ = lines("s10")
    assert (elsewhere.kind, doubted.kind) == ("elsewhere", "reconsidered")
    assert doubted.weight > 0 and len(check.answers) == check.answered


def test_a_long_sheet_is_folded_to_the_same_total(teacher, moved_up):
    for _ in range(10):
        mark_taught(moved_up.now, ["s20"])
        days_pass(2)
    folded, full = (
        page(teacher, moved_up.pupil, skill="s9", **query).context["sheet"]
        for query in ({}, {"all": 1})
    )
    assert folded.is_folded and len(folded.lines) <= 7 and len(full.lines) == 26
    assert folded.total == pytest.approx(full.total)
    assert sum(line.days for line in folded.lines) == 60


def test_another_teachers_test_counts_but_its_answers_stay_theirs(teacher, other_teacher, moved_up):
    skill = moved_up.first.presentations.first().task.split("-")[0]
    ours, theirs = (page(each, moved_up.pupil, skill=skill) for each in (teacher, other_teacher))
    our_line, their_line = (each.context["sheet"].lines[0] for each in (ours, theirs))
    assert our_line.weight == their_line.weight != 0
    assert their_line.answers and not our_line.answers
    export = page(teacher, moved_up.pupil, "export_pupil")
    for words in map(text, (ours, page(teacher, moved_up.pupil), export)):
        assert not any(
            each in words for each in ("Their test", "Last year", str(moved_up.first.pk))
        )


def test_practice_shows_as_practised_and_its_rounds_are_one_entry(teacher, moved_up):
    for _ in range(3):
        skill = practise(moved_up.now, moved_up.pupil)
    shown = page(teacher, moved_up.pupil)
    latest = shown.context["page"][0]
    assert (latest.title, latest.rounds, latest.attempt) == ("Practice", 3, None)
    practised = [tile.skill.label for tile in shown.context["map"].tiles if tile.is_practised]
    assert practised and "Practised, and not yet confirmed" in text(shown)
    line = page(teacher, moved_up.pupil, skill=skill).context["sheet"].lines[-1]
    assert line.entry.title == "Practice" and len(line.answers) == line.answered > 0
    export = json.loads(page(teacher, moved_up.pupil, "export_pupil").content)
    assert [each["purpose"] for each in export["attempts"]] == ["test", *["practice"] * 3]
    assert export["attempts"][-1]["answers"][0]["hinted"] is False
    letter = page(teacher, moved_up.pupil, "pupil_for_parents").context["each"]["letter"]
    assert set(letter.practised) <= set(practised) and not set(letter.can_do) & set(practised)


def test_a_headline_that_has_moved_since_the_latest_test_says_what_that_showed(teacher, moved_up):
    mark_taught(moved_up.now, [f"s{n}" for n in range(24)])
    shown = page(teacher, moved_up.pupil)
    assert f"the count was about {round(shown.context['page'][1].after)}." in text(shown)


def test_a_deletion_is_listed_even_when_it_empties_the_record(teacher, moved_up):
    pupil = (own := following(teacher, moved_up.release, name="New")).examinees.first()
    attempt = sit(pupil, give(own, moved_up.release, name="First"), up_to(20))
    page(teacher, pupil)
    results.delete(attempt.pk)
    start_assigned(pupil, give(own, moved_up.release))
    words = text(page(teacher, pupil))
    assert "no answers in this pupil’s record" in words and "It is under way." in words
    assert "This concerns “First”" in words and "It was deleted." in words


def test_a_teacher_reads_only_the_courses_of_their_own_classes(teacher, other_teacher, moved_up):
    other = published(sums())
    sit(moved_up.pupil, give(moved_up.before, other))
    assert page(teacher, moved_up.pupil, course=other.bank_id).status_code == 404
    shown = page(other_teacher, moved_up.pupil, course=other.bank_id)
    assert list(shown.context["courses"]) == [moved_up.release.bank, other.bank]
    assert f'href="?course={other.bank_id}&amp;skill=carry"' in text(shown)
    for query in ({"skill": "strand0"}, {"strand": "s1"}, {"course": "x"}):
        assert page(teacher, moved_up.pupil, **query).status_code == 404


def test_a_head_reads_the_record_and_is_offered_nothing_to_change(head, teacher, moved_up):
    words = text(page(head, moved_up.pupil, skill="s8")) + text(page(head, moved_up.pupil))
    assert "Our check" in words and "Their test" not in words
    assert "Settings" not in words and "Give this pupil" not in words
    assert page(head, moved_up.pupil, "pupil_settings").status_code == 404
    offer = f"?pupils={moved_up.pupil.pk}&amp;skills=s8#map"
    assert offer in text(page(teacher, moved_up.pupil, skill="s8"))


def test_last_years_teacher_can_export_but_has_no_code(other_teacher, moved_up):
    pupil, code = moved_up.pupil, moved_up.pupil.written_code
    assert code in text(page(other_teacher, pupil, "pupil_settings"))
    SchoolClass.objects.filter(pk=moved_up.before.pk).update(archived=timezone.now())
    words = text(page(other_teacher, pupil, "pupil_settings"))
    assert code not in words and "Export all" in words
    for name in ("pupil_settings", "replace_code"):
        sent = other_teacher.post(reverse(name, args=[pupil.pk]), {"name": "X", "extra_time": 0})
        assert sent.status_code == 404


def test_a_class_prints_a_page_for_each_pupil_with_a_record(other_teacher, moved_up):
    shown = page(other_teacher, moved_up.before, "class_for_parents")
    words, [letter] = text(shown), shown.context["letters"]
    assert "and so no sheet: Pupil 2." in words
    before, after = (round(each) for each in (letter["growth"].before, letter["growth"].after))
    assert before < after and f"from about {before} to about {after}" in words
