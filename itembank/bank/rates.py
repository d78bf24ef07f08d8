"""How fast a bank's skills are learnt and forgotten."""

import numpy as np

from itembank.bank.compiler import CompiledBank
from scoring.learning.dynamics import Dynamics, Prior, Rates
from scoring.network.model import Model

# Each week, so much of what is known of a skill gives way to what the pupil's level suggests.
NOT_YET_FADES, MASTERED_FADES = 0.05, 0.03
# The chance of learning a skill that is far beyond the pupil's level, and one that is well within.
BY_TEACHING, BY_ANSWER = (0.25, 0.75), (0.03, 0.15)
LEVEL_DRIFT = 0.01


def dynamics_of(compiled: CompiledBank, model: Model) -> Dynamics:
    prior = Prior.of(model)
    return Dynamics(prior, starting_rates(prior))


def starting_rates(prior: Prior) -> Rates:
    usual = prior.mastery
    return Rates(
        learn_by_answer=np.interp(usual, (0, 1), BY_ANSWER),
        forget_by_answer=np.zeros_like(usual),
        learn_by_teaching=np.interp(usual, (0, 1), BY_TEACHING),
        learn_by_week=NOT_YET_FADES * usual,
        forget_by_week=MASTERED_FADES * (1 - usual),
        level_drift=LEVEL_DRIFT,
    )
