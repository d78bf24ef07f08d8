"""The two steps of a skill's hidden Markov model, for each value of the level.

`chances` are P(state | level), [..., level, state]. The leading axes may be skills or examinees.
"""

import numpy as np

from scoring.arrays import TINY, Array


def absorb(chances: Array, likelihood: Array) -> tuple[Array, Array]:
    """The chances after an answer, and the answer's likelihood for the level, [..., level]."""
    joint = chances * likelihood
    for_level = np.maximum(joint.sum(axis=-1), TINY)
    return joint / for_level[..., None], for_level


def transition(
    chances: Array, learn: Array, forget: Array, if_mastered: Array, if_not: Array
) -> Array:
    """The chances after the skill may have been learnt or forgotten, each [..., level].

    A pupil who learns it arrives in a state drawn from `if_mastered`, and one who forgets it in a
    state drawn from `if_not`. For a skill with two states these are (0, 1) and (1, 0).
    """
    mastered = chances * (if_mastered > 0)
    learnt, forgotten = (chances - mastered) * learn[..., None], mastered * forget[..., None]
    arriving = learnt.sum(axis=-1, keepdims=True) * if_mastered
    arriving += forgotten.sum(axis=-1, keepdims=True) * if_not
    return np.asarray(chances - learnt - forgotten + arriving)


def over(periods: Array | float, learn: Array, forget: Array) -> tuple[Array, Array]:
    """The chances of learning and forgetting over so many periods, from those for one."""
    change = np.clip(learn + forget, 1e-12, 1 - 1e-12)
    factor = -np.expm1(periods * np.log1p(-change)) / change
    return learn * factor, forget * factor
