"""A class's report on a whole course."""

import re

import pytest
from django.urls import reverse
from django.utils import timezone

from cat_app.api import reports as api
from cat_app.classes.models import Assignment
from itembank.formats.tables.reader import read_table
from tests.cat_app.reports.test_reports import upload_marks
from tests.cat_app.school import Pupil, assigned, published, sums, text
from tests.courses import course

REACHED = [0, 4, 8, 11, 15, 19, 23, 26, 30]


def enter(teacher, assignment, reached=REACHED, skills=range(30), each=3):
    """Marks from paper: a pupil is right on the skills before the one that they have reached."""
    tasks = [(skill, f"s{skill}-{n}") for skill in skills for n in range(each)]
    rows = [["name", *(id for _, id in tasks)]] + [
        [f"Pupil {number}", *(str(int(skill < own)) for skill, _ in tasks)]
        for number, own in enumerate(reached, start=1)
    ]
    return upload_marks(teacher, assignment, "\n".join(map(",".join, rows)))


def results(teacher, assignment, **query):
    return teacher.get(reverse("results", args=[assignment.pk]), query)


def class_with(teacher, pupils=10, **shape):
    bank = course(**{"skills": 30, "tasks_each": 3, "strands": 3, "stages": 3} | shape)
    return assigned(teacher, published(bank), pupils)


@pytest.fixture
def assignment(teacher):
    enter(teacher, made := class_with(teacher))
    return made


def test_it_leads_with_the_level_and_its_spread(teacher, assignment):
    page = results(teacher, assignment)
    assert "about 15 of 30 skills</strong>, and is working at <strong>stage 6" in text(page)
    overview = page.context["overview"]
    assert overview.spread == [("Stage 5", 3), ("Stage 6", 3), ("Stage 7", 3)]
    counts = [each.pupils for each in overview.ready]
    assert counts == sorted(counts, reverse=True) and counts[-1] > 0
    assert "provisional" in text(page) and text(page).count('<details class="strand"') == 3


def test_the_teacher_chooses_how_many_groups(teacher, assignment):
    for asked, most in [("", 4), ("2", 2), ("0", 4), ("many", 4)]:
        grouping = results(teacher, assignment, groups=asked).context["grouping"]
        members = [each for group in grouping.groups for each in group.members + group.nearby]
        assert len(grouping.groups) == most
        assert sorted(each.row.name for each in members) == [f"Pupil {n}" for n in range(1, 9)]
        assert all(each.row.result["probability"][each.finding] < 0.5 for each in members)
        assert [row.name for row in grouping.secure] == ["Pupil 9"]


@pytest.mark.parametrize(("strands", "stages"), [(15, 3), (0, 3), (0, 0)])
def test_every_skill_is_in_a_grid_that_fits(teacher, strands, stages):
    assignment = class_with(teacher, 2, strands=strands, stages=stages, tasks_each=1)
    whole = enter(teacher, assignment, [10], each=1)
    assert all(len(each.columns) <= 13 for each in whole.context["strands_grid"])
    shown = []
    for link in set(re.findall(r'href="(\?strand=.*?)"', text(whole))):
        page = teacher.get(reverse("results", args=[assignment.pk]) + link + "&numbers")
        assert all(len(each.columns) <= 8 for each in page.context["skills_grid"])
        shown += [column.label for each in page.context["skills_grid"] for column in each.columns]
    assert sorted(shown) == sorted(f"Skill {n}" for n in range(30))
    assert results(teacher, assignment, strand="unknown").status_code == 404


def test_a_test_on_one_chapter_reports_that_chapter(teacher):
    chapter = range(0, 30, 3)
    assignment = class_with(teacher, tasks=[f"s{s}-{n}" for s in chapter for n in range(3)])
    page = text(enter(teacher, assignment, skills=chapter))
    export = results(teacher, assignment, **{"as": "csv"}).content.decode()
    for shown in (page, export):
        assert set(map(int, re.findall(r"Skill (\d+)", shown))) == set(chapter)


def test_the_page_the_export_and_the_api_agree(teacher, assignment):
    report, query = api.class_report(assignment, groups=2), {"groups": 2}
    assert api.ClassReport(report).data["groups"] == report["groups"]
    groups = results(teacher, assignment, **query).context["grouping"].groups
    assert [each["name"] for each in report["groups"]] == [each.label for each in groups]
    pupil, table = report["pupils"][4], results(teacher, assignment, **query, **{"as": "csv"})
    row = dict(
        zip((table := read_table(table.content)).header, list(table.rows)[4][1], strict=True)
    )
    assert pupil["headline"] == {"skills": 30, "mastered": pytest.approx(15, abs=0.5), "stage": 6}
    assert float(row["Skills mastered (of 30)"]) == pytest.approx(15, abs=0.5)
    names = [each["name"] for each in pupil["findings"]]
    assert sorted(names) == sorted(f"Skill {n}" for n in range(30))
    assert row["Ready to learn"] == "; ".join(names[at] for at in pupil["ready_to_learn"])
    assert row["Group"] in [each.label for each in groups]
    assert report["pupils"][9]["headline"] is None
    own = api.attempt_report(Pupil(assignment, 5).sitting)
    assert own["headline"] == pupil["headline"] and own["strands"] == pupil["strands"]
    assert own["ranges"]["mastered"]["low"] <= 15 <= own["ranges"]["mastered"]["high"]


def compare(teacher, earlier, release=None, **marks):
    later = Assignment.objects.create(
        school_class=earlier.school_class, release=release or earlier.release
    )
    enter(teacher, later, **marks)
    return teacher.get(reverse("change", args=[later.pk]))


def test_change_says_nothing_of_skills_that_a_test_did_not_ask_about(teacher):
    enter(teacher, earlier := class_with(teacher), [0] * 10)
    page = compare(teacher, earlier, reached=[30] * 10, skills=[0])
    assert [(each.label, each.trend) for each in page.context["changes"]] == [
        ("Skill 0", "improved")
    ]
    assert "Nothing is said of 29 skills" in text(page)
    assert not re.search(r"Strand [12]|All skills", text(page))


def test_other_values_alone_make_no_change(teacher):
    marks = {"reached": [30] * 40, "skills": [29], "each": 1}
    enter(teacher, earlier := class_with(teacher, 40), **marks)
    bank = course(skills=30, tasks_each=3, strands=3, stages=3).plain()
    for task in bank["tasks"]:
        task["observables"][0]["distribution"] = {"type": "gate", "guess": 0.01, "slip": 0.1}
    earlier.release.bank.delete()
    page = compare(teacher, earlier, published(bank), **marks)
    [change], stored = page.context["changes"], earlier.attempts.first().result["probability"][29]
    assert change.after - stored > change.margin
    assert change.before == pytest.approx(change.after) and not page.context["clear"]


def test_a_rushed_result_is_flagged_and_counts_for_nothing(teacher, settings, monkeypatch):
    settings.NOTICE_RUSHING, now = True, timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)
    assignment = assigned(teacher, published(sums()))
    Pupil(assignment).start().finish(right=lambda task: False)
    page = results(teacher, assignment)
    assert "not to be trusted" in text(page) and "Groups for" not in text(page)
    page = upload_marks(teacher, assignment, "name,t0,t2,t4\nPupil 2,0,0,0")
    assert page.context["grouping"].unsure == [] and "Rushed</span>" in text(page)
    assert [each["unreliable"] for each in api.class_report(assignment)["pupils"]] == [True, False]
    assert b"not to be trusted" in results(teacher, assignment, **{"as": "csv"}).content
    tasks = teacher.get(reverse("mistakes", args=[assignment.pk])).context["tasks"]
    assert [each.asked for each in tasks] == [1, 1, 1]


@pytest.mark.parametrize("targets", [["add >= yes and carry >= yes"], ["carry = no"]])
def test_targets_that_are_not_plain_skills_are_reported_too(teacher, targets):
    bank = sums(targets=[{"hypothesis": each} for each in targets])
    assignment = assigned(teacher, published(bank))
    page = upload_marks(teacher, assignment, "name,t0,t1,t2,t3,t4,t5\nPupil 1,0,0,0,0,0,0")
    [grid], findings = (
        page.context["skills_grid"],
        api.class_report(assignment)["pupils"][0]["findings"],
    )
    assert [each.label for each in grid.columns] == [each["name"] for each in findings]
    assert len(page.context["grouping"].groups) == 1
    assert results(teacher, assignment, **{"as": "xlsx"}).status_code == 200


def test_a_test_that_ended_early_is_pointed_out(teacher):
    assignment = class_with(teacher, pupils=1)
    pupil = Pupil(assignment).start()
    while pupil.sitting.current:
        pupil.send({"answer": "-1"})
    words = text(results(teacher, assignment))
    assert "test ended early" in words and "Pupil 1</a> (7 answers)" in words
