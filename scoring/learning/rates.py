"""A skill's rates, as a bank gives them: at the two ends of the range of pupils."""

import numpy as np

from scoring.arrays import Array

# The arrays of `dynamics.Rates`, in the order in which they are stacked.
RATES = (
    "learn_by_answer",
    "forget_by_answer",
    "learn_by_teaching",
    "learn_by_week",
    "forget_by_week",
)


def at_each_level(ends: Array, mastery: Array) -> Array:
    """[rate, skill, level], from [rate, skill, 2] and P(mastered | level), [skill, level].

    The first end is for a level at which nobody has the skill, and the second for one at which
    everybody has.
    """
    return np.asarray(ends[..., :1] * (1 - mastery) + ends[..., 1:] * mastery)
