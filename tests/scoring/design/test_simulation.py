import numpy as np
import pytest

from scoring.design import simulation
from scoring.design.examinees import Recorded, Simulees
from scoring.design.simulation import run_batches
from tests.helpers import ROOT, selector_for
from tests.scoring.selection.assessments import (
    given,
)


@pytest.mark.parametrize("rule", ["ewoe", "mutual_information", "random"])
def test_a_test_is_the_same_alone_as_in_a_batch(rule):
    selector = selector_for(ROOT / "tests/sequences.yaml", selection=rule, tutoring=True, best_of=2)
    simulees = Simulees(selector.plan.model, 12, seed=3)
    people = np.arange(12)
    answers = {
        task.id: simulees.outcomes(people, at)[:, None]
        for at, task in enumerate(selector.plan.model.tasks)
    }
    for person, together in enumerate(given(selector, 12)):
        own = {id: states[[person]] for id, states in answers.items()}
        [alone] = run_batches(
            selector, Recorded(selector.plan.model, own, simulees.seeds[[person]])
        )
        assert alone.tasks[0, : alone.length[0]].tolist() == together.tolist()


@pytest.mark.parametrize("keys", [{"tutoring": True}, {"max_exposure": 0.5}])
def test_the_size_of_the_selectors_groups_changes_no_test(keys, monkeypatch):
    selector = selector_for(ROOT / "tests/sequences.yaml", **keys)
    together = [tasks.tolist() for tasks in given(selector, 20)]
    monkeypatch.setattr(simulation, "_GROUP_CELLS", 1)
    monkeypatch.setattr(simulation, "_LEAST_GROUP", 3)
    assert [tasks.tolist() for tasks in given(selector, 20)] == together
