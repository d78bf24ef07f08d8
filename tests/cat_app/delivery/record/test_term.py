"""The benchmark's simulated term, on a smaller course."""

import numpy as np
import pytest

from benchmarks import term
from benchmarks.courses import Standard
from cat_app.delivery.record.reading import record_of
from tests.cat_app.school import published, sums
from tests.cat_app.term import following, give, sit

SKILLS = [
    Standard(f"s{at}", 5 + at // 14, f"Domain {at % 3}", (f"s{at - 3}",) if at > 2 else ())
    for at in range(42)
]


@pytest.fixture
def course(db, monkeypatch):
    monkeypatch.setattr(term, "CHECKS_IN_WEEKS", (3, 6))
    return term.published(SKILLS)


def test_a_progress_check_is_as_accurate_as_a_fresh_test_of_twice_the_length(course):
    *_, last = term.term(course, term.Cohort(SKILLS, 6, 60, seed=0), True, True)
    assert last.progress.length <= 15 < 27 < last.fresh.length
    assert last.right(last.progress) >= last.right(last.fresh) - 0.01
    assert last.growth.mean() > 1


def test_an_untaught_class_shows_no_growth(course):
    *_, last = term.term(course, term.Cohort(SKILLS, 6, 60, seed=0), False, False)
    assert abs(last.growth.mean()) < 0.6


def test_a_skill_that_has_been_learnt_is_recognised_nearly_as_soon_as_from_nothing(course):
    again, fresh = term.recognition(course, term.Cohort(SKILLS, 6, 60, seed=0))
    assert len(again) > 50
    assert np.minimum(again, 7).mean() <= np.minimum(fresh, 7).mean() + 1


@pytest.mark.parametrize("needs", ["usually_requires", "requires"])
def test_the_same_test_given_again_sees_learning_that_nobody_reported(teacher, needs):
    bank = sums(40)
    bank["proficiencies"][1] = {"id": "carry", needs: "add"}
    release = published(bank)
    own = following(teacher, release)
    pupil, newcomer = own.examinees.all()
    assert sit(pupil, give(own, release), lambda skill: False).result["verdict"] == [-1, -1]
    again = give(own, release)
    second, fresh = sit(pupil, again), sit(newcomer, again)
    assert second.starting_belief
    assert second.result["verdict"] == record_of(pupil, release.bank).result["verdict"] == [1, 1]
    assert second.answered <= fresh.answered + 1
