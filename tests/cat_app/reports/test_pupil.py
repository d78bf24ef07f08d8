"""One pupil's report on a whole course."""

import re

import numpy as np
import pytest
from django.urls import reverse

from cat_app.delivery.models import Attempt
from cat_app.reports.network import MOST_DRAWN
from tests.cat_app.reports.test_reports import upload_marks
from tests.cat_app.school import Pupil, assigned, published, text
from tests.courses import course
from tests.helpers import ROOT

ASKED = range(0, 60, 3)


def marked(teacher, bank, asked=ASKED, known=30):
    """The attempt of a pupil who can do the first `known` skills, and no others."""
    header = ",".join(f"s{n}-0" for n in asked)
    marks = ",".join(str(int(n < known)) for n in asked)
    upload_marks(teacher, assigned(teacher, published(bank)), f"name,{header}\nPupil 1,{marks}")
    return Attempt.objects.get()


def page(teacher, attempt, name="report", **query):
    return teacher.get(reverse(name, args=[attempt.pk]), query)


@pytest.fixture
def attempt(teacher):
    return marked(teacher, course(60, 2, strands=3))


def test_the_report_leads_with_a_count_a_stage_and_what_is_ready_to_learn(teacher, attempt):
    shown = page(teacher, attempt)
    report, words = shown.context["report"], text(shown)
    mastered, stage = report.headline.mastered, report.headline.stage
    assert mastered.low < 30 < mastered.high and stage.low <= 7 <= stage.high
    assert f"About {round(sum(attempt.result['probability']))} of 60 skills" in words
    assert words.index("Working at") < words.index("Ready to learn") < words.index("Map of the")
    assert len(report.ready) == 3 and "The network of skills" not in words
    chance = {each.hypothesis.skills[0]: each.probability for each in report.findings}
    for each in report.ready:
        needed = report.release.skills[each.hypothesis.skills[0]].prerequisites
        assert each.probability < 0.5 <= min((chance[id] for id in needed), default=1)


def test_the_range_allows_for_skills_that_rise_and_fall_together(teacher):
    report = page(teacher, marked(teacher, course(60, 1), asked=[30])).context["report"]
    if_independent = 2 * 1.65 * np.sqrt((report.probability * (1 - report.probability)).sum())
    assert report.headline.mastered.high - report.headline.mastered.low > 2 * if_independent


def test_the_map_has_every_skill_and_sets_apart_those_that_were_asked(teacher, attempt):
    tiles = re.findall(r'<a class="tile (.*?)".*?skill=s(\d+)', text(page(teacher, attempt)))
    assert sorted(int(number) for _, number in tiles) == list(range(60))
    assert {int(number) for style, number in tiles if "direct" in style.split()} == set(ASKED)


def test_no_stage_is_claimed_unless_the_author_gave_stages(teacher):
    words = text(page(teacher, marked(teacher, course(60, 1, strands=0, stages=0))))
    assert "of 60 skills" in words and "All skills" in words and "stage" not in words.lower()


def test_a_strand_is_a_summary_with_no_verdict(teacher):
    pupil = Pupil(assigned(teacher, published(ROOT / "tests/sequences.yaml")))
    nodes = page(teacher, pupil.start().finish().attempt).context["diagram"].nodes
    [strand] = [node.reading for node in nodes if node.id == "arithmetic"]
    assert len(nodes) == 15 and not strand.symbol and "of 4 skills" in strand.caption


def test_the_network_opens_for_a_strand_or_for_a_skill_and_its_neighbours(teacher, attempt):
    def drawn(**query):
        return {node.id for node in page(teacher, attempt, **query).context["diagram"].nodes}

    assert drawn(strand="strand1") == {f"s{n}" for n in range(1, 60, 3)}
    skills = page(teacher, attempt).context["report"].release.skills
    for id in ("s20", "s31"):
        children = {each for each, spec in skills.items() if id in spec.prerequisites}
        assert drawn(skill=id, flow="") == {id, *skills[id].prerequisites, *children}
    for query in ({"skill": "<level>"}, {"skill": "strand1"}, {"strand": "s1"}):
        assert page(teacher, attempt, **query).status_code == 404


def test_a_long_strand_is_drawn_where_the_pupil_has_got_to(teacher):
    shown = page(teacher, marked(teacher, course(60, 1, strands=1)), strand="strand0")
    chances = [node.reading.after for node in shown.context["diagram"].nodes]
    assert len(chances) == MOST_DRAWN and min(chances) < 0.5 < max(chances)
    assert text(shown).count('href="?skill=') == 60


def test_what_passes_through_the_level_is_not_credited_to_an_edge(teacher):
    bank = course(3, 1, strands=0, stages=0).plain()
    for skill in bank["proficiencies"]:
        skill["usually_requires"] = ["s0"] if skill["id"] == "s1" else None
    attempt = marked(teacher, bank, asked=[2])
    [flow] = page(teacher, attempt, flow="").context["network"].flows.values()
    assert (flow.up, flow.down) == pytest.approx((0, 0), abs=1e-6)
    assert page(teacher, attempt, "sheet", skill="s1").context["sheet"].total > 5


def test_an_arrow_that_narrowing_dropped_is_drawn_but_carries_nothing(teacher):
    bank = course(40, 1, strands=0).plain()
    bank["proficiencies"][39]["usually_requires"] = [f"s{n}" for n in range(20, 38)]
    shown = page(teacher, marked(teacher, bank, asked=range(20, 40)), skill="s39", flow="")
    kept = shown.context["report"].model.proficiencies["s39"].family
    kinds = [e.kind for e in shown.context["diagram"].edges if "→ Skill 39" in e.title]
    assert len(kinds) == 18
    assert kinds.count("dropped") == sum(f"s{n}" not in kept for n in range(20, 38)) > 0
    assert "No evidence passed along it" in text(shown)


@pytest.mark.parametrize(("skill", "sign"), [("s4", 1), ("s55", -1)])
def test_an_inferred_skill_leads_with_what_moved_it_and_adds_up(teacher, attempt, skill, sign):
    shown = page(teacher, attempt, "sheet", skill=skill).context
    lines, rest = shown["lines"], shown["rest"]
    given = page(teacher, attempt, "sheet", skill=skill, order="given").context["sheet"]
    assert len(lines) <= 5 and all(sign * line.weight > 0 for line in lines)
    assert len(lines) + rest.questions == len(ASKED)
    assert sum(each.shown_weight for each in [*lines, rest]) == round(given.total)
    assert len(page(teacher, attempt, "sheet", skill=skill, all=1).context["lines"]) == len(ASKED)
    assert not page(teacher, attempt, "sheet", skill="s3").context["rest"]


def test_a_test_on_one_chapter_reports_that_chapter(teacher):
    chapter = range(1, 60, 3)
    bank = course(60, 1, strands=3, targets=[{"hypothesis": f"s{n}>=yes"} for n in chapter])
    attempt = marked(teacher, bank, asked=chapter)
    for name in ("report", "for_parents"):
        words = text(page(teacher, attempt, name)).split("Skills outside this test")[0]
        named = set(map(int, re.findall(r"Skill (\d+)", words)))
        assert "of 20 skills" in words and named and named <= set(chapter)


def test_a_pupil_leaves_a_course_test_with_a_few_strengths_and_next_steps(teacher):
    pupil = Pupil(assigned(teacher, published(course(60, 2, stop={"max_tasks": 12})))).start()
    while step := pupil.sitting.current:
        number = int(step.task[1:].split("-")[0])
        pupil.send({"answer": str(number if number < 40 else -1)})
    screen = pupil.screen()
    assert "You can already do about" in screen and "work on next" in screen
    assert 2 <= len(re.findall(r"<li>Skill", screen)) <= 8


def test_an_attempt_with_no_answers_is_given_no_figures(teacher):
    attempt = Pupil(assigned(teacher, published(course(20, 1)))).start().attempt
    for name in ("report", "for_parents", "sheet"):
        words = text(page(teacher, attempt, name))
        assert "of 20 skills" not in words and "work on next" not in words


def test_a_skill_with_no_stage_is_not_taken_for_the_first_in_the_course(teacher):
    bank = course(60, 1, strands=3).plain()
    bank["proficiencies"][3 + 40] |= {"stage": None, "usually_requires": None}
    report = page(teacher, marked(teacher, bank, known=0)).context["report"]
    ready = np.flatnonzero(report.course.readiness(report.probability))
    assert {report.course.skills[at].stage for at in ready} == {5}


def test_two_answers_are_said_to_be_too_few_and_a_parent_gets_no_figures(teacher):
    attempt = marked(teacher, course(60, 1), asked=[29, 30])
    assert "too rough to plan from" in text(page(teacher, attempt))
    letter = text(page(teacher, attempt, "for_parents"))
    assert "too few" in letter and "of 60 skills" not in letter and "work on next" not in letter


def test_a_full_and_consistent_test_carries_no_warning(teacher, attempt):
    report = page(teacher, attempt).context["report"]
    assert not report.is_too_rough and not report.doubts


def test_failures_in_one_strand_are_pointed_out_when_the_rest_outweigh_them(teacher):
    failed, passed = [1, 4, 7], [n for n in range(30, 60) if n % 3 != 1]
    header = ",".join(f"s{n}-0" for n in failed + passed)
    marks = ",".join("0" * len(failed) + "1" * len(passed))
    assignment = assigned(teacher, published(course(60, 1, strands=3)))
    upload_marks(teacher, assignment, f"name,{header}\nPupil 1,{marks}")
    words = text(page(teacher, attempt := Attempt.objects.get()))
    assert "Check “Strand 1” yourself" in words and "found no gap" not in words
    assert "Pupil 1</a> (Strand 1)" in text(teacher.get(reverse("results", args=[assignment.pk])))
    shown = page(teacher, attempt, "for_parents")
    assert text(shown).count("needs another look") == 1
    assert {int(name.split()[1]) % 3 for name in shown.context["letter"].can_do} == {0, 2}


def test_earlier_skills_that_a_chapter_needs_in_passing_are_not_reported(teacher):
    chapter = range(45, 60)
    bank = course(60, 1, strands=3, tasks=[f"s{n}-0" for n in chapter]).plain()
    bank["tasks"][50]["observables"][0]["parents"].append("s3")
    report = page(teacher, marked(teacher, bank, asked=chapter)).context["report"]
    assert {skill.id for skill in report.course.skills} == {f"s{n}" for n in chapter}
    assert report.headline.stage is None


def test_a_pupil_who_gets_everything_right_may_be_beyond_the_last_stage(teacher):
    attempt = marked(teacher, course(60, 1), asked=range(30, 60), known=60)
    assert "The test has no later stage" in text(page(teacher, attempt))
