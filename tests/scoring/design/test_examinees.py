import numpy as np
import pytest

from scoring.design.examinees import Departures, Simulees
from tests.helpers import compiled, selector_for
from tests.scoring.selection.assessments import (
    SCALE,
)


def test_one_seed_gives_the_same_people_and_answers_under_every_assessment():
    whole, part = (selector_for(SCALE, **keys).plan.model for keys in ({}, {"tasks": ["t9", "t5"]}))
    one, other, people = Simulees(whole, 50, seed=7), Simulees(part, 80, seed=7), np.arange(50)
    assert (one.profiles["theta"] == other.profiles["theta"][:50]).all()
    assert (one.outcomes(people, 5) == other.outcomes(people, 1)).all()


def chances_of_success(**departures):
    """Of those who lack a skill and those who have it, and the share who have it."""
    task = {"parents": ["a"], "distribution": {"type": "gate", "guess": 0.1, "slip": 0.1}}
    bank = compiled({"proficiencies": [{"id": "a"}], "tasks": [{"id": "t", "observables": [task]}]})
    people = Simulees(bank.model(["t"]), 40_000, 0, departures=Departures(**departures))
    right, has = people.outcomes(np.arange(40_000), 0), people.profiles["a"] == 1
    return right[~has].mean(), right[has].mean(), has.mean()


@pytest.mark.parametrize(
    ("departures", "expected"),
    [
        ({}, (0.1, 0.9, 0.5)),
        ({"blunter": 0.5}, (0.3, 0.7, 0.5)),
        ({"careless": 0.25}, (0.1, 0.7, 0.5)),
        ({"partial": 0.5}, (0.3, 0.9, 0.5)),
        ({"shift": -1}, (0.1, 0.9, 0.159)),
    ],
)
def test_people_depart_from_the_model_by_as_much_as_is_asked(departures, expected):
    assert chances_of_success(**departures) == pytest.approx(expected, abs=0.015)
