"""Which skills a test reports, how they are laid out, and what is ready to learn."""

import numpy as np
import pytest

from itembank.releases.opening import open_release
from itembank.releases.readiness import advice
from tests.cat_app.school import published
from tests.courses import course
from tests.helpers import ROOT

pytestmark = pytest.mark.django_db


def opened(source):
    return open_release(published(source).pk)


def knowing(release, chances, otherwise=0.05):
    return [chances.get(each.skills[0], otherwise) for each in release.findings.hypotheses]


def ids(skills):
    return [skill.id for skill in skills]


def test_a_class_is_counted_and_placed_in_one_call():
    release = opened(course(20, 1, strands=2, stages=4))
    pupils = [knowing(release, {f"s{n}": 1 for n in range(known)}, 0) for known in (0, 7, 10, 20)]
    assert release.course.mastered(pupils).tolist() == [0, 7, 10, 20]
    assert release.course.mastered_by_strand(pupils)[1].tolist() == [4, 3]
    assert release.course.stage(pupils).tolist() == [5, 6, 7, 8]
    assert [bool(release.course.ready(each)) for each in pupils] == [True, True, True, False]


def test_a_skill_is_ready_once_its_prerequisites_are_in_place_and_its_stage_is_near():
    bank = course(20, 1, strands=0, stages=4).plain()
    for skill in bank["proficiencies"]:
        skill["usually_requires"] = {"s6": ["s0"], "s7": ["s5"]}.get(skill["id"])
    release = opened(bank)
    chances = {f"s{n}": 0.95 for n in range(5)} | {"s5": 0.2, "s8": 0.4, "s9": 0.6}
    # s7 waits for s5, s9 is probably mastered, and s10 onwards need nothing but lie too far ahead.
    assert ids(release.course.ready(knowing(release, chances), most=20)) == ["s6", "s5", "s8"]


@pytest.mark.parametrize(
    "assessment",
    [
        {"targets": [{"hypothesis": f"s{n}>=yes"} for n in range(1, 21, 3)]},
        {"targets": [{"hypothesis": "strand1>=yes"}]},
        {"tasks": ["s1-0", "s10-0", "s13-0", "s19-0"]},
    ],
)
def test_a_test_on_one_chapter_reports_that_chapter(assessment):
    chapter = opened(course(21, 1, strands=3, **assessment)).course
    assert sorted(ids(chapter.skills)) == sorted(f"s{n}" for n in range(1, 21, 3))
    assert [strand.label for strand in chapter.strands] == ["Strand 1"]


@pytest.mark.parametrize(("strands", "stages", "rows", "columns"), [(0, 0, 1, 0), (3, 40, 3, 10)])
def test_every_skill_has_one_place_on_the_map(strands, stages, rows, columns):
    laid_out = opened(course(40, 1, strands, stages)).course
    assert (len(laid_out.strands), len(laid_out.bands)) == (rows, columns)
    for groups in filter(None, [laid_out.strands, laid_out.bands]):
        assert sorted(np.concatenate([each.members for each in groups])) == list(range(40))


def test_a_skill_with_no_stage_is_not_given_one():
    bank = course(14, 1, strands=0, stages=2).plain()
    del bank["proficiencies"][3]["stage"]
    release = opened(bank)
    assert [band.label for band in release.course.bands] == ["5", "6", "No stage"]
    assert release.course.stage(knowing(release, {}, 0)) == 5
    warned = [
        each for each in advice(release.compiled, release.selector) if each.code == "no_stage"
    ]
    assert [each.path for each in warned] == [("proficiencies", "s3")]


def test_the_strands_are_the_widest_that_divide_the_skills():
    laid_out = opened(ROOT / "tests/sequences.yaml").course
    assert [strand.id for strand in laid_out.strands] == ["arithmetic", "geometric", "other"]
