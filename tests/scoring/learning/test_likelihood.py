"""The fit's likelihood is the record's own, and its gradient is exact."""

from dataclasses import replace

import numpy as np
import pytest

from itembank.analysis.histories.matching import item_of
from itembank.bank.rates import dynamics_of, rates_of
from scoring.arrays import NONE
from scoring.learning import likelihood
from scoring.learning.dynamics import Dynamics
from scoring.learning.fitting import Curve, Posterior
from scoring.learning.history import Event, History, Item, records
from scoring.network.recalibration import cumulative_logits
from tests.helpers import compiled

SKILLS = [
    {"id": "a", "rates": {"forget_by_answer": [0.1, 0.02]}},
    {"id": "b", "requires": "a", "states": ["low", "middle", "high"], "mastery": "middle"},
    {"id": "c", "usually_requires": ["a", "b"]},
]
FOOTPRINTS = [["a"], ["b"], ["c"], ["a", "c"], ["b", "a"], ["a", "b", "c"]]
NOWHERE_ZERO = {"learn_by_week": [0.02, 0.1], "forget_by_week": [0.08, 0.01]}
NOWHERE_ZERO |= {"forget_by_answer": [0.1, 0.02]}


def bank_and_history(has_level, is_timed, has_three_states):
    skills = [each | {"rates": NOWHERE_ZERO} for each in SKILLS]
    if not has_three_states:
        skills[1] |= {"states": None, "mastery": None}
    if not has_level:
        skills[:2] = [each | {"distribution": {"type": "normal"}} for each in skills[:2]]
    tasks = [{"id": f"t{n}", "observables": [{"parents": p}]} for n, p in enumerate(FOOTPRINTS)]
    bank = compiled({"proficiencies": skills, "tasks": tasks})
    assert bool(bank.level) == has_level
    items = [item_of(task, "answer") for task in bank.tasks.values()]
    items.append(Item(("a", "c"), np.empty((0, 2))))
    rng, count = np.random.default_rng(0), 150
    item = rng.integers(len(items), size=count)
    event = np.where(item == 6, Event.TAUGHT, rng.choice([Event.ANSWER, Event.TEST], count))
    mark = np.where(item == 6, NONE, rng.choice([0, 1, 1, NONE], count))
    days = np.cumsum(rng.choice([0, 0.5, 9], count)) * is_timed
    return bank, History(items, np.arange(count) % 7, item, mark, event, days)


def posterior_of(bank, history):
    prior = dynamics_of(bank, bank.model([])).prior
    tables = [item.table for item in history.items]
    tables += [bank.proficiencies[id].table for id in prior.skills]
    curves = [Curve(cumulative_logits(t.reshape(-1, t.shape[-1])), answers=0) for t in tables]
    rates = rates_of(bank, prior.skills)
    return Posterior(history, prior, bank.proficiencies, curves[:-3], curves[-3:], rates)


@pytest.fixture(autouse=True)
def several_blocks(monkeypatch):
    monkeypatch.setattr(likelihood, "_BLOCK_CELLS", 200)


# With three states, one long wait differs slightly from the record's several short ones.
@pytest.mark.parametrize("is_timed", [True, False])
@pytest.mark.parametrize("has_level", [True, False])
def test_it_is_the_product_of_the_records_predictions(has_level, is_timed):
    bank, history = bank_and_history(has_level, is_timed, has_three_states=not is_timed)
    dynamics, nats = dynamics_of(bank, bank.model([])), 0
    steady = Dynamics(dynamics.prior, replace(dynamics.rates, level_drift=0))
    for _, rows, predicted in records(steady, history):
        marks, predicted = history.mark[rows], np.array(predicted)
        nats += np.log(np.where(marks == 1, predicted, 1 - predicted)[marks != NONE]).sum()
    posterior = posterior_of(bank, history)
    assert -posterior.negated(np.zeros(posterior.size))[0] == pytest.approx(nats, abs=1e-5)


@pytest.mark.parametrize("case", [(1, 1, 1), (1, 0, 0), (0, 1, 1)])
def test_its_gradient_matches_finite_differences(case):
    posterior, rng = posterior_of(*bank_and_history(*case)), np.random.default_rng(1)
    point = rng.normal(scale=0.3, size=posterior.size)
    gradient = posterior.negated(point)[1]
    for direction in 1e-5 * rng.normal(size=(5, posterior.size)):
        up, down = (posterior.negated(point + sign * direction)[0] for sign in (1, -1))
        assert (up - down) / 2 == pytest.approx(gradient @ direction, rel=1e-5, abs=1e-10)
