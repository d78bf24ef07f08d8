import pytest

from itembank.bank.compiler import compile_bank
from scoring.network.answers import observations
from scoring.network.belief import Belief
from tests.helpers import CASES, compiled
from tests.scoring.calibration.samples import (
    EVERY_FAMILY,
    calibrated,
    simulated,
    with_gaps,
)


@pytest.mark.parametrize("gaps", [0, 0.3, 0.97])
@pytest.mark.parametrize(
    "source", [EVERY_FAMILY, CASES / "sequences" / "bank.yaml"], ids=["families", "tree"]
)
def test_the_written_bank_scores_as_the_fit_did_and_keeps_its_families(source, gaps):
    bank = compiled(source)
    found = calibrated(bank, with_gaps(simulated(bank, 500), gaps), prior_weight=50)
    assert found.fit.converged
    new, answers = compile_bank(found.models[0].bank), found.fit.likelihood.answers
    model = new.model(answers)
    seen = observations(model, answers)
    by_engine = Belief.prior(model, len(found.examinees)).absorb(seen).log_likelihood
    assert found.fit.likelihood.pointwise(found.fit.tables) == pytest.approx(by_engine, abs=1e-8)
    for id, task in bank.tasks.items():
        for name, was in task.distributions.items():
            now = new.tasks[id].distributions[name]
            assert type(now) is type(was)
            assert all(getattr(now, k, 0) == getattr(was, k, 0) for k in ("family", "combine"))
    for id, node in bank.proficiencies.items():
        assert ((new.proficiencies[id].table == 0) == (node.table == 0)).all()
