"""How fast a bank's skills are learnt and forgotten."""

from collections.abc import Iterable

import numpy as np

from itembank.bank.compiler import CompiledBank
from scoring.arrays import Array
from scoring.learning.dynamics import Dynamics, Prior, Rates
from scoring.learning.rates import RATES, at_each_level
from scoring.network.model import Model

# For a skill that is far beyond the pupil's level, and for one that is well within it. The weekly
# rates make what is known of a skill give way to what the level suggests, "not yet" the faster.
STARTING_RATES = {
    "learn_by_answer": (0.03, 0.15),
    "forget_by_answer": (0.0, 0.0),
    "learn_by_teaching": (0.08, 0.45),
    "learn_by_week": (0.0, 0.05),
    "forget_by_week": (0.03, 0.0),
}
LEVEL_DRIFT = 0.015


def dynamics_of(compiled: CompiledBank, model: Model) -> Dynamics:
    prior = Prior.of(model)
    rates = at_each_level(rates_of(compiled, prior.skills), prior.mastery)
    return Dynamics(prior, Rates(**dict(zip(RATES, rates, strict=True)), level_drift=LEVEL_DRIFT))


def rates_of(compiled: CompiledBank, skills: Iterable[str]) -> Array:
    """[rate, skill, end]: each skill's own, or else the starting ones."""
    own = [compiled.skills[id].rates for id in skills]
    return np.array(
        [
            [np.resize(getattr(each, name, None) or STARTING_RATES[name], 2) for each in own]
            for name in RATES
        ]
    )
