"""Dividing a class into a few groups."""

from itertools import combinations

import numpy as np
import pytest

from cat_app.reports.groups import divide


@pytest.mark.parametrize("most", [1, 2, 4, 12])
def test_everyone_in_need_is_in_one_group_and_is_taught_only_what_they_need(most):
    rng = np.random.default_rng(most)
    need = rng.random((30, 40)) * (rng.random((30, 40)) < 0.08)
    groups = divide(need, rng.random(need.shape), most)
    skills = [skill for skill, _, _ in groups]
    placed = sorted(pupil for _, pupils, nearby in groups for pupil in [*pupils, *nearby])
    assert len(groups) <= most and placed == np.flatnonzero(need.any(axis=1)).tolist()
    for skill, pupils, nearby in groups:
        assert need[pupils, skill].all() and not need[nearby][:, skills].any()


def test_the_skills_meet_nearly_as_much_need_as_any_others_could():
    shares = []
    for seed in range(20):
        rng = np.random.default_rng(seed)
        need = rng.random((24, 12)) * (rng.random((24, 12)) < 0.3)
        met = need[:, [skill for skill, _, _ in divide(need, need, 3)]].max(axis=1).sum()
        best = max(need[:, each].max(axis=1).sum() for each in combinations(range(12), 3))
        shares.append(met / best)
    assert np.mean(shares) > 0.98 and min(shares) > 0.9


def test_the_commonest_need_gives_way_when_two_others_serve_everyone():
    need = np.array([[1.0, 0, 0], [1, 1, 0], [1, 1, 0], [0, 1, 1], [0, 1, 1], [0, 0, 1]])
    groups = [(skill, pupils.tolist()) for skill, pupils, _ in divide(need, need, 2)]
    assert groups == [(0, [0, 1, 2]), (2, [3, 4, 5])]


def test_pupils_are_not_parted_by_a_trifle():
    need = np.array([[0.98, 0.99], [0.99, 0.98]])
    assert [(skill, len(pupils)) for skill, pupils, _ in divide(need, need, 4)] == [(0, 2)]


def test_a_pupil_whom_no_group_suits_joins_those_most_like_them():
    reached = np.array([0, 0, 4, 4, 1, 5])[:, None]
    low, high = divide(1.0 * (np.arange(6) == reached), 1.0 * (np.arange(6) < reached), 2)
    assert (low[0], low[2].tolist(), high[0], high[2].tolist()) == (0, [4], 4, [5])
