"""The margin beyond which a class is said to have changed."""

import numpy as np
import pytest

from cat_app.reports.changes import Change, measured


def claims(rng, pupils, learning):
    """Among 250 skills, each judged twice from two answers that are right four times in five."""
    had = rng.random((250, pupils, 1)) < 0.3
    has = had | (rng.random(had.shape) < learning)
    rights = (rng.binomial(2, np.where(each, 0.8, 0.2)) for each in (had, has))
    before, after = (1 / (1 + 16.0 ** (1 - each)) for each in rights)
    pairs = zip(before, after, strict=True)
    return sum(Change("", *measured(*pair, claims=250)).is_clear for pair in pairs)


@pytest.mark.parametrize("pupils", [3, 8, 28])
def test_a_class_that_has_not_changed_is_seldom_said_to_have_in_any_skill(pupils):
    rng = np.random.default_rng(pupils)
    assert sum(claims(rng, pupils, learning=0) > 0 for _ in range(20)) <= 1


def test_a_skill_that_a_whole_class_has_learnt_is_usually_found():
    assert claims(np.random.default_rng(0), 28, learning=1) > 125
